//! The product's named curves, and a few that only the lab needs.

use num_bigint::BigUint;
use secant::{Curve, CurveParameters};

use super::modulus;
use crate::field::{
    Arithmetic,
    binary::{Binary32, basis},
};
use crate::{Error, Result, integer::to_bytes, log::Log};

/// A prime curve of order 1031.
pub const TOY_PRIME: &str = "toy-prime";
/// A random curve over GF(2^11), with cofactor 2.
pub const TOY_BINARY: &str = "toy-binary";
/// The Koblitz curve with a = 1 over GF(2^11).
pub const TOY_KOBLITZ: &str = "toy-koblitz";
/// c2tnb191v1, carried to a trinomial that suits the almost inverse.
pub const IMPROVED_191: &str = "c2tnb191v1-improved";

/// The name, whether the field is binary, and the modulus, a, b, G and n in hex. The product
/// validates each curve as it is loaded.
const OWN: [(&str, bool, &str); 6] = [
    (TOY_PRIME, false, "3fb 130 22d 211 3f7 407"),
    (TOY_BINARY, true, "805 1 648 3ce 360 3d7"),
    (TOY_KOBLITZ, true, "805 1 1 612 3c 3df"),
    // Each smaller curve with a = 0 and cofactor 4 has an embedding degree that the product refuses.
    ("toy-koblitz-0", true, "80027 0 1 5e3be 49b2b 1ff39"),
    // Aydos et al. time random curves of these sizes, of which no standard has one.
    (
        "random-176",
        false,
        "d973d3e2529bbd614652a3d659dfce7b8944610f25c9 680b6b4f36f5094430f6155e5783c8a6c6f7ccb5208a \
         b4896808b42b4f85c286d728b12fd36a39ffca8c9a1d 5d2d1aac6b5a3849f8580301009d080459b6112d7e17 \
         cda8c99b15170658b717f7be79dd2b1408fed76b8169 d973d3e2529bbd614652a27a0e09f45488c4815b3571",
    ),
    (
        "random-208",
        false,
        "d55b717f124582e39048b82bb4a4c989ffeb9ea75d850c18258d \
         28a2b3198d12f1aa2b3aa8d9d161ea0b88c3e432fd56788684ca \
         b835df5e1f111e86eb1c4c2477b9fba18c1c7f5033319709424d \
         e08397a45ee96d459b5db2de7bb86c5c79f64f5d41b8464fd8b \
         d0889d972ccbabd71345ff9ed39580c20083ac19eb58e4663f6 \
         d55b717f124582e39048b82bb50c7144a9541c66dbd466f4ffb7",
    ),
];

/// The curve of that name, in any letter case, and its usual name.
pub fn find(name: &str) -> Result<(String, Curve)> {
    if name.eq_ignore_ascii_case(IMPROVED_191) {
        return Ok((IMPROVED_191.into(), in_suitable_basis(&Curve::C2TNB191V1)?));
    }
    if let Some(&(name, is_binary, hex)) = OWN.iter().find(|own| own.0.eq_ignore_ascii_case(name)) {
        let mut values = hex
            .split(' ')
            .filter_map(|hex| BigUint::parse_bytes(hex.as_bytes(), 16));
        let values = std::array::from_fn(|_| values.next().expect("six values"));
        return Ok((name.into(), custom(is_binary, values)?));
    }
    let curve = Curve::from_name(name).map_err(|_| {
        let own = OWN.iter().map(|own| own.0).chain([IMPROVED_191]);
        let known: Vec<_> = own.chain(Curve::all().map(|curve| curve.name())).collect();
        let advice = format!(
            "The small curves are {TOY_PRIME}, {TOY_BINARY} and {TOY_KOBLITZ}, and `secant curve list` has the rest."
        );
        Error::unknown("curve", name, &known, &advice)
    })?;
    Ok((curve.name().into(), curve))
}

fn custom(is_binary: bool, [modulus, a, b, x, y, n]: [BigUint; 6]) -> Result<Curve> {
    let len = (modulus.bits() as usize - usize::from(is_binary)).div_ceil(8);
    let [a, b, x, y] = [a, b, x, y].map(|value| to_bytes(&value, len));
    let (generator, n) = ([vec![4], x, y].concat(), n.to_bytes_be());
    let parameters = if is_binary {
        let field = Binary32::new(&modulus)?;
        CurveParameters::binary(
            field.degree(),
            field.middle_exponents(),
            &a,
            &b,
            &generator,
            &n,
        )
    } else {
        CurveParameters::prime(&modulus.to_bytes_be(), &a, &b, &generator, &n)
    };
    Ok(Curve::from_parameters(&parameters?)?)
}

/// The same binary curve, over a trinomial whose middle term suits the almost inverse
/// (De Win et al., section 4.3).
pub fn in_suitable_basis(curve: &Curve) -> Result<Curve> {
    let from = Binary32::new(&modulus(curve))?;
    let to = basis::suitable_trinomial(from.degree()).ok_or_else(|| {
        Error(format!(
            "no trinomial of degree {} suits the almost inverse",
            from.degree()
        ))
    })?;
    let map = basis::conversion(&from, &to, &Log::default())?;
    let generator = curve.generator();
    let (x, y) = generator[1..].split_at(curve.field_bytes());
    let [a, b, x, y] = [&curve.a()[..], &curve.b(), x, y]
        .map(|bytes| to.integer(&map.apply(&from.element(&BigUint::from_bytes_be(bytes)))));
    custom(
        true,
        [
            to.polynomial(),
            a,
            b,
            x,
            y,
            BigUint::from_bytes_be(&curve.order()),
        ],
    )
}
