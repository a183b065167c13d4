//! The open files that the caller passes by number.

use std::{fs::File, io};

/// The file itself, at its offset. To open `/dev/fd/N` would start it again from its beginning,
/// and fails on a socket.
#[cfg(unix)]
pub fn duplicate(number: i32) -> io::Result<File> {
    filedescriptor::FileDescriptor::dup(&number)
        .and_then(|copy| copy.as_file())
        .map_err(|_| io::Error::other("the descriptor is not open"))
}

#[cfg(not(unix))]
pub fn duplicate(_: i32) -> io::Result<File> {
    Err(io::Error::other("this system has no descriptors"))
}

/// Whether reading `file` may use up standard input. A regular file that was opened by name has an
/// offset of its own, and a terminal goes on after an end of file.
#[cfg(unix)]
pub fn drains_input(file: &File, is_inherited: bool) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let input = duplicate(0).and_then(|input| input.metadata());
    let (Ok(file), Ok(input)) = (file.metadata(), input) else {
        return false;
    };
    (file.dev(), file.ino()) == (input.dev(), input.ino())
        && !file.file_type().is_char_device()
        && (is_inherited || !file.is_file())
}

#[cfg(not(unix))]
pub fn drains_input(_: &File, _: bool) -> bool {
    false
}
