//! An odd modulus with the constants of its Montgomery form.

#[cfg(arm_kernels)]
use crate::arch::arm;
use crate::word::{CAPACITY, DoubleWord, Int, WORD_BITS, Word};

/// An odd modulus m > 1, prepared for R = 2^(`len`·`WORD_BITS`).
#[derive(Clone)]
pub struct Modulus {
    pub(super) value: Int,
    bits: usize,
    len: usize,
    /// −1/m modulo one limb.
    pub(super) neg_inverse: Word,
    /// R mod m.
    pub(super) one: Int,
    /// R² mod m.
    pub(super) r_squared: Int,
    #[cfg(arm_kernels)]
    pub(super) kernels: arm::Kernels<CAPACITY>,
}

impl Modulus {
    /// Prepares `value`, which is odd and fits in `len` limbs.
    pub const fn new(value: Int, len: usize) -> Self {
        #[cfg(arm_kernels)]
        let len = if len < arm::LEAST_LIMBS {
            arm::LEAST_LIMBS
        } else {
            len
        };
        let bits = value.bits_vartime();
        assert!(value.0[0] % 2 == 1 && bits > 1 && bits <= len * WORD_BITS && len <= CAPACITY);

        // Newton's iteration doubles the correct bits, and an odd m is its own inverse modulo 8.
        let mut inverse = value.0[0];
        while inverse.wrapping_mul(value.0[0]) != 1 {
            let correction = (2 as Word).wrapping_sub(inverse.wrapping_mul(value.0[0]));
            inverse = inverse.wrapping_mul(correction);
        }
        let one = shift_left_vartime(Int::ONE, len * WORD_BITS, &value, len);
        Self {
            value,
            bits,
            len,
            neg_inverse: inverse.wrapping_neg(),
            one,
            r_squared: shift_left_vartime(one, len * WORD_BITS, &value, len),
            #[cfg(arm_kernels)]
            kernels: arm::Kernels::new(&value.0, len),
        }
    }

    /// The same modulus for a field whose products divide by no R.
    pub const fn without_radix(self) -> Self {
        Self {
            one: Int::ONE,
            r_squared: Int::ONE,
            ..self
        }
    }

    /// m.
    pub const fn value(&self) -> &Int {
        &self.value
    }

    /// The bits in m.
    pub const fn bits(&self) -> usize {
        self.bits
    }

    /// The limbs in an element.
    pub const fn limbs(&self) -> usize {
        if self.len < CAPACITY {
            self.len
        } else {
            CAPACITY
        }
    }
}

/// x·2^`count` mod m, for x < m. Written without iterators so that it runs at compile time.
const fn shift_left_vartime(mut x: Int, mut count: usize, m: &Int, len: usize) -> Int {
    while count > 0 {
        let mut reduced = Int::ZERO;
        let (mut index, mut carry, mut borrow) = (0, 0, 0);
        while index < len {
            (x.0[index], carry) = ((x.0[index] << 1) | carry, x.0[index] >> (WORD_BITS - 1));
            let taken = m.0[index] as DoubleWord + borrow as DoubleWord;
            let difference = (x.0[index] as DoubleWord).wrapping_sub(taken);
            (reduced.0[index], borrow) =
                (difference as Word, (difference >> WORD_BITS) as Word & 1);
            index += 1;
        }
        if carry >= borrow {
            x = reduced;
        }
        count -= 1;
    }
    x
}
