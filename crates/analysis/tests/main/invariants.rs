use crate::support::*;
use faultline_api::InvariantStatus::*;
use faultline_api::*;
use faultline_exec::{Case, Datum, Event, Interpreter, Limits, Machine, Outcome};
use faultline_ir::Dialect;
use faultline_testkit::{Entry, Features, Options, generate, lower};

fn with(request: Request, options: InvariantOptions) -> Request {
    Request { technique: Technique::Invariants(options), ..request }
}

fn report(request: Request, options: InvariantOptions) -> InvariantReport {
    let Findings::Invariants(report) = analyse(&with(request, options)).findings else { panic!("not invariants") };
    *report
}

fn claiming(text: &str) -> InvariantOptions {
    InvariantOptions { claims: vec![text.to_owned()], ..InvariantOptions::default() }
}

fn verdict(request: Request, options: InvariantOptions) -> String {
    let claim = report(request, options).claims.remove(0);
    claim.input.map_or(format!("{:?}, {}", claim.status, claim.reason), |input| input.to_string())
}

fn file(name: &str) -> String {
    example(name).source
}

#[test]
fn the_claims_about_toggle() {
    let toggle = || example("Toggle.c");
    assert_eq!(verdict(toggle(), claiming("orig(r) == 0 ==> return == 0")), "n = 1, r = 0");
    assert_eq!(verdict(toggle(), claiming("return == 0 ==> orig(r) == 0")), "n = 1, r = -1");
    assert_eq!(verdict(toggle(), claiming("return >= orig(r)")), "Proved, by induction");
    assert_eq!(verdict(toggle(), claiming("loop 3: b one of { 0, 1 }")), "Proved, by induction");
    let wrapping = Request { wrap_around: true, ..toggle() };
    assert_eq!(verdict(wrapping, claiming("return >= orig(r)")), "n = 1, r = 2147483647");
    assert!(verdict(toggle(), claiming("orig(n) != 41")).starts_with("HoldsWithinBound"));
    let in_range = InvariantOptions { range: Some((-3, 3)), ..claiming("orig(n) != 41") };
    assert_eq!(verdict(toggle(), in_range), "Proved, no run exceeds the bound");
    assert_eq!(report(toggle(), claiming("orig(r) == 0 ==> return == 0")).claims[0].ranges, ["1 <= n <= 7", "r == 0"]);
}

#[test]
fn induction_proves_an_exact_sum() {
    let sum = claiming("return == 3 * orig(n) + orig(postage)");
    assert_eq!(verdict(example("Total.java"), sum), "Proved, by induction");
}

#[test]
fn weak_tests_suggest_three_claims_of_which_one_survives() {
    let report = report(tested(example("Toggle.c"), &file("Toggle.tests.json")), InvariantOptions::default());
    let status = |text| report.invariants.iter().find(|it| it.text == text).map(|it| it.status);
    let texts =
        ["orig(r) == 0 ==> return == 0", "return == 0 ==> orig(r) == 0", "return >= orig(r)", "r == orig(r) + b"];
    assert_eq!(texts.map(status), [Refuted, Refuted, Proved, Proved].map(Some));
    assert!(report.rounds.len() > 1 && report.rounds.last().unwrap().refuted.is_empty());
}

#[test]
fn an_ordering_needs_seven_samples() {
    let guesses = |count: u32, confidence| {
        let rows: String = (1..=count).map(|n| format!("{},{}\n", 10 * n, n * n % 7 + 3)).collect();
        let request = tested(c("int f(int a, int b) { return a > b; }"), &format!("a,b\n{rows}"));
        let report = report(request, InvariantOptions { confidence, rounds: 1, ..InvariantOptions::default() });
        report.invariants.iter().any(|it| it.text == "a > b")
    };
    assert_eq!([guesses(6, 0.99), guesses(7, 0.99), guesses(4, 0.9)], [false, true, true]);
}

