//! Standard input and output, and files that appear whole or not at all.

use std::{fs::File, io};

use crate::{
    sample,
    support::{Run, SECANT},
};

/// One command for each way of writing.
const WRITERS: [&str; 6] = [
    "key generate",
    "sign --key key.pem sample",
    "verify --key key.pub --signature sig sample",
    "derive --key key.pem --peer key.pub --hex",
    "batch verify sample",
    "curve list",
];

#[test]
fn a_missing_file_or_a_dash_is_standard_input() {
    let folder = sample();
    let run = |command, stdin| {
        Run::of(
            folder
                .command(SECANT, command)
                .stdin(File::open(folder.path(stdin)).unwrap()),
        )
    };
    assert_eq!(
        run("sign --key key.pem --deterministic", "sample").ok(),
        folder.read("sig")
    );
    run("verify --key key.pub --signature sig -", "sample").ok();
    run("verify --key key.pub --signature - sample", "sig").ok();
    assert_eq!(
        run("key public -o -", "key.pem").ok(),
        folder.read("key.pub")
    );
    run("sign --key -", "key.pem").fails(2, "two inputs");
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let folder = sample();
    for command in WRITERS {
        folder.write("out", "precious");
        folder
            .secant(&format!("{command} -o out"))
            .fails(2, "out: the file exists; add --force");
        assert_eq!(folder.read("out"), b"precious");
        assert!(
            folder
                .secant(&format!("{command} -o out --force"))
                .stdout
                .is_empty()
        );
        assert_ne!(folder.read("out"), b"precious");
    }
}

#[test]
fn a_closed_pipe() {
    let folder = sample();
    for command in WRITERS.into_iter().chain(["--help"]) {
        // A child that another test is starting may hold the reading end for a moment.
        let (_, mut closed) = io::pipe().unwrap();
        while io::Write::write(&mut closed, b".").is_ok() {}
        let run = Run::of(folder.command(SECANT, command).stdout(closed));
        run.fails(2, "standard output: the pipe was closed");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        fs,
        os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
        thread,
    };

    use super::*;
    use crate::support::Folder;

    fn after_shell(folder: &Folder, setup: &str, command: &str) -> Run {
        let script = format!("{setup}; exec \"$0\" {command}");
        Run::of(folder.command("sh", "-c").args([&script, SECANT]))
    }

    fn device(path: &str) -> File {
        File::options().read(true).write(true).open(path).unwrap()
    }

    #[test]
    fn a_full_disk() {
        let folder = sample();
        for command in WRITERS {
            let run = Run::of(folder.command(SECANT, command).stdout(device("/dev/full")));
            run.fails(2, "standard output: no space left");
        }
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_other() {
        let folder = sample();
        folder.write("old", "precious");
        let files = || fs::read_dir(folder.path("")).unwrap().count();
        let before = files();
        for command in WRITERS {
            for name in ["old", "new"] {
                let command = format!("{command} -o {name} --force");
                after_shell(&folder, "trap '' XFSZ; ulimit -f 0", &command).fails(2, "too large");
                assert_eq!((files(), folder.read("old")), (before, b"precious".into()));
            }
        }
    }

    #[test]
    fn only_secrets_get_mode_0600() {
        let folder = sample();
        for (command, mode) in [
            ("key public key.pem", 0o644),
            ("key generate", 0o600),
            ("key convert key.pem --format jwk", 0o600),
            ("key convert key.pub --format jwk", 0o644),
            ("sign --key key.pem sample", 0o644),
            ("derive --key key.pem --peer key.pub", 0o600),
            ("batch derive", 0o600),
        ] {
            after_shell(&folder, "umask 022", &format!("{command} -o out --force")).ok();
            let found = fs::metadata(folder.path("out"))
                .unwrap()
                .permissions()
                .mode();
            assert_eq!(found & 0o777, mode, "{command}");
        }
    }

    #[test]
    fn links_and_pipes_are_written_through() {
        let folder = sample();
        symlink("sig", folder.path("link")).unwrap();
        folder.secant("key public key.pem -o link --force").ok();
        assert_eq!(folder.read("sig"), folder.read("key.pub"));

        Run::of(&mut folder.command("mkfifo", "pipe")).ok();
        let pipe = folder.path("pipe");
        let reader = thread::spawn(|| fs::read(pipe).unwrap());
        folder.secant("key public key.pem -o pipe --force").ok();
        assert!(
            fs::metadata(folder.path("pipe"))
                .unwrap()
                .file_type()
                .is_fifo()
        );
        assert_eq!(reader.join().unwrap(), folder.read("key.pub"));
    }

    #[test]
    fn binary_is_not_sent_to_a_terminal() {
        let folder = sample();
        let run = |command| Run::of(folder.command(SECANT, command).stdout(device("/dev/ptmx")));
        run("sign --key key.pem sample").fails(2, "add --hex");
        run("derive --key key.pem --peer key.pub").fails(2, "add --hex");
        run("key public key.pem --format der").fails(2, "--format pem");
        run("sign --key key.pem sample --hex").ok();
    }

    #[test]
    fn a_message_need_not_fit_in_memory() {
        let folder = sample();
        File::create(folder.path("large"))
            .unwrap()
            .set_len(12 << 20)
            .unwrap();
        let limit = "ulimit -d 6144";
        after_shell(&folder, limit, "sign --key key.pem large -o large.sig").ok();
        after_shell(
            &folder,
            limit,
            "verify --key key.pub --signature large.sig < large",
        )
        .ok();
    }
}
