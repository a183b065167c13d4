//! JSON Web Keys and sets of them.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| secant_fuzz::check_key_file(file, None));
