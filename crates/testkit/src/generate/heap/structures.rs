//! The structures that a program holds: how each is created, printed and freed.

use super::Draft;
use super::values::{allocation, free_function, letters, new_record, new_text, number};

/// The length of each row of a grid.
pub(super) const ROW: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Numbers,
    Text,
    /// An array of pointers to texts.
    Words,
    /// An array of pointers to rows of numbers.
    Grid,
    /// An array of structs, each with a text and a function.
    Records,
    List,
    Tree,
}

impl Kind {
    pub(super) const ALL: [Self; 7] =
        [Self::Numbers, Self::Text, Self::Words, Self::Grid, Self::Records, Self::List, Self::Tree];

    /// The type that the structure's variable points to.
    pub(super) fn element(self) -> &'static str {
        match self {
            Self::Numbers => "my_number",
            Self::Text => "char",
            Self::Words => "char *",
            Self::Grid => "my_number *",
            Self::Records => "struct my_record",
            Self::List => "struct my_node",
            Self::Tree => "struct my_tree",
        }
    }
}

pub(super) struct Structure {
    pub(super) name: String,
    pub(super) kind: Kind,
    /// The number of nodes, or of elements in the block, which are all set. A text's final zero counts.
    /// It is never less than 2.
    pub(super) length: usize,
}

impl Structure {
    pub(super) fn create(kind: Kind, draft: &mut Draft) -> Self {
        let (name, element) = (draft.fresh(&format!("{kind:?}").to_lowercase()), kind.element());
        let length = 2 + draft.below(if kind == Kind::Text { 12 } else { 3 });
        let start =
            if matches!(kind, Kind::List | Kind::Tree) { "NULL".into() } else { allocation(draft, element, length) };
        draft.write(format!("{element} *{name} = {start};"));
        let structure = Self { name, kind, length };
        if kind == Kind::Text {
            let text = letters(draft, length - 1);
            draft.write(format!("strcpy({}, \"{text}\");", structure.name));
        } else {
            (0..length).for_each(|index| structure.add_element(index, draft));
        }
        structure
    }

    /// Links a new node, or sets an element for which the block has room.
    pub(super) fn add_element(&self, index: usize, draft: &mut Draft) {
        let name = &self.name;
        let lines = match self.kind {
            Kind::Numbers => format!("{name}[{index}] = {};", number(draft)),
            Kind::Text => format!("{name}[{}] = '{}';\n{name}[{index}] = '\\0';", index - 1, letters(draft, 1)),
            Kind::Words => format!("{name}[{index}] = {};", new_text(draft)),
            Kind::Grid => {
                let (row, numbers) = (allocation(draft, "my_number", ROW), draft.list(ROW, number));
                format!(
                    "{name}[{index}] = {row};
                    memcpy({name}[{index}], (my_number[]){{{numbers}}}, {ROW} * sizeof(my_number));"
                )
            }
            Kind::Records => format!("{name}[{index}] = {};", new_record(draft)),
            Kind::List if draft.one_in(2) => format!("my_insert_in_order(&{name}, {});", number(draft)),
            Kind::List => format!("{name} = my_push({name}, {});", number(draft)),
            Kind::Tree => format!("{name} = my_plant({name}, {});", number(draft)),
        };
        draft.write(lines);
    }

    /// The block that an element of an array owns.
    pub(super) fn owned_block(&self, index: impl std::fmt::Display) -> Option<String> {
        match self.kind {
            Kind::Words | Kind::Grid => Some(format!("{}[{index}]", self.name)),
            Kind::Records => Some(format!("{}[{index}].name", self.name)),
            Kind::Numbers | Kind::Text | Kind::List | Kind::Tree => None,
        }
    }

    pub(super) fn has_several_blocks(&self) -> bool {
        !matches!(self.kind, Kind::Numbers | Kind::Text)
    }

    pub(super) fn print(&self, draft: &mut Draft) {
        let Self { name, length, .. } = self;
        let each = |statement| format!("for (int i = 0; i < {length}; i++) {{\n{statement}\n}}\nputchar('\\n');");
        draft.write(match self.kind {
            Kind::Numbers => format!("my_print_numbers({name}, {length});"),
            Kind::Text => format!("printf(\"%s|\\n\", {name});"),
            Kind::Words => each(format!("printf(\"%s|\", {name}[i]);")),
            Kind::Grid => each(format!("my_print_numbers({name}[i], {ROW});")),
            Kind::Records => each(format!("my_print_record({name} + i);")),
            Kind::List => format!("my_print_list({name});"),
            Kind::Tree => format!("my_walk({name}, my_print_key, &(int){{0}});\nputchar('\\n');"),
        });
    }

    pub(super) fn free(&self, draft: &mut Draft) {
        let (Self { name, length, .. }, free) = (self, free_function(draft));
        if let Some(owned) = self.owned_block("i") {
            draft.write(format!("for (int i = 0; i < {length}; i++) {{\n{free}({owned});\n}}"));
        }
        draft.write(match self.kind {
            Kind::List => format!("my_free_list({name});"),
            Kind::Tree => format!("my_free_tree({name}, {free});"),
            _ => format!("{free}({name});"),
        });
    }
}
