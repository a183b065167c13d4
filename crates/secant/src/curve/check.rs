//! The checks that a curve must pass to load, and their words.

use secant_engine::{
    Domain,
    validate::{self, Flaw, Parameters},
};

use crate::Error;

pub(super) const ANOMALOUS: Check = Check {
    name: "anomalous",
    holds: "n is not the size of the field",
    fails: "the curve is anomalous: n = p, so private keys can be computed from public ones",
};

pub(super) const EMBEDDING_DEGREE: Check = Check {
    name: "embedding-degree",
    holds: "the embedding degree is not small",
    fails: "the embedding degree is small, so a pairing moves logarithms into a finite field",
};

pub(super) struct Check {
    pub name: &'static str,
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    pub holds: &'static str,
    pub fails: &'static str,
}

impl Check {
    /// The check that finds `flaw`.
    pub fn of(flaw: Flaw, is_binary: bool) -> Self {
        let (name, holds, fails) = match flaw {
            Flaw::Field if is_binary => (
                "field",
                "the polynomial is irreducible",
                "the polynomial is not an irreducible trinomial or pentanomial",
            ),
            Flaw::Field => ("field", "p is prime", "p is not prime, or is below 5"),
            Flaw::Coefficients => (
                "coefficients",
                "a and b are elements of the field",
                "a or b is not an element of the field",
            ),
            Flaw::Singular => (
                "discriminant",
                "the discriminant is not 0",
                "the curve is singular: its discriminant is 0",
            ),
            Flaw::CompositeOrder => (
                "order-prime",
                "the order n is prime",
                "the order n is not prime",
            ),
            Flaw::SmallOrder => (
                "order-size",
                "n > 4*sqrt(q)",
                "the order n is not above 4*sqrt(q), for a field of q elements",
            ),
            Flaw::Generator => (
                "generator",
                "G is on the curve",
                "the generator is not on the curve",
            ),
            Flaw::WrongOrder => (
                "generator-order",
                "n*G is the point at infinity",
                "the order n is wrong: n*G is not the point at infinity",
            ),
            Flaw::Hasse => (
                "hasse",
                "h*n is within Hasse's bound",
                "the cofactor is wrong: h*n is outside Hasse's bound",
            ),
            Flaw::LargeCofactor => (
                "cofactor",
                "the cofactor is below 2^32",
                "the cofactor is 2^32 or more",
            ),
        };
        Self { name, holds, fails }
    }

    fn refusal(&self) -> Error {
        Error::InvalidCurve {
            check: self.name,
            reason: self.fails,
        }
    }
}

pub(super) fn refusal(flaw: Flaw, is_binary: bool) -> Error {
    Check::of(flaw, is_binary).refusal()
}

/// The domain of parameters that are valid and not broken.
pub(super) fn sound_domain(values: &Parameters) -> Result<Domain, Error> {
    let domain = values
        .validate_vartime()
        .map_err(|flaw| refusal(flaw, values.is_binary))?;
    if validate::is_anomalous_vartime(&domain) {
        return Err(ANOMALOUS.refusal());
    }
    match validate::small_embedding_degree_vartime(&domain) {
        Some(_) => Err(EMBEDDING_DEGREE.refusal()),
        None => Ok(domain),
    }
}

/// See [`Curve::strength`](crate::Curve::strength). On a Koblitz curve the Frobenius map gathers
/// points in classes of m, which saves a factor √m (Wiener and Zuccherato, "Faster attacks on
/// elliptic curve cryptosystems", 1998).
pub(super) fn strength(domain: &Domain) -> usize {
    let is_koblitz =
        domain.is_binary() && domain.a().bits_vartime() <= 1 && domain.b().bits_vartime() == 1;
    let saved = if is_koblitz {
        domain.field_bits().ilog2().div_ceil(2)
    } else {
        0
    };
    (domain.order_bits() / 2).saturating_sub(saved as usize)
}
