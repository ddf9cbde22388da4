//! Generated Java programs with objects, against the JVM. `FAULTLINE_PROGRAMS` sets how many are compared.

use crate::compilers::{Trial, compare, differences, is_installed, program_count};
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
    let batch = |first: u64| (first..count.min(first + BATCH)).map(trial).collect::<Vec<_>>();
    let firsts = (0..count).step_by(BATCH as usize);
    let differences = firsts.flat_map(|first| differences(Dialect::Java, &batch(first)));
    assert_eq!(differences.inspect(|difference| println!("{difference}")).count(), 0);
}

#[test]
fn crashes_and_side_effects_come_in_javas_order() {
    if is_installed(Dialect::Java) {
        let source = include_str!("order_of_events.java").into();
        compare(Dialect::Java, &[Trial { name: "order_of_events.java".into(), source, stdin: "".into() }]);
    }
}
