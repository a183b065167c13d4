//! The few calls of Unicorn 2's C library that the emulator needs.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;

use crate::Result;
use crate::image::Core;

#[link(name = "unicorn")]
unsafe extern "C" {
    fn uc_open(arch: c_int, mode: c_int, engine: &mut *mut c_void) -> c_int;
    fn uc_close(engine: *mut c_void) -> c_int;
    fn uc_ctl(engine: *mut c_void, control: c_int, ...) -> c_int;
    fn uc_mem_map(engine: *mut c_void, address: u64, len: usize, rights: u32) -> c_int;
    fn uc_mem_write(engine: *mut c_void, address: u64, bytes: *const u8, len: usize) -> c_int;
    fn uc_mem_read(engine: *mut c_void, address: u64, bytes: *mut u8, len: usize) -> c_int;
    fn uc_reg_write(engine: *mut c_void, register: c_int, value: &u32) -> c_int;
    fn uc_reg_read(engine: *mut c_void, register: c_int, value: &mut u32) -> c_int;
    fn uc_hook_add(
        engine: *mut c_void,
        handle: &mut usize,
        events: c_int,
        callback: *const (),
        data: *mut c_void,
        first: u64,
        last: u64,
        ...
    ) -> c_int;
    fn uc_emu_start(engine: *mut c_void, from: u64, to: u64, time: u64, count: usize) -> c_int;
    fn uc_emu_stop(engine: *mut c_void) -> c_int;
    safe fn uc_strerror(code: c_int) -> *const c_char;
}

const ARM: c_int = 1;
const THUMB: c_int = 1 << 4;
const SET_CPU_MODEL: c_int = 7 | 1 << 26 | 1 << 30;
const ON_INTERRUPT: c_int = 1;
const ON_BLOCK: c_int = 1 << 3;
const ON_ACCESS: c_int = 3 << 10;

#[derive(Clone, Copy)]
pub enum Rights {
    Flash = 0b101,
    Ram = 0b011,
}

#[derive(Clone, Copy)]
pub enum Register {
    Pc = 11,
    Sp = 12,
    R0 = 66,
    R1 = 67,
}

pub trait Observer {
    /// Instructions that run without a jump.
    fn block(&mut self, address: u32, len: u32);
    fn access(&mut self, address: u32);
    /// Returns whether to go on.
    fn interrupt(&mut self, machine: &Machine) -> bool;
}

/// Each `unsafe` call below passes the open engine, and buffers with their true lengths.
pub struct Machine(*mut c_void);

fn succeeded(code: c_int) -> Result {
    match code {
        0 => Ok(()),
        // SAFETY: every code has a static string.
        _ => Err(unsafe { CStr::from_ptr(uc_strerror(code)) }
            .to_string_lossy()
            .into()),
    }
}

impl Machine {
    pub fn new(core: Core) -> Result<Self> {
        // The TI925T is the emulator's ARMv4T.
        let (mode, model): (c_int, c_int) = match core {
            Core::Arm7 | Core::Arm7Thumb => (0, 18),
            Core::M0 => (THUMB, 7),
            Core::M4 => (THUMB, 9),
        };
        let mut engine = null_mut();
        // SAFETY: it only writes the handle.
        succeeded(unsafe { uc_open(ARM, mode, &mut engine) })?;
        let machine = Self(engine);
        // SAFETY: this control takes one integer.
        succeeded(unsafe { uc_ctl(engine, SET_CPU_MODEL, model) })?;
        Ok(machine)
    }

    pub fn map(&self, address: u32, bytes: &[u8], rights: Rights) -> Result {
        // SAFETY: see the type.
        unsafe {
            succeeded(uc_mem_map(
                self.0,
                address.into(),
                bytes.len(),
                rights as u32,
            ))?;
            succeeded(uc_mem_write(
                self.0,
                address.into(),
                bytes.as_ptr(),
                bytes.len(),
            ))
        }
    }

    pub fn read<const N: usize>(&self, address: u32) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        // SAFETY: see the type.
        succeeded(unsafe { uc_mem_read(self.0, address.into(), bytes.as_mut_ptr(), N) })?;
        Ok(bytes)
    }

    pub fn get(&self, register: Register) -> u32 {
        let mut value = 0;
        // SAFETY: see the type. These registers have 32 bits.
        unsafe { uc_reg_read(self.0, register as c_int, &mut value) };
        value
    }

    pub fn set(&self, register: Register, value: u32) {
        // SAFETY: as for `get`.
        unsafe { uc_reg_write(self.0, register as c_int, &value) };
    }

    /// Runs until the observer says to stop.
    pub fn run<O: Observer>(self, start: u32, observer: &mut O) -> Result {
        type Data<'a, O> = (&'a Machine, &'a mut O);
        extern "C" fn block<O: Observer>(_: *mut c_void, at: u64, len: u32, data: &mut Data<O>) {
            data.1.block(at as u32, len);
        }
        extern "C" fn access<O: Observer>(
            _: *mut c_void,
            _kind: c_int,
            address: u64,
            _len: c_int,
            _value: i64,
            data: &mut Data<O>,
        ) {
            data.1.access(address as u32);
        }
        extern "C" fn interrupt<O: Observer>(engine: *mut c_void, _: u32, data: &mut Data<O>) {
            if !data.1.interrupt(data.0) {
                // SAFETY: the engine is the running one.
                unsafe { uc_emu_stop(engine) };
            }
        }

        let mut data: Data<O> = (&self, observer);
        let data = (&raw mut data).cast();
        for (events, callback) in [
            (ON_BLOCK, block::<O> as *const ()),
            (ON_ACCESS, access::<O> as _),
            (ON_INTERRUPT, interrupt::<O> as _),
        ] {
            // SAFETY: each callback has the signature of its event. They run one at a time, and
            // only in the call below, which `data` outlives.
            succeeded(unsafe { uc_hook_add(self.0, &mut 0, events, callback, data, 1, 0) })?;
        }
        // SAFETY: see the type.
        succeeded(unsafe { uc_emu_start(self.0, start.into(), u32::MAX.into(), 0, 0) })
            .map_err(|error| format!("{error} at {:#x}", self.get(Register::Pc)).into())
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: nothing uses the engine afterwards.
        unsafe { uc_close(self.0) };
    }
}
