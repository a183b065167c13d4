//! Encryption between readers and writers.

use std::{
    cell::Cell,
    io::{self, Cursor, Read, Seek, Write},
};

use secant::{
    Curve, Error, SecretKey,
    ecies::{Scheme, StreamError},
};

use crate::key_on;

/// The library's chunk.
const CHUNK: usize = 256 << 10;

fn key() -> SecretKey {
    key_on(&Curve::P256, 1)
}

fn decrypt(scheme: Scheme, input: impl Read, output: impl Write) -> Result<(), StreamError> {
    scheme.decrypt_stream(&key(), b"", input, Cursor::new(Vec::new()), output)
}

#[test]
fn streams_and_buffers_agree_at_the_edges_of_a_chunk() {
    let lengths = [0, 1, CHUNK - 1, CHUNK, CHUNK + 1].map(|len| (Scheme::default(), len));
    for (scheme, len) in lengths
        .into_iter()
        .chain([(Scheme::ECAES, 100), (Scheme::HPKE, 0)])
    {
        let message: Vec<_> = (0..len).map(|index| (index % 251) as u8).collect();
        let (mut ciphertext, mut decrypted) = (Vec::new(), Vec::new());
        scheme
            .encrypt_stream(&key().public_key(), b"", &message[..], &mut ciphertext)
            .unwrap();
        assert!(
            scheme.decrypt(&key(), b"", &ciphertext).unwrap() == message,
            "{len}"
        );

        // A chain ends a read early: here in V and in the tag.
        let (front, back) = ciphertext.split_at(ciphertext.len() - 5);
        decrypt(
            scheme,
            front[..7].chain(&front[7..]).chain(back),
            &mut decrypted,
        )
        .unwrap();
        assert!(decrypted == message, "{len}");
    }
}

/// Counts what passes, and asserts that the reader is never far ahead of the writer.
struct Metered<'a, T>(T, &'a Cell<usize>);

impl<T: Read> Read for Metered<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.set(self.1.get() + count);
        // The point and the tag are read, and never written.
        assert!(self.1.get() <= 6 * CHUNK + 65);
        Ok(count)
    }
}

impl<T: Write> Write for Metered<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.set(self.1.get().saturating_sub(bytes.len()));
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<T: Seek> Seek for Metered<'_, T> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_long_stream_keeps_its_order_in_bounded_memory() {
    let message: Vec<_> = (0..7 * CHUNK + 3)
        .map(|index| (index % 251) as u8)
        .collect();
    let (held, mut ciphertext, mut decrypted) = (Cell::new(0), Vec::new(), Vec::new());
    let (input, output) = (
        Metered(&message[..], &held),
        Metered(&mut ciphertext, &held),
    );
    Scheme::default()
        .encrypt_stream(&key().public_key(), b"", input, output)
        .unwrap();
    let (input, output) = (
        Metered(&ciphertext[..], &held),
        Metered(&mut decrypted, &held),
    );
    let spool = Metered(Cursor::new(Vec::new()), &held);
    Scheme::default()
        .decrypt_stream(&key(), b"", input, spool, output)
        .unwrap();
    assert!(decrypted == message);
}

/// No thread can have so large a stack. Emulators of other processors cannot start this program.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_long_stream_needs_no_second_thread() {
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["--test-threads=1", "a_long_stream_keeps_its_order"])
        .env("RUST_MIN_STACK", (1u64 << 60).to_string())
        .output();
    let report = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(report.contains("ok. 1 passed"), "{report}");
}

#[test]
fn nothing_is_written_before_the_tag_is_checked() {
    let scheme = Scheme::default();
    let mut long = scheme
        .encrypt(&key().public_key(), b"", &vec![0; CHUNK + 9])
        .unwrap();
    long[CHUNK + 34] ^= 1;
    let short = scheme.encrypt(&key().public_key(), b"", b"x").unwrap();
    for ciphertext in (0..short.len()).map(|len| &short[..len]).chain([&long[..]]) {
        let mut output = Vec::new();
        let result = decrypt(scheme, ciphertext, &mut output);
        assert!(matches!(
            result,
            Err(StreamError::Scheme(Error::BadCiphertext))
        ));
        assert!(output.is_empty());
    }
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("broken"))
    }
}

