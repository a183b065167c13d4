use std::{fs, sync::LazyLock, time::Duration};

use secant_lab::{
    checklist::ENTRIES,
    measure::{Meter, OpenSsl},
    report::Results,
    table::{EXPERIMENTS, Kind, Table, number},
};

/// Every table: in full where a tolerance applies, and in brief otherwise.
pub static RESULTS: LazyLock<Results> = LazyLock::new(|| {
    // The real command takes a second for each figure.
    let openssl = OpenSsl::new(crate::in_repository(
        "crates/secant-lab/tests/papers/mock-openssl",
    ));
    let brief = Meter {
        scalars: 8,
        timed_inputs: 1,
        least_rounds: 1,
        patience: Duration::ZERO,
        openssl,
    };
    let full = Meter::default();
    assert_eq!(full.scalars, 1000);
    let run = |experiment: &'static secant_lab::table::Experiment| {
        let is_brief =
            experiment.kind == Kind::Timings || experiment.name.starts_with("dewin1998-section");
        (
            experiment,
            experiment
                .run(if is_brief { &brief } else { &full })
                .unwrap(),
        )
    };
    Results(EXPERIMENTS.iter().map(run).collect())
});

fn records(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    reader
        .into_records()
        .map(|record| record.unwrap().iter().map(String::from).collect())
        .collect()
}

#[test]
fn the_list_has_every_id_of_the_checklist() {
    let checklist = crate::read("../papers/README.md");
    let first_cells = checklist
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.split(' ').next());
    let ids: Vec<_> = first_cells.filter(|cell| cell.contains('/')).collect();
    assert_eq!(
        ids,
        ENTRIES.iter().map(|entry| entry.id).collect::<Vec<_>>()
    );
}

#[test]
fn each_table_has_its_files_rows_columns_and_figures() {
    let files: Vec<_> = fs::read_dir(crate::in_vectors("../papers/tables"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    assert_eq!(files.len(), 22);
    for path in files {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let (table, theirs) = (
            RESULTS.get(name),
            records(&fs::read_to_string(&path).unwrap()),
        );
        let ours = records(&table.to_csv());
        assert_eq!((ours.len(), &ours[0]), (theirs.len(), &theirs[0]), "{name}");
        for ((ours, theirs), row) in ours[1..].iter().zip(&theirs[1..]).zip(&table.rows) {
            assert_eq!(ours[..table.labels], theirs[..table.labels], "{name}");
            let is_quoted = name == "aydos2001-section5" && ours[0] != "Aydos";
            for i in (table.labels..ours.len()).filter(|&i| table.columns[i] != "note") {
                assert_eq!(row.cells[i].paper, theirs[i], "{name}");
                assert_eq!(
                    ours[i].is_empty(),
                    theirs[i].is_empty() || is_quoted,
                    "{name}: {ours:?}"
                );
            }
        }
    }
}

/// Gives `expect` the labels, the column and the paper's figure of each cell that has both figures.
/// It returns what ours must be, and to within how much; or `None` for the paper's very text.
fn assert_reproduced(name: &str, expect: impl Fn(&str, &str, f64) -> Option<(f64, f64)>) {
    let (table, mut compared): (&Table, _) = (RESULTS.get(name), 0);
    for row in &table.rows {
        let labels = row.cells[..table.labels]
            .iter()
            .map(|cell| &cell.ours[..])
            .collect::<Vec<_>>()
            .join(",");
        for (cell, column) in row
            .cells
            .iter()
            .zip(&table.columns)
            .filter(|(cell, _)| !cell.paper.is_empty() && !cell.ours.is_empty())
        {
            let place = format!(
                "{name}, {labels}, {column}: {} against {}",
                cell.ours, cell.paper
            );
            let figure = |text: &str| number(text.trim_end_matches('M'));
            match figure(&cell.paper).and_then(|paper| expect(&labels, column, paper)) {
                Some((expected, within)) => assert!(
                    (figure(&cell.ours).unwrap() - expected).abs() <= within,
                    "{place}"
                ),
                None => assert_eq!(cell.ours, cell.paper, "{place}"),
            }
            compared += 1;
        }
    }
    assert!(compared >= 6, "{name}");
}

#[test]
fn constants_and_formulas_are_exact() {
    for name in [
        "hankerson2000-table1",
        "hankerson2000-table2",
        "brown2000-table1",
        "brown2000-table2",
        "aydos2001-figure1",
    ] {
        assert_reproduced(name, |_, _, _| None);
    }
    // Errata H6.
    assert_reproduced("hankerson2000-table4", |row, column, paper| {
        match (row, column) {
            ("standard projective", "general_addition") => Some((paper + 1.0, 0.0)),
            ("standard projective", "mixed_addition") | ("Lopez-Dahab", "general_addition") => {
                Some((paper - 1.0, 0.0))
            }
            _ => None,
        }
    });
}

/// The paper charges the fourth message for a nonce that it does not have.
#[test]
fn the_protocols_bits_are_exact() {
    for name in ["aydos2001-figure5", "aydos2001-section5"] {
        assert_reproduced(name, |row, column, paper| {
            (row == "bandwidth" || column == "bandwidth_bits").then_some((paper - 64.0, 0.0))
        });
    }
    let table = RESULTS.get("aydos2001-figure5");
    for column in &table.columns[1..] {
        assert_eq!(
            table.ours("bandwidth as the paper", column),
            table.paper("bandwidth", column)
        );
    }
}

#[test]
fn hankersons_counts_are_within_tolerance() {
    assert_reproduced("hankerson2000-table5", |_, column, paper| {
        column.ends_with("ops").then_some((paper, 0.05 * paper))
    });
    assert_reproduced("hankerson2000-table6", |row, column, paper| {
        match (row, column) {
            (_, "precomputed_points") => None,
            // Errata H14.
            ("7", "window_m233_additions") => Some((60.0, 2.0)),
            _ => Some((paper, 2.0)),
        }
    });
    assert_reproduced("hankerson2000-table7", |row, column, paper| match column {
        "points_stored" => None,
        "A" | "D" => Some((paper, 4.0)),
        // Errata H6: each of the 62 general additions takes one multiplication less.
        "M" | "total_M" if row.contains("alg-16,projective") => Some((paper - 62.0, 0.05 * paper)),
        _ => Some((paper, 0.05 * paper)),
    });
}

#[test]
fn de_wins_equations_are_within_tolerance() {
    assert_reproduced("dewin1998-equation1", |row, column, paper| {
        Some((
            paper,
            paper
                * if column == "w2" || row != "NAF" {
                    0.03
                } else {
                    0.01
                },
        ))
    });
}

#[test]
fn antipas_counts_are_within_tolerance() {
    assert_reproduced("antipa2005-section4-1-counts", |_, column, paper| {
        Some((
            paper,
            if column == "total_in_additions" {
                3.4
            } else {
                2.0
            },
        ))
    });
}
