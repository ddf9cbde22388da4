//! The file: its declarations, functions, input and output.

use super::{Context, Entry, Function, Generator, INT, LENGTH, Sample, Shape, Ty, Variable};
use faultline_ir::Scalar;

const PAIR: &str = "\
typedef struct my_pair { int first; int rest[4]; } my_Pair;
my_Pair my_turned(my_Pair pair) {
    int *end = pair.rest + 4;
    for (int *cell = pair.rest; cell < end; cell++) *cell += end - cell;
    pair.first = pair.rest[1];
    return pair;
}";

impl Generator {
    pub(super) fn unit(mut self) -> Sample {
        if self.is_java() {
            self.line("import java.util.*;");
            self.line("class my_Sample {");
        } else {
            self.line("#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>");
            if self.has.pointers {
                self.line(PAIR);
            }
        }
        for _ in 0..if self.has.globals { self.below(4) } else { 0 } {
            self.declare("my_g", true);
        }
        let helpers = if self.has.calls { self.below(4) } else { 0 };
        for _ in 0..helpers {
            self.function(self.options.size / 6);
        }
        let parameters = self.entry(self.options.size - helpers * (self.options.size / 6));
        if self.is_java() {
            self.line("}");
        }
        Sample { source: self.source, stdin: self.stdin, parameters }
    }

    fn shape(&mut self) -> Shape {
        let has_pointers = self.has.pointers && !self.is_java();
        match self.below(12) {
            0..3 if self.has.arrays => Shape::Array,
            3 if self.has.arrays => Shape::Table,
            4 if has_pointers => Shape::Pointer,
            5 if has_pointers => Shape::Struct,
            _ => Shape::Scalar,
        }
    }

    fn variable(&mut self, prefix: &str, shape: Shape) -> Variable {
        let ty =
            if shape == Shape::Struct || (shape != Shape::Scalar && self.one_in(2)) { INT } else { self.any_type() };
        Variable { name: self.fresh(prefix), ty, shape, is_writable: true }
    }

    fn declarator(&self, variable: &Variable) -> String {
        let (name, ty) = (&variable.name, variable.ty.name);
        match (variable.shape, self.is_java()) {
            (Shape::Scalar, _) => format!("{ty} {name}"),
            (Shape::Array, true) => format!("{ty}[] {name}"),
            (Shape::Table, true) => format!("{ty} {name}[][]"),
            (Shape::Array, false) => format!("{ty} {name}[{LENGTH}]"),
            (Shape::Table, false) => format!("{ty} {name}[{LENGTH}][{LENGTH}]"),
            (Shape::Pointer, _) => format!("{ty} *{name}"),
            (Shape::Struct, _) => format!("struct my_pair {name}"),
        }
    }

    pub(super) fn declaration(&mut self) {
        self.declare("v", false);
    }

    fn declare(&mut self, prefix: &str, is_global: bool) {
        let shape = Some(self.shape()).filter(|&shape| !is_global || shape != Shape::Pointer).unwrap_or(Shape::Scalar);
        let variable = self.variable(prefix, shape);
        let ty = variable.ty;
        let value = match (shape, self.is_java()) {
            (Shape::Scalar, _) => self.values(ty, 1, is_global),
            (Shape::Pointer, _) => match self.address(ty) {
                Some(address) => address,
                None => return,
            },
            (Shape::Array, true) => format!("{{{}}}", self.values(ty, LENGTH, is_global)),
            (Shape::Table, true) => format!("new {}[{LENGTH}][{LENGTH}]", ty.name),
            (Shape::Array, false) => format!("{{{}}}", self.values(ty, LENGTH - 1, is_global)),
            (Shape::Table, false) => format!("{{{{{}}}, {}}}", self.values(ty, 2, is_global), self.values(ty, 5, true)),
            (Shape::Struct, _) if self.one_in(2) => format!("{{{}}}", self.values(ty, 4, is_global)),
            (Shape::Struct, _) => format!("{{.rest = {{[2] = {}}}, .first = 1}}", self.values(ty, 1, is_global)),
        };
        let modifier = if is_global { "static " } else { "" };
        self.line(format!("{modifier}{} = {value};", self.declarator(&variable)));
        self.variables.push(variable);
    }

