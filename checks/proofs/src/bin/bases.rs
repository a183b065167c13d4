//! The kernels of each named binary field, serial and in each lane, on every power of x that an element can hold.
//!
//! They are made of carry-less products, shifts and exclusive ors, so a product is linear in each factor, and the other
//! maps are linear. What is right on a basis is then right everywhere.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::process::ExitCode;

use secant_math::arch::carryless::{Carryless, Portable};
use secant_math::curve::{Domain, FieldData, named};
use secant_math::field::binary::{BinaryField, Gf, Reducer};
use secant_math::word::{Int, limbs};
use secant_math::{by_binary_field, with_catalogue};

macro_rules! domains {
    ($($(#[$gate:meta])? $id:ident = $name:literal, $oid:literal, $aliases:expr, $(seed $seed:literal,)? => $kind:ident $values:tt)*) => {
        static DOMAINS: &[(&str, &Domain)] = &[$(($name, &named::$id)),*];
    };
}

with_catalogue!(domains);

fn main() -> ExitCode {
    let mut seen = BTreeSet::new();
    for (name, domain) in DOMAINS {
        let FieldData::Binary(polynomial, _) = &domain.field else {
            continue;
        };
        if !seen.insert(polynomial.value().0) {
            continue;
        }
        let outcome = by_binary_field!(domain, polynomial, |reducer, WORDS| on_each_processor::<
            _,
            WORDS,
        >(reducer));
        if let Err(fault) = outcome {
            eprintln!("the field of {name}: {fault}");
            return ExitCode::FAILURE;
        }
    }
    println!(
        "{} binary fields are right on a basis, and each differs from a field with a wrong term",
        seen.len()
    );
    report_lanes();
    ExitCode::SUCCESS
}

/// A word in each of eight lanes.
type Words = [u64; 8];

/// The lanes of some kernels that hold elements, and the way into them and out.
struct Access<'a, K: Carryless> {
    lanes: &'a [usize],
    load: &'a dyn Fn(Words) -> K::Word,
    store: &'a dyn Fn(K::Word) -> Words,
}

#[cfg(target_arch = "x86_64")]
fn on_each_processor<R: Reducer, const W: usize>(reducer: R) -> Result<(), String> {
    use secant_math::arch::carryless::{Eight, Four};
    use secant_math::arch::x86_64::{Adx, Avx512};
    use secant_math::arch::{lanes::Lanes, quad::Quad};

    let adx = Adx::detect().ok_or("this processor lacks ADX or PCLMULQDQ")?;
    let (portable, serial) = (
        Gf::<_, R, W>::new(Portable, reducer),
        Gf::<_, R, W>::new(adx, reducer),
    );
    on_serial(portable.with_matrices(&portable.compute_matrices()))?;
    let matrices = serial.compute_matrices();
    let serial = serial.with_matrices(&matrices);
    on_serial(serial)?;
    if let Some(wide) = adx.vpclmul() {
        let access = Access {
            lanes: &[0, 1, 2, 3],
            load: &|words| adx.avx2().load(&words.as_chunks().0[0]),
            store: &|word| from_fn(|lane| adx.avx2().store(word)[lane % 4]),
        };
        on_kernels(&serial.on(wide), &access).map_err(|fault| fault + " on VPCLMULQDQ")?;
    }
    if let Some(l) = Avx512::detect() {
        let narrow = Gf::<_, R, W>::new(Four(l), reducer);
        let matrices = narrow.compute_matrices();
        let narrow = narrow.with_matrices(&matrices);
        let (load, store) = (&|words| l.load(&words), &|word| l.store(word));
        on_kernels(
            &narrow,
            &Access {
                lanes: &[0, 2, 4, 6],
                load,
                store,
            },
        )
        .map_err(|fault| fault + " on four lanes of AVX-512")?;
        on_kernels(
            &narrow.on(Eight(l)),
            &Access {
                lanes: &[0, 1, 2, 3, 4, 5, 6, 7],
                load,
                store,
            },
        )
        .map_err(|fault| fault + " on eight lanes of AVX-512")?;
    }
    Ok(())
}

#[cfg(not(target_arch = "x86_64"))]
fn on_each_processor<R: Reducer, const W: usize>(_: R) -> Result<(), String> {
    Err("this check needs x86-64".into())
}

/// These kernels are the real instructions, so a processor without them cannot check them.
fn report_lanes() {
    #[cfg(target_arch = "x86_64")]
    {
        use secant_math::arch::x86_64::{Adx, Avx512};

        for (name, is_present) in [
            ("VPCLMULQDQ", Adx::detect().and_then(Adx::vpclmul).is_some()),
            ("AVX-512", Avx512::detect().is_some()),
        ] {
            match is_present {
                true => println!("That includes the lanes of {name}"),
                false => println!("NOT CHECKED: the lanes of {name}, which this processor lacks"),
            }
        }
    }
}

fn on_serial<K: Carryless, R: Reducer, const W: usize>(field: Gf<K, R, W>) -> Result<(), String> {
    let access = Access {
        lanes: &[0],
        load: &|words| field.kernels.splat(words[0]),
        store: &|word| [field.kernels.first(word); 8],
    };
    on_kernels(&field, &access)
}

fn on_kernels<K: Carryless, R: Reducer, const W: usize>(
    field: &Gf<K, R, W>,
    access: &Access<K>,
) -> Result<(), String> {
    let element = |index| {
        let lanes: [[u64; W]; 8] = from_fn(|lane| monomial(power(index, lane, 64 * W)).low_words());
        from_fn(|word| (access.load)(lanes.map(|lane| lane[word])))
    };
    let basis = Vec::from_iter((0..64 * W).map(element));
    // The remainder in each lane that holds an element, and 0 in the others.
    let values = |a: &[K::Word; W]| {
        let (words, mut values) = (field.canonical(a).map(access.store), [[0; W]; 8]);
        for &lane in access.lanes {
            values[lane] = words.map(|word| word[lane]);
        }
        values
    };
    let mut modulus = *field.polynomial().value();
    products(field, (&basis, access.lanes), &values, &modulus)?;
    linear_maps(field, &basis, &|a, b| values(a) != values(b))?;
    modulus.0[0] ^= 2;
    match products(field, (&basis, access.lanes), &values, &modulus) {
        Ok(()) => Err("a planted fault was not found".into()),
        Err(_) => Ok(()),
    }
}

/// The power of x that a lane has in element `index` of a basis of `len`. Each lane meets them all, out of step with the others.
fn power(index: usize, lane: usize, len: usize) -> usize {
    (index + 7 * lane) % len
}

fn monomial(power: usize) -> Int {
    let mut value = Int::ZERO;
    value.set_bit(power);
    value
}

fn products<F: BinaryField, const W: usize>(
    f: &F,
    (basis, lanes): (&[F::Elem], &[usize]),
    values: &dyn Fn(&F::Elem) -> [[u64; W]; 8],
    modulus: &Int,
) -> Result<(), String> {
    let times_x = |power: &Int| {
        let mut next = *power;
        limbs::add(&mut next.0, &power.0);
        if next.bit_vartime(f.polynomial().degree()) {
            (next.0.iter_mut().zip(modulus.0)).for_each(|(limb, term)| *limb ^= term);
        }
        Some(next)
    };
    let powers =
        Vec::from_iter(std::iter::successors(Some(Int::ONE), times_x).take(2 * basis.len()));
    let require = |name: &str, found: &F::Elem, factors: [usize; 2]| {
        let found = values(found);
        lanes.iter().try_for_each(|&lane| {
            let [i, j] = factors.map(|index| power(index, lane, basis.len()));
            match found[lane] == powers[i + j].low_words() {
                true => Ok(()),
                false => Err(format!("x^{i}·x^{j} is wrong as a {name} in lane {lane}")),
            }
        })
    };
    for (i, a) in basis.iter().enumerate() {
        require("square", &f.square(a), [i, i])?;
        for (j, b) in basis.iter().enumerate() {
            require("product", &f.mul(a, b), [i, j])?;
        }
    }
    Ok(())
}

/// Each is held against repeated squaring, which is right by now. The trace is that of the first lane.
fn linear_maps<F: BinaryField>(
    f: &F,
    basis: &[F::Elem],
    differs: &dyn Fn(&F::Elem, &F::Elem) -> bool,
) -> Result<(), String> {
    let degree = f.polynomial().degree();
    for (i, a) in basis.iter().enumerate() {
        let conjugates = Vec::from_iter(
            std::iter::successors(Some(*a), |each| Some(f.square(each))).take(degree),
        );
        let sum =
            |step| (conjugates.iter().step_by(step)).fold(f.zero(), |sum, each| f.add(&sum, each));
        // An inversion takes runs of squarings whose lengths are the leading bits of m − 1.
        let mut runs = (0..degree.ilog2()).map(|shift| (degree - 1) >> shift);
        if runs.any(|run| differs(&f.frobenius(a, run), &conjugates[run]))
            || differs(&f.sqrt(a), &conjugates[degree - 1])
            || f.trace(a).is_set_vartime() == f.is_zero_vartime(&sum(1))
            || degree % 2 == 1 && differs(&f.half_trace(a), &sum(2))
        {
            return Err(format!(
                "a run of squarings, the root, the trace or the half-trace of x^{i} is wrong"
            ));
        }
    }
    Ok(())
}
