//! The interpreter's shortcuts, against its plain steps.

use faultline_exec::{Case, Datum, Event, Interpreter, Limits, Machine, Observer, Occurrence, Outcome};
use faultline_ir::{Dialect, FuncId, Program, SiteId};
use faultline_testkit::{Entry, Features, Options, generate, lower};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// All that can be seen of a run that has ended.
fn ending(mut machine: Machine, quickly: bool) -> String {
    let mut warnings = BTreeSet::new();
    let mut watch = |event, _: &Machine| match event {
        Event::Overflow(expr) => drop(warnings.insert((true, expr))),
        Event::Uninitialised { expr, .. } => drop(warnings.insert((false, expr))),
        _ => {}
    };
    let outcome = if quickly { machine.run_quickly(&mut watch) } else { machine.run(&mut watch) };
    let counts = (machine.steps(), machine.bound_needed(), machine.pending_deviations());
    let frames: Vec<_> = machine.frames().map(|it| (it.block, it.index, it.context)).collect();
    let locals: Vec<_> = machine.frame().function.locals.keys().map(|local| machine.frame().local(local)).collect();
    format!("{outcome:?} {counts:?} {frames:?} {locals:?} {warnings:?} {:?} {:?}", machine.output(), machine.memory())
}

#[test]
fn a_quick_run_ends_as_a_plain_one_does() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut long_runs = 0;
    for seed in 0..120 {
        let dialect = if seed % 2 == 0 { Dialect::C } else { Dialect::Java };
        let plain = Features { arrays: true, globals: true, loops: true, jumps: true, ..Features::default() };
        let features = Features { failures: seed % 5 == 0, ..if seed % 3 == 0 { Features::DEFINED } else { plain } };
        let sample = generate(seed, &Options { dialect, size: 60, features, entry: Entry::Function });
        let ((program, entry), case) = (lower(&sample.source, dialect), sample.case(seed));
        let (interpreter, mut met) = (Interpreter::new(&program), Vec::<Occurrence>::new());
        interpreter.start(entry, &case, Limits::default()).run(&mut |event, _: &Machine| {
            if let Event::Step(at) = event {
                met.push(at);
            }
        });
        // Only once the interpreter has taken some steps in a hurry does it decode a function.
        (0..20).for_each(|_| _ = interpreter.start(entry, &case, Limits::unwinding(Some(3))).run_quickly(&mut ()));
        long_runs += usize::from(met.len() > 100);
        for orders in 0..8 {
            let steps = if orders == 1 { random.random_range(0..=met.len() as u64) } else { 2_000 };
            let limits = Limits { steps, unwind: (orders > 1).then(|| random.random_range(2..6)), ..Limits::default() };
            let mut machine = interpreter.start(entry, &case, limits);
            met.choose_multiple(&mut random, orders / 2).for_each(|&at| machine.deviate(at));
            met.choose_multiple(&mut random, orders / 3).for_each(|&at| machine.replace(at, 1));
            assert_eq!(ending(machine.clone(), true), ending(machine, false), "{}", sample.source);
        }
    }
    assert!(long_runs > 30, "only {long_runs} runs were long enough to hurry");
}

/// The sites that a run tells its observer of, in the order of their first steps.
fn sites_met<'p>(
    interpreter: &'p Interpreter<'p>,
    entry: FuncId,
    case: &'p Case,
    run: fn(&mut Machine<'p>, &mut dyn Observer) -> Outcome,
) -> Vec<SiteId> {
    let mut sites = Vec::new();
    run(&mut interpreter.start(entry, case, Limits::default()), &mut |event, _: &Machine| match event {
        Event::Step(at) if !sites.contains(&at.site) => sites.push(at.site),
        _ => {}
    });
    sites
}

#[test]
fn a_covering_run_hears_of_every_site_in_the_order_of_a_plain_one() {
    for seed in 0..60 {
        let dialect = if seed % 2 == 0 { Dialect::C } else { Dialect::Java };
        let features = Features { failures: seed % 5 == 0, ..Features::DEFINED };
        let sample = generate(seed, &Options { dialect, size: 60, features, entry: Entry::Function });
        let ((program, entry), case) = (lower(&sample.source, dialect), sample.case(seed));
        let interpreter = Interpreter::new(&program);
        (0..20).for_each(|_| _ = interpreter.start(entry, &case, Limits::default()).run_quickly(&mut ()));
        let [covering, plain] =
            [Machine::run_covering, Machine::run].map(|run| sites_met(&interpreter, entry, &case, run));
        assert_eq!(covering, plain, "{}", sample.source);
    }
}

