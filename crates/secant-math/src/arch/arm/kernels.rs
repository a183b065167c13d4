//! The kernels of one modulus, and the calls to them.

use core::mem::MaybeUninit;

/// Writes a result from a, b, m and −1/m mod 2^32, of which some kernels ignore the later ones.
type Kernel<const C: usize> =
    unsafe extern "C" fn(*mut [u32; C], &[u32; C], &[u32; C], &[u32; C], u32);
/// The same without −1/m, which would be passed on the stack.
type Linear<const C: usize> = unsafe extern "C" fn(*mut [u32; C], &[u32; C], &[u32; C], &[u32; C]);

/// The kernels for an odd m of a certain length, on arrays of `C` limbs. A named curve holds its
/// own, so a program links no others.
#[derive(Clone, Copy)]
pub struct ArmKernels<const C: usize> {
    pub(super) mul: Kernel<C>,
    pub(super) add: Linear<C>,
    pub(super) sub: Linear<C>,
    pub(super) half: Linear<C>,
}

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

impl<const C: usize> ArmKernels<C> {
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
