//! OpenSSH public keys, certificates and private keys, as text and as bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| secant_fuzz::check_key_file(file, None));
