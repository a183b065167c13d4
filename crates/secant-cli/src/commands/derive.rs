//! `secant derive`

use clap::Args;
use secant::{Error, PublicKey, SecretKey, SharedSecret};

use crate::{failure::Failure, input::Input, options::Keys, output::Output};

#[derive(Args)]
pub struct Derive {
    /// Your private key
    #[arg(long)]
    key: Input,
    /// The peer's public key
    #[arg(long, value_name = "KEY")]
    peer: Input,
    /// Multiply by the curve's cofactor too, as SP 800-56A does
    #[arg(long)]
    cofactor: bool,
    /// Write hex instead of binary
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    output: Output,
}

impl Derive {
    pub fn run(self) -> Result<(), Failure> {
        let sink = self.output.binary_or_hex(self.hex)?.secret();
        let key = self.keys.secret(&self.key)?;
        let peer = Keys::beside(&key).public(&self.peer)?;
        let secret = agree(&key, &peer, self.cofactor).map_err(|error| self.peer.blame(error))?;
        sink.finish_with(secret.as_bytes())
    }
}

fn agree(key: &SecretKey, peer: &PublicKey, cofactor: bool) -> Result<SharedSecret, Error> {
    if cofactor {
        key.derive_cofactor(peer)
    } else {
        key.derive(peer)
    }
}
