//! Runs many programs with one call of a real compiler, and compares the interpreter with it.

use faultline_exec::Outcome;
use faultline_ir::Dialect;
use std::io::Write;
use std::path::Path;
use std::process::Command;

const SEPARATOR: &str = "=next program=";

/// A program whose names at the level of the file start with `my_`. In Java its class is `my_Sample`.
pub(crate) struct Trial {
    pub(crate) name: String,
    pub(crate) source: String,
    pub(crate) stdin: String,
}

/// Says so on standard error, past the test harness, when the compiler is absent.
pub(crate) fn is_installed(dialect: Dialect) -> bool {
    let compiler = if dialect == Dialect::C { "gcc" } else { "javac" };
    let is_installed = Command::new(compiler).arg("--version").output().is_ok_and(|it| it.status.success());
    if !is_installed {
        report_absent(compiler);
    }
    is_installed
}

pub(crate) fn report_absent(tool: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI must have {tool}");
    let notice = format!("SKIPPED: {tool} is not installed, so nothing was compared with it");
    std::io::stderr().write_all((notice + "\n").as_bytes()).unwrap();
}

/// `FAULTLINE_PROGRAMS` asks for a longer run.
pub(crate) fn program_count(default: u64) -> u64 {
    std::env::var("FAULTLINE_PROGRAMS").map_or(default, |count| count.parse().unwrap())
}

pub(crate) fn compare(dialect: Dialect, trials: &[Trial]) {
    let differences = differences(dialect, trials);
    assert!(differences.is_empty(), "{}", differences.concat());
}

/// Describes each program that does not print what the compiler's does. The first comes with its source.
pub(crate) fn differences(dialect: Dialect, trials: &[Trial]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let output = if dialect == Dialect::C { gcc(folder.path(), trials) } else { java(folder.path(), trials) };
    let outputs: Vec<_> = output.split_terminator(SEPARATOR).collect();
    assert_eq!(outputs.len(), trials.len());
    let mut differences = Vec::new();
    for (Trial { name, source, stdin }, expected) in trials.iter().zip(outputs) {
        let Ok((outcome, printed)) = std::panic::catch_unwind(|| faultline_testkit::run(source, dialect, stdin)) else {
            differences.push(format!("\n{name}: refused, as printed above"));
            continue;
        };
        if outcome != Outcome::Passed || printed != expected {
            let lines = printed.lines().zip(expected.lines()).enumerate().filter(|(_, (ours, theirs))| ours != theirs);
            let lines: Vec<_> = lines.take(8).collect();
            let source = if differences.is_empty() { source } else { "" };
            differences.push(format!("{source}\n{name}: {outcome:?}; (line, (ours, theirs)): {lines:?}"));
        }
    }
    differences
}

pub(crate) fn renamed(index: usize, trial: &Trial) -> String {
    trial.source.replace("my_", &format!("my{index}_"))
}

fn gcc(folder: &Path, trials: &[Trial]) -> String {
    let (mut source, mut calls) = (String::from("#include <stdio.h>\n"), String::new());
    for (index, trial) in trials.iter().enumerate() {
        source += &renamed(index, trial).replace("main(", &format!("main{index}("));
        std::fs::write(folder.join(index.to_string()), &trial.stdin).unwrap();
        calls += &format!("freopen(\"{index}\", \"r\", stdin); main{index}(); printf(\"{SEPARATOR}\");\n");
    }
    std::fs::write(folder.join("all.c"), format!("{source}\nint main(void) {{\n{calls}}}\n")).unwrap();
    execute(folder, "gcc", &["-std=gnu17", "-O0", "-fwrapv", "-w", "all.c", "-o", "all"]);
    execute(folder, folder.join("all").to_str().unwrap(), &[])
}

fn java(folder: &Path, trials: &[Trial]) -> String {
    const IMPORTS: [&str; 2] = ["import java.util.*;", "import java.util.function.*;"];
    let (mut source, mut calls) = (IMPORTS.concat(), String::new());
    for (index, trial) in trials.iter().enumerate() {
        source += &IMPORTS.iter().fold(renamed(index, trial), |text, import| text.replace(import, ""));
        calls += &format!("System.setIn(new java.io.ByteArrayInputStream({:?}.getBytes()));", trial.stdin);
        calls += &format!("my{index}_Sample.main(args); System.out.print(\"{SEPARATOR}\");\n");
    }
    let source = format!("{source}\nclass All {{ public static void main(String[] args) {{\n{calls}}} }}\n");
    std::fs::write(folder.join("All.java"), source).unwrap();
    execute(folder, "javac", &["-J-XX:TieredStopAtLevel=1", "-nowarn", "-Xmaxerrs", "5", "All.java"]);
    execute(folder, "java", &["-XX:TieredStopAtLevel=1", "-Duser.language=en", "-Duser.country=US", "All"])
}

pub(crate) fn execute(folder: &Path, program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{program}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
