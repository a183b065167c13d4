//! The timings of Antipa et al., and their remarks on other groups.

use super::ecdsa_times;
use crate::{
    Result,
    curve::Curve,
    integer::Seeded,
    log::Log,
    measure::Meter,
    multiply::Method,
    scheme::{
        accelerated::{Equation, Verifier, side_information},
        discrete_log::{Group, StarVerifier},
        ecdsa::{Ecdsa, Verification},
    },
    table::{Table, milliseconds, tenths},
};

/// How a verifier learns R.
#[derive(Clone, Copy)]
enum Given {
    Point,
    Hint,
    Nothing,
}

fn verification_time(meter: &Meter, ecdsa: &Ecdsa, equation: Equation, given: Given) -> f64 {
    let (curve, (key, signed)) = (ecdsa.curve(), ecdsa.samples(meter.timed_inputs));
    let verifier = Verifier::new(curve.projective(), equation);
    let key = verifier.certify(&key.public);
    let plain: Vec<_> = signed
        .iter()
        .map(|(_, starred)| (starred.to_plain(curve), side_information(curve, starred)))
        .collect();
    meter.seconds(|i| {
        let ((e, starred), (signature, hint)) = (&signed[i], &plain[i]);
        let is_valid = match given {
            Given::Point => verifier.verify(&key, e, starred),
            Given::Hint => verifier.verify_by_candidates(&key, e, signature, *hint),
            Given::Nothing => verifier.verify_by_candidates(&key, e, signature, None),
        };
        assert!(is_valid, "a good signature passes");
    })
}

/// A time, and its speed-up over `before`.
fn against(before: f64, time: f64) -> [String; 2] {
    [milliseconds(time), tenths(100.0 * (before / time - 1.0))]
}

fn other_groups(meter: &Meter) -> Result<Table> {
    let mut table = Table::new("group|ordinary ms|accelerated ms|speedup_percent");
    let mut row = |name: &str, before: f64, after: f64| {
        table.row(
            name,
            "",
            &[&[milliseconds(before)][..], &against(before, after)].concat(),
        );
    };
    for name in ["B-163", "K-163"] {
        let curve = Curve::on_words(name)?;
        let is_koblitz = name == "K-163";
        let method = if is_koblitz {
            Method::Tnaf
        } else {
            Method::Naf
        };
        let ecdsa = Ecdsa::new(curve.projective(), method, Verification::Apart(method))?;
        let time = |equation| verification_time(meter, &ecdsa, equation, Given::Point);
        let before = if is_koblitz {
            ecdsa_times(meter, &ecdsa)?[2]
        } else {
            time(Equation::Case1Baseline)
        };
        row(name, before, time(Equation::Case1));
    }
    let (group, seeded, log) = (
        Group::for_dsa(2048).expect("a listed size"),
        &mut Seeded(7),
        &Log::default(),
    );
    let (secret, e, verifier) = (
        seeded.scalar(&group.q),
        seeded.scalar(&group.q),
        StarVerifier::new(&group),
    );
    let signed = std::iter::repeat_with(|| group.sign(&secret, &e, &seeded.scalar(&group.q)));
    let (signed, key): (Vec<_>, _) = (
        signed.flatten().take(meter.timed_inputs).collect(),
        group.power(&secret),
    );
    let before = meter.seconds(|i| group.verify(&key, &e, &signed[i].0));
    row(
        "DSA-2048, the equation alone",
        before,
        meter.seconds(|i| verifier.equation_holds(&key, &e, &signed[i].1, &signed[i].0.s, log)),
    );
    row(
        "DSA-2048, with the order of R checked",
        before,
        meter.seconds(|i| verifier.verify(&key, &e, &signed[i].1, &signed[i].0.s, log)),
    );
    table.note("On K-163 the ordinary way is the TNAF, which has no doublings to save. R must be checked (errata N3).");
    Ok(table)
}

pub fn section4_1(meter: &Meter) -> Result<Table> {
    let curve = Curve::on_words("P-384")?;
    let ecdsa = Ecdsa::new(
        curve.projective(),
        Method::Comb(2),
        Verification::Apart(Method::Naf),
    )?;
    let time = |equation, given| verification_time(meter, &ecdsa, equation, given);
    let (before, stored) = (
        time(Equation::Case1Baseline, Given::Point),
        time(Equation::Case2Baseline, Given::Point),
    );
    let product = meter.product(&curve.product)?;
    let mut table = Table::new("operation|p384_ms|speedup_percent");
    table.row(
        "signature generation",
        "~100",
        &[milliseconds(ecdsa_times(meter, &ecdsa)?[1])],
    );
    table.row("traditional verification", "209", &[milliseconds(before)]);
    table.row(
        "accelerated verification",
        "154 36",
        &against(before, time(Equation::Case1, Given::Point)),
    );
    table.extra(
        "R from a hint",
        &against(before, time(Equation::Case1, Given::Hint)),
    );
    table.extra(
        "R from its candidates, with no hint",
        &against(before, time(Equation::Case1, Given::Nothing)),
    );
    table.extra("case 2, traditional", &[milliseconds(stored)]);
    table.extra(
        "case 2, accelerated",
        &against(stored, time(Equation::Case2, Given::Point)),
    );
    table.extra("Secant: signature", &[milliseconds(product.sign)]);
    table.extra(
        "Secant: plain verification",
        &[milliseconds(product.verify)],
    );
    table.extra(
        "Secant: hinted verification",
        &against(product.verify, product.verify_hinted),
    );
    table.note(
        "The paper's accelerated row is given R. Finding R takes a square root, which the lab leaves to the product. \
         Signing uses the one stored multiple of G that case 1 has.",
    );
    table
        .appendices
        .push(("Case 1 in other groups", other_groups(meter)?));
    Ok(table)
}
