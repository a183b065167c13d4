//! The Python package, always as an installed wheel.

use std::path::Path;

use crate::command::{Run, cargo, program, root, target_dir};
use crate::wheel::{AS_TESTED, Environment, PACKAGE, wheel_in};
use crate::{Result, files};

const WIPING: &str = "checks/wiping/python";

const FIRST_USE: &str = "import secant; key = secant.SecretKey.generate('K-283'); \
    key.public_key().verify(key.sign(b'm'), b'm'); print(secant.__file__, secant.backend())";

/// The commands are scanned here too, since the package works out the secrets to look for.
pub fn check() -> Result {
    let environment = Environment::clean(target_dir().join("python"))?;
    let wheel = environment.build_wheel(AS_TESTED)?;
    environment.install_wheel(&wheel)?;
    use_alone(&environment, &std::env::temp_dir())?;
    test(&environment, &wheel, root())?;
    scan_commands(&environment, &super::tests::build_commands()?)?;
    let ruff = format!("--no-cache {PACKAGE} {WIPING}");
    [
        &format!("-m ruff check {ruff}"),
        &format!("-m ruff format --check {ruff}"),
        "-m mypy",
        &format!("-m mypy {WIPING}"),
        "-m mypy.stubtest secant --mypy-config-file pyproject.toml",
    ]
    .into_iter()
    .try_for_each(|arguments| environment.python(arguments).run())
}

/// Each way to install the last commit, from outside the checkout. It leaves the wheel in
/// `target/python-release/dist`.
pub fn release() -> Result {
    files::outside("python", install_by_each_route)
}

fn install_by_each_route(outside: &Path) -> Result {
    // Cargo goes by the times of files. This clone is older than the one that pip makes of it, so the
    // later routes reuse the first one's build. That would be wrong for any other source, so the
    // build has a folder of its own.
    let (clone, build) = (outside.join("clone"), target_dir().join("python-release"));
    program("git", "clone --quiet .").arg(&clone).run()?;
    let clean = || Environment::clean(outside.join("environment"));
    let url = format!("git+file://{}", clone.display());
    for (source, folder) in [(&*url, outside), (".", &clone)] {
        let environment = clean()?;
        environment
            .install("")
            .arg(source)
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", &build)
            .run()?;
        use_alone(&environment, outside)?;
    }

    let (environment, dist) = (clean()?, build.join("dist"));
    if dist.exists() {
        std::fs::remove_dir_all(&dist)?;
    }
    environment
        .python("-m pip wheel --quiet --disable-pip-version-check --no-deps . --wheel-dir")
        .arg(&dist)
        .current_dir(&clone)
        .env("CARGO_TARGET_DIR", &build)
        .run()?;
    let wheel = wheel_in(&dist)?;
    environment.install_wheel(&wheel)?;
    use_alone(&environment, outside)?;
    test(&environment, &wheel, &clone)?;
    let mut commands = cargo("build --release -p secant-cli -p secant-pgp");
    commands.current_dir(&clone);
    commands.env("CARGO_TARGET_DIR", &build).run()?;
    scan_commands(&environment, &build.join("release"))
}

fn scan_commands(environment: &Environment, folder: &Path) -> Result {
    let mut scan = environment.python(&format!("{WIPING}/commands.py"));
    scan.arg(folder).run()
}

/// Before anything that it might lean on is installed.
fn use_alone(environment: &Environment, folder: &Path) -> Result {
    let mut python = environment.python("-I -c");
    python.arg(FIRST_USE).current_dir(folder).run()
}

fn test(environment: &Environment, wheel: &Path, checkout: &Path) -> Result {
    environment
        .install(&format!(
            "--only-binary :all: -r {PACKAGE}/tests/requirements.txt"
        ))
        .arg(format!("{}[dask]", wheel.display()))
        .current_dir(checkout)
        .run()?;
    environment
        .python("-m pytest --quiet")
        .current_dir(checkout)
        .run()?;
    environment
        .python(&format!("{WIPING}/check.py"))
        .current_dir(checkout)
        .run()
}
