//! Whole Java programs of the kind that a second course sets. Each `.out` file holds what the JVM printed.

use faultline_exec::Outcome;
use faultline_ir::Dialect;
use std::fs;
use std::path::Path;

#[test]
fn course_programs_print_what_java_printed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("course_programs");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "java")).collect();
    assert!(!programs.is_empty());
    for path in programs {
        let read = |extension: &str| fs::read_to_string(path.with_extension(extension)).map(|it| it.replace('\r', ""));
        let (source, stdin) = (read("java").unwrap(), read("in").unwrap_or_default());
        let (outcome, printed) = faultline_testkit::run(&source, Dialect::Java, &stdin);
        assert_eq!(outcome, Outcome::Passed, "{path:?}");
        assert_eq!(printed, read("out").unwrap(), "{path:?}");
    }
}