#[test]
fn a_failing_run_breaks_what_the_passing_ones_share() {
    let source = "//@ ensures \\result >= 0;\nint f(int n) {\n  int left = n;\n  while (left > 0)\n    left -= 2;\n  return left;\n}";
    let rows: String = [0, 2, 4, 6, 8, 10, 12, 5].map(|n| format!("{n}\n")).concat();
    let report = report(tested(java(source), &format!("n\n{rows}")), InvariantOptions::default());
    let broken =
        report.suspects.iter().find(|it| it.text == "left >= 0").unwrap_or_else(|| panic!("{:#?}", report.suspects));
    assert_eq!((broken.at.to_string(), broken.input.to_string()), ("4:4".into(), "n = 5".into()));
}

#[test]
fn locfaults_explains_a_refuted_claim() {
    let options = InvariantOptions { locate: true, ..claiming("orig(r) == 0 ==> return == 0") };
    let located = report(example("Toggle.c"), options).located.unwrap();
    assert!(located.ranking.iter().any(|ranked| ranked.line == 6), "{:?}", located.ranking);
}

#[test]
fn a_bad_claim_is_refused_by_name() {
    let refused = |text| refusal(&with(example("Toggle.c"), claiming(text)));
    assert!(refused("return > q").starts_with("In the claim `return > q`"));
    assert_eq!(refused("loop 9: b > 0"), "There is no point `loop 9`.");
}

