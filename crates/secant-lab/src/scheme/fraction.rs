//! Residues as fractions of small integers (Antipa et al., section 3).

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::{
    integer::signed,
    log::{Log, step},
};

/// u and v with x ≡ u/v (mod n), 0 ≤ u < `bound` and |v| ≤ n/`bound`, by Euclid's algorithm stopped
/// early. Half of the time v is negative, and must stay so (errata N2).
pub fn by_euclid(x: &BigUint, n: &BigUint, bound: &BigUint, log: &Log) -> (BigUint, BigInt) {
    let (mut before, mut now) = ((n.clone(), BigInt::zero()), (x.clone(), BigInt::one()));
    while now.0 >= *bound {
        let (quotient, remainder) = before.0.div_rem(&now.0);
        let next = (remainder, before.1 - signed(&quotient) * &now.1);
        step!(log, "  quotient {quotient}: {} ≡ {}·x", next.0, next.1);
        (before, now) = (now, next);
    }
    now
}

/// The least integer above n^(`numerator`/`denominator`).
pub fn power_bound(n: &BigUint, numerator: u32, denominator: u32) -> BigUint {
    n.pow(numerator).nth_root(denominator) + 1u32
}

/// u₁ … u_ℓ and v > 0 with v·x_i ≡ u_i (mod n), where v is about 2^`v_shift` times smaller than the
/// u_i: a short vector of the lattice of Theorem 8, scaled to integers.
///
/// With no shift, all are within 2^(ℓ/4) of n^(ℓ/(ℓ + 1)).
pub fn by_lattice(xs: &[BigUint], n: &BigUint, v_shift: usize, log: &Log) -> (Vec<BigInt>, BigInt) {
    let len = xs.len();
    let mut basis = vec![vec![BigInt::zero(); len + 1]; len + 1];
    for (i, x) in xs.iter().enumerate() {
        (basis[i][i], basis[len][i]) = (signed(n), signed(x));
    }
    basis[len][len] = BigInt::one() << v_shift;
    reduce(&mut basis, log);
    let mut short = basis
        .into_iter()
        .find(|row| !row[len].is_zero())
        .expect("a basis has full rank");
    if short[len].is_negative() {
        short.iter_mut().for_each(|part| *part = -&*part);
    }
    let v = short.remove(len) >> v_shift;
    (short, v)
}

/// Lenstra, Lenstra and Lovász's reduction with δ = 3/4, in integers.
fn reduce(basis: &mut [Vec<BigInt>], log: &Log) {
    let mut k = 1;
    while k < basis.len() {
        let (d, mut lambda) = orthogonalise(&basis[..=k]);
        for j in (0..k).rev() {
            let q = (&lambda[k][j] * 2u32 + &d[j + 1]).div_floor(&(&d[j + 1] * 2u32));
            subtract(basis, k, j, &q);
            subtract(&mut lambda, k, j, &q);
        }
        let projected = &d[k + 1] * &d[k - 1] + &lambda[k][k - 1] * &lambda[k][k - 1];
        if projected * 4u32 < &d[k] * &d[k] * 3u32 {
            basis.swap(k - 1, k);
            step!(log, "  swap rows {} and {k}: {basis:?}", k - 1);
            k = (k - 1).max(1);
        } else {
            k += 1;
        }
    }
}

/// Row k loses q times row j, for j < k.
fn subtract(rows: &mut [Vec<BigInt>], k: usize, j: usize, q: &BigInt) {
    let (lower, upper) = rows.split_at_mut(k);
    upper[0]
        .iter_mut()
        .zip(&lower[j])
        .for_each(|(a, b)| *a -= q * b);
}

/// Gram–Schmidt without fractions: d_i is the Gram determinant of the first i rows, and
/// λ_ij = d_(j+1)·μ_ij for j ≤ i.
fn orthogonalise(rows: &[Vec<BigInt>]) -> (Vec<BigInt>, Vec<Vec<BigInt>>) {
    let (mut d, mut lambda) = (vec![BigInt::one()], vec![Vec::<BigInt>::new(); rows.len()]);
    for (i, row) in rows.iter().enumerate() {
        for j in 0..=i {
            let mut entry: BigInt = row.iter().zip(&rows[j]).map(|(a, b)| a * b).sum();
            for l in 0..j {
                entry = (&d[l + 1] * entry - &lambda[i][l] * &lambda[j][l]) / &d[l];
            }
            lambda[i].push(entry);
        }
        d.push(lambda[i][i].clone());
    }
    (d, lambda)
}
