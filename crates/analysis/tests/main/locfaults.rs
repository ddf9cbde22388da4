use crate::support::*;
use faultline_api::*;

fn abs_minus() -> Request {
    given(example("AbsMinus.java"), "i = 0, j = 1")
}

fn check(request: Request, expected: &[&str]) -> LocateReport {
    let report = locate(&request);
    assert_eq!(table(&report), expected);
    let Technique::Locate(options) = request.technique.clone() else { panic!("not LocFaults") };
    assert_eq!(table(&locate(&using(request, LocateOptions { plain: true, ..options }))), expected, "plain");
    report
}

fn ask(request: &Request, path: usize, query: impl Fn(Replay) -> Query) -> Answer {
    let report = locate(request);
    faultline_analysis::answer(request, &query(report.replay(&report.paths[path].deviations).unwrap()), &HOST).unwrap()
}

#[test]
fn abs_minus_is_as_in_the_paper() {
    let report = check(abs_minus(), &["{}: {13}", "{10}: {7} {9}"]);
    assert_eq!(report.check.summary, "Fails for i = 0, j = 1: result is -1, and line 3 wants 1.");
    assert_eq!(report.paths[1].mcs[1].summary, "Had line 9 set k to 1 and not 2, the run would have passed.");
    let outcomes: Vec<_> = report.attempts.iter().map(|attempt| attempt.outcome).collect();
    assert_eq!(outcomes, [AttemptOutcome::StillFails, AttemptOutcome::Corrects, AttemptOutcome::NotMinimal]);
}

#[test]
fn minimum_stops_one_iteration_early() {
    let request = Request { unwind: Some(3), ..given(example("Minimum.java"), "tab = [3, 2, 1, 0]") };
    let report = check(request, &["{}: {11:2}", "{9:3}: {8} {13:1} {13:2}"]);
    assert_eq!(report.paths[1].summary, "The loop on line 9 stopped one iteration early.");
}

#[test]
fn a_loop_that_goes_wrong_three_times_is_described_once() {
    let report = locate(&given(example("BubbleSort.java"), "a = [3, 2, 1, 0]"));
    let wanted = "The loop on line 11 stopped one iteration early, and later did so 2 more times.";
    assert!(report.paths.iter().any(|path| path.summary == wanted), "{:#?}", report.paths);
}

#[test]
fn only_values_that_mend_the_real_run_are_confirmed() {
    let report = locate(&Request { unwind: Some(50), ..example("SquareRoot.java") });
    let sets = report.paths.iter().flat_map(|path| &path.mcs).filter(|mcs| mcs.members[0].at.iteration.is_empty());
    let confirmed: Vec<_> = sets.filter(|mcs| mcs.confirmed).map(|mcs| mcs.members[0].at.line).collect();
    assert_eq!(confirmed, [13, 7]);
    assert_eq!(report.paths[1].summary, "The loop on line 9 ran one iteration too many.");
}

#[test]
fn a_new_value_may_not_divide_by_zero() {
    check(java("//@ ensures x == 0;\nvoid f() {\n int x = 1;\n int y = 10 / x;\n}"), &["{}: {3, 4}"]);
}

#[test]
fn a_new_value_may_overflow_only_with_wrap_around() {
    let request = java("//@ ensures y == 1;\nvoid f() {\n int x = 0;\n int y = 3 * x;\n}");
    check(request.clone(), &["{}: {4}"]);
    check(Request { wrap_around: true, ..request }, &["{}: {3} {4}"]);
}

#[test]
fn a_skipped_bad_index_stays_skipped() {
    let source = "//@ ensures ok;\nvoid f(int[] a) {\n int i = 5;\n boolean ok = i < a.length && a[i] == 0;\n}";
    check(given(java(source), "a = [0]"), &["{}: {4}"]);
}

#[test]
fn a_skipped_operand_is_part_of_its_constraint() {
    let source = "//@ ensures ok;\nvoid f() {\n int a = 0;\n int b = 0;\n boolean ok = a > 0 && b > 0;\n}";
    check(java(source), &["{}: {5} {3, 4}"]);
}

#[test]
fn a_skipped_call_stays_skipped() {
    let source =
        "boolean yes() { return true; }\n//@ ensures ok;\nvoid f() {\n int a = 0;\n boolean ok = a > 0 && yes();\n}";
    check(java(source), &["{}: {5}"]);
}

#[test]
fn indices_are_fixed_unless_freed() {
    let request = given(java("//@ ensures x == 7;\nvoid f(int[] a) {\n int i = 0;\n int x = a[i];\n}"), "a = [5, 7]");
    check(request.clone(), &["{}: {4}"]);
    check(using(request, LocateOptions { indices: Indices::Free, ..Default::default() }), &["{}: {3} {4}"]);
}

