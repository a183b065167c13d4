//! Dates, descriptors, passwords and output files, and what messages say of them.
#![cfg(unix)]

mod support;

use std::{
    fs,
    io::{Read, Write},
    net::Shutdown,
    os::{
        fd::OwnedFd,
        unix::{
            fs::{PermissionsExt, symlink},
            net::UnixStream,
        },
    },
    process::{Child, Command, Stdio},
};

use crate::support::{
    Folder, MESSAGE, Run,
    by_hand::{BORN, Key},
};

const PROGRAM: &str = env!("CARGO_BIN_EXE_secant-pgp");
const DECRYPT: &str = "decrypt a.key --verify-with a.cert --verifications-out";

/// With `a.key`, `a.cert`, and `enc` signed by the one and encrypted to the other.
fn folder_with_message() -> Folder {
    let folder = Folder::new();
    folder.generate("a", "", "");
    folder
        .sop("encrypt --sign-with a.key a.cert <message >enc")
        .ok();
    folder
}

/// The script calls the program `sop`.
fn shell(folder: &Folder, script: &str) -> Run {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("sop() {{ \"$0\" \"$@\"; }}; {script}"),
        PROGRAM,
    ]);
    folder.run(command, "")
}

fn with_arguments(folder: &Folder, arguments: &[&str]) -> Run {
    let mut command = Command::new(PROGRAM);
    command.args(arguments);
    folder.run(command, "")
}

#[test]
fn dates_are_iso_8601() {
    let (folder, key) = (Folder::new(), Key::p256(1));
    folder.write("key", key.whole());
    folder.write("sig", key.on(BORN + 12 * 3600).sign(0, &[], MESSAGE));
    let verify = |bounds: String| folder.sop(&format!("verify {bounds} sig key <message"));
    for noon in [
        "2020-01-01T12:00:00Z",
        "2020-01-01T12:00:00+00:00",
        "20200101T120000Z",
        "2020-01-01T17:30:00+05:30",
        "20200101T070000-0500",
        "2020-01-01T13:00+01",
        "2020-01-01T12:00:00.000Z",
    ] {
        let verdict = verify(format!("--not-before {noon} --not-after {noon}")).text();
        assert!(verdict.starts_with("2020-01-01T12:00:00Z "));
    }
    verify("--not-before 1900-01-01T00:00:00Z --not-after 20200102".into()).ok();
    verify("--not-after 2020-01-01T12:59:59+01:00".into()).fails(3, "outside the times");
    // Without a zone a time has many readings.
    for unclear in ["2020-01-01T12:00:00", "01/02/2020", "2020-02-30"] {
        verify(format!("--not-after {unclear}")).fails(37, "a time in UTC");
    }
}

#[test]
fn a_descriptor_is_used_at_its_offset() {
    let folder = folder_with_message();
    folder.generate("b", "--signing-only --with-key-password password", "");
    folder.write(
        "lines",
        [&b"first\n"[..], &folder.read("password")].concat(),
    );
    shell(
        &folder,
        "{ read -r _ <&3; sop sign --with-key-password @FD:3 b.key; } 3<lines",
    )
    .ok();
    let script = format!("{{ echo before >&3; sop {DECRYPT} @FD:3 <enc; echo after >&3; }} 3>out");
    assert_eq!(shell(&folder, &script).ok(), MESSAGE);
    let lengths: Vec<_> = folder.take("out").lines().map(str::len).collect();
    assert_eq!(lengths, [6, 114, 5]);
    folder.sop("sign @FD:77").fails(61, "@FD:77");
    folder
        .sop(&format!("{DECRYPT} @FD:77 <enc"))
        .fails(1, "@FD:77");
}

#[test]
fn a_descriptor_may_be_a_socket() {
    let folder = folder_with_message();
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    ours.write_all(&folder.read("a.key")).unwrap();
    ours.shutdown(Shutdown::Write).unwrap();
    let script = "\"$0\" decrypt @FD:3 --verify-with a.cert --verifications-out @FD:3 3<&0 <enc";
    let output = Command::new("sh")
        .args(["-c", script, PROGRAM])
        .current_dir(folder.path(""))
        .stdin(OwnedFd::from(theirs))
        .output()
        .unwrap();
    assert_eq!(output.stdout, MESSAGE, "{output:?}");
    let mut verdict = String::new();
    ours.read_to_string(&mut verdict).unwrap();
    assert!(verdict.ends_with("mode:binary\n"));
}

#[test]
fn a_key_never_takes_the_place_of_the_data() {
    let folder = folder_with_message();
    for script in [
        "cat a.key | sop sign @FD:0",
        "cat a.cert | sop encrypt /dev/stdin",
        "sop sign @FD:3 <a.key 3<&0",
    ] {
        shell(&folder, script).fails(73, "standard input, which holds the data");
    }
    folder.sop("sign a.key <a.key").ok();
    shell(
        &folder,
        "echo word | sop generate-key --signing-only --with-key-password @FD:0",
    )
    .ok();
}

