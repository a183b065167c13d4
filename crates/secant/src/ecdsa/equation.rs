//! The equations of ECDSA (FIPS 186-5, sections 6.4.1 and 6.4.2) as calls of the engine, for any kind
//! of curve.

use secant_engine::{
    self as engine, Affine, Domain, Int, PointTable, Term, Wipe, declassify, scalar,
};

use super::{hint, known::Known};

/// A new signature.
#[derive(Clone, Copy)]
pub(crate) struct Signed {
    /// x(R) mod n.
    pub r: Int,
    /// (e + r·d)/k mod n.
    pub s: Int,
    pub hint: Option<u8>,
}

impl Signed {
    /// Signs e in [0, n − 1]. `None` means that r or s is 0 and another nonce is needed.
    pub fn with_nonce(
        wipe: Wipe,
        domain: &Domain,
        key: &Int,
        nonce: &Int,
        e: &Int,
    ) -> Option<Self> {
        // Anyone can compute R from the signature and the public key.
        let ((point, bit), inverse) = engine::mul_base_and_invert(wipe, domain, nonce);
        let r = domain.reduce_coordinate_vartime(&point.x);
        let mut s = inverse.divide_sum(domain, [e, &r, key]);
        declassify(&mut s);
        Self::new_vartime(domain, [r, s], point.x, bit.is_set_vartime())
    }

    /// From r and s, unless one is 0, and the x and the compression bit of R.
    pub fn new_vartime(domain: &Domain, [r, s]: [Int; 2], x: Int, bit: bool) -> Option<Self> {
        let usable = !(r.is_zero() | s.is_zero()).is_set_vartime();
        usable.then(|| Self {
            r,
            s,
            hint: hint::of_compressed_vartime(domain, x, bit),
        })
    }
}

/// A signature's r and s with the e that it signs. Everything here is public.
pub(crate) struct Equation<'a> {
    pub e: &'a Int,
    pub r: &'a Int,
    pub s: &'a Int,
}

/// A public key, and its table if it has been prepared.
pub(crate) type Key<'a> = (&'a Affine, Option<&'a PointTable<'a>>);

