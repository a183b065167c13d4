//! The little of Arrow that batches need, through its C data interface and the PyCapsule interface
//! over that: binary columns in, and boolean or binary columns out.

#![allow(unsafe_code)]

mod abi;
mod export;
mod import;

pub use self::{
    export::{Buffers, Value, export_array},
    import::Chunks,
};
