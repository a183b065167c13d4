//! Files and standard input.

use std::{
    ffi::OsString,
    fmt,
    fs::File,
    io::{self, BufReader, Read, Write},
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

use secant::{
    Bytes, Hash,
    text::{self, Buffer},
};
use zeroize::Zeroizing;

use crate::{failure::Failure, sources, stdio};

/// The most that a key or signature file may hold.
pub const MAX_SMALL_FILE: usize = 1 << 20;
/// Enough for a key with a chain of certificates beside it.
const USUAL_SMALL_FILE: usize = 16 << 10;
/// The most of a message that is kept, to explain a failure with.
const MAX_KEPT: usize = 16 << 20;
pub const READ_BUFFER: usize = 64 << 10;

/// A file named on the command line, where `-` is standard input.
#[derive(Clone, Default, PartialEq)]
pub enum Input {
    #[default]
    Stdin,
    File(PathBuf),
}

impl Input {
    pub fn open(&self) -> Result<File, Failure> {
        static STDIN_IS_TAKEN: AtomicBool = AtomicBool::new(false);
        let file = match self {
            Self::File(path) => File::open(path),
            Self::Stdin if STDIN_IS_TAKEN.swap(true, Ordering::Relaxed) => {
                return Err(self
                    .blame(Failure::error("two inputs cannot both be read from it"))
                    .advise("name a file for one of them"));
            }
            Self::Stdin => stdio::as_file(io::stdin()),
        };
        let file = file.map_err(|error| self.blame(error))?;
        sources::remember(self, &file);
        Ok(file)
    }

    /// All of a key or signature file.
    pub fn read_small(&self) -> Result<Zeroizing<Vec<u8>>, Failure> {
        // Growing would leave a copy of a private key behind.
        let mut bytes = Zeroizing::new(Vec::with_capacity(USUAL_SMALL_FILE));
        self.open()?
            .take(MAX_SMALL_FILE as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| self.blame(error))?;
        if bytes.len() > MAX_SMALL_FILE {
            return Err(self
                .blame(Failure::error(
                    "at over 1 MB this is no key or signature, nor a curve",
                ))
                .advise("check the order of the arguments"));
        }
        Ok(bytes)
    }

    /// As [`digest`](Self::digest), and the bytes too if they are few enough to keep.
    pub fn digest_and_keep(&self, hash: Hash) -> Result<(Bytes, Option<Vec<u8>>), Failure> {
        // The pages are touched only as they fill. Where memory is short, nothing is kept.
        let (room, mut head) = secant::memory::if_available(MAX_KEPT + 1)
            .map_or((0, Vec::new()), |head| (MAX_KEPT + 1, head));
        let mut file = self.open()?;
        let read = (&mut file).take(room as u64).read_to_end(&mut head);
        read.map_err(|error| self.blame(error))?;
        if head.len() < room {
            return Ok((hash.digest(&head), Some(head)));
        }
        Ok((self.digest_of(head.chain(file), hash)?, None))
    }

    /// The size of a regular file, which can be read again.
    pub fn size(&self) -> Option<u64> {
        let Self::File(path) = self else { return None };
        path.metadata()
            .ok()
            .filter(|found| found.is_file())
            .map(|found| found.len())
    }

    /// Hashes the file as it streams by.
    pub fn digest(&self, hash: Hash) -> Result<Bytes, Failure> {
        self.digest_of(self.open()?, hash)
    }

    fn digest_of(&self, reader: impl Read, hash: Hash) -> Result<Bytes, Failure> {
        let mut hasher = hash.hasher();
        self.copy(reader, &mut hasher)?;
        Ok(hasher.finalize())
    }

    /// Passes on what `reader` has of this file.
    pub fn copy(&self, reader: impl Read, to: &mut dyn Write) -> Result<(), Failure> {
        let mut reader = BufReader::with_capacity(READ_BUFFER, reader);
        match io::copy(&mut reader, to).map_err(io::Error::downcast::<secant::Error>) {
            Ok(_) => Ok(()),
            Err(Ok(too_long)) => Err(self.blame(too_long).advise(
                "this scheme or hash must hold the whole message, so name a hash that streams, such as sha256",
            )),
            Err(Err(error)) => Err(self.blame(error)),
        }
    }

    /// The bytes that a small file holds, in binary, hex or base64.
    pub fn read_bytes(&self) -> Result<Buffer, Failure> {
        let bytes = text::read_file(&self.read_small()?).map_err(|error| self.blame(error))?;
        bytes.ok_or_else(|| {
            let failure = Failure::error("this text is neither hex nor base64");
            self.blame(failure.advise("check the order of the arguments"))
        })
    }

    pub fn blame(&self, failure: impl Into<Failure>) -> Failure {
        failure.into().about(self)
    }
}

impl From<OsString> for Input {
    fn from(argument: OsString) -> Self {
        if argument == "-" {
            Self::Stdin
        } else {
            Self::File(argument.into())
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Whether `text` is a private key in PEM or a JWK.
pub fn is_private_key_text(text: &str) -> bool {
    text.contains("PRIVATE KEY-----") || (text.contains("\"kty\"") && text.contains("\"d\""))
}
