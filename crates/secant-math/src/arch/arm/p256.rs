//! Kernels for p = 2^256 − 2^224 + 2^192 + 2^96 − 1 with UMAAL. A number stays in r4 to r11.

use core::arch::naked_asm;

use super::kernels::ArmKernels;
use super::text::{fill_from, lines};

pub(super) const fn is_modulus(m: &[u32], len: usize) -> bool {
    const ONES: u32 = u32::MAX;
    len == 8 && matches!(m, [ONES, ONES, ONES, 0, 0, 0, 1, ONES, ..])
}

pub(super) const fn kernels<const C: usize>() -> ArmKernels<C> {
    const { assert!(C >= 8) };
    ArmKernels {
        mul: mul::<C>,
        add: add::<C>,
        sub: sub::<C>,
        half: half::<C>,
    }
}

/// Adds p if r12 is all ones, and nothing if it is 0.
macro_rules! add_p_if {
    () => {
        lines!(
            "adds r4, r4, r12",
            "adcs r5, r5, r12",
            "adcs r6, r6, r12",
            "adcs r7, r7, #0",
            "adcs r8, r8, #0",
            "adcs r9, r9, #0",
            "adcs r10, r10, r12, lsr #31",
            "adcs r11, r11, r12",
        )
    };
}

/// Reduces a number below 2p. Its top bit, less 1, is in r12.
macro_rules! reduce_once {
    () => {
        lines!(
            "subs r4, r4, #0xffffffff",
            "sbcs r5, r5, #0xffffffff",
            "sbcs r6, r6, #0xffffffff",
            "sbcs r7, r7, #0",
            "sbcs r8, r8, #0",
            "sbcs r9, r9, #0",
            "sbcs r10, r10, #1",
            "sbcs r11, r11, #0xffffffff",
            "adc r12, r12, #0",
            add_p_if!(),
        )
    };
}

macro_rules! store_and_leave {
    () => {
        lines!(
            "stm r0, {{r4-r11}}",
            ".if {c} > 8",
            "movs r4, #0",
            fill_from!("8"),
            ".endif",
            "pop {{r4-r11, pc}}",
        )
    };
}

/// Runs `$first` and then `$rest` along a at r1 and b at r2, and leaves the carry, less 1, in r12.
macro_rules! chain {
    ($first:literal, $rest:literal) => {
        lines!(
            "push {{r4-r11, lr}}",
            "ldm r1, {{r4-r11}}",
            "ldm r2!, {{r1, r3, r12, lr}}",
            concat!($first, " r4, r4, r1"),
            concat!($rest, " r5, r5, r3"),
            concat!($rest, " r6, r6, r12"),
            concat!($rest, " r7, r7, lr"),
            "ldm r2, {{r1, r3, r12, lr}}",
            concat!($rest, " r8, r8, r1"),
            concat!($rest, " r9, r9, r3"),
            concat!($rest, " r10, r10, r12"),
            concat!($rest, " r11, r11, lr"),
            "sbc r12, r12, r12",
        )
    };
}

/// (`$carry` : `$high` : `$low`) = (`$high` : `$low`) + lr·(two limbs of a) + `$carry`.
macro_rules! two_products {
    ($offset:literal, $low:literal, $high:literal, $carry:literal) => {
        lines!(
            concat!("ldrd r0, r2, [r1, #", $offset, "]"),
            concat!("umaal r", $low, ", r", $carry, ", r0, lr"),
            concat!("umaal r", $high, ", r", $carry, ", r2, lr"),
        )
    };
}

/// t = (t + a·bᵢ + q·p)/2^32, for the next limb of b on the stack. The arguments are the numbers of
/// t's registers, lowest first, and of a free one. The new t is in all but the first.
///
/// As p ≡ −1, q is t₀. It is added at limbs 3 and 6, and q·(2^32 − 1) at limb 7. The high limb of
/// that is below 2^32 − 1, which leaves room for t's top bit; r12 holds that bit, less 1.
macro_rules! row {
    ($t0:literal $t1:literal $t2:literal $t3:literal $t4:literal $t5:literal $t6:literal
        $t7:literal $t8:literal) => {
        lines!(
            "pop {{lr}}",
            concat!("movs r", $t8, ", #0"),
            two_products!(0, $t0, $t1, $t8),
            two_products!(8, $t2, $t3, $t8),
            two_products!(16, $t4, $t5, $t8),
            two_products!(24, $t6, $t7, $t8),
            concat!("rsbs r0, r", $t0, ", #0"),
            concat!("adc r2, r12, r", $t0),
            concat!("adds r", $t3, ", r", $t0),
            concat!("adcs r", $t4, ", #0"),
            concat!("adcs r", $t5, ", #0"),
            concat!("adcs r", $t6, ", r", $t0),
            concat!("adcs r", $t7, ", r0"),
            concat!("adcs r", $t8, ", r2"),
            "sbc r12, r12, r12",
        )
    };
}

// SAFETY: it keeps the C calling convention, and reads eight limbs of a and b.
#[unsafe(naked)]
unsafe extern "C" fn mul<const C: usize>(
    result: *mut [u32; C],
    a: &[u32; C],
    b: &[u32; C],
    m: &[u32; C],
    neg_inverse: u32,
) {
    naked_asm!(
        "push {{r0, r4-r11, lr}}",
        "ldm r2, {{r4-r11}}",
        "push {{r4-r11}}",
        ".irp limb, r5, r6, r7, r8, r9, r10, r11, r3",
        "movs \\limb, #0",
        ".endr",
        "mvn r12, #0",
        row!(5 6 7 8 9 10 11 3 4),
        row!(6 7 8 9 10 11 3 4 5),
        row!(7 8 9 10 11 3 4 5 6),
        row!(8 9 10 11 3 4 5 6 7),
        row!(9 10 11 3 4 5 6 7 8),
        row!(10 11 3 4 5 6 7 8 9),
        row!(11 3 4 5 6 7 8 9 10),
        row!(3 4 5 6 7 8 9 10 11),
        reduce_once!(),
        "pop {{r0}}",
        store_and_leave!(),
        c = const C,
    )
}

// SAFETY: as for `mul`.
#[unsafe(naked)]
unsafe extern "C" fn add<const C: usize>(
    result: *mut [u32; C],
    a: &[u32; C],
    b: &[u32; C],
    m: &[u32; C],
) {
    naked_asm!(chain!("adds", "adcs"), reduce_once!(), store_and_leave!(), c = const C)
}

// SAFETY: as for `mul`.
#[unsafe(naked)]
unsafe extern "C" fn sub<const C: usize>(
    result: *mut [u32; C],
    a: &[u32; C],
    b: &[u32; C],
    m: &[u32; C],
) {
    naked_asm!(chain!("subs", "sbcs"), add_p_if!(), store_and_leave!(), c = const C)
}

// SAFETY: as for `mul`.
#[unsafe(naked)]
unsafe extern "C" fn half<const C: usize>(
    result: *mut [u32; C],
    a: &[u32; C],
    unused: &[u32; C],
    m: &[u32; C],
) {
    naked_asm!(
        "push {{r4-r11, lr}}",
        "ldm r1, {{r4-r11}}",
        "sbfx r12, r4, #0, #1",
        add_p_if!(),
        ".irp limb, r11, r10, r9, r8, r7, r6, r5, r4",
        "rrxs \\limb, \\limb",
        ".endr",
        store_and_leave!(),
        c = const C,
    )
}
