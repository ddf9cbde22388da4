//! Ranking by the user's tests and by generated ones, and the questions about it.

use crate::support::*;
use faultline_api::*;

pub(crate) fn by(runs: RunSource, request: Request) -> Request {
    Request { technique: Technique::Rank(RankOptions { runs, ..RankOptions::default() }), ..request }
}

pub(crate) fn rank(request: &Request) -> RankReport {
    let report = analyse(request);
    assert_eq!(report.cut, None);
    let Findings::Rank(ranked) = report.findings else { panic!("no ranking") };
    *ranked
}

pub(crate) fn scoring(mut request: Request, change: impl FnOnce(&mut Scoring)) -> Request {
    change(&mut request.view.scoring);
    request
}

fn with_tests(name: &str) -> Request {
    by(RunSource::Tests, tested(example(&format!("{name}.c")), &example(&format!("{name}.tests.json")).source))
}

fn scores<const N: usize>(report: &RankReport, lines: [u32; N]) -> [String; N] {
    lines.map(|line| report.ranking.iter().find(|it| it.line == line).unwrap().score.rounded(3))
}

#[test]
fn mid_is_ranked_as_in_the_papers() {
    let table = [
        (Metric::Tarantula, ["0.833", "0.714", "0.625", "0.500", "0.000"]),
        (Metric::Ochiai, ["0.707", "0.577", "0.500", "0.408", "0.000"]),
        (Metric::Dstar, ["1.000", "0.500", "0.333", "0.200", "0.000"]),
        (Metric::Op2, ["0.833", "0.667", "0.500", "0.167", "−0.167"]),
    ];
    for (metric, wanted) in table {
        let report = rank(&scoring(with_tests("Mid"), |it| it.metric = metric));
        assert_eq!(scores(&report, [8, 7, 5, 3, 6]), wanted);
        assert_eq!(report.summary, "1 of 6 tests fails. Line 8 is the most suspicious.");
    }
}

#[test]
fn a_ranking_that_means_nothing_says_so() {
    let without =
        |off: &[&str]| rank(&scoring(with_tests("Mid"), |it| it.off = off.iter().map(|&it| it.into()).collect()));
    assert!(without(&["t6"]).ranking.is_empty());
    assert_eq!(without(&["t6"]).summary, "No test fails, so there is nothing to rank.");
    assert!(without(&["t1", "t2", "t3", "t4", "t5"]).summary.contains("uninformative"));
    assert!(without(&["t2", "t3", "t4", "t5"]).summary.contains("6 lines tie"));
}

#[test]
fn postage_misleads_the_spectrum_but_not_locfaults() {
    let report = rank(&scoring(with_tests("Postage"), |it| it.faulty = vec![7]));
    assert_eq!(report.summary, "2 of 5 tests fail. Lines 9 and 10 tie as the most suspicious.");
    assert_eq!(report.effort.map(|it| (it.above, it.steps, it.lines)), Some((2, 5, 6)));
    let mut named: Vec<_> =
        locate(&using(with_tests("Postage"), LocateOptions::default())).ranking.iter().map(|it| it.line).collect();
    named.sort_unstable();
    assert_eq!(named, [7, 12]);
}

#[test]
fn excluded_tests_and_bare_declarations_do_not_count() {
    let source = "//@ requires x > 0;\nint f(int x) {\n  int y;\n  y = 6 / (x - 1);\n  return y;\n}";
    let report = rank(&by(RunSource::Tests, tested(c(source), "x\n0\n1\n2")));
    assert_eq!(report.summary, "1 of 2 tests fails. Line 4 is the most suspicious.");
    assert_eq!(report.ranking.iter().map(|it| it.line).collect::<Vec<_>>(), [4, 5]);
}

#[test]
fn random_tests_stand_in_and_follow_the_seed() {
    let seeded = |seed| rank(&Request { seed, ..by(RunSource::Tests, example("AbsMinus.java")) });
    assert_eq!(seeded(1).source, RunSource::Random);
    assert!(!seeded(1).ranking.is_empty());
    assert_eq!(seeded(1), seeded(1));
    assert_ne!(seeded(1), seeded(2));
}

#[test]
fn branch_tests_reach_what_chance_does_not() {
    let source =
        "int f(int x) {\n  if (x * 3 == 370368)\n    assert(0);\n  else if (x < -5000)\n    x = 0;\n  return x;\n}";
    let report = rank(&by(RunSource::Branches, c(source)));
    assert_eq!(report.summary, "1 of 3 tests fails. Line 3 is the most suspicious.");
    assert!(report.spectrum.runs.iter().any(|run| run.input.as_deref() == Some("x = 123456")));
}

#[test]
fn the_csv_holds_no_formula() {
    let request = tested(
        c("int f(int x) {\n  ++x; /* \"a\", b */\n  return x;\n}"),
        r#"[{"name": "=1", "input": {"x": 0}, "expect": {"result": 0}}]"#,
    );
    let csv = rank(&by(RunSource::Tests, request)).spectrum.csv(&Scoring::default());
    let wanted = [
        r#"line,source,ef,ep,tarantula,ochiai,dstar,op2,barinel,jaccard,ample,"'=1 (fail)""#,
        r#"2,"'++x; /* ""a"", b */",1,0,1,1,inf,1,1,1,1,1"#,
    ];
    assert_eq!(csv.lines().take(2).collect::<Vec<_>>(), wanted);
}

#[test]
fn options_out_of_range_are_refused() {
    assert!(refusal(&scoring(with_tests("Mid"), |it| it.faulty = vec![99])).contains("only 16 lines"));
    assert!(refusal(&scoring(with_tests("Mid"), |it| it.exponent = 0)).contains("exponent"));
}

#[test]
fn scores_and_rankings_are_marked() {
    let answers = [
        ("score tarantula 8", "0.83", true),
        ("score tarantula 8", "5/6", true),
        ("score tarantula 8", "0.8", false),
        ("score ochiai 8", "0/0", false),
        ("ranking ochiai 3, 4, 7, 8", "8, 7, 4, 3", true),
        ("ranking ochiai 3, 4, 7, 8", "8 > 7 > 3 = 4", true),
        ("ranking ochiai 3, 4, 7, 8", "7, 8, 4, 3", false),
        ("ranking ochiai 3, 4, 7, 8", "8, 8, 4, 3", false),
    ];
    let questions =
        answers.map(|(ask, answer, _)| Question { answer: answer.into(), ..ask.parse::<Ask>().unwrap().into() });
    let technique = Technique::Exercise(Box::new(Exercise { questions: questions.into(), ..Exercise::default() }));
    let Findings::Exercise(report) = analyse(&Request { technique, ..with_tests("Mid") }).findings else {
        panic!("no marks")
    };
    let are_right: Vec<_> = report.marks.iter().map(|mark| mark.outcome == MarkOutcome::Right).collect();
    assert_eq!(are_right, answers.map(|answer| answer.2));
}
