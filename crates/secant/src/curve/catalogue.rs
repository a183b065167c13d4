//! The named curves, one entry each.

use secant_math::engine::{Domain, curves};

use super::Curve;

pub(super) struct Named {
    /// NIST's name, if there is one.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub oid: &'static str,
    pub domain: &'static Domain,
}

/// Gives each entry a constant and a place in `CATALOGUE`. A constant refers to its own entry
/// alone, so a program that never searches the catalogue links only the curves that it names.
macro_rules! catalogue {
    ($($(#[$gate:meta])? $id:ident = $name:literal, $oid:literal, $aliases:expr;)*) => {
        impl Curve {$(
            #[doc = concat!($name, ", OID ", $oid, ".")]
            $(#[$gate])?
            pub const $id: Self = Self(&Named {
                name: $name,
                aliases: &$aliases,
                oid: $oid,
                domain: &curves::$id,
            });
        )*}

        pub(super) static CATALOGUE: &[Curve] = &[$($(#[$gate])? Curve::$id),*];
    };
}

catalogue! {
    P192 = "P-192", "1.2.840.10045.3.1.1", ["secp192r1", "prime192v1", "nistp192"];
    P224 = "P-224", "1.3.132.0.33", ["secp224r1", "nistp224"];
    P256 = "P-256", "1.2.840.10045.3.1.7", ["secp256r1", "prime256v1", "nistp256"];
    #[cfg(feature = "max-384")]
    P384 = "P-384", "1.3.132.0.34", ["secp384r1", "nistp384"];
    #[cfg(feature = "max-640")]
    P521 = "P-521", "1.3.132.0.35", ["secp521r1", "nistp521"];
    #[cfg(feature = "binary")]
    K163 = "K-163", "1.3.132.0.1", ["sect163k1", "nistk163"];
    #[cfg(feature = "binary")]
    B163 = "B-163", "1.3.132.0.15", ["sect163r2", "nistb163"];
    #[cfg(feature = "binary")]
    K233 = "K-233", "1.3.132.0.26", ["sect233k1", "nistk233"];
    #[cfg(feature = "binary")]
    B233 = "B-233", "1.3.132.0.27", ["sect233r1", "nistb233"];
    #[cfg(all(feature = "binary", feature = "max-384"))]
    K283 = "K-283", "1.3.132.0.16", ["sect283k1", "nistk283"];
    #[cfg(all(feature = "binary", feature = "max-384"))]
    B283 = "B-283", "1.3.132.0.17", ["sect283r1", "nistb283"];
    #[cfg(all(feature = "binary", feature = "max-640"))]
    K409 = "K-409", "1.3.132.0.36", ["sect409k1", "nistk409"];
    #[cfg(all(feature = "binary", feature = "max-640"))]
    B409 = "B-409", "1.3.132.0.37", ["sect409r1", "nistb409"];
    #[cfg(all(feature = "binary", feature = "max-640"))]
    K571 = "K-571", "1.3.132.0.38", ["sect571k1", "nistk571"];
    #[cfg(all(feature = "binary", feature = "max-640"))]
    B571 = "B-571", "1.3.132.0.39", ["sect571r1", "nistb571"];
}
