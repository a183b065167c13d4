//! The steps of the handshake. A mistake of the caller's changes nothing; a refused peer ends it.

use core::mem;

use secant::handshake::{Device, PendingDevice, Server, Session};

use crate::{
    boundary::{Output, Result, guard, input},
    credentials::CredentialsStorage,
    random::{Random, source},
    session::Streams,
    slot::{self, Storage},
    status::*,
};

/// One side of a handshake, and then of its session. One thread uses it at a time.
#[repr(C)]
pub struct HandshakeStorage {
    opaque: [u64; 64],
}

/// The first two borrow from the credentials beside them, which C keeps in place.
pub(crate) enum Step {
    Started(Device<'static>, *const CredentialsStorage),
    Responded(Server<'static>, *const CredentialsStorage),
    Answered(PendingDevice),
    Established(Streams),
    Failed,
}

impl Storage for HandshakeStorage {
    type Value = Step;
}

/// # Safety
/// As for [`slot::find`], and nothing else uses the handshake during `'a`.
pub(crate) unsafe fn step<'a>(handshake: *mut HandshakeStorage) -> Result<&'a mut Step> {
    // SAFETY: the caller's promise.
    Ok(unsafe { &mut *slot::find(handshake)? })
}

/// The device begins, and writes the first message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_handshake_start(
    handshake: *mut HandshakeStorage,
    credentials: *const CredentialsStorage,
    random: Option<&Random>,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[]) }?;
        // SAFETY: the header's rules.
        let held = unsafe { &*slot::find(credentials)? };
        let (device, first) = Device::start(&held.credentials, &mut source(random)?)?;
        out.require(first.len())?;
        // SAFETY: the header's rules.
        unsafe { slot::put(handshake, Step::Started(device, credentials)) }?;
        out.write(&first)
    })
}

/// The server begins: it takes the first message, and writes the second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_handshake_respond(
    handshake: *mut HandshakeStorage,
    credentials: *const CredentialsStorage,
    random: Option<&Random>,
    first: *const u8,
    first_len: usize,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let first = unsafe { input(first, first_len) }?;
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[first]) }?;
        // SAFETY: the header's rules.
        let held = unsafe { &*slot::find(credentials)? };
        let (server, second) = Server::respond(&held.credentials, first, &mut source(random)?)?;
        out.require(second.len())?;
        // SAFETY: the header's rules.
        unsafe { slot::put(handshake, Step::Responded(server, credentials)) }?;
        out.write(&second)
    })
}

/// The device checks the second message at `now`, in Unix time, and writes the third. That holds its
/// identity: to accept only some servers, call `secant_handshake_peer` before you send it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_handshake_answer(
    handshake: *mut HandshakeStorage,
    second: *const u8,
    second_len: usize,
    now: u64,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let second = unsafe { input(second, second_len) }?;
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[second]) }?;
        // SAFETY: the header's rules.
        let step = unsafe { step(handshake) }?;
        let Step::Started(_, credentials) = *step else {
            return Err(SECANT_ERROR_STATE);
        };
        // SAFETY: the header's rules.
        out.require(unsafe { (*slot::find(credentials)?).proof_len })?;
        let Step::Started(device, _) = mem::replace(step, Step::Failed) else {
            return Err(SECANT_ERROR_INTERNAL);
        };
        let (pending, third) = device.answer(second, now)?;
        *step = Step::Answered(pending);
        out.write(&third)
    })
}

/// The server checks the third message at `now`, and writes the welcome. Its session begins. To accept
/// only some devices, call `secant_handshake_peer` before you send the welcome.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_handshake_accept(
    handshake: *mut HandshakeStorage,
    third: *const u8,
    third_len: usize,
    now: u64,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let third = unsafe { input(third, third_len) }?;
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[third]) }?;
        // SAFETY: the header's rules.
        let step = unsafe { step(handshake) }?;
        let Step::Responded(_, credentials) = *step else {
            return Err(SECANT_ERROR_STATE);
        };
        // SAFETY: the header's rules.
        unsafe { slot::find(credentials) }?;
        out.require(Session::RECORD_OVERHEAD)?;
        let Step::Responded(server, _) = mem::replace(step, Step::Failed) else {
            return Err(SECANT_ERROR_INTERNAL);
        };
        let (session, welcome) = server.finish(third, now)?;
        *step = Step::Established(Streams::new(session));
        out.write(&welcome)
    })
}

/// The device checks the welcome. Its session begins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_handshake_confirm(
    handshake: *mut HandshakeStorage,
    welcome: *const u8,
    welcome_len: usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let welcome = unsafe { input(welcome, welcome_len) }?;
        // SAFETY: the header's rules.
        let step = unsafe { step(handshake) }?;
        match mem::replace(step, Step::Failed) {
            Step::Answered(pending) => {
                *step = Step::Established(Streams::new(pending.finish(welcome)?))
            }
            other => {
                *step = other;
                return Err(SECANT_ERROR_STATE);
            }
        }
        Ok(())
    })
}

/// The identity in the peer's certificate, once that has been checked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_handshake_peer(
    handshake: *const HandshakeStorage,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[]) }?;
        // SAFETY: the header's rules.
        match unsafe { &*slot::find(handshake)? } {
            Step::Answered(pending) => out.write(pending.peer().identity()),
            Step::Established(streams) => out.write(streams.peer.identity()),
            _ => Err(SECANT_ERROR_STATE),
        }
    })
}

/// Wipes a handshake or its session, at any step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_handshake_clear(handshake: *mut HandshakeStorage) {
    // SAFETY: the header's rules.
    unsafe { slot::clear(handshake) }
}
