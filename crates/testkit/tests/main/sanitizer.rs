//! Runs C programs under AddressSanitizer, and reads its reports.

use crate::compilers::{Trial, is_installed, report_absent};
use crate::native::Executable;
use faultline_ir::Dialect;
use faultline_testkit::MemoryError;
use std::process::Output;
use std::sync::OnceLock;

/// Only the heap is watched, and by calls, because gcc compiles that much faster.
const FLAGS: [&str; 5] = [
    "-fsanitize=address",
    "-fno-sanitize-address-use-after-scope",
    "--param=asan-stack=0",
    "--param=asan-globals=0",
    "--param=asan-instrumentation-with-call-threshold=0",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Returned { leaks: bool },
    Crashed(MemoryError),
    FalseAssertion,
    Unexpected(String),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) printed: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Sanitizer {
    /// LeakSanitizer does not work under a debugger, nor in some containers.
    pub(crate) sees_leaks: bool,
}

impl Sanitizer {
    /// Says so on standard error if something is missing.
    pub(crate) fn find() -> Option<Self> {
        static FOUND: OnceLock<Option<Sanitizer>> = OnceLock::new();
        *FOUND.get_or_init(|| is_installed(Dialect::C).then(Self::probe).flatten())
    }

    fn probe() -> Option<Self> {
        let source = "int main(void) { return malloc(1) == NULL; }".into();
        let built = Executable::build("", &[Trial { name: "a leak".into(), source, stdin: String::new() }], &FLAGS);
        let works = |it: &Self| {
            built.as_ref().is_ok_and(|built| it.run(built, 0).ending == Ending::Returned { leaks: it.sees_leaks })
        };
        let found = [true, false].map(|sees_leaks| Self { sees_leaks }).into_iter().find(works);
        match found {
            None => report_absent("AddressSanitizer"),
            Some(Self { sees_leaks: false }) => report_absent("a working LeakSanitizer"),
            Some(_) => {}
        }
        found
    }

    /// Two threads take half of the programs each.
    pub(crate) fn run_all(self, trials: &[Trial]) -> Vec<Run> {
        const BATCH: usize = 250;
        let run_batch = |batch: &[Trial]| {
            let built = Executable::build("", batch, &FLAGS).unwrap_or_else(|errors| panic!("{errors}"));
            (0..batch.len()).map(|index| self.run(&built, index)).collect::<Vec<_>>()
        };
        let run_half = |half: &[Trial]| half.chunks(BATCH).flat_map(run_batch).collect::<Vec<_>>();
        let (first, second) = trials.split_at(trials.len() / 2);
        std::thread::scope(|scope| {
            let later = scope.spawn(|| run_half(second));
            run_half(first).into_iter().chain(later.join().unwrap()).collect()
        })
    }

    fn run(self, built: &Executable, index: usize) -> Run {
        let options = format!("symbolize=0:detect_leaks={}", u8::from(self.sees_leaks));
        // Once `main` has returned, a pointer on the stack or in a register is a stale copy that would hide a leak.
        let output = built.run(index, &[("ASAN_OPTIONS", &options), ("LSAN_OPTIONS", "use_stacks=0:use_registers=0")]);
        Run { ending: ending(&output), printed: String::from_utf8_lossy(&output.stdout).into() }
    }
}

fn ending(output: &Output) -> Ending {
    if output.status.success() {
        return Ending::Returned { leaks: false };
    }
    let report = String::from_utf8_lossy(&output.stderr);
    let signs = [
        ("heap-use-after-free", Ending::Crashed(MemoryError::UseAfterFree)),
        ("attempting double-free", Ending::Crashed(MemoryError::SecondFree)),
        ("which was not malloc()-ed", Ending::Crashed(MemoryError::WrongFree)),
        ("heap-buffer-overflow", Ending::Crashed(MemoryError::OutsideBlock)),
        ("address points to the zero page", Ending::Crashed(MemoryError::Null)),
        ("caused by a WRITE memory access", Ending::Crashed(MemoryError::WriteToLiteral)),
        ("detected memory leaks", Ending::Returned { leaks: true }),
        ("Assertion `", Ending::FalseAssertion),
    ];
    let found = signs.into_iter().find(|(sign, _)| report.contains(sign));
    found.map_or_else(|| Ending::Unexpected(format!("{}: {report}", output.status)), |(_, ending)| ending)
}
