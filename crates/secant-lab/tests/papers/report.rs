use std::fs;

use secant_lab::{
    report::{page, plots},
    table::EXPERIMENTS,
};

use crate::tables::RESULTS;

#[test]
fn the_page_is_whole_and_needs_no_other_file() {
    let html = page(&RESULTS, &plots::all(&RESULTS).unwrap());
    assert_eq!(html.matches("<svg").count(), 5);
    assert!(
        EXPERIMENTS
            .iter()
            .all(|experiment| html.contains(&format!("id={}>", experiment.name)))
    );
    assert_eq!(
        html.matches("href=").count(),
        html.matches("href=\"#").count()
    );
    assert!(
        !html.contains("src=") && !html.contains("NaN") && html.contains("issued to someone else")
    );
    assert_eq!(
        RESULTS
            .get("brown2000-section5-5")
            .text("sign", "rsa_1024_ms"),
        "0.125"
    );
}

#[test]
fn the_plots_in_the_docs_are_current() {
    let plots = plots::all(&RESULTS).unwrap();
    let of_counts: Vec<_> = plots
        .iter()
        .filter_map(|plot| Some((plot.file?, &plot.svg)))
        .collect();
    assert_eq!(of_counts.len(), 2);
    for (file, svg) in of_counts {
        let stored = fs::read_to_string(crate::in_repository("docs/plots").join(file)).unwrap();
        assert!(
            stored == *svg,
            "run `secant-lab report -o report.html --plots docs/plots`"
        );
    }
}
