//! One row of a long multiplication, of any length, on ADX's two carry chains.

use core::arch::asm;

use super::Adx;

/// The most limbs of a sum that stay in registers through one block.
const BLOCK: usize = 6;

/// The block for as many limbs as it is given names. High halves ride OF, and low halves CF.
macro_rules! block {
    ($sum:ident, $a:ident, $b:ident, $carry:ident: $($limb:ident $index:literal)*) => {
        asm!(
            "xor {low:e}, {low:e}",
            $(
                concat!("adox {", stringify!($limb), "}, {carry}"),
                concat!("mulx {carry}, {low}, [{a} + 8 * ", $index, "]"),
                concat!("adcx {", stringify!($limb), "}, {low}"),
            )*
            "mov {low:e}, 0",
            "adox {carry}, {low}",
            "adcx {carry}, {low}",
            $($limb = inout(reg) $sum[$index],)*
            a = in(reg) $a.as_ptr(),
            carry = inout(reg) $carry,
            low = out(reg) _,
            in("rdx") $b,
            options(pure, readonly, nostack),
        )
    };
}

impl Adx {
    /// sum += a·b, for slices of equal length up to 12; returns the limb that overflows.
    #[inline(always)]
    pub fn add_product(self, sum: &mut [u64], a: &[u64], b: u64) -> u64 {
        let split = if a.len() > BLOCK { a.len() / 2 } else { 0 };
        let carry = self.add_short_product(&mut sum[..split], &a[..split], b, 0);
        self.add_short_product(&mut sum[split..], &a[split..], b, carry)
    }

    #[inline(always)]
    fn add_short_product(self, sum: &mut [u64], a: &[u64], b: u64, mut carry: u64) -> u64 {
        // SAFETY: the token proves ADX and BMI2, and each block reads `a.len()` limbs of `a`.
        unsafe {
            match a.len() {
                0 => {}
                1 => block!(sum, a, b, carry: t0 0),
                2 => block!(sum, a, b, carry: t0 0 t1 1),
                3 => block!(sum, a, b, carry: t0 0 t1 1 t2 2),
                4 => block!(sum, a, b, carry: t0 0 t1 1 t2 2 t3 3),
                5 => block!(sum, a, b, carry: t0 0 t1 1 t2 2 t3 3 t4 4),
                BLOCK => block!(sum, a, b, carry: t0 0 t1 1 t2 2 t3 3 t4 4 t5 5),
                _ => unreachable!("no modulus has more than twelve limbs"),
            }
        }
        carry
    }
}
