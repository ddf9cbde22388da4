//! Invariants and oracles about objects, strings and collections.

use crate::support::*;
use faultline_api::*;

fn invariants(source: &str, entry: &str, claims: &[&str]) -> InvariantReport {
    let options = InvariantOptions { claims: claims.iter().map(ToString::to_string).collect(), ..Default::default() };
    let request = Request { technique: Technique::Invariants(options), entry: entry.to_owned(), ..java(source) };
    let Findings::Invariants(report) = analyse(&request).findings else { panic!("not invariants") };
    *report
}

#[track_caller]
fn guessed<'r>(report: &'r InvariantReport, point: &str, text: &str) -> &'r Invariant {
    let found = report.invariants.iter().find(|it| it.point == point && it.text == text);
    found.unwrap_or_else(|| panic!("{:#?}", Vec::from_iter(report.invariants.iter().map(|it| (&it.point, &it.text)))))
}

fn oracles(source: &str) -> OracleReport {
    let request = Request { technique: Technique::Oracles(OracleOptions::default()), ..java(source) };
    let Findings::Oracles(report) = analyse(&request).findings else { panic!("not oracles") };
    *report
}

#[test]
fn guesses_name_the_fields_of_this_and_call_methods_that_the_program_does_not() {
    let source = r#"class Bag {
        enum Mode { NEW, USED }
        List<Integer> items = new ArrayList<>(); int count; String name, note; Mode mode = Mode.NEW;
        Bag(String given) { name = given; }
        void add(int x) { mode = Mode.USED; if (x < 0) return; items.add(x); count++; }
        public static void main(String[] args) { Bag bag = new Bag("b"); for (int i = -2; i < 6; i++) bag.add(i); }
    }"#;
    let report = invariants(source, "main", &[]);
    let exit = ["this.items.size() == this.count", "this.name.equals(orig(this.name))", "this.mode == Mode.USED"];
    for text in exit {
        assert_eq!(guessed(&report, "add exit", text).status, InvariantStatus::Proved);
    }
    guessed(&report, "Bag exit", "given.equals(this.name)");
    let clause = &guessed(&report, "add entry", "this.note == null").insertion;
    assert!(clause.as_ref().unwrap().text.contains("requires this.note == null;"));
}

#[test]
fn a_claim_about_a_last_return_is_still_tried_there() {
    let source = "class A { static void f(List<Integer> xs, int x) {
        if (x < 0) return;
        xs.add(x);
    } }";
    let report = invariants(source, "f", &["exit 4: xs.isEmpty()", "xs != null"]);
    assert_eq!(report.claims.iter().map(|it| it.status == InvariantStatus::Refuted).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn an_exit_by_an_exception_is_no_sample() {
    let source = "class A {
        static int half(int n) { if (n % 2 != 0) throw new IllegalArgumentException(); return n / 2; }
        static void f(int n) { try { half(n); } catch (IllegalArgumentException e) {} }
    }";
    let report = invariants(source, "f", &[]);
    assert_ne!(guessed(&report, "half exit", "2 * return == orig(n)").status, InvariantStatus::Refuted);
}

#[test]
fn induction_proves_nothing_of_a_string_that_the_loop_replaces() {
    let source = r#"class A { static String copy(String s) {
        String t = "";
        for (int i = 0; i < s.length(); i++) t += i == 900 ? '!' : s.charAt(i);
        return t;
    } }"#;
    assert_ne!(
        guessed(&invariants(source, "copy", &[]), "copy exit", "return.equals(s)").status,
        InvariantStatus::Proved
    );
}

#[test]
fn oracles_judge_a_method_on_strings() {
    let report = oracles(
        r#"class A {
        //@ ensures \result.length() == s.length() + 1;
        static String mark(String s) { return s.length() > 1 ? s + "!" : s + "?"; } }"#,
    );
    let standing = |text: &str| report.oracles.iter().find(|it| it.text == text).map(|it| (it.sound, it.complete));
    assert_eq!(standing("no crash"), Some((Some(false), Some(true))));
    assert_eq!(standing("expected result"), Some((Some(true), Some(false))));
}

#[test]
fn a_list_that_is_only_read_is_no_output_and_one_that_changes_is_left_undecided() {
    let soundness = |method: &str| oracles(&format!("class A {{\n{method} }}")).oracles[0].sound;
    let count = r"//@ ensures \result == xs.size();
        static int count(List<Integer> xs) { int n = 0; for (int x : xs) n++; return n; }";
    assert_eq!(soundness(count), Some(false));
    let push = r"//@ ensures xs.size() == \old(xs.size()) + 1;
        static void push(List<Integer> xs, int x) { xs.add(x); }";
    assert_eq!(soundness(push), None);
    let wrap = r"//@ ensures \result.size() == 1;
        static List<Integer> wrap(int x) { List<Integer> one = new ArrayList<>(); one.add(x); return one; }";
    assert_eq!(soundness(wrap), None);
}
