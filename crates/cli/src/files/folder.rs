//! A folder of `NAME.in` and `NAME.out` pairs, as tests.

use super::{MAX_DATA, MIB, data};
use faultline_api::{Expect, Field, Problem, Test};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Default)]
struct Pair {
    input: Option<PathBuf>,
    output: Option<PathBuf>,
}

/// As JSON. An input without an output is judged by the contract or the reference program.
pub(super) fn tests(folder: &Path) -> Result<String, Problem> {
    let refusal = |why: &str| Problem::error(Field::Tests, format!("{} {why}", folder.display()));
    let pairs = pairs(folder).map_err(|error| refusal(&format!("cannot be read: {error}")))?;
    if pairs.is_empty() {
        return Err(refusal("has no NAME.in and NAME.out files"));
    }
    let (mut tests, mut size) = (Vec::new(), 0);
    for ((_, name), pair) in pairs {
        let input = pair.input.ok_or_else(|| refusal(&format!("has {name}.out but no {name}.in")))?;
        let stdin = data(&input, Field::Tests)?;
        let stdout = pair.output.map(|output| data(&output, Field::Tests)).transpose()?;
        size += (stdin.len() + stdout.as_ref().map_or(0, String::len)) as u64;
        if size > MAX_DATA {
            return Err(refusal(&format!("holds more than the limit of {} MiB", MAX_DATA / MIB)));
        }
        tests.push(Test {
            name,
            stdin: Some(stdin),
            expect: Expect { stdout, ..Expect::default() },
            ..Test::default()
        });
    }
    serde_json::to_string_pretty(&tests).map_err(|error| refusal(&error.to_string()))
}

/// Shorter names first, so that `t2` comes before `t10`.
fn pairs(folder: &Path) -> io::Result<BTreeMap<(usize, String), Pair>> {
    let mut pairs: BTreeMap<_, Pair> = BTreeMap::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let key = (name.len(), name);
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            // Such as the `._NAME.in` that macOS leaves in archives.
            _ if key.1.starts_with('.') => {}
            Some("in") => pairs.entry(key).or_default().input = Some(path),
            Some("out") => pairs.entry(key).or_default().output = Some(path),
            _ => {}
        }
    }
    Ok(pairs)
}
