//! The product's own field kernels behind the lab's [`Arithmetic`].
//!
//! Counts do not depend on the field that does the work, so the count tables use these for speed.

use std::hint::black_box;

use num_bigint::BigUint;
#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
use secant_math::field::{
    binary::Nist,
    prime::tuned::{LongHand, Tuned},
};
use secant_math::{
    Int,
    arch::carryless::{Carryless, Line, Portable},
    field::{
        Field, SingleField,
        binary::{BinaryField, Gf, Polynomial, Reducer},
        prime::{Compact, Modulus, PrimeField},
    },
    word::{WORD_BITS, Word, words_for},
};

use super::{Arithmetic, Element, binary::Binary32, words};
use crate::integer::{bit_len, from_int, to_int};

/// An operation that the timing tables measure.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Operation {
    Mul,
    Square,
    Invert,
}

/// One of the product's fields.
pub trait ProductField: Arithmetic {
    /// The back end whose kernels these are.
    fn kernels(&self) -> &'static str;
    /// Applies `operation` to its own result so many times, with none of the lab's conversions.
    fn repeat(&self, operation: Operation, a: &Element, times: usize);
}

/// The product's field for the polynomial of `field`.
pub fn binary(field: &Binary32) -> Box<dyn ProductField> {
    let (m, middle) = (field.degree(), field.middle_exponents());
    let polynomial = |words| Polynomial::new(m, middle, words);
    #[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
    if let Some(adx) = adx() {
        match (m, middle) {
            (163, [7, 6, 3]) => return Binary::<_, _, 3>::boxed("adx", adx, Nist::<163>),
            (233, [74]) => return Binary::<_, _, 4>::boxed("adx", adx, Nist::<233>),
            (283, [12, 7, 5]) => return Binary::<_, _, 5>::boxed("adx", adx, Nist::<283>),
            (..=192, _) => return Binary::<_, _, 3>::boxed("adx", adx, polynomial(3)),
            _ => {}
        }
    }
    match m {
        ..=192 => Binary::<_, _, 3>::boxed("portable", Portable, polynomial(3)),
        _ => Binary::<_, _, 6>::boxed("portable", Portable, polynomial(6)),
    }
}

/// The product's field modulo p.
pub fn prime(p: &BigUint) -> Box<dyn ProductField> {
    let modulus = Modulus::new(to_int(p), words_for(bit_len(p)));
    #[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
    match (adx(), modulus.limbs()) {
        (Some(adx), 3) => return Box::new(TunedPrime::<3>(adx, modulus)),
        (Some(adx), 6) => return Box::new(TunedPrime::<6>(adx, modulus)),
        _ => {}
    }
    Box::new(modulus)
}

#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
fn adx() -> Option<secant_math::arch::x86_64::Adx> {
    let is_portable = secant::Backend::active() == Ok(secant::Backend::Portable);
    secant_math::arch::x86_64::Adx::detect().filter(|_| !is_portable)
}

type Elem<'a, O> = <<O as Owner>::Field<'a> as Field>::Elem;

/// The constants that a product's field borrows, and the way between its elements and the lab's.
trait Owner {
    type Field<'a>: SingleField
    where
        Self: 'a;

    fn name(&self) -> &'static str;
    fn field(&self) -> Self::Field<'_>;
    fn load<'a>(f: &Self::Field<'a>, a: &Element) -> Elem<'a, Self>;
    fn store<'a>(f: &Self::Field<'a>, a: &Elem<'a, Self>) -> Element;
}

impl<O: Owner> Arithmetic for O {
    fn encode(&self, value: &Element) -> Element {
        let f = self.field();
        O::store(&f, &f.element(&to_int(&BigUint::from_slice(value))))
    }

    fn decode(&self, a: &Element) -> Element {
        let f = self.field();
        let value: Int = f.integer(&O::load(&f, a));
        words::from_integer(&from_int(&value))
    }

    fn is_zero(&self, a: &Element) -> bool {
        let f = self.field();
        f.is_zero(&O::load(&f, a)).is_set_vartime()
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        let f = self.field();
        O::store(&f, &f.add(&O::load(&f, a), &O::load(&f, b)))
    }

    fn sub(&self, a: &Element, b: &Element) -> Element {
        let f = self.field();
        O::store(&f, &f.sub(&O::load(&f, a), &O::load(&f, b)))
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        let f = self.field();
        O::store(&f, &f.mul(&O::load(&f, a), &O::load(&f, b)))
    }

    fn square(&self, a: &Element) -> Element {
        let f = self.field();
        O::store(&f, &f.square(&O::load(&f, a)))
    }

    fn invert(&self, a: &Element) -> Element {
        let f = self.field();
        O::store(&f, &f.invert_vartime(&O::load(&f, a)))
    }
}

