//! One file for each command.

pub mod batch;
mod cert;
mod completions;
mod curve_check;
mod curve_generate;
mod curve_list;
mod curve_show;
mod decrypt;
mod derive;
mod ecqv;
mod encrypt;
pub mod handshake;
mod inspect;
mod key_check;
mod key_convert;
mod key_generate;
mod key_public;
mod key_tweak;
mod recover;
mod sign;
mod signature_convert;
mod speed;
mod verify;

use clap::Subcommand;

use crate::failure::{Failure, Status};

#[derive(Subcommand)]
pub enum Command {
    /// Make, show, convert and check keys
    #[command(subcommand)]
    Key(KeyCommand),
    /// Sign a file or a digest with ECDSA, BIP340 or SM2
    Sign(sign::Sign),
    /// Verify the signature of a file or a digest
    Verify(verify::Verify),
    /// Convert signatures
    #[command(subcommand)]
    Signature(SignatureCommand),
    /// Find the public key that made a signature
    Recover(recover::Recover),
    /// Derive the secret shared with a peer by ECDH or ECMQV
    Derive(derive::Derive),
    /// Encrypt a file to a public key with ECIES or SM2
    Encrypt(encrypt::Encrypt),
    /// Decrypt a file with a private key
    Decrypt(decrypt::Decrypt),
    /// Authenticate a device and a server to each other over TCP
    #[command(subcommand)]
    Handshake(handshake::Handshake),
    /// Request, issue and verify X.509 certificates
    #[command(subcommand)]
    Cert(cert::Cert),
    /// Request, issue and use implicit certificates
    #[command(subcommand)]
    Ecqv(ecqv::Ecqv),
    /// Sign, verify, recover or derive for each record of a table or a JSON Lines file
    #[command(subcommand)]
    Batch(batch::Batch),
    /// Say what a key, certificate, signature or parameter file is
    Inspect(inspect::Inspect),
    /// List, show, check and make curves
    #[command(subcommand)]
    Curve(CurveCommand),
    /// Time the operations on this machine
    Speed(speed::Speed),
    /// Write the completion script for a shell
    Completions(completions::Completions),
}

#[derive(Subcommand)]
pub enum KeyCommand {
    /// Make a private key, as PKCS#8 PEM
    Generate(key_generate::Generate),
    /// Write the public key of a key
    Public(key_public::Public),
    /// Write the same key in another format, or under another passphrase
    Convert(key_convert::Convert),
    /// Validate a key
    Check(key_check::Check),
    /// Add a tweak to a key of BIP340, as Taproot does
    Tweak(key_tweak::Tweak),
}

#[derive(Subcommand)]
pub enum SignatureCommand {
    /// Write the same signature in another format
    Convert(signature_convert::Convert),
}

#[derive(Subcommand)]
pub enum CurveCommand {
    /// List the named curves
    List(curve_list::List),
    /// Show a curve's parameters, or write them as a file
    Show(curve_show::Show),
    /// Run each validity and security check on a curve
    Check(curve_check::Check),
    /// Make a verifiably random curve; needs PARI/GP
    Generate(curve_generate::Generate),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Key(KeyCommand::Generate(command)) => command.run(),
            Self::Key(KeyCommand::Public(command)) => command.run(),
            Self::Key(KeyCommand::Check(command)) => command.run(),
            Self::Key(KeyCommand::Convert(command)) => command.run(),
            Self::Key(KeyCommand::Tweak(command)) => command.run(),
            Self::Ecqv(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Sign(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Signature(SignatureCommand::Convert(command)) => command.run(),
            Self::Recover(command) => command.run(),
            Self::Derive(command) => command.run(),
            Self::Encrypt(command) => command.run(),
            Self::Decrypt(command) => command.run(),
            Self::Handshake(command) => command.run(),
            Self::Cert(command) => return command.run(),
            Self::Batch(command) => return command.run(),
            Self::Curve(CurveCommand::List(command)) => command.run(),
            Self::Curve(CurveCommand::Show(command)) => command.run(),
            Self::Curve(CurveCommand::Check(command)) => command.run(),
            Self::Curve(CurveCommand::Generate(command)) => command.run(),
            Self::Speed(command) => command.run(),
        }?;
        Ok(Status::Done)
    }
}

/// glibc gives freed memory back to the system unless it has once seen a larger block freed. Each
/// batch would then fault its pages in again.
fn keep_pages() {
    drop(secant::memory::if_available(4 << 20));
}
