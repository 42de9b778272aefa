//! The folder that a statement's names are relative to. Nothing outside it is opened.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::rejected;
use super::statement::{Digests, Statement, Subject};
use crate::identity::{self, Identity, directory_of, in_real_directory, is_standard};
use crate::message::for_each_piece;
use crate::report::{hex, shown};

pub struct Folder {
    root: PathBuf,
    /// The envelope, which may lie among the files and is not one of them.
    envelope: Identity,
}

/// What the paths on a command line come to.
#[derive(Default)]
pub struct Listing {
    pub files: BTreeSet<String>,
    pub folders: BTreeSet<String>,
}

impl Folder {
    /// The one named, or else the envelope's, or for an envelope in a stream the current one.
    pub fn new(named: Option<&Path>, envelope: &Path, found: identity::Found) -> Result<Self> {
        let in_stream = found.is_stream || found.descriptor.is_some();
        let root = named.unwrap_or(if in_stream { ".".as_ref() } else { directory_of(envelope) });
        let real = fs::canonicalize(root).with_context(|| shown(root))?;
        ensure!(real.is_dir(), "{}: not a folder", shown(root));
        Ok(Self { root: real, envelope: found.identity })
    }

    pub fn list(&self, paths: &[PathBuf]) -> Result<Listing> {
        let mut listing = Listing::default();
        for path in paths {
            ensure!(!is_standard(path), "standard input has no name to attest");
            let is_folder = fs::metadata(path).with_context(|| shown(path))?.is_dir();
            let real = if is_folder { fs::canonicalize(path) } else { in_real_directory(path) }?;
            let name = self.name_of(&real).with_context(|| shown(path))?;
            if is_folder {
                listing.folders.insert(name);
                for file in self.files_under(&real)? {
                    listing.files.insert(self.name_of(&file).with_context(|| shown(&file))?);
                }
            } else if identity::input(path).identity != self.envelope {
                listing.files.insert(name);
            }
        }
        ensure!(!listing.files.is_empty(), "there is no file to attest");
        Ok(listing)
    }

    /// Everything but folders. Links are listed, and not entered.
    fn files_under(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for entry in WalkDir::new(folder) {
            let entry = entry.map_err(|error| {
                let name = shown(error.path().unwrap_or(folder));
                Error::new(error.into_io_error().unwrap_or(NotFound.into())).context(name)
            })?;
            if !entry.file_type().is_dir()
                && identity::input(entry.path()).identity != self.envelope
            {
                files.push(entry.into_path());
            }
        }
        Ok(files)
    }

    fn name_of(&self, path: &Path) -> Result<String> {
        let relative = path.strip_prefix(&self.root).ok().with_context(|| {
            format!(
                "is outside {}, where the names start; -C names another folder",
                shown(&self.root)
            )
        })?;
        let parts: Option<Vec<_>> = relative.iter().map(|part| part.to_str()).collect();
        let name = parts.context("a name in an envelope must be UTF-8")?.join("/");
        Ok(if name.is_empty() { ".".into() } else { name })
    }

    /// The real path of a name. Neither its parts nor a link may lead out of the folder.
    pub fn resolve(&self, name: &str) -> Result<PathBuf> {
        let outside = || rejected("the name leads outside the folder");
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(stays) {
            return Err(outside());
        }
        match fs::canonicalize(self.root.join(name)) {
            Ok(real) if real.starts_with(&self.root) => Ok(real),
            Ok(_) => Err(outside()),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
                Err(rejected("missing"))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn digest(&self, name: &str) -> Result<String> {
        let path = self.resolve(name)?;
        if !path.is_file() {
            return Err(rejected("not a regular file"));
        }
        let mut hasher = Sha256::new();
        for_each_piece(&mut File::open(path)?, |piece| {
            hasher.update(piece);
            Ok(())
        })?;
        Ok(hex(&hasher.finalize()))
    }

    pub fn subjects(&self, names: BTreeSet<String>) -> Result<Vec<Subject>> {
        let subject = |name: String| match self.digest(&name) {
            Ok(sha256) => Ok(Subject { name, digest: Digests { sha256 } }),
            Err(error) => anyhow::bail!("{}: {error:#}", shown(self.root.join(name))),
        };
        Vec::from_iter(names).into_par_iter().map(subject).collect()
    }

    /// A verdict for each of the statement's files, in order.
    pub fn compare(&self, statement: &Statement) -> Vec<Result<()>> {
        let compare = |subject: &Subject| match self.digest(&subject.name)? {
            found if found.eq_ignore_ascii_case(&subject.digest.sha256) => Ok(()),
            _ => Err(rejected("changed")),
        };
        statement.subject.par_iter().map(compare).collect()
    }

    /// The files that have appeared in folders which the statement lists whole.
    pub fn unlisted(&self, statement: &Statement) -> Result<BTreeSet<PathBuf>> {
        let listed: HashSet<&Path> = statement.subject.iter().map(|it| it.name.as_ref()).collect();
        let mut unlisted = BTreeSet::new();
        // A folder that is gone holds nothing, and its files are reported as missing.
        for folder in statement.predicate.folders.iter().filter_map(|name| self.resolve(name).ok())
        {
            for file in self.files_under(&folder)? {
                let name = file.strip_prefix(&self.root)?;
                if !listed.contains(name) {
                    unlisted.insert(name.into());
                }
            }
        }
        Ok(unlisted)
    }
}
