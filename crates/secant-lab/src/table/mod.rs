//! The papers' tables, rerun. Each row gives the figures that the paper prints beside the code that
//! finds ours, and a test holds them against the papers' own.

mod catalogue;
mod constants;
mod counts;
mod text;
mod timings;

pub use catalogue::{EXPERIMENTS, Experiment, Kind, find};

/// A label, or a figure of ours with the paper's.
#[derive(Clone, Default)]
pub struct Cell {
    /// As printed. Empty for a label, and where the paper has no figure.
    pub paper: String,
    /// Empty where the lab has no figure.
    pub ours: String,
}

/// One cell for each column.
pub struct Row {
    /// The labels, with `|` between them.
    key: String,
    /// The labels and then the figures.
    pub cells: Vec<Cell>,
    /// Whether the lab adds this row to the paper's.
    pub is_extra: bool,
}

/// A table, with what its reader should know.
#[derive(Default)]
pub struct Table {
    /// The headings.
    pub columns: Vec<String>,
    /// How many of the first columns are labels.
    pub labels: usize,
    /// The paper's rows, and then the lab's.
    pub rows: Vec<Row>,
    /// The method, and the reason for each large difference.
    pub notes: Vec<String>,
    /// Further tables with columns of their own, and their titles.
    pub appendices: Vec<(&'static str, Table)>,
}

impl Table {
    /// A table with these headings, which have `|` between them.
    fn new(columns: &str) -> Self {
        Self {
            columns: columns.split('|').map(String::from).collect(),
            ..Self::default()
        }
    }

    /// Adds a row. Labels have `|` between them; the paper's figures have spaces, and `-` for a gap.
    fn row(&mut self, labels: &str, paper: &str, ours: &[String]) {
        let label = |text: &str| Cell {
            paper: String::new(),
            ours: text.into(),
        };
        let mut cells: Vec<_> = labels.split('|').map(label).collect();
        self.labels = cells.len();
        let mut paper = paper
            .split(' ')
            .map(|figure| if figure == "-" { "" } else { figure });
        assert!(
            cells.len() + ours.len() <= self.columns.len(),
            "{labels} has too many cells"
        );
        let mut ours = ours.iter().cloned();
        cells.resize_with(self.columns.len(), || Cell {
            paper: paper.next().unwrap_or_default().into(),
            ours: ours.next().unwrap_or_default(),
        });
        self.rows.push(Row {
            key: labels.into(),
            cells,
            is_extra: false,
        });
    }

    /// Adds a row that the paper does not have.
    fn extra(&mut self, labels: &str, ours: &[String]) {
        self.row(labels, "", ours);
        self.rows.last_mut().expect("a row was added").is_extra = true;
    }

    fn note(&mut self, note: &str) {
        self.notes.push(note.into());
    }

    /// Whether any cell has a figure of the paper's.
    pub fn has_paper(&self) -> bool {
        self.rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(|cell| !cell.paper.is_empty())
    }

    /// The cell of the first row whose labels begin with `row`, here or in an appendix.
    fn find(&self, row: &str, column: &str) -> Option<&Cell> {
        let here = self.rows.iter().find(|found| found.key.starts_with(row));
        let here = here.zip(self.columns.iter().position(|heading| heading == column));
        let here = here.map(|(row, column)| &row.cells[column]);
        here.or_else(|| {
            self.appendices
                .iter()
                .find_map(|(_, table)| table.find(row, column))
        })
    }

    fn cell(&self, row: &str, column: &str) -> &Cell {
        self.find(row, column)
            .unwrap_or_else(|| panic!("no cell {row}, {column}"))
    }

    /// Our figure in a cell that must have one.
    pub fn ours(&self, row: &str, column: &str) -> f64 {
        number(&self.cell(row, column).ours).expect("the cell has a figure of ours")
    }

    /// The paper's figure in a cell that must have one.
    pub fn paper(&self, row: &str, column: &str) -> f64 {
        self.printed(row, column)
            .expect("the cell has a figure of the paper's")
    }

    /// The paper's figure, if it has one.
    pub fn printed(&self, row: &str, column: &str) -> Option<f64> {
        number(&self.cell(row, column).paper)
    }

    /// Our cell as it is shown.
    pub fn text(&self, row: &str, column: &str) -> &str {
        &self.cell(row, column).ours
    }

    /// Our figures, in the paper's own rows and columns.
    pub fn to_csv(&self) -> String {
        let write = || {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(&self.columns).ok()?;
            for row in self.rows.iter().filter(|row| !row.is_extra) {
                writer
                    .write_record(row.cells.iter().map(|cell| &cell.ours))
                    .ok()?;
            }
            String::from_utf8(writer.into_inner().ok()?).ok()
        };
        write().expect("the rows are text, and of one length")
    }
}

/// The value of a figure such as `3+33` or `~100`.
pub fn number(figure: &str) -> Option<f64> {
    figure
        .trim_start_matches('~')
        .split('+')
        .map(|term| term.parse::<f64>().ok())
        .sum()
}

/// A mean count.
fn tenths(value: f64) -> String {
    format!("{value:.1}")
}

/// At least three significant digits, with no exponent.
pub fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}

fn microseconds(seconds: f64) -> String {
    rounded(1e6 * seconds)
}

fn milliseconds(seconds: f64) -> String {
    rounded(1e3 * seconds)
}

/// One cell for each item.
fn cells<T>(items: &[T], cell: &dyn Fn(&T) -> crate::Result<String>) -> crate::Result<Vec<String>> {
    items.iter().map(cell).collect()
}
