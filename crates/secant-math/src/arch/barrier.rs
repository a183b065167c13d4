//! The optimiser barrier.

/// Returns `value` while hiding it from the optimiser, which would otherwise recognise a mask as
/// a boolean and may turn its uses into branches.
#[inline(always)]
pub fn opaque(value: usize) -> usize {
    core::cfg_select! {
        all(
            not(miri),
            any(
                target_arch = "x86",
                target_arch = "x86_64",
                target_arch = "arm",
                target_arch = "aarch64",
                target_arch = "riscv32",
                target_arch = "riscv64",
            )
        ) => {
            let mut value = value;
            // SAFETY: the template is a comment, so no instruction runs.
            unsafe {
                core::arch::asm!(
                    "/* {0} */",
                    inout(reg) value,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            value
        }
        _ => {
            // SAFETY: the pointer comes from a reference to a live, aligned local.
            unsafe { core::ptr::read_volatile(&value) }
        }
    }
}
