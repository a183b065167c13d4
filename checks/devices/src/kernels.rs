//! The prime field of an image against big integers, on operands that make the longest carries.

use num_bigint::BigUint;

use crate::Result;
use crate::cases::Seeded;
use crate::curves::Subject;
use crate::script::Case;

/// Cases for each length that an image of so many bytes per number can hold.
pub fn cases(width: usize) -> Result<Vec<Case>> {
    let (subject, mut random) = (Subject::new("P-256")?, Seeded(8));
    let power = |bits: usize| BigUint::from(1u8) << bits;
    let mut moduli = vec![BigUint::from_bytes_be(&subject.curve.modulus())];
    // Shorter moduli are stretched on some cores, which changes R.
    for limbs in 5..=width / 4 {
        let odd = BigUint::from_bytes_be(&random.bytes(4 * limbs)) | power(0);
        moduli.extend([power(32 * limbs) - 1u8, power(32 * limbs - 32) + 1u8]);
        moduli.push(odd | power(32 * limbs - 1));
    }
    let cases = moduli.iter().map(|m| case(&subject, m, width, &mut random));
    cases.collect()
}

fn case(subject: &Subject, m: &BigUint, width: usize, random: &mut Seeded) -> Result<Case> {
    let r = BigUint::from(1u8) << m.bits().next_multiple_of(32);
    let r_inverse = r.modinv(m).ok_or("the modulus is even")?;
    let mut edges = vec![
        0u8.into(),
        1u8.into(),
        m - 1u8,
        m >> 1,
        &r % m,
        (&r >> 32) - 1u8,
    ];
    edges.push(BigUint::from_bytes_be(&random.bytes(width)) % m);
    let (mut inputs, mut expected) = (vec![m.to_bytes_be()], Vec::new());
    for a in &edges {
        for b in &edges {
            inputs.extend([a, b].map(BigUint::to_bytes_be));
            let half = if a.bit(0) { (a + m) >> 1 } else { a >> 1 };
            for result in [a * b * &r_inverse, a + b, a + m - b, half] {
                let bytes = (result % m).to_bytes_be();
                expected.resize(expected.len() + width - bytes.len(), 0);
                expected.extend(bytes);
            }
        }
    }
    let inputs = Vec::from_iter(inputs.iter().map(Vec::as_slice));
    let mut case = Case::new("kernels", subject, &inputs).gives(&expected);
    case.name = format!("the field of {m:#x}");
    Ok(case)
}
