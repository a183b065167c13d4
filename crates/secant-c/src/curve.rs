//! Curves: named ones in static memory, and custom ones in the caller's.

use core::ffi::c_char;
#[cfg(feature = "std")]
use core::sync::atomic::{AtomicBool, Ordering};

use secant::{Curve, CurveParameters};

use crate::{
    boundary::{Result, given, guard, input, text},
    slot::{self, Holds},
    status::*,
};

/// A curve. Threads may share one.
pub struct CurveHandle {
    curve: Curve,
    #[cfg(feature = "std")]
    has_tables: AtomicBool,
}

impl CurveHandle {
    pub(crate) const fn new(curve: Curve) -> Self {
        Self {
            curve,
            #[cfg(feature = "std")]
            has_tables: AtomicBool::new(false),
        }
    }

    /// Allocates what operations on the curve would, before C can ask for one. No thread waits
    /// for another here: in the child of a `fork`, that thread would be gone.
    fn ready(&self) -> &Self {
        // A bad SECANT_BACKEND fails here, and again in each operation, which can report it.
        #[cfg(feature = "std")]
        if !self.has_tables.load(Ordering::Acquire) {
            guard(|| Ok(self.curve.build_tables()?));
            self.has_tables.store(true, Ordering::Release);
        }
        self
    }
}

pub(crate) fn curve_of(handle: Option<&CurveHandle>) -> Result<&Curve> {
    Ok(&given(handle)?.curve)
}

/// Gives each named curve a function of its own, so that a program links only those that it calls.
macro_rules! getters {
    ($(
        $(#[$gate:meta])? $id:ident = $name:literal, $oid:literal, $aliases:expr,
        $(seed $seed:literal,)? => $kind:ident $values:tt
    )*) => {
        $(
            $(#[$gate])?
            static $id: CurveHandle = CurveHandle::new(Curve::$id);
            $(#[$gate])?
            const _: () = {
                #[unsafe(export_name = concat!("secant_curve_", stringify!($id)))]
                extern "C" fn get() -> &'static CurveHandle {
                    $id.ready()
                }
            };
        )*

        static NAMED: &[&CurveHandle] = &[$($(#[$gate])? &$id),*];
    };
}

secant_engine::with_catalogue!(getters);

/// Finds a named curve by name, alias or dotted OID, in any letter case. It links every curve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_curve_from_name(
    name: *const c_char,
    curve: Option<&mut *const CurveHandle>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let (name, curve) = (unsafe { text(name) }?, given(curve)?);
        let oid = Curve::from_name(name)?.oid();
        let found = NAMED.iter().find(|handle| handle.curve.oid() == oid);
        *curve = found.ok_or(SECANT_ERROR_UNKNOWN_NAME)?.ready();
        Ok(())
    })
}

/// Room for a curve that is read at run time.
#[cfg(any(not(feature = "fast"), feature = "std"))]
#[repr(C)]
pub struct CurveStorage {
    opaque: [u64; 256],
}

/// Room for a curve that is read at run time, and for its generator's table.
#[cfg(all(feature = "fast", not(feature = "std")))]
#[repr(C)]
pub struct CurveStorage {
    opaque: [u64; 1024],
}

pub(crate) struct Stored {
    handle: Option<CurveHandle>,
    #[cfg(not(feature = "std"))]
    values: secant::CurveStorage,
}

impl Holds<Stored> for CurveStorage {}

const _: () = slot::assert_fits::<Stored, CurveStorage>();

/// Reads and validates `ECParameters` in DER, named or explicit. The curve lives in `storage`. It
/// links every named curve, to recognise them.
#[unsafe(no_mangle)]
#[cfg_attr(
    all(feature = "fast", not(feature = "std")),
    allow(unused_attributes),
    unsafe(export_name = "secant_curve_from_der_fast")
)]
pub unsafe extern "C" fn secant_curve_from_der(
    storage: *mut CurveStorage,
    der: *const u8,
    der_len: usize,
    curve: Option<&mut *const CurveHandle>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let (der, curve) = (unsafe { input(der, der_len) }?, given(curve)?);
        let parameters = CurveParameters::from_der(der)?;
        // SAFETY: the header's rules.
        *curve = unsafe { validate(storage, &parameters) }?;
        Ok(())
    })
}

/// # Safety
/// As for [`slot::put`].
#[cfg(feature = "std")]
pub(crate) unsafe fn store<'a>(
    storage: *mut CurveStorage,
    curve: Curve,
) -> Result<&'a CurveHandle> {
    // SAFETY: the caller's promise.
    let stored = unsafe { slot::put(storage, Stored { handle: None }) }?;
    Ok(stored.handle.insert(CurveHandle::new(curve)).ready())
}

/// # Safety
/// As for [`slot::put`], and `storage` outlives every use of the curve.
unsafe fn validate<'a>(
    storage: *mut CurveStorage,
    parameters: &CurveParameters,
) -> Result<&'a CurveHandle> {
    // SAFETY: the caller's promise.
    #[cfg(feature = "std")]
    return unsafe { store(storage, Curve::from_parameters(parameters)?) };
    #[cfg(not(feature = "std"))]
    {
        let (handle, values) = (None, secant::CurveStorage::new());
        // SAFETY: the caller's promise.
        let Stored { handle, values } = unsafe { slot::put(storage, Stored { handle, values }) }?;
        let curve = Curve::from_parameters_in(parameters, values)?;
        Ok(handle.insert(CurveHandle::new(curve)))
    }
}

/// Ends the curve in `storage`, and on a host frees its tables. Clear what uses the curve first.
#[unsafe(no_mangle)]
#[cfg_attr(
    all(feature = "fast", not(feature = "std")),
    allow(unused_attributes),
    unsafe(export_name = "secant_curve_clear_fast")
)]
pub unsafe extern "C" fn secant_curve_clear(storage: *mut CurveStorage) {
    // SAFETY: the header's rules.
    unsafe { slot::clear(storage) }
}

/// The bytes in a coordinate or a shared secret; 0 for a null curve.
#[unsafe(no_mangle)]
pub extern "C" fn secant_curve_field_len(curve: Option<&CurveHandle>) -> usize {
    curve_of(curve).map_or(0, Curve::field_bytes)
}

/// The bytes in a private key, or in half of a raw signature; 0 for a null curve.
#[unsafe(no_mangle)]
pub extern "C" fn secant_curve_order_len(curve: Option<&CurveHandle>) -> usize {
    curve_of(curve).map_or(0, Curve::order_bytes)
}
