//! Seeded functions in the style of a first course: passes over arrays, tables, and recursions.
//!
//! They are small, but their runs meet enough conditions for a search to have something to prune.

use super::draft::Draft;
use faultline_ir::Dialect;

/// A program whose entry is `int entry(int[] a, int n)`, with an input for it.
#[derive(Clone, Debug)]
pub struct Algorithm {
    pub source: String,
    /// The array. Its length is `n`.
    pub cells: Vec<i32>,
    /// Whether it checks itself, by a postcondition or an assertion.
    pub has_check: bool,
}

struct Writer {
    draft: Draft,
    is_java: bool,
}

pub fn generate_algorithm(seed: u64, dialect: Dialect) -> Algorithm {
    let mut writer = Writer { draft: Draft::new(seed), is_java: dialect == Dialect::Java };
    let cells = (0..writer.draft.within(4..=5)).map(|_| writer.draft.within(0..=9)).collect();
    let check = writer.draft.below(4);
    writer.helpers();
    if check == 0 {
        writer.draft.write(match dialect {
            Dialect::Java => r"//@ ensures (\forall int k; 1 <= k && k < n; a[k - 1] <= a[k]);",
            Dialect::C => r"//@ ensures \forall integer k; 1 <= k < n ==> a[k - 1] <= a[k];",
        });
    }
    writer.function("int entry(ARRAY a, int n) {\nint s = 0;");
    writer.draft.write(if writer.is_java { "int[] b = new int[6];" } else { "int b[6] = {0};" });
    for _ in 0..writer.draft.within(1..=2) {
        writer.stage();
    }
    if check == 1 {
        let (left, comparison, right) = (writer.cell("n - 2"), writer.comparison(), writer.cell("n - 1"));
        writer.draft.write(format!("//@ assert {left} {comparison} {right};"));
    }
    let result = writer.draft.pick(&["s", "b[n - 1]", "s + b[2]", "a[0]"]);
    writer.draft.write(format!("return {result};\n}}"));
    let text = writer.draft.into_text();
    let source = if dialect == Dialect::Java { format!("class Made {{\n{text}}}\n") } else { text };
    Algorithm { source, cells, has_check: check < 2 }
}

impl Writer {
    fn function(&mut self, text: &str) {
        let (modifier, array) = if self.is_java { ("static ", "int[]") } else { ("", "int *") };
        self.draft.write(format!("{modifier}{}", text.replace("ARRAY", array)));
    }

    fn comparison(&mut self) -> &'static str {
        self.draft.pick(&[">", ">", "<", "<=", ">=", "!="])
    }

    fn cell(&mut self, index: &str) -> String {
        format!("{}[{index}]", self.draft.pick(&["a", "a", "b"]))
    }

    fn helpers(&mut self) {
        self.function("void swap(ARRAY c, int i, int j) {\nint t = c[i];\nc[i] = c[j];\nc[j] = t;\n}");
        // Without its test of `i`, the recursion runs off the array unless a deviation stops it.
        let end = self.draft.pick(&["if (i < 0) return 0;", "if (i < 0) return 0;", ""]);
        let (join, step) = (self.draft.pick(&["+", "|"]), self.draft.pick(&["c[i]", "1", "2"]));
        self.function(&format!(
            "int ways(ARRAY c, int i, int t) {{\nif (t == 0) return 1;\nif (t < 0) return 0;\n{end}\n\
             int taken = ways(c, i - 1, t - {step});\nreturn taken {join} ways(c, i - 1, t + c[i] - c[i]);\n}}"
        ));
    }

    fn stage(&mut self) {
        let (first, last) = (self.draft.pick(&["1", "1", "2"]), self.draft.pick(&["n", "n", "n - 1"]));
        match self.draft.below(5) {
            0 => {
                let (from, total) = (self.draft.within(1..=3), self.draft.within(2..=7));
                self.draft.write(format!("s += ways(a, {from}, {total});"));
            }
            _ => {
                let passes = self.draft.pick(&["n - 1", "3", "n"]);
                self.draft
                    .write(format!("for (int p = 0; p < {passes}; p++) {{\nfor (int i = {first}; i < {last}; i++) {{"));
                for _ in 0..self.draft.within(1..=2) {
                    self.step();
                }
                self.draft.write("}\n}");
            }
        }
    }

    fn step(&mut self) {
        let (comparison, number) = (self.comparison(), self.draft.within(0..=4));
        let (here, before) = (self.cell("i"), self.cell("i - 1"));
        let step = match self.draft.below(10) {
            0 | 1 => format!("if (a[i - 1] {comparison} a[i]) swap(a, i - 1, i);"),
            2 | 3 => format!("if (a[i - 1] {comparison} a[i]) {{\nint t = a[i];\na[i] = a[i - 1];\na[i - 1] = t;\n}}"),
            4 => format!("if (i {comparison} p) b[i] = {before} + {number};"),
            5 => format!("if (p {comparison} {number}) {{\nint t = {before};\nb[p] = t - {here};\n}}"),
            6 => format!("if ({here} {comparison} {number} && {before} > 0) s++;"),
            7 => format!("if (i == {number}) s = 12 / ({here} + 1);"),
            8 => format!("b[i] = i {comparison} {number} ? {before} * 2 : {here};"),
            _ => format!("if (i + p {comparison} {number}) a[i] = b[{before} & 3];"),
        };
        self.draft.write(step);
    }
}
