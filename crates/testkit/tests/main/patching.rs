//! A program with one method patched in, against the same text compiled whole.

use faultline_exec::{Case, Interpreter, Limits, Outcome};
use faultline_ir::{Dialect, Patched, Patcher, Program, choose_entry, compile};
use faultline_testkit::generate_object_program;

/// How a run ends, and what it prints.
fn behaviour(program: &Program) -> (String, Vec<u8>) {
    let (interpreter, case) = (Interpreter::new(program), Case::default());
    let limits = Limits { steps: 100_000, ..Limits::default() };
    let mut machine = interpreter.start(choose_entry(program, Some("main")).unwrap(), &case, limits);
    let ending = match machine.run_quickly(&mut ()) {
        Outcome::Failed(failure) if failure.fault.is_endless() => return Default::default(),
        Outcome::Failed(failure) => format!("{:?}", std::mem::discriminant(&failure.fault)),
        other => format!("{:?}", std::mem::discriminant(&other)),
    };
    (ending, machine.output().to_vec())
}

/// Patches each text in, one after the other, and says what became of them.
fn patch_all(source: &str, edited: impl IntoIterator<Item = String>) -> Vec<Patched> {
    let (mut patcher, mut program) = Patcher::new(source, compile(source, Dialect::Java)).unwrap();
    let patch = |text: String| {
        let (patched, whole) = (patcher.patch(&mut program, &text), compile(&text, Dialect::Java).program);
        match patched {
            Patched::Done => assert_eq!(Some(behaviour(&program)), whole.as_ref().map(behaviour), "{text}"),
            Patched::HasErrors => assert!(whole.is_none(), "{text}"),
            Patched::NeedsCompiling => {}
        }
        patched
    };
    edited.into_iter().map(patch).collect()
}

#[test]
fn a_patched_program_runs_as_a_compiled_one_does() {
    let mut all = Vec::new();
    for seed in 0..6 {
        let source = &generate_object_program(seed);
        let changes = [(" + ", " - "), (" < ", " <= "), (" == ", " != "), (" 1", " null"), ("return ", "return 1 + ")];
        let edits = changes.into_iter().flat_map(|(from, to)| {
            let places = source.match_indices(from).step_by(3).take(5);
            places.map(move |(at, _)| format!("{}{to}{}", &source[..at], &source[at + from.len()..]))
        });
        all.extend(patch_all(source, edits));
    }
    let count = |kind| all.iter().filter(|&&patched| patched == kind).count();
    assert!(count(Patched::Done) > 25 && count(Patched::HasErrors) > 3, "{all:?}");
}

#[test]
fn an_edit_that_needs_more_than_its_method_is_compiled_whole() {
    let source = "class Main {
        interface Shape { int area(); }
        static class Dot implements Shape { public int area() { return 0; } }
        static class Box implements Shape { public int area() { return 4; } }
        static int half(int n) { return n / 2; }
        static int size = 3;
        public static void main(String[] args) {
            Shape shape = new Dot();
            System.out.println(shape.area() + half(size));
        }
    }";
    let edits = [
        ("n / 2", "n / 3", Patched::Done),
        ("n / 2", "n / m", Patched::HasErrors),
        ("n / 2", "n /", Patched::NeedsCompiling),
        ("n / 2;", "n; } int other(int n) { return n;", Patched::NeedsCompiling),
        ("n / 2", "n /* a longer body reaches into the place of the next method */ / 5", Patched::Done),
        ("return n / 2;", "try { return 1 / (n - 3); } catch (Exception e) { return 7; }", Patched::NeedsCompiling),
        ("new Dot()", "new Box()", Patched::NeedsCompiling),
        ("n / 2", "(\"\" + n).indexOf('3')", Patched::NeedsCompiling),
        ("half(size)", "half(args.length)", Patched::NeedsCompiling),
        ("size = 3", "size = 4", Patched::NeedsCompiling),
        ("half(size)", "half(size + 9)", Patched::Done),
    ];
    let patched = patch_all(source, edits.map(|(from, to, _)| source.replace(from, to)));
    assert_eq!(patched, edits.map(|(.., wanted)| wanted));
}
