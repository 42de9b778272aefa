//! The folder that a statement's names are relative to. Nothing outside it is opened.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind::NotADirectory, ErrorKind::NotFound};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use zeroize::Zeroizing;

use super::exclusions::Exclusions;
use super::rejected;
use super::statement::{Annotations, Digests, Release, Statement, Subject};
use crate::identity::{self, Identity, directory_of, in_real_directory};
use crate::input::read_small;
use crate::message::for_each_piece;
use crate::report::{self, escape, hex, shown};

pub struct Folder {
    root: PathBuf,
    /// The envelope's own name, which may lie among the files. A link to it is a file like any other.
    envelope: Option<PathBuf>,
    /// The signer's key and passphrase.
    secrets: Vec<Identity>,
    /// What the key's file or variable holds, to know its copies by.
    key: Option<Zeroizing<Vec<u8>>>,
}

fn outside() -> Error {
    rejected("the name leads outside the folder")
}

fn missing(error: io::Error) -> Error {
    match error.kind() {
        NotFound | NotADirectory => rejected("missing"),
        _ => error.into(),
    }
}

impl Folder {
    /// The one named, or else the envelope's, or for an envelope in a stream the current one.
    pub fn new(named: Option<&Path>, envelope: &Path, found: identity::Found) -> Result<Self> {
        let in_stream = found.is_stream || found.descriptor.is_some();
        let root = named.unwrap_or(if in_stream { ".".as_ref() } else { directory_of(envelope) });
        let real = fs::canonicalize(root).with_context(|| shown(root))?;
        ensure!(real.is_dir(), "{}: not a folder", shown(root));
        let envelope = match found.descriptor {
            Some(number) => fs::canonicalize(format!("/dev/fd/{number}")),
            None => in_real_directory(envelope),
        };
        Ok(Self { root: real, envelope: envelope.ok(), secrets: Vec::new(), key: None })
    }

