use faultline_syntax::Dialect::C;

use crate::show::check;
use crate::{body, clean};

#[test]
fn macros_are_replaced_as_text_and_read_again() {
    check(C, "#define SQ(x) x * x\nSQ(a + 1);", "(Add (Add a (Mul 1 a)) 1)");
    check(C, "#define F(x) (x + 1)\n#define G F\nG(F(2)); F;", "(Add (Add 2 1) 1) F");
    check(C, "#define N (1)\n#define M() \\\r\n 2\nN + M();\n#undef N\nN;", "(Add 1 2) N");
    check(C, "#define N 3\n//@ assert N;", "assert[3]");
}

#[test]
fn a_macro_is_not_expanded_inside_itself() {
    check(C, "#define a b + a\n#define b a\n#define ID(x) x\nID(a);", "(Add a a)");
    check(C, "#define f(a) a * g\n#define g(a) f(a)\nf(2)(9);", "(Mul (Mul 2 9) g)");
}

#[test]
fn quoting_joining_and_variable_arguments() {
    check(C, "#define N 1\n#define S(x) #x\n#define T(x) S(x)\nS(N + \"a\"); T(N);", r#""N + \"a\"" "1""#);
    check(C, "#define J(a, b, c) a ## b ## c\nJ(x, 1, y); J(, x, ); J(x, , y);", "x1y x xy");
    check(C, "#define LOG(s, ...) printf(s, ##__VA_ARGS__)\nLOG(a); LOG(a, b, c);", "printf(a) printf(a b c)");
}

#[test]
fn conditionals() {
    check(C, "#define A 2\n#if A > 2\na;\n#elif defined(A) && !defined B\nb;\n#else\nc;\n#endif", "b");
    check(C, "#if 0\nit's\n#if 1 / 0\n#else\na;\n#endif\n#else\nb;\n#endif", "b");
    check(C, "#if -1 < 0u || (0 && 1 / 0)\na;\n#endif\n#ifndef X\nb;\n#endif", "b");
}

#[test]
fn code_from_a_macro_has_the_span_of_its_use_and_knows_its_defines() {
    let source =
        "#define N 10\n#define UNUSED 0\n#define BELOW(x) (x < N)\nint f(int i) { return BELOW(i); return i; }";
    let unit = clean(source, C);
    let [first, second] = body(&unit) else { panic!("{unit:?}") };
    let used: Vec<_> = unit.defines_in(first.span).iter().map(|define| define.body.text(source)).collect();
    assert_eq!(used, ["10", "(x < N)"]);
    assert!(unit.defines_in(second.span).is_empty());
    let faultline_syntax::ast::StmtKind::Return(Some(value)) = &first.kind else { panic!("{first:?}") };
    assert_eq!(value.span.text(source), "BELOW(i)");
    assert!(unit.is_expanded(value.span) && !unit.is_expanded(first.span));
}
