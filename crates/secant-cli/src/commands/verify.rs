//! `secant verify`

use clap::Args;

use crate::{
    failure::Failure,
    input::Input,
    options::{Keys, Message},
    output::Output,
    signatures::Verifying,
};

#[derive(Args)]
pub struct Verify {
    /// The signer's public or private key
    #[arg(long)]
    key: Input,
    /// The signature: a file in binary, hex or base64
    #[arg(long, value_name = "SIG")]
    signature: Input,
    #[command(flatten)]
    message: Message,
    #[command(flatten)]
    verifying: Verifying,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    output: Output,
}

impl Verify {
    pub fn run(self) -> Result<(), Failure> {
        self.output.text()?.finish_with_verdict(self.check())
    }

    fn check(&self) -> Result<String, Failure> {
        let blame = |failure: Failure| self.signature.blame(failure);
        let key = self.keys.public(&self.key)?;
        let readings = self.verifying.read_file(key.curve(), &self.signature)?;
        let digest = self.message.digest(key.curve())?;
        self.verifying
            .verify(&key, &digest, &readings)
            .map_err(blame)?;
        Ok("valid".to_owned())
    }
}
