//! Without `std` there is one engine for each kind of field. It is called directly, not through a
//! table, so that the linker can drop the operations that a program does not use.

/// Evaluates `$body` with `$field` bound to the Montgomery field of `$modulus`.
macro_rules! with_field {
    ($modulus:expr, |$field:ident| $body:expr) => {{
        let $field = $crate::field::prime::Compact::new($modulus);
        $body
    }};
}

/// Evaluates `$body` with `$engine` bound to the engine of `$domain`.
macro_rules! with_engine {
    ($domain:expr, |$engine:ident| $body:expr) => {{
        #[allow(unused_imports)]
        use $crate::engine::Engine as _;
        match &$domain.field {
            $crate::engine::domain::FieldData::Prime(p) => {
                $crate::engine::dispatch::compact::with_field!(p, |field| {
                    let $engine = &$crate::engine::prime::Prime::<_>::new($domain, field);
                    $body
                })
            }
            #[cfg(feature = "binary")]
            $crate::engine::domain::FieldData::Binary(polynomial, _) => {
                let $engine = &$crate::engine::dispatch::compact::binary($domain, polynomial);
                $body
            }
        }
    }};
}

pub(in crate::engine) use {with_engine, with_field};

#[cfg(feature = "binary")]
pub(in crate::engine) fn binary<'a>(
    domain: &'a crate::engine::Domain,
    polynomial: &'a crate::field::binary::Polynomial,
) -> impl crate::engine::Engine {
    use crate::engine::binary::{Binary, Scalar};
    Binary::<_, Scalar>::new(domain, crate::field::binary::Compact(polynomial))
}
