//! Both encoders against the interpreter. `FAULTLINE_PROGRAMS` sets how many programs are generated.

mod merged;
mod path;

use faultline_ir::Dialect;
use faultline_testkit::{Entry, Features, Options, Sample, generate};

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
