//! The Python package: building its wheel, its benchmark and its fuzzer.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::command::{Run, cargo, program, target_dir};
use crate::{Result, tools};

pub const PACKAGE: &str = "crates/secant-py";

/// The dev profile, which shares the kernels with `cargo test`.
pub const AS_TESTED: &str = "--profile dev --features extension,as-tested";

const MATURIN: &str = "maturin==1.16.0";

/// A virtual environment.
pub struct Environment(PathBuf);

impl Environment {
    /// One that holds only pip, whatever was in `folder`.
    pub fn clean(folder: PathBuf) -> Result<Self> {
        tools::VENV.require()?;
        program("python3", "-m venv --clear").arg(&folder).run()?;
        Ok(Self(folder))
    }

    /// Its interpreter, which sees no package from elsewhere.
    pub fn python(&self, arguments: &str) -> Command {
        let mut command = program(self.0.join("bin/python"), arguments);
        command.env_remove("PYTHONPATH");
        command
    }

    /// Few of the modules are ever imported, so they are compiled only then.
    pub fn install(&self, arguments: &str) -> Command {
        let install = "-m pip install --quiet --disable-pip-version-check --no-compile";
        self.python(&format!("{install} {arguments}"))
    }

    /// Installs a wheel without an index, which fails if it requires anything.
    pub fn install_wheel(&self, wheel: &Path) -> Result {
        self.install("--no-index").arg(wheel).run()
    }

    /// Builds the checkout's wheel with these arguments to maturin.
    pub fn build_wheel(&self, arguments: &str) -> Result<PathBuf> {
        self.install("--only-binary :all:").arg(MATURIN).run()?;
        let folder = self.0.join("wheel");
        program(self.0.join("bin/maturin"), &format!("build {arguments}"))
            .env("CARGO_TARGET_DIR", target_dir())
            .arg("--interpreter")
            .arg(self.0.join("bin/python"))
            .arg("--out")
            .arg(&folder)
            .run()?;
        wheel_in(&folder)
    }
}

/// The wheel in a folder that holds nothing else.
pub fn wheel_in(folder: &Path) -> Result<PathBuf> {
    let file = std::fs::read_dir(folder)?.next();
    Ok(file.ok_or("no wheel was built")??.path())
}

/// Runs the seeded tests of the reader of Arrow on new seeds.
pub fn fuzz_arrow(seconds: &str) -> Result {
    let environment = Environment::clean(target_dir().join("python-fuzz"))?;
    environment.install_wheel(&environment.build_wheel(AS_TESTED)?)?;
    let tools = format!("--only-binary :all: -c {PACKAGE}/tests/requirements.txt pyarrow pytest");
    environment.install(&tools).run()?;
    let mut script = environment.python(&format!("-B {PACKAGE}/tests/test_arrow_fuzz.py"));
    script.arg(seconds).run()
}

/// Times `wheel`, or else a release build of the checkout.
pub fn bench(wheel: Option<&str>) -> Result {
    for_benchmark(wheel)?
        .python(&format!("{PACKAGE}/bench/speed.py"))
        .run()
}

/// Times a table through the command line and through Python. The `arguments` go to the script.
pub fn bench_tables(arguments: &[&str]) -> Result {
    cargo("build --release -p secant-cli").run()?;
    for_benchmark(None)?
        .python(&format!("{PACKAGE}/bench/tables.py"))
        .arg(target_dir().join("release/secant"))
        .args(arguments)
        .run()
}

fn for_benchmark(wheel: Option<&str>) -> Result<Environment> {
    let environment = Environment::clean(target_dir().join("python-bench"))?;
    environment.install_wheel(&match wheel {
        Some(wheel) => std::path::absolute(wheel)?,
        None => environment.build_wheel("--release")?,
    })?;
    let peers = format!("--only-binary :all: -r {PACKAGE}/bench/requirements.txt");
    environment.install(&peers).run()?;
    Ok(environment)
}
