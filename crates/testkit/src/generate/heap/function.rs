//! Functions over a few nodes, which are small enough for a solver and for brute force.
//!
//! No statement follows two different pointers that may be bad, so the kind of a crash does not depend on the order
//! of evaluation. Sums wrap, as with `-fwrapv`.

use super::Draft;
use crate::generate::{INT, Sample, Shape, Variable};

#[derive(Clone, Copy, Debug, Default)]
pub struct HeapFunctionOptions {
    /// How many statements follow those that build the nodes. A condition or a loop counts as one, with its body.
    pub size: u32,
    pub function_pointers: bool,
    /// A run may follow null, step outside a block, use a freed block, or free one twice.
    pub memory_errors: bool,
    /// The function asserts something about its result before it returns.
    pub asserts: bool,
}

/// `int entry(int a, int b)`, or with `int c` too. It has a statement a line, and no loop runs more than three times.
pub fn generate_heap_function(seed: u64, options: &HeapFunctionOptions) -> Sample {
    let mut draft = Draft::new(seed);
    let parameters = &["a", "b", "c"][..2 + draft.below(2)];
    let nodes = &["first", "second", "third"][..2 + draft.below(2)];
    let has_cells = draft.one_in(2);
    let mut function = Function { draft, options: *options, parameters, nodes, has_cells };
    function.begin();
    (0..options.size).for_each(|_| function.statement());
    function.end();

    let variable = |name: &&str| Variable { name: (*name).into(), ty: INT, shape: Shape::Scalar, is_writable: true };
    Sample {
        source: function.draft.finish(&["assert.h", "stdlib.h"], include_str!("helpers.c")),
        stdin: String::new(),
        parameters: parameters.iter().map(variable).collect(),
    }
}

struct Function {
    draft: Draft,
    options: HeapFunctionOptions,
    parameters: &'static [&'static str],
    /// These variables keep their nodes, while `cursor` moves.
    nodes: &'static [&'static str],
    /// `cells` is a block of three `int`s.
    has_cells: bool,
}

impl Function {
    fn begin(&mut self) {
        self.draft.write(format!("int entry(int {}) {{\nint result = 0;", self.parameters.join(", int ")));
        let mut next = "NULL";
        for node in self.nodes.iter().rev() {
            let block = self.draft.pick(&["malloc(", "(struct my_node *) malloc(", "calloc(1, "]);
            let value = self.value();
            self.draft.write(format!(
                "struct my_node *{node} = {block}sizeof(struct my_node));
                {node}->value = {value};
                {node}->next = {next};"
            ));
            next = node;
        }
        self.draft.write("struct my_node *cursor = first;");
        if self.has_cells {
            self.draft.write("int *cells = calloc(3, sizeof(int));");
        }
        if self.options.function_pointers {
            self.draft.write("int (*change)(int) = my_mirror;");
        }
    }

    fn end(&mut self) {
        self.draft.write("result = result + cursor->value;");
        if self.has_cells {
            self.draft.write("result = result + cells[1];\nfree(cells);");
        }
        if self.options.function_pointers {
            self.draft.write("result = change(result);");
        }
        for node in self.nodes {
            self.draft.write(format!("free({node});"));
        }
        if self.options.asserts {
            let (comparison, value) = (self.draft.pick(&["!=", "<=", ">="]), self.value());
            self.draft.write(format!("assert(result {comparison} {value});"));
        }
        self.draft.write("return result;\n}");
    }

    fn statement(&mut self) {
        match self.draft.below(8) {
            0..=2 => self.branch(),
            3 | 4 => self.repeat(),
            _ => self.simple_statement(),
        }
    }

    fn branch(&mut self) {
        let condition = match self.draft.below(5) {
            0 => format!("cursor {} {}", self.draft.pick(&["==", "!="]), self.draft.pick(self.nodes)),
            1 => format!("{}->next == NULL", self.node()),
            2 => format!("{} > {}", self.draft.pick(self.parameters), self.draft.within(-3..=3)),
            _ => format!("{} {} {}", self.place(), self.draft.pick(&["<", "<=", ">", "!="]), self.value()),
        };
        self.draft.write(format!("if ({condition}) {{"));
        if self.options.memory_errors && self.draft.one_in(3) {
            let node = self.node();
            self.draft.write(format!("free({node});"));
        } else {
            self.simple_statement();
        }
        if self.draft.one_in(2) {
            self.draft.write("} else {");
            self.simple_statement();
        }
        self.draft.write("}");
    }

    /// Every loop counts its turns, because the nodes may have been linked in a circle.
    fn repeat(&mut self) {
        let value = self.value();
        let (condition, body) = match self.draft.below(3) {
            0 => (format!("i < {}", self.draft.pick(self.parameters)), format!("cursor = my_push(cursor, {value});")),
            1 => (format!("{} && cursor->value < {value}", self.may_advance()), "cursor = cursor->next;".into()),
            _ => (self.may_advance().into(), "result = result + cursor->value;\ncursor = cursor->next;".into()),
        };
        let turns = 2 + self.draft.below(2);
        self.draft.write(format!("for (int i = 0; i < {turns} && {condition}; i++) {{\n{body}\n}}"));
    }

    fn may_advance(&mut self) -> &'static str {
        if self.options.memory_errors && self.draft.one_in(2) { "cursor != NULL" } else { "cursor->next != NULL" }
    }

    fn simple_statement(&mut self) {
        let line = match self.draft.below(9) {
            0 => format!("cursor = {};", self.draft.pick(&self.nodes[1..])),
            1 => format!("{}->next = {};", self.node(), self.node()),
            2 => format!("{}->next = NULL;", self.node()),
            3 if self.options.memory_errors => format!("cursor = {}->next;", self.node()),
            4 if self.options.function_pointers => format!("change = {};", self.draft.pick(&["my_half", "my_mirror"])),
            5 if self.options.function_pointers => format!("result = change({});", self.place()),
            3 | 5 | 6 => format!("result = result {} {};", self.draft.pick(&["+", "-"]), self.place()),
            _ => format!("{} = {};", self.place(), self.value()),
        };
        self.draft.write(line);
    }

    fn node(&mut self) -> &'static str {
        if self.draft.one_in(2) { "cursor" } else { self.draft.pick(self.nodes) }
    }

    fn place(&mut self) -> String {
        if self.has_cells && self.draft.one_in(3) {
            let mask = if self.options.memory_errors { 3 } else { self.draft.within(1..=2) };
            format!("cells[{} & {mask}]", self.draft.pick(self.parameters))
        } else {
            format!("{}->value", self.node())
        }
    }

    /// It reads no memory.
    fn value(&mut self) -> String {
        let parameter = self.draft.pick(self.parameters);
        match self.draft.below(5) {
            0 => self.draft.within(-3..=5).to_string(),
            1 => format!("{parameter} + {}", self.draft.within(1..=3)),
            2 => format!("a {} b", self.draft.pick(&["+", "-"])),
            _ => parameter.into(),
        }
    }
}
