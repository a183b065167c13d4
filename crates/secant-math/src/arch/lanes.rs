//! Eight 64-bit lanes: the operations that lane code is written over, and their emulation.

/// A token for vectors of eight lanes. Arithmetic wraps; `lanes` arguments are public bit masks.
pub trait Lanes: Copy {
    /// Eight 64-bit values.
    type Vector: Copy;

    /// Runs `body`, which must be `#[inline(always)]`, as one function that can use the vectors.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
    /// The vector of eight values.
    fn load(self, values: &[u64; 8]) -> Self::Vector;
    /// The eight values of a vector.
    fn store(self, a: Self::Vector) -> [u64; 8];
    /// Returns `a` while hiding it from the optimiser.
    fn opaque(self, a: Self::Vector) -> Self::Vector;
    /// a + b.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a & b.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a | b.
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a ^ b.
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each lane shifted left by its own count; 64 or more gives 0.
    fn shl_each(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// Each lane shifted right, with zeros coming in.
    fn shr(self, a: Self::Vector, count: u64) -> Self::Vector;
    /// Each lane shifted right, with its sign coming in.
    fn shr_signed(self, a: Self::Vector, count: u64) -> Self::Vector;
    /// `b` in the given lanes and `a` in the others.
    fn blend(self, a: Self::Vector, lanes: u8, b: Self::Vector) -> Self::Vector;
    /// Lane i takes lane `from[i]` of `a`.
    fn permute(self, a: Self::Vector, from: [u64; 8]) -> Self::Vector;
    /// Lane i takes lane `from[i]` of the sixteen lanes of `a` and `b`.
    fn permute_two(self, a: Self::Vector, b: Self::Vector, from: [u64; 8]) -> Self::Vector;
    /// sum + the low 52 bits of a·b, where only the low 52 bits of a and b count.
    fn mul_add_low(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// As [`Self::mul_add_low`], for the high 52 bits.
    fn mul_add_high(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// `value` in every lane.
    #[inline(always)]
    fn splat(self, value: u64) -> Self::Vector {
        self.load(&[value; 8])
    }

    /// Each lane shifted left.
    #[inline(always)]
    fn shl(self, a: Self::Vector, count: u64) -> Self::Vector {
        self.shl_each(a, self.splat(count))
    }

    /// The bits of `if_set` where `mask` has ones. A secret mask must come from [`Self::opaque`],
    /// or the compiler may turn this into a load under that mask.
    #[inline(always)]
    fn select(
        self,
        mask: Self::Vector,
        if_set: Self::Vector,
        if_clear: Self::Vector,
    ) -> Self::Vector {
        self.xor(if_clear, self.and(mask, self.xor(if_set, if_clear)))
    }

    /// Lane j of vector i becomes lane i of vector j.
    #[inline(always)]
    fn transpose(self, mut rows: [Self::Vector; 8]) -> [Self::Vector; 8] {
        // Three perfect shuffles rotate the six bits of (row, lane) by three places.
        for _ in 0..3 {
            let before = rows;
            for index in 0..4 {
                let (a, b) = (before[index], before[index + 4]);
                rows[2 * index] = self.permute_two(a, b, [0, 8, 1, 9, 2, 10, 3, 11]);
                rows[2 * index + 1] = self.permute_two(a, b, [4, 12, 5, 13, 6, 14, 7, 15]);
            }
        }
        rows
    }
}

#[cfg(any(test, feature = "audit"))]
pub use emulated::Emulated;

#[cfg(any(test, feature = "audit"))]
mod emulated {
    use core::array::from_fn;

    /// Lanes as a plain array, for any machine and for valgrind.
    #[derive(Clone, Copy, Debug)]
    pub struct Emulated;

    type Vector = [u64; 8];

    /// Out of line, since thousands of inlined copies would take minutes to compile.
    #[inline(never)]
    fn each(lane: impl Fn(usize) -> u64) -> Vector {
        from_fn(lane)
    }

    const LOW_52: u64 = (1 << 52) - 1;

    fn product(a: u64, b: u64) -> u128 {
        u128::from(a & LOW_52) * u128::from(b & LOW_52)
    }

    impl super::Lanes for Emulated {
        type Vector = Vector;

        #[inline(never)]
        fn run<R>(self, body: impl FnOnce() -> R) -> R {
            body()
        }

        fn load(self, values: &[u64; 8]) -> Vector {
            *values
        }

        fn store(self, a: Vector) -> [u64; 8] {
            a
        }

        fn opaque(self, a: Vector) -> Vector {
            each(|i| crate::arch::opaque(a[i] as usize) as u64)
        }

        fn add(self, a: Vector, b: Vector) -> Vector {
            each(|i| a[i].wrapping_add(b[i]))
        }

        fn sub(self, a: Vector, b: Vector) -> Vector {
            each(|i| a[i].wrapping_sub(b[i]))
        }

        fn and(self, a: Vector, b: Vector) -> Vector {
            each(|i| a[i] & b[i])
        }

        fn or(self, a: Vector, b: Vector) -> Vector {
            each(|i| a[i] | b[i])
        }

        fn xor(self, a: Vector, b: Vector) -> Vector {
            each(|i| a[i] ^ b[i])
        }

        fn shl_each(self, a: Vector, counts: Vector) -> Vector {
            each(|i| a[i].unbounded_shl(counts[i].min(64) as u32))
        }

        fn shr(self, a: Vector, count: u64) -> Vector {
            each(|i| a[i] >> count)
        }

        fn shr_signed(self, a: Vector, count: u64) -> Vector {
            each(|i| (a[i] as i64 >> count) as u64)
        }

        fn blend(self, a: Vector, lanes: u8, b: Vector) -> Vector {
            each(|i| if (lanes >> i) & 1 == 1 { b[i] } else { a[i] })
        }

        fn permute(self, a: Vector, from: [u64; 8]) -> Vector {
            each(|i| a[from[i] as usize])
        }

        fn permute_two(self, a: Vector, b: Vector, from: [u64; 8]) -> Vector {
            each(|i| [a, b].as_flattened()[from[i] as usize])
        }

        fn mul_add_low(self, sum: Vector, a: Vector, b: Vector) -> Vector {
            each(|i| sum[i].wrapping_add(product(a[i], b[i]) as u64 & LOW_52))
        }

        fn mul_add_high(self, sum: Vector, a: Vector, b: Vector) -> Vector {
            each(|i| sum[i].wrapping_add((product(a[i], b[i]) >> 52) as u64))
        }
    }
}
