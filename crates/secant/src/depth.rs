//! How much stack each kind of operation takes. Every public function that works on a secret runs
//! [`secretly`](secant_engine::secretly), which wipes that much.
//!
//! Sums and multiples of points state their own depths, and are not counted. Nor is any call of another public function.
//!
//! The closure is put together in a frame that is not wiped. So it borrows a secret that was passed by value, and clones it.

use secant_engine::{Depth, Int};

/// On a host the figures have a margin of a quarter or more, since generic functions are compiled in the caller's crate, by its
/// settings. On a device, frames grow with the largest curve that a build allows.
const fn bytes(on_host: usize, [values, besides]: [usize; 2]) -> usize {
    match cfg!(feature = "std") {
        true => on_host,
        false => (values * size_of::<Int>() + besides).next_multiple_of(16),
    }
}

/// Moving, comparing and encoding a scalar or a point.
pub const COPYING: Depth = Depth::of::<{ bytes(1536, [8, 96]) }>();
/// Arithmetic modulo n, short of an inversion.
pub const SCALARS: Depth = Depth::of::<{ bytes(3072, [12, 224]) }>();
/// A nonce, and the equation of a signature or an agreement.
pub const SCHEMES: Depth = Depth::of::<{ bytes(7168, [44, 640]) }>();
/// One record under a key that exists.
pub const RECORDS: Depth = Depth::of::<{ bytes(6144, [0, 1472]) }>();
/// Deriving keys, and encrypting with them.
pub const CIPHERS: Depth = Depth::of::<{ bytes(16384, [116, 896]) }>();
/// Reading or writing a key's file.
#[cfg(feature = "alloc")]
pub const FILES: Depth = Depth::of::<{ bytes(20480, [116, 896]) }>();
/// The same with a passphrase, for which bcrypt has its tables there.
#[cfg(feature = "alloc")]
pub const LOCKED_FILES: Depth = Depth::of::<{ bytes(40960, [116, 896]) }>();
