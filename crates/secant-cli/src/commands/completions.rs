//! `secant completions`

use clap::Args;
use clap_complete::Shell;

use crate::{failure::Failure, output::Output};

#[derive(Args)]
pub struct Completions {
    /// The shell to write for
    #[arg(ignore_case = true)]
    shell: Shell,
    #[command(flatten)]
    output: Output,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::interface(), "secant", &mut script);
        self.output.text()?.finish_with(&script)
    }
}
