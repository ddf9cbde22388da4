//! Code that is being written, and the seeded choices that shape it.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::RangeInclusive;

pub(super) struct Draft {
    random: ChaCha8Rng,
    text: String,
    indent: usize,
    names: u32,
}

impl Draft {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(seed), text: String::new(), indent: 0, names: 0 }
    }

    pub(super) fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.random.random_range(range)
    }

    pub(super) fn below(&mut self, end: usize) -> usize {
        self.random.random_range(0..end as u32) as usize
    }

    /// At least 0, and less than 1.
    pub(super) fn fraction(&mut self) -> f64 {
        self.random.random()
    }

    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(super) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// The items of an initialiser list.
    pub(super) fn list(&mut self, length: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        (0..length).map(|_| item(self)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Adds lines, which are indented by their braces.
    pub(super) fn write(&mut self, lines: impl AsRef<str>) {
        for line in lines.as_ref().lines().map(str::trim) {
            self.indent -= usize::from(line.starts_with('}'));
            self.text.extend([&"    ".repeat(self.indent), line, "\n"]);
            self.indent += usize::from(line.ends_with('{'));
        }
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }

    /// Gives a C program: the headers, the helpers that the text needs, and the text.
    /// Each helper is a paragraph of `helpers`, and uses only those above it.
    pub(super) fn finish(self, headers: &[&str], helpers: &str) -> String {
        let mut program = self.text;
        for helper in helpers.trim_end().rsplit("\n\n") {
            let name = defined_name(helper);
            if words(&program).any(|word| word == name) {
                program = format!("{helper}\n\n{program}");
            }
        }
        let includes: String = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
        format!("{includes}\n{program}")
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The name comes just before the first bracket, not counting the one around a pointer to a function.
fn defined_name(definition: &str) -> String {
    let definition = definition.replace("(*", " ");
    let head = definition.split(['(', '[', '{', ';']).next();
    head.and_then(|head| words(head).last()).expect("a helper has a name").into()
}
