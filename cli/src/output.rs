//! Atomic writes: a file appears whole under its name, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;
use tercel::keyfile;

use crate::identity::{directory_of, is_stdout};
use crate::input::read_small;
use crate::report::shown;
use crate::{access, signature_file};

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// For its owner's eyes only, and on the disk before it is named.
    PrivateKey,
    /// On the disk before it is named.
    PublicKey,
    /// May replace an older signature unasked.
    Signature,
    /// On the disk before it is named: it may hold other people's signatures.
    Envelope,
    Message,
}

/// A place that may be written.
pub struct Target {
    path: PathBuf,
    content: Content,
    way: Way,
    /// The new file takes the old one's owner and permissions.
    in_place: bool,
}

enum Way {
    Stdout,
    /// A device or a pipe, which must not be renamed over.
    Direct,
    New,
    /// The file behind any symbolic links.
    Replace(PathBuf),
}

impl Target {
    /// Refuses now what would be refused at the end, before any work or question.
    pub fn new(path: &Path, content: Content, force: bool) -> Result<Self> {
        let way = Self::way(path, content, force).with_context(|| shown(path))?;
        Ok(Self { path: path.into(), content, way, in_place: false })
    }

    /// For the new form of what `path` holds.
    pub fn in_place(path: &Path, content: Content, force: bool) -> Result<Self> {
        Ok(Self { in_place: true, ..Self::new(path, content, force)? })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that writing would replace.
    pub fn replaced(&self) -> Option<&Path> {
        if let Way::Replace(real) = &self.way { Some(real) } else { None }
    }

    fn way(path: &Path, content: Content, force: bool) -> Result<Way> {
        if is_stdout(path) {
            return Ok(Way::Stdout);
        }
        Ok(match fs::metadata(path) {
            Ok(found) if found.is_dir() => bail!("is a directory"),
            Ok(found) if !found.is_file() => Way::Direct,
            Ok(_) if force && !is_key(content) && holds_private_key(path) => {
                bail!("is a private key, which only another key may replace")
            }
            Ok(found)
                if force || content == Content::Signature && holds_signature(path, &found) =>
            {
                Way::Replace(fs::canonicalize(path)?)
            }
            Ok(_) if content == Content::Signature => {
                bail!("exists and is not a signature; --force replaces it")
            }
            Ok(_) => bail!("exists; --force replaces it"),
            Err(error) if error.kind() != io::ErrorKind::NotFound => bail!(error),
            Err(_) if path.is_symlink() => bail!("is a symbolic link to nothing"),
            Err(_) if !directory_of(path).is_dir() => bail!("its directory does not exist"),
            Err(_) => Way::New,
        })
    }

    pub fn write(self, bytes: &[u8]) -> Result<()> {
        self.stage_with(bytes)?.commit()
    }

    pub fn stage_with(self, bytes: &[u8]) -> Result<Staged> {
        let mut staged = self.stage()?;
        staged.append(bytes)?;
        staged.sync()?;
        Ok(staged)
    }

    pub fn stage(self) -> Result<Staged> {
        let sink = match &self.way {
            Way::Stdout => Ok(Sink::Stream(Box::new(io::stdout()))),
            Way::Direct => File::options()
                .write(true)
                .open(&self.path)
                .map(|file| Sink::Stream(Box::new(file))),
            Way::New => Sink::beside(&self.path, self.content),
            Way::Replace(real) => Sink::beside(real, self.content),
        };
        let sink = sink.with_context(|| shown(&self.path))?;
        if let (Sink::File(new, _), Some(old), true) = (&sink, self.replaced(), self.in_place) {
            access::copy(old, new, self.content == Content::Envelope).with_context(|| {
                format!(
                    "{}: cannot keep its owner and permissions; write a new file",
                    shown(&self.path)
                )
            })?;
        }
        Ok(Staged { sink, target: self })
    }
}

/// Held while files that belong together are replaced, or one is read and then rewritten.
pub fn lock_beside(path: &Path) -> Option<File> {
    access::lock(directory_of(&fs::canonicalize(path).unwrap_or(path.into())))
}

fn is_key(content: Content) -> bool {
    matches!(content, Content::PrivateKey | Content::PublicKey)
}

fn holds_signature(path: &Path, found: &fs::Metadata) -> bool {
    found.len() == 0 || signature_file::existing(path).is_some()
}

/// Also one that the tool cannot use: another algorithm's, one of several, or a damaged one.
fn holds_private_key(path: &Path) -> bool {
    let Ok(file) = read_small(path) else { return false };
    let read = match keyfile::read(&file, None, None) {
        Err(keyfile::Error::NeedsScheme(scheme)) => keyfile::read(&file, Some(scheme), None),
        other => other,
    };
    match read {
        Ok(file) => matches!(file.key, keyfile::Key::Private(_)),
        Err(keyfile::Error::NeedsPassphrase | keyfile::Error::UnsupportedEncryption) => true,
        Err(_) => keyfile::read_text(&file).is_ok_and(|text| text.contains("PRIVATE KEY-----")),
    }
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".tercel-");
    builder
}

enum Sink {
    Stream(Box<dyn Write>),
    /// The file has no name yet where the system allows, so that even a kill leaves nothing.
    File(File, Option<TempPath>),
}

impl Sink {
    fn beside(path: &Path, content: Content) -> io::Result<Self> {
        let mode = if content == Content::PrivateKey { 0o600 } else { 0o666 };
        if let Some(file) = unnamed::create(directory_of(path), mode) {
            return Ok(Self::File(file, None));
        }
        let mut builder = temporary();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        let (file, name) = builder.tempfile_in(directory_of(path))?.into_parts();
        Ok(Self::File(file, Some(name)))
    }
}

/// Output under way. Dropping it leaves the target as it was.
pub struct Staged {
    target: Target,
    sink: Sink,
}

impl Staged {
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Sink::File(file, _) => file.write_all(bytes),
        };
        written.with_context(|| shown(&self.target.path))
    }

    fn sync(&self) -> Result<()> {
        match (&self.sink, self.target.content) {
            (Sink::File(file, _), Content::PrivateKey | Content::PublicKey | Content::Envelope) => {
                file.sync_all().with_context(|| shown(&self.target.path))
            }
            _ => Ok(()),
        }
    }

    pub fn commit(self) -> Result<()> {
        let Sink::File(file, name) = self.sink else { return Ok(()) };
        let path = &self.target.path;
        let named = match (&self.target.way, name) {
            (Way::Replace(real), Some(name)) => name.persist(real).map_err(io::Error::from),
            (Way::Replace(real), None) => temporary()
                .make_in(directory_of(real), |name| unnamed::link(&file, name))
                .and_then(|linked| Ok(linked.persist(real)?)),
            (_, Some(name)) => name.persist_noclobber(path).map_err(io::Error::from),
            (_, None) => unnamed::link(&file, path),
        };
        named.with_context(|| shown(path))?;
        if self.target.content == Content::PrivateKey {
            // The name should survive a power cut too, but not every system can flush a directory.
            let _ = File::open(directory_of(path)).and_then(|directory| directory.sync_all());
        }
        Ok(())
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    const DESCRIPTORS: &str = "/proc/self/fd";

    pub fn create(directory: &Path, mode: u32) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(directory, flags, Mode::from_raw_mode(mode)).ok()?;
        Path::new(DESCRIPTORS).is_dir().then(|| file.into())
    }

    /// Fails if the name exists.
    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let descriptor = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub fn create(_directory: &Path, _mode: u32) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
