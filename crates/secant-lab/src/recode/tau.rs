//! The ring Z\[τ\] of a Koblitz curve, with τ² = μτ − 2 (Hankerson et al., section 5.2).

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::Digits;
use crate::{
    Result,
    curve::{Constant, Curve},
    error::refuse,
    integer::{signed, signed_low_word, signed_residue},
};

/// r₀ + r₁τ.
pub type Tau = [BigInt; 2];

/// The guard bits C of algorithm 19 with which it all but always reduces exactly (errata H11).
pub const GUARD_BITS: usize = 16;

/// The constants of a Koblitz curve.
pub struct Koblitz {
    /// μ = (−1)^(1 − a).
    pub mu: i32,
    m: usize,
    /// V_m.
    v: BigInt,
    /// s₀ = d₀ + μd₁ and s₁ = −d₁, for δ = d₀ + d₁τ: the conjugate of δ.
    s: Tau,
}

impl Koblitz {
    /// The constants of `curve`, or the reason why τ is of no use on it.
    pub fn of(curve: &Curve) -> Result<Self> {
        let name = &curve.name;
        match (
            curve.is_binary(),
            curve.a,
            curve.b,
            curve.product.cofactor(),
        ) {
            (true, Constant::Zero, Constant::One, 4) => {
                Ok(Self::new(curve.product.field_bits(), -1))
            }
            (true, Constant::One, Constant::One, 2) => Ok(Self::new(curve.product.field_bits(), 1)),
            (true, ..) => refuse!(
                "τ squares each coordinate, which keeps a point on its curve only if a and b are 0 \
                 or 1; {name} is not a Koblitz curve. Try toy-koblitz or K-163"
            ),
            _ => refuse!(
                "τ is the Frobenius map of a Koblitz curve over GF(2^m), and {name} is a prime \
                 curve. Try toy-koblitz or K-163"
            ),
        }
    }

    /// The constants for an odd m and μ = ±1.
    pub fn new(m: usize, mu: i32) -> Self {
        let (mut power, mut delta) = ([BigInt::one(), BigInt::zero()], Tau::default());
        for _ in 0..m {
            delta = [&delta[0] + &power[0], &delta[1] + &power[1]];
            power = [-2 * &power[1], &power[0] + mu * &power[1]];
        }
        let [d0, d1] = delta;
        // V_m is the trace of τ^m.
        Self {
            mu,
            m,
            v: 2 * &power[0] + mu * &power[1],
            s: [d0 + mu * &d1, -d1],
        }
    }

    /// The number of points, 2^m + 1 − V_m.
    pub fn group_order(&self) -> BigInt {
        (BigInt::one() << self.m) + 1 - &self.v
    }

    /// N(δ), which is n.
    pub fn subgroup_order(&self) -> BigInt {
        self.norm(&self.s)
    }

    /// N(r₀ + r₁τ).
    pub fn norm(&self, [r0, r1]: &Tau) -> BigInt {
        r0 * r0 + self.mu * r0 * r1 + 2 * r1 * r1
    }

    /// k mod δ, by exact division.
    pub fn reduce(&self, k: &BigUint) -> Tau {
        let k = signed(k);
        self.remainder(
            &k,
            &self.s,
            self.s.each_ref().map(|s| s * &k),
            &self.subgroup_order(),
        )
    }

    /// Algorithm 19: k partmod δ. A shift to the right rounds down, as it must (errata H11).
    pub fn reduce_partially(&self, k: &BigUint, guard_bits: usize) -> Tau {
        let (k, m, a) = (signed(k), self.m, usize::from(self.mu == 1));
        // k/2^(a − C + (m − 9)/2), whose exponent is negative on a small curve.
        let k_prime = (&k << (guard_bits + 5)) >> (a + m.div_ceil(2));
        let lambda = self.s.each_ref().map(|s| {
            let g = s * &k_prime;
            let j = &self.v * (&g >> m);
            (((g + j) >> ((m + 5) / 2 - 1)) + 1) >> 1u32
        });
        self.remainder(&k, &self.s, lambda, &(BigInt::one() << guard_bits))
    }

    /// Steps 2.2 to 6 of algorithm 19: k less the multiple of a divisor that is nearest to it. The
    /// divisor is given by its conjugate s, and the quotient λ as two numerators over `unit`.
    fn remainder(&self, k: &BigInt, [s0, s1]: &Tau, lambda: Tau, unit: &BigInt) -> Tau {
        let mu = self.mu;
        let [f0, f1] = lambda
            .each_ref()
            .map(|lambda| (lambda * 2u32 + unit).div_floor(&(unit * 2u32)));
        let (eta0, eta1) = (&lambda[0] - &f0 * unit, mu * (&lambda[1] - &f1 * unit));
        let (eta, minus_three, plus_four): (BigInt, BigInt, BigInt) =
            (2 * &eta0 + &eta1, &eta0 - 3 * &eta1, &eta0 + 4 * &eta1);
        let (mut h0, mut h1) = (0, 0);
        match eta >= *unit {
            true if minus_three < -unit => h1 = mu,
            true => h0 = 1,
            false if plus_four >= 2 * unit => h1 = mu,
            false => {}
        }
        match eta < -unit {
            true if minus_three >= *unit => h1 = -mu,
            true => h0 = -1,
            false if plus_four < -2 * unit => h1 = -mu,
            false => {}
        }
        let (q0, q1): (BigInt, BigInt) = (f0 + h0, f1 + h1);
        [k - (s0 + mu * s1) * &q0 - 2 * s1 * &q1, s1 * &q0 - s0 * &q1]
    }

