//! Passes a stream through three stages in chunks, the middle one on a second thread.

use std::{
    io::{self, Read},
    sync::{Mutex, mpsc},
    thread,
    vec::Vec,
};

use crate::{depth, memory, secretly};

/// Large enough that waking a thread costs little beside it, and small enough to stay in the cache.
pub(super) const CHUNK_LEN: usize = 256 << 10;
const CHUNKS_IN_FLIGHT: usize = 6;

/// Gives each chunk to `fill`, `work` and `drain` in turn, and keeps the order. `fill` gets an
/// empty vector; the first that it leaves shorter than `CHUNK_LEN` is the last.
pub(super) fn run<E>(
    mut fill: impl FnMut(&mut Vec<u8>) -> Result<(), E>,
    work: impl FnMut(&mut [u8]) + Send,
    mut drain: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut refill = |mut chunk: Vec<u8>| {
        chunk.clear();
        fill(&mut chunk).map(|()| chunk)
    };
    // The lock is never contended. It leaves `work` usable here if no thread can be had.
    let work = Mutex::new(work);
    let work = |chunk: &mut [u8]| work.lock().expect("no stage panics")(chunk);
    let mut chunk = refill(Vec::new())?;

    thread::scope(|scope| {
        let (to_worker, filled) = mpsc::channel::<Vec<u8>>();
        let (to_drain, worked) = mpsc::channel();
        let worker = move || {
            filled.iter().try_for_each(|mut chunk| {
                work(&mut chunk);
                to_drain.send(chunk)
            })
        };
        if chunk.len() < CHUNK_LEN
            || memory::if_available(memory::THREAD + 2 * CHUNKS_IN_FLIGHT * CHUNK_LEN).is_none()
            || thread::Builder::new()
                .spawn_scoped(scope, || secretly(depth::CIPHERS, worker))
                .is_err()
        {
            loop {
                work(&mut chunk);
                drain(&chunk)?;
                if chunk.len() < CHUNK_LEN {
                    return Ok(());
                }
                chunk = refill(chunk)?;
            }
        }

        let mut unmade = CHUNKS_IN_FLIGHT - 1;
        loop {
            let is_last = chunk.len() < CHUNK_LEN;
            to_worker
                .send(chunk)
                .expect("the worker outlives its input");
            if is_last {
                drop(to_worker);
                return worked.iter().try_for_each(|chunk| drain(&chunk));
            }
            chunk = if unmade > 0 {
                unmade -= 1;
                refill(Vec::with_capacity(CHUNK_LEN))?
            } else {
                let done = worked.recv().expect("the worker returns every chunk");
                drain(&done)?;
                refill(done)?
            };
        }
    })
}

/// Extends `bytes` to `len`, or as far as the input goes.
pub(super) fn fill(input: &mut dyn Read, bytes: &mut Vec<u8>, len: usize) -> io::Result<()> {
    let wanted = (len - bytes.len()) as u64;
    input.take(wanted).read_to_end(bytes).map(drop)
}
