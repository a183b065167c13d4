//! PARI/GP as a child process that answers one line with one line.

use std::{
    io::{BufRead, BufReader, ErrorKind, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use secant::text::{decode_hex, encode_hex};

use crate::failure::Failure;

const INSTALL: &str = "install PARI/GP 2.13 or later with its SEA data, and put `gp` on the PATH \
                       (on Debian: apt-get install pari-gp pari-seadata)";

/// Dropping it ends the child. If we are killed instead, the child meets the end of its input.
pub struct Gp {
    child: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Gp {
    pub fn start() -> Result<Self, Failure> {
        let mut child = Command::new("gp")
            // It reads none of the user's settings, and exits at an error that it does not catch.
            .args(["--quiet", "--fast", "-D", "colors=no", "-D", "recover=0"])
            .args(["-D", "parisize=64M", "-D", "parisizemax=2G"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => trouble("not found, and it is needed to count points"),
                _ => trouble(&format!("cannot be started: {error}")),
            })?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (requests, answers) = pipes.expect("both are piped");
        let mut gp = Self {
            child,
            requests,
            answers: BufReader::new(answers),
        };
        gp.send(include_str!("search.gp"))?;
        Ok(gp)
    }

    /// Calls a function of `search.gp`, and returns big-endian integers.
    pub fn ask(&mut self, call: &str) -> Result<Vec<Vec<u8>>, Failure> {
        self.send(&format!("answer(() -> {call})\n"))?;
        let mut line = String::new();
        let _ = self.answers.read_line(&mut line);
        let mut words = line.split_whitespace();
        let integers = match words.next() {
            Some("ok") => words.map(parse_integer).collect(),
            Some("error") => {
                let name = words.next().unwrap_or_default();
                return Err(trouble(&format!("failed with the error {name}")));
            }
            _ => None,
        };
        integers.ok_or_else(|| trouble("stopped, or gave an answer that cannot be read"))
    }

    fn send(&mut self, text: &str) -> Result<(), Failure> {
        let sent = self.requests.write_all(text.as_bytes());
        sent.map_err(|_| trouble("stopped, or gave an answer that cannot be read"))
    }
}

impl Drop for Gp {
    fn drop(&mut self) {
        // These fail only if it has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn trouble(cause: &str) -> Failure {
    Failure::error(cause).about("gp").advise(INSTALL)
}

pub fn hex(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&encode_hex(bytes)).into_owned()
}

fn parse_integer(digits: &str) -> Option<Vec<u8>> {
    let width = digits.len().next_multiple_of(2);
    decode_hex(format!("{digits:0>width$}").as_bytes()).map(|bytes| bytes.to_vec())
}