/// `sums` is quiet, but reads a table that `main` changes between its calls. `counted` is not quiet.
const RECURSIONS: &str = "int table[16], calls;
    int choose(int n, int k) { return k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k); }
    int sums(int i, int left) {
        if (i == 11) return left == 0 ? choose(6, 3) : 0;
        return sums(i + 1, left - table[i]) + sums(i + 1, left);
    }
    int counted(int n) { calls++; return n < 2 ? calls : counted(n - 1) ^ counted(n - 2); }
    int main() {
        for (int round = 1; round < 4; round++) {
            for (int i = 0; i < 11; i++) table[i] = i % round + 1;
            printf(\"%d %d %d\\n\", sums(0, 6), choose(13, round + 3), counted(10));
        }
    }";

#[test]
fn a_recursion_that_repeats_its_calls_ends_as_a_plain_one_does_at_any_limit() {
    let ((program, entry), case) = (lower(RECURSIONS, Dialect::C), Case::default());
    let interpreter = Interpreter::new(&program);
    for steps in (3_000..200_000).step_by(4_321) {
        let machine = interpreter.start(entry, &case, Limits { steps, ..Limits::default() });
        assert_eq!(ending(machine.clone(), true), ending(machine, false), "{steps}");
    }
}

#[test]
fn a_recursion_with_a_bound_and_orders_ends_as_a_plain_one_does() {
    let ((program, entry), case) = (lower(RECURSIONS, Dialect::C), Case::default());
    let (interpreter, mut met) = (Interpreter::new(&program), Vec::<Occurrence>::new());
    interpreter.start(entry, &case, Limits::default()).run(&mut |event, _: &Machine| {
        if let Event::Step(at) = event {
            met.push(at);
        }
    });
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for orders in 0..60 {
        let limits = Limits { steps: 200_000, ..Limits::unwinding(Some(10 + orders as u32 % 5)) };
        let mut machine = interpreter.start(entry, &case, limits);
        met.choose_multiple(&mut random, orders % 4).for_each(|&at| machine.deviate(at));
        met.choose_multiple(&mut random, orders % 3).for_each(|&at| machine.replace(at, 1));
        assert_eq!(ending(machine.clone(), true), ending(machine, false), "{orders}");
    }
}

#[test]
fn a_run_with_a_bound_skips_calls_but_tells_of_every_overflow() {
    for (start, overflows) in [(1, false), (1 << 28, true)] {
        let source =
            format!("int f(int n) {{ return n < 2 ? {start} : f(n - 1) + f(n - 2); }} int main() {{ f(21); }}");
        let ((program, entry), case) = (lower(&source, Dialect::C), Case::default());
        let [quick, plain] = [true, false].map(|quickly| {
            let (interpreter, mut heard) = (Interpreter::new(&program), 0);
            let mut machine = interpreter.start(entry, &case, Limits::unwinding(Some(30)));
            let mut count = |event, _: &Machine| heard += usize::from(matches!(event, Event::Overflow(_)));
            _ = if quickly { machine.run_quickly(&mut count) } else { machine.run(&mut count) };
            (heard, interpreter.contexts.count())
        });
        assert_eq!((quick.0, plain.0 > 0), (plain.0, overflows));
        assert_eq!(quick.1 < plain.1 / 4, !overflows, "{quick:?} {plain:?}");
    }
}

/// Nearly every step is the library's. Some of its calls throw, call back, or make large arrays.
const LIBRARY_CALLS: &str = "import java.util.*;
    class A {
        static int depth(String text) { return text.isEmpty() ? 0 : 1 + depth(text.substring(1)); }
        public static void main(String[] args) {
            List<Integer> list = new ArrayList<>();
            Map<String, Integer> counts = new HashMap<>();
            StringBuilder text = new StringBuilder();
            int[][] grid = new int[3][4];
            for (int i = 0; i < 40; i++) {
                list.add(i * 7 % 11);
                text.append(i % 4);
                counts.put(\"k\" + i % 5, counts.getOrDefault(\"k\" + i % 5, 0) + Math.max(i, 3));
                grid[i % 3][i % 4] += text.toString().indexOf('3');
                try { list.get(2 * i - 9); } catch (IndexOutOfBoundsException e) { grid[0][0]++; }
                try { grid[1][i % 6] += counts.get(\"k\" + i % 7); } catch (RuntimeException e) { grid[0][1]++; }
            }
            list.sort((a, b) -> b - a);
            System.out.println(list + \" \" + depth(text.toString()) + counts.get(\"k1\") + Arrays.toString(grid[0]));
            System.out.println(text.charAt(40));
        }
    }";

#[test]
fn library_calls_end_as_plain_ones_do_at_any_limit() {
    let ((program, entry), case) = (lower(LIBRARY_CALLS, Dialect::Java), Case::default());
    let interpreter = Interpreter::new(&program);
    let mut whole = interpreter.start(entry, &case, Limits::default());
    whole.run(&mut ());
    assert!(whole.output().starts_with(b"[10, 10,"), "{}", String::from_utf8_lossy(whole.output()));
    let of_steps = (1..whole.steps() + 200).step_by(197).map(|steps| Limits { steps, ..Limits::default() });
    for limits in of_steps.chain((1..60).map(|call_depth| Limits { call_depth, ..Limits::default() })) {
        let machine = interpreter.start(entry, &case, limits);
        assert_eq!(ending(machine.clone(), true), ending(machine, false), "{limits:?}");
    }
    let [covering, plain] = [Machine::run_covering, Machine::run].map(|run| sites_met(&interpreter, entry, &case, run));
    assert_eq!(covering, plain);
}

#[test]
fn a_call_that_a_recursion_has_made_before_is_not_run_again() {
    let source = "int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } int main() { return fib(27); }";
    let ((program, entry), case) = (lower(source, Dialect::C), Case::default());
    let interpreter = Interpreter::new(&program);
    let mut machine = interpreter.start(entry, &case, Limits::default());
    machine.run_quickly(&mut ());
    assert_eq!(machine.result(), Some(196_418));
    // Each call that is run gets a context, and a plain run makes 635,621 calls.
    assert!(interpreter.contexts.count() < 10_000, "{}", interpreter.contexts.count());
}

#[test]
fn a_hurried_search_meets_the_same_conditions() {
    let mut met = 0;
    for seed in 0..60 {
        let dialect = if seed % 2 == 0 { Dialect::C } else { Dialect::Java };
        let sample =
            generate(seed, &Options { dialect, size: 60, features: Features::DEFINED, entry: Entry::Function });
        let ((program, entry), case) = (lower(&sample.source, dialect), sample.case(seed));
        let interpreter = Interpreter::new(&program);
        for every in 2..8 {
            let mut plain = interpreter.start(entry, &case, Limits { steps: 2_000, ..Limits::unwinding(Some(6)) });
            let mut hurried = plain.clone();
            loop {
                let next = plain.run_to_condition(&mut ());
                assert_eq!((hurried.hurry_to_condition(), hurried.steps()), (next, plain.steps()), "{}", sample.source);
                let Ok(at) = next else { break };
                met += 1;
                if met % every == 0 {
                    plain.deviate(at);
                }
                let mut way = None;
                plain.step(&mut |event, _: &Machine| {
                    if let Event::Branch { taken, .. } = event {
                        way = Some(taken);
                    }
                });
                match way {
                    Some(taken) => hurried.take_branch(taken),
                    None => drop(hurried.step(&mut ())),
                }
            }
            assert_eq!(hurried.fingerprint(), plain.fingerprint(), "{}", sample.source);
        }
    }
    assert!(met > 2_000, "only {met} conditions were met");
}

#[test]
fn a_function_with_more_values_than_registers_runs_alike() {
    for locals in [100, 250, 253, 300] {
        let declared: String = (0..locals).map(|n| format!("int v{n} = x + {};", 1000 + n)).collect();
        let changed: String = (1..locals).map(|n| format!("v{n} += (v{} - {n}) % 7 * (i + 2);", n - 1)).collect();
        let source = format!("int f(int x) {{ {declared} for (int i = 0; i < 9; i++) {{ {changed} }} return v99; }}");
        let ((program, entry), case) =
            (lower(&source, Dialect::C), Case { arguments: vec![Datum::Scalar(1)], ..Case::default() });
        let interpreter = Interpreter::new(&program);
        let machine = interpreter.start(entry, &case, Limits::default());
        assert_eq!(ending(machine.clone(), true), ending(machine, false), "{locals} locals");
    }
}

/// A long loop, most of whose variables grow by constants.
fn long_loop(random: &mut ChaCha8Rng) -> String {
    const STATEMENTS: [&str; 16] = [
        "x += 3;",
        "x -= 2;",
        "y = y + 400000;",
        "y = 2 * x - 5;",
        "g++;",
        "a[1] -= 7;",
        "small++;",
        "wide += x > 0;",
        "u -= 1;",
        "y = -y;",
        "y += x;",
        "if (x == 9000) y = 1;",
        "if (g < 4000 && y) x++; else a[0] = g;",
        "{ int t; y += t; t = x; }",
        "for (int j = 0; j < 2; j++) a[j]++;",
        "y = a[g > 7000 ? 5 : 1];",
    ];
    const TESTS: [&str; 6] = ["x != 0", "x < 20000", "g - 5001", "1", "u > 4294960000u || u < 9", "a[1] >= -30000"];
    let body: String = (0..random.random_range(1..4)).map(|_| *STATEMENTS.choose(random).unwrap()).collect();
    let test = TESTS.choose(random).unwrap();
    let repeated = if random.random() {
        format!("while ({test}) {{ {body} }}")
    } else {
        format!("do {{ {body} }} while ({test});")
    };
    format!(
        "int g; int f(int x) {{ int y = 2, a[2] = {{0}}; short small = 30000; long wide = 0; unsigned u = 5;
         {repeated} return x + y; }}"
    )
}

#[test]
fn skipping_rounds_changes_nothing() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut skipped = 0;
    for _ in 0..150 {
        let source = long_loop(&mut random);
        let (program, entry) = lower(&source, Dialect::C);
        let case = Case { arguments: vec![Datum::Scalar(random.random_range(1..30_000))], ..Case::default() };
        let interpreter = Interpreter::new(&program);
        let limits = Limits { steps: random.random_range(40_000..50_000), ..Limits::default() };
        let quick = ending(interpreter.start(entry, &case, limits), true);
        let contexts = interpreter.contexts.count();
        assert_eq!(quick, ending(interpreter.start(entry, &case, limits), false), "{source}");
        skipped += usize::from(interpreter.contexts.count() > 2 * contexts);
    }
    assert!(skipped > 40, "only {skipped} loops were skipped");
}

/// The fingerprint at the loop's first test, after the `if` has gone each way.
fn fingerprints(program: &Program) -> [Option<u128>; 2] {
    let (interpreter, case) = (Interpreter::new(program), Case::default());
    [false, true].map(|deviates| {
        let entry = faultline_ir::choose_entry(program, None).unwrap();
        let mut machine = interpreter.start(entry, &case, Limits::default());
        let first = machine.run_to_condition(&mut ()).unwrap();
        if deviates {
            machine.deviate(first);
        }
        machine.run_to_checkpoint().unwrap();
        machine.fingerprint()
    })
}

#[test]
fn a_fingerprint_leaves_out_only_what_is_not_read_again() {
    for (contract, body, is_read) in [
        ("", "held = i; s += held;", false),
        ("", "s += held; held = i;", true),
        ("", "if (i > 1) held = i; s += held;", true),
        ("", "System.out.println(held);", true),
        ("", "s += new int[held].length;", true),
        ("/*@ ensures held > 0; */", "s++;", true),
    ] {
        let source = format!(
            "class A {{ {contract} int f() {{ int s = 0, held = 1; if (s == 0) held = 2;
             for (int i = 0; i < 3; i++) {{ {body} }} return s; }} }}"
        );
        let [plain, deviated] = fingerprints(&lower(&source, Dialect::Java).0).map(Option::unwrap);
        assert_eq!(plain != deviated, is_read, "{source}");
    }
}
