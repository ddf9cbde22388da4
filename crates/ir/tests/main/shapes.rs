//! LocFaults blames what lowering makes an assignment or a branch, so the shape is part of the answer.

use crate::check;
use faultline_ir::Dialect::{C, Java};
use faultline_ir::{Instr, SiteKind};
use faultline_testkit::lower;

#[test]
fn each_assignment_is_one_instruction_with_its_own_text() {
    let source = "void f(int n) { int a = 1, b, c[] = {n, 2 + 3}; b = a += 2; c[1]++; }";
    let (program, entry) = lower(source, C);
    let instrs = program.functions[entry].instrs();
    let assigned = instrs.filter(|instr| matches!(instr, Instr::Assign { .. }));
    let texts: Vec<_> = assigned.map(|instr| program.sites[instr.site()].span.text(source)).collect();
    assert_eq!(texts, ["a = 1", "n", "2 + 3", "a += 2", "b = a += 2", "c[1]++"]);
}

#[test]
fn pure_conditions_stay_whole() {
    check(
        Java,
        "int f(int x) { if (x > 0 && x < 2 + 3 || x == -1) return 1; return 0; }",
        "f(x)
         b0: branch (((x > 0) && (x < (2 + 3))) || (x == -1)) ? b1 : b2
         b1: return 1
         b2: return 0",
    );
}

#[test]
fn an_operand_with_effects_is_skipped_by_a_test_that_cannot_be_deviated() {
    check(
        Java,
        "boolean f(int x) { return x > 0 && --x > 0; }",
        "f(x)
         b0: t1 := (x > 0); skip t1 ? b1 : b2
         b1: x = (x - 1); goto b2
         b2: return (t1 && (x > 0))",
    );
}

#[test]
fn only_an_operand_that_a_call_could_change_gets_a_temporary() {
    check(
        Java,
        "int f(int n, int[] a) { return n * f(n - 1, a) + (a[0] - f(0, a)); }",
        "f(n, a)
         b0: t2 := f((n - 1), a); t4 := a[0]; t3 := f(0, a); return ((n * t2) + (t4 - t3))",
    );
}

#[test]
fn a_ternary_and_each_case_are_branches() {
    check(
        C,
        "int f(int x) { switch (x) { case 1: x++; default: break; case 2: return x ? 3 : 4; } return x; }",
        "f(x)
         b0: branch (x == 1) ? b3 : b1
         b1: branch (x == 2) ? b5 : b2
         b2: goto b4
         b3: x = (x + 1); goto b4
         b4: goto b9
         b5: branch bool(x) ? b6 : b7
         b6: t1 := 3; goto b8
         b7: t1 := 4; goto b8
         b8: return t1
         b9: return x",
    );
}

#[test]
fn a_for_starts_outside_its_loop_and_steps_inside() {
    check(
        Java,
        "void f() { for (int i = 0; true; i++) { break; } for (int i = 0; i < 2; i++) {} }",
        "f()
         b0: i = 0; goto b1
         b1 in loop0: branch true ? b2 : b3
         b2 in loop0: goto b3
         b3: i = 0; goto b4
         b4 in loop1: branch (i < 2) ? b5 : b7
         b5 in loop1: goto b6
         b6 in loop1: i = (i + 1); goto b4
         b7: return",
    );
}

#[test]
fn a_backward_goto_is_a_loop() {
    check(
        C,
        "void f(int n) { again: if (n-- > 0) goto again; }",
        "f(n)
         b0: goto b1
         b1 in loop0: t1 := n; n = (n - 1); branch (t1 > 0) ? b2 : b3
         b2 in loop0: goto b1
         b3: return",
    );
}

#[test]
fn only_a_local_whose_address_escapes_lives_in_memory() {
    check(
        C,
        "int g = 1; void f(void) { int a, b; scanf(\"%d\", &a); int *p = &b; static int s = 2; }",
        "<initialiser>()
         b0: g = 1; s = 2; return
         f()
         b0: declare a; declare b[1]; scan(a); p = b; return",
    );
}

#[test]
fn the_error_function_fails_whatever_its_body() {
    check(
        C,
        "void reach_error() {}
         int main() { int x = __VERIFIER_nondet_int(); __VERIFIER_assume(x); assert(x > 0); reach_error(); return 1; }",
        "main()
         b0: t1 := nondet; x = t1; Assume bool(x); Assert (x > 0); error",
    );
}

#[test]
fn threads_name_their_function() {
    check(
        C,
        "pthread_mutex_t m;
         void *work(void *n) { pthread_mutex_lock(&m); pthread_exit(NULL); }
         void main() { pthread_t t; pthread_create(&t, NULL, work, NULL); pthread_join(t, NULL); }",
        "work(n)
         b0: lock &m; end thread null; exit
         main()
         b0: declare t[1]; create work(t, null); join *t; return",
    );
}

#[test]
fn a_site_knows_its_macros() {
    let source = "#define LIMIT 3\nint f(int x) { return x > LIMIT; }";
    let (program, _) = lower(source, C);
    let site = program.sites.values().find(|site| site.kind == SiteKind::Return).unwrap();
    assert_eq!(site.macros.iter().map(|span| span.text(source)).collect::<Vec<_>>(), ["#define LIMIT 3"]);
}
