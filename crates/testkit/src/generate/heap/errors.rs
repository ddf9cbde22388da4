//! The one memory error that a program may have.

use super::Writer;
use super::structures::{Kind, ROW, Structure};
use super::values::{allocation, free_function, letters};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryError {
    UseAfterFree,
    SecondFree,
    /// A `free` of what is no block, or of the middle of one.
    WrongFree,
    OutsideBlock,
    Null,
    WriteToLiteral,
}

impl MemoryError {
    pub const ALL: [Self; 6] =
        [Self::UseAfterFree, Self::SecondFree, Self::WrongFree, Self::OutsideBlock, Self::Null, Self::WriteToLiteral];
}

impl Writer {
    /// The rest of the program never touches the structure that suffers, so it has no second error.
    pub(super) fn commit(&mut self, error: MemoryError) {
        let lines = match error {
            MemoryError::UseAfterFree => self.use_after_free(),
            MemoryError::SecondFree => self.second_free(),
            MemoryError::WrongFree => self.wrong_free(),
            MemoryError::OutsideBlock => self.step_outside(),
            MemoryError::Null => self.follow_null(),
            MemoryError::WriteToLiteral => self.write_to_literal(),
        };
        self.draft.write(lines);
    }

    /// Prefers a structure that has a history.
    fn take(&mut self, kinds: &[Kind]) -> Structure {
        match self.structures.iter().position(|structure| kinds.contains(&structure.kind)) {
            Some(index) => self.structures.remove(index),
            None => Structure::create(self.draft.pick(kinds), &mut self.draft),
        }
    }

    fn read_or_write(&mut self, place: &str) -> String {
        if self.draft.one_in(2) { format!("printf(\"%d\\n\", (int) {place});") } else { format!("{place} = 0;") }
    }

    fn use_after_free(&mut self) -> String {
        match self.draft.below(5) {
            0 => {
                let mut array = self.take(&[Kind::Numbers, Kind::Text]);
                self.draft.write(format!("{} *before = {};", array.kind.element(), array.name));
                array.grow(&mut self.draft);
                self.read_or_write("*before")
            }
            1 => {
                let list = self.take(&[Kind::List]).name;
                format!("free({list});\n{list} = {list}->next;")
            }
            2 => {
                let owner = self.take(&[Kind::Words, Kind::Records]);
                let text = owner.owned_block(self.draft.below(owner.length)).expect("these kinds own texts");
                format!("free({text});\n{}({text});", self.draft.pick(&["puts", "my_copy_text", "strdup"]))
            }
            _ => {
                let structure = self.take(&Kind::ALL);
                structure.free(&mut self.draft);
                let place = first_number(&structure);
                self.read_or_write(&place)
            }
        }
    }

    fn second_free(&mut self) -> String {
        let structure = self.take(&Kind::ALL);
        let block = match structure.kind {
            Kind::List => Some(format!("{}->next", structure.name)),
            _ => structure.owned_block(self.draft.below(structure.length)),
        };
        let block = block.filter(|_| self.draft.one_in(2)).unwrap_or_else(|| structure.name.clone());
        self.draft.write(format!("void *alias = {block};"));
        structure.free(&mut self.draft);
        format!("{}(alias);", free_function(&mut self.draft))
    }

    /// AddressSanitizer takes the 16 bytes before the address for a block's header, and can be fooled by them.
    /// So they are zeros here, or a part of a real header that cannot be mistaken for its start.
    fn wrong_free(&mut self) -> String {
        let free = free_function(&mut self.draft);
        match self.draft.below(4) {
            0 => format!("int local[8] = {{0}};\n{free}(&local[4]);"),
            1 => format!("static struct {{ long padding[2]; int value; }} lasting;\n{free}(&lasting.value);"),
            2 => format!("int *cursor = {};\n*cursor++ = 1;\n{free}(cursor);", allocation(&mut self.draft, "int", 3)),
            _ => format!("{free}({} + 1);", self.take(&[Kind::Text]).name),
        }
    }

    fn step_outside(&mut self) -> String {
        match self.draft.below(6) {
            0 => {
                let Structure { name, length, .. } = self.take(&[Kind::Text]);
                match self.draft.below(3) {
                    0 => format!("strcpy({name}, \"{}\");", letters(&mut self.draft, length)),
                    1 => format!("strcat({name}, \"!\");"),
                    _ => format!("char *tight = malloc(strlen({name}));\nstrcpy(tight, {name});"),
                }
            }
            1 => {
                let Structure { name, length, kind } = self.take(&[Kind::Numbers, Kind::Words, Kind::Grid]);
                let (to, from) = self.draft.pick(&[("roomy", name.as_str()), (name.as_str(), "roomy")]);
                format!(
                    "{} *roomy = calloc({length} + 1, sizeof *roomy);
                    memcpy({to}, {from}, ({length} + 1) * sizeof *roomy);",
                    kind.element()
                )
            }
            2 => {
                let Structure { name, length, .. } = self.take(&[Kind::Grid]);
                let row = self.draft.below(length);
                self.read_or_write(&format!("{name}[{row}][{ROW}]"))
            }
            3 => {
                let Structure { name, length, .. } = self.take(&[Kind::Records]);
                self.read_or_write(&format!("{name}[{length}].score"))
            }
            _ => {
                let Structure { name, length, .. } = self.take(&[Kind::Numbers, Kind::Text]);
                let index = self.draft.pick(&[-1, length as i32]);
                self.read_or_write(&format!("{name}[{index}]"))
            }
        }
    }

    fn follow_null(&mut self) -> String {
        let structure = self.take(&Kind::ALL);
        let Structure { name, length, kind } = &structure;
        let place = match kind {
            Kind::List => format!("{name}{}->value", "->next".repeat(*length)),
            Kind::Tree => {
                self.draft.write(format!("while ({name}) {{\n{name} = {name}->child[1];\n}}"));
                first_number(&structure)
            }
            Kind::Text => format!("*strchr({name}, '#')"),
            Kind::Words => return format!("{name}[1] = NULL;\nprintf(\"%zu\\n\", strlen({name}[1]));"),
            Kind::Numbers | Kind::Grid | Kind::Records => {
                structure.free(&mut self.draft);
                self.draft.write(format!("{name} = NULL;"));
                first_number(&structure)
            }
        };
        self.read_or_write(&place)
    }

    fn write_to_literal(&mut self) -> String {
        let text = letters(&mut self.draft, 3);
        let write = self.draft.pick(&[
            "literal[1] = 'x';",
            "*literal = toupper(*literal);",
            "strcpy(literal, \"no\");",
            "strtok(literal, \"-\");",
            "memset(literal, 'x', 2);",
        ]);
        format!("char *literal = \"{text}-z\";\n{write}")
    }
}

/// A place that is reached through the structure's first block.
fn first_number(Structure { name, kind, .. }: &Structure) -> String {
    match kind {
        Kind::Numbers | Kind::Text => format!("{name}[0]"),
        Kind::Words | Kind::Grid => format!("{name}[0][0]"),
        Kind::Records => format!("{name}->score"),
        Kind::List => format!("{name}->value"),
        Kind::Tree => format!("{name}->key"),
    }
}
