//! The instructions of WebAssembly, on two lanes of 64 bits or four of 32.

use std::array::from_fn;

use secant_math::arch::simd128::V128;

use super::algebra::Node;
use super::lane::Lane;
use super::trial::{State, unproved, with_state};
use super::vectors::{each, equal, minus, select, stored};

/// One vector. Its words are those of a [`Lane`].
#[derive(Clone, Copy)]
pub struct Two([u64; 2]);

fn on_lanes<const COUNT: usize>(
    operands: [Two; COUNT],
    operation: impl Fn(&mut State, [Lane; COUNT]) -> Lane,
) -> Two {
    Two(each(operands.map(|Two(words)| words), operation))
}

/// An integer with the bits of one of the four lanes of 32 bits, if anything is known of them.
fn half(state: &mut State, Two(words): Two, index: usize) -> Option<Node> {
    let (low, high) = state.halves(Lane::of(words[index / 2]));
    [Some(low), high][index % 2]
}

fn needed(half: Option<Node>) -> Node {
    half.unwrap_or_else(|| unproved("an upper half is unknown"))
}

/// The vector of four lanes of 32 bits.
fn of_halves(half: impl Fn(&mut State, usize) -> Option<Node>) -> Two {
    with_state(|state| {
        Two(from_fn(|lane| {
            let low = needed(half(state, 2 * lane));
            let high = half(state, 2 * lane + 1);
            state.join(low, high).word()
        }))
    })
}

/// What 32 bits are as a number with a sign.
fn signed(state: &mut State, half: Node) -> Node {
    let number = state.algebra.wrapped(half, i32::MIN.into(), 32);
    number.unwrap_or_else(|| unproved("a half may overflow into its sign"))
}

/// Two lanes of 64 bits, from those of 32 bits from `first` up.
fn widened<const COUNT: usize>(
    operands: [Two; COUNT],
    first: usize,
    operation: impl Fn(&mut State, [Node; COUNT]) -> Node,
) -> Two {
    with_state(|state| {
        Two(from_fn(|lane| {
            let halves = operands.map(|a| needed(half(state, a, first + lane)));
            let result = operation(state, halves);
            state.lane(result, 64).word()
        }))
    })
}

fn product(state: &mut State, factors: [Node; 2]) -> Node {
    let factors = factors.map(|factor| Lane::Integer(factor, 32));
    state.product(factors, i32::MIN.into(), 32)
}

impl V128 for Two {
    const ZERO: Self = Self([0; 2]);

    fn hidden_zero() -> Self {
        Self::ZERO
    }

    fn load(&[a, b, c, d]: &[u64; 4]) -> [Self; 2] {
        [Self([a, b]), Self([c, d])]
    }

    fn store([Self([a, b]), Self([c, d])]: [Self; 2]) -> [u64; 4] {
        stored([a, b, c, d])
    }

    fn v128_and(a: Self, b: Self) -> Self {
        on_lanes([a, b], |state, [a, b]| state.and(a, b))
    }

    fn v128_or(a: Self, b: Self) -> Self {
        on_lanes([a, b], |state, [a, b]| state.or(a, b))
    }

    fn v128_xor(a: Self, b: Self) -> Self {
        on_lanes([a, b], |state, [a, b]| state.xor(a, b))
    }

    fn v128_bitselect(if_set: Self, if_clear: Self, mask: Self) -> Self {
        Self(select(mask.0, if_set.0, if_clear.0))
    }

    fn i32x4_shuffle<const I: usize, const J: usize, const K: usize, const L: usize>(
        a: Self,
        b: Self,
    ) -> Self {
        let from = [I, J, K, L];
        of_halves(|state, index| half(state, [a, b][from[index] / 4], from[index] % 4))
    }

    fn i32x4_splat(value: i32) -> Self {
        of_halves(|state, _| Some(state.algebra.constant(value.into())))
    }

    fn i32x4_add(a: Self, b: Self) -> Self {
        on_lanes([a, b], |state, [a, b]| state.combine_halves(a, 1, b))
    }

    fn i32x4_sub(a: Self, b: Self) -> Self {
        on_lanes([a, b], |state, [a, b]| state.combine_halves(a, -1, b))
    }

    fn i32x4_mul(a: Self, b: Self) -> Self {
        of_halves(|state, index| {
            let (a, b) = (half(state, a, index)?, half(state, b, index)?);
            Some(state.algebra.product(a, b))
        })
    }

    fn i32x4_shr(a: Self, count: u32) -> Self {
        of_halves(|state, index| {
            let a = half(state, a, index)?;
            let a = signed(state, a);
            Some(state.algebra.quotient(a, count % 32))
        })
    }

    fn i64x2_splat(value: i64) -> Self {
        Self([Lane::Constant(value as u64).word(); 2])
    }

    fn i64x2_add(a: Self, b: Self) -> Self {
        on_lanes([a, b], |state, [a, b]| state.combine(a, 1, b))
    }

    fn i64x2_sub(a: Self, b: Self) -> Self {
        let sign = minus();
        on_lanes([a, b], |state, [a, b]| state.combine(a, sign, b))
    }

    fn i64x2_eq(a: Self, b: Self) -> Self {
        Self(equal(a.0, b.0))
    }

    fn i64x2_shr(a: Self, count: u32) -> Self {
        on_lanes([a], |state, [a]| state.shr_signed(a, count % 64))
    }

    fn u64x2_shl(a: Self, count: u32) -> Self {
        on_lanes([a], |state, [a]| state.shl(a, (count % 64).into()))
    }

    fn u64x2_shr(a: Self, count: u32) -> Self {
        on_lanes([a], |state, [a]| state.shr(a, count % 64))
    }

    fn i64x2_extend_low_i32x4(a: Self) -> Self {
        widened([a], 0, |state, [a]| signed(state, a))
    }

    fn i64x2_extend_high_i32x4(a: Self) -> Self {
        widened([a], 2, |state, [a]| signed(state, a))
    }

    fn i64x2_extmul_low_i32x4(a: Self, b: Self) -> Self {
        widened([a, b], 0, product)
    }

    fn i64x2_extmul_high_i32x4(a: Self, b: Self) -> Self {
        widened([a, b], 2, product)
    }
}
