use crate::repair::{on_a_grid, printing};
use crate::support::*;
use faultline_api::*;
use faultline_exec::{Case, Datum, Expected, Interpreter, Limits, Machine, Next, Outcome};
use faultline_ir::{Dialect, Instr, Terminator};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn bugassist(request: Request, options: BugAssistOptions) -> BugAssistReport {
    let report = analyse(&Request { technique: Technique::BugAssist(options), ..request });
    assert_eq!(report.cut, None);
    let Findings::BugAssist(report) = report.findings else { panic!("not BugAssist") };
    *report
}

fn diagnoses(request: Request, options: BugAssistOptions) -> Vec<Vec<u32>> {
    bugassist(request, options).diagnoses.into_iter().map(|diagnosis| diagnosis.lines).collect()
}

fn up_to(mcs_size: u32) -> BugAssistOptions {
    BugAssistOptions { mcs_size, ..BugAssistOptions::default() }
}

#[test]
fn abs_minus_has_four_diagnoses() {
    let request = given(example("AbsMinus.java"), "i = 0, j = 1");
    assert_eq!(diagnoses(request.clone(), up_to(3)), [[7], [9], [10], [13]]);
    assert_eq!(diagnoses(request, BugAssistOptions { trust: vec![7, 13], ..up_to(3) }), [[9], [10]]);
}

#[test]
fn square_root_has_five_of_one_line() {
    let request = example("SquareRoot.java");
    let line = |code| request.source.lines().position(|line| line.contains(code)).unwrap() as u32 + 1;
    let wanted = ["int v = 0", "while (", "v = v + ", "i = i + 1", "res = i"].map(|code| [line(code)]);
    assert_eq!(diagnoses(request.clone(), up_to(1)), wanted);
}

#[test]
fn two_faults_need_two_lines_and_few_copies() {
    let source = "int f(int a, int b) {\nif (a < 0)\nreturn a - b;\nreturn a + b;\n}";
    let report = bugassist(
        on_a_grid(source, &[-3, -2, 7, 5], |a, b| if a < 0 { 100 + b } else { a * b }),
        BugAssistOptions { trust: vec![2], ..up_to(2) },
    );
    assert_eq!(report.diagnoses.iter().map(Diagnosis::in_words).collect::<Vec<_>>(), ["line 3 with line 4"]);
    assert!(report.methods[0].size.ends_with("for 2 of 16 failing tests"), "{}", report.methods[0].size);
}

#[test]
fn wrong_text_blames_the_print_and_a_wrong_number_its_sources() {
    let body = "int sum = a - b;\nprintf(\"sum \");\nprintf(\"%d\\n\", sum);";
    assert_eq!(diagnoses(printing(body, &[("5 2", "sum 7\n")]), up_to(2)), [[3], [5]]);
    assert_eq!(diagnoses(printing(body, &[("5 2", "total 7\n")]), up_to(2)), [[3, 4], [4, 5]]);
}

