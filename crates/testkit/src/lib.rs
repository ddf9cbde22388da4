//! What the tests of several crates share: a seeded generator of programs, and shortcuts to lower and run one.

mod generate;

pub use generate::algorithms::{Algorithm, generate_algorithm};
pub use generate::heap::{
    HeapFunctionOptions, HeapProgram, MemoryError, generate_heap_function, generate_heap_program,
};
pub use generate::library::{Accuracy, LibraryProgram, generate_library_programs};
pub use generate::objects::generate_object_program;
pub use generate::{Entry, Features, Options, Sample, generate};

use faultline_exec::{Case, Interpreter, Limits, Outcome};
use faultline_ir::{Dialect, FuncId, Program, choose_entry, compile, listing, verify};

/// Lowers a program that must have no errors, verifies it, and chooses its entry.
pub fn lower(source: &str, dialect: Dialect) -> (Program, FuncId) {
    let compiled = compile(source, dialect);
    let Some(program) = compiled.program else {
        let errors = compiled.diagnostics.iter().filter(|it| it.is_error());
        let errors: Vec<_> = errors.map(|it| format!("{} At `{}`.", it.message, it.span.text(source))).collect();
        panic!("{source}\n{}", errors.join("\n"));
    };
    verify(&program).unwrap_or_else(|broken| panic!("{source}\n{}\n{broken}", listing(&program)));
    let entry = choose_entry(&program, None).unwrap_or_else(|error| panic!("{source}\n{error}"));
    (program, entry)
}

/// Runs a program that takes no arguments, and gives how it ended and what it printed.
pub fn run(source: &str, dialect: Dialect, stdin: &str) -> (Outcome, String) {
    let (program, entry) = lower(source, dialect);
    let (interpreter, case) = (Interpreter::new(&program), Case { stdin: stdin.into(), ..Case::default() });
    let mut machine = interpreter.start(entry, &case, Limits::default());
    (machine.run(&mut ()), String::from_utf8_lossy(machine.output()).into_owned())
}
