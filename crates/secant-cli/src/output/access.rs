//! Who may read an output file.

use std::{
    fs::{File, Metadata, OpenOptions},
    io,
};

core::cfg_select! {
    unix => {
        use std::{
            fs::Permissions,
            os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown},
        };

        const OWNER: u32 = 0o600;
        const GROUP: u32 = 0o070;

        pub fn for_new_file(is_secret: bool) -> OpenOptions {
            let mut options = File::options();
            options.write(true).mode(if is_secret { OWNER } else { 0o666 });
            options
        }

        /// Opens `file` to nobody who could not use the `old` one that it replaces.
        pub fn inherit(file: &File, old: &Metadata, is_secret: bool) -> io::Result<()> {
            let mut mode = old.mode() & if is_secret { OWNER } else { 0o777 };
            if fchown(file, None, Some(old.gid())).is_err() {
                mode &= !GROUP;
            }
            if file.metadata()?.mode() & 0o777 == mode {
                return Ok(());
            }
            file.set_permissions(Permissions::from_mode(mode))
        }

        /// A shell's `>` makes a file that everyone may read. One that already holds something is
        /// shared with other writers, and is left alone.
        pub fn close_to_others_if_new(file: &File) {
            if let Ok(found) = file.metadata()
                && found.is_file()
                && found.len() == 0
            {
                // Another user's file, or a file system without modes, is still worth writing to.
                let _ = file.set_permissions(Permissions::from_mode(found.mode() & OWNER));
            }
        }
    }
    _ => {
        pub fn for_new_file(_: bool) -> OpenOptions {
            let mut options = File::options();
            options.write(true);
            options
        }

        pub fn inherit(_: &File, _: &Metadata, _: bool) -> io::Result<()> {
            Ok(())
        }

        pub fn close_to_others_if_new(_: &File) {}
    }
}