#[test]
fn iterations_come_earliest_first() {
    let source = "int f() { int s = 0;\nfor (int i = 0; i < 3; i++)\ns += 2;\nreturn s; }";
    let options = BugAssistOptions { per_iteration: true, trust: vec![1, 2, 4], ..up_to(1) };
    let report = bugassist(tested(c(source), r#"[{"expect": {"result": 7}}]"#), options);
    let found: Vec<_> = report.diagnoses.iter().map(Diagnosis::in_words).collect();
    assert_eq!(found, ["line 3 in iteration 1", "line 3 in iteration 2", "line 3 in iteration 3"]);
}

/// Every variable is read modulo 4, so trying four values of a freed line is trying them all.
fn generated(random: &mut ChaCha8Rng) -> Vec<String> {
    fn read(random: &mut ChaCha8Rng) -> String {
        ["(a & 3)", "(b & 3)", "(c & 3)", "1", "2"][random.random_range(0..5)].to_owned()
    }
    fn binary(random: &mut ChaCha8Rng, operators: &[&str]) -> String {
        format!("{} {} {}", read(random), operators[random.random_range(0..operators.len())], read(random))
    }
    let mut lines = vec!["int f(int a, int b, int c) {".to_owned()];
    for _ in 0..4 {
        match random.random_range(0..5) {
            0 | 1 => lines.push(format!("if ({})", binary(random, &["<", "==", "!="]))),
            2 => lines.push("for (int i = 0; i < 2; i++)".to_owned()),
            _ => {}
        }
        lines.push(format!(
            "{} = {};",
            ["a", "b", "c"][random.random_range(0..3)],
            binary(random, &["+", "^", "&", "|"])
        ));
    }
    lines.push("return (a & 3) + 4 * (b & 3) + 16 * (c & 3); }".to_owned());
    lines
}

/// Whether any values and outcomes on the freed lines make the run pass.
fn can_pass(mut machine: Machine, source: &str, freed: &[u32]) -> bool {
    loop {
        let line = |at: &faultline_exec::Occurrence| {
            source[..machine.program.sites[at.site].span.start as usize].matches('\n').count() as u32 + 1
        };
        if let Some(at) = machine.at().filter(|at| freed.contains(&line(at))) {
            let choices = match machine.frame().next() {
                Next::Instr(Instr::Assign { .. }) => vec![Some(0), Some(1), Some(2), Some(3)],
                Next::Terminator(Terminator::Branch { .. }) => vec![None],
                _ => Vec::new(),
            };
            for choice in choices {
                let mut other = machine.clone();
                match choice {
                    Some(value) => other.replace(at, value),
                    None => other.deviate(at),
                }
                if other.step(&mut ()).is_none() && can_pass(other, source, freed) {
                    return true;
                }
            }
        }
        if let Some(outcome) = machine.step(&mut ()) {
            return outcome == Outcome::Passed;
        }
    }
}

#[test]
fn diagnoses_equal_those_of_brute_force() {
    let mut sizes = [0; 4];
    for seed in 0..60 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let lines = generated(&mut random);
        let source = lines.join("\n");
        let program = faultline_ir::compile(&source, Dialect::C).program.unwrap();
        let (entry, interpreter) = (faultline_ir::choose_entry(&program, None).unwrap(), Interpreter::new(&program));
        let (mut cases, mut tests) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            let [a, b, c] = [(); 3].map(|()| random.random_range(0..4));
            let case = Case { arguments: [a, b, c].map(Datum::Scalar).into(), ..Case::default() };
            let mut machine = interpreter.start(entry, &case, Limits::default());
            machine.run(&mut ());
            let result = machine.result().unwrap() ^ (1 << random.random_range(0..6));
            tests.push(serde_json::json!({"input": {"a": a, "b": b, "c": c}, "expect": {"result": result}}));
            cases.push(Case {
                expected: Expected { result: Some(Datum::Scalar(result)), ..Expected::default() },
                ..case
            });
        }
        let (trust, open): (Vec<u32>, Vec<u32>) = (1..=lines.len() as u32)
            .partition(|&line| ["for", "int", "return"].iter().any(|word| lines[line as usize - 1].starts_with(word)));
        let subset = |bits: u32| {
            open.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1).map(|(_, &line)| line).collect()
        };
        let mut sets: Vec<Vec<u32>> =
            (1..1 << open.len()).filter(|bits: &u32| bits.count_ones() <= 3).map(subset).collect();
        sets.sort_by_key(|set| (set.len(), set.clone()));
        let mut wanted = Vec::<Vec<u32>>::new();
        for set in sets {
            let is_minimal = !wanted.iter().any(|smaller| smaller.iter().all(|line| set.contains(line)));
            if is_minimal
                && cases.iter().all(|case| can_pass(interpreter.start(entry, case, Limits::default()), &source, &set))
            {
                sizes[set.len()] += 1;
                wanted.push(set);
            }
        }
        let request = tested(c(&source), &serde_json::to_string(&tests).unwrap());
        assert_eq!(diagnoses(request, BugAssistOptions { trust, ..up_to(3) }), wanted, "seed {seed}:\n{source}");
    }
    assert!(sizes[1..].iter().all(|&count| count > 0), "some size was never met: {sizes:?}");
}

