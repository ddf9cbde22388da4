//! Seeded C programs that use the heap. They read no unset memory and print no address.
//!
//! The generator knows the length of every structure as it writes, so it knows which steps are errors.

mod changes;
mod errors;
mod function;
mod structures;
mod values;

pub use errors::MemoryError;
pub use function::{HeapFunctionOptions, generate_heap_function};

use super::draft::Draft;
use structures::Structure;

#[derive(Clone, Debug)]
pub struct HeapProgram {
    pub source: String,
    /// The program's only undefined behaviour, which every run reaches.
    pub error: Option<MemoryError>,
    /// Whether `main` returns and leaves a block that no global leads to.
    pub leaks: bool,
}

/// A `main` that builds, changes, prints and frees a few structures. About half of the programs have an error.
pub fn generate_heap_program(seed: u64) -> HeapProgram {
    let mut draft = Draft::new(seed);
    let number = draft.pick(&["int", "int", "long", "short", "unsigned char", "double"]);
    let error = draft.one_in(2).then(|| draft.pick(&MemoryError::ALL));
    let steps = 6 + draft.below(8);
    let error_step = draft.below(steps);

    let mut writer = Writer { draft, structures: Vec::new() };
    writer.draft.write("int main(void) {");
    for step in 0..steps {
        writer.step();
        if let Some(error) = error.filter(|_| step == error_step) {
            writer.commit(error);
        }
    }
    let leaks = writer.wind_up(error.is_none());
    writer.draft.write("return 0;\n}");

    let helpers = include_str!("helpers.c").replace("NUMBER", number);
    let source = writer.draft.finish(&["ctype.h", "stdio.h", "stdlib.h", "string.h"], &helpers);
    HeapProgram { source, error, leaks }
}

struct Writer {
    draft: Draft,
    /// Those that are alive.
    structures: Vec<Structure>,
}

impl Writer {
    fn step(&mut self) {
        if self.structures.is_empty() || self.draft.one_in(6) {
            let kind = self.draft.pick(&structures::Kind::ALL);
            let structure = Structure::create(kind, &mut self.draft);
            self.structures.push(structure);
            return;
        }
        let index = self.draft.below(self.structures.len());
        match self.draft.below(10) {
            0 => self.structures.remove(index).free(&mut self.draft),
            1 | 2 => self.structures[index].print(&mut self.draft),
            _ => self.structures[index].change(&mut self.draft),
        }
    }

    /// Prints what is alive and frees most of it. Tells whether anything was lost.
    fn wind_up(&mut self, may_leak: bool) -> bool {
        let mut leaks = false;
        for (index, structure) in self.structures.drain(..).enumerate() {
            structure.print(&mut self.draft);
            match self.draft.below(10) {
                0 => self.draft.write(format!("my_kept[{index}] = {};", structure.name)),
                1 if may_leak => leaks = true,
                2 if may_leak => {
                    self.draft.write(format!("free({});", structure.name));
                    leaks |= structure.has_several_blocks();
                }
                _ => structure.free(&mut self.draft),
            }
        }
        leaks
    }
}
