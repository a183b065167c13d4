//! One page of HTML that needs no other file.

mod chart;
mod conclusions;
pub mod plots;

use crate::{
    Result,
    measure::Meter,
    table::{Cell, EXPERIMENTS, Experiment, Table},
};
use conclusions::CONCLUSIONS;
use plots::Plot;

const PAPERS: [(&str, &str); 6] = [
    (
        "dewin1998",
        "De Win, Mister, Preneel and Wiener, On the Performance of Signature Schemes Based on Elliptic Curves (1998)",
    ),
    (
        "hankerson2000",
        "Hankerson, López Hernandez and Menezes, Software Implementation of Elliptic Curve Cryptography over Binary Fields (2000)",
    ),
    (
        "aydos2001",
        "Aydos, Yanık and Koç, High-Speed Implementation of an ECC-based Wireless Authentication Protocol on an ARM Microprocessor (2001)",
    ),
    (
        "brown2000",
        "Brown, Cheung, Hankerson, López Hernandez, Kirkup and Menezes, PGP in Constrained Wireless Devices (2000)",
    ),
    (
        "antipa2005",
        "Antipa, Brown, Gallant, Lambert, Struik and Vanstone, Accelerated Verification of ECDSA Signatures (2005)",
    ),
    ("lab", "What the papers leave to future work"),
];

/// Every table.
pub struct Results(pub Vec<(&'static Experiment, Table)>);

impl Results {
    /// Runs them all, and tells `starting` of each.
    pub fn gather(meter: &Meter, starting: &mut dyn FnMut(&Experiment)) -> Result<Self> {
        // Fail now, and not after a minute's work.
        meter.openssl.version()?;
        let mut tables = Vec::new();
        for experiment in EXPERIMENTS {
            starting(experiment);
            tables.push((experiment, experiment.run(meter)?));
        }
        Ok(Self(tables))
    }

    /// The table of a known name.
    pub fn get(&self, name: &str) -> &Table {
        &self
            .0
            .iter()
            .find(|(experiment, _)| experiment.name == name)
            .expect("a known table")
            .1
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn table_html(table: &Table) -> String {
    let class = |i: usize| if i < table.labels { " class=label" } else { "" };
    let mut html = String::from("<div class=scroll><table>\n<tr>");
    for (i, heading) in table.columns.iter().enumerate() {
        html += &format!(
            "<th{}>{}",
            class(i),
            escape(&heading.replace('_', " ").replace(" us", " µs"))
        );
    }
    for row in &table.rows {
        html += if row.is_extra {
            "\n<tr class=extra>"
        } else {
            "\n<tr>"
        };
        for (i, Cell { paper, ours }) in row.cells.iter().enumerate() {
            html += &format!("<td{}>{}", class(i), escape(ours));
            if !paper.is_empty() {
                html += &format!(" <small>[{}]</small>", escape(paper));
            }
        }
    }
    html += "\n</table></div>\n";
    for note in &table.notes {
        html += &format!("<p class=note>{}</p>\n", escape(note));
    }
    for (title, appendix) in &table.appendices {
        html += &format!("<h5>{}</h5>\n{}", escape(title), table_html(appendix));
    }
    html
}

fn conclusions_html(results: &Results) -> String {
    let mut html = String::from(
        "<p>Each claim says that one thing costs less than another. The ratio is the dearer over the cheaper, so the claim \
         holds above 1. Then is from the paper's figures, and now from ours. Timed verdicts are for this machine.</p>\n<div class=scroll><table>\n\
         <tr><th class=label>Paper<th class=label>Claim<th>Then<th>Now<th class=label>Basis<th class=label>Verdict",
    );
    for conclusion in CONCLUSIONS {
        let verdict = conclusion.judge(results);
        html += &format!(
            "\n<tr><td class=label>{}<td class=claim>{}<td>{}<td>{}<td class=label><a href=\"#{}\">{}</a><td class=\"label {}\">{}",
            conclusion.paper,
            escape(conclusion.claim),
            verdict.then.unwrap_or_default(),
            verdict.now,
            conclusion.table(),
            conclusion.basis,
            verdict.word.replace(' ', "-"),
            verdict.word,
        );
    }
    html += "\n</table></div>\n";
    if results
        .get("aydos2001-figure5")
        .text("accepts another's", "k160_bits")
        == "yes"
    {
        html += "<p>The claim of Aydos et al. that their protocol authenticates both sides <b class=does-not-hold>does not \
                 hold</b>: in this run it <a href=\"#aydos2001-figure5\">accepted a certificate issued to someone else</a>.</p>\n";
    }
    html
}

/// The page.
pub fn page(results: &Results, plots: &[Plot]) -> String {
    let mut html = format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <title>Five papers on elliptic curves, rerun</title>\n<style>\n{}</style>\n\
         <h1>Five papers on elliptic curves, rerun</h1>\n\
         <p>Made by secant-lab {} on {}. The lab's algorithms are variable-time, and are for study only.</p>\n\
         <nav><a href=\"#conclusions\">Conclusions</a> <a href=\"#plots\">Plots</a> <a href=\"#tables\">Tables</a></nav>\n",
        include_str!("style.css"),
        env!("CARGO_PKG_VERSION"),
        std::env::consts::ARCH,
    );
    if crate::measure::is_debug_build() {
        html += "<p class=does-not-hold>This is a debug build, whose times mean little: build with --release.</p>\n";
    }
    html += &format!(
        "<h2 id=conclusions>Which conclusions still hold</h2>\n{}<h2 id=plots>Plots</h2>\n",
        conclusions_html(results)
    );
    for Plot {
        title,
        caption,
        svg,
        ..
    } in plots
    {
        html += &format!(
            "<figure>\n<h3>{title}</h3>\n<figcaption>{caption}</figcaption>\n{svg}</figure>\n"
        );
    }
    html += "<h2 id=tables>Tables</h2>\n<p>The papers' figures are in [brackets], and shaded rows are not in the papers. A and D \
             are point additions and doublings; M, S and I are field multiplications, squarings and inversions. The errata are \
             listed in Secant's docs/papers.md.</p>\n";
    for (key, citation) in PAPERS {
        html += &format!("<h3>{citation}</h3>\n");
        for (Experiment { name, title, .. }, table) in results
            .0
            .iter()
            .filter(|found| found.0.name.starts_with(key))
        {
            html += &format!(
                "<h4 id={name}>{title} <code>{name}</code></h4>\n{}",
                table_html(table)
            );
        }
    }
    html + "</html>\n"
}