/// Each program opens with its invariants, which were written down before it was analysed.
#[test]
fn the_invariants_of_textbook_programs_are_inferred() {
    let folder = std::fs::read_dir(format!("{}/tests/main/textbook", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 10);
    for path in paths {
        let (source, file_name) = (std::fs::read_to_string(&path).unwrap(), path.display().to_string());
        let request = Request { source: source.clone(), file_name, unwind: Some(2), ..Request::default() };
        let found = report(request, InvariantOptions::default()).invariants;
        for (point, text) in source.lines().filter_map(|line| line.strip_prefix("// ")?.split_once(": ")) {
            let is_it = |it: &Invariant| it.text == text && it.point.contains(point) && it.status != Refuted;
            assert!(found.iter().any(is_it), "{path:?} lacks {text}: {found:#?}");
        }
        assert!(found.chunk_by(|a, b| a.point == b.point).all(|list| list.len() <= 15));
    }
}

fn inserted(source: &str, edit: &Edit) -> String {
    let lines = source.split_inclusive('\n').take(edit.range.line as usize - 1);
    let (before, after) = source.split_at(lines.map(str::len).sum::<usize>() + edit.range.column as usize - 1);
    format!("{before}{}{after}", edit.text)
}

/// The inputs, of all with numbers in -2..=2, on which a clause is false without an overflow.
fn exhaustively_breaking(source: &str, dialect: Dialect) -> Vec<Vec<i64>> {
    let program = faultline_ir::compile(source, dialect).program.unwrap_or_else(|| panic!("{source}"));
    let entry = faultline_ir::choose_entry(&program, Some("entry")).unwrap();
    let (interpreter, count) = (Interpreter::new(&program), program.functions[entry].parameters.len() as u32);
    let inputs = (0..5i64.pow(count)).map(|n| (0..count).map(|digit| n / 5i64.pow(digit) % 5 - 2).collect::<Vec<_>>());
    let breaks = |input: &Vec<i64>| {
        let case =
            Case { arguments: input.iter().map(|&n| Datum::Scalar(u64::from(n as u32))).collect(), ..Case::default() };
        let mut overflowed = false;
        let mut watch = |event, _: &Machine| overflowed |= matches!(event, Event::Overflow(_));
        interpreter.start(entry, &case, Limits::default()).run(&mut watch) != Outcome::Passed && !overflowed
    };
    inputs.filter(breaks).collect()
}

/// Two runs and one round leave many false guesses, and a bound of 0 or 1 leaves them to induction.
#[test]
fn no_false_proof_and_no_false_refutation() {
    let count = std::env::var("FAULTLINE_PROGRAMS").map_or(12, |count| count.parse().unwrap());
    let (mut proved, mut by_induction, mut refuted) = (0, 0, 0);
    for seed in 0..count {
        let (dialect, language) =
            if seed % 2 == 0 { (Dialect::C, Language::C) } else { (Dialect::Java, Language::Java) };
        let features = Features {
            loops: true,
            jumps: true,
            globals: true,
            calls: seed % 3 == 0,
            effects: true,
            ..Features::default()
        };
        let source = generate(seed, &Options { dialect, size: 8, features, entry: Entry::Function }).source;
        let (program, entry) = lower(&source, dialect);
        let function = &program.functions[entry];
        let names: Vec<_> = function.parameter_locals().map(|local| local.name.as_str()).collect();
        let tests = [names.join(","), vec!["1"; names.len()].join(","), vec!["-2"; names.len()].join(",")].join("\n");
        let unwind = Some(seed as u32 / 2 % 2);
        let request = Request { source: source.clone(), language: Some(language), tests, unwind, ..Request::default() };
        let options =
            InvariantOptions { range: Some((-2, 2)), confidence: 0.5, rounds: 1, ..InvariantOptions::default() };
        for invariant in report(request, options).invariants {
            let Some(edit) = &invariant.insertion else { continue };
            let breaking = exhaustively_breaking(&inserted(&source, edit), dialect);
            if invariant.status == Proved {
                assert!(breaking.is_empty(), "seed {seed}: {breaking:?} break {invariant:?}\n{source}");
                (proved, by_induction) = (proved + 1, by_induction + u32::from(invariant.reason == "by induction"));
            } else if let Some(input) = invariant.input.as_ref().filter(|input| input.0.len() == names.len()) {
                let input: Vec<_> = input.0.values().map(|value| value.as_i64().unwrap()).collect();
                assert!(breaking.contains(&input), "seed {seed}: {invariant:?}\n{source}");
                refuted += 1;
            }
        }
    }
    println!("{proved} proved ({by_induction} by induction) and {refuted} refuted");
    assert!(by_induction > 0 && refuted > 0);
}

#[test]
fn guesses_are_shown_before_any_is_proved() {
    let shown = shown_early(&with(example("Toggle.c"), InvariantOptions::default()));
    let [Findings::Invariants(early)] = &shown[..] else { panic!("{} were shown", shown.len()) };
    assert!(!early.invariants.is_empty() && early.invariants.iter().all(|guess| guess.status != Proved));
}

const NODE: &str = "struct node { int value; struct node *next; };";

#[test]
fn pointers_to_nodes_and_fields_are_guessed_about() {
    let push = c(&format!(
        "{NODE} struct stack {{ struct node *top; int size; }};
         void push(struct stack *s) {{ struct node *n = malloc(sizeof *n); n->next = s->top; s->top = n; s->size++; }}"
    ));
    let report = report(push, claiming("orig(s->top) != null"));
    assert_eq!(report.claims[0].status, Refuted);
    for text in ["s->top != null", "s->size == orig(s->size) + 1"] {
        assert_eq!(report.invariants.iter().find(|it| it.text == text).map(|it| it.status), Some(HoldsWithinBound));
    }
}

#[test]
fn what_only_a_long_list_breaks_is_not_proved() {
    let count = "int c = 0; for (; h; h = h->next) c++; return c;";
    let given = format!("{NODE} int f(struct node *h) {{ {count} }}");
    let built = format!(
        "{NODE} int f(unsigned char n) {{ struct node *h = NULL;
         while (n--) {{ struct node *m = malloc(sizeof *m); m->next = h; h = m; }} {count} }}"
    );
    for source in [given, built] {
        assert_ne!(report(c(&source), claiming("return != 211")).claims[0].status, Proved, "{source}");
    }
}
