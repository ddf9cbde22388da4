//! Seeded C programs that call one function of the library many times, and print a line for each call.

mod arguments;
mod formats;
mod math;
mod patterns;

use super::draft::Draft;

const CALLS: usize = 24;

#[derive(Clone, Debug)]
pub struct LibraryProgram {
    pub function: String,
    pub source: String,
    pub stdin: String,
    /// The statements that print each line of the output.
    pub calls: Vec<String>,
    pub accuracy: Accuracy,
}

/// How far a right result may be from glibc's. Unless it is exact, each line of the output is one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accuracy {
    Exact,
    /// In units in the last place of a `double`.
    Double(u64),
    /// In units in the last place of a `float`.
    Float(u64),
}

/// A program for each function.
pub fn generate_library_programs(seed: u64) -> Vec<LibraryProgram> {
    let mut programs = Programs { seeds: Draft::new(seed), written: Vec::new() };
    patterns::add_programs(&mut programs);
    formats::add_programs(&mut programs);
    math::add_programs(&mut programs);
    programs.written
}

struct Programs {
    seeds: Draft,
    written: Vec<LibraryProgram>,
}

impl Programs {
    fn add(&mut self, function: &str, accuracy: Accuracy, mut call: impl FnMut(&mut Draft) -> String) {
        let mut draft = Draft::new(self.seeds.below(1 << 31) as u64);
        let calls: Vec<_> = (0..CALLS).map(|_| call(&mut draft)).collect();
        draft.write("int main(void) {");
        for call in &calls {
            draft.write(format!("{{\n{call}\nputchar('\\n');\n}}"));
        }
        draft.write("return 0;\n}");
        let stdin = arguments::input(&mut draft);
        let headers = ["ctype.h", "math.h", "stdio.h", "stdlib.h", "string.h", "strings.h", "time.h"];
        let source = draft.finish(&headers, include_str!("helpers.c"));
        self.written.push(LibraryProgram { function: function.into(), source, stdin, calls, accuracy });
    }
}
