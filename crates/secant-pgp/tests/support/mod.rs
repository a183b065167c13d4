//! Runs programs in a folder of their own.

// Each test program uses a part.
#![allow(dead_code)]

pub mod by_hand;

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Command, Stdio},
};

use pgp::{
    packet::{Packet, PacketParser},
    ser::Serialize,
};
use tempfile::TempDir;

pub const MESSAGE: &[u8] = b"reading 42\r\n\xff\x00\n";

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    command: String,
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Folder {
    /// With `MESSAGE` in `message` and a password in `password`.
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("message", MESSAGE);
        folder.write("password", "pass-w\u{f6}rd\n");
        folder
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

    /// Reads what a command wrote, and removes it for the next.
    pub fn take(&self, name: &str) -> String {
        let text = String::from_utf8(self.read(name)).unwrap();
        fs::remove_file(self.path(name)).unwrap();
        text
    }

    /// `line` is split at spaces. As in a shell, `<NAME` is the input and `>NAME` gets the output.
    pub fn run(&self, mut command: Command, line: &str) -> Run {
        command.current_dir(self.0.path()).stdin(Stdio::null());
        for word in line
            .split_whitespace()
            .filter(|word| !word.starts_with('>'))
        {
            match word.strip_prefix('<') {
                Some(name) => command.stdin(File::open(self.path(name)).unwrap()),
                None => command.arg(word),
            };
        }
        let output = command
            .output()
            .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        if let Some((_, name)) = line.split_once(" >") {
            self.write(name, &output.stdout);
        }
        Run {
            command: line.to_owned(),
            code: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    pub fn sop(&self, line: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_secant-pgp"));
        // The `pgp` crate would otherwise record a backtrace in each error.
        command
            .env("RUST_LIB_BACKTRACE", "0")
            .env("PASSWORD", "pass-w\u{f6}rd");
        self.run(command, line)
    }

    /// Makes `NAME.key` and `NAME.cert`.
    pub fn generate(&self, name: &str, options: &str, armor: &str) {
        self.sop(&format!(
            "generate-key {options} {armor} {name}@example.org >{name}.key"
        ))
        .ok();
        self.sop(&format!("extract-cert {armor} <{name}.key >{name}.cert"))
            .ok();
    }

    /// Of a binary file.
    pub fn packets(&self, name: &str) -> Vec<Packet> {
        PacketParser::new(&self.read(name)[..])
            .map(Result::unwrap)
            .collect()
    }

    pub fn write_packets<'a>(&self, name: &str, packets: impl IntoIterator<Item = &'a Packet>) {
        let bytes = packets
            .into_iter()
            .flat_map(|packet| packet.to_bytes().unwrap());
        self.write(name, bytes.collect::<Vec<_>>());
    }
}

impl Run {
    /// Asserts success, and gives standard output.
    #[track_caller]
    pub fn ok(self) -> Vec<u8> {
        assert_eq!(self.code, Some(0), "{}: {}", self.command, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn text(self) -> String {
        String::from_utf8(self.ok()).unwrap()
    }

    /// Asserts the exit code, a part of the message, and that there was no output.
    #[track_caller]
    pub fn fails(self, code: i32, words: &str) {
        assert!(
            self.code == Some(code) && self.stderr.contains(words) && self.stdout.is_empty(),
            "{self:?}"
        );
    }
}
