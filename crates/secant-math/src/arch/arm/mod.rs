//! Modular arithmetic in assembly for ARMv4T and ARMv7E-M.
//!
//! No kernel branches on its operands or makes an address from them. An ARM7TDMI still ends a
//! multiplication early when its last operand has leading zero bytes.

mod any_modulus;
mod kernels;
mod lookup;
#[cfg(umaal)]
mod p256;
mod text;

pub use kernels::ArmKernels;
pub use lookup::lookup_four;

/// Shorter moduli are stretched to this many limbs, to save their kernels' flash.
pub const LEAST_LIMBS: usize = 5;

impl<const C: usize> ArmKernels<C> {
    /// For `m`, which takes `len` limbs.
    pub const fn new(_m: &[u32; C], len: usize) -> Self {
        #[cfg(umaal)]
        if p256::is_modulus(_m, len) {
            return p256::kernels();
        }
        macro_rules! by_length {
            ($($len:literal)*) => {
                $(if const { $len <= C } && len == $len {
                    return any_modulus::kernels::<$len, C>();
                })*
            };
        }
        by_length!(5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22);
        panic!("no kernels have this length")
    }
}

/// a·b, for which Thumb state has no instruction.
// SAFETY: it keeps the C calling convention, and touches no memory.
#[cfg(arm7_thumb)]
#[unsafe(naked)]
#[instruction_set(arm::a32)]
pub extern "C" fn signed_product(a: i32, b: i32) -> i64 {
    core::arch::naked_asm!("mov r2, r0", "smull r0, r1, r2, r1", "bx lr")
}
