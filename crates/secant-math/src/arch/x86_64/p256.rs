//! Assembly kernels for the P-256 field, p = 2^256 − 2^224 + 2^192 + 2^96 − 1.
//!
//! Elements are below p, in Montgomery form with R = 2^256. Each block is one carry chain, or a
//! pair of them through ADX; the compiler allocates registers between blocks.

use core::arch::asm;

use super::Adx;

type Elem = [u64; 4];

/// The limbs of p are −1, `P1`, 0 and `P3`.
const P1: u64 = 0x0000_0000_ffff_ffff;
const P3: u64 = 0xffff_ffff_0000_0001;

impl Adx {
    /// a·b/R mod p.
    #[inline(always)]
    pub fn p256_mul(self, a: &Elem, b: &Elem) -> Elem {
        let (t0, upper) = self.first_row(a, b[0]);
        let (t1, upper) = self.next_row(upper, a, b[1]);
        let (t2, upper) = self.next_row(upper, a, b[2]);
        let (t3, upper) = self.next_row(upper, a, b[3]);
        self.reduce([t0, t1, t2, t3], upper)
    }

    /// a²/R mod p.
    #[inline(always)]
    pub fn p256_square(self, a: &Elem) -> Elem {
        let [low, high] = self.square_four_limbs(a);
        self.reduce(low, high)
    }

    /// The low and high half of a², for any a.
    #[inline(always)]
    pub fn square_four_limbs(self, a: &Elem) -> [Elem; 2] {
        let (t0, t1, t2, t3, t4, t5, t6, t7);
        // SAFETY: the token proves ADX and BMI2; the block reads only the four limbs of `a`.
        unsafe {
            asm!(
                // The six products aᵢaⱼ with i < j, into t1..t6.
                "mulx {t2}, {t1}, [{a} + 8]",
                "mulx {t3}, {t0}, [{a} + 16]",
                "mulx {t4}, {lo}, [{a} + 24]",
                "add {t2}, {t0}",
                "adc {t3}, {lo}",
                "mov rdx, [{a} + 24]",
                "mulx {t5}, {t0}, [{a} + 8]",
                "mulx {t6}, {lo}, [{a} + 16]",
                "adc {t4}, {t0}",
                "adc {t5}, {lo}",
                "adc {t6}, 0",
                "mov rdx, [{a} + 8]",
                "mulx {t0}, {lo}, [{a} + 16]",
                "add {t3}, {lo}",
                "adc {t4}, {t0}",
                "adc {t5}, 0",
                "adc {t6}, 0",
                // CF doubles them while OF adds the four squares.
                "xor {t7:e}, {t7:e}",
                "mov rdx, [{a}]",
                "mulx {hi}, {t0}, rdx",
                "adcx {t1}, {t1}",
                "adox {t1}, {hi}",
                "mov rdx, [{a} + 8]",
                "mulx {hi}, {lo}, rdx",
                "adcx {t2}, {t2}",
                "adox {t2}, {lo}",
                "adcx {t3}, {t3}",
                "adox {t3}, {hi}",
                "mov rdx, [{a} + 16]",
                "mulx {hi}, {lo}, rdx",
                "adcx {t4}, {t4}",
                "adox {t4}, {lo}",
                "adcx {t5}, {t5}",
                "adox {t5}, {hi}",
                "mov rdx, [{a} + 24]",
                "mulx {hi}, {lo}, rdx",
                "adcx {t6}, {t6}",
                "adox {t6}, {lo}",
                "adcx {t7}, {t7}",
                "adox {t7}, {hi}",
                a = in(reg) a,
                inout("rdx") a[0] => _,
                t0 = out(reg) t0, t1 = out(reg) t1, t2 = out(reg) t2, t3 = out(reg) t3,
                t4 = out(reg) t4, t5 = out(reg) t5, t6 = out(reg) t6, t7 = out(reg) t7,
                lo = out(reg) _, hi = out(reg) _,
                options(pure, readonly, nostack),
            );
        }
        [[t0, t1, t2, t3], [t4, t5, t6, t7]]
    }

    /// a·b, as its lowest limb and the four above.
    #[inline(always)]
    fn first_row(self, a: &Elem, b: u64) -> (u64, Elem) {
        let (t0, t1, t2, t3, t4);
        // SAFETY: the token proves BMI2; the block reads only the four limbs of `a`.
        unsafe {
            asm!(
                "mulx {t1}, {t0}, [{a}]",
                "mulx {t2}, {lo}, [{a} + 8]",
                "add {t1}, {lo}",
                "mulx {t3}, {lo}, [{a} + 16]",
                "adc {t2}, {lo}",
                "mulx {t4}, {lo}, [{a} + 24]",
                "adc {t3}, {lo}",
                "adc {t4}, 0",
                a = in(reg) a,
                in("rdx") b,
                t0 = out(reg) t0, t1 = out(reg) t1, t2 = out(reg) t2, t3 = out(reg) t3,
                t4 = out(reg) t4, lo = out(reg) _,
                options(pure, readonly, nostack),
            );
        }
        (t0, [t1, t2, t3, t4])
    }