    pub fn with_secrets<'a>(
        self,
        paths: impl Iterator<Item = &'a PathBuf>,
        key: Option<Zeroizing<Vec<u8>>>,
    ) -> Self {
        Self { secrets: paths.map(|path| identity::input(path).identity).collect(), key, ..self }
    }

    pub fn is_secret(&self, path: &Path) -> bool {
        let is_copy = |key: &[u8]| {
            let sizes = key.len() as u64..2 * key.len() as u64;
            path.symlink_metadata().is_ok_and(|it| it.is_file() && sizes.contains(&it.len()))
                && read_small(path).is_ok_and(|file| file.trim_ascii() == key)
        };
        !self.secrets.is_empty() && self.secrets.contains(&identity::input(path).identity)
            || self.key.as_ref().is_some_and(|key| is_copy(key.trim_ascii()))
    }

    pub fn is_envelope(&self, path: &Path) -> bool {
        in_real_directory(path).is_ok_and(|own| Some(own) == self.envelope)
    }

    pub fn path_of(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    /// Everything but folders, the envelope and the names that `skip` takes. Links are not entered.
    pub fn files_under(
        &self,
        top: &Path,
        mut skip: impl FnMut(&Path) -> bool,
    ) -> Result<Vec<PathBuf>> {
        let walk = WalkDir::new(top).follow_root_links(false).into_iter();
        let mut files = Vec::new();
        for entry in
            walk.filter_entry(|it| !it.path().strip_prefix(&self.root).is_ok_and(&mut skip))
        {
            let entry = entry.map_err(|error| {
                let name = shown(error.path().unwrap_or(top));
                Error::new(error.into_io_error().unwrap_or(NotFound.into())).context(name)
            })?;
            if !entry.file_type().is_dir() && Some(entry.path()) != self.envelope.as_deref() {
                files.push(entry.into_path());
            }
        }
        Ok(files)
    }

    pub fn name_of(&self, path: &Path) -> Result<String> {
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

    /// The real path of a name: `through_links`, or else with its last part as it is.
    fn resolve(&self, name: &str, through_links: bool) -> Result<PathBuf> {
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(stays) {
            return Err(outside());
        }
        let path = self.path_of(name);
        let real = if through_links { fs::canonicalize(&path) } else { in_real_directory(&path) };
        match real.map_err(missing)? {
            real if !real.starts_with(&self.root) => Err(outside()),
            real if !through_links && real != path => Err(rejected("its folder is now a link")),
            real => Ok(real),
        }
    }

    /// What is there now under a name.
    fn subject(&self, name: &str, through_links: bool) -> Result<Subject> {
        let path = self.resolve(name, through_links)?;
        let kind = fs::symlink_metadata(&path).map_err(missing)?;
        let (mut hasher, mut link) = (Sha256::new(), None);
        if kind.is_symlink() {
            let target = fs::read_link(&path)?.into_os_string().into_string();
            hasher.update(link.insert(target.or(Err(rejected("the link's target is not UTF-8")))?));
        } else if kind.is_file() {
            for_each_piece(&mut File::open(path)?, |piece| {
                hasher.update(piece);
                Ok(())
            })?;
        } else {
            return Err(rejected("not a regular file"));
        }
        let digest = Digests { sha256: hex(&hasher.finalize()) };
        Ok(Subject { name: name.into(), digest, annotations: Annotations { link } })
    }

    pub fn subjects(&self, names: BTreeSet<String>) -> Result<Vec<Subject>> {
        let is_signed = |real: &Path| {
            self.name_of(real).is_ok_and(|name| real.is_dir() || names.contains(&name))
        };
        let subject = |name: &String| {
            let path = self.path_of(name);
            if path.is_symlink() && path.canonicalize().is_ok_and(|it| !is_signed(&it)) {
                let name = shown(&path);
                report::note(&format!("{name}: the link is signed, but not what it leads to"));
            }
            self.subject(name, false).map_err(|error| anyhow::anyhow!("{}: {error:#}", shown(path)))
        };
        Vec::from_iter(&names).into_par_iter().map(subject).collect()
    }

    pub fn compare(&self, signed: &Subject, release: &Release) -> Result<()> {
        let found = self.subject(&signed.name, !release.records_links)?;
        match &found.annotations.link {
            link if *link == signed.annotations.link => {}
            Some(target) => return Err(rejected(format!("is now a link to {}", escape(target)))),
            None => return Err(rejected("is no longer a link")),
        }
        let same = found.digest.sha256.eq_ignore_ascii_case(&signed.digest.sha256);
        if same { Ok(()) } else { Err(rejected("changed")) }
    }

    /// The names to check for a file that the user names: its own, and what a link leads to.
    pub fn names_for(&self, file: &Path) -> Result<Vec<String>> {
        let own = in_real_directory(file).map_err(missing)?;
        ensure!(!own.is_dir(), "is a folder; name the files in it");
        let mut names = vec![self.name_of(&own)?];
        if own.is_symlink() {
            let real = fs::canonicalize(&own).map_err(missing)?;
            names.push(self.name_of(&real).or(Err(outside()))?);
        }
        Ok(names)
    }

    /// The files under `folders` that the statement neither lists nor excludes.
    pub fn unlisted(&self, statement: &Statement, folders: &[String]) -> Result<BTreeSet<PathBuf>> {
        let listed: HashSet<&Path> = statement.subject.iter().map(|it| it.name.as_ref()).collect();
        let exclusions = Exclusions::new(&statement.predicate.exclude)?;
        let mut unlisted = BTreeSet::new();
        // A folder that is gone holds nothing, and its files are reported as missing.
        for name in folders.iter().filter(|name| self.path_of(name).symlink_metadata().is_ok()) {
            let top = self.resolve(name, false).with_context(|| escape(name))?;
            for file in self.files_under(&top, |name| exclusions.cover(name))? {
                let name = file.strip_prefix(&self.root)?;
                if !listed.contains(name) && !self.is_secret(&file) {
                    unlisted.insert(name.into());
                }
            }
        }
        Ok(unlisted)
    }
}
