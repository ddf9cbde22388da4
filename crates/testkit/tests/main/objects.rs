//! Generated Java programs with objects, against the JVM. `FAULTLINE_PROGRAMS` sets how many are compared.

use crate::compilers::{Trial, compare, is_installed, program_count};
use faultline_ir::Dialect;
use faultline_testkit::generate_object_program;

/// A program has some twenty classes, and javac holds all those of a batch in memory.
const BATCH: u64 = 100;

#[test]
fn programs_with_objects_print_what_java_makes_them_print() {
    if !is_installed(Dialect::Java) {
        return;
    }
    let count = program_count(12);
    let trial = |seed| Trial { name: format!("seed {seed}"), source: generate_object_program(seed), stdin: "".into() };
    for first in (0..count).step_by(BATCH as usize) {
        compare(Dialect::Java, &(first..count.min(first + BATCH)).map(trial).collect::<Vec<_>>());
    }
}
