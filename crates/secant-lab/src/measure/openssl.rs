//! RSA and DSA, timed through OpenSSL's command.

use std::{cell::RefCell, collections::BTreeMap, path::PathBuf, process::Command, time::Instant};

use crate::{Error, Result, error::refuse};

/// The command, and what it has measured so far.
pub struct OpenSsl {
    program: PathBuf,
    measured: RefCell<BTreeMap<String, [f64; 2]>>,
}

impl OpenSsl {
    /// The command at that path, or of that name on the search path.
    pub fn new(program: PathBuf) -> Self {
        Self {
            program,
            measured: RefCell::default(),
        }
    }

    fn run(&self, arguments: &str) -> Result<String> {
        let program = self.program.display();
        let output = Command::new(&self.program).args(arguments.split(' ')).output().map_err(|error| {
            Error(format!(
                "RSA and DSA are timed through the command `{program}`, which did not start: {error}. Install OpenSSL"
            ))
        })?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            refuse!("`{program} {arguments}` failed: {:?}", message.trim());
        }
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }

    /// The name and number of the release.
    pub fn version(&self) -> Result<String> {
        let printed = self.run("version")?;
        let words: Vec<_> = printed.split_whitespace().take(2).collect();
        Ok(words.join(" ").escape_debug().to_string())
    }

    /// The seconds to sign and to verify, for a name of `openssl speed` such as `rsa1024`.
    pub fn sign_and_verify(&self, algorithm: &str) -> Result<[f64; 2]> {
        if let Some(&times) = self.measured.borrow().get(algorithm) {
            return Ok(times);
        }
        let printed = self.run(&format!("speed -mr -seconds 1 {algorithm}"))?;
        // +F2 for RSA and +F3 for DSA, then an index, the size, and the two rates.
        let line = printed
            .lines()
            .find(|line| line.starts_with("+F2:") || line.starts_with("+F3:"));
        let rates = line.into_iter().flat_map(|line| line.split(':').skip(3));
        let rates: Vec<f64> = rates
            .map_while(|rate| rate.trim().parse().ok())
            .take_while(|&rate| rate > 0.0)
            .collect();
        let [sign, verify, ..] = rates[..] else {
            refuse!("`openssl speed` gave no rates for {algorithm}");
        };
        let times = [1.0 / sign, 1.0 / verify];
        self.measured.borrow_mut().insert(algorithm.into(), times);
        Ok(times)
    }

    /// The mean seconds to make an RSA key, with the start of the command.
    pub fn rsa_key_generation(&self, bits: usize, runs: usize) -> Result<f64> {
        let began = Instant::now();
        for _ in 0..runs {
            self.run(&format!(
                "genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:{bits}"
            ))?;
        }
        Ok(began.elapsed().as_secs_f64() / runs as f64)
    }
}
