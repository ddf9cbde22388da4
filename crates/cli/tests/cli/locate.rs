//! The main job: its report, its exports and its exit status.

use crate::{Desk, assert_has};
use serde_json::json;

const ABS_MINUS: &str = "locate AbsMinus.java --input 'i = 0, j = 1'";

#[test]
fn findings_are_underlined() {
    let text = Desk::new().out(ABS_MINUS, 1);
    assert!(text.starts_with("✗ Fails for i = 0, j = 1"), "{text}");
    assert_has(
        &text,
        "10 │         if (k == 1 && i != j) {\n     │             ~~~~~~~~~~~~~~~~ ↷ deviated in finding 2",
    );
    assert_has(&text, "◆ line 9: k = k + 2");
}

#[test]
fn the_json_has_the_papers_answer() {
    let path = &Desk::new().json(ABS_MINUS, 1)["paths"][1];
    assert_eq!((&path["deviations"][0]["line"], &path["deviations"][0]["from"]), (&json!(10), &json!(false)));
    let lines: Vec<_> = path["mcs"].as_array().unwrap().iter().map(|mcs| mcs["members"][0]["line"].clone()).collect();
    assert_eq!(lines, [7, 9]);
}

#[test]
fn sets_that_differ_only_in_their_iteration_are_grouped() {
    let desk = Desk::new();
    let command = "locate SquareRoot.java --unwind 50";
    assert_has(&desk.out(command, 1), "line 10, iterations 1–6");
    assert_has(&desk.out(&format!("{command} --all"), 1), "line 10, iteration 4:");
}

#[test]
fn a_suspect_by_dependence_is_marked_and_comes_last() {
    let desk = Desk::new();
    desk.write(
        "area.c",
        "int main(void) {\n  double side = 3;\n  double area = pow(side, 2.5);\n  assert(area == 7);\n}",
    );
    let text = desk.out("locate area.c", 1);
    let (solved, rest) = text.split_once("(by dependence alone)").unwrap();
    assert_has(solved, "◆ line 3: area = pow");
    assert_has(rest, "Line 2 sets side");
}

#[test]
fn markdown_names_the_supporting_files() {
    let desk = Desk::new();
    desk.write("my_sizes.h", "#define SIZE 3");
    let text = desk.out("locate Pop.c --with my_sizes.h --emit markdown", 1);
    assert_has(&text, r"**Supporting files**, which are never blamed: my\_sizes.h.");
}

#[test]
fn the_exit_status_tells_the_outcome() {
    let desk = Desk::new();
    desk.out("run AbsMinus.java --input 'i = 1, j = 0'", 0);
    assert_eq!(desk.json("check AbsMinus.java", 1)["verdict"], "fails");
    assert_eq!(desk.json("locate BubbleSort.java --timeout 1e-9", 3)["complete"], false);
    assert_has(&desk.out("locate BubbleSort.java --timeout 1e-9", 3), "Incomplete");
    desk.write("Mended.java", desk.read("AbsMinus.java").replace("k + 2", "k + 1"));
    assert_eq!(desk.json("check Mended.java", 0)["verdict"], "holds");
}

#[test]
fn a_syntax_error_is_shown_in_place() {
    let desk = Desk::new();
    desk.write("Bad.java", desk.read("AbsMinus.java").replace("k + 2", "k + "));
    let error = desk.run("check Bad.java").err;
    assert_has(&error, "Bad.java:9:");
    assert_has(&error, "9 │             k = k + ; }");
    assert_eq!(desk.json("check Bad.java", 2)["errors"][0]["range"]["line"], 9);
}

#[test]
fn the_figure_shows_the_chosen_finding() {
    let desk = Desk::new();
    desk.out(&format!("{ABS_MINUS} --svg smallest.svg"), 1);
    desk.out(&format!("{ABS_MINUS} --svg failing.svg --finding 1"), 1);
    let has_deviation = |name| {
        let svg = desk.read(name);
        svg.split("data-state=\"").skip(1).any(|rest| rest.split('"').next().unwrap().contains("deviated"))
    };
    assert!(has_deviation("smallest.svg") && !has_deviation("failing.svg"));
}

#[test]
fn other_tools_get_their_formats() {
    let desk = Desk::new();
    let signs =
        [("dot", "digraph"), ("dimacs", "p cnf"), ("wcnf", " 0\n"), ("smtlib", "(check-sat"), ("markdown", "| {9} |")];
    for (format, sign) in signs {
        assert_has(&desk.out(&format!("{ABS_MINUS} --emit {format}"), 1), sign);
    }
    assert_has(&desk.run("run AbsMinus.java --input 'i = 1, j = 0' --emit wcnf").err, "no failing path");
}

#[test]
fn the_graph_and_the_tables_are_written_for_latex() {
    let desk = Desk::new();
    assert_has(&desk.out(&format!("{ABS_MINUS} --emit tikz"), 1), r"\begin{tikzpicture}");
    let table = desk.out(&format!("{ABS_MINUS} --emit latex"), 1);
    assert_has(
        &table,
        r"\texttt{(8)\ i\textsubscript{0}\ \makebox[0.525em]{$\le$}\ j\textsubscript{0}} & {still fails}",
    );
    assert_has(&table, r"(9)\ k\textsubscript{1}\ =\ k\textsubscript{0}\ +\ 2");
    assert_has(&desk.out("compare AbsMinus.java --emit latex", 1), r"\textbf{BugAssist}");
    assert_has(&desk.run("check AbsMinus.java --emit latex").err, "no table");
}
