//! A curve over one of the lab's fields, its coordinate systems, and the count of its operations.

mod binary;
pub mod catalogue;
mod linear;
mod narration;
mod prime;
mod system;

use std::{cell::Cell, cell::OnceCell, ops::Sub};

use num_bigint::BigUint;
use secant_math::field::{Field, SingleField};

pub use system::{Coordinates, Points, System};

use crate::field::{
    Arithmetic, Counting, Element, FieldCounts,
    binary::Binary32,
    prime::{Prime32, Reduction},
    product,
};
use crate::{Result, error::refuse, integer::to_bytes, log::Log};

/// A point, in whichever coordinates it was last computed.
#[derive(Clone, Copy, Debug)]
pub enum Point {
    /// The identity O.
    Infinity,
    /// (x, y).
    Affine([Element; 2]),
    /// (X : Y : Z), with aZ⁴ in modified Jacobian coordinates.
    Projective([Element; 3], Element),
}

/// A point as plain integers, or `None` for O.
pub type Plain = Option<[BigUint; 2]>;

/// The operations done so far. Those with O as an operand are free.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Counts {
    pub field: FieldCounts,
    pub affine_additions: u64,
    /// Of an affine point to a projective one.
    pub mixed_additions: u64,
    /// Of two projective points.
    pub general_additions: u64,
    pub doublings: u64,
    pub halvings: u64,
}

impl Counts {
    /// The additions of every kind.
    pub fn additions(&self) -> u64 {
        self.affine_additions + self.mixed_additions + self.general_additions
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            field: self.field - earlier.field,
            affine_additions: self.affine_additions - earlier.affine_additions,
            mixed_additions: self.mixed_additions - earlier.mixed_additions,
            general_additions: self.general_additions - earlier.general_additions,
            doublings: self.doublings - earlier.doublings,
            halvings: self.halvings - earlier.halvings,
        }
    }
}

/// A coefficient of the curve. The papers count no product by 0 or 1.
#[derive(Clone, Copy)]
pub(crate) enum Constant<E> {
    Zero,
    One,
    Any(E),
}

impl<E: Copy> Constant<E> {
    pub(crate) fn value<F: Field<Elem = E>>(&self, f: &F) -> E {
        match self {
            Self::Zero => f.zero(),
            Self::One => f.one(),
            Self::Any(value) => *value,
        }
    }

    pub(crate) fn times<F: Field<Elem = E>>(&self, f: &F, other: &E) -> E {
        match self {
            Self::Zero => f.zero(),
            Self::One => *other,
            Self::Any(value) => f.mul(value, other),
        }
    }
}

/// Why a formula gives no point.
enum Exception {
    /// The operands are equal, so the sum is a doubling.
    Equal,
    /// The result is O.
    Infinity,
}

/// One of the product's curves, computed in a field of the lab's choosing.
pub struct Curve {
    /// The name in messages.
    pub name: String,
    /// The same curve in the product.
    pub product: secant::Curve,
    /// The order of the generator.
    pub n: BigUint,
    /// Where point operations are described.
    pub log: Log,
    /// Where field operations are described.
    pub field_log: Log,
    pub(crate) a: Constant<Element>,
    pub(crate) b: Constant<Element>,
    a_is_minus_three: bool,
    /// b^(1/4), on a binary curve.
    fourth_root_of_b: Constant<Element>,
    generator: Point,
    one: Element,
    arithmetic: Box<dyn Arithmetic>,
    field_counts: Cell<FieldCounts>,
    counts: Cell<Counts>,
    /// Set while the lab computes something that is no part of an algorithm.
    is_aside: Cell<bool>,
    no_log: Log,
    linear_maps: OnceCell<linear::Maps>,
    multiples: OnceCell<Vec<Plain>>,
}

impl Curve {
    /// The named curve on 32-bit words, with Montgomery residues if its field is prime.
    pub fn on_words(name: &str) -> Result<Self> {
        Self::named(name, |curve| {
            Ok(match curve.is_binary() {
                true => Box::new(Binary32::new(&modulus(curve))?),
                false => Box::new(Prime32::new(&modulus(curve), Reduction::Montgomery)?),
            })
        })
    }

    /// The named curve on the product's field kernels.
    pub fn on_kernels(name: &str) -> Result<Self> {
        Self::named(name, |curve| Ok(kernels(curve)?))
    }

    /// The named curve over the arithmetic that `field` builds for it.
    pub fn named(
        name: &str,
        field: impl FnOnce(&secant::Curve) -> Result<Box<dyn Arithmetic>>,
    ) -> Result<Self> {
        let (name, product) = catalogue::find(name)?;
        let arithmetic = field(&product)?;
        Ok(Self::new(name, product, arithmetic))
    }

    fn new(name: String, product: secant::Curve, arithmetic: Box<dyn Arithmetic>) -> Self {
        let [a, b, n] = [product.a(), product.b(), product.order()];
        let [a, b, n] = [a, b, n].map(|bytes| BigUint::from_bytes_be(&bytes));
        let constant = |value: &BigUint| match value.bits() {
            0 => Constant::Zero,
            1 => Constant::One,
            _ => Constant::Any(arithmetic.element(value)),
        };
        let fourth_root_of_b = match constant(&b) {
            Constant::Any(b) if product.is_binary() => {
                Constant::Any((2..product.field_bits()).fold(b, |c, _| arithmetic.square(&c)))
            }
            other => other,
        };
        let mut curve = Self {
            name,
            n,
            log: Log::default(),
            field_log: Log::default(),
            a: constant(&a),
            b: constant(&b),
            a_is_minus_three: a + 3u32 == modulus(&product),
            fourth_root_of_b,
            generator: Point::Infinity,
            one: arithmetic.element(&1u32.into()),
            product,
            arithmetic,
            field_counts: Cell::default(),
            counts: Cell::default(),
            is_aside: Cell::new(false),
            no_log: Log::default(),
            linear_maps: OnceCell::new(),
            multiples: OnceCell::new(),
        };
        curve.generator = curve.uncompressed_point(&curve.product.generator());
        curve
    }