#[test]
fn a_bad_index_blames_the_index_and_the_length() {
    check(
        given(java("void f(int n) {\n int[] a = new int[n];\n int i = n;\n a[i] = 1;\n}"), "n = 2"),
        &["{}: {2} {3}"],
    );
}

#[test]
fn a_crash_that_no_value_mends_is_ranked_itself() {
    assert_eq!(check(c("int a[2];\nint main() {\n a[2] = 1;\n}"), &["{}:"]).ranking[0].line, 3);
}

#[test]
fn a_cell_is_named_by_its_variable_and_replaced_alone() {
    let source = "void set(char *p) { *p = 0; }\nint main() {\n char s[] = \"abc\";\n set(&s[0]);\n assert(s[0] == 1 || (s[1] == 1 && s[2] == 'c'));\n}";
    let report = locate(&c(source));
    let found: Vec<_> = report.paths[0].mcs.iter().map(|mcs| (mcs.members[0].target.as_str(), mcs.confirmed)).collect();
    assert_eq!(found, [("s[1]", true), ("s[0]", true)]);
}

#[test]
fn a_zero_divisor_is_blamed() {
    check(given(c("int f(int n) {\n int d = n - 1;\n return 6 / d;\n}"), "n = 1"), &["{}: {2}"]);
}

#[test]
fn arguments_and_returns_are_assignments_with_call_paths() {
    let source = "int inc(int x) {\n return x + 2;\n}\n//@ ensures \\result == n + 1;\nint f(int n) {\n int y = inc(n);\n return y;\n}";
    let report = check(given(java(source), "n = 0"), &["{}: {6} {2} {6} {7}"]);
    assert_eq!(report.paths[0].mcs[1].members[0].at.calls[0].function, "inc");
}

#[test]
fn an_endless_loop_has_deviations_only() {
    let source = "//@ ensures \\result == 2;\nint f() {\n int i = 0;\n while (i >= 0 || i < 0)\n  i++;\n return i;\n}";
    let report = locate(&using(java(source), LocateOptions { mcs_size: 0, ..Default::default() }));
    assert_eq!((table(&report), report.unwind), (vec!["{}:".to_owned(), "{4:3}:".to_owned()], 32));
}

