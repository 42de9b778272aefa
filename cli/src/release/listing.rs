//! What the paths on `attest`'s command line come to.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::exclusions::Exclusions;
use super::folder::Folder;
use crate::identity::{in_real_directory, is_standard};
use crate::report::{self, shown};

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
        let mut repositories = BTreeSet::new();
        for path in paths {
            let top = locate(folder, path).with_context(|| shown(path))?;
            let name = folder.name_of(&top).with_context(|| shown(path))?;
            if top.is_dir() && !top.is_symlink() {
                listing.folders.insert(name);
            }
            let files = folder.files_under(&top, |name| {
                let is_repository = name.ends_with(".git") && !top.ends_with(".git");
                exclusions.cover(name)
                    || is_repository && {
                        repositories.insert(folder.path_of(name));
                        true
                    }
            })?;
            for file in files {
                if folder.is_secret(&file) {
                    report::note(&format!(
                        "{}: left out, since it is the signing key or its passphrase; move it \
                         out of the release",
                        shown(&file)
                    ));
                } else {
                    listing.files.insert(folder.name_of(&file).with_context(|| shown(&file))?);
                }
            }
        }
        for path in repositories {
            listing.exclude.push(Exclusions::only(&folder.name_of(&path)?));
        }
        ensure!(!listing.files.is_empty(), "there is no file to attest");
        Ok(listing)
    }
}

/// A link inside the folder stands for itself. One outside may lead to a folder to attest.
fn locate(folder: &Folder, path: &Path) -> Result<PathBuf> {
    ensure!(!is_standard(path), "standard input has no name to attest");
    let is_link = fs::symlink_metadata(path)?.is_symlink();
    let own = in_real_directory(path)?;
    let is_entered = path.is_dir() && !(is_link && folder.name_of(&own).is_ok());
    Ok(if is_entered { fs::canonicalize(path)? } else { own })
}
