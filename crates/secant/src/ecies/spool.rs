//! The copy of a ciphertext between the two passes, which gives back only what it was given.
//!
//! The ciphertext's tag covers the whole stream, so a second look at it would come after the output.
//! Each chunk therefore has a fingerprint of its own: GMAC (NIST SP 800-38D), which is about three
//! times as fast as the HMAC, with the chunk's number as its nonce. Neither the key nor a fingerprint
//! leaves memory. A changed chunk of 2^14 blocks passes with a probability of about 2^−114.

use std::{
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
    vec::Vec,
};

use aes::Aes128;
use aes_gcm::{AeadInOut, AesGcm, KeyInit, Nonce, Tag, aead::consts::U12};

use super::{StreamError, pipeline};
use crate::{Error, bytes::Scratch};

/// With this many chunks waiting for it, the second thread has work enough.
const BACKLOG: usize = 3;

pub(super) trait Medium: Read + Write + Seek {}

impl<T: Read + Write + Seek> Medium for T {}

pub(super) struct Spool<'a> {
    medium: &'a mut dyn Medium,
    start: u64,
    len: u64,
    gmac: AesGcm<Aes128, U12>,
    fingerprints: Vec<Tag>,
}

impl<'a> Spool<'a> {
    pub fn new(medium: &'a mut dyn Medium) -> Result<Self, StreamError> {
        // The sender knows every key that comes from the ciphertext.
        let mut key = Scratch::<16>::new();
        getrandom::fill(&mut key.0).map_err(|_| Error::RandomSource)?;
        Ok(Self {
            start: medium.stream_position().map_err(StreamError::Spool)?,
            medium,
            len: 0,
            gmac: AesGcm::new((&key.0).into()),
            fingerprints: Vec::new(),
        })
    }

    /// Takes the chunks of a [`pipeline`]: all are full but the last.
    pub fn push(&mut self, chunk: &[u8]) -> Result<(), StreamError> {
        let nonce = nonce(self.fingerprints.len());
        let fingerprint = self
            .gmac
            .encrypt_inout_detached(&nonce, chunk, (&mut [][..]).into());
        self.fingerprints
            .push(fingerprint.expect("a chunk is short"));
        self.len += chunk.len() as u64;
        self.medium.write_all(chunk).map_err(StreamError::Spool)
    }

    /// Runs a [`pipeline`] over the chunks. None reaches `drain` unless it is as it was pushed.
    ///
    /// Whichever thread has time checks a chunk: the second if `drain` is slow, as a disk is, and the
    /// first if it is quick.
    pub fn replay(
        self,
        mut work: impl FnMut(&mut [u8]) + Send,
        mut drain: impl FnMut(&[u8]) -> Result<(), StreamError>,
    ) -> Result<(), StreamError> {
        let Self {
            medium,
            start,
            len,
            gmac,
            fingerprints,
        } = self;
        let rewound = medium
            .flush()
            .and_then(|()| medium.seek(SeekFrom::Start(start)));
        rewound.map_err(StreamError::Spool)?;

        // It is set before the chunk at fault goes on, and ends the run at the next `drain`.
        let has_changed = AtomicBool::new(false);
        let check = &|number: usize, chunk: &[u8]| {
            let is_same = fingerprints.get(number).is_some_and(|fingerprint| {
                let nothing = (&mut [][..]).into();
                gmac.decrypt_inout_detached(&nonce(number), chunk, nothing, fingerprint)
                    .is_ok()
            });
            has_changed.fetch_or(!is_same, SeqCst);
        };
        let (tell_worker, is_checked) = mpsc::channel();
        let (mut copy, mut read, worked) = (medium.take(len), 0, &AtomicUsize::new(0));
        pipeline::run(
            |chunk| {
                pipeline::fill(&mut copy, chunk, pipeline::CHUNK_LEN)
                    .map_err(StreamError::Spool)?;
                let is_worker_busy = read - worked.load(SeqCst) >= BACKLOG;
                if is_worker_busy {
                    check(read, chunk);
                }
                read += 1;
                tell_worker
                    .send(is_worker_busy)
                    .expect("the pipeline holds its stages");
                Ok(())
            },
            move |chunk| {
                if is_checked.try_recv() != Ok(true) {
                    check(worked.load(SeqCst), chunk);
                }
                work(chunk);
                worked.fetch_add(1, SeqCst);
            },
            |chunk| {
                if has_changed.load(SeqCst) {
                    let cause = "the copy changed after it was written";
                    return Err(StreamError::Spool(io::Error::new(
                        ErrorKind::InvalidData,
                        cause,
                    )));
                }
                drain(chunk)
            },
        )
    }
}

fn nonce(number: usize) -> Nonce<U12> {
    let mut nonce = Nonce::default();
    nonce[4..].copy_from_slice(&(number as u64).to_be_bytes());
    nonce
}
