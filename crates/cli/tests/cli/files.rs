//! Files as they arrive, and mistakes in naming them.

use crate::{Desk, Outcome, assert_has};

const DOUBLE: &str = r#"#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", n * n); return 0; }"#;

#[test]
fn an_encoding_changes_nothing() {
    let desk = Desk::new();
    let locate = || desk.json("locate AbsMinus.java --input 'i = 0, j = 1'", 1);
    let clean = locate();
    let text = desk.read("AbsMinus.java").replace("distance", "écart").replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let latin1: Vec<_> = text.chars().map(|c| c as u8).collect();
    for bytes in [latin1, marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        desk.write("AbsMinus.java", bytes);
        assert_eq!(locate(), clean);
    }
}

#[test]
fn a_folder_of_pairs_is_a_suite() {
    let desk = Desk::new();
    desk.write("double.c", DOUBLE);
    for (name, text) in [("t10.in", "3"), ("t10.out", "6\n"), ("t2.IN", "2\r\n"), ("t2.out", "4\r\n"), ("notes", "")] {
        desk.write(&format!("suite/{name}"), text);
    }
    let runs = &desk.json("run double.c --tests suite", 1)["runs"];
    assert_eq!((runs[0]["name"].as_str(), runs[0]["passed"].as_bool()), (Some("t2"), Some(true)));
    assert_eq!((runs[1]["stdout"].as_str(), runs[1]["passed"].as_bool()), (Some("9\n"), Some(false)));

    desk.write("suite/t3.out", "");
    desk.refuses("run double.c --tests suite", "t3.out but no t3.in");
    desk.refuses("run double.c --tests .", "no NAME.in");
}

#[test]
fn standard_input_is_text_or_a_file() {
    let desk = Desk::new();
    desk.write("double.c", DOUBLE);
    desk.write("five", "5");
    assert_eq!(desk.json("run double.c --stdin -4", 0)["runs"][0]["stdout"], "16\n");
    assert_eq!(desk.json("run double.c --stdin five", 0)["runs"][0]["stdout"], "25\n");
    assert_has(&Outcome::of(desk.command("run double.c --stdin -").write_stdin("6")).out, "36");
    assert_has(&Outcome::of(desk.command("run - --language c --stdin 7").write_stdin(DOUBLE)).out, "49");
    desk.refuses("run double.c --stdin six.txt", "six.txt does not exist");
}

#[test]
fn what_cannot_be_read_is_named() {
    let desk = Desk::new();
    desk.write("huge.c", " ".repeat((1 << 20) + 1));
    desk.write("a.out", b"\x7fELF\0\0\0");
    desk.write("empty.csv", "");
    desk.refuses("run Missing.java", "Missing.java does not exist");
    desk.refuses("run .", "is a folder");
    desk.refuses("run huge.c", "limit of 1 MiB");
    desk.refuses("run a.out", "not a text file");
    desk.refuses("run AbsMinus.java --tests empty.csv", "empty.csv is empty");
}

#[test]
fn a_bad_option_is_named() {
    let desk = Desk::new();
    desk.refuses("run AbsMinus.java --timeout nan", "number of seconds");
    desk.refuses("locate AbsMinus.java --trust 9-7", "line numbers");
    desk.refuses("locate AbsMinus.java --colour", "--colour");
    desk.refuses("locate AbsMinus.java --input 'i = 0, j = 1' --finding 3", "no finding 3");
}

#[test]
fn the_program_is_never_written_over() {
    let desk = Desk::new();
    let before = desk.read("AbsMinus.java");
    desk.refuses("locate AbsMinus.java --input 'i = 0, j = 1' --svg AbsMinus.java", "not written over");
    assert_eq!(desk.read("AbsMinus.java"), before);
}
