//! Which file a name means, however it is spelt.

use std::fs::{self, Metadata};
use std::iter::successors;
use std::path::{Path, PathBuf};

use crate::process::{STDIN, STDOUT};

/// Equal for two names of one file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Identity {
    /// A device and an inode.
    #[cfg(unix)]
    Node(u64, u64),
    /// A resolved path: of a file that does not exist yet, or on a system without inodes.
    Path(PathBuf),
    /// A standard stream that the system does not identify.
    Standard(usize),
}

pub struct Found {
    pub identity: Identity,
    /// A pipe, socket or device: what one reader takes, another misses.
    pub is_stream: bool,
    /// The open descriptor that the name stands for, as `-`, /dev/stdin and /dev/fd/3 do.
    pub descriptor: Option<usize>,
}

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path` with the links and dots of its directory resolved, and its last part as it is.
pub fn in_real_directory(path: &Path) -> std::io::Result<PathBuf> {
    match path.file_name() {
        Some(name) => Ok(fs::canonicalize(directory_of(path))?.join(name)),
        None => fs::canonicalize(path),
    }
}

pub fn input(path: &Path) -> Found {
    find(path, STDIN)
}

pub fn output(path: &Path) -> Found {
    find(path, STDOUT)
}

/// Whether writing to `path` is writing to standard output. A file under its own name is not: it
/// is replaced, and so parted from the stream.
pub fn is_stdout(path: &Path) -> bool {
    let found = output(path);
    (found.is_stream || found.descriptor.is_some())
        && found.identity == output(Path::new("-")).identity
}

pub fn same_file(read: &Path, written: &Path) -> bool {
    let read = input(read);
    !read.is_stream && read.identity == output(written).identity
}

/// `standard` is the descriptor that `-` stands for.
fn find(path: &Path, standard: usize) -> Found {
    let (metadata, descriptor) = match is_standard(path) {
        true => (stream_metadata(standard), Some(standard)),
        false => (fs::metadata(path).ok(), descriptor(path)),
    };
    let identity = metadata.as_ref().and_then(node).unwrap_or_else(|| match descriptor {
        Some(descriptor) => Identity::Standard(descriptor),
        None => Identity::Path(
            fs::canonicalize(path).or_else(|_| in_real_directory(path)).unwrap_or(path.into()),
        ),
    });
    let is_stream = metadata.map_or(descriptor.is_some(), |it| !it.is_file() && !it.is_dir());
    Found { identity, is_stream, descriptor }
}

/// The number N, if the path or a link that it leads through is /dev/fd/N.
pub fn descriptor(path: &Path) -> Option<usize> {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(directory_of(link).join(fs::read_link(link).ok()?));
    successors(Some(path.into()), follow).take(MAX_LINKS).find_map(|step| {
        let number = step.file_name()?.to_str()?.parse().ok()?;
        let directory = fs::canonicalize(directory_of(&step)).ok()?;
        (directory == fs::canonicalize("/dev/fd").ok()?).then_some(number)
    })
}

#[cfg(unix)]
fn node(metadata: &Metadata) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    Some(Identity::Node(metadata.dev(), metadata.ino()))
}

#[cfg(unix)]
fn stream_metadata(descriptor: usize) -> Option<Metadata> {
    use std::os::fd::AsFd;
    let (stdin, stdout) = (std::io::stdin(), std::io::stdout());
    let stream = if descriptor == STDIN { stdin.as_fd() } else { stdout.as_fd() };
    fs::File::from(stream.try_clone_to_owned().ok()?).metadata().ok()
}

#[cfg(not(unix))]
fn node(_: &Metadata) -> Option<Identity> {
    None
}

#[cfg(not(unix))]
fn stream_metadata(_: usize) -> Option<Metadata> {
    None
}
