#[cfg(feature = "std")]
mod batch;
#[cfg(stored_combs)]
mod combs;
#[cfg(feature = "binary")]
mod koblitz;
mod named;
mod nonce_point;
mod prepared;
#[cfg(feature = "std")]
mod sizes;
mod tiny;
#[cfg(feature = "std")]
mod verdicts;

use num_bigint::BigUint;

use super::{Domain, Engine, dispatch};
use crate::oracle::{Point, affine, int};

/// Runs `check` on every back end of this machine or, without `std`, on the compact engine.
fn each_engine(domain: &Domain, mut check: impl FnMut(&dyn Engine)) {
    #[cfg(feature = "std")]
    for cpu in crate::arch::Cpu::available() {
        dispatch::hosted::visit(cpu, domain, &mut check);
    }
    #[cfg(not(feature = "std"))]
    dispatch::with_engine!(domain, |engine| check(engine));
}

/// Checks that the engine accepts the r of `expected` for u₁·G + u₂·q, and not its neighbour.
fn check_sum(
    engine: &dyn Engine,
    n: &BigUint,
    [u1, u2]: [&BigUint; 2],
    q: &Point,
    expected: &Point,
) {
    let sum = engine.sum_vartime(&int(u1), &int(u2), &affine(q));
    assert_eq!(sum.as_ref().and_then(crate::oracle::point), *expected);
    let r = expected.as_ref().map(|(x, _)| x % n);
    let guess = r.clone().unwrap_or_default();
    for tried in [(&guess + 1u8) % n, guess] {
        let verdict = engine.sum_has_x_vartime(&int(u1), &int(u2), &affine(q), &int(&tried));
        assert_eq!(
            verdict,
            r.as_ref() == Some(&tried),
            "u1 = {u1:x}, u2 = {u2:x}, n = {n:x}"
        );
    }
}
