//! The Java library against the JVM's. Each driver reads a seed, makes calls from it, and prints what they give.

use crate::compilers::{execute, is_installed};
use faultline_exec::{Case, Interpreter, Limits, Outcome};
use faultline_ir::Dialect;
use faultline_testkit::lower;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const SEED: &str = "7\n";
const STEPS: u64 = 25_000_000;

fn drivers() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("library_calls");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut drivers: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with("Calls.java")).collect();
    drivers.sort();
    drivers
}

/// Each driver has a JVM of its own, as one of them closes `System.out`.
fn run_on_jvm(classes: &Path, class: &str) -> String {
    let stdin = classes.join("seed");
    fs::write(&stdin, SEED).unwrap();
    let mut java = Command::new("java");
    // Without the first option, an exception that is thrown often loses its message.
    java.args(["-XX:-OmitStackTraceInFastThrow", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8"]);
    java.args(["-Duser.language=en", "-Duser.country=US", "-cp", ".", class]);
    let output = java.current_dir(classes).stdin(File::open(stdin).unwrap()).output().unwrap();
    assert!(output.status.success(), "{class}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn interpret(driver: &Path) -> (Outcome, String) {
    let (program, entry) = lower(&fs::read_to_string(driver).unwrap(), Dialect::Java);
    let (interpreter, case) = (Interpreter::new(&program), Case { stdin: SEED.into(), ..Case::default() });
    let mut machine = interpreter.start(entry, &case, Limits { steps: STEPS, ..Limits::default() });
    (machine.run(&mut ()), String::from_utf8_lossy(machine.output()).into_owned())
}

#[test]
fn calls_of_the_library_give_what_they_give_in_java() {
    if !is_installed(Dialect::Java) {
        return;
    }
    let (drivers, classes) = (drivers(), tempfile::tempdir().unwrap());
    assert!(!drivers.is_empty());
    let mut arguments = vec!["-J-XX:TieredStopAtLevel=1", "-nowarn", "-encoding", "UTF-8", "-d", "."];
    arguments.extend(drivers.iter().map(|driver| driver.to_str().unwrap()));
    execute(classes.path(), "javac", &arguments);

    let mut differences = Vec::new();
    for driver in &drivers {
        let class = driver.file_stem().unwrap().to_str().unwrap();
        let ((outcome, printed), expected) = (interpret(driver), run_on_jvm(classes.path(), class));
        if outcome != Outcome::Passed || printed != expected {
            let lines = printed.lines().zip(expected.lines()).enumerate().filter(|(_, (ours, theirs))| ours != theirs);
            let lines: Vec<_> = lines.take(8).collect();
            let counts = (printed.lines().count(), expected.lines().count());
            differences.push(format!("{class}: {outcome:?}; {counts:?} lines; (line, (ours, theirs)): {lines:?}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// JUnit is no part of the JDK, so what these drivers print with it is kept beside them.
#[test]
fn assertions_pass_and_fail_as_junits_do() {
    for version in ["Four", "Five"] {
        let driver = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("library_calls/junit/{version}.java"));
        let recorded = fs::read_to_string(driver.with_extension("txt")).unwrap();
        let (outcome, printed) = interpret(&driver);
        assert_eq!(outcome, Outcome::Passed);
        assert_eq!(
            Vec::from_iter(printed.split_whitespace()),
            Vec::from_iter(recorded.split_whitespace()),
            "{version}"
        );
    }
}