    fn values(&mut self, ty: Ty, count: usize, are_constant: bool) -> String {
        let value = |_| match are_constant && !self.is_java() {
            true => self.literal(),
            false => self.value(ty, if count == 1 { 2 } else { 0 }),
        };
        (0..count).map(value).collect::<Vec<_>>().join(", ")
    }

    fn open(&mut self, result: &str, name: &str, parameters: &[Variable]) {
        let declarators: Vec<_> = parameters.iter().map(|parameter| self.declarator(parameter)).collect();
        let modifier = if self.is_java() { "static " } else { "" };
        self.line(format!("{modifier}{result} {name}({}) {{", declarators.join(", ")));
        self.variables.extend_from_slice(parameters);
    }

    fn body(&mut self) {
        while self.context.budget > 0 {
            self.statement();
        }
    }

    fn function(&mut self, budget: u32) {
        let (name, result, globals) = (self.fresh("my_f"), self.any_type(), self.variables.clone());
        let (is_pure, recurses) = (self.one_in(2), self.one_in(3));
        let mut parameters = Vec::new();
        if recurses {
            parameters.push(Variable { name: "depth".into(), ty: INT, shape: Shape::Scalar, is_writable: false });
        }
        for _ in 0..self.below(4) {
            let shape = self.shape();
            let is_own = matches!(shape, Shape::Scalar | Shape::Struct);
            parameters.push(Variable { is_writable: is_own || !is_pure, ..self.variable("p", shape) });
        }
        self.variables.iter_mut().for_each(|global| global.is_writable = !is_pure);
        let repeats = if recurses { LENGTH as u32 } else { 1 };
        self.context = Context { budget, repeats, cost: 1, is_pure, result: Some(result), ..Context::default() };
        self.open(result.name, &name, &parameters);
        self.body();
        if recurses && let Some(mut arguments) = self.arguments(&parameters, 1) {
            arguments[0] = "depth - 1".into();
            let inner = self.variable("v", Shape::Scalar).name;
            let base = self.value(result, 1);
            self.line(format!("{} {inner} = {base};", result.name));
            self.line(format!("if (depth > 0) {inner} = {name}({});", arguments.join(", ")));
            self.variables.push(Variable { name: inner, ty: result, shape: Shape::Scalar, is_writable: true });
        }
        let value = self.value(result, 2);
        self.line(format!("return {value};"));
        self.line("}");
        self.variables = globals;
        self.functions.push(Function { name, parameters, result, is_pure, recurses, cost: self.context.cost });
    }

    fn entry(&mut self, budget: u32) -> Vec<Variable> {
        self.context = Context { budget, repeats: 1, ..Context::default() };
        if self.options.entry == Entry::Main {
            self.main();
            return Vec::new();
        }
        let mut parameters = vec![Variable { ty: INT, ..self.variable("p", Shape::Scalar) }];
        for _ in 0..=self.below(2) {
            let shape = if self.has.arrays && self.one_in(3) { Shape::Array } else { Shape::Scalar };
            parameters.push(self.variable("p", shape));
        }
        let arrays = parameters.iter().filter(|it| it.shape == Shape::Array && self.is_java());
        let lengths: String = arrays.map(|array| format!(" && {}.length == {LENGTH}", array.name)).collect();
        // The contract also marks this function as the entry.
        self.line(format!("//@ requires 0 < 1{lengths};"));
        self.context.result = Some(INT);
        self.open("int", "entry", &parameters);
        self.body();
        let digests: Vec<_> = self.cells().into_iter().map(|(cell, ty)| self.digest(&cell, ty)).collect();
        let digest = digests[digests.len().saturating_sub(24)..].join(" ^ ");
        self.line(format!("return {digest};"));
        self.line("}");
        parameters
    }

    fn digest(&self, cell: &str, ty: Ty) -> String {
        match ty.scalar {
            Scalar::Bool => format!("({cell} ? 1 : 0)"),
            Scalar::Float | Scalar::Double => format!("({cell} > -1e6 && {cell} < 1e6 ? (int) ({cell} * 64) : 0)"),
            _ => format!("(int) {cell}"),
        }
    }

    fn main(&mut self) {
        if self.is_java() {
            self.line("public static void main(String[] args) {");
            self.line("Scanner in = new Scanner(System.in);");
        } else {
            self.line("int main(void) {");
        }
        for _ in 0..3 {
            self.read();
        }
        self.body();
        for (cell, ty) in self.cells() {
            self.print(&cell, ty);
        }
        if !self.is_java() {
            self.line("return 0;");
        }
        self.line("}");
    }

