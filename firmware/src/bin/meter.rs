//! A device on QEMU's micro:bit that makes the handshake over its serial port, sends a reading, and prints
//! the server's answer. It is on P-256.
//!
//! The page holds four fields: its private scalar, its certificate, the authority's point, and the
//! time in eight bytes, lowest first.

#![no_std]
#![no_main]

use core::convert::Infallible;

use secant::handshake::{Certificate, Credentials, Device};
use secant::rand_core::{TryCryptoRng, TryRng, utils};
use secant::{Curve, Error, PublicKey, SecretKey};
use secant_firmware::{DONE, Fields, PAGE, REFUSED, host};

const MAX_FRAME: usize = 256;

fn report() -> Result<(), Error> {
    let [key, certificate, authority, time] = Fields(&PAGE).take();
    let credentials = Credentials::new(
        SecretKey::from_bytes(Curve::P256, key)?,
        Certificate::from_bytes(Curve::P256, certificate)?,
        PublicKey::from_sec1(Curve::P256, authority)?,
    )?;
    // Without a clock every certificate counts as expired.
    let now = time.try_into().map_or(u64::MAX, u64::from_le_bytes);
    let (port, mut frame, mut data) = (SerialPort::open(), [0; MAX_FRAME], [0; MAX_FRAME]);

    let (device, first) = Device::start(&credentials, &mut Noise)?;
    port.send(&first);
    let (device, third) = device.answer(port.receive(&mut frame), now)?;
    port.send(&third);
    let (mut sender, mut receiver) = device.finish(port.receive(&mut frame))?.split();

    port.send(sender.seal(b"reading 42\n", &mut frame)?);
    port.send(&sender.close());
    while let Some(answer) = receiver.open(port.receive(&mut frame), &mut data)? {
        answer.iter().copied().for_each(host::put);
    }
    receiver.finish()
}

// SAFETY: only the vector table uses this name.
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    host::exit(report().map_or(REFUSED, |()| DONE))
}

/// A register of the nRF51.
#[derive(Clone, Copy)]
struct Register(usize);

impl Register {
    fn read(self) -> u32 {
        // SAFETY: each register in this file exists on the nRF51, and no memory lies behind it.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: as for `read`.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }

    fn await_event(self) {
        while self.read() == 0 {}
        self.write(0);
    }
}

struct SerialPort;

impl SerialPort {
    const START_RECEIVING: Register = Register(0x4000_2000);
    const START_SENDING: Register = Register(0x4000_2008);
    const RECEIVED: Register = Register(0x4000_2108);
    const SENT: Register = Register(0x4000_211c);
    const ENABLE: Register = Register(0x4000_2500);
    const INPUT: Register = Register(0x4000_2518);
    const OUTPUT: Register = Register(0x4000_251c);

    fn open() -> Self {
        Self::ENABLE.write(4);
        Self::START_RECEIVING.write(1);
        Self::START_SENDING.write(1);
        Self
    }

    /// Each message follows its length, as on TCP.
    fn send(&self, message: &[u8]) {
        for &byte in (message.len() as u16).to_be_bytes().iter().chain(message) {
            Self::OUTPUT.write(byte.into());
            Self::SENT.await_event();
        }
    }

    /// A message that is too long is cut, and then fails to decrypt.
    fn receive<'a>(&self, frame: &'a mut [u8; MAX_FRAME]) -> &'a [u8] {
        let byte = || {
            Self::RECEIVED.await_event();
            Self::INPUT.read() as u8
        };
        let len = usize::from(u16::from_be_bytes([byte(), byte()]));
        let message = &mut frame[..len.min(MAX_FRAME)];
        message.fill_with(byte);
        message
    }
}

/// The chip's random source.
struct Noise;

impl Noise {
    const START: Register = Register(0x4000_d000);
    const READY: Register = Register(0x4000_d100);
    const REMOVE_BIAS: Register = Register(0x4000_d504);
    const VALUE: Register = Register(0x4000_d508);
}

impl TryRng for Noise {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        Self::REMOVE_BIAS.write(1);
        Self::START.write(1);
        bytes.fill_with(|| {
            Self::READY.await_event();
            Self::VALUE.read() as u8
        });
        Ok(())
    }
}

impl TryCryptoRng for Noise {}
