//! Walks through field operations, in the field of the curve.

use num_bigint::BigUint;

use super::Trace;
use crate::{
    Error, Result,
    curve::{kernels, modulus},
    field::{
        Arithmetic, Element,
        binary::{
            Binary32, Inversion, Multiplier, Reduction,
            basis::{conversion, suitable_trinomial, unit},
            normal::NormalBasis,
        },
        prime::{self, Prime32},
        words::{self, hex},
    },
    integer::{Seeded, bit_len, power_of_two},
    log::step,
};

impl Trace {
    /// Two operands, neither of them 0.
    fn operands(&self) -> [BigUint; 2] {
        let (mut seeded, bound) = (
            Seeded(12),
            power_of_two(bit_len(&modulus(&self.curve.product)) - 1),
        );
        [(); 2].map(|()| seeded.scalar(&bound))
    }

    /// The curve's binary field, and two of its elements.
    fn binary_field(&self) -> Result<(Binary32, [Element; 2])> {
        self.require_kind(true)?;
        let field = Binary32::new(&modulus(&self.curve.product))?;
        step!(
            self.log,
            "Modulo f = {field}. Each bit of a number is a coefficient."
        );
        Ok((field, self.operands().each_ref().map(words::from_integer)))
    }

    fn prime_field(&self, reduction: prime::Reduction) -> Result<Prime32> {
        self.require_kind(false)?;
        let p = modulus(&self.curve.product);
        step!(self.log, "Modulo p = {p:#x}.");
        if reduction == prime::Reduction::Montgomery {
            step!(
                self.log,
                "Each residue is held times R = 2^{}.",
                bit_len(&p).next_multiple_of(32)
            );
        }
        Prime32::new(&p, reduction)
    }

    /// Does an operation in a field that describes its steps, and again in the product's.
    fn operate(
        &self,
        field: &dyn Arithmetic,
        name: &str,
        operation: fn(&dyn Arithmetic, [&Element; 2]) -> Element,
    ) -> Result {
        let operands = self.operands();
        let quietly = |field: &dyn Arithmetic| {
            self.log
                .muted(|| operands.each_ref().map(|value| field.element(value)))
        };
        let [a, b] = &operands;
        step!(
            self.log,
            "\n{name}, for a = {a:#x}{}:",
            if name.contains('b') {
                format!(" and b = {b:#x}")
            } else {
                String::new()
            }
        );
        let result = operation(field, quietly(field).each_ref());
        let result = self.log.muted(|| field.integer(&result));
        step!(self.log, "{name} = {result:#x}");
        let product = kernels(&self.curve.product)?;
        let expected = product.integer(&operation(&*product, quietly(&*product).each_ref()));
        self.confirm(result == expected, "Secant's field gives the same")
    }

    pub(crate) fn binary_sum(&self) -> Result {
        self.operate(&self.binary_field()?.0, "a + b", |f, [a, b]| f.add(a, b))
    }

    pub(crate) fn binary_product(&self, multiplier: Multiplier, reduction: Reduction) -> Result {
        let (mut field, _) = self.binary_field()?;
        (field.multiplier, field.reduction, field.log) = (multiplier, reduction, self.log.clone());
        self.operate(&field, "a·b", |f, [a, b]| f.mul(a, b))
    }

    pub(crate) fn binary_square(&self) -> Result {
        let (mut field, _) = self.binary_field()?;
        field.log = self.log.clone();
        self.operate(&field, "a²", |f, [a, _]| f.square(a))
    }

    pub(crate) fn binary_inverse(&self, inversion: Inversion) -> Result {
        let (mut field, _) = self.binary_field()?;
        (field.inversion, field.log) = (inversion, self.log.clone());
        self.operate(&field, "1/a", |f, [a, _]| f.invert(a))
    }