    /// The digits for a width of 2 or more.
    pub fn window(&self, width: usize) -> Window {
        let lucas = (1..width).fold((0, 1), |(before, u), _| (u, self.mu * u - 2 * before));
        // τ^w = U_w·τ − 2U_(w−1), which φ sends to 0.
        let t = (0..1 << width).find(|t| (lucas.1 * t - 2 * lucas.0) % (1 << width) == 0);
        let conjugate = [self.mu * lucas.1 - 2 * lucas.0, -lucas.1].map(BigInt::from);
        let alpha = |u: i32| {
            let lambda = conjugate.each_ref().map(|s| s * u);
            let rest = self.remainder(&u.into(), &conjugate, lambda, &(BigInt::one() << width));
            rest.each_ref().map(signed_low_word)
        };
        Window {
            mu: self.mu,
            width,
            t: t.expect("U_w is odd"),
            alphas: (1..1 << (width - 1)).step_by(2).map(alpha).collect(),
        }
    }

    /// Algorithm 18: the τ-adic NAF.
    pub fn naf(&self, rho: Tau) -> Digits {
        expand(self.mu, rho, |[r0, r1]| {
            let u = 2 - r0.wrapping_sub(r1.wrapping_mul(2)).rem_euclid(4);
            (u, [u, 0])
        })
    }
}

/// The digits of a width-w τ-adic NAF.
pub struct Window {
    mu: i32,
    width: usize,
    /// t_w, the image of τ modulo 2^w.
    pub t: i32,
    /// α_u = u mod τ^w for u = 1, 3, 5 and so on, as β + γτ.
    pub alphas: Vec<[i32; 2]>,
}

/// α_`target` = ±τ^`power`·α_`shifted` ± α_`plain`, by places in [`Window::alphas`]. Each operand
/// comes with whether it is subtracted.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Link {
    pub target: usize,
    pub power: usize,
    pub shifted: (usize, bool),
    pub plain: (usize, bool),
}

impl Window {
    /// Algorithm 21, with the branch that the paper lost (errata H12). The digit ±u stands for ±α_u.
    pub fn naf(&self, rho: Tau) -> Digits {
        expand(self.mu, rho, |[r0, r1]| {
            let u = signed_residue(r0.wrapping_add(r1.wrapping_mul(self.t)), self.width);
            (
                u,
                self.alphas[u.unsigned_abs() as usize / 2].map(|part| part * u.signum()),
            )
        })
    }

    /// An order in which each α_u after the first takes one addition, if there is one.
    pub fn chain(&self) -> Option<Vec<Link>> {
        let (mut known, mut links) = (vec![0], Vec::new());
        while known.len() < self.alphas.len() {
            let link = (1..=self.width).find_map(|power| self.next_link(&known, power))?;
            known.push(link.target);
            links.push(link);
        }
        Some(links)
    }

    fn next_link(&self, known: &[usize], power: usize) -> Option<Link> {
        let operands = || {
            known
                .iter()
                .flat_map(|&place| [(place, false), (place, true)])
        };
        let value = |(place, is_negative): (usize, bool)| {
            self.alphas[place].map(|part| if is_negative { -part } else { part })
        };
        operands().find_map(|shifted| {
            let [b, c] = (0..power).fold(value(shifted), |[b, c], _| [-2 * c, b + self.mu * c]);
            operands().find_map(|plain| {
                let sum = [b + value(plain)[0], c + value(plain)[1]];
                let target = self.alphas.iter().position(|&alpha| alpha == sum)?;
                (!known.contains(&target)).then_some(Link {
                    target,
                    power,
                    shifted,
                    plain,
                })
            })
        })
    }
}

/// Divides by τ until nothing is left. Where r₀ is odd, `choose` sees the low words of r₀ and r₁,
/// and gives the digit and the element that it stands for.
fn expand(mu: i32, [mut r0, mut r1]: Tau, choose: impl Fn([i32; 2]) -> (i32, [i32; 2])) -> Digits {
    let mut digits = Vec::new();
    while !(r0.is_zero() && r1.is_zero()) {
        let mut digit = 0;
        if r0.is_odd() {
            let element;
            (digit, element) = choose([&r0, &r1].map(signed_low_word));
            r0 -= element[0];
            r1 -= element[1];
        }
        digits.push(digit);
        r0 >>= 1u32;
        (r0, r1) = (if mu == 1 { r1 + &r0 } else { r1 - &r0 }, -r0);
    }
    digits
}
