//! Embeds the gallery: each program in `examples/` that has a description beside it.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let folder = Path::new("../../examples");
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut programs = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    programs.retain(|path| path.extension().is_some_and(|extension| extension == "java" || extension == "c"));
    programs.sort();

    let mut table = String::from("&[\n");
    for program in programs {
        let Ok(description) = fs::read_to_string(program.with_extension("json")) else { continue };
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let source = fs::read_to_string(&program)?;
        let tests = fs::read_to_string(program.with_extension("tests.json")).unwrap_or_default();
        table += &format!("[{name:?}, {source:?}, {description:?}, {tests:?}],\n");
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("examples.rs"), table + "]")
}
