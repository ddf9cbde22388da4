//! The interfaces, the enum, the record, and a tree of classes under `Node`.

use super::{Scope, Type, Writer};

pub(super) struct Method {
    pub(super) name: &'static str,
    pub(super) parameter: Type,
    pub(super) result: Type,
}

/// `Node` has them all, and each of its descendants overrides some.
pub(super) const METHODS: [Method; 5] = [
    Method { name: "weigh", parameter: Type::Int, result: Type::Int },
    Method { name: "describe", parameter: Type::Text, result: Type::Text },
    Method { name: "accepts", parameter: Type::Object, result: Type::Boolean },
    Method { name: "choose", parameter: Type::Node, result: Type::Node },
    Method { name: "weigh", parameter: Type::List, result: Type::Int },
];

/// The globals' initialisers reach some of this before all globals have values, so those parts read none.
const SMALL_TYPES: &str = r#"
    interface Shape {
        int area();
        default String label() { spend(); return `word` + area(); }
        static Shape unit() { return () -> 1; }
    }
    interface Named {
        int MARK = trace(`digit`);
        default String label() { return `word` + MARK; }
    }
    enum Colour implements Shape {
        RED(`digit`), GREEN(`digit`) {
            @Override public int area() { spend(); return super.area() + `int`; }
        }, BLUE(`digit`);
        private final int size;
        Colour(int size) { this.size = trace(size); }
        public int area() { return size; }
        Colour next() { return values()[(ordinal() + 1) % 3]; }
    }
    record Pair(int number, String word) implements Comparable<Pair> {
        Pair {
            word = clip(word);
        }
        Pair(int number) { this(number, `word`); }
        public int compareTo(Pair other) { return Integer.compare(number, other.number); }
    }
    static class Late {
        static int value = trace(`digit`);
    }"#;

const NODE_MEMBERS: &str = r#"
    protected int value;
    int hidden = trace(`digit`);
    String name = `word`;
    Node next;
    Node(int start) {
        spend();
        value = start;
        if (start % 3 == 0) hidden += weigh(start);
    }
    class Part {
        int value;
        Part(int value) { this.value = value; }
        int total() { return value + Node.this.value + hidden++; }
    }
    public int compareTo(Node other) { return Integer.compare(value, other.value); }
    @Override public boolean equals(Object other) { return other instanceof Node node && node.value == value; }
    @Override public int hashCode() { return value; }
    @Override public String toString() { return name + ":" + value + ":" + hidden; }"#;

/// These come after the class's fields, which an initialiser may not read before they are declared.
const OPTIONAL_MEMBERS: [&str; 5] = [
    "static {\ntry {\n`block`\n} catch (Throwable `1`) {\nreport(`1`);\n}\n}",
    "{\nvalue += trace(`int`);\n}",
    "static int rank() { return made + `digit`; }",
    "@Override public String toString() { return `word` + hidden + super.toString(); }",
    "@Override public int area() { spend(); return value + `int`; }",
];

#[derive(Clone)]
struct Class {
    name: String,
    implements_named: bool,
}

impl Writer {
    pub(super) fn classes(&mut self, globals: &Scope) {
        // The members' blocks start one level down, which keeps them short.
        let statics = Scope { block_depth: 1, ..globals.clone() };
        self.write(SMALL_TYPES, &statics);
        self.root(&statics);
        let mut classes = vec![Class { name: "Node".into(), implements_named: false }];
        for number in 0..self.class_count {
            let parent = self.draft.pick(&classes);
            classes.push(self.subclass(format!("Node{number}"), &parent, &statics));
        }
    }

    fn root(&mut self, statics: &Scope) {
        self.draft.write("static abstract class Node implements Shape, Comparable<Node> {");
        self.write("static final int LIMIT = `digit`;\nstatic int made = trace(`digit`);", statics);
        self.write(NODE_MEMBERS, statics);
        self.draft.write("static int rank() { return -made; }\npublic int area() { return value * hidden; }");
        let scope = instance_scope(statics, &["this"]);
        for index in 0..METHODS.len() {
            self.method(index, &scope);
        }
        self.draft.write("}");
    }

    fn subclass(&mut self, name: String, parent: &Class, statics: &Scope) -> Class {
        let adds_named = !parent.implements_named && self.draft.one_in(2);
        let interface = if adds_named { " implements Named" } else { "" };
        self.draft.write(format!("static class {name} extends {}{interface} {{", parent.name));
        let mut scope = instance_scope(statics, &["this", "super"]);
        self.fields(&mut scope, statics);
        for member in OPTIONAL_MEMBERS {
            if self.draft.one_in(2) {
                self.write(member, if member.starts_with("static") { statics } else { &scope });
            }
        }
        self.constructors(&name, &scope, statics);
        if adds_named {
            self.draft.write("public String label() { return Named.super.label() + super.label(); }");
        }
        for index in 0..METHODS.len() {
            if self.draft.one_in(2) {
                self.method(index, &scope);
            }
        }
        self.draft.write("}");
        Class { name, implements_named: adds_named || parent.implements_named }
    }

    /// Some of them hide those of the parent.
    fn fields(&mut self, scope: &mut Scope, statics: &Scope) {
        for field in ["static int made = trace(`digit`);", "int hidden = trace(`digit`);"] {
            if self.draft.one_in(2) {
                self.write(field, statics);
            }
        }
        let kind = self.draft.pick(&[Type::Int, Type::Text, Type::Box, Type::List, Type::Builder]);
        let (name, value) = (self.draft.fresh("field"), self.literal(kind, statics));
        self.draft.write(format!("private {} {name} = {value};", kind.java()));
        scope.add_field(&name, kind);
    }

    fn constructors(&mut self, name: &str, scope: &Scope, statics: &Scope) {
        self.write(&format!("{name}() {{ this(trace(`digit`)); }}"), statics);
        let argument = self.draft.pick(&["start", "start + `digit`", "trace(start) * 2"]);
        self.write(&format!("{name}(int start) {{\nsuper({argument});\nmade++;"), statics);
        if self.draft.one_in(3) {
            let mut scope = Scope { callable: 2, ..scope.clone() };
            scope.add_constant("start", Type::Int);
            self.write("`block`", &scope);
        }
        self.draft.write("}");
    }

    fn method(&mut self, index: usize, scope: &Scope) {
        let Method { name, parameter, result } = METHODS[index];
        let mut scope = Scope { callable: index, result: Some(result), ..scope.clone() };
        scope.add_constant("given", parameter);
        self.draft.write(format!("{} {name}({} given) {{\nspend();", result.java(), parameter.java()));
        if !self.draft.one_in(3) {
            self.write("`block`", &scope);
        }
        if scope.receivers.contains(&"super") && self.draft.one_in(2) {
            self.draft.write(format!("{} inherited = super.{name}(given);\nshow(inherited);", result.java()));
            scope.add_constant("inherited", result);
        }
        self.write(&format!("return `{result:?}`;\n}}"), &scope);
    }
}

fn instance_scope(statics: &Scope, receivers: &'static [&'static str]) -> Scope {
    let mut scope = Scope { receivers, ..statics.clone() };
    for (name, kind) in [("value", Type::Int), ("hidden", Type::Int), ("made", Type::Int), ("name", Type::Text)] {
        scope.add_field(name, kind);
    }
    scope
}
