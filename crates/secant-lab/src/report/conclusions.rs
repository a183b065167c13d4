//! The papers' conclusions, each put to this run's figures.

use super::Results;
use crate::table::rounded;

/// A cell: its table, row and column.
type Place = (&'static str, &'static str, &'static str);

/// A claim that one thing costs less than another.
pub struct Conclusion {
    pub paper: &'static str,
    pub claim: &'static str,
    /// How the figures were found.
    pub basis: &'static str,
    cheaper: Place,
    dearer: Place,
}

/// What the figures say.
pub struct Verdict {
    /// The dearer over the cheaper, in the paper if it has both figures.
    pub then: Option<String>,
    pub now: String,
    pub word: &'static str,
}

impl Conclusion {
    /// The table with the first of the two figures.
    pub fn table(&self) -> &'static str {
        self.cheaper.0
    }

    pub fn judge(&self, results: &Results) -> Verdict {
        let [cheaper, dearer] = [self.cheaper, self.dearer].map(|(table, row, column)| {
            let table = results.get(table);
            (table.printed(row, column), table.ours(row, column))
        });
        let now = dearer.1 / cheaper.1;
        // Times that are this close change places from run to run.
        let margin = if self.basis == COUNTED { 1.0 } else { 1.05 };
        Verdict {
            then: dearer
                .0
                .zip(cheaper.0)
                .map(|(dearer, cheaper)| rounded(dearer / cheaper)),
            now: rounded(now),
            word: match now {
                _ if now > margin => "holds",
                _ if now < 1.0 / margin => "does not hold",
                _ => "too close to call",
            },
        }
    }
}

const COUNTED: &str = "counted";
const LAB: &str = "lab, timed";
const SECANT: &str = "Secant, timed";

macro_rules! conclusions {
    ($($paper:literal $claim:literal, $basis:ident, $table:literal: $cheaper:tt < $dearer:tt;)*) => {
        pub static CONCLUSIONS: &[Conclusion] = &[$(Conclusion {
            paper: $paper,
            claim: $claim,
            basis: $basis,
            cheaper: ($table, $cheaper.0, $cheaper.1),
            dearer: ($table, $dearer.0, $dearer.1),
        }),*];
    };
}

conclusions! {
    "De Win et al." "A prime curve verifies faster than a binary one of its size", LAB,
        "dewin1998-table2": ("verification", "ecdsa_gfp_ms") < ("verification", "ecdsa_gf2n_improved_ms");
    "De Win et al." "That prime curve is faster in tuned code too", SECANT,
        "dewin1998-table2": ("Secant: verification", "ecdsa_gfp_ms") < ("Secant: verification", "ecdsa_gf2n_standard_ms");
    "De Win et al." "A trinomial with a high middle term speeds up the almost inverse", LAB,
        "dewin1998-table1": ("inverse", "gf2n_improved_trinomial_us") < ("inverse", "gf2n_standard_trinomial_us");
    "De Win et al." "A polynomial basis multiplies faster than a normal one", LAB,
        "dewin1998-table1": ("multiplication", "gf2n_standard_trinomial_us") < ("multiplication, normal", "gf2n_standard_trinomial_us");
    "De Win et al." "A window over the NAF beats one over plain bits (200 bits, each at its best width)", COUNTED,
        "dewin1998-section5-2": ("200|NAF", "operations") < ("200|plain", "operations");
    "De Win et al." "It also beats Koyama and Tsuruoka's recoding", COUNTED,
        "dewin1998-section5-2": ("200|NAF", "operations") < ("200|Koyama", "operations");
    "De Win et al." "ECDSA signs faster than RSA-1024", SECANT,
        "dewin1998-table2": ("Secant: signature", "ecdsa_gfp_ms") < ("signature", "rsa_ms");
    "De Win et al." "RSA-1024 verifies faster than ECDSA", SECANT,
        "dewin1998-table2": ("verification", "rsa_ms") < ("Secant: verification", "ecdsa_gfp_ms");
    "Hankerson et al." "The windowed comb multiplies faster than Karatsuba's method (m = 163)", LAB,
        "hankerson2000-table3": ("multiplication with reduction|windowed", "m163_us") < ("multiplication with reduction|Karatsuba", "m163_us");
    "Hankerson et al." "Euclid inverts faster than the almost inverse (m = 163)", LAB,
        "hankerson2000-table3": ("inversion|extended", "m163_us") < ("inversion|almost", "m163_us");
    "Hankerson et al." "Projective coordinates beat affine ones", LAB,
        "hankerson2000-table8": ("random|binary|alg-11|projective", "m163_us") < ("random|binary|alg-11|affine", "m163_us");
    "Hankerson et al." "On a random curve the ladder, with no table, beats the window NAF", LAB,
        "hankerson2000-table8": ("random|Montgomery", "m163_us") < ("random|window NAF", "m163_us");
    "Hankerson et al." "A comb of 14 points beats the fixed-base window at its best", COUNTED,
        "hankerson2000-table5": ("fixed-base comb", "w4_field_ops") < ("fixed-base window", "w4_field_ops");
    "Hankerson et al." "Koblitz curves are faster than random ones (m = 283)", LAB,
        "hankerson2000-table8": ("Koblitz|window", "m283_us") < ("random|Montgomery", "m283_us");
    "Hankerson et al." "The same, in tuned code", SECANT,
        "hankerson2000-table8": ("Koblitz|Secant, any", "m283_us") < ("random|Secant, any", "m283_us");
    "Aydos et al." "Modified Jacobian coordinates beat Jacobian ones on a random curve", LAB,
        "lab-coordinates": ("brainpoolP192r1|modified", "lab_us") < ("brainpoolP192r1|Jacobian", "lab_us");
    "Brown et al." "Signing and encrypting is faster on K-163 than with RSA-1024", SECANT,
        "brown2000-section5-5": ("Secant: sign and encrypt", "ecc_k163_ms") < ("sign and encrypt", "rsa_1024_ms");
    "Brown et al." "The same at today's sizes: K-283 and RSA-3072", SECANT,
        "brown2000-section5-5": ("sign and encrypt", "Secant K-283 ms") < ("sign and encrypt", "RSA-3072 ms");
    "Antipa et al." "Verification is faster if R is known", COUNTED,
        "antipa2005-section4-1-counts": ("1|accelerated", "total_in_additions") < ("1|traditional", "total_in_additions");
    "Antipa et al." "The same from a hint, in tuned code", SECANT,
        "antipa2005-section4-1-timings": ("Secant: hinted", "p384_ms") < ("Secant: plain", "p384_ms");
    "Antipa et al." "Trying each candidate for R is faster too", LAB,
        "antipa2005-section4-1-timings": ("R from its candidates", "p384_ms") < ("traditional", "p384_ms");
}
