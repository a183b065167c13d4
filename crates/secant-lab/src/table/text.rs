//! A table for a terminal.

use std::fmt;

use super::{Cell, Table};

const NOTE_WIDTH: usize = 100;

fn width(text: &str) -> usize {
    text.chars().count()
}

/// Lines of at most `limit` characters, but for a longer word.
fn wrap(text: &str, limit: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= limit => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn show(Cell { paper, ours }: &Cell) -> String {
    match (&ours[..], &paper[..]) {
        (_, "") => ours.clone(),
        ("", _) => format!("[{paper}]"),
        _ => format!("{ours} [{paper}]"),
    }
}

impl Table {
    /// The headings and the rows, and how many columns are labels. A flat table is turned on its side.
    fn grid(&self) -> (Vec<Vec<String>>, usize) {
        let mut grid = vec![
            self.columns
                .iter()
                .map(|heading| heading.replace('_', " "))
                .collect::<Vec<_>>(),
        ];
        for row in &self.rows {
            let mut cells: Vec<_> = row.cells.iter().map(show).collect();
            if row.is_extra {
                cells[0].insert_str(0, "+ ");
            }
            grid.push(cells);
        }
        if self.labels > 1 || self.columns.len() <= 2 * self.rows.len() {
            return (grid, self.labels);
        }
        let turned =
            (0..self.columns.len()).map(|i| grid.iter().map(|row| row[i].clone()).collect());
        (turned.collect(), 1)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut grid, labels) = self.grid();
        let (mut widths, mut headings) = (Vec::new(), Vec::new());
        for (i, heading) in grid.remove(0).iter().enumerate() {
            let widest = grid.iter().map(|row| width(&row[i])).max().unwrap_or(0);
            let lines = wrap(heading, widest.max(12));
            widths.push(
                lines
                    .iter()
                    .map(|line| width(line))
                    .fold(widest, usize::max),
            );
            headings.push(lines);
        }
        let depth = headings.iter().map(Vec::len).max().unwrap_or(0);
        let heading_line = |i| {
            headings
                .iter()
                .map(|lines| lines.get(i).cloned().unwrap_or_default())
                .collect()
        };
        let mut lines: Vec<Vec<String>> = (0..depth).map(heading_line).collect();
        lines.push(widths.iter().map(|&width| "-".repeat(width)).collect());
        for cells in lines.iter().chain(&grid) {
            let mut line = String::new();
            for (i, (cell, &width)) in cells.iter().zip(&widths).enumerate() {
                line += &if i < labels {
                    format!("{cell:<width$}  ")
                } else {
                    format!("{cell:>width$}  ")
                };
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        if self.has_paper() {
            writeln!(
                f,
                "\nThe paper's figures are in [brackets]. A row marked + is not in the paper."
            )?;
        }
        for note in &self.notes {
            writeln!(f, "\n{}", wrap(note, NOTE_WIDTH).join("\n"))?;
        }
        self.appendices
            .iter()
            .try_for_each(|(title, table)| write!(f, "\n{title}\n\n{table}"))
    }
}
