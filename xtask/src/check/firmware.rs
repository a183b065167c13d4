//! Builds the verify-only image, looks at what it links, and runs it under QEMU.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::command::{Run, cargo, program, target_dir};
use crate::{Result, tools};

const TARGET: &str = "thumbv7em-none-eabi";

/// A key, a digest and a signature, laid out as the images' `Request`, and made by OpenSSL.
const SIGNED_REQUEST: &[u8; 161] = include_bytes!("../../../firmware/request.bin");
const REQUEST_ADDRESS: u32 = 0x2000_0000;
const VALID: i32 = 0;
const INVALID: i32 = 2;

pub fn check() -> Result {
    tools::QEMU.require()?;
    cargo_for_device("build")?.run()?;
    expect_contents("verify", &["P-256", "verification"])?;
    expect_contents("control", &["P-224", "signing", "allocator"])?;
    expect_verdict("a good signature", SIGNED_REQUEST, VALID)?;
    for (part, offset) in [("key", 64), ("digest", 96), ("signature", 160)] {
        let mut request = *SIGNED_REQUEST;
        request[offset] ^= 1;
        expect_verdict(&format!("a changed {part}"), &request, INVALID)?;
    }
    Ok(())
}

/// Uses the target's prebuilt `core`, or else builds it from `rust-src`.
pub fn cargo_for_device(subcommand: &str) -> Result<Command> {
    let sysroot = program("rustc", "--print sysroot").read()?;
    let has = |folder| {
        Path::new(sysroot.trim())
            .join("lib/rustlib")
            .join(folder)
            .exists()
    };
    let mut command = cargo(subcommand);
    command.args([
        "--release",
        "--manifest-path",
        "firmware/Cargo.toml",
        "--target",
        TARGET,
    ]);
    if !has(TARGET) {
        if has("src/rust/library") {
            command
                .env("RUSTC_BOOTSTRAP", "1")
                .arg("-Zbuild-std=core,alloc");
        } else {
            program("rustup", "target add").arg(TARGET).run()?;
        }
    }
    Ok(command)
}

fn image(name: &str) -> PathBuf {
    target_dir().join(TARGET).join("release").join(name)
}

fn expect_contents(name: &str, expected: &[&str]) -> Result {
    let report = cargo("run --quiet -p secant-image --")
        .arg(image(name))
        .read()?;
    let lines: Vec<&str> = report.lines().collect();
    let (size, contents) = lines.split_first().ok_or("secant-image printed nothing")?;
    println!("{name}: {size}; links {}", contents.join(", "));
    if contents != expected {
        return Err(format!("the {name} image links {contents:?}, not {expected:?}").into());
    }
    Ok(())
}

fn expect_verdict(case: &str, request: &[u8], expected: i32) -> Result {
    let file = image("request.bin");
    std::fs::write(&file, request)?;
    let status = program(
        "timeout",
        "60 qemu-system-arm -machine mps2-an386 -display none -semihosting",
    )
    .args(["-kernel", "verify", "-device"])
    .arg(format!(
        "loader,file=request.bin,addr={REQUEST_ADDRESS:#x},force-raw=on"
    ))
    .current_dir(image(""))
    .stdin(Stdio::null())
    .status()?;
    if status.code() != Some(expected) {
        return Err(format!("on {case} the image ended with {status}, not {expected}").into());
    }
    println!(
        "verify: {} {case}",
        if expected == VALID {
            "accepts"
        } else {
            "refuses"
        }
    );
    Ok(())
}
