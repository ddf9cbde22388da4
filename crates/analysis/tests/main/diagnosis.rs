use crate::homework::likeliest;
use crate::repair::{on_a_grid, printing};
use crate::support::*;
use faultline_api::*;

pub(crate) fn diagnose(request: Request) -> DiagnoseReport {
    let Findings::Diagnose(report) = analyse(&Request { technique: Technique::Diagnose, ..request }).findings else {
        panic!("not a diagnosis")
    };
    *report
}

fn differences(body: &str, expected: &str) -> Vec<(PieceVerdict, u32, String, String)> {
    let pieces = diagnose(printing(body, &[("5 2", expected)])).output.expect("a difference").pieces;
    let wrong = pieces.into_iter().filter(|piece| piece.verdict != PieceVerdict::Right);
    wrong.map(|piece| (piece.verdict, piece.at.map_or(0, |at| at.line), piece.printed, piece.expected)).collect()
}

#[test]
fn each_kind_of_wrong_output_is_told_apart() {
    use PieceVerdict::*;
    for (body, expected, (verdict, line, printed, wanted)) in [
        (r#"printf("%d\n", a - b);"#, "7\n", (WrongValue, 3, "3", "7")),
        (r#"printf("%f\n", a / 2.0);"#, "2.50\n", (WrongFormat, 3, "2.500000", "2.50")),
        (r#"printf("Sum: %d\n", a + b);"#, "sum: 7\n", (WrongText, 3, "Sum", "sum")),
        ("puts(\"Give 5 or so\");\nprintf(\"%d\", a);", "5", (Extra, 3, "Give 5 or so", "")),
        (r#"printf("%d", a);"#, "5\n2\n", (Missing, 3, "", "\n2\n")),
        ("", "5", (Missing, 0, "", "5")),
    ] {
        assert_eq!(differences(body, expected)[0], (verdict, line, printed.to_owned(), wanted.to_owned()), "{body}");
    }
}

#[test]
fn a_late_difference_in_a_long_output_is_found() {
    let expected: String = (0..5000).map(|i| format!("{}\n", if i == 4000 { 0 } else { i })).collect();
    let found = differences(r#"for (int i = 0; i < 5000; i++) printf("%d\n", i);"#, &expected);
    assert_eq!(found[0], (PieceVerdict::WrongValue, 3, "4000".to_owned(), "0".to_owned()));
}

#[test]
fn every_misprint_comes_before_the_code_that_is_right() {
    let body = "puts(\"Hello\");\nif (a > b)\nprintf(\"%d\", a);\nelse\nprintf(\"%d\", b);";
    let report = diagnose(printing(body, &[("5 2", "5\n"), ("7 1", "7\n")]));
    let mut first: Vec<_> = report.suspects[..3].iter().map(|suspect| suspect.line).collect();
    first.sort_unstable();
    assert_eq!(first, [3, 5, 7]);
    assert!(report.suspects[2].reasons[0].starts_with("No test runs it"), "{:#?}", report.suspects);
}

#[test]
fn a_fault_in_a_macro_belongs_to_its_definition_and_its_use() {
    let source = "#define STEP 4\nint f(int a, int b) {\nint sum = a + b;\nreturn sum * STEP;\n}";
    let report = diagnose(on_a_grid(source, &[0, 1, 4], |a, b| (a + b) * 5));
    let mut first = [report.ranking[0].line, report.ranking[1].line];
    first.sort_unstable();
    assert_eq!(first, [1, 4]);
}

#[test]
fn an_uninitialised_read_points_at_its_declaration() {
    let report = diagnose(printing("int sum;\nsum += a + b;\nprintf(\"%d\\n\", sum);", &[("1 2", "3\n")]));
    assert_eq!(report.suspects[0].line, 3);
    assert!(report.suspects[0].reasons.iter().any(|reason| reason.contains("without a value")));
}

#[test]
fn comments_change_nothing() {
    let request = |comment: &str| {
        on_a_grid(&format!("int f(int a, int b) {{\nint c = a; {comment}\nreturn c - b;\n}}"), &[0, 1, 4], |a, b| a + b)
    };
    assert_eq!(diagnose(request("// BUG: the fault is here")).ranking, diagnose(request("")).ranking);
    assert_eq!(diagnose(request("")).ranking[0].line, 3);
}

#[test]
fn compare_gives_each_technique_its_omega() {
    let request =
        on_a_grid("int f(int a, int b) {\nint c = a;\nif (a < b)\nc = b - 1;\nreturn c;\n}", &[0, 2, 5], i32::max);
    let comparing = |faulty| Request { technique: Technique::Compare(CompareOptions { faulty }), ..request.clone() };
    let Findings::Compare(report) = analyse(&comparing(vec![4])).findings else { panic!("not a comparison") };
    let omega = |name| report.techniques.iter().find(|technique| technique.name == name).unwrap().omega;
    assert_eq!(["combined", "ochiai"].map(omega), [Some(0.0); 2]);
    assert_eq!(omega("bugassist"), Some(0.25), "the `return` ties with the fault, among four lines");
    assert!(refusal(&comparing(vec![99])).contains("no such line"));
}

#[test]
fn a_right_program_has_no_suspects() {
    assert_eq!(diagnose(on_a_grid("int f(int a, int b) { return a + b; }", &[0, 3], |a, b| a + b)).ranking, []);
}

#[test]
fn a_score_is_the_sum_of_its_evidence_and_the_first_of_two_cures_leads() {
    let source = "int f(int a, int b) {\nint d = a - b;\nint e = d;\nreturn 0 - e;\n}";
    let report = diagnose(crate::repair::on_a_grid(source, &[-3, 1, 4], |a, b| a - b));
    for (ranked, suspect) in report.ranking.iter().zip(&report.suspects) {
        assert!((ranked.score.0 - suspect.evidence.iter().map(|it| it.points).sum::<f64>()).abs() < 1e-5);
        assert!(suspect.evidence.iter().all(|it| 0.0 < it.strength && it.strength <= 1.0), "{suspect:#?}");
    }
    let twice = "int f(int a, int b) {\nint d = a + 1;\nreturn d + 1 + b;\n}";
    let report = diagnose(crate::repair::on_a_grid(twice, &[-3, 1, 4], |a, b| a + b + 1));
    let earliest = report.suspects.iter().filter(|it| it.evidence.iter().any(|it| it.kind == Evidence::Earliest));
    assert_eq!(Vec::from_iter(earliest.map(|suspect| suspect.line)), [2]);
}

#[test]
fn names_change_nothing() {
    let source = "int f(int a, int b) {\nint most = a;\nif (b < most) most = b;\nreturn most;\n}";
    let ranking = |source: &str| diagnose(crate::repair::on_a_grid(source, &[-3, 1, 4], i32::max)).ranking;
    assert_eq!(ranking(source), ranking(&source.replace("most", "buggy")));
}

#[test]
fn after_only_a_crash_its_cause_comes_before_a_guard_that_skirts_it() {
    let source = "class A { static int f(int key) {
        int[] keys = {0, 1, 2};
        int end = keys.length;
        for (int i = 0; ; i++) {
            if (keys[i] == key) return 1;
            if (i == end) return 0;
        }
    } }";
    let repairs = diagnose(given(java(source), "key = 4")).repairs;
    let place = |code: &str| repairs.iter().position(|it| it.source.contains(code)).unwrap_or(usize::MAX);
    assert!(place("keys.length - 1") < place("i < keys.length &&"), "{repairs:#?}");
}

#[test]
fn edits_that_loop_for_ever_do_not_use_up_the_allowance_for_repairs() {
    let source = "int find(int a[], int n, int key) {
        int lo = 0, hi = n - 1;
        while (lo <= hi) {
            int mid = (lo + hi) / 2;
            if (a[mid] == key) return mid;
            if (a[mid] < key)
                lo = mid;
            else
                hi = mid - 1;
        }
        return -1;
    }";
    let rows = [(5, 2), (9, 4), (1, 0), (4, -1), (0, -1)].map(|(key, index)| format!("[1,3,5,7,9],{key},{index}\n"));
    let request = tested(c(source), &format!("a,key,result\n{}", rows.concat()));
    let likeliest = likeliest(request);
    assert_eq!(likeliest.ranking[0].line, 7);
    assert!(likeliest.repairs[0].source.contains("lo = mid + 1;"), "{:#?}", likeliest.repairs);
}

#[test]
fn sets_that_differ_only_in_their_calls_are_listed_once() {
    let source = "int power(int b, int e) {\nif (e == 1) return 1;\nreturn b * power(b, e - 1);\n}";
    let report = diagnose(tested(c(source), "b,e,result\n2,4,16"));
    let finding = &report.methods[1].findings[0];
    assert_eq!((finding.matches("{2}").count(), finding.matches("{3}").count()), (1, 1), "{finding}");
}

#[test]
fn an_initial_value_that_the_input_replaces_is_no_suspect() {
    let source = "class Meter {
        int level = 0;
        int step = 2;
        //@ ensures \\result == 9;
        int next() { return level + step; }
    }";
    let suspects = |input| {
        let ranking = diagnose(given(java(source), input)).ranking;
        [2, 3].map(|line| ranking.iter().any(|ranked| ranked.line == line))
    };
    assert_eq!([suspects("level = 4"), suspects("step = 4")], [[false, true], [true, false]]);
    let with_a_copy = diagnose(given(java(&source.replace("step = 2", "step = level")), "level = 4"));
    assert!(with_a_copy.ranking.iter().any(|ranked| ranked.line == 2), "`step` gets the initial value of `level`");
}
