//! Packs Java's library for the engine: each file without comments or indentation, and the classes that it declares.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "library/java";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut paths = fs::read_dir(FOLDER)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, std::io::Error>>()?;
    paths.sort();
    let mut packed = String::from("[");
    for path in paths {
        let (name, text) = (path.file_stem().unwrap_or_default().to_string_lossy(), fs::read_to_string(&path)?);
        let classes: Vec<_> = text.lines().filter_map(declared_class).collect();
        let code: Vec<_> =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
        writeln!(packed, "File {{ name: {name:?}, classes: &{classes:?}, text: {:?} }},", code.join("\n"))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("java_library.rs"), packed + "]")?)
}

/// The name of the top-level class that begins on this line. Those alone are not indented.
fn declared_class(line: &str) -> Option<&str> {
    let mut words = line.split([' ', '<']).skip_while(|word| ["public", "abstract", "final"].contains(word));
    words.next().filter(|word| ["class", "interface", "enum"].contains(word)).and(words.next())
}