impl<O: Owner> ProductField for O {
    fn kernels(&self) -> &'static str {
        self.name()
    }

    fn repeat(&self, operation: Operation, a: &Element, times: usize) {
        let f = self.field();
        let a = O::load(&f, a);
        black_box(match operation {
            Operation::Mul => (0..times).fold(a, |c, _| f.mul(&c, &a)),
            Operation::Square => (0..times).fold(a, |c, _| f.square(&c)),
            Operation::Invert => (0..times).fold(a, |c, _| f.invert(&c)),
        });
    }
}

/// A polynomial that is owned, or known to the compiler.
trait Source: 'static {
    type Reducer<'a>: Reducer;

    fn reducer(&self) -> Self::Reducer<'_>;
}

impl Source for Polynomial {
    type Reducer<'a> = &'a Self;

    fn reducer(&self) -> &Self {
        self
    }
}

#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
impl<const M: usize> Source for Nist<M> {
    type Reducer<'a> = Self;

    fn reducer(&self) -> Self {
        *self
    }
}

struct Binary<K, S, const W: usize> {
    name: &'static str,
    kernels: K,
    source: S,
    matrices: Vec<Line>,
}

impl<K: Carryless + 'static, S: Source, const W: usize> Binary<K, S, W> {
    fn boxed(name: &'static str, kernels: K, source: S) -> Box<dyn ProductField> {
        let matrices = Gf::<_, _, W>::new(kernels, source.reducer()).compute_matrices();
        Box::new(Self {
            name,
            kernels,
            source,
            matrices,
        })
    }
}

impl<K: Carryless + 'static, S: Source, const W: usize> Owner for Binary<K, S, W> {
    type Field<'a> = Gf<'a, K, S::Reducer<'a>, W>;

    fn name(&self) -> &'static str {
        self.name
    }

    #[inline(always)]
    fn field(&self) -> Self::Field<'_> {
        Gf::new(self.kernels, self.source.reducer()).with_matrices(&self.matrices)
    }

    #[inline(always)]
    fn load<'a>(f: &Self::Field<'a>, a: &Element) -> Elem<'a, Self> {
        let mut packed = [0; W];
        for (index, word) in packed.iter_mut().enumerate() {
            *word = u64::from(a[2 * index]) | (u64::from(a[2 * index + 1]) << 32);
        }
        f.unpack(&packed)
    }

    #[inline(always)]
    fn store<'a>(f: &Self::Field<'a>, a: &[K::Word; W]) -> Element {
        let mut element = Element::default();
        for (index, &word) in f.pack(a).iter().enumerate() {
            (element[2 * index], element[2 * index + 1]) = (word as u32, (word >> 32) as u32);
        }
        element
    }
}

/// The lab's words in one of the product's limbs.
const PER_LIMB: usize = WORD_BITS / 32;

#[inline(always)]
fn load_limbs<F: PrimeField>(f: &F, a: &Element) -> F::Elem {
    let mut element = f.zero();
    for (limb, words) in element.as_mut().iter_mut().zip(a.chunks_exact(PER_LIMB)) {
        *limb = (0..PER_LIMB).fold(0, |limb, i| limb | (Word::from(words[i]) << (32 * i)));
    }
    element
}

#[inline(always)]
fn store_limbs(limbs: &[Word]) -> Element {
    let mut element = Element::default();
    for (limb, words) in limbs.iter().zip(element.chunks_exact_mut(PER_LIMB)) {
        (0..PER_LIMB).for_each(|i| words[i] = (limb >> (32 * i)) as u32);
    }
    element
}

impl Owner for Modulus {
    type Field<'a> = Compact<'a>;

    fn name(&self) -> &'static str {
        "portable"
    }

    fn field(&self) -> Compact<'_> {
        Compact::new(self)
    }

    fn load<'a>(f: &Self::Field<'a>, a: &Element) -> Elem<'a, Self> {
        load_limbs(f, a)
    }

    fn store<'a>(_: &Compact<'a>, a: &<Compact<'a> as Field>::Elem) -> Element {
        store_limbs(a)
    }
}

#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
struct TunedPrime<const N: usize>(secant_math::arch::x86_64::Adx, Modulus);

#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
impl<const N: usize> Owner for TunedPrime<N> {
    type Field<'a> = Tuned<LongHand<secant_math::arch::x86_64::Adx, &'a Modulus>, N>;

    fn name(&self) -> &'static str {
        "adx"
    }

    #[inline(always)]
    fn field(&self) -> Self::Field<'_> {
        Tuned(LongHand(self.0, &self.1))
    }

    #[inline(always)]
    fn load<'a>(f: &Self::Field<'a>, a: &Element) -> Elem<'a, Self> {
        load_limbs(f, a)
    }

    #[inline(always)]
    fn store<'a>(_: &Self::Field<'a>, a: &[Word; N]) -> Element {
        store_limbs(a)
    }
}