    /// t + a·b, as its lowest limb and the four above. Low halves ride CF, high halves OF.
    #[inline(always)]
    fn next_row(self, t: Elem, a: &Elem, b: u64) -> (u64, Elem) {
        let [mut t0, mut t1, mut t2, mut t3] = t;
        let t4;
        // SAFETY: the token proves ADX and BMI2; the block reads only the four limbs of `a`.
        unsafe {
            asm!(
                "xor {t4:e}, {t4:e}",
                "mulx {hi}, {lo}, [{a}]",
                "adcx {t0}, {lo}",
                "adox {t1}, {hi}",
                "mulx {hi}, {lo}, [{a} + 8]",
                "adcx {t1}, {lo}",
                "adox {t2}, {hi}",
                "mulx {hi}, {lo}, [{a} + 16]",
                "adcx {t2}, {lo}",
                "adox {t3}, {hi}",
                "mulx {hi}, {lo}, [{a} + 24]",
                "adcx {t3}, {lo}",
                "adox {t4}, {hi}",
                "adc {t4}, 0",
                a = in(reg) a,
                in("rdx") b,
                t0 = inout(reg) t0, t1 = inout(reg) t1, t2 = inout(reg) t2, t3 = inout(reg) t3,
                t4 = out(reg) t4, lo = out(reg) _, hi = out(reg) _,
                options(pure, readonly, nostack),
            );
        }
        (t0, [t1, t2, t3, t4])
    }

    /// (low + high·R)/R mod p, for high < p. Four rounds leave at most p of the low half.
    #[inline(always)]
    fn reduce(self, low: Elem, high: Elem) -> Elem {
        let low = self.reduce_limb(self.reduce_limb(low));
        let low = self.reduce_limb(self.reduce_limb(low));
        self.p256_add(&low, &high)
    }

    /// (t + q·p)/2^64 with q = t₀, which clears the lowest limb since p ≡ −1 mod 2^64.
    #[inline(always)]
    fn reduce_limb(self, t: Elem) -> Elem {
        let [q, mut t1, mut t2, mut t3] = t;
        let t4;
        // SAFETY: the token proves BMI2; the block touches only its registers.
        unsafe {
            asm!(
                "mulx {t4}, {lo}, {p3}",
                "mov {shifted}, rdx",
                "shl {shifted}, 32",
                "shr rdx, 32",
                "add {t1}, {shifted}",
                "adc {t2}, rdx",
                "adc {t3}, {lo}",
                "adc {t4}, 0",
                inout("rdx") q => _,
                p3 = in(reg) P3,
                t1 = inout(reg) t1, t2 = inout(reg) t2, t3 = inout(reg) t3, t4 = out(reg) t4,
                lo = out(reg) _, shifted = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        [t1, t2, t3, t4]
    }

    /// a + b mod p, for a + b < 2p.
    #[inline(always)]
    pub fn p256_add(self, a: &Elem, b: &Elem) -> Elem {
        let [mut a0, mut a1, mut a2, mut a3] = *a;
        // SAFETY: the block touches only its registers.
        unsafe {
            asm!(
                "xor {top:e}, {top:e}",
                "add {a0}, {b0}",
                "adc {a1}, {b1}",
                "adc {a2}, {b2}",
                "adc {a3}, {b3}",
                "adc {top}, 0",
                "mov {b0}, {a0}",
                "mov {b1}, {a1}",
                "mov {b2}, {a2}",
                "mov {b3}, {a3}",
                "sub {a0}, -1",
                "sbb {a1}, {p1}",
                "sbb {a2}, 0",
                "sbb {a3}, {p3}",
                "sbb {top}, 0",
                "cmovc {a0}, {b0}",
                "cmovc {a1}, {b1}",
                "cmovc {a2}, {b2}",
                "cmovc {a3}, {b3}",
                a0 = inout(reg) a0, a1 = inout(reg) a1, a2 = inout(reg) a2, a3 = inout(reg) a3,
                b0 = inout(reg) b[0] => _, b1 = inout(reg) b[1] => _,
                b2 = inout(reg) b[2] => _, b3 = inout(reg) b[3] => _,
                p1 = in(reg) P1, p3 = in(reg) P3, top = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        [a0, a1, a2, a3]
    }

    /// a − b mod p.
    #[inline(always)]
    pub fn p256_sub(self, a: &Elem, b: &Elem) -> Elem {
        let [mut a0, mut a1, mut a2, mut a3] = *a;
        // SAFETY: the block touches only its registers.
        unsafe {
            asm!(
                "sub {a0}, {b0}",
                "sbb {a1}, {b1}",
                "sbb {a2}, {b2}",
                "sbb {a3}, {b3}",
                // b0, b1 and b3 become the limbs of p after a borrow, and zero otherwise.
                "mov {b0:e}, 0",
                "sbb {b0}, 0",
                "mov {b1:e}, {b0:e}",
                "xor {b3:e}, {b3:e}",
                "sub {b3}, {b1}",
                "add {a0}, {b0}",
                "adc {a1}, {b1}",
                "adc {a2}, 0",
                "adc {a3}, {b3}",
                a0 = inout(reg) a0, a1 = inout(reg) a1, a2 = inout(reg) a2, a3 = inout(reg) a3,
                b0 = inout(reg) b[0] => _, b1 = inout(reg) b[1] => _,
                b2 = in(reg) b[2], b3 = inout(reg) b[3] => _,
                options(pure, nomem, nostack),
            );
        }
        [a0, a1, a2, a3]
    }
}
