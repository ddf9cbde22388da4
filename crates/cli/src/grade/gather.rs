//! The files to mark: those that are named, those in folders, and those in zips.

use crate::files;
use crate::output::refusal;
use faultline_api::{Field, Problem};
use faultline_class::{File, MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, is_archive, is_hidden, unzip};
use std::path::{Path, PathBuf};

/// What cannot be read stays in the list, and gets a row that says why. A zip that was named and cannot be read is an
/// error, since it was to hold the whole class.
pub(super) fn gather(paths: &[PathBuf]) -> Result<Vec<File>, Problem> {
    let mut all = Vec::new();
    for given in paths {
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
        for entry in walkdir::WalkDir::new(given).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let path = entry.map_or_else(|error| error.path().map(Path::to_owned), |entry| Some(entry.into_path()));
            let Some(path) = path.filter(|path| !path.is_dir()) else { continue };
            let within = path.strip_prefix(given.parent().unwrap_or(given)).unwrap_or(&path).display().to_string();
            let file = |text| File { path: path.display().to_string(), within: within.clone(), text };
            if !is_archive(&within) {
                all.push(file(files::text(&path, Field::Options, MAX_FILE_BYTES).map_err(|problem| problem.message)));
                continue;
            }
            match unzipped(&path) {
                Ok(inner) if path == *given => all.extend(inner),
                Ok(inner) => {
                    all.extend(inner.into_iter().map(|it| File { within: format!("{within}/{}", it.within), ..it }))
                }
                Err(problem) if path == *given && paths.len() == 1 => return Err(problem),
                Err(problem) => all.push(file(Err(problem.message))),
            }
        }
    }
    if all.is_empty() { Err(refusal("there is no file to mark in the folders given")) } else { Ok(all) }
}

fn unzipped(path: &Path) -> Result<Vec<File>, Problem> {
    unzip(&path.display().to_string(), &files::bytes(path, MAX_ARCHIVE_BYTES)?, files::as_text).map_err(refusal)
}
