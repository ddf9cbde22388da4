//! What a program does to a structure without any error.

use super::Draft;
use super::structures::{Kind, ROW, Structure};
use super::values::{allocation, change_function, letters, number, reallocation};

impl Structure {
    pub(super) fn change(&mut self, draft: &mut Draft) {
        match draft.below(6) {
            0 => self.grow(draft),
            1 if self.length > 2 => self.shrink(draft),
            _ => {
                let lines = match self.kind {
                    Kind::Numbers => change_numbers(&self.name, self.length, draft),
                    Kind::Text => self.change_text(draft),
                    Kind::Words => self.change_words(draft),
                    Kind::Grid if draft.one_in(2) => self.swap_with_first(draft),
                    Kind::Grid => change_numbers(&format!("{}[{}]", self.name, draft.below(self.length)), ROW, draft),
                    Kind::Records => self.change_records(draft),
                    Kind::List => self.change_list(draft),
                    Kind::Tree => self.mirror_tree(draft),
                };
                draft.write(lines);
            }
        }
    }

    pub(super) fn grow(&mut self, draft: &mut Draft) {
        self.resize(self.length + 1, draft);
        self.add_element(self.length - 1, draft);
    }

    fn shrink(&mut self, draft: &mut Draft) {
        let (name, last, position) = (&self.name, self.length - 1, draft.below(self.length));
        if let Some(owned) = self.owned_block(position) {
            draft.write(format!("free({owned});"));
        }
        draft.write(match self.kind {
            Kind::List => format!("my_remove_at(&{name}, {position});"),
            Kind::Tree => format!("{name} = my_remove_least({name});"),
            Kind::Text => format!("{name}[{}] = '\\0';", last - 1),
            _ => {
                format!("memmove({name} + {position}, {name} + {position} + 1, {} * sizeof *{name});", last - position)
            }
        });
        self.resize(last, draft);
    }

    fn resize(&mut self, length: usize, draft: &mut Draft) {
        self.length = length;
        if !matches!(self.kind, Kind::List | Kind::Tree) {
            let block = reallocation(draft, &self.name, self.kind.element(), length);
            draft.write(format!("{} = {block};", self.name));
        }
    }

    fn swap_with_first(&self, draft: &mut Draft) -> String {
        let (name, element) = (&self.name, self.kind.element());
        let (held, index) = (draft.fresh("held"), draft.below(self.length));
        format!("{element} {held} = *{name};\n*{name} = {name}[{index}];\n{name}[{index}] = {held};")
    }

    fn move_to_new_block(&self, draft: &mut Draft) -> String {
        let (Self { name, length, .. }, element) = (self, self.kind.element());
        let (copy, block) = (draft.fresh("copy"), allocation(draft, element, *length));
        format!(
            "{element} *{copy} = {block};
            memcpy({copy}, {name}, {length} * sizeof({element}));
            free({name});
            {name} = {copy};"
        )
    }

    fn change_text(&mut self, draft: &mut Draft) -> String {
        let (name, part) = (self.name.clone(), letters(draft, 2));
        match draft.below(7) {
            0 => {
                self.resize(self.length + part.len(), draft);
                format!("strcat({name}, \"{part}\");")
            }
            1 => {
                format!("for (char *at = {name}; *at; at++) {{\n*at = isupper(*at) ? tolower(*at) : toupper(*at);\n}}")
            }
            2 => format!("my_print_pieces({name}, \"{part}\");"),
            3 => format!("if (strpbrk({name}, \"{part}\")) {{\nputs(strpbrk({name}, \"{part}\"));\n}}"),
            // AddressSanitizer's strcmp keeps only the sign of glibc's result.
            4 => format!("printf(\"%d %zu\\n\", strcmp({name}, \"{part}\") < 0, strlen({name}));"),
            5 => format!("strncpy({name}, \"{part}\", 1);"),
            _ => self.move_to_new_block(draft),
        }
    }

    fn change_words(&self, draft: &mut Draft) -> String {
        let Self { name, length, .. } = self;
        match draft.below(4) {
            0 => format!("qsort({name}, {length}, sizeof(char *), my_alphabetical);"),
            1 => format!(
                "{name}[0] = realloc({name}[0], strlen({name}[0]) + strlen({name}[1]) + 1);
                strcat({name}[0], {name}[1]);"
            ),
            2 => self.swap_with_first(draft),
            _ => self.move_to_new_block(draft),
        }
    }

    fn change_records(&self, draft: &mut Draft) -> String {
        let Self { name, length, .. } = self;
        let record = format!("{name}[{}]", draft.below(*length));
        match draft.below(6) {
            0 => format!("qsort({name}, {length}, sizeof *{name}, my_by_score);"),
            1 => format!("{record}.change = {};", change_function(draft)),
            2 => format!("{record}.score = {name}->change({record}.score);"),
            3 => format!("printf(\"%d\\n\", {record}.change == my_half);"),
            4 => self.swap_with_first(draft),
            _ => self.move_to_new_block(draft),
        }
    }

    fn change_list(&self, draft: &mut Draft) -> String {
        let name = &self.name;
        match draft.below(4) {
            0 => format!("{name} = my_reverse({name});"),
            1 => format!("{name}{}->value = {};", "->next".repeat(draft.below(self.length)), number(draft)),
            2 => format!("my_print_list(&(struct my_node){{{}, {name}}});", number(draft)),
            _ => format!(
                "for (struct my_node *at = {name}; at; at = at->next) {{\nat->value = ({})(at->value);\n}}",
                change_function(draft)
            ),
        }
    }

    fn mirror_tree(&self, draft: &mut Draft) -> String {
        let (name, key) = (&self.name, number(draft));
        format!("*{name} = (struct my_tree){{{key}, {{{name}->child[1], {name}->child[0]}}}};")
    }
}

fn change_numbers(block: &str, length: usize, draft: &mut Draft) -> String {
    let index = draft.below(length);
    match draft.below(5) {
        0 => format!("*({block} + {index}) = {};", number(draft)),
        1 => format!("my_map({block}, {length}, {});", change_function(draft)),
        2 => {
            format!("qsort({block}, {length}, sizeof(my_number), {});", draft.pick(&["my_ascending", "my_descending"]))
        }
        3 => format!("memmove({block} + 1, {block}, {index} * sizeof(my_number));"),
        _ => format!("memset({block}, 0, {index} * sizeof(my_number));"),
    }
}
