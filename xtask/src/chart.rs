//! Draws the README's chart from what `cargo xtask bench` printed.

use std::fmt::Write;

use crate::Result;
use crate::command::root;

const FILE: &str = "docs/plots/speed.svg";

/// Each panel's row in the benchmark, and its title.
const PANELS: [(&str, &str); 6] = [
    ("P-256/sign", "P-256, sign"),
    ("P-256/verify", "P-256, verify"),
    (
        "P-256/batch-verify-hinted",
        "P-256, verify a batch with hints",
    ),
    ("secp256k1/verify", "secp256k1, verify"),
    ("brainpoolP256r1/verify", "brainpoolP256r1, verify"),
    ("K-283/verify", "K-283, verify"),
];

/// Neither other libraries nor the back end that a user gets.
const LEFT_OUT: [&str; 3] = ["Secant", "RSA", "DSA"];

const PANEL_WIDTH: usize = 290;
const PANEL_HEIGHT: usize = 110;
const LABEL_WIDTH: usize = 100;
const LONGEST_BAR: f64 = 135.0;

pub fn draw(output_file: &str) -> Result {
    let output = std::fs::read_to_string(output_file)?;
    let (width, height) = (3 * PANEL_WIDTH, 2 * PANEL_HEIGHT + 40);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='13' fill='#222'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='10' y='22'>Thousands of operations a second on one core: \
         Secant and the two fastest other libraries</text>\n"
    );
    for (place, (row, title)) in PANELS.into_iter().enumerate() {
        let (x, y) = (10 + place % 3 * PANEL_WIDTH, 55 + place / 3 * PANEL_HEIGHT);
        writeln!(
            svg,
            "<text x='{x}' y='{y}' font-weight='bold'>{title}</text>"
        )?;
        let rates = rates(&output, row).ok_or(format!("{output_file} has no row {row}"))?;
        let most = rates.iter().fold(0.0, |most, (_, rate)| rate.max(most));
        for (rank, (name, rate)) in rates.into_iter().enumerate() {
            let (left, top) = (x + LABEL_WIDTH, y + 10 + 22 * rank);
            let (length, line) = (LONGEST_BAR * rate / most, top + 13);
            let colour = if rank == 0 { "#0072b2" } else { "#aaa" };
            let (end, decimals) = (left as f64 + length + 5.0, usize::from(rate < 10.0));
            writeln!(
                svg,
                "<text x='{x}' y='{line}'>{name}</text>\
                 <rect x='{left}' y='{top}' width='{length:.1}' height='17' fill='{colour}'/>\
                 <text x='{end:.1}' y='{line}'>{rate:.decimals$}</text>"
            )?;
        }
    }
    Ok(std::fs::write(root().join(FILE), svg + "</svg>\n")?)
}

/// A row lists Secant's back ends and then the others, each from the fastest down.
fn rates<'a>(output: &'a str, row: &str) -> Option<Vec<(&'a str, f64)>> {
    let lines = output.lines().skip_while(|line| *line != row).skip(1);
    let mut rates = lines
        .take_while(|line| !line.is_empty())
        .filter_map(|line| {
            let mut columns = line
                .split("  ")
                .map(str::trim)
                .filter(|text| !text.is_empty());
            Some((
                columns.next()?,
                1000.0 / columns.next()?.parse::<f64>().ok()?,
            ))
        });
    let ours = ("Secant", rates.next()?.1);
    let others = rates.filter(|(name, _)| !LEFT_OUT.iter().any(|start| name.starts_with(start)));
    Some(std::iter::once(ours).chain(others.take(2)).collect())
}
