//! Divsteps on public numbers, six at a time from a table.
//!
//! Scaling f and g by an odd number changes no decision, so six steps depend only on g/f modulo 64
//! and on ζ. Beyond −6 and 5, they do not depend on ζ either.

use super::steps::{Matrix, STEPS, dot, product};

const JUMP: usize = 6;
const LEAST_ZETA: i64 = -(JUMP as i64);
/// The entries of a row share a limb for this many steps.
const HALF: usize = STEPS / 2;

/// The matrix of six steps, and their effect on ζ: it becomes (ζ xor `flip`) + `shift`.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Jump {
    matrix: [[i8; 2]; 2],
    flip: i8,
    shift: i8,
}

static JUMPS: [[Jump; 1 << JUMP]; 2 * JUMP] = {
    let (mut all, mut index) = ([[jump(0, 0); _]; _], 0);
    while index < (2 * JUMP) << JUMP {
        let (row, ratio) = (index >> JUMP, index % (1 << JUMP));
        all[row][ratio] = jump(row as i8 + LEAST_ZETA as i8, ratio as i32);
        index += 1;
    }
    all
};

/// The steps from f = 1.
const fn jump(start: i8, mut g: i32) -> Jump {
    let (mut zeta, mut f, mut flip, mut step) = (start, 1, 0, 0);
    let [[mut u, mut v], [mut q, mut r]] = [[1, 0], [0, 1]];
    while step < JUMP {
        if g % 2 != 0 {
            if zeta < 0 {
                (f, u, v, g, q, r) = (g, q, r, -f, -u, -v);
                (zeta, flip) = (!zeta, !flip);
            }
            (g, q, r) = (g + f, q + u, r + v);
        }
        (zeta, g, u, v, step) = (zeta - 1, g / 2, 2 * u, 2 * v, step + 1);
    }
    Jump {
        matrix: [[u, v], [q, r]],
        flip,
        shift: zeta - (start ^ flip),
    }
}

/// The matrix of the next `STEPS` divsteps, from the lowest digits of f and g.
#[inline(never)]
pub(super) fn round_vartime(zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let [first, second] = [(); 2].map(|()| {
        let mut rows = [1, 1 << 32];
        for _ in 0..HALF / JUMP {
            // f·(2 − f²) is 1/f modulo 64.
            let ratio = (g.wrapping_mul(f)).wrapping_mul(2i64.wrapping_sub(f.wrapping_mul(f)));
            let row = (*zeta).clamp(LEAST_ZETA, -LEAST_ZETA - 1) - LEAST_ZETA;
            let jump = &JUMPS[row as usize][ratio as usize % (1 << JUMP)];
            let [top, bottom] = jump.matrix.map(|row| row.map(i64::from));
            (f, g) = (dot(top, [f, g]) >> JUMP, dot(bottom, [f, g]) >> JUMP);
            rows = [dot(top, rows), dot(bottom, rows)];
            *zeta = (*zeta ^ i64::from(jump.flip)) + i64::from(jump.shift);
        }
        rows.map(|row| [i64::from(row as i32), (row + (1 << 31)) >> 32])
    });
    product(second, first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::prime::safegcd::steps::round;
    use crate::oracle::Rng;

    #[test]
    fn jumps_equal_single_steps() {
        let mut rng = Rng::new(17);
        for index in 0..20_000 {
            let [f, g] = [(); 2].map(|()| (rng.next() >> (64 - STEPS)) as i64);
            let (f, g) = (f | 1, g >> (index % 61) << (index % 61));
            let [mut stepped, mut jumped] = [index % 25 - 12; 2];
            assert_eq!(round_vartime(&mut jumped, f, g), round(&mut stepped, f, g));
            assert_eq!(jumped, stepped);
        }
    }
}
