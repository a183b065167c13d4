//! PKCS#8, SEC 1, SPKI, certificates, requests and curve parameters.

#![no_main]

use secant::CurveParameters;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    secant_fuzz::check_key_file(file, None);
    if let Ok(parameters) = CurveParameters::parse(file) {
        let der = parameters.to_der();
        assert_eq!(
            CurveParameters::from_der(&der).map(|again| again.to_der()),
            Ok(der)
        );
    }
});
