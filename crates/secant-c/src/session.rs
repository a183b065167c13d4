//! Records, after the handshake.

use secant::handshake::{Certificate, Receiver, Sender, Session};

use crate::{
    boundary::{Output, Result, guard, input},
    handshake::HandshakeStorage,
    slot,
    status::Status,
};

pub(crate) struct Streams {
    pub peer: Certificate,
    sender: Sender,
    receiver: Receiver,
}

impl Streams {
    pub(crate) fn new(session: Session) -> Self {
        let peer = session.peer().clone();
        let (sender, receiver) = session.split();
        Self {
            peer,
            sender,
            receiver,
        }
    }
}

/// # Safety
/// As for [`slot::find`], and nothing else uses the handshake during `'a`.
unsafe fn streams<'a>(handshake: *mut HandshakeStorage) -> Result<&'a mut Streams> {
    // SAFETY: the caller's promise.
    Ok(unsafe { &mut *slot::find(handshake)? })
}

/// Writes the next record, of 1 to `SECANT_MAX_RECORD_DATA_LEN` bytes of data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_session_seal(
    handshake: *mut HandshakeStorage,
    data: *const u8,
    data_len: usize,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let data = unsafe { input(data, data_len) }?;
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[data]) }?;
        // SAFETY: the header's rules.
        let streams = unsafe { streams(handshake) }?;
        out.fill(|out| streams.sender.seal(data, out))
    })
}

/// Writes the data of the peer's next record. A length of 0 is the peer's close. A record that fails
/// ends the stream for good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_session_open(
    handshake: *mut HandshakeStorage,
    record: *const u8,
    record_len: usize,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let record = unsafe { input(record, record_len) }?;
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[record]) }?;
        // SAFETY: the header's rules.
        let streams = unsafe { streams(handshake) }?;
        out.fill(|out| Ok(streams.receiver.open(record, out)?.unwrap_or_default()))
    })
}

/// Writes the last record, which tells the peer that it has the whole stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_session_close(
    handshake: *mut HandshakeStorage,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[]) }?;
        // SAFETY: the header's rules.
        let streams = unsafe { streams(handshake) }?;
        out.require(Session::RECORD_OVERHEAD)?;
        out.write(&streams.sender.end()?)
    })
}

/// Call this once, when no more records will come. It fails unless the peer closed its stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_session_finish(handshake: *mut HandshakeStorage) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let streams = unsafe { streams(handshake) }?;
        Ok(streams.receiver.end()?)
    })
}
