//! The engines of prime curves in a build with `std`.

use super::hosted::{Operation, with_field};
use crate::arch::Cpu;
use crate::engine::domain::Tuning;
use crate::engine::prime::Prime;
use crate::engine::{Domain, p256};
use crate::field::prime::Modulus;

pub(super) fn visit(cpu: Cpu, domain: &Domain, p: &Modulus, operation: Operation) {
    match cpu {
        Cpu::Portable => visit_portable(domain, p, operation),
        #[cfg(target_arch = "aarch64")]
        Cpu::Neon(_) => visit_portable(domain, p, operation),
        #[cfg(x86_backends)]
        Cpu::Adx(adx) => x86::visit_adx(adx, domain, p, operation),
        #[cfg(x86_backends)]
        Cpu::Avx512(lanes) => x86::visit_adx(lanes.adx(), domain, p, &mut |scalar| {
            x86::visit_lanes(lanes, domain, p, scalar, operation);
        }),
        #[cfg(all(x86_backends, any(test, feature = "audit")))]
        Cpu::EmulatedLanes => visit_portable(domain, p, &mut |scalar| {
            x86::visit_lanes(crate::arch::lanes::Emulated, domain, p, scalar, operation);
        }),
    }
}

fn visit_portable(domain: &Domain, p: &Modulus, operation: Operation) {
    #[cfg(limb64)]
    if domain.tuning == Tuning::Secp256k1 {
        use crate::field::prime::tuned::{LongHand, Portable, Tuned, shapes::Secp256k1};
        return operation(&Prime::<_, true>::new(
            domain,
            Tuned(LongHand(Portable, Secp256k1)),
        ));
    }
    if domain.tuning != Tuning::P256 {
        return with_field!(p, |field| operation(&Prime::<_>::new(domain, field)));
    }
    let field = core::cfg_select! {
        limb64 => {{
            use crate::field::prime::tuned::{LongHand, Portable, Tuned, shapes};
            Tuned(LongHand(Portable, shapes::P256))
        }}
        _ => { crate::field::prime::Montgomery::<8>::new(p) }
    };
    operation(&Prime::<_>::new(domain, field).with_rows(&p256::TABLE.0));
}

#[cfg(x86_backends)]
mod x86 {
    use super::*;
    use crate::arch::lanes::Lanes;
    use crate::arch::x86_64::Adx;
    use crate::engine::Engine;
    use crate::engine::prime::is_minus_three;
    use crate::engine::prime_lanes::{Lanewise, fits};
    use crate::field::prime::tuned::{LongAdx, LongHand, P256Adx, Tuned};
    use crate::group::across_lanes::{ThreeLevels, TwoLevels};

    pub(super) fn visit_adx(adx: Adx, domain: &Domain, p: &Modulus, operation: Operation) {
        use crate::field::prime::tuned::shapes::*;
        macro_rules! run {
            ($shape:expr, $len:expr $(, $endomorphism:literal)?) => {
                operation(&Prime::<_ $(, $endomorphism)?>::new(domain, Tuned::<_, $len>(LongHand(adx, $shape))))
            };
        }
        macro_rules! by_size {
            ($($len:literal)*) => {
                match p.limbs() {
                    $($len => run!(p, $len),)*
                    _ => unreachable!("a domain is built for a size class"),
                }
            };
        }
        match domain.tuning {
            Tuning::P224 => run!(P224, 4),
            Tuning::P256 => {
                operation(&Prime::<_>::new(domain, Tuned(P256Adx(adx))).with_rows(&p256::TABLE.0))
            }
            Tuning::P384 => run!(P384, 6),
            Tuning::P521 => run!(P521, 9),
            Tuning::Secp256k1 => run!(Secp256k1, 4, true),
            _ if p.limbs() > Adx::MAX_LIMBS => {
                operation(&Prime::<_>::new(
                    domain,
                    Tuned::<_, 11>(LongHand(LongAdx(adx), p)),
                ));
            }
            _ => by_size!(3 4 5 6 7 8 9),
        }
    }

    pub(super) fn visit_lanes<L: Lanes>(
        lanes: L,
        domain: &Domain,
        p: &Modulus,
        scalar: &dyn Engine,
        operation: Operation,
    ) {
        use crate::field::prime::lanes::shapes::*;
        type MinusThree = TwoLevels<true>;
        macro_rules! run {
            ($($parameter:tt),*) => {
                operation(&Lanewise::<L, $($parameter),*>::new(lanes, domain, p, scalar))
            };
        }
        macro_rules! by_size {
            ($($len:literal)*) => {
                match p.bits() + ROOM {
                    $(bits if bits <= 52 * $len => match is_minus_three(domain) {
                        true => run!(Any, MinusThree, $len),
                        false => run!(Any, ThreeLevels, $len),
                    })*
                    _ => operation(scalar),
                }
            };
        }
        type Zero = TwoLevels<false>;
        match domain.tuning {
            Tuning::P224 => run!(P224, MinusThree, 5),
            Tuning::P256 => run!(P256, MinusThree, 5),
            Tuning::P384 => run!(P384, MinusThree, 8),
            Tuning::P521 => run!(P521, MinusThree, 11),
            Tuning::Secp256k1 => run!(Secp256k1, Zero, 5, true),
            _ if fits(domain) => by_size!(4 5 6 8 11 13),
            _ => operation(scalar),
        }
    }
}
