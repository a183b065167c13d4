//! The library's traits for vectors, lane by lane.

use std::array::from_fn;

use secant_math::arch::lanes::Lanes;
use secant_math::arch::quad::{FloatQuad, Quad};

use super::lane::Lane;
use super::trial::{Fault, State, unproved, with_state};

/// The lanes of AVX-512.
#[derive(Clone, Copy)]
pub struct Eight;

/// The lanes of AVX2.
#[derive(Clone, Copy)]
pub struct Four;

/// Lanes that have the same operands share the work.
pub(super) fn each<const LEN: usize, const COUNT: usize>(
    operands: [[u64; LEN]; COUNT],
    operation: impl Fn(&mut State, [Lane; COUNT]) -> Lane,
) -> [u64; LEN] {
    let (by_lane, mut results) = (
        from_fn::<_, LEN, _>(|lane| operands.map(|each| each[lane])),
        [0; LEN],
    );
    with_state(|state| {
        for (lane, words) in by_lane.iter().enumerate() {
            results[lane] = match by_lane[..lane].iter().position(|earlier| earlier == words) {
                Some(earlier) => results[earlier],
                None => operation(state, words.map(Lane::of)).word(),
            };
        }
    });
    results
}

/// −1, unless a fault is planted in this subtraction.
pub(super) fn minus() -> i128 {
    with_state(|state| {
        state.subtractions += 1;
        if state.trial.fault == Some(Fault::WrongSign(state.subtractions)) {
            1
        } else {
            -1
        }
    })
}

/// Masks, counts and indices are constants here: a claim tries each that matters.
fn known(word: u64) -> u64 {
    match Lane::of(word) {
        Lane::Constant(value) => value,
        _ => unproved("a mask, a count or an index is unknown"),
    }
}

pub(super) fn stored<const LEN: usize>(a: [u64; LEN]) -> [u64; LEN] {
    with_state(|state| state.stored.push(a.to_vec()));
    a
}

pub(super) fn select<const LEN: usize>(
    mask: [u64; LEN],
    if_set: [u64; LEN],
    if_clear: [u64; LEN],
) -> [u64; LEN] {
    from_fn(|lane| match mask[lane] {
        0 => if_clear[lane],
        u64::MAX => if_set[lane],
        _ => unproved("a mask is neither ones nor zeros"),
    })
}

pub(super) fn equal<const LEN: usize>(a: [u64; LEN], b: [u64; LEN]) -> [u64; LEN] {
    from_fn(|lane| u64::from(known(a[lane]) == known(b[lane])).wrapping_neg())
}

/// The methods that both traits have.
macro_rules! common {
    ($len:literal) => {
        type Vector = [u64; $len];

        #[inline(never)]
        fn run<R>(self, body: impl FnOnce() -> R) -> R {
            body()
        }

        fn load(self, values: &[u64; $len]) -> Self::Vector {
            *values
        }

        fn store(self, a: Self::Vector) -> [u64; $len] {
            stored(a)
        }

        fn opaque(self, a: Self::Vector) -> Self::Vector {
            a
        }

        fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            each([a, b], |state, [a, b]| state.combine(a, 1, b))
        }

        fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            let sign = minus();
            each([a, b], |state, [a, b]| state.combine(a, sign, b))
        }

        fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            each([a, b], |state, [a, b]| state.and(a, b))
        }

        fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            each([a, b], |state, [a, b]| state.or(a, b))
        }

        fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            each([a, b], |state, [a, b]| state.xor(a, b))
        }

        fn select(
            self,
            mask: Self::Vector,
            if_set: Self::Vector,
            if_clear: Self::Vector,
        ) -> Self::Vector {
            select(mask, if_set, if_clear)
        }

        fn permute_by(self, a: Self::Vector, from: Self::Vector) -> Self::Vector {
            from.map(|lane| a[known(lane) as usize % $len])
        }
    };
}

/// Defines methods that only binary fields use.
macro_rules! refused {
    ($(fn $name:ident($($type:ty),*);)*) => {$(
        fn $name(self, $(_: $type),*) -> [u64; 8] {
            unproved(concat!("a prime field calls ", stringify!($name)))
        }
    )*};
}

impl Lanes for Eight {
    common!(8);

    fn splat(self, value: u64) -> [u64; 8] {
        [value; 8]
    }

    fn shl_each(self, a: [u64; 8], counts: [u64; 8]) -> [u64; 8] {
        each([a, counts], |state, [a, count]| {
            state.shl(a, known(count.word()))
        })
    }