#[test]
fn a_printed_number_is_a_goal_and_printed_text_is_named() {
    let program = c("int main() {\n int a;\n scanf(\"%d\", &a);\n int b = a + 2;\n printf(\"b: %d\\n\", b);\n}");
    let expecting =
        |text| tested(program.clone(), &format!(r#"[{{"stdin": "8", "expect": {{"stdout": "{text}\n"}}}}]"#));
    assert_eq!(check(expecting("b: 9"), &["{}: {4} {5}"]).paths[0].mcs[0].members[0].value, "9");
    assert_eq!(check(expecting("b = 10"), &["{}:"]).ranking[0].line, 5);
}

#[test]
fn floats_are_corrected_bit_for_bit() {
    let source = "//@ ensures y == 1.5f;\nvoid f() {\n float x = 2;\n float y = x + 0.25f;\n}";
    assert!(check(java(source), &["{}: {3} {4}"]).paths[0].mcs.iter().all(|mcs| mcs.confirmed));
}

#[test]
fn trusted_lines_are_hard_and_never_deviated() {
    let trusting = |trust| using(abs_minus(), LocateOptions { trust, ..Default::default() });
    check(trusting(vec![7, 13]), &["{}:", "{10}: {9}"]);
    check(trusting(vec![10]), &["{}: {13}"]);
}

#[test]
fn steering_judges_the_users_own_deviations() {
    for attempt in locate(&abs_minus()).attempts {
        let steer = attempt.deviations.iter().map(|deviation| deviation.at.clone()).collect();
        let steered = locate(&using(abs_minus(), LocateOptions { steer, ..Default::default() })).steered.unwrap();
        assert_eq!((steered.outcome, steered.path.deviations), (attempt.outcome, attempt.deviations));
    }
    let steer = vec![Occurrence { line: 99, ..Default::default() }];
    let steered = locate(&using(abs_minus(), LocateOptions { steer, ..Default::default() })).steered.unwrap();
    assert_eq!(steered.outcome, AttemptOutcome::NotMet);
}

#[test]
fn a_bound_that_is_too_small_names_the_one_needed() {
    let request = Request { unwind: Some(2), ..given(example("Sum.java"), "n = 5") };
    assert_eq!(refusal(&request), "A bound of 2 is too small: the failing run needs 5.");
}

#[test]
fn the_pipeline_lists_constraints_and_solver_calls() {
    let Answer::Pipeline(pipeline) = ask(&abs_minus(), 1, Query::Pipeline) else { panic!("no pipeline") };
    let texts: Vec<_> =
        pipeline.constraints.iter().map(|constraint| (constraint.text.as_str(), constraint.selector)).collect();
    assert_eq!(
        texts,
        [("i₀ = 0", None), ("j₀ = 1", None), ("k₀ = 0", Some(1)), ("k₁ = k₀ + 2", Some(2)), ("k₁ = 1 ∧ i₀ ≠ j₀", None)]
    );
    let mut blocked: Vec<_> = pipeline.calls.into_iter().filter_map(|call| call.off).collect();
    blocked.sort();
    assert_eq!(blocked, [[1], [2]]);
}

#[test]
fn conflicts_are_the_dual_of_the_correction_sets() {
    let Answer::Conflicts(found) = ask(&abs_minus(), 1, Query::Conflicts) else { panic!("no conflicts") };
    let texts: Vec<Vec<_>> =
        found.conflicts.iter().map(|set| set.iter().map(|member| member.text.as_str()).collect()).collect();
    assert_eq!(texts, [["k₀ = 0", "k₁ = k₀ + 2"]]);
}

#[test]
fn running_out_of_time_keeps_the_failure_and_says_so() {
    use std::sync::atomic::{AtomicU64, Ordering};
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let clock = || std::time::Duration::from_secs(TICKS.fetch_add(1, Ordering::Relaxed));
    let request = given(example("BubbleSort.java"), "a = [9, 8, 7, 6, 5, 4, 3, 2, 1, 8]");
    let report = faultline_analysis::analyse(&request, &faultline_analysis::Host { clock, ..HOST }).unwrap();
    assert!(!report.complete && report.findings.found_failure());
    assert!(report.cut.unwrap().starts_with("Ran out of time (60 s)"));
}

#[test]
fn a_long_list_shows_its_small_sets_first_and_ends_whole() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let (request, partial) = (given(example("Sum.java"), "n = 48"), std::cell::RefCell::new(Vec::new()));
    let events = |event| {
        if let Event::Partial(report) = event
            && let Findings::Locate(located) = report.findings
        {
            partial.borrow_mut().push(located);
        }
    };
    // Time passes quickly enough to cut the first turns short.
    let clock = || std::time::Duration::from_millis(READINGS.fetch_add(1, Relaxed));
    let report = faultline_analysis::analyse(&request, &faultline_analysis::Host { clock, events: &events }).unwrap();
    let whole = locate(&request);
    assert_eq!(report.findings, Findings::Locate(Box::new(whole.clone())));

    let members =
        |report: &LocateReport| report.paths.iter().flat_map(|path| &path.mcs).flat_map(|set| &set.members).count();
    let partial = partial.into_inner();
    assert!(members(&whole) > 1000 && partial.iter().all(|report| members(report) < 410));
    let last = partial.last().unwrap();
    assert_eq!(last.paths.len(), 2);
    for (shown, path) in last.paths.iter().zip(&whole.paths) {
        assert!(path.mcs.starts_with(&shown.mcs));
        assert!(path.mcs[shown.mcs.len()..].iter().all(|set| set.members.len() > 1), "a single one is missing");
    }
}

#[test]
fn an_endless_loop_is_stopped_at_the_very_step_of_the_limit() {
    let failure = locate(&given(example("Pairs.java"), "n = 5")).check.failure.unwrap();
    // The initialiser's return and two declarations come first, and then three steps an iteration.
    assert_eq!((failure.kind, failure.at.iteration), (FailureKind::StepLimit, vec![(5_000_000 - 3) / 3 + 1]));
}

#[test]
fn what_is_known_is_shown_before_a_long_search_only() {
    let source = "int f() { int s = 0; for (int i = 0; i < 30; i++) if (i % 3 == 0) s += i; return s; }";
    let options = LocateOptions { mcs_size: 0, ..LocateOptions::default() };
    let sum = using(tested(c(source), r#"[{"input": {}, "expect": {"result": 136}}]"#), options);
    let shown = shown_early(&sum);
    let [Findings::Locate(early)] = &shown[..] else { panic!("{} were shown", shown.len()) };
    assert!((2..locate(&sum).paths.len()).contains(&early.paths.len()));
    assert!(shown_early(&example("AbsMinus.java")).is_empty());
}
