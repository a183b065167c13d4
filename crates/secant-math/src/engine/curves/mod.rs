//! The domains of the named curves.

mod catalogue;

use super::Domain;
use super::domain::Tuning;
use crate::word::Int;

macro_rules! domain {
    ($id:ident prime {
        p: $p:literal, a: $a:literal, b: $b:literal, x: $x:literal, y: $y:literal, n: $n:literal,
        h: $h:literal, $(tuning: $tuning:ident,)?
    }) => {
        #[doc = concat!(stringify!($id), ".")]
        pub static $id: Domain = named(Domain::prime(
            [hex($p), hex($a), hex($b), hex($x), hex($y), hex($n)],
            $h,
            [$(Tuning::$tuning,)? Tuning::Generic][0],
        ));
    };
    ($id:ident binary {
        m: $m:literal, middle: $middle:expr,
        a: $a:literal, b: $b:literal, x: $x:literal, y: $y:literal, n: $n:literal, h: $h:literal,
    }) => {
        #[doc = concat!(stringify!($id), ".")]
        pub static $id: Domain =
            Domain::binary($m, &$middle, [hex($a), hex($b), hex($x), hex($y), hex($n)], $h);
    };
    // Equal curves share one static, and so its tables.
    ($id:ident same_as { $other:ident }) => {
        pub use self::$other as $id;
    };
}

macro_rules! domains {
    ($(
        $(#[$gate:meta])? $id:ident = $name:literal, $oid:literal, $aliases:expr,
        $(seed $seed:literal,)? => $kind:ident $values:tt
    )*) => {
        $($(#[$gate])? domain!($id $kind $values);)*

        /// Every entry of the catalogue.
        #[cfg(feature = "std")]
        pub static ALL: &[&Domain] = &[$(&$id),*];
    };
}

crate::with_catalogue!(domains);

const fn hex(text: &str) -> Int {
    Int::from_hex(text)
}

const fn named(prime: Domain) -> Domain {
    core::cfg_select! {
        feature = "half-size" => { prime.with_stored_midpoint() }
        _ => { prime }
    }
}