#[test]
fn a_failure_names_its_part() {
    let (scheme, to) = (Scheme::default(), key().public_key());
    let late = io::repeat(0).take(CHUNK as u64).chain(Failing);
    let error = scheme
        .encrypt_stream(&to, b"", late, io::sink())
        .unwrap_err();
    assert!(matches!(error, StreamError::Input(_)));
    assert_eq!(error.to_string(), "the input cannot be read: broken");
    let full = &mut [0; 9][..];
    assert!(matches!(
        scheme.encrypt_stream(&to, b"", &b"x"[..], full),
        Err(StreamError::Output(_))
    ));

    let ciphertext = scheme.encrypt(&to, b"", b"reading 42").unwrap();
    let with_spool = |spool| scheme.decrypt_stream(&key(), b"", &ciphertext[..], spool, io::sink());
    assert!(matches!(
        with_spool(Cursor::new([0; 9])),
        Err(StreamError::Spool(_))
    ));
    // This one forgets what it is given.
    let result = scheme.decrypt_stream(&key(), b"", &ciphertext[..], io::empty(), io::sink());
    assert!(matches!(result, Err(StreamError::Spool(_))));
}

#[test]
fn a_spool_may_have_been_used_before() {
    let ciphertext = Scheme::default()
        .encrypt(&key().public_key(), b"", b"reading 42")
        .unwrap();
    let (mut spool, mut output) = (Cursor::new(vec![7; 100]), Vec::new());
    spool.seek_relative(5).unwrap();
    Scheme::default()
        .decrypt_stream(&key(), b"", &ciphertext[..], spool, &mut output)
        .unwrap();
    assert_eq!(output, b"reading 42");
}

/// As `io::repeat(0)`, but quick without optimisation.
struct Endless;

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.len())
    }
}

#[test]
fn a_scheme_that_holds_its_message_stops_at_its_limit() {
    let encrypted = Scheme::HPKE.encrypt_stream(&key().public_key(), b"", Endless, io::sink());
    for result in [encrypted, decrypt(Scheme::HPKE, Endless, io::sink())] {
        let Err(StreamError::Scheme(Error::MessageTooLong { limit, .. })) = result else {
            panic!("{result:?}");
        };
        assert_eq!(limit, 256 << 20);
    }
}

type Change = fn(&mut Vec<u8>);

/// A spool that someone else changes at the start of one of its reads.
struct Shared {
    copy: Cursor<Vec<u8>>,
    change_at: u64,
    change: Option<Change>,
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_due = self.copy.position() >= self.change_at;
        if let Some(change) = self.change.take_if(|_| is_due) {
            change(self.copy.get_mut());
        }
        self.copy.read(buffer)
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.copy.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Shared {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.copy.seek(to)
    }
}

#[test]
fn a_spool_that_changes_releases_only_authenticated_bytes() {
    let message: Vec<_> = (0..5 * CHUNK + 9)
        .map(|index| (index % 251) as u8)
        .collect();
    let ciphertext = Scheme::default()
        .encrypt(&key().public_key(), b"", &message)
        .unwrap();
    let changes: [(usize, Change); 6] = [
        (0, |copy| copy[0] ^= 1),
        (0, |copy| copy[..2 * CHUNK].rotate_left(CHUNK)),
        (CHUNK, |copy| copy[2 * CHUNK - 1] ^= 1),
        // By now the second thread is behind, as a rule, and the first checks these.
        (4 * CHUNK, |copy| copy[4 * CHUNK + 8] ^= 1),
        (5 * CHUNK, |copy| copy[5 * CHUNK + 8] ^= 1),
        (5 * CHUNK, |copy| copy.truncate(5 * CHUNK)),
    ];
    for (unchanged, change) in changes {
        let spool = Shared {
            copy: Cursor::default(),
            change_at: unchanged as u64,
            change: Some(change),
        };
        let mut output = Vec::new();
        let result =
            Scheme::default().decrypt_stream(&key(), b"", &ciphertext[..], spool, &mut output);
        assert!(matches!(result, Err(StreamError::Spool(_))), "{result:?}");
        assert!(message[..unchanged].starts_with(&output));
    }
}