#[test]
fn no_message_repeats_a_key_or_a_password() {
    let folder = folder_with_message();
    let key = String::from_utf8(folder.read("a.key")).unwrap();
    let secret = key.lines().nth(3).unwrap();
    let [variable, profile, date, mode] =
        ["@ENV:", "--profile=", "--not-after=", "--as="].map(|start| format!("{start}{key}"));
    for (arguments, code) in [
        (&["sign", "--", &key][..], 61),
        (&["sign", &key], 37),
        (&["sign", &key.lines().skip(2).collect::<String>()], 61),
        (&["sign", &variable], 61),
        (&["sign", "a.key", &mode], 37),
        (&["verify", &date, "enc", "a.cert"], 37),
        (&["generate-key", &profile], 89),
        (&["extract-cert", "--", &key], 37),
        (&[&key], 37),
        (&["help", "--", &key], 69),
        (&["sign", "a.key", "--with-key-password", "hunter2"], 61),
        (&["sign", "a.key", "--with-key-password", "--hunter2"], 61),
        (
            &["sign", "a.key", "--with-key-password", "@ENV:hunter2"],
            61,
        ),
        (
            &["sign", "--with-key-password", "my", "hunter2", "a.key"],
            61,
        ),
        (&["generate-key", "--with-key-password", "@hunter2"], 71),
        (&["encrypt", "--with-password=hunter2", "a.cert"], 37),
    ] {
        let run = with_arguments(&folder, arguments);
        let repeats = run.stderr.contains(&secret[..20]) || run.stderr.contains("hunter2");
        assert!(run.code == Some(code) && !repeats, "{arguments:?}: {run:?}");
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let (folder, name) = (Folder::new(), "x\u{1b}[2J\u{202e}\nforged");
    for arguments in [
        &["sign", name][..],
        &[name],
        &["sign", "--as", name],
        &["sign", &format!("--{name}")],
    ] {
        let message = with_arguments(&folder, arguments).stderr;
        assert!(
            message.contains("forged") && !message.contains("\nforged"),
            "{message}"
        );
        assert!(!message.contains(['\u{1b}', '\u{202e}']), "{message}");
    }
}

#[test]
fn an_option_without_effect_is_an_error() {
    let folder = folder_with_message();
    for option in ["--verify-not-before", "--verify-not-after"] {
        folder
            .sop(&format!("decrypt {option} now a.key <enc"))
            .fails(19, "--verify-with");
    }
}

#[test]
fn a_password_is_the_same_in_utf_16() {
    let folder = Folder::new();
    let units = || "\u{feff}pass-w\u{f6}rd\r\n".encode_utf16();
    folder.write("little", Vec::from_iter(units().flat_map(u16::to_le_bytes)));
    folder.write("big", Vec::from_iter(units().flat_map(u16::to_be_bytes)));
    folder.generate("a", "--signing-only --with-key-password little", "");
    for name in ["password", "big"] {
        folder
            .sop(&format!("sign --with-key-password {name} a.key"))
            .ok();
    }
    folder.write("unmarked", b"p\0w\0");
    folder
        .sop("generate-key --with-key-password unmarked")
        .fails(31, "not UTF-8");
}

#[test]
fn a_new_key_is_for_its_owner_alone() {
    let folder = Folder::new();
    shell(
        &folder,
        "umask 022; sop generate-key >key && sop extract-cert <key >cert",
    )
    .ok();
    let mode = |name| {
        fs::metadata(folder.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    assert_eq!([mode("key"), mode("cert")], [0o600, 0o644]);
}

/// A `decrypt` to `out` that has written a byte of its data, and waits for room for the rest.
fn stalled_decryption(folder: &Folder) -> Child {
    folder.write("long", vec![7; 300_000]);
    folder
        .sop("encrypt --no-armor --sign-with a.key a.cert <long >enc")
        .ok();
    let mut child = Command::new(PROGRAM)
        .args(DECRYPT.split(' ').chain(["out"]))
        .current_dir(folder.path(""))
        .stdin(fs::File::open(folder.path("enc")).unwrap())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[test]
fn a_killed_command_leaves_no_file() {
    let folder = folder_with_message();
    let mut child = stalled_decryption(&folder);
    child.kill().unwrap();
    child.wait().unwrap();
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(
        names,
        ["a.cert", "a.key", "enc", "long", "message", "password"]
    );
}

#[test]
fn no_file_is_replaced() {
    let folder = folder_with_message();
    symlink("elsewhere", folder.path("link")).unwrap();
    for name in ["a.key", "link", "/dev/stdout"] {
        folder
            .sop(&format!("{DECRYPT} {name} <enc"))
            .fails(59, "the file exists");
    }
    let child = stalled_decryption(&folder);
    folder.write("out", "meanwhile");
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(59));
    assert_eq!(folder.take("out"), "meanwhile");
}
