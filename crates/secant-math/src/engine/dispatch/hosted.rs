//! With `std`, a curve gets a tuned engine or unrolled code for its size, on the active back end.

use crate::arch::Cpu;
use crate::arch::carryless::{Carryless, Portable};
use crate::engine::binary::{Binary, Methods, Scalar};
use crate::engine::domain::{BINARY_CLASSES, FieldData, Tuning};
use crate::engine::{Domain, Engine, lazy};
use crate::field::binary::{Gf, Nist, Polynomial, Reducer};

/// Evaluates `$body` with `$field` bound to the Montgomery field of `$modulus`.
macro_rules! with_field {
    ($modulus:expr, |$field:ident| $body:expr) => {
        with_field!($modulus, |$field| $body, classes 0 1 2 3 4 5 6 7)
    };
    ($modulus:expr, |$field:ident| $body:expr, classes $($class:literal)*) => {{
        use $crate::{engine::domain::PRIME_CLASSES, field::prime::Montgomery, word::words_for};
        match $modulus.limbs() {
            $(len if len == words_for(PRIME_CLASSES[$class]) => {
                let $field = Montgomery::<{ words_for(PRIME_CLASSES[$class]) }>::new($modulus);
                $body
            })*
            _ => unreachable!("a domain is built for a size class"),
        }
    }};
}

/// Evaluates `$body` with `$engine` bound to the engine of `$domain`.
macro_rules! with_engine {
    ($domain:expr, |$engine:ident| $body:expr) => {{
        let mut result = None;
        let mut operation = |$engine: &dyn $crate::engine::Engine| result = Some($body);
        $crate::engine::dispatch::hosted::visit($crate::arch::cpu(), $domain, &mut operation);
        result.expect("every curve has an engine")
    }};
}

pub(in crate::engine) use {with_engine, with_field};

/// Not generic, so that the choice among engines is compiled once and not once per operation.
pub(in crate::engine) type Operation<'a> = &'a mut dyn FnMut(&dyn Engine);

/// Calls `operation` with the engine of `domain` on `cpu`.
pub(in crate::engine) fn visit(cpu: Cpu, domain: &Domain, operation: Operation) {
    match &domain.field {
        FieldData::Prime(p) => super::prime::visit(cpu, domain, p, operation),
        FieldData::Binary(polynomial, _) => visit_binary(cpu, domain, polynomial, operation),
    }
}

fn visit_binary(cpu: Cpu, domain: &Domain, polynomial: &Polynomial, operation: Operation) {
    macro_rules! by_size {
        (tuned $($m:literal)*; classes $($class:literal)*) => {
            match polynomial.degree() {
                $($m if domain.tuning == Tuning::NistPolynomial => {
                    visit_field::<_, { usize::div_ceil($m, 64) }>(cpu, domain, Nist::<$m>, operation)
                })*
                $(m if m <= BINARY_CLASSES[$class] => {
                    visit_field::<_, { BINARY_CLASSES[$class] / 64 }>(cpu, domain, polynomial, operation)
                })*
                _ => unreachable!("a domain is built for a size class"),
            }
        };
    }
    by_size!(tuned 163 233 283 409 571; classes 0 1 2 3);
}

fn visit_field<R: Reducer, const W: usize>(
    cpu: Cpu,
    domain: &Domain,
    reducer: R,
    operation: Operation,
) {
    #[cfg(x86_backends)]
    use crate::{
        arch::carryless::Four,
        engine::binary_lanes::{self, Lanewise},
    };
    match cpu {
        #[cfg(x86_backends)]
        Cpu::Avx512(lanes) if binary_lanes::fits(domain) => {
            visit_kernels::<_, R, Lanewise, W>(
                domain,
                Four(lanes),
                reducer,
                lazy::LANES,
                operation,
            );
        }
        #[cfg(all(x86_backends, any(test, feature = "audit")))]
        Cpu::EmulatedLanes if binary_lanes::fits(domain) => {
            let kernels = Four(crate::arch::lanes::Emulated);
            visit_kernels::<_, R, Lanewise, W>(domain, kernels, reducer, lazy::LANES, operation);
        }
        #[cfg(x86_backends)]
        Cpu::Avx512(lanes) => {
            visit_kernels::<_, R, Scalar, W>(domain, lanes.adx(), reducer, lazy::SCALAR, operation)
        }
        #[cfg(x86_backends)]
        Cpu::Adx(adx) => {
            visit_kernels::<_, R, Scalar, W>(domain, adx, reducer, lazy::SCALAR, operation)
        }
        #[cfg(target_arch = "aarch64")]
        Cpu::Neon(neon) => {
            visit_kernels::<_, R, Scalar, W>(domain, neon, reducer, lazy::SCALAR, operation)
        }
        _ => visit_kernels::<_, R, Scalar, W>(domain, Portable, reducer, lazy::SCALAR, operation),
    }
}

fn visit_kernels<'a, K: Carryless, R: Reducer, M: Methods<Gf<'a, K, R, W>>, const W: usize>(
    domain: &'a Domain,
    kernels: K,
    reducer: R,
    layout: usize,
    operation: Operation,
) {
    let field = Gf::new(kernels, reducer);
    let matrices = domain.tables.matrices[layout].get(|| field.compute_matrices());
    operation(&Binary::<_, M>::new(
        domain,
        field.with_matrices(matrices.map_or(&[], |all| all)),
    ));
}