impl Equation<'_> {
    /// u₁ = e/s and u₂ = r/s. Verification arrives at the point u₁·G + u₂·Q.
    #[inline(always)]
    pub fn quotients_vartime(&self, domain: &Domain) -> [Int; 2] {
        scalar::divide_pair_vartime(domain, [self.e, self.r], self.s)
    }

    /// The verdict of ordinary ECDSA, which a right hint may bring sooner; or that of ECDSA*, for
    /// which verification must arrive at the given point.
    #[inline(always)]
    pub fn holds_vartime(&self, domain: &Domain, key: Key, known: Known) -> bool {
        match known {
            Known::Point(point) => self.arrives_at_vartime(domain, key, point),
            #[cfg(feature = "std")]
            Known::RecoveryId(_) => (self.point_vartime(domain, key))
                .is_some_and(|point| self.accepts_vartime(domain, &point, known)),
            Known::Hint(hint) if self.hint_confirms_vartime(domain, key, hint) == Some(true) => {
                true
            }
            _ => self.gives_r_vartime(domain, key),
        }
    }

    /// The verdict once verification has arrived at `point`.
    #[inline(always)]
    pub fn accepts_vartime(&self, domain: &Domain, point: &Affine, known: Known) -> bool {
        domain
            .reduce_coordinate_vartime(&point.x)
            .eq_vartime(self.r)
            && match known {
                Known::Nothing | Known::Hint(_) => true,
                Known::Point(given) => given.eq_vartime(point),
                #[cfg(feature = "std")]
                Known::RecoveryId(id) => hint::of_point_vartime(domain, point) == Some(id),
            }
    }

    /// Ordinary verification.
    #[inline(always)]
    pub fn gives_r_vartime(&self, domain: &Domain, key: Key) -> bool {
        let [u1, u2] = &self.quotients_vartime(domain);
        // u₂ is 0 only if r or s is, and such a signature must never pass.
        !u2.is_zero().is_set_vartime()
            && engine::sum_has_x_vartime(domain, u1, &[term(u2, key)], self.r)
    }

    /// The point that ordinary verification arrives at. The signature is valid if its x gives r.
    #[inline(always)]
    pub fn point_vartime(&self, domain: &Domain, key: Key) -> Option<Affine> {
        let [u1, u2] = self.quotients_vartime(domain);
        engine::sum_vartime(domain, &u1, &[term(&u2, key)])
    }

    /// The key under which verification arrives at `point`: (s·R − e·G)/r.
    pub fn key_vartime(&self, domain: &Domain, point: &Affine) -> Option<Affine> {
        let minus_e = match self.e.is_zero().is_set_vartime() {
            true => *self.e,
            false => scalar::negate(domain, self.e),
        };
        let [u1, u2] = scalar::divide_pair_vartime(domain, [&minus_e, self.s], self.r);
        engine::sum_vartime(domain, &u1, &[Term::new(&u2, point)])
    }

    /// Whether verification arrives at the point of a hint; `None` where knowing it saves nothing.
    #[inline(always)]
    pub fn hint_confirms_vartime(&self, domain: &Domain, key: Key, hint: u8) -> Option<bool> {
        let find = || hint::point_vartime(domain, self.r, hint);
        hint::is_cheap_to_follow(domain).then(|| self.shortcut_vartime(domain, key, find))?
    }

    #[inline(always)]
    fn arrives_at_vartime(&self, domain: &Domain, key: Key, point: &Affine) -> bool {
        let verdict = self.shortcut_vartime(domain, key, || Some(*point));
        verdict.unwrap_or_else(|| {
            (self.point_vartime(domain, key)).is_some_and(|found| found.eq_vartime(point))
        })
    }

    /// Whether verification arrives at the point R that `find` gives, with fewer doublings (Antipa,
    /// Brown, Gallant, Lambert, Struik and Vanstone, "Accelerated verification of ECDSA signatures",
    /// 2005); `None` where that is no faster.
    ///
    /// Write u₂ as a fraction ±u/v of short numbers. As R has order n, u₁G + u₂Q = R exactly if
    /// (v·u₁)G ± uQ − vR is the identity. Without a table both have half the bits of n. A key's
    /// smallest table covers two thirds, which leaves v a third.
    #[cfg(feature = "half-size")]
    #[inline(always)]
    fn shortcut_vartime(
        &self,
        domain: &Domain,
        key @ (_, table): Key,
        find: impl FnOnce() -> Option<Affine>,
    ) -> Option<bool> {
        let plan = table.map(|table| table.plan);
        let bits = plan.map_or(Some(domain.order_bits().div_ceil(2)), |plan| {
            plan.short_reach()
        })?;
        let point = engine::gains_from_short_scalars(domain, plan).then(find)??;
        let [u1, u2] = self.quotients_vartime(domain);
        let fraction = engine::fraction_vartime(&u2, domain.order(), bits);
        let terms = [
            Term {
                negative: fraction.negative,
                ..term(&fraction.numerator, key)
            },
            Term {
                negative: true,
                ..Term::new(&fraction.denominator, &point)
            },
        ];
        let of_generator = scalar::multiply(domain, &fraction.denominator, &u1);
        Some(engine::sum_is_identity_vartime(
            domain,
            &of_generator,
            &terms,
        ))
    }

    #[cfg(not(feature = "half-size"))]
    #[inline(always)]
    fn shortcut_vartime(
        &self,
        _: &Domain,
        _: Key,
        _: impl FnOnce() -> Option<Affine>,
    ) -> Option<bool> {
        None
    }
}

#[inline(always)]
fn term<'a>(scalar: &'a Int, (point, table): Key<'a>) -> Term<'a> {
    Term {
        table,
        ..Term::new(scalar, point)
    }
}
