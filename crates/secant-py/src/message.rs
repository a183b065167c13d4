//! What is signed: a message, a digest or a file.

use pyo3::{prelude::*, types::PyString};
use secant::{Bytes, Curve, Hash};

use crate::{
    Any,
    data::Data,
    error::{blame, wrong_type},
};

/// How much of a file is hashed between two looks for Ctrl-C.
const PIECE_LEN: usize = 1 << 20;

pub enum Signed {
    Message(Data, Hash),
    Digest(Data),
    Hashed(Box<Bytes>),
}

impl Signed {
    pub fn message(message: &Any, hash: Hash) -> PyResult<Self> {
        Ok(Self::Message(Data::new("message", message)?, hash))
    }

    pub fn digest(digest: &Any, curve: &Curve) -> PyResult<Self> {
        let digest = Data::new("digest", digest)?;
        curve
            .check_digest(&digest)
            .map_err(|error| blame("digest", error))?;
        Ok(Self::Digest(digest))
    }

    /// A path, or the rest of an open file.
    pub fn file(file: &Any, hash: Hash) -> PyResult<Self> {
        if file.is_instance_of::<PyString>() || file.hasattr("__fspath__")? {
            let opened = file.py().import("io")?.call_method1("open", (file, "rb"))?;
            let hashed = Self::stream(&opened, hash);
            opened.call_method0("close")?;
            hashed
        } else if file.hasattr("read")? {
            Self::stream(file, hash)
        } else {
            Err(wrong_type("file", "a path or a binary file", file))
        }
    }

    fn stream(file: &Any, hash: Hash) -> PyResult<Self> {
        let (py, mut hasher) = (file.py(), hash.hasher());
        loop {
            let piece = file.call_method1("read", (PIECE_LEN,))?;
            let piece = Data::new("file.read()", &piece)?;
            if piece.is_empty() {
                return Ok(Self::Hashed(Box::new(hasher.finalize())));
            }
            py.detach(|| hasher.update(&piece));
            py.check_signals()?;
        }
    }

    /// Hashes a message, so it belongs where the thread is detached.
    pub fn with_digest<T>(&self, work: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Message(message, hash) => work(&hash.digest(message)),
            Self::Digest(digest) => work(digest),
            Self::Hashed(digest) => work(digest),
        }
    }
}
