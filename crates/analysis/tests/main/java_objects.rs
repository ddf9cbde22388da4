//! Java's objects, strings and collections: what is blamed, what is mended, and what contracts can say of them.

use crate::check::check;
use crate::repair::repairs;
use crate::support::*;
use faultline_api::*;

fn expecting(source: &str, tests: &[(&str, &str)]) -> Request {
    let test =
        |(input, result): &(&str, &str)| format!(r#"{{"input": {{{input}}}, "expect": {{"result": {result}}}}}"#);
    tested(java(source), &format!("[{}]", tests.iter().map(test).collect::<Vec<_>>().join(",")))
}

#[track_caller]
fn is_mended(request: Request, cure: &str) {
    let found = repairs(request);
    assert!(found.first().is_some_and(|repair| repair.source.contains(cure)), "{cure} in {found:#?}");
}

fn lines_by_dependence(request: &Request) -> Vec<u32> {
    let report = locate(request);
    let sets = report.paths[0].mcs.iter().filter(|set| set.by_dependence);
    let mut lines: Vec<_> = sets.map(|set| set.members[0].at.line).collect();
    lines.sort_unstable();
    lines
}

#[test]
fn strings_that_the_result_comes_from_are_suspects() {
    let source = "static String initials(String first, String last) {
        String a = first.substring(0, 2);
        String unused = last.trim();
        String b = last.substring(0, 1);
        return a + b;
    }";
    let request = expecting(source, &[(r#""first": "ada", "last": "love""#, r#""al""#)]);
    assert_eq!(lines_by_dependence(&request), [2, 4, 5]);
}

#[test]
fn a_change_of_a_list_belongs_to_the_statement_that_asks_for_it() {
    let source = "static String joined(String name) {
        List<String> names = new ArrayList<>(), others = new ArrayList<>();
        names.add(name);
        others.add(name);
        return String.join(\"\", names);
    }";
    let lines = lines_by_dependence(&expecting(source, &[(r#""name": "a""#, r#""b""#)]));
    assert!(lines.contains(&3) && !lines.contains(&4), "{lines:?}");
}

#[test]
fn the_slips_of_objects_are_mended() {
    let same = "static boolean same(String a, String b) { return a == b; }";
    let pairs = [(r#""a": "x", "b": "x""#, "true"), (r#""a": "x", "b": "y""#, "false")];
    is_mended(expecting(same, &pairs), "a.equals(b)");

    let tidy = "static String tidy(String s) { s.trim(); return s; }";
    is_mended(expecting(tidy, &[(r#""s": " a ""#, r#""a""#), (r#""s": "b""#, r#""b""#)]), "s = s.trim();");

    let named = "class Pet {
        int age;
        Pet(int age) { age = age; }
        static int older(int age) { Pet pet = new Pet(age); return pet.age + 1; }
    }";
    let ages = expecting(named, &[(r#""age": 3"#, "4"), (r#""age": 7"#, "8")]);
    let found = repairs(Request { entry: "older".into(), ..ages });
    assert!(found.iter().any(|repair| repair.source.contains("this.age = age")), "{found:#?}");
}

#[test]
fn a_contract_reads_the_elements_of_a_list() {
    let source = "//@ requires marks.size() > 0;
    //@ ensures (\\forall int k; 0 <= k && k < marks.size(); marks.get(k) <= \\result);
    static int best(List<Integer> marks) {
        int best = marks.get(0);
        for (int k = 1; k < marks.size() - 1; k++) best = Math.max(best, marks.get(k));
        return best;
    }";
    assert_eq!(check(java(source)).verdict, Verdict::Fails);
    assert!(!runs(given(java(source), "marks = [1, 2]"))[0].passed);
    assert!(runs(given(java(source), "marks = [2, 1]"))[0].passed);
    let mended = check(Request { unwind: Some(3), ..java(&source.replace(" - 1;", ";")) });
    assert_eq!(mended.verdict, Verdict::HoldsWithinBound, "{}", mended.summary);
    assert!(mended.caveats.iter().all(|it| it.kind != CaveatKind::Unchecked), "{:?}", mended.caveats);
}

#[test]
fn a_proof_does_not_speak_for_lists_that_were_not_tried() {
    let source = "//@ ensures \\result < 1000;\nstatic int count(List<Integer> all) { return all.size(); }";
    let report = check(Request { unwind: Some(2), ..java(source) });
    assert_ne!(report.verdict, Verdict::Holds, "{}", report.summary);
}

#[test]
fn a_constructor_that_throws_owes_no_invariant() {
    let source = "class Sized {
        int[] cells;
        //@ invariant cells.length > 0;
        //@ signals_only IllegalArgumentException;
        Sized(int size) { if (size < 1 || size > 3) throw new IllegalArgumentException(); cells = new int[size]; }
    }";
    assert!(runs(given(java(source), "size = 0"))[0].passed);
    assert!(!runs(given(java(&source.replace("size < 1", "size < 0")), "size = 0"))[0].passed);
}

#[test]
fn the_library_wraps_around_without_a_warning() {
    let source = "static int f() { return new Random(42).nextInt(10) + \"a long enough text\".hashCode() % 2; }";
    let report = analyse(&Request { technique: Technique::Run, ..java(source) });
    assert!(report.warnings.is_empty(), "{:?}", report.warnings);
}

#[test]
fn a_length_that_is_thrown_away_still_needs_its_string() {
    assert!(!runs(java("static void f() { String s = null; s.length(); }"))[0].passed);
}

#[test]
fn corners_of_the_language_go_as_on_the_jvm() {
    let declarations = "static int say(String s) { System.out.print(s); return 1; }
        interface Named { int MARK = say(\"interface \"); default int label() { return MARK; } }
        static class Plain implements Named {}
        static class Eager { static { say(\"class \"); } }
        static class Door implements AutoCloseable { public void close() { throw new RuntimeException(\"door\"); } }
        static <T> T got(T value) { return value; }
        static <T> T got(Supplier<T> maker) { return maker.get(); }
        static String kind(Integer n) { return \"box\"; }
        static String kind(Object o) { return \"object\"; }";
    for (body, printed) in [
        ("new Plain();", "interface "),
        ("Supplier<Eager> make = Eager::new; make.get();", "class "),
        (
            "try { throw new Error(); } catch (Error e) { try { say(\"a\"); } finally { say(\"b\"); } } say(\"c\");",
            "abc",
        ),
        (
            "try (Door d = new Door()) { throw new Error(\"body\"); } catch (Error e) { say(e.getMessage() + e.getSuppressed().length); }",
            "body1",
        ),
        ("String s = null; try { new String(s); } catch (NullPointerException e) { say(\"null\"); }", "null"),
        (
            "Integer n = null; try { boolean b = n != say(\"right\"); } catch (NullPointerException e) { say(\"left\"); }",
            "left",
        ),
        (
            "Integer n = null; try { Math.floorMod(n, say(\"right\")); } catch (NullPointerException e) { say(\"left\"); }",
            "left",
        ),
        ("Deque<String> d = say(\"\") > 0 ? new LinkedList<String>() : new ArrayDeque<String>(); say(\"\" + d);", "[]"),
        ("say(\"\" + (say(\"\") > 0 ? new LinkedList<String>() : new ArrayDeque<String>()).offerLast(\"a\"));", "true"),
        ("Integer n = null; try { n += say(\"right\"); } catch (NullPointerException e) { say(\"left\"); }", "left"),
        (
            "Integer n = null; try { int m = n + say(\"right\"); } catch (NullPointerException e) { say(\"left\"); }",
            "left",
        ),
        ("Integer n = null; try { say(\"\" + (n == Integer.valueOf(say(\"\")))); } catch (Error e) {}", "false"),
        ("say(got(() -> \"a\"));", "a"),
        ("List<Runnable> all = List.of(() -> say(\"a\"), () -> say(\"b\")); all.forEach(Runnable::run);", "ab"),
        ("say(String.format(\"%s\", \"a,b\".split(\",\")));", "a"),
        ("say(kind(Function.<Integer>identity().apply(1)));", "box"),
        ("say(5648.15625f + String.format(\" %.3g %.3g %g\", 0.5, 12345.0, 0.0));", "5648.1562 0.500 1.23e+04 0.00000"),
    ] {
        let source = format!("class Main {{ {declarations} public static void main(String[] args) {{ {body} }} }}");
        let run = runs(java(&source)).remove(0);
        assert_eq!((run.stdout.as_str(), run.failure), (printed, None), "{body}");
    }
}

#[test]
fn beginners_mistakes_are_named() {
    for (source, words) in [
        ("interface I { void f(); } class B implements I { static void g() {} }", "lacks the method `f()`"),
        ("class A { @Override public String tostring() { return \"\"; } }", "overrides nothing"),
        ("class A { A(int x) {} } class B extends A { B() {} }", "The constructor of `A` takes 1 argument"),
        ("record P(int x) { static void f(P p) { p.x++; } }", "`x` is a part of a record"),
        ("class A { final int k; A() { this.k = 1; } void f() { this.k = 2; } }", "`k` is `final`"),
        ("static void f() { DecimalFormat d; }", "does not support the formats of `java.text`"),
    ] {
        let message = refusal(&java(source));
        assert!(message.contains(words), "{message}");
    }
    let source = "class A { int f() { return 1; } public static void main(String[] args) { f(); } }";
    let report = analyse(&Request { technique: Technique::Run, ..java(source) });
    assert!(report.warnings.iter().any(|it| it.message.contains("`f` is not `static`")), "{:?}", report.warnings);
}

#[test]
fn a_checked_exception_must_be_caught_or_declared() {
    for (method, is_warned_of) in [
        ("static void f() { g(); }", true),
        ("static void f() { try { g(); } catch (RuntimeException e) {} }", true),
        ("static void f() { try { g(); } catch (Late e) { throw new Late(); } }", true),
        ("static void f() { try { g(); } catch (Exception e) { throw new Error(e); } }", false),
        ("static void f() throws Exception { g(); }", false),
    ] {
        let source =
            format!("class Late extends Exception {{}} static void g() throws Late {{ throw new Late(); }} {method}");
        let report = analyse(&Request { technique: Technique::Run, entry: "f".into(), ..java(&source) });
        assert_eq!(
            report.warnings.iter().any(|it| it.message.contains("`throws Late` on `f`")),
            is_warned_of,
            "{method}"
        );
    }
}

#[test]
fn a_string_is_confirmed_by_what_stands_in_its_place_in_the_expected_result() {
    let source = "static String greet(String name) {
        String first = name.substring(1, 3);
        return \"Hi \" + first + \"!\";
    }";
    let report = locate(&expecting(source, &[(r#""name": "adam""#, r#""Hi ada!""#)]));
    let confirmed = report.paths[0].mcs.iter().filter(|set| set.confirmed && set.by_dependence);
    let mut values: Vec<_> = confirmed.map(|set| (set.members[0].at.line, set.members[0].value.as_str())).collect();
    values.sort_unstable();
    assert_eq!(values, [(2, r#""ada""#), (3, r#""Hi ada!""#)]);
}

#[test]
fn the_entry_keeps_the_invariants_of_its_parameters() {
    let with = |value| format!("class P {{ int x; //@ invariant x >= 0;\n}} static void f(P p) {{ p.x = {value}; }}");
    let verdict = |value| check(Request { entry: "f".into(), ..java(&with(value)) }).verdict;
    assert_eq!(["-1", "-1; p = new P()"].map(verdict), [Verdict::Fails; 2]);
    assert_eq!(["1", "1; p = new P(); p.x = -1"].map(verdict), [Verdict::Holds; 2]);
}

#[test]
fn a_cell_past_the_end_is_unchanged_but_has_no_value() {
    let verdict = |claim: &str, body: &str| {
        let contract =
            format!("//@ requires a.length == 2 && b == a; ensures (\\forall int i; 0 < i && i <= a.length; {claim});");
        check(java(&format!("{contract}\nstatic void f(int[] a, int[] b) {{ {body} }}"))).verdict
    };
    assert_eq!(verdict("a[i] == \\old(a[i])", "a[0] = 1;"), Verdict::Holds);
    assert_eq!(verdict("a[i] == \\old(a[i])", "a[1] = 1;"), Verdict::Fails);
    assert_eq!(verdict("i > 0 ==> a[i] == \\old(a[i])", ""), Verdict::Holds);
    assert_eq!(verdict("a[i] == \\old(b[i])", ""), Verdict::Fails);
    assert_eq!(verdict("a[i] == 0", "a[1] = 0;"), Verdict::Fails);
}

#[test]
fn a_failing_object_that_no_constructor_made_says_so() {
    let source = "record P(int x) { P { if (x < 0) throw new Error(); } }
        //@ ensures \\result >= 0;
        static int f(P p) { return p.x(); }";
    let report = analyse(&Request { technique: Technique::Check, ..java(source) });
    assert!(report.notes.iter().any(|it| it.contains("`P` was made up field by field")), "{:?}", report.notes);
}

#[test]
fn a_call_may_mean_any_of_many_lambdas() {
    let lambdas: String = (1..=40).map(|n| format!("all.add(() -> {n});")).collect();
    let body = format!("List<IntSupplier> all = new ArrayList<>(); {lambdas} return all.get(n).getAsInt();");
    let run = runs(given(java(&format!("static int f(int n) {{ {body} }}")), "n = 36")).remove(0);
    assert_eq!(run.result, Some(37.into()));
}

#[test]
fn a_verdict_on_a_new_object_says_so() {
    let source =
        "enum Side { LEFT } class Tally { int n; Tally self() { return this; } int share() { return 6 / (n - 1); } }";
    let report = check(Request { entry: "share".into(), ..java(source) });
    let says = |words| report.caveats.iter().any(|it| it.text.contains(words));
    assert!(says("with the fields of `this` as initialised") && !says("LEFT"), "{:?}", report.caveats);
}

#[test]
fn a_map_of_one_entry_is_still_a_list_of_entries() {
    let source = "static Map<String, Integer> same(Map<String, Integer> all) { return all; }";
    assert!(runs(given(java(source), "all = {a = 1}"))[0].result.as_ref().is_some_and(Value::is_array));
}

#[test]
fn a_verdict_names_the_objects_that_were_not_tried() {
    for (declarations, method, words) in [
        (
            "static class Box { int v; } static class Pair { Box a, b; }",
            "static int f(Pair p) { p.a.v = 1; p.b.v = 2; return p.a.v; }",
            "inside `p`",
        ),
        (
            "int b; int get() { return 1; } static class Sub extends A { int get() { return 2; } }",
            "int f() { return get(); }",
            "`A` for `this`",
        ),
        ("", "static <T> int f(T o) { return o instanceof Integer ? 1 : 0; }", "type variable"),
        ("", "static int f(Object o) { return o instanceof String ? 0 : 1; }", "An `Object`"),
        ("", "static int f(Number n) { return n.intValue() == n.longValue() ? 1 : 0; }", "tried as only one class"),
        ("", "static int f() { Object[] a = new String[1]; a[0] = 1; return 1; }", "checks each store"),
        ("", "static int f() { Object[][] a = new String[1][1]; a[0][0] = 1; return 1; }", "checks each store"),
        ("", "static int f() { Object a = new String[1]; ((Object[]) a)[0] = 1; return 1; }", "checks each store"),
        ("", "static int f() { return System.nanoTime() == 0 ? 1 : 0; }", "clock"),
        ("", "static int f(String s) { return s == \"a\" ? 0 : 1; }", "a literal"),
        (
            "static List<Integer> all = new ArrayList<>();",
            "static int f(int x) { all.add(x); return all.size(); }",
            "first call",
        ),
        (
            "",
            "//@ assignable \\nothing;\nstatic int f(List<Integer> all) { all.add(1); return 1; }",
            "not checked against this frame",
        ),
    ] {
        let source = format!("class A {{ {declarations}\n//@ ensures \\result == 1;\n{method} }}");
        let report = check(Request { unwind: Some(2), ..java(&source) });
        assert!(report.caveats.iter().any(|it| it.text.contains(words)), "{method}: {}", report.summary);
    }
}

#[test]
fn contracts_mean_what_they_do_in_jml() {
    let allowed = "//@ signals_only ArithmeticException;\nstatic int f(int x) { return 1 / x; }";
    assert!(runs(given(java(allowed), "x = 0"))[0].passed);

    let node = "class N { int v; N next;\n//@ ensures \\result == n.v;\nstatic int f(N n) { return n.v; } }";
    assert_ne!(check(java(node)).verdict, Verdict::Fails);
    assert_eq!(check(java(&node.replace("f(N n)", "f(/*@ nullable @*/ N n)"))).verdict, Verdict::Fails);

    let heir =
        "class B { //@ ensures \\result > 0;\n int g() { return 1; } } class S extends B { int g() { return -1; } }";
    let report = check(java(heir));
    assert!(report.caveats.iter().any(|it| it.text.contains("inherits from `B`")), "{}", report.summary);
}

#[test]
fn the_graph_keeps_to_what_the_user_wrote() {
    let drawn = |file: &str, tests: &str| {
        let tests = if tests.is_empty() { String::new() } else { example(tests).source };
        let request =
            Request { technique: Technique::Locate(LocateOptions::default()), ..tested(example(file), &tests) };
        let query = PictureQuery { replay: locate(&request).replay(&[]), ..PictureQuery::default() };
        let graph = crate::picture::Scene { request, query }.graph();
        graph.nodes.into_iter().map(|node| node.label).collect::<Vec<_>>().join("\n")
    };
    for (file, tests, shown, hidden) in [
        ("Quiz.java", "Quiz.tests.json", "answer₀ == \"Paris\"", "answer₀ = \"Paris\""),
        ("Passes.java", "Passes.tests.json", "mark₀ = iterator.next()", "iterator()"),
        ("Squeeze.java", "Squeeze.tests.json", "line₀.length()", "line.length"),
        ("Basket.java", "", "add(7, 2)", "$test"),
    ] {
        let labels = drawn(file, tests);
        assert!(labels.contains(shown) && !labels.contains(hidden), "{labels}");
    }
}
