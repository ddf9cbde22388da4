//! What the names in a contract mean, and where quantifiers get their bounds.

use crate::check;
use cranelift_entity::EntityRef;
use faultline_exec::{Case, Datum, Interpreter, Limits};
use faultline_ir::Dialect::{self, C, Java};
use faultline_ir::{Check, Instr, LoopId, Point, choose_entry, compile};

#[test]
fn a_postcondition_sees_parameters_on_entry_and_locals_at_the_end() {
    check(
        Java,
        "//@ ensures result == a[n] + \\old(a[0]) + (n > 0 ? sum : 0);
         int f(int n, int[] a) { int sum = n; return sum; }",
        "f(n, a)
         ensures (exact(\\result) == ((exact(old(a)[old(n)]) + exact(old(a[0]))) + exact(choose((old(n) > 0), sum, 0))))
         b0: sum = n; return sum",
    );
}

#[test]
fn a_prototype_may_carry_the_contract() {
    check(
        C,
        "//@ requires n > 0;
         void f(int n);
         void f(int n) {}",
        "f(n)
         requires (n > 0)
         b0: return",
    );
}

#[track_caller]
fn quantifier(dialect: Dialect, written: &str, lowered: &str) {
    let source = format!("//@ requires {written};\nvoid f(int a[], int n) {{}}");
    check(dialect, &source, &format!("f(a, n)\nrequires {lowered}\nb0: return"));
}

#[test]
fn bounds_come_from_the_range_and_leave_the_body() {
    quantifier(Java, "(\\forall int k; k >= 0 && n > k; a[k] > 0)", "(forall k in 0..=(exact(n) - 1): (a[k] > 0))");
    quantifier(
        Java,
        "(\\exists int k; 0 < k && k != 2 && k + 1 <= 9 && k <= n; a[k] > 0)",
        "(exists k in 1..=min(8, exact(n)): ((k != 2) && (a[k] > 0)))",
    );
    quantifier(Java, "(\\forall int k; (k >= 0 && k < 4) ==> a[k] > k)", "(forall k in 0..=3: (a[k] > k))");
    quantifier(C, "\\exists integer k; 0 <= k < 4 && a[k] == 0", "(exists k in 0..=3: (a[k] == 0))");
}

#[test]
fn a_chain_bounds_several_variables() {
    quantifier(
        C,
        "\\forall integer i, j; 0 <= i < j < n ==> a[i] <= a[j]",
        "(forall i in 0..=(exact(n) - 2): (forall j in (i + 1)..=(exact(n) - 1): (a[i] <= a[j])))",
    );
}

#[test]
fn a_claim_sees_the_names_of_its_point() {
    let source = "int f(int n) { int sum = 0; while (n > 0) { int step = n--; sum += step; } return sum; }";
    let mut compiled = compile(source, C);
    let entry = choose_entry(compiled.program.as_ref().unwrap(), None).unwrap();
    let head = Point::LoopHead(LoopId::new(0));
    assert_eq!(compiled.claim("step > 0", entry, head).unwrap_err().message, "`step` is not declared here.");
    assert!(compiled.claim("sum > 0", entry, Point::Entry).unwrap_err().message.contains("is a local"));
    let claims =
        [("n == 0 && orig(n) == 3 && sum == 6", head), ("return == 2 * n", Point::Exit), ("return == n", Point::Exit)];
    let claims = claims.map(|(text, point)| compiled.claim(text, entry, point).unwrap());

    let case = Case { arguments: vec![Datum::Scalar(3)], ..Case::default() };
    let interpreter = Interpreter::new(compiled.program.as_ref().unwrap());
    let mut machine = interpreter.start(entry, &case, Limits::default());
    machine.run(&mut ());
    assert_eq!(claims.map(|claim| machine.evaluate(claim.condition, machine.result(), &mut ())), [Ok(1), Ok(1), Ok(0)]);
}

#[test]
fn the_program_tells_unreachable_and_pure_from_what_means_the_same() {
    let lowered = |members: &str| faultline_testkit::lower(&format!("class A {{ int n; {members} }}"), Java).0;
    let program = lowered("void f() { /*@ unreachable; */ /*@ assert false; */ }");
    let checks =
        program.instrs().filter_map(|it| if let Instr::Check { check, .. } = it { Some(*check) } else { None });
    assert_eq!(checks.collect::<Vec<_>>(), [Check::Unreachable, Check::Assert]);

    for (words, says_pure) in [("pure", true), ("strictly_pure", true), ("assignable \\nothing;", false)] {
        let program = lowered(&format!("/*@ {words} */ void f() {{ n = 1; }}"));
        let frames = program.functions.values().flat_map(|function| &function.frames);
        assert_eq!(frames.map(|frame| frame.says_pure).collect::<Vec<_>>(), [says_pure], "{words}");
    }
}
