//! The product's handshake, to stand beside the protocol of Aydos et al.

use getrandom::SysRng;
use secant::{
    Curve, SecretKey,
    handshake::{Certificate, Credentials, Device, Role, Server},
};

use crate::Result;

/// A device and a server, each with an identity of 64 bits as in the paper.
pub struct Handshake {
    device: Credentials,
    server: Credentials,
    /// The bits that the device stores: its key, its certificate and the authority's key.
    pub storage: usize,
}

impl Handshake {
    /// Enrols both under a new authority.
    pub fn new(curve: &Curve) -> Result<Self> {
        let authority = SecretKey::generate(curve.clone())?;
        let enrol = |role| {
            let (key, trusted) = (SecretKey::generate(curve.clone())?, authority.public_key());
            let certificate = Certificate::issue(&authority, &key.public_key(), role, &[7; 8], 1)?;
            let bytes =
                curve.order_bytes() + certificate.as_bytes().len() + trusted.to_sec1(true).len();
            Result::Ok((Credentials::new(key, certificate, trusted)?, 8 * bytes))
        };
        let ((device, storage), (server, _)) = (enrol(Role::Device)?, enrol(Role::Server)?);
        Ok(Self {
            device,
            server,
            storage,
        })
    }

    /// Runs both sides. Returns the bits in the three messages and in the server's first record.
    pub fn run(&self) -> Result<[usize; 4]> {
        let (device, first) = Device::start(&self.device, &mut SysRng)?;
        let (server, second) = Server::respond(&self.server, &first, &mut SysRng)?;
        let (device, third) = device.answer(&second, 0)?;
        let (_, welcome) = server.finish(&third, 0)?;
        device.finish(&welcome)?;
        Ok([first, second, third, welcome].map(|message| 8 * message.len()))
    }
}
