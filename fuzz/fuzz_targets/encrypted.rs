//! Encrypted PKCS#8 and encrypted PEM. Under `cfg(fuzzing)` the bounds on cost are lower.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| secant_fuzz::check_key_file(file, None));
