//! Both encoders against the interpreter. `FAULTLINE_PROGRAMS` sets how many programs are generated.

mod merged;
mod path;

use faultline_ir::Dialect;
use faultline_testkit::{Entry, Features, HeapFunctionOptions, Options, Sample, generate, generate_heap_function};

/// Programs of both dialects and both kinds of entry, over the whole language. Half of them can fail.
fn samples() -> impl Iterator<Item = (u64, Dialect, Sample)> {
    let count = std::env::var("FAULTLINE_PROGRAMS").map_or(80, |count| count.parse().unwrap());
    (0..count).map(|seed| {
        let dialect = if seed & 1 == 0 { Dialect::C } else { Dialect::Java };
        let entry = if seed & 2 == 0 { Entry::Function } else { Entry::Main };
        let features = Features { failures: seed & 4 != 0, ..Features::DEFINED };
        (seed, dialect, generate(seed, &Options { dialect, size: 12, features, entry }))
    })
}

/// Small functions that allocate, link, free and call the library. Some have a memory error.
fn heap_samples() -> impl Iterator<Item = (u64, Sample)> {
    let count = std::env::var("FAULTLINE_PROGRAMS").map_or(60, |count| count.parse().unwrap());
    (0..count).map(|seed| {
        let [function_pointers, memory_errors, asserts] = [1, 2, 4].map(|bit| seed & bit != 0);
        (
            seed,
            generate_heap_function(seed, &HeapFunctionOptions { size: 8, function_pointers, memory_errors, asserts }),
        )
    })
}
