//! Reading a table at a secret place.

use super::text::leave;

/// Of the runs of four limbs that begin `stride` apart, the one whose bit is set in `hits`.
#[inline(always)]
pub fn lookup_four(table: &[u32], stride: usize, hits: u32) -> [u32; 4] {
    let last = table.as_ptr().wrapping_add(table.len().wrapping_sub(4));
    assert!(table.len() >= 4 && (1..=(usize::MAX - last.addr()) / 4).contains(&stride));
    let mut found = [hits, 0, 0, 0];
    // SAFETY: runs from the first to `last` are in the table, and no step wraps around.
    unsafe { scan(&mut found, table.as_ptr(), last, stride) };
    found
}

/// The hits arrive in the first limb of the result. r12 is all ones for a run that is not wanted.
// SAFETY: it keeps the C calling convention, and reads no run that begins after `last`.
#[unsafe(naked)]
#[cfg_attr(not(umaal), instruction_set(arm::a32))]
unsafe extern "C" fn scan(
    found: &mut [u32; 4],
    first: *const u32,
    last: *const u32,
    stride: usize,
) {
    core::arch::naked_asm!(
        "push {{r4-r11, lr}}",
        "ldm r0, {{r4-r7}}",
        "mov lr, r4",
        "mov r4, #0",
        "2:",
        "ldm r1, {{r8-r11}}",
        "lsrs lr, lr, #1",
        "sbc r12, r12, r12",
        ".irp limb, r8, r9, r10, r11",
        "bic \\limb, \\limb, r12",
        ".endr",
        "orr r4, r4, r8",
        "orr r5, r5, r9",
        "orr r6, r6, r10",
        "orr r7, r7, r11",
        "add r1, r1, r3, lsl #2",
        "cmp r1, r2",
        "bls 2b",
        "stm r0, {{r4-r7}}",
        leave!(),
    )
}
