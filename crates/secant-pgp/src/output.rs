//! Standard output, and files that appear whole or not at all.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use crate::failure::{Code, Failure, Result};

/// A terminal gets nothing but plain text.
pub fn write(bytes: &[u8]) -> Result {
    let is_plain = |text: &str| {
        text.lines()
            .flat_map(str::chars)
            .all(|c| !c.is_control() || c == '\t')
    };
    let mut stdout = io::stdout().lock();
    if stdout.is_terminal() && !str::from_utf8(bytes).is_ok_and(is_plain) {
        return Err(refuse(
            "binary output is not sent to a terminal; redirect it",
        ));
    }
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .map_err(refuse)
}

/// If standard output is a file, leaves it to its owner: a shell creates it for all to read.
pub fn make_private() -> Result {
    #[cfg(unix)]
    {
        use std::os::{fd::AsFd, unix::fs::PermissionsExt};

        let file = File::from(io::stdout().as_fd().try_clone_to_owned().map_err(refuse)?);
        let metadata = file.metadata().map_err(refuse)?;
        let mode = metadata.permissions().mode();
        if metadata.is_file() && mode & 0o077 != 0 {
            file.set_permissions(fs::Permissions::from_mode(mode & 0o700))
                .map_err(|error| refuse(format!("others could read the key there: {error}")))?;
        }
    }
    Ok(())
}

fn refuse(cause: impl Display) -> Failure {
    Failure::new(Code::Unspecified, cause).about("standard output")
}

/// A place for a second result. It is opened before the work, so that a command fails early.
pub enum Destination {
    Descriptor(File),
    /// A file that gets its name once it is whole, so that no signal leaves a part of it.
    #[cfg(target_os = "linux")]
    Unnamed(File, PathBuf),
    /// Where there are no unnamed files, the file is created last and written at once.
    Late(PathBuf),
}

impl Destination {
    pub fn new_file(path: &Path) -> io::Result<Self> {
        if path.symlink_metadata().is_ok() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::open_beside(path)? {
            return Ok(Self::Unnamed(file, path.into()));
        }
        Ok(Self::Late(path.into()))
    }

    /// Never replaces a file, even one that has appeared meanwhile.
    pub fn finish(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Descriptor(mut file) => file.write_all(bytes),
            #[cfg(target_os = "linux")]
            Self::Unnamed(mut file, path) => {
                file.write_all(bytes)?;
                unnamed::link(&file, &path)
            }
            Self::Late(path) => File::create_new(&path)?
                .write_all(bytes)
                .inspect_err(|_| drop(fs::remove_file(&path))),
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::{
        fs::{AtFlags, CWD, Mode, OFlags},
        io::Errno,
    };

    /// An unnamed file can be linked only by its entry here.
    const DESCRIPTORS: &str = "/proc/self/fd";

    /// Nothing if the system or the file system has no such files.
    pub fn open_beside(path: &Path) -> io::Result<Option<File>> {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        match rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)) {
            Ok(file) => Ok(Path::new(DESCRIPTORS).exists().then(|| file.into())),
            Err(Errno::OPNOTSUPP | Errno::ISDIR) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let entry = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(
            CWD,
            entry,
            CWD,
            path,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }
}
