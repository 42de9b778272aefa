//! What the paths on `attest`'s command line come to.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::{Context, Result, ensure};

use super::exclusions::Exclusions;
use super::folder::Folder;
use crate::identity::{directory_of, in_real_directory, is_standard};
use crate::report::{self, escape, shown};

#[derive(Default)]
pub struct Listing {
    pub files: BTreeSet<String>,
    pub folders: BTreeSet<String>,
    pub exclude: Vec<String>,
}

impl Listing {
    pub fn new(folder: &Folder, paths: &[PathBuf], patterns: &[String]) -> Result<Self> {
        let mut listing = Self { exclude: patterns.to_vec(), ..Self::default() };
        let exclusions = Exclusions::new(patterns)?;
        // Each `.git` is excluded by its own name, so that one which appears later is noticed.
        let (mut repositories, mut excluded) = (BTreeSet::new(), BTreeSet::new());
        let mut tops = VecDeque::new();
        for path in paths {
            let top = locate(folder, path).with_context(|| shown(path))?;
            folder.name_of(&top).with_context(|| shown(path))?;
            tops.push_back(top);
        }
        while let Some(top) = tops.pop_front() {
            let name = folder.name_of(&top).with_context(|| shown(&top))?;
            if top.is_dir() && !top.is_symlink() && !listing.folders.insert(name) {
                continue;
            }
            let files = folder.files_under(&top, |name| {
                if exclusions.cover(name) {
                    excluded.insert(name.to_owned());
                } else if name.ends_with(".git") && !top.ends_with(".git") {
                    repositories.insert(folder.path_of(name));
                } else {
                    return false;
                }
                true
            })?;
            for file in files {
                if folder.is_secret(&file) {
                    report::note(&format!(
                        "{}: left out, since it is the signing key or its passphrase; move it \
                         out of the release",
                        shown(&file)
                    ));
                } else if listing.files.insert(folder.name_of(&file).with_context(|| shown(&file))?)
                {
                    tops.extend(behind_link(&file).filter(|it| listing.lacks(folder, it)));
                }
            }
        }
        for path in repositories {
            listing.exclude.push(Exclusions::only(&folder.name_of(&path)?));
        }
        for pattern in patterns {
            let alone = Exclusions::new(slice::from_ref(pattern))?;
            if !excluded.iter().any(|name| alone.cover(name)) {
                let (pattern, root) = (escape(pattern), shown(folder.path_of("")));
                report::note(&format!(
                    "--exclude {pattern} matches nothing; names start from {root}"
                ));
            }
        }
        ensure!(!listing.files.is_empty(), "there is no file to attest");
        Ok(listing)
    }

    /// Whether a path has a name, but is in none of the folders so far.
    fn lacks(&self, folder: &Folder, path: &Path) -> bool {
        let is_listed = |path| folder.name_of(path).is_ok_and(|it| self.folders.contains(&it));
        folder.name_of(path).is_ok() && !path.ancestors().any(is_listed)
    }
}

/// What decides the contents that a link gives: its target, and other links on the way to that.
fn behind_link(link: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_link(link).into_iter().flat_map(|target| {
        let target = directory_of(link).join(target);
        let steps = target.ancestors().filter(|it| it.is_symlink() || *it == target && it.exists());
        Vec::from_iter(steps.filter_map(|it| in_real_directory(it).ok()))
    })
}

/// A link inside the folder stands for itself. One outside may lead to a folder to attest.
fn locate(folder: &Folder, path: &Path) -> Result<PathBuf> {
    ensure!(!is_standard(path), "standard input has no name to attest");
    let is_link = fs::symlink_metadata(path)?.is_symlink();
    let own = in_real_directory(path)?;
    let is_entered = path.is_dir() && !(is_link && folder.name_of(&own).is_ok());
    Ok(if is_entered { fs::canonicalize(path)? } else { own })
}
