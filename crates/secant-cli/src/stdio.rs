//! The standard streams as files. Rust's own handles keep what passes through them in buffers that
//! are never wiped.

use std::{fs::File, io};

core::cfg_select! {
    windows => {
        pub fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
            Ok(stream.as_handle().try_clone_to_owned()?.into())
        }
    }
    _ => {
        pub fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
            Ok(stream.as_fd().try_clone_to_owned()?.into())
        }
    }
}
