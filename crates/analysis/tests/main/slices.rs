use crate::support::*;
use faultline_api::*;
use faultline_ir::Dialect;
use faultline_testkit::{Entry, Features, Options, generate};

fn asking(request: &Request, options: SliceOptions) -> Request {
    Request { technique: Technique::Slice(options), ..request.clone() }
}

fn at(line: u32, kind: SliceKind) -> SliceOptions {
    SliceOptions { at: Some(line), kind, ..SliceOptions::default() }
}

fn lines(request: &Request, options: SliceOptions) -> Vec<u32> {
    let Findings::Slice(report) = analyse(&asking(request, options)).findings else { panic!("not a slice") };
    report.lines
}

fn totals(n: u32) -> Request {
    given(example("Totals.java"), &format!("n = {n}"))
}

#[test]
fn the_three_kinds_differ_where_the_loop_is_skipped() {
    let whole = vec![6, 7, 8, 10, 11, 14];
    let slices = |n| SliceKind::ALL.map(|kind| lines(&totals(n), at(14, kind)));
    assert_eq!(slices(0), [vec![6, 14], vec![6, 7, 8, 14], whole.clone()]);
    assert_eq!(slices(1), [vec![6, 7, 8, 10, 14], whole.clone(), whole]);
}

#[test]
fn a_slice_goes_forward_or_follows_one_variable() {
    assert_eq!(lines(&totals(2), SliceOptions { forward: true, ..at(5, SliceKind::Static) }), [5, 9, 13]);
    let of_sum = lines(&totals(1), SliceOptions { variable: "sum".into(), ..at(14, SliceKind::Dynamic) });
    assert!(of_sum.contains(&9) && !of_sum.contains(&10), "{of_sum:?}");
}

#[test]
fn cells_are_told_apart_on_a_run_and_merged_over_all_runs() {
    let request = c("int main(void) {\nint a[2];\na[0] = 1;\na[1] = 2;\nreturn a[0];\n}");
    let writers = |kind| Vec::from_iter(lines(&request, at(5, kind)).into_iter().filter(|line| (3..=4).contains(line)));
    assert_eq!([writers(SliceKind::Dynamic), writers(SliceKind::Static)], [vec![3], vec![3, 4]]);
}

#[test]
fn a_place_that_cannot_be_sliced_is_named() {
    let refused = |options| refusal(&asking(&totals(0), options));
    assert_eq!(refused(at(12, SliceKind::Dynamic)), "There is no statement on line 12.");
    assert_eq!(refused(at(9, SliceKind::Dynamic)), "This run never gets to line 9.");
    let unknown = SliceOptions { variable: "total".into(), ..at(14, SliceKind::Static) };
    assert_eq!(refused(unknown), "There is no variable `total` at line 14.");
}

#[test]
fn each_kind_of_slice_lies_within_the_next() {
    let (mut tried, mut growths) = (0, [0, 0]);
    for seed in 0..20 {
        let dialect = if seed % 2 == 0 { Dialect::C } else { Dialect::Java };
        let sample = generate(seed, &Options { dialect, size: 30, features: Features::DEFINED, entry: Entry::Main });
        let program = if dialect == Dialect::C { c(&sample.source) } else { java(&sample.source) };
        let request = Request { stdin: sample.stdin, ..program };
        let is_run =
            |&line: &u32| faultline_analysis::analyse(&asking(&request, at(line, SliceKind::Dynamic)), &HOST).is_ok();
        for line in (1..=sample.source.lines().count() as u32).rev().step_by(11).filter(is_run).take(3) {
            let slices = SliceKind::ALL.map(|kind| lines(&request, at(line, kind)));
            for (pair, growth) in slices.windows(2).zip(&mut growths) {
                let outside = Vec::from_iter(pair[0].iter().filter(|it| !pair[1].contains(it)));
                assert!(outside.is_empty(), "seed {seed}, line {line}: {outside:?} of {slices:?}\n{}", sample.source);
                *growth += usize::from(pair[0].len() < pair[1].len());
            }
            tried += 1;
        }
    }
    assert!(tried >= 30 && growths.iter().all(|&count| count > 0), "{tried} slices, {growths:?} grew");
}

#[test]
fn a_listed_slice_is_marked() {
    let answers = ["6, 7, 8, 10, 14", "{10 8 7 6}", "6, 10", "5, 6, 7, 8, 10", "six"];
    assert_eq!(are_right(totals(1), "slice dynamic 14", answers), [true, true, false, false, false]);
}

fn of_failure(request: &Request) -> [Vec<u32>; 3] {
    SliceKind::ALL.map(|kind| lines(request, SliceOptions { kind, ..SliceOptions::default() }))
}

#[test]
fn a_number_that_is_printed_short_is_followed() {
    let source = "int main(void) {\nint k = 12 / 10;\nprintf(\"%d\", k);\nprintf(\"\\n\");\n}";
    let request = tested(c(source), r#"[{"stdin": "", "expect": {"stdout": "12\n"}}]"#);
    assert!(of_failure(&request).iter().all(|lines| lines.contains(&2)));
}

#[test]
fn an_exit_in_a_call_decides_what_follows_it() {
    let source = "void check(int v) {\nif (v > 5)\nexit(0);\n}\nint main(void) {\nint n;\nscanf(\"%d\", &n);\ncheck(n);\nputs(\"ok\");\n}";
    for test in [r#"[{"stdin": "6", "expect": {"stdout": "ok\n"}}]"#, r#"[{"stdin": "5", "expect": {"stdout": ""}}]"#] {
        let slices = of_failure(&tested(c(source), test));
        assert!(slices.iter().all(|lines| [2, 7, 8].iter().all(|line| lines.contains(line))), "{test}: {slices:?}");
    }
}

#[test]
fn a_variable_is_the_one_in_scope() {
    let request = given(c("int f(int n) {\nint x = n;\n{\nint x = 7;\n}\nreturn 0;\n}"), "n = 1");
    for kind in SliceKind::ALL {
        assert_eq!(lines(&request, SliceOptions { variable: "x".into(), ..at(6, kind) }), [2, 6]);
    }
}

#[test]
fn a_forward_slice_goes_through_the_library() {
    let request =
        given(c("int f(int n) {\nchar b[4] = \"ab\", c[4];\nb[0] = n;\nstrcpy(c, b);\nreturn c[0];\n}"), "n = 65");
    for kind in SliceKind::ALL {
        assert_eq!(lines(&request, SliceOptions { forward: true, ..at(3, kind) }), [3, 4, 5]);
    }
}

#[test]
fn a_run_does_not_depend_on_an_initial_value_that_its_input_replaces() {
    let request = c("int level = 1;\nint step = 2;\nint next(void) {\nreturn level + step;\n}");
    assert_eq!(lines(&given(request, "level = 4"), at(4, SliceKind::Dynamic)), [2, 4]);
}
