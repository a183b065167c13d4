//! The lane operations as the instruction set reference defines them, in constant time.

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

#[inline(never)]
fn carryless_products(a: Vector, b: Vector, parity: usize) -> Vector {
    use crate::arch::carryless::portable::product;
    let pairs = [0, 2, 4, 6].map(|even| product(a[even + parity], b[even + parity]));
    from_fn(|i| pairs[i / 2][i % 2])
}

impl super::Lanes for Emulated {
    type Vector = Vector;

    const IS_REAL: bool = false;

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

    fn shl_from(self, a: Vector, below: Vector, count: u64) -> Vector {
        each(|i| (a[i] << count) | (below[i] >> 1 >> (63 - count)))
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

    fn permute_by(self, a: Vector, from: Vector) -> Vector {
        (0..8).fold([0; 8], |found, lane| {
            let differs = each(|i| (from[i] % 8) ^ lane as u64);
            let hit = self.opaque(self.shr_signed(self.sub(differs, [1; 8]), 63));
            self.select(hit, [a[lane]; 8], found)
        })
    }

    fn transpose_bytes(self, a: Vector) -> Vector {
        each(|i| u64::from_le_bytes(a.map(|lane| lane.to_le_bytes()[i])))
    }

    fn bytes_from(self, a: Vector, starts: u64) -> Vector {
        let byte = |lane: u64, start: u8| lane.rotate_right(start.into()) as u8;
        each(|i| u64::from_le_bytes(starts.to_le_bytes().map(|start| byte(a[i], start))))
    }

    fn map_bytes(self, a: Vector, matrices: Vector) -> Vector {
        const LOW_BITS: u64 = u64::MAX / 255;
        each(|i| {
            let rows = matrices[i].to_be_bytes().into_iter().enumerate();
            rows.fold(0, |image, (bit, row)| {
                let chosen = a[i] & (LOW_BITS * u64::from(row));
                let parity = [4, 2, 1]
                    .iter()
                    .fold(chosen, |bits, half| bits ^ (bits >> half));
                image | ((parity & LOW_BITS) << bit)
            })
        })
    }

    fn clmul_even(self, a: Vector, b: Vector) -> Vector {
        carryless_products(a, b, 0)
    }

    fn clmul_odd(self, a: Vector, b: Vector) -> Vector {
        carryless_products(a, b, 1)
    }

    fn mul_add_low(self, sum: Vector, a: Vector, b: Vector) -> Vector {
        each(|i| sum[i].wrapping_add(product(a[i], b[i]) as u64 & LOW_52))
    }

    fn mul_add_high(self, sum: Vector, a: Vector, b: Vector) -> Vector {
        each(|i| sum[i].wrapping_add((product(a[i], b[i]) >> 52) as u64))
    }
}
