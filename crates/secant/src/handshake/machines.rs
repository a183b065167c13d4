//! The two sides of the pattern XX, a type for each state:
//!
//! ```text
//! device → e
//!        ← e, ee, s, es, the server's certificate
//!        → s, se, the device's certificate
//!        ← an empty record
//! ```

use core::fmt;

use rand_core::TryCryptoRng;

use super::{
    Certificate, Credentials, Message, Refusal, Role, Session, certificate,
    noise::{SymmetricState, TAG_LEN},
    process::Process,
    suite::{VERSION, curve_name},
};
use crate::{Error, PublicKey, SecretKey};

const PROLOGUE_LABEL: &[u8] = b"secant handshake";

/// A device that waits for the second message.
pub struct Device<'a> {
    transcript: Transcript<'a>,
    ephemeral: SecretKey,
}

/// A device that has authenticated the server, and waits to hear that it is accepted in turn.
#[derive(Debug)]
pub struct PendingDevice(Session);

/// A server that waits for the third message.
pub struct Server<'a> {
    transcript: Transcript<'a>,
    ephemeral: SecretKey,
}

impl<'a> Device<'a> {
    /// Begins a handshake, and gives the first message.
    pub fn start<R>(credentials: &'a Credentials, rng: &mut R) -> Result<(Self, Message), Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        let (mut transcript, mut first) = (Transcript::new(credentials), Message::new());
        let ephemeral = transcript.write_ephemeral(&mut first, rng)?;
        transcript.mix_empty_payload();
        Ok((
            Self {
                transcript,
                ephemeral,
            },
            first,
        ))
    }

    /// Checks the second message and the server's certificate at `now`, in Unix time, and gives the
    /// third. That holds the device's identity: to accept only some servers, look at
    /// [`PendingDevice::peer`] before you send it.
    ///
    /// # Errors
    ///
    /// [`Error::Handshake`] says which check the peer failed. [The module](super) has an example.
    pub fn answer(self, second: &[u8], now: u64) -> Result<(PendingDevice, Message), Error> {
        let Self {
            mut transcript,
            ephemeral,
        } = self;
        let (credentials, process) = (transcript.credentials, transcript.process);
        process.require_current()?;
        let (point, proof) = second
            .split_at_checked(credentials.point.len())
            .ok_or(Refusal::MessageLength)?;
        let remote = transcript.read_ephemeral(point)?;
        transcript.mix_agreement(&ephemeral, &remote)?;
        let server = transcript.read_proof(proof, &ephemeral, Role::Server, now)?;

        let mut third = Message::new();
        transcript.write_proof(&remote, &mut third)?;
        let [sending, receiving] = transcript.state.split();
        Ok((
            PendingDevice(Session::new(server, sending, receiving, process)),
            third,
        ))
    }
}

impl PendingDevice {
    /// The server's certificate, which has been checked.
    pub fn peer(&self) -> &Certificate {
        self.0.peer()
    }

    /// Checks the server's first record, with which the session begins.
    pub fn finish(mut self, welcome: &[u8]) -> Result<Session, Error> {
        self.0.read_welcome(welcome)?;
        Ok(self.0)
    }
}

impl<'a> Server<'a> {
    /// Takes a device's first message, and gives the second.
    ///
    /// # Errors
    ///
    /// [`Error::Handshake`] says which check the peer failed. [The module](super) has an example.
    pub fn respond<R>(
        credentials: &'a Credentials,
        first: &[u8],
        rng: &mut R,
    ) -> Result<(Self, Message), Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        let (mut transcript, mut second) = (Transcript::new(credentials), Message::new());
        let remote = transcript.read_ephemeral(first)?;
        transcript.mix_empty_payload();
        let ephemeral = transcript.write_ephemeral(&mut second, rng)?;
        transcript.mix_agreement(&ephemeral, &remote)?;
        transcript.write_proof(&remote, &mut second)?;
        Ok((
            Self {
                transcript,
                ephemeral,
            },
            second,
        ))
    }

    /// Checks the third message and the device's certificate at `now`, in Unix time. It gives the
    /// session and its first record, which tells the device that it is accepted: to accept only some
    /// devices, look at [`Session::peer`] before you send it.
    ///
    /// # Errors
    ///
    /// [`Error::Handshake`] says which check the peer failed. [The module](super) has an example.
    pub fn finish(self, third: &[u8], now: u64) -> Result<(Session, Message), Error> {
        let Self {
            mut transcript,
            ephemeral,
        } = self;
        let process = transcript.process;
        process.require_current()?;
        let device = transcript.read_proof(third, &ephemeral, Role::Device, now)?;
        let [receiving, sending] = transcript.state.split();
        let mut session = Session::new(device, sending, receiving, process);
        let welcome = session.write_welcome();
        Ok((session, welcome))
    }
}

