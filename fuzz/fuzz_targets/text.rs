//! Encodings, escapes, hex, base64, PEM and bare keys.

#![no_main]

use secant::text;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Some(bytes) = text::decode_hex(file) {
        assert_eq!(text::decode_file(file), Some(bytes));
    }
    assert_eq!(
        text::decode_hex(&text::encode_hex(file))
            .as_deref()
            .map(Vec::as_slice),
        Some(file)
    );
    secant_fuzz::check_key_file(file, Some(secant_fuzz::curve_for(file.len())));
});
