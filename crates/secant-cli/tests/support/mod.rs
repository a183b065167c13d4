//! Runs programs in a folder of their own.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use tempfile::TempDir;

pub const SECANT: &str = env!("CARGO_BIN_EXE_secant");

pub struct Folder(TempDir);

/// A finished run.
#[derive(Debug)]
pub struct Run {
    command: String,
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace());
        command
    }

    pub fn secant(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(SECANT, arguments))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let Output {
            status,
            stdout,
            stderr,
        } = command
            .output()
            .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        Self {
            command: format!("{command:?}"),
            status: status.code(),
            stdout,
            stderr: String::from_utf8(stderr).unwrap(),
        }
    }

    /// Asserts success, and gives standard output.
    #[track_caller]
    pub fn ok(self) -> Vec<u8> {
        assert_eq!(self.status, Some(0), "{}: {}", self.command, self.stderr);
        self.stdout
    }

    /// Asserts the exit status and a part of the message.
    #[track_caller]
    pub fn fails(self, status: i32, words: &str) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "{}: {}",
            self.command,
            self.stderr
        );
        assert!(
            self.stderr.contains(words),
            "{}: {}",
            self.command,
            self.stderr
        );
        self
    }
}