#[test]
fn the_export_has_a_soft_clause_for_each_line_that_is_not_trusted() {
    let technique = Technique::BugAssist(BugAssistOptions { trust: vec![7], ..up_to(3) });
    let request = Request { technique, ..given(example("AbsMinus.java"), "i = 0, j = 1") };
    let query = Query::Export(Replay::default(), SystemFormat::Wcnf);
    let Ok(Answer::Export(text)) = faultline_analysis::answer(&request, &query, &HOST) else { panic!("no export") };
    let legend: Vec<_> = text.lines().filter_map(|line| Some(line.split_once(" keeps line ")?.1)).collect();
    assert!(["9", "10", "13"].iter().all(|line| legend.contains(line)) && !legend.contains(&"7"), "{legend:?}");
    assert_eq!(text.lines().filter(|line| line.starts_with("1 ")).count(), legend.len());
}

#[test]
fn running_out_of_time_before_the_search_is_not_a_complete_answer() {
    let host = faultline_analysis::Host { clock: ticking, ..HOST };
    let request =
        Request { technique: Technique::BugAssist(up_to(1)), ..given(example("AbsMinus.java"), "i = 0, j = 1") };
    for timeout in 1..60 {
        let report =
            faultline_analysis::analyse(&Request { timeout: timeout.into(), ..request.clone() }, &host).unwrap();
        let Findings::BugAssist(found) = report.findings else { panic!("not BugAssist") };
        assert!(!report.complete || found.diagnoses.len() == 4, "with {timeout} readings of the clock");
    }
}

/// Each reading takes a second.
fn ticking() -> std::time::Duration {
    static SECONDS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    std::time::Duration::from_secs(SECONDS.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
}

#[test]
fn what_the_solver_cannot_follow_is_named() {
    let request = given(c("void f(int n) { int m = n - 1; assert(m >= n && sqrt(m) >= 1); }"), "n = 1");
    let report = analyse(&Request { technique: Technique::BugAssist(up_to(1)), ..request });
    assert!(report.notes.iter().any(|note| note.contains("`sqrt`, so a change may be missed")), "{:?}", report.notes);
}

#[test]
fn a_line_that_is_hard_to_decide_hides_no_easy_diagnosis() {
    // With its first condition freed, the recursion branches all the way down to the bound.
    let source = "int fib(int n) {
        if (n == 0)
            return 1;
        if (n == 1) return 1;
        return fib(n - 1) + fib(n - 2);
    }";
    let request = tested(c(source), r#"[{"input": {"n": 10}, "expect": {"result": 55}}]"#);
    let Findings::Diagnose(report) = analyse(&Request { technique: Technique::Diagnose, ..request }).findings else {
        panic!("no diagnosis")
    };
    assert!(report.methods[0].lines.contains(&3), "{:?}", report.methods[0]);
}

#[test]
fn diagnoses_are_shown_on_the_way_only_if_the_search_is_slow() {
    let counts_shown = |request: Request| -> Vec<usize> {
        let shown = shown_early(&Request { technique: Technique::BugAssist(up_to(3)), ..request });
        let count = |findings| match findings {
            Findings::BugAssist(report) => report.diagnoses.len(),
            _ => panic!("not BugAssist"),
        };
        shown.into_iter().map(count).collect()
    };
    assert!(counts_shown(given(example("AbsMinus.java"), "i = 0, j = 1")).is_empty());
    assert_eq!(counts_shown(given(example("Sum.java"), "n = 200")).last(), Some(&3));
}

#[test]
fn a_search_that_runs_out_of_time_leaves_some_for_locfaults_and_says_that_it_had_a_share() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let clock = || std::time::Duration::from_millis(20 * READINGS.fetch_add(1, Relaxed));
    let sort = given(example("BubbleSort.java"), "a = [8, 7, 6, 5, 4, 3, 2, 7]");
    let request = Request { technique: Technique::BugAssist(up_to(3)), ..sort };
    let report = faultline_analysis::analyse(&request, &faultline_analysis::Host { clock, ..HOST }).unwrap();
    assert!(report.cut.unwrap().starts_with("Ran out of time (its share of 60 s) while looking for diagnoses."));
    let Findings::BugAssist(report) = report.findings else { panic!("not BugAssist") };
    assert!(report.methods[1].lines.len() > 1, "{:?}", report.methods[1]);
}
