//! What can be wrong with parameters.

/// The first thing found wrong with parameters, in the order of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// p is not a prime above 3, or the polynomial is not an irreducible trinomial or pentanomial.
    Field,
    /// a or b is not an element of the field.
    Coefficients,
    /// The discriminant is 0.
    Singular,
    /// n is not prime.
    CompositeOrder,
    /// n ≤ 4√q.
    SmallOrder,
    /// G is not a point of the curve.
    Generator,
    /// n·G is not the identity.
    WrongOrder,
    /// No multiple of n is within Hasse's bound, or the given one is not.
    Hasse,
    /// The cofactor is 2^32 or more.
    LargeCofactor,
}

pub(super) fn require(holds: bool, otherwise: Flaw) -> Result<(), Flaw> {
    holds.then_some(()).ok_or(otherwise)
}
