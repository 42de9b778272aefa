//! Who may read a file, and who may write in a directory now. Both are for Unix only.

#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::fs::{self, File};
    use std::io;
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::path::Path;

    use rustix::fs::{FlockOperation, flock};

    pub fn others_can_read(path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|found| found.is_file() && found.mode() & 0o044 != 0)
    }

    /// Gives `new` the owner, group and permissions of `old`. A file that is `shared` between
    /// accounts passes to this one, in the old group, if it cannot be given away.
    pub fn copy(old: &Path, new: &File, shared: bool) -> io::Result<()> {
        let (wanted, present) = (fs::metadata(old)?, new.metadata()?);
        if (wanted.uid(), wanted.gid()) != (present.uid(), present.gid()) {
            match fchown(new, Some(wanted.uid()), Some(wanted.gid())) {
                // The group does not matter where it may do what everyone may.
                Err(_) if shared && wanted.mode() >> 3 & 7 == wanted.mode() & 7 => {
                    let _ = fchown(new, None, Some(wanted.gid()));
                }
                Err(_) if shared => fchown(new, None, Some(wanted.gid()))?,
                outcome => outcome?,
            }
        }
        // Under an access list, the mode's group bits are its mask, and alone would let the group in.
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
            const LIST: &str = "system.posix_acl_access";
            let mut list = vec![0; 1 << 16];
            match getxattr(old, LIST, &mut list[..]) {
                Ok(len) => fsetxattr(new, LIST, &list[..len], XattrFlags::empty())?,
                Err(_) => drop(fremovexattr(new, LIST)),
            }
        }
        new.set_permissions(wanted.permissions())
    }

    /// Waits for other runs of the tool that hold this lock. `None` where the file system has none.
    pub fn lock(directory: &Path) -> Option<File> {
        let directory = File::open(directory).ok()?;
        flock(&directory, FlockOperation::LockExclusive).ok().map(|()| directory)
    }
}

#[cfg(not(unix))]
pub use other::*;

#[cfg(not(unix))]
mod other {
    use std::{fs::File, io, path::Path};

    pub fn others_can_read(_: &Path) -> bool {
        false
    }

    pub fn copy(_old: &Path, _new: &File, _shared: bool) -> io::Result<()> {
        Ok(())
    }

    pub fn lock(_directory: &Path) -> Option<File> {
        None
    }
}
