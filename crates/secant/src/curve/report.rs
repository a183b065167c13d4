//! The outcome of every check on a curve's parameters.

use alloc::{format, string::String, vec::Vec};

use secant_engine::{
    Domain, Int,
    validate::{self, Flaw},
};

use super::{
    Curve, CurveParameters, Seed,
    check::{ANOMALOUS, Check, EMBEDDING_DEGREE, strength},
    seed,
};

/// Validation stops at the first of these that it finds.
const FLAWS: [Flaw; 9] = [
    Flaw::Field,
    Flaw::Coefficients,
    Flaw::Singular,
    Flaw::CompositeOrder,
    Flaw::SmallOrder,
    Flaw::Generator,
    Flaw::WrongOrder,
    Flaw::Hasse,
    Flaw::LargeCofactor,
];

/// What [`CurveParameters::check`] found.
///
/// ```
/// use secant::Curve;
///
/// let report = Curve::P256.parameters().check();
/// assert!(report.is_valid());
/// assert_eq!(report.named_curve(), Some(&Curve::P256));
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CurveReport {
    findings: Vec<Finding>,
    named: Option<Curve>,
}

/// One line of a [`CurveReport`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The check's name, such as `discriminant`.
    pub check: &'static str,
    /// How it went.
    pub outcome: Outcome,
    /// What was found, in words.
    pub detail: String,
}

/// How one check went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing is wrong.
    Pass,
    /// The curve is small or dated.
    Warning,
    /// The curve is invalid or broken.
    Fail,
    /// The check does not apply, or depends on one that failed.
    Skipped,
}

impl CurveReport {
    /// Whether no check failed. There may be warnings.
    pub fn is_valid(&self) -> bool {
        self.findings
            .iter()
            .all(|finding| finding.outcome != Outcome::Fail)
    }

    /// Every check, in the order in which they ran.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The curve of the catalogue that has these values, if any.
    pub fn named_curve(&self) -> Option<&Curve> {
        self.named.as_ref()
    }
}

type Verdict = (Outcome, String);
type Test = fn(&CurveParameters, &Domain) -> Verdict;

impl CurveParameters {
    /// Runs every check of validity and security, on a named curve too.
    pub fn check(&self) -> CurveReport {
        let validated = self.values.validate_vartime();
        let not_reached = || (Outcome::Skipped, "an earlier check failed".into());
        let mut findings = Vec::new();
        let mut add = |check, (outcome, detail)| {
            findings.push(Finding {
                check,
                outcome,
                detail,
            })
        };

        let mut is_reached = true;
        for flaw in FLAWS {
            let check = Check::of(flaw, self.values.is_binary);
            let is_found = validated.as_ref().err() == Some(&flaw);
            add(
                check.name,
                if is_reached {
                    verdict(&check, !is_found)
                } else {
                    not_reached()
                },
            );
            is_reached &= !is_found;
        }
        let tests: [(_, Test); 5] = [
            (ANOMALOUS.name, |_, domain| {
                verdict(&ANOMALOUS, !validate::is_anomalous_vartime(domain))
            }),
            (EMBEDDING_DEGREE.name, |_, domain| embedding_degree(domain)),
            ("seed", derivation),
            ("rho", |_, domain| rho(domain)),
            ("extension-degree", |_, domain| extension_degree(domain)),
        ];
        for (name, test) in tests {
            add(
                name,
                validated
                    .as_ref()
                    .map_or_else(|_| not_reached(), |domain| test(self, domain)),
            );
        }
        CurveReport {
            findings,
            named: self.named(),
        }
    }
}

fn verdict(check: &Check, holds: bool) -> Verdict {
    if holds {
        (Outcome::Pass, check.holds.into())
    } else {
        (Outcome::Fail, check.fails.into())
    }
}

fn embedding_degree(domain: &Domain) -> Verdict {
    match validate::small_embedding_degree_vartime(domain) {
        Some(k) => (
            Outcome::Fail,
            format!("{} (degree {k})", EMBEDDING_DEGREE.fails),
        ),
        None => verdict(&EMBEDDING_DEGREE, true),
    }
}

fn derivation(parameters: &CurveParameters, domain: &Domain) -> Verdict {
    let follows_from = |seed: &[u8]| {
        if domain.is_binary() {
            Int::from_low_be_bytes(&seed::binary_b(seed, domain.field_bits()))
                .eq_vartime(domain.b())
        } else {
            let r = seed::expand(seed, domain.field_bits(), true);
            validate::has_ratio_vartime(domain, &Int::from_low_be_bytes(&r))
        }
    };
    let is_published =
        |curve: Curve| curve.is_binary() && curve.parameters().seed == parameters.seed;
    let (outcome, detail) = match &parameters.seed {
        Seed::Absent => (Outcome::Skipped, "there is no seed"),
        Seed::Other => (
            Outcome::Skipped,
            "the seed is not whole bytes for SHA-1, and cannot be checked",
        ),
        Seed::Sha1(seed) if follows_from(seed) => {
            (Outcome::Pass, "the curve derives from the seed by X9.62")
        }
        Seed::Sha1(_) if parameters.named().is_some_and(is_published) => (
            Outcome::Skipped,
            "this is the published seed, which gives b in a normal basis, and cannot be checked",
        ),
        Seed::Sha1(_) => (
            Outcome::Fail,
            "the curve does not derive from the seed by X9.62",
        ),
    };
    (outcome, detail.into())
}

fn rho(domain: &Domain) -> Verdict {
    let (bits, least) = (strength(domain), Curve::LEAST_STRENGTH);
    let detail = format!("about {bits} bits of strength against Pollard's rho");
    if bits < least {
        (Outcome::Warning, format!("{detail}, below {least}"))
    } else {
        (Outcome::Pass, detail)
    }
}

/// Gaudry, Hess and Smart, "Constructive and destructive facets of Weil descent on elliptic
/// curves", 2002.
fn extension_degree(domain: &Domain) -> Verdict {
    let m = domain.field_bits();
    if !domain.is_binary() {
        (Outcome::Skipped, "the field is prime".into())
    } else if (2..m).any(|divisor| m.is_multiple_of(divisor)) {
        (
            Outcome::Warning,
            format!("m = {m} is composite, so Weil descent may weaken the curve"),
        )
    } else {
        (Outcome::Pass, format!("m = {m} is prime"))
    }
}
