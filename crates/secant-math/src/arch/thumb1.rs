//! The long multiplication that ARMv6-M lacks.

/// sum += a·b over the limbs that both have; returns the limb that overflows.
#[inline(always)]
pub fn add_product(sum: &mut [u32], a: &[u32], b: u32) -> u32 {
    match sum.len().min(a.len()) {
        0 => 0,
        // SAFETY: both slices have `len` limbs, and there is at least one.
        len => unsafe { row::<false>(sum.as_mut_ptr(), a.as_ptr(), a.as_ptr().add(len), b) },
    }
}

/// Adds two products to the first `len` limbs of `sum`, and moves those down by one. Returns the
/// limbs that overflow.
#[inline(always)]
pub fn add_and_shift<const C: usize>(
    sum: &mut [u32; C],
    [a, m]: [&[u32; C]; 2],
    [b, q]: [u32; 2],
    len: usize,
) -> [u32; 2] {
    let (sum, len) = (sum.as_mut_ptr(), len.clamp(1, C));
    // SAFETY: each array has `len` limbs, and there is at least one.
    unsafe {
        [
            row::<false>(sum, a.as_ptr(), a.as_ptr().add(len), b),
            row::<true>(sum, m.as_ptr(), m.as_ptr().add(len), q),
        ]
    }
}

/// Each product is four of 16 bits. The halves of b are in lr and r12, the end of a in r8, and the
/// carry in r2. With `SHIFT`, r9 is the place of the limb before, or at first of the same limb.
// SAFETY: it keeps the C calling convention, and stops at `end`.
#[unsafe(naked)]
unsafe extern "C" fn row<const SHIFT: bool>(
    sum: *mut u32,
    a: *const u32,
    end: *const u32,
    b: u32,
) -> u32 {
    core::arch::naked_asm!(
        "push {{r4-r7, lr}}",
        "mov r4, r8",
        "mov r5, r9",
        "push {{r4, r5}}",
        "mov r9, r0",
        "mov r8, r2",
        "uxth r2, r3",
        "mov lr, r2",
        "lsrs r3, r3, #16",
        "mov r12, r3",
        "movs r2, #0",
        "2:",
        "ldm r1!, {{r4}}",
        "uxth r5, r4",
        "lsrs r4, r4, #16",
        "mov r6, lr",
        "mov r7, r12",
        "movs r3, r5",
        // (r4 : r3) takes the outer products, then the inner ones in r5 and r6.
        "muls r3, r6, r3",
        "muls r5, r7, r5",
        "muls r6, r4, r6",
        "muls r4, r7, r4",
        ".irp inner, r5, r6",
        "lsls r7, \\inner, #16",
        "lsrs \\inner, \\inner, #16",
        "adds r3, r3, r7",
        "adcs r4, \\inner",
        ".endr",
        // MOVS leaves the carry flag alone.
        "ldr r7, [r0]",
        "adds r3, r3, r2",
        "movs r2, #0",
        "adcs r4, r2",
        "adds r3, r3, r7",
        "adcs r2, r4",
        ".if {shift}",
        "mov r7, r9",
        "str r3, [r7]",
        "mov r9, r0",
        "adds r0, #4",
        ".else",
        "stm r0!, {{r3}}",
        ".endif",
        "cmp r1, r8",
        "bne 2b",
        "movs r0, r2",
        "pop {{r4, r5}}",
        "mov r8, r4",
        "mov r9, r5",
        "pop {{r4-r7, pc}}",
        shift = const SHIFT as u32,
    )
}
