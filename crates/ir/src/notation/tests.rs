use super::Notation;
use crate::{Dialect, Instr, Terminator, choose_entry, compile};

/// The text of every block of the entry `f` in turn, and then its postconditions.
fn written(dialect: Dialect, source: &str) -> Vec<String> {
    let compiled = compile(source, dialect);
    let program = compiled.program.unwrap_or_else(|| panic!("{:?}", compiled.diagnostics));
    let entry = choose_entry(&program, Some("f")).unwrap();
    let mut notation = Notation::new(&program);
    notation.start(entry);
    let mut lines = Vec::new();
    for block in program.functions[entry].blocks.values() {
        for instr in &block.instrs {
            lines.extend(notation.instruction(instr));
            if let Instr::Call { callee, arguments, .. } = instr {
                lines
                    .extend(arguments.iter().enumerate().flat_map(|(at, it)| notation.argument(*callee, at, it.value)));
            }
            notation.pass_over(instr);
        }
        lines.extend(notation.terminator(&block.terminator));
        if let Terminator::Return { .. } = block.terminator {
            notation.pass_end(&block.terminator);
        }
    }
    lines.extend(program.functions[entry].ensures.iter().map(|clause| notation.expression(clause.condition)));
    lines
}

#[track_caller]
fn java(members: &str, expected: &[&str]) {
    assert_eq!(written(Dialect::Java, &format!("class A {{ {members} }}")), expected);
}

#[track_caller]
fn c(source: &str, expected: &[&str]) {
    assert_eq!(written(Dialect::C, source), expected);
}

#[test]
fn each_assignment_makes_a_version() {
    java(
        "int f(int i, int j) { int k = 0; k += 2; if (k == 1 && i != j) i = -k; return i; }",
        &["k₀ = 0", "k₁ = k₀ + 2", "k₁ = 1 ∧ i₀ ≠ j₀", "i₁ = −k₁", "return i₁"],
    );
}

#[test]
fn parentheses_are_kept_where_they_matter() {
    java(
        "void f(int a, int b, boolean p) { int x = (a - (b - 1)) * ((a * b)) + ((a + b)); p = !(a < b) || p && a >= (b & 1); }",
        &["x₀ = (a₀ − (b₀ − 1)) × (a₀ × b₀) + (a₀ + b₀)", "p₁ = (¬(a₀ < b₀) ∨ (p₀ ∧ a₀ ≥ (b₀ & 1)))"],
    );
}

#[test]
fn an_array_has_one_version_which_its_aliases_share() {
    java(
        "void f(int[] a, int i) { a[i] = a[i - 1]; int[] b = a; b[0] = a.length; i = a[0]; }",
        &["a₁[i₀] = a₀[i₀ − 1]", "b₁ = a₁", "b₂[0] = a.length", "i₁ = a₂[0]"],
    );
}

#[test]
fn temporaries_are_written_as_what_they_hold() {
    java(
        "int g(int x) { return x; } void f(int[] a, int i) { a[i++] = g(i) + 1; }",
        &["i₁ = i₀ + 1", "g(i₁)", "x₀ = i₁", "a₁[i₀] = g(i₁) + 1"],
    );
}

#[test]
fn a_postcondition_reads_parameters_as_they_were_on_entry() {
    java(
        r"/*@ ensures \result == n && (\forall int k; 0 <= k && k < a.length; a[k] > 0); @*/ int f(int n, int[] a) { n--; a[0] = 1; return n; }",
        &["n₁ = n₀ − 1", "a₁[0] = 1", r"\result = n₁", r"\result = n₀ ∧ (∀k ∈ [0, a.length − 1]: a₁[k] > 0)"],
    );
}

#[test]
fn a_range_is_shown_without_the_limits_of_its_variables_type() {
    java(
        r"/*@ ensures (\forall int k; n - 1 <= k && k <= n + 1; k != 0); @*/ int f(int n) { return n; }",
        &["return n₀", "∀k ∈ [n₀ − 1, n₀ + 1]: k ≠ 0"],
    );
}

#[test]
fn only_the_users_casts_are_shown() {
    java("void f(int i, long n) { n = n + i; i = (int) n; }", &["n₁ = n₀ + i₀", "i₁ = (int) n₁"]);
}

#[test]
fn memory_reads_as_c_writes_it() {
    c(
        "struct P { int x; }; int g; void f(int *p, struct P *q) { int m[2][2]; m[1][0] = *p; *p = g; q->x = 1; g = !g; }",
        &["m₁[1][0] = *p₀", "*p₁ = g₀", "q₁->x = 1", "g₁ = ¬(g₀ ≠ 0)"],
    );
}

#[test]
fn input_and_output_name_their_values() {
    c(r#"void f() { int n; scanf("%d", &n); if (n) printf("%d\n", n); }"#, &["read n₁", "n₁ ≠ 0", r#"print n₁, "\n""#]);
}

#[test]
fn javas_characters_and_references_are_written_as_in_the_source() {
    java("boolean f(char c) { return c != ' '; }", &["return c₀ ≠ ' '"]);
    java("boolean f(String a, String b) { return a == b; }", &["return a₀ == b₀"]);
}

#[test]
fn a_parameter_of_c_may_be_called_this() {
    let lines = written(Dialect::C, "void g(int this) {} void f(int n) { g(n); }");
    assert!(lines.contains(&"this₀ = n₀".to_owned()), "{lines:?}");
}