    fn shr(self, a: [u64; 8], count: u64) -> [u64; 8] {
        each([a], |state, [a]| state.shr(a, count as u32))
    }

    fn shr_signed(self, a: [u64; 8], count: u64) -> [u64; 8] {
        each([a], |state, [a]| state.shr_signed(a, count as u32))
    }

    fn blend(self, a: [u64; 8], lanes: u8, b: [u64; 8]) -> [u64; 8] {
        from_fn(|lane| {
            if lanes >> lane & 1 == 1 {
                b[lane]
            } else {
                a[lane]
            }
        })
    }

    fn permute(self, a: [u64; 8], from: [u64; 8]) -> [u64; 8] {
        self.permute_by(a, from)
    }

    fn permute_two(self, a: [u64; 8], b: [u64; 8], from: [u64; 8]) -> [u64; 8] {
        from.map(|lane| [a, b].as_flattened()[lane as usize])
    }

    fn mul_add_low(self, sum: [u64; 8], a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        each([sum, a, b], |state, [sum, a, b]| {
            let product = state.product([a, b], 0, 52);
            let low = state.algebra.remainder(product, 52);
            state.combine(sum, 1, state.lane(low, 64))
        })
    }

    fn mul_add_high(self, sum: [u64; 8], a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        each([sum, a, b], |state, [sum, a, b]| {
            let product = state.product([a, b], 0, 52);
            let high = state.algebra.quotient(product, 52);
            state.combine(sum, 1, state.lane(high, 64))
        })
    }

    refused! {
        fn shl_from([u64; 8], [u64; 8], u64);
        fn transpose_bytes([u64; 8]);
        fn bytes_from([u64; 8], u64);
        fn map_bytes([u64; 8], [u64; 8]);
        fn clmul_even([u64; 8], [u64; 8]);
        fn clmul_odd([u64; 8], [u64; 8]);
    }
}

impl Quad for Four {
    common!(4);

    const ZERO: [u64; 4] = [0; 4];

    #[inline(never)]
    fn run_kernel<T, A, C>(
        self,
        out: &mut T,
        (operands, more): ([&A; 4], &C),
        body: impl FnOnce(&mut T, [&A; 4], &C),
    ) {
        body(out, operands, more);
    }

    fn fetch(self, a: &[u64; 4]) -> [u64; 4] {
        *a
    }

    fn pin(self, a: [u64; 4]) -> [u64; 4] {
        a
    }

    fn splat(self, value: i64) -> [u64; 4] {
        [value as u64; 4]
    }

    fn bytes_at_top(self, bytes: [u8; 8], half: usize) -> [u64; 4] {
        from_fn(|lane| u64::from(bytes[4 * half + lane]) << 56)
    }

    fn mul(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        each([a, b], |state, factors| {
            let product = state.product(factors, i32::MIN.into(), 32);
            state.lane(product, 64)
        })
    }

    fn shl(self, a: [u64; 4], count: u32) -> [u64; 4] {
        each([a], |state, [a]| state.shl(a, count.into()))
    }

    fn shr(self, a: [u64; 4], count: u32) -> [u64; 4] {
        each([a], |state, [a]| state.shr(a, count))
    }

    fn add_halves(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        each([a, b], |state, [a, b]| state.combine_halves(a, 1, b))
    }

    fn sub_halves(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        each([a, b], |state, [a, b]| state.combine_halves(a, -1, b))
    }

    fn join_halves(self, low: [u64; 4], high: [u64; 4]) -> [u64; 4] {
        each([low, high], |state, halves| {
            let [low, high] = halves.map(|half| state.low(half, 32));
            state.join(low, Some(high))
        })
    }

    fn equal(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        equal(a, b)
    }

    fn is_negative(self, a: [u64; 4]) -> [u64; 4] {
        each([a], |state, [a]| state.shr_signed(a, 63))
    }

    fn shuffle(self, a: [u64; 4], b: [u64; 4], from: [usize; 4]) -> [u64; 4] {
        from.map(|lane| [a, b].as_flattened()[lane])
    }
}

impl FloatQuad for Four {
    fn with_default_rounding(self, body: &mut dyn FnMut()) {
        body();
    }

    fn float_add(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        self.float_mul_add(b, [1f64.to_bits(); 4], a)
    }

    fn float_sub(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        self.float_mul_add(b, [(minus() as f64).to_bits(); 4], a)
    }

    fn float_mul(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        self.float_mul_add(a, b, Self::ZERO)
    }

    fn float_mul_add(self, a: [u64; 4], b: [u64; 4], c: [u64; 4]) -> [u64; 4] {
        each([a, b, c], State::mul_add)
    }
}
