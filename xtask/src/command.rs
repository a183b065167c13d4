//! Running programs from the project's root.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is inside the project")
}

/// Where every workspace of the project builds.
pub fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// `arguments` is split at spaces. Add paths with `arg`.
pub fn program(name: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(name);
    command
        .args(arguments.split_whitespace())
        .current_dir(root());
    // Each check names its back end itself.
    command.env_remove("SECANT_BACKEND");
    command
}

pub fn cargo(arguments: &str) -> Command {
    let mut command = program(env!("CARGO"), arguments);
    command.env("CARGO_TARGET_DIR", target_dir());
    command
}

/// Uses the target's prebuilt `library`, `core` or `std`, or else builds it from `rust-src`.
pub fn cargo_for_target(arguments: &str, target: &str, library: &str) -> Result<Command> {
    let sysroot = program("rustc", "--print sysroot").read()?;
    let rustlib = Path::new(sysroot.trim()).join("lib/rustlib");
    let mut command = cargo(&format!("{arguments} --target {target}"));
    if rustlib.join(target).exists() {
        return Ok(command);
    }
    if rustlib.join("src/rust/library").exists() {
        command.env("RUSTC_BOOTSTRAP", "1");
        command.arg(format!("-Zbuild-std={library}"));
    } else {
        program("rustup", "target add").arg(target).run()?;
    }
    Ok(command)
}

/// Runs two jobs at once, and fails if either does.
pub fn both(first: impl FnOnce() -> Result + Send, second: impl FnOnce() -> Result) -> Result {
    std::thread::scope(|scope| {
        let first = scope.spawn(first);
        let second = second();
        first.join().map_err(|_| "a job panicked")?.and(second)
    })
}

pub trait Run {
    /// Shows the command, runs it, and fails if it does.
    fn run(&mut self) -> Result;

    /// Returns what the command prints, and fails if it does.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result {
        eprintln!("$ {}", show(self));
        let began = Instant::now();
        self.stdout(Stdio::inherit()).read()?;
        if let seconds @ 10.. = began.elapsed().as_secs() {
            eprintln!("{seconds} s: {}", show(self));
        }
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.map_err(|error| format!("cannot start `{}`: {error}", show(self)))?;
        if !output.status.success() {
            return Err(format!("`{}` failed ({})", show(self), output.status).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn show(command: &Command) -> String {
    let settings = command
        .get_envs()
        .filter(|(name, _)| *name != "CARGO_TARGET_DIR")
        .filter_map(|(name, value)| Some(format!("{}={}", name.display(), value?.display())));
    let name = Path::new(command.get_program()).file_name().into_iter();
    let words = name
        .chain(command.get_args())
        .map(|word| word.display().to_string());
    settings.chain(words).collect::<Vec<_>>().join(" ")
}
