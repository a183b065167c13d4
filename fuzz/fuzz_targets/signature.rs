//! Signatures in every format, strict and lenient, and the explanation of a failure.

#![no_main]

use std::sync::atomic::{AtomicU32, Ordering};

use secant::{Hash, Signature, inspect};

static RUNS: AtomicU32 = AtomicU32::new(0);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    let curve = secant_fuzz::curve_for((*choice).into());
    let lenient = Signature::from_der_lenient(curve.clone(), bytes);
    let flaw = inspect::der_signature(bytes).map(|der| der.flaw);
    match Signature::from_der(curve.clone(), bytes) {
        Ok(strict) => {
            assert_eq!(*strict.to_der(), *bytes);
            assert_eq!((lenient, flaw), (Ok(strict), Some(None)));
        }
        // Whatever needs a repair has a flaw with a name.
        Err(_) => assert!(lenient.is_err() || flaw.flatten().is_some()),
    }
    if let Ok(raw) = Signature::from_raw(curve.clone(), bytes) {
        assert_eq!(*raw.to_raw(), *bytes);
        assert_eq!(Signature::from_raw_lenient(curve.clone(), bytes), Ok(raw));
    }
    if let Ok(hinted) = Signature::from_hinted(curve.clone(), bytes) {
        assert_eq!(*hinted.to_hinted(), *bytes);
    }
    if let Ok(star) = Signature::from_star(curve.clone(), bytes) {
        assert_eq!(star.to_star(bytes[0] != 4).as_deref(), Ok(bytes));
    }
    // An explanation may cost a hundred verifications, so few runs get one. The first does, so that
    // a failure can be replayed.
    if RUNS.fetch_add(1, Ordering::Relaxed).is_multiple_of(1024) {
        let key = secant_fuzz::small_key(&curve).public_key();
        key.explain(bytes, Hash::Sha256, bytes)
            .iter()
            .for_each(|each| drop(each.to_string()));
    }
});
