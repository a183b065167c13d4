//! The structures of Arrow's C data interface. Each owns what it describes until it is released.

use std::ffi::{c_char, c_int, c_void};

pub const NULLABLE: i64 = 2;

#[repr(C)]
pub struct Schema {
    pub format: *const c_char,
    pub name: *const c_char,
    pub metadata: *const c_char,
    pub flags: i64,
    pub n_children: i64,
    pub children: *mut *mut Self,
    pub dictionary: *mut Self,
    pub release: Option<unsafe extern "C" fn(*mut Self)>,
    pub private_data: *mut c_void,
}

#[repr(C)]
pub struct Array {
    pub length: i64,
    pub null_count: i64,
    pub offset: i64,
    pub n_buffers: i64,
    pub n_children: i64,
    pub buffers: *const *const u8,
    pub children: *mut *mut Self,
    pub dictionary: *mut Self,
    pub release: Option<unsafe extern "C" fn(*mut Self)>,
    pub private_data: *mut c_void,
}

#[repr(C)]
pub struct Stream {
    pub get_schema: Option<unsafe extern "C" fn(*mut Self, *mut Schema) -> c_int>,
    pub get_next: Option<unsafe extern "C" fn(*mut Self, *mut Array) -> c_int>,
    pub get_last_error: Option<unsafe extern "C" fn(*mut Self) -> *const c_char>,
    pub release: Option<unsafe extern "C" fn(*mut Self)>,
    pub private_data: *mut c_void,
}

macro_rules! owners {
    ($($type:ty),*) => {$(
        /// One that is already released.
        impl Default for $type {
            fn default() -> Self {
                // SAFETY: each field is a number, a raw pointer or an optional function.
                unsafe { std::mem::zeroed() }
            }
        }

        impl Drop for $type {
            fn drop(&mut self) {
                if let Some(release) = self.release {
                    // SAFETY: it has not been released, and this is its one owner.
                    unsafe { release(self) }
                }
            }
        }

        // SAFETY: the interface lets a consumer move a structure, and ties it to no thread.
        unsafe impl Send for $type {}
    )*};
}

owners!(Schema, Array, Stream);

// SAFETY: exported data is immutable, and only `drop` changes the structure.
unsafe impl Sync for Array {}
