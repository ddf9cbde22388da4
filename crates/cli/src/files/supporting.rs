//! The files that `--with` names.

use super::{STANDARD_INPUT, name, program};
use faultline_api::{Field, Problem, SupportingFile};
use std::path::{Path, PathBuf};

/// A file is known by its name alone, so no two may share one, and none may have the program's.
pub(crate) fn supporting(paths: &[PathBuf], program_path: &Path) -> Result<Vec<SupportingFile>, Problem> {
    let read = |(index, path): (usize, &PathBuf)| {
        let field = Field::supporting(index);
        let refusal = |why: String, help| Err(Problem::error(field, why).with_help(help));
        if path == STANDARD_INPUT {
            return refusal("--with cannot read standard input".into(), "a supporting file needs a name, so save it");
        }
        let (source, shown) = (program(path, field)?, path.display());
        if is_same_file(path, program_path) {
            return refusal(format!("{shown} is the program itself"), "give --with only the other files");
        }
        let mut earlier = paths[..index].iter().map(PathBuf::as_path).chain([program_path]);
        match earlier.find(|other| name(other) == name(path)) {
            Some(other) if is_same_file(path, other) => refusal(format!("{shown} is given twice"), "give it once"),
            Some(other) => refusal(
                format!("{} and {shown} have the same name", other.display()),
                "files are known by their names without their folders, so rename one",
            ),
            None => Ok(SupportingFile { name: name(path), source }),
        }
    };
    paths.iter().enumerate().map(read).collect()
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
