//! A file that has no name until it is whole, so that no way of dying leaves a part of it behind.

use std::{
    fs::{self, File},
    io::{self, Seek},
    path::{Path, PathBuf},
};

use super::access;

pub struct Draft {
    pub file: File,
    path: PathBuf,
    is_secret: bool,
}

impl Draft {
    /// In the directory of `path`, because a file can be linked only within its file system.
    pub fn new(path: &Path, is_secret: bool) -> io::Result<Self> {
        let directory = directory_of(path);
        let file = linkable_in(directory, is_secret).or_else(|_| tempfile::tempfile_in(directory));
        Ok(Self {
            file: file?,
            path: path.to_owned(),
            is_secret,
        })
    }

    /// Gives the file its name. It takes the place of another only if it may `replace`.
    pub fn publish(mut self, replace: bool) -> io::Result<()> {
        let old = fs::metadata(&self.path).ok().filter(|_| replace);
        if let Some(old) = &old {
            access::inherit(&self.file, old, self.is_secret)?;
        }
        // A full disk may show only now, and a crash must not leave an empty file under the name.
        self.file.sync_all()?;
        if link(&self.file, &self.path).is_ok() {
            return Ok(());
        }

        // Only a rename replaces a file in one step, and that needs a second name for a moment.
        ignore_signals()?;
        let mut names = tempfile::Builder::new();
        let (names, directory) = (names.prefix(".secant-"), directory_of(&self.path));
        let named = match names.make_in(directory, |name| link(&self.file, name)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => {
                let mut options = access::for_new_file(self.is_secret || old.is_some());
                let mut copy =
                    names.make_in(directory, |name| options.create_new(true).open(name))?;
                self.file.rewind()?;
                io::copy(&mut self.file, copy.as_file_mut())?;
                if let Some(old) = &old {
                    access::inherit(copy.as_file(), old, self.is_secret)?;
                }
                copy.as_file().sync_all()?;
                copy.into_temp_path()
            }
        };
        let renamed = match replace {
            true => named.persist(&self.path),
            false => named.persist_noclobber(&self.path),
        };
        renamed.map_err(|failed| failed.error)
    }
}

pub fn directory_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

core::cfg_select! {
    target_os = "linux" => {
        use std::os::{fd::AsRawFd, unix::fs::OpenOptionsExt};

        use rustix::fs::{AtFlags, CWD, OFlags, linkat};

        fn linkable_in(directory: &Path, is_secret: bool) -> io::Result<File> {
            access::for_new_file(is_secret)
                .read(true)
                .custom_flags(OFlags::TMPFILE.bits().cast_signed())
                .open(directory)
        }

        fn link(file: &File, name: &Path) -> io::Result<()> {
            let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
            Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
        }
    }
    // Elsewhere a file without a name cannot gain one, so it is copied.
    _ => {
        fn linkable_in(_: &Path, _: bool) -> io::Result<File> {
            Err(io::ErrorKind::Unsupported.into())
        }

        fn link(_: &File, _: &Path) -> io::Result<()> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}

/// Naming its output is a command's last act, so a signal that comes now can go unheeded.
fn ignore_signals() -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::*;
        for signal in [
            SIGALRM, SIGHUP, SIGINT, SIGPROF, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM,
            SIGXCPU, SIGXFSZ,
        ] {
            signal_hook::flag::register(signal, std::sync::Arc::default())?;
        }
    }
    Ok(())
}
