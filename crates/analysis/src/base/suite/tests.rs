use faultline_api::{Problem, Value};
use serde_json::json;

use super::parse_input;

fn parse_suite(text: &str) -> Result<super::Suite, Problem> {
    super::parse_suite(text, &Default::default())
}

fn parse_tests(text: &str) -> Result<Vec<faultline_api::Test>, Problem> {
    parse_suite(text).map(|suite| suite.tests)
}

#[track_caller]
fn input(text: &str) -> Value {
    serde_json::to_value(parse_input(text).unwrap()).unwrap()
}

#[track_caller]
fn tests(text: &str) -> Value {
    serde_json::to_value(parse_tests(text).unwrap()).unwrap()
}

#[track_caller]
fn refused<T: std::fmt::Debug>(outcome: Result<T, Problem>, message: &str) -> Problem {
    let problem = outcome.unwrap_err();
    assert!(problem.message.contains(message), "{}", problem.message);
    problem
}

#[test]
fn an_input_can_be_typed_in_many_ways() {
    for text in [
        "i = 0, j = -1, tab = [3, 2]",
        "i=0; j=-1; tab={3,2};",
        "\u{FEFF}i = 0\r\nj = −1\r\ntab = [3, 2,]\r\n",
        "{i = 0 j = -1 tab\u{A0}= [3; 2]}",
        r#"{"i": 0, "j": -1, "tab": [3, 2]}"#,
    ] {
        assert_eq!(input(text), json!({"i": 0, "j": -1, "tab": [3, 2]}), "{text}");
    }
    assert_eq!(input("  "), json!({}));
}