    pub(crate) fn binary_montgomery(&self) -> Result {
        let (mut field, [a, b]) = self.binary_field()?;
        let (product, shift) = (field.mul(&a, &b), field.degree().next_multiple_of(32));
        step!(
            self.log,
            "\na·b/x^{shift}, for a = {} and b = {}:",
            hex(&a),
            hex(&b)
        );
        let expected = field.divide_by_power_of_x(&product, shift);
        field.log = self.log.clone();
        let result = field.montgomery_product(&a, &b);
        step!(self.log, "a·b/x^{shift} = {}", hex(&result));
        self.confirm(
            result == expected,
            "the plain product and a division give the same",
        )
    }

    pub(crate) fn prime_product(&self, reduction: prime::Reduction) -> Result {
        let mut field = self.prime_field(reduction)?;
        field.log = self.log.clone();
        self.operate(&field, "a·b", |f, [a, b]| f.mul(a, b))?;
        self.operate(&field, "a²", |f, [a, _]| f.square(a))
    }

    pub(crate) fn prime_inverse(&self) -> Result {
        let mut field = self.prime_field(prime::Reduction::Barrett)?;
        field.log = self.log.clone();
        self.operate(&field, "1/a", |f, [a, _]| f.invert(a))
    }

    /// To the basis of the reciprocal polynomial, which every field has.
    pub(crate) fn basis_conversion(&self) -> Result {
        let (from, operands) = self.binary_field()?;
        let (m, mut reciprocal) = (from.degree(), unit(from.degree()));
        for &e in from.middle_exponents().iter().chain([&m]) {
            words::xor(&mut reciprocal, &unit(m - e));
        }
        self.convert(
            &from,
            Binary32::new(&BigUint::from_slice(&reciprocal))?,
            operands,
        )
    }

    pub(crate) fn internal_basis(&self) -> Result {
        let (from, operands) = self.binary_field()?;
        let m = from.degree();
        let to = suitable_trinomial(m).ok_or_else(|| {
            Error(format!("no irreducible trinomial of degree {m} has a middle exponent of 32 or more. Try c2tnb191v1"))
        })?;
        self.convert(&from, to, operands)
    }

    fn convert(&self, from: &Binary32, mut to: Binary32, [a, b]: [Element; 2]) -> Result {
        step!(self.log, "\nFind a root of f modulo {to}:");
        let map = conversion(from, &to, &self.log)?;
        step!(self.log, "\nEach x^i goes to that power of the root.");
        let (product, inverse) = (from.mul(&a, &b), from.invert(&a));
        for (name, value) in [("a", &a), ("b", &b), ("a·b", &product), ("1/a", &inverse)] {
            step!(
                self.log,
                "  {name} = {} becomes {}",
                hex(value),
                hex(&map.apply(value))
            );
        }
        to.inversion = Inversion::Almost;
        let images = [
            to.mul(&map.apply(&a), &map.apply(&b)),
            to.invert(&map.apply(&a)),
        ];
        self.confirm(
            images == [map.apply(&product), map.apply(&inverse)],
            "the new basis gives the same product and inverse",
        )
    }

    pub(crate) fn normal_basis(&self) -> Result {
        let (field, [a, b]) = self.binary_field()?;
        step!(self.log, "\nFind β, whose conjugates are the basis:");
        let basis = NormalBasis::new(&field, &self.log)?;
        let [normal_a, normal_b] = [a, b].map(|value| basis.to_normal.apply(&value));
        let (square, product) = (basis.square(&normal_a), basis.mul(&normal_a, &normal_b));
        step!(
            self.log,
            "\n  a = {} becomes {}; b = {} becomes {}",
            hex(&a),
            hex(&normal_a),
            hex(&b),
            hex(&normal_b)
        );
        step!(self.log, "  a² is a rotation: {}", hex(&square));
        step!(
            self.log,
            "  each bit of a·b has {} terms: {}",
            basis.terms.len(),
            hex(&product)
        );
        let back = [square, product].map(|value| basis.to_polynomial.apply(&value));
        self.confirm(
            back == [field.square(&a), field.mul(&a, &b)],
            "the polynomial basis gives the same",
        )
    }
}
