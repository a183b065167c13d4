//! Under a cap on memory, a command either does its job or fails with a message, and leaves no file.

use std::fs;

use crate::{
    POINT, der, sample,
    support::{Folder, Run, SECANT},
};

/// Raises the cap until the command succeeds. `option` is `ulimit`'s, for the data or for all addresses.
fn sweep(folder: &Folder, option: &str, command: &str) {
    let run = |kilobytes: usize, command: &str| {
        let script = format!("ulimit {option} {kilobytes} && exec \"$0\" {command}");
        Run::of(folder.command("sh", "-c").args([&script, SECANT]))
    };
    let count_files = || fs::read_dir(folder.path(".")).unwrap().count();
    let (before, caps) = (count_files(), (2_000..400_000).step_by(1_500));
    // Below that the system cannot even load the program.
    let caps = caps.skip_while(|&cap| run(cap, "--version").status != Some(0));
    for (refusals, cap) in caps.enumerate() {
        let run = run(cap, &format!("{command} -o out"));
        if run.status == Some(0) {
            assert!(refusals > 0, "{command}");
            return fs::remove_file(folder.path("out")).unwrap();
        }
        assert!(
            run.stderr.contains("memory") || run.stderr.contains("thread"),
            "{run:?}"
        );
        assert!(run.stderr.starts_with("secant: "), "{run:?}");
        assert_eq!(run.status, Some(2));
        assert_eq!(count_files(), before);
    }
    panic!("{command} never fits");
}

#[test]
fn too_large_a_job_is_an_error() {
    let folder = sample();
    folder.write("large", vec![7; 3 << 20]);
    folder.write(
        "long.csv",
        format!("id,message\n1,{}\n", "7".repeat(3 << 20)),
    );
    let row = format!("P-256,{POINT},sample,{}\n", der());
    folder.write(
        "many.csv",
        format!("curve,key,message,signature\n{}", row.repeat(2000)),
    );
    folder
        .secant("encrypt --to key.pub --scheme hpke large -o sealed")
        .ok();
    let draft = secant::x509::Draft::new(
        "CN=Depot",
        &secant::PublicKey::load(&folder.read("key.pub")).unwrap(),
    );
    let key = secant::SecretKey::load(&folder.read("key.pem")).unwrap();
    let certificate = draft
        .unwrap()
        .authority()
        .self_signed(&key)
        .unwrap()
        .to_pem();
    folder.write("bundle", certificate.repeat(3000));
    folder.write("one", certificate);
    for (option, command) in [
        ("-d", "encrypt --to key.pub --scheme hpke large"),
        ("-v", "decrypt --key key.pem --scheme hpke sealed"),
        ("-d", "sign --key key.pem --hash ethereum-message large"),
        ("-d", "batch sign --key key.pem --threads 1 long.csv"),
        ("-v", "batch verify --threads 4 many.csv"),
        ("-d", "cert verify --ca bundle one"),
    ] {
        sweep(&folder, option, command);
    }
}

#[test]
fn a_stream_does_without_its_second_thread() {
    let folder = sample();
    folder.write("large", vec![7; 3 << 20]);
    let encrypt = |kilobytes: usize, file: &str| {
        let script =
            format!("ulimit -d {kilobytes} && exec \"$0\" encrypt --to key.pub {file} -o out");
        Run::of(folder.command("sh", "-c").args([&script, SECANT]))
    };
    let mut caps = (2_000..400_000).step_by(500);
    let least = caps.find(|&cap| encrypt(cap, "sample").status == Some(0));
    fs::remove_file(folder.path("out")).unwrap();
    // That is room for a chunk, and not for a thread.
    encrypt(least.unwrap() + 1_500, "large").ok();
    let opened = folder.secant("decrypt --key key.pem out").ok();
    assert!(opened == folder.read("large"));
}

/// Each thread would take 64 MB of addresses for a heap of its own, wherever so many are left.
#[test]
fn a_job_that_fits_a_low_cap_fits_the_higher_ones() {
    let folder = sample();
    folder.write("records", "{\"message\": \"reading\"}\n".repeat(300));
    for kilobytes in (60_000..200_000).step_by(5_000) {
        let command = "batch sign --key key.pem --threads 2 records";
        let script = format!("ulimit -v {kilobytes} && exec \"$0\" {command}");
        Run::of(folder.command("sh", "-c").args([&script, SECANT])).ok();
    }
}