    /// Whether the field is GF(2^m).
    pub fn is_binary(&self) -> bool {
        self.product.is_binary()
    }

    /// G.
    pub fn generator(&self) -> Point {
        self.generator
    }

    /// The field, which counts for this curve.
    pub fn field(&self) -> Counting<'_> {
        Counting {
            inner: &*self.arithmetic,
            one: &self.one,
            counts: &self.field_counts,
            log: if self.is_aside.get() {
                &self.no_log
            } else {
                &self.field_log
            },
        }
    }

    /// The operations that `work` does on this curve.
    pub fn count(&self, work: impl FnOnce()) -> Counts {
        let before = self.counts();
        work();
        self.counts() - before
    }

    fn counts(&self) -> Counts {
        Counts {
            field: self.field_counts.get(),
            ..self.counts.get()
        }
    }

    /// Records a point operation.
    pub(crate) fn tally(&self, record: impl FnOnce(&mut Counts)) {
        let mut counts = self.counts.get();
        record(&mut counts);
        self.counts.set(counts);
    }

    /// Does `work` without counting or describing it.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let (counts, was_aside) = (self.counts(), self.is_aside.replace(true));
        let result = work();
        self.counts.set(counts);
        self.field_counts.set(counts.field);
        self.is_aside.set(was_aside);
        result
    }

    /// The point with these coordinates, which are not checked.
    pub fn point(&self, plain: &Plain) -> Point {
        plain.as_ref().map_or(Point::Infinity, |coordinates| {
            Point::Affine(
                coordinates
                    .each_ref()
                    .map(|value| self.arithmetic.element(value)),
            )
        })
    }

    /// The integers of a point in affine coordinates. [`System::to_affine`] gives such a point.
    pub fn plain(&self, point: &Point) -> Plain {
        match point {
            Point::Infinity => None,
            Point::Affine(pair) => Some(pair.each_ref().map(|a| self.arithmetic.integer(a))),
            Point::Projective(..) => unreachable!("only its system can read a projective point"),
        }
    }

    fn uncompressed_point(&self, sec1: &[u8]) -> Point {
        let (x, y) = sec1[1..].split_at(sec1.len() / 2);
        self.point(&Some([x, y].map(BigUint::from_bytes_be)))
    }

    /// An affine point as the product's key, which is in the subgroup of order n.
    pub fn public_key(&self, point: &Point) -> Result<secant::PublicKey> {
        let Some(coordinates) = self.plain(point) else {
            refuse!("the point at infinity is no key");
        };
        let [x, y] = coordinates.map(|value| to_bytes(&value, self.product.field_bytes()));
        Ok(secant::PublicKey::from_sec1(
            self.product.clone(),
            &[vec![4], x, y].concat(),
        )?)
    }

    /// The point of order n with this x and compression bit, if there is one. The product finds it.
    pub fn decompress(&self, x: &BigUint, bit: bool) -> Option<Point> {
        let encoded = [
            vec![2 + u8::from(bit)],
            to_bytes(x, self.product.field_bytes()),
        ]
        .concat();
        let key = secant::PublicKey::from_sec1(self.product.clone(), &encoded).ok()?;
        Some(self.uncompressed_point(&key.to_sec1(false)))
    }

    /// Whether an affine point satisfies the curve's equation. This is not counted.
    pub fn contains(&self, point: &Point) -> bool {
        let Point::Affine([x, y]) = point else {
            return false;
        };
        self.aside(|| {
            let f = &self.field();
            let (a, xx) = (self.a.value(f), f.square(x));
            let (left, cubic) = match self.is_binary() {
                true => (f.mul(y, &f.add(x, y)), f.mul(&xx, &f.add(x, &a))),
                false => (f.square(y), f.mul(x, &f.add(&xx, &a))),
            };
            f.equal(&left, &f.add(&cubic, &self.b.value(f)))
                .is_set_vartime()
        })
    }
}

/// p, or the reduction polynomial with one bit per coefficient.
pub fn modulus(curve: &secant::Curve) -> BigUint {
    BigUint::from_bytes_be(&curve.modulus())
}

/// The product's field for a curve that the lab has room for.
pub fn kernels(curve: &secant::Curve) -> Result<Box<dyn product::ProductField>> {
    let modulus = modulus(curve);
    if curve.is_binary() {
        return Ok(product::binary(&Binary32::new(&modulus)?));
    }
    Prime32::new(&modulus, Reduction::Barrett).map(|_| product::prime(&modulus))
}

fn is_zero<F: SingleField>(f: &F, a: &F::Elem) -> bool {
    f.is_zero(a).is_set_vartime()
}

/// Sorts out a sum whose operands differ by `dx` and `dy`, each up to a factor (errata H5, A2).
fn check_distinct<F: SingleField>(
    f: &F,
    dx: &F::Elem,
    dy: &F::Elem,
) -> std::result::Result<(), Exception> {
    match is_zero(f, dx) {
        false => Ok(()),
        true if is_zero(f, dy) => Err(Exception::Equal),
        true => Err(Exception::Infinity),
    }
}

/// a·z, where a missing z is the 1 of an affine operand.
fn scaled<F: Field>(f: &F, a: &F::Elem, z: Option<&F::Elem>) -> F::Elem {
    z.map_or(*a, |z| f.mul(a, z))
}