/// The steps that both sides take.
struct Transcript<'a> {
    credentials: &'a Credentials,
    state: SymmetricState,
    process: Process,
}

impl<'a> Transcript<'a> {
    fn new(credentials: &'a Credentials) -> Self {
        let mut state = SymmetricState::new(curve_name(credentials.key.curve()));
        state.mix_hash(&[PROLOGUE_LABEL, &[VERSION], &credentials.curve_hash]);
        Self {
            credentials,
            state,
            process: Process::current(),
        }
    }

    fn mix_empty_payload(&mut self) {
        self.state.mix_hash(&[]);
    }

    fn mix_agreement(&mut self, own: &SecretKey, remote: &PublicKey) -> Result<(), Error> {
        self.state.mix_key(own.derive(remote)?.as_bytes());
        Ok(())
    }

    fn write_ephemeral<R>(&mut self, message: &mut Message, rng: &mut R) -> Result<SecretKey, Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        let key = SecretKey::generate_with_rng(self.credentials.key.curve().clone(), rng)?;
        let point = key.public_key().to_sec1(self.credentials.compresses_points);
        message.grow(point.len()).copy_from_slice(&point);
        self.state.mix_hash(&[&point]);
        Ok(key)
    }

    fn read_ephemeral(&mut self, point: &[u8]) -> Result<PublicKey, Refusal> {
        self.state.mix_hash(&[point]);
        self.decode(point)
    }

    /// Our key, then our certificate under its agreement with the peer's ephemeral key.
    fn write_proof(&mut self, remote: &PublicKey, message: &mut Message) -> Result<(), Error> {
        let Credentials {
            key,
            certificate,
            point,
            ..
        } = self.credentials;
        self.state.encrypt_and_hash(point, message);
        self.mix_agreement(key, remote)?;
        self.state.encrypt_and_hash(certificate.as_bytes(), message);
        Ok(())
    }

    /// The peer's key and certificate. That the certificate decrypts shows that it holds the key.
    fn read_proof(
        &mut self,
        proof: &[u8],
        ephemeral: &SecretKey,
        role: Role,
        now: u64,
    ) -> Result<Certificate, Error> {
        let Credentials {
            authority,
            curve_hash,
            point,
            ..
        } = self.credentials;
        let (key, payload) = proof
            .split_at_checked(point.len() + TAG_LEN)
            .filter(|(_, payload)| {
                (TAG_LEN..=TAG_LEN + certificate::MAX_LEN).contains(&payload.len())
            })
            .ok_or(Refusal::MessageLength)?;
        let key = self.state.decrypt_and_hash(key)?;
        let key = self.decode(&key)?;
        self.mix_agreement(ephemeral, &key)?;
        let payload = self.state.decrypt_and_hash(payload)?;
        let certificate = Certificate::from_bytes(key.curve().clone(), &payload)
            .map_err(|_| Refusal::MalformedCertificate)?;
        certificate.check(authority, curve_hash, &key, role, now)?;
        Ok(certificate)
    }

    /// The length admits only the agreed form of point.
    fn decode(&self, point: &[u8]) -> Result<PublicKey, Refusal> {
        if point.len() != self.credentials.point.len() {
            return Err(Refusal::MessageLength);
        }
        PublicKey::from_sec1(self.credentials.key.curve().clone(), point)
            .map_err(|_| Refusal::InvalidPoint)
    }
}

impl fmt::Debug for Device<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").finish_non_exhaustive()
    }
}

impl fmt::Debug for Server<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").finish_non_exhaustive()
    }
}