#[test]
fn values_are_spelt_as_in_programs() {
    for (text, value) in [
        ("0xFF", json!(255)),
        ("1_000L", json!(1000)),
        ("9007199254740993", json!("9007199254740993")),
        ("Integer.MIN_VALUE", json!(i32::MIN)),
        ("2.5f", json!(2.5)),
        ("-1e-3", json!(-0.001)),
        ("-inf", json!("-Infinity")),
        ("TRUE", json!(true)),
        ("'a'", json!(97)),
        (r"'\0'", json!(0)),
        (r"'\''", json!(39)),
        (r#""a, \"b\"\n\ud83d\ude00""#, json!("a, \"b\"\n😀")),
        ("“slide”", json!("slide")),
        ("{{1}, {}}", json!([[1], []])),
        ("{.x = 1, .y = [2]}", json!({"x": 1, "y": [2]})),
    ] {
        assert_eq!(input(&format!("v = {text}")), json!({"v": value}), "{text}");
    }
}

#[test]
fn an_input_reads_back_as_it_is_shown() {
    let given = parse_input(r#"a = [[1, -2]], stdin = "1\n", x = NaN, y = -0.0, z = 1e300, p = {q = 1}"#).unwrap();
    assert_eq!(parse_input(&given.to_string()).unwrap().to_string(), given.to_string());
}

#[test]
fn a_value_may_be_the_name_of_another() {
    let shared = json!({"q": {"same as": "p"}, "p": [1]});
    assert_eq!(input("q = p, p = [1]"), shared);
    assert_eq!(input(&shared.to_string()), shared);
    assert_eq!(parse_input(&shared.to_string()).unwrap().to_string(), "q = p, p = [1]");
    assert_eq!(tests("q,p\n[],[]\n[],[]\np,[1]")[2]["input"], shared);
    refused(parse_input("p = [1], q = r"), "Expected a value, but found `r`");
}

#[test]
fn a_bad_input_is_shown_where_it_is() {
    let range = refused(parse_input("é = 1,\nj = abc"), "Expected a value, but found `abc`").range.unwrap();
    assert_eq!((range.line, range.column, range.end_column), (2, 5, 8));
    refused(parse_input("i = 1, i = 2"), "`i` is given twice");
    refused(parse_input("x = 1,5"), "Expected a name, but found `5`");
    refused(parse_input("a = [1,000]"), "`000`");
    refused(parse_input("a = [1, 2"), "a comma or `]`, but found the end");
    refused(parse_input("s = \"abc"), "never closed");
    refused(parse_input(&format!("a = {}", "[".repeat(100_000))), "limit of 64");
}

#[test]
fn every_form_of_a_table_gives_the_same_tests() {
    let clean = json!([
        {"name": "t1", "input": {"x": 2.5, "a": [1, 2]}, "expect": {"result": 3}},
        {"name": "t2", "input": {"x": -1, "a": []}, "expect": {"result": 0}},
    ]);
    for text in [
        &clean.to_string(),
        &format!("```json\r\n{clean}\r\n```\r\n"),
        "name,x,a,result\nt1,2.5,\"[1, 2]\",3\nt2,-1,[],0",
        "x, a, expected\n2.5, [1, 2], 3\n-1, [], 0\n",
        "x, a, result\n2.5, \"[1, 2]\", 3\n-1, [], 0\n",
        "\u{FEFF}Name;x;a;RESULT;\r\nt1;2,5;[1, 2];3;\r\n;;;;\r\n\r\nt2;-1;[];0;\r\n",
        "sep=;\rx;a;Expected\r2,5;{1,2};3\r-1;{};0\r",
        "Tests, week 3, second draft, final\n\nx\ta\tresult\n2,5\t[1, 2]\t3\n  \n−1\t[]\t0\n",
        ",x,a,result\n0,2.5,\"[1, 2]\",3\n1,-1,[],0\n",
        "x,a,result,Notes\n2.5,[1, 2],3,\"fine, so far\"\n-1,[],0,\n",
        "| x | a | result |\n|---|---|---|\n| 2.5 | [1, 2] | 3 |\n| -1 | [] | 0 |\n",
    ] {
        assert_eq!(tests(text), clean, "{text}");
    }
}

#[test]
fn standard_input_and_output_stay_text() {
    let mut expected = json!([{"name": "t1", "input": {}, "stdin": "1,500 2", "expect": {"stdout": "3\n4\n"}}]);
    assert_eq!(tests(r#"[{"stdin": "1,500 2", "marks": 2, "expect": {"stdout": "3\n4\n"}}]"#), expected);
    expected[0]["expect"]["compare"] = json!("lines");
    assert_eq!(tests("STDIN,Stdout\r\n\"1,500 2\",\"3\r\n4\r\n\"\r\n"), expected);
}

/// Each test's standard input and expected output.
#[track_caller]
fn streams(text: &str) -> Value {
    parse_tests(text).unwrap().into_iter().map(|test| json!([test.stdin, test.expect.stdout])).collect()
}

#[test]
fn a_quoted_cell_is_final() {
    let cells =
        ["[(", "{", "]", "}", "[1, 2]", "//", "-----", "```", " \"a", "\"", "\n", "a\n// b", " ", "total", ";|\t"];
    for (delimiter, first, second) in
        [",", ";", "\t", " | ", ", "].into_iter().flat_map(|d| cells.map(|a| cells.map(|b| (d, a, b)))).flatten()
    {
        let row = [first, second].map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).join(delimiter);
        let text = format!("stdin{delimiter}stdout\n{row}\n{row}");
        assert_eq!(streams(&text), json!([[first, second], [first, second]]), "{text}");
    }
}

#[test]
fn a_bracket_in_text_joins_cells_only_in_a_row_that_is_too_long() {
    let read = streams("stdin,stdout\n[(,no\n[,]\n{,\"}\"\n[1, 2],3");
    assert_eq!(read, json!([["[(", "no"], ["[", "]"], ["{", "}"], ["[1, 2]", "3"]]));
    let words = tests("a,result\n[\"x,y\", \"]\", \"z\"],3");
    assert_eq!(words[0], json!({"name": "t1", "input": {"a": ["x,y", "]", "z"]}, "expect": {"result": 3}}));
}

#[test]
fn a_row_that_may_be_data_is_a_test() {
    let read = streams("stdin,stdout\n-----,-----\n\"\",\n// a,b\n```,c\n//\n");
    assert_eq!(read, json!([["-----", "-----"], ["", null], ["// a", "b"], ["```", "c"], ["//", null]]));
    assert_eq!(streams("```\nstdin|stdout\n---|---\n---|---\n//|a\n```\n"), json!([["---", "---"], ["//", "a"]]));
    assert_eq!(tests("s,result\nab,2\n-----,5\n//,2")[2]["input"]["s"], json!("//"));
}

#[test]
fn a_rule_or_a_comment_among_numbers_is_no_test() {
    let text = "// Week 3\nx,result\n---,---\n1,2\n-----\n\"\",\"\"\n// The end\n";
    assert_eq!(tests(text), tests("x,result\n1,2"));
}

#[test]
fn a_test_may_expect_nothing_and_a_column_may_hold_words() {
    assert_eq!(tests("x\n1\n")[0], json!({"name": "t1", "input": {"x": 1}, "expect": {}}));
    assert_eq!(tests("s,result\nabc,3\nde,\n")[1], json!({"name": "t2", "input": {"s": "de"}, "expect": {}}));
}

#[test]
fn a_skipped_row_of_several_cells_is_named() {
    for (text, row) in [
        ("hello,bye\nstdin,stdout\n1,1", "row 1 (`hello,bye`)"),
        ("ab,cd,9\ns,t,result\nab,cd,4", "row 1 (`ab,cd,9`)"),
        ("x,result\n1,1\n---,---", "row 3 (`---,---`)"),
    ] {
        let suite = parse_suite(text).unwrap();
        assert!(suite.tests.len() == 1 && suite.note.is_some_and(|note| note.contains(row)), "{text}");
    }
    assert_eq!(parse_suite("Week 3\n| x | result |\n|---|---|\n| 1 | 1 |").unwrap().note, None);
}

#[test]
fn names_are_made_distinct() {
    let names: Vec<_> = parse_tests("name,x\na,1\na,2\n,3\nt3,4").unwrap().into_iter().map(|test| test.name).collect();
    assert_eq!(names, ["a", "a (2)", "t3", "t3 (2)"]);
}

#[test]
fn other_numbers_settle_what_a_mark_means() {
    assert_eq!(tests("x;y\n1,250;0,5")[0]["input"]["x"], json!(1.25));
    assert_eq!(tests("x,y\n1.250,3")[0]["input"]["x"], json!(1.25));
    refused(parse_tests("x;y\n1.250;0,5"), "Row 2, column `x`: `1.250` could be");
    refused(parse_tests("x\ty\n\n1\t2\n3\t1,250"), "Row 4, column `y`: `1,250` could be");
}

#[test]
fn a_doubtful_table_is_refused_by_row_and_value() {
    for (text, message) in [
        ("x,result\n1,2\n2,5,3", "Row 3 has `3` in a column that has no name"),
        ("x,result\n1,2\n#DIV/0!,3\n4,5", "Row 3, column `x`: `#DIV/0!`"),
        ("x,result\n1,2\n,3\n4,5", "Row 3, column `x`: the cell is empty"),
        ("x;result\n1 234,5;2", "`1 234,5` is not one plain number"),
        ("x,result\n(3),2", "`(3)` is not one plain number"),
        ("a;result\n[1, 2;2", "not a well-formed array"),
        ("name,x\na,1\nTotal,1", "Row 3 looks like a row of totals"),
        ("stdin,stdout\n1,\"2\n3,4\n", "Row 2 has a double quote that is never closed"),
        ("stdin,stdout\n1,\"2\n3,\"4\"\n", "Row 2 has a double quote that is never closed"),
        ("x,result\n1,2\n3,4\n// 5,6", "Row 4, column `x`: `// 5`"),
        ("1,2\nx,result\n3,4", "Row 1 looks like part of a table, but the column names are in row 2"),
        ("stdin,stdout\n1,2\n\nname,stdin,stdout\na,3,4", "Row 4 has `stdout` in a column that has no name"),
        ("stdin,stdout\nresult,name,x\n1,1", "Row 2 has `x` in a column that has no name"),
        ("x,result,expected\n1,2,3", "`expected` says the same"),
        ("1,2\n3,4", "no row of column names"),
        ("x,result\n", "no tests"),
    ] {
        refused(parse_tests(text), message);
    }
}

#[test]
fn bad_json_is_refused_by_place() {
    assert_eq!(refused(parse_tests("[\n{\"input\": {},}]"), "trailing comma").range.unwrap().line, 2);
    refused(parse_tests(r#"[{}, {"inputs": {}}]"#), "Test 2: `inputs` is not a field");
    refused(parse_tests(r#"[{"expect": {"outcome": "1"}}]"#), "not `outcome`");
    refused(parse_tests(&"[".repeat(100_000)), "recursion limit");
}

#[test]
fn the_number_of_tests_has_a_limit() {
    assert_eq!(parse_tests(&format!("x\n{}", "1\n".repeat(100_000))).unwrap().len(), 100_000);
    refused(parse_tests(&format!("x\n{}", "1\n".repeat(100_001))), "100,000");
    refused(parse_tests(&format!("[{}{{}}]", "{},".repeat(100_000))), "100,000");
}

#[test]
fn a_title_that_gives_a_name_is_not_the_column_names() {
    assert_eq!(tests("Name,Bob\nx,result\n1,2"), tests("x,result\n1,2"));
}
