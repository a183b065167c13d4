//! Every table, by name.

use super::{Table, constants, counts, timings};
use crate::{Error, Result, measure::Meter};

/// What a table's figures depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Nothing.
    Constants,
    /// Seeded inputs, so that every machine gets the same.
    Counts,
    /// The machine.
    Timings,
}

/// A table that can be run.
#[allow(missing_docs)]
pub struct Experiment {
    pub name: &'static str,
    pub title: &'static str,
    pub kind: Kind,
    fill: fn(&Meter) -> Result<Table>,
}

impl Experiment {
    /// Runs it.
    pub fn run(&self, meter: &Meter) -> Result<Table> {
        let mut table = (self.fill)(meter)?;
        if self.kind == Kind::Timings {
            let backend = secant::Backend::active()?.name();
            table.note(&format!(
                "Timed on this machine. The lab's rows are portable variable-time code on 32-bit words. \
                 Secant's rows are the product on its {backend} back end, constant-time for secrets."
            ));
            if crate::measure::is_debug_build() {
                table.note("This is a debug build, whose times mean little: build with --release.");
            }
        }
        Ok(table)
    }
}

/// The experiment of that name.
pub fn find(name: &str) -> Result<&'static Experiment> {
    let bare = name.strip_suffix(".csv").unwrap_or(name);
    EXPERIMENTS
        .iter()
        .find(|found| found.name.eq_ignore_ascii_case(bare))
        .ok_or_else(|| {
            let names: Vec<_> = EXPERIMENTS.iter().map(|known| known.name).collect();
            Error::unknown(
                "table",
                name,
                &names,
                "`secant-lab list` ends with all of them.",
            )
        })
}

macro_rules! experiments {
    ($($name:literal $kind:ident $fill:path, $title:literal;)*) => {
        /// The papers' tables, and those that the lab adds for what they say in words.
        pub static EXPERIMENTS: &[Experiment] =
            &[$(Experiment { name: $name, title: $title, kind: Kind::$kind, fill: $fill }),*];
    };
}

experiments! {
    "dewin1998-table1" Timings timings::dewin::table1, "Field and point operations: a prime of 192 bits against GF(2^191)";
    "dewin1998-table2" Timings timings::dewin::table2, "ECDSA against RSA and DSA";
    "dewin1998-equation1" Counts counts::dewin::equation1, "Point operations against window width, for four recodings";
    "dewin1998-section5-2" Counts counts::dewin::section5_2, "The best window for each length of scalar";
    "dewin1998-section5-3" Counts counts::dewin::section5_3, "Digit sets for a fixed base, and two multiples at once";
    "hankerson2000-table1" Constants constants::field_sizes, "Field sizes for each strength";
    "hankerson2000-table2" Constants constants::nist_binary_curves, "NIST's random and Koblitz curves";
    "hankerson2000-table3" Timings timings::hankerson::table3, "Operations in binary fields";
    "hankerson2000-table4" Counts counts::hankerson::table4, "Addition and doubling in each coordinate system, on a binary curve";
    "hankerson2000-table5" Counts counts::hankerson::table5, "Fixed-base methods at m = 163";
    "hankerson2000-table6" Counts counts::hankerson::table6, "Additions of the window TNAF";
    "hankerson2000-table7" Counts counts::hankerson::table7, "Nine methods in two coordinate systems at m = 163";
    "hankerson2000-table8" Timings timings::hankerson::table8, "k·P by each method";
    "hankerson2000-table9" Timings timings::hankerson::table9, "k·P for signing";
    "hankerson2000-table10" Timings timings::hankerson::table10, "k·P + l·Q for verifying";
    "hankerson2000-section5-3" Timings timings::hankerson::section5_3, "Where the window TNAF spends its time";
    "aydos2001-figure1" Counts counts::aydos::figure1, "Addition and doubling in each coordinate system, on a prime curve";
    "aydos2001-figure5" Counts counts::aydos::figure5, "The protocol's bits";
    "aydos2001-section5" Counts counts::aydos::section5, "The protocol against two older ones";
    "aydos2001-figure6" Timings timings::aydos::figure6, "ECDSA and the protocol at five sizes";
    "brown2000-table1" Constants constants::key_sizes, "Keys of like strength";
    "brown2000-table2" Constants constants::koblitz_curves, "NIST's Koblitz curves";
    "brown2000-section5-5" Timings timings::brown::section5_5, "Mail with RSA and with a Koblitz curve; DSA and ElGamal";
    "antipa2005-section4-1-counts" Counts counts::antipa::section4_1, "Verification with short scalars on P-384";
    "antipa2005-section4-1-timings" Timings timings::antipa::section4_1, "Verification with short scalars, timed";
    "lab-coordinates" Timings timings::comparisons::coordinates, "Every coordinate system, repeated doubling and point halving";
    "lab-fields" Timings timings::comparisons::fields, "Prime against binary against Koblitz";
}
