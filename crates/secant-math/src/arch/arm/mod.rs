//! Modular arithmetic in assembly for ARMv4T and ARMv7E-M.
//!
//! No kernel branches on its operands or makes an address from them. An ARM7TDMI still ends a
//! multiplication early when its last operand has leading zero bytes.

mod any_modulus;
mod lookup;
#[cfg(umaal)]
mod p256;

use core::mem::MaybeUninit;

pub use lookup::lookup_four;

/// Writes a result from a, b, m and −1/m mod 2^32, of which some kernels ignore the later ones.
type Kernel<const C: usize> =
    unsafe extern "C" fn(*mut [u32; C], &[u32; C], &[u32; C], &[u32; C], u32);
/// The same without −1/m, which would be passed on the stack.
type Linear<const C: usize> = unsafe extern "C" fn(*mut [u32; C], &[u32; C], &[u32; C], &[u32; C]);

/// The kernels for an odd m of a certain length, on arrays of `C` limbs. A named curve holds its
/// own, so a program links no others.
#[derive(Clone, Copy)]
pub struct Kernels<const C: usize> {
    mul: Kernel<C>,
    add: Linear<C>,
    sub: Linear<C>,
    half: Linear<C>,
}

/// Shorter moduli are stretched to this many limbs, to save their kernels' flash.
pub const LEAST_LIMBS: usize = 5;

/// Evaluates to what a kernel writes.
macro_rules! result_of {
    ($kernel:expr, $($operand:expr),*) => {{
        let mut result = MaybeUninit::uninit();
        // SAFETY: a kernel reads at most C limbs of each operand, and writes all C of its result.
        unsafe {
            ($kernel)(result.as_mut_ptr(), $($operand),*);
            result.assume_init()
        }
    }};
}

impl<const C: usize> Kernels<C> {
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

    /// a·b/R mod m, for a < m.
    #[inline(always)]
    pub fn mul(&self, a: &[u32; C], b: &[u32; C], m: &[u32; C], neg_inverse: u32) -> [u32; C] {
        result_of!(self.mul, a, b, m, neg_inverse)
    }

    /// a + b mod m.
    #[inline(always)]
    pub fn add(&self, a: &[u32; C], b: &[u32; C], m: &[u32; C]) -> [u32; C] {
        result_of!(self.add, a, b, m)
    }

    /// a − b mod m.
    #[inline(always)]
    pub fn sub(&self, a: &[u32; C], b: &[u32; C], m: &[u32; C]) -> [u32; C] {
        result_of!(self.sub, a, b, m)
    }

    /// a/2 mod m.
    #[inline(always)]
    pub fn half(&self, a: &[u32; C], m: &[u32; C]) -> [u32; C] {
        result_of!(self.half, a, a, m)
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

/// Joins instructions into one template.
macro_rules! lines {
    ($($line:expr),* $(,)?) => { concat!($($line, "\n"),*) };
}

/// Writes r4 to the limbs of the result at r0, from limb `$first` up to limb `{c}`.
macro_rules! fill_from {
    ($first:literal) => {
        lines!(
            concat!(".set .Llimb, ", $first),
            concat!(".rept {c} - ", $first),
            "str r4, [r0, #4 * .Llimb]",
            ".set .Llimb, .Llimb + 1",
            ".endr",
        )
    };
}

/// Restores r4 to r11, and returns.
#[cfg(umaal)]
macro_rules! leave {
    () => {
        "pop {{r4-r11, pc}}"
    };
}

/// On ARMv4T only BX returns to a Thumb caller.
#[cfg(not(umaal))]
macro_rules! leave {
    () => {
        super::lines!("pop {{r4-r11, lr}}", "bx lr")
    };
}

use {fill_from, leave, lines};