    /// The scalars within the variables in scope.
    fn cells(&self) -> Vec<(String, Ty)> {
        let cells = self.variables.iter().flat_map(|Variable { name, ty, shape, .. }| {
            let each = (0..LENGTH).map(move |at| match shape {
                Shape::Scalar => name.clone(),
                Shape::Pointer => format!("(*{name})"),
                Shape::Array => format!("{name}[{at}]"),
                Shape::Table => format!("{name}[{at}][{}]", (at + 1) % LENGTH),
                Shape::Struct if at == 0 => format!("{name}.first"),
                Shape::Struct => format!("{name}.rest[{at}]"),
            });
            each.take(if matches!(shape, Shape::Scalar | Shape::Pointer) { 1 } else { LENGTH }).map(|cell| (cell, *ty))
        });
        cells.collect()
    }

    fn read(&mut self) {
        let (name, number) = (self.fresh("v"), i64::from(self.below(300)) - 100);
        let (ty, scalar, method, directive, text) = match self.below(4) {
            0 if self.has.floats => ("double", Scalar::Double, "Double", "lf", format!("{number}.3")),
            1 if self.has.floats => ("float", Scalar::Float, "Float", "f", format!("{number}.7")),
            2 if self.has.widths => ("long", Scalar::LONG, "Long", "ld", (number << 30).to_string()),
            _ => ("int", Scalar::INT, "Int", "d", number.to_string()),
        };
        let space = self.pick(&[" ", "\n", " \t"]);
        self.stdin.extend([&text, space]);
        self.line(match self.is_java() {
            true => format!("{ty} {name} = in.next{method}();"),
            false => format!("{ty} {name}; scanf(\"%{directive}\", &{name});"),
        });
        self.variables.push(Variable { name, ty: Ty { name: ty, scalar }, shape: Shape::Scalar, is_writable: true });
    }

    pub(super) fn print_something(&mut self) {
        if self.is_java() && self.one_in(2) {
            let (first, condition, second) = (self.integer(1), self.truth(1), self.integer(1));
            let text = format!("(long) {first} + \" \" + ({condition} ? \"yes \" + (int) {second} : \"no\")");
            self.line(format!("System.out.println({text});"));
        } else if self.has.pointers && !self.is_java() && self.one_in(4) {
            let (name, index) = (self.fresh("text"), self.index(1));
            self.line(format!("char {name}[] = \"abcde\"; {name}[{index}] = 0;"));
            self.line(format!("printf(\"%-4s|%zu\\n\", {name} + 1, strlen({name}));"));
        } else if let Some((place, ty)) = self.place(0, |_| true) {
            self.print(&place, ty);
        }
    }

    /// Compilers differ on the sign of NaN, and versions of Java on the last digits of a float.
    fn print(&mut self, cell: &str, ty: Ty) {
        let layout = self.pick(&["", "", "7", "-7", "09"]);
        let statement = match (ty.scalar, self.is_java()) {
            (Scalar::Float | Scalar::Double, false) => {
                let conversion = self.pick(&["f", ".2f", ".17g", "g", ".16e"]);
                format!("printf(\"%{layout}{conversion}\\n\", {cell} == {cell} && {cell} != 0 ? {cell} : 0);")
            }
            (Scalar::Float | Scalar::Double, true) => {
                let small = format!("Math.abs({cell}) < 1e6 ? {cell} : 0");
                format!("System.out.printf(\"%{layout}.3f %d%n\", {small}, (long) ({cell} * 1e9));")
            }
            (scalar, false) => {
                let size = if scalar.bits() == 64 { "l" } else { "" };
                format!("printf(\"%{layout}{size}{}\\n\", {cell});", self.pick(&["d", "d", "u", "x", "o"]))
            }
            (Scalar::Int { signed: false, .. }, true) => format!("System.out.println((int) {cell});"),
            (Scalar::Int { .. }, true) if self.one_in(2) => {
                format!("System.out.printf(\"%{layout}{}%n\", {cell});", self.pick(&["d", "x"]))
            }
            (_, true) => format!("System.out.println({cell});"),
        };
        self.line(statement);
    }
}
