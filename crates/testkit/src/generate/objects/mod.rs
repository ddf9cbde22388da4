//! Seeded Java programs with classes, strings, collections, lambdas and exceptions.
//!
//! They end because every method, lambda and loop spends fuel, and throws when there is none. They print no identity
//! hash code and no name that starts with `my_`, and they catch whatever they throw.
//!
//! They keep clear of the differences from the JVM that `docs/java.md` lists: they call no `intern`, store nothing of
//! the wrong class in an array, and let no exception leave a static initialiser.

mod classes;
mod expressions;
mod scope;
mod statements;
mod template;
mod types;

use super::draft::Draft;
use scope::Scope;
use types::Type;

/// A class `my_Sample`, whose `main` reads nothing and prints what it does to a few objects.
pub fn generate_object_program(seed: u64) -> String {
    let mut draft = Draft::new(seed);
    let class_count = 2 + draft.below(4);
    let mut writer = Writer { draft, class_count };
    writer.draft.write("import java.util.*;\nimport java.util.function.*;\n\nclass my_Sample {");
    writer.draft.write(include_str!("helpers.java"));
    let globals = writer.globals();
    writer.classes(&globals);
    writer.main(&globals);
    writer.draft.write("}");
    writer.draft.into_text()
}

struct Writer {
    draft: Draft,
    /// How many classes descend from `Node`.
    class_count: usize,
}

impl Writer {
    /// There is one of each type, so that no scope lacks a place to assign.
    fn globals(&mut self) -> Scope {
        let mut scope = Scope::default();
        for kind in Type::ALL {
            let name = self.draft.fresh("global");
            // A constructor may use any global, so `main` makes the first node once they all have values.
            let value = if kind == Type::Node { "null".into() } else { self.literal(kind, &scope) };
            self.draft.write(format!("static {} {name} = {value};", kind.java()));
            scope.add_field(&name, kind);
        }
        scope
    }

    fn main(&mut self, globals: &Scope) {
        let mut scope = globals.with_all_methods();
        self.draft.write("public static void main(String[] args) {");
        self.step("`=node` = new `class`(`digit`);", &scope);
        for _ in 0..3 {
            let kind = self.draft.pick(&[Type::Int, Type::Text, Type::List, Type::Map, Type::Box, Type::Builder]);
            let (name, value) = (self.draft.fresh("local"), self.literal(kind, &scope));
            self.draft.write(format!("{} {name} = {value};", kind.java()));
            scope.add_local(&name, kind);
        }
        for _ in 0..8 + self.draft.below(6) {
            self.step("`block`", &scope);
        }
        for variable in scope.variables.iter().filter(|it| it.kind.is_printable()) {
            self.draft.write(format!("show({});", variable.name));
        }
        self.draft.write("}");
    }

    /// A failure ends only its own step, and the next one has fuel again.
    fn step(&mut self, template: &str, scope: &Scope) {
        let step = format!("fuel = 60;\ntry {{\n{template}\n}} catch (Throwable `1`) {{\nreport(`1`);\n}}");
        self.write(&step, scope);
    }

    fn write(&mut self, template: &str, scope: &Scope) {
        let text = self.expand(template, scope);
        self.draft.write(text);
    }
}
