//! The prime field on operands that the case chooses, since whole operations rarely meet a long carry.

use secant_firmware::{Fields, host};
use secant_math::Int;
use secant_math::field::Field;
use secant_math::field::prime::{Compact, Modulus, PrimeField};

/// Prints a·b/R, a + b, a − b and a/2 for each pair after the modulus, with every limb of each.
#[inline(never)]
pub fn run(mut case: Fields) -> Option<()> {
    let value = Int::from_be_bytes(case.next_field())?;
    let modulus = Modulus::new(value, value.bits_vartime().div_ceil(32));
    let f = Compact::new(&modulus);
    while let [a @ [_, ..], b] = case.take() {
        let (a, b) = (Int::from_be_bytes(a)?.0, Int::from_be_bytes(b)?.0);
        for result in [f.mul(&a, &b), f.add(&a, &b), f.sub(&a, &b), f.half(&a)] {
            let mut bytes = [0; Int::MAX_BYTES];
            Int(result).write_be_bytes(&mut bytes);
            host::print(&bytes);
        }
    }
    Some(())
}
