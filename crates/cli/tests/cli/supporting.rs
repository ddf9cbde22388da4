//! `--with`: reading the files, and keeping them wherever the analysis goes.

use crate::{Desk, assert_has};
use faultline_api::{PlantReport, Request, link};

const HEADER: &str = "// Zoé\nint limit(void);\n";
const LIBRARY: &str = "int limit(void) { return 9; }\n";
const NODE: &str = "class Node { int value; }\n";

fn desk() -> Desk {
    let desk = Desk::new();
    for (name, text) in [("lib/limit.h", HEADER), ("lib/limit.c", LIBRARY), ("Node.java", NODE)] {
        desk.write(name, text);
    }
    desk
}

fn files(request: &Request) -> Vec<(&str, &str)> {
    request.supporting.iter().map(|file| (&*file.name, &*file.source)).collect()
}

fn linked(desk: &Desk, command: &str) -> Request {
    link::decode(&desk.out(&format!("link {command}"), 0)).unwrap()
}

#[test]
fn links_and_saved_analyses_hold_the_files_in_order() {
    let desk = desk();
    for command in ["locate", "run", "check", "rank", "repair", "exercise", "plant"] {
        let request = linked(&desk, &format!("{command} Middle.c --with lib/limit.h --with lib/limit.c"));
        assert_eq!(files(&request), [("limit.h", HEADER), ("limit.c", LIBRARY)], "{command}");
    }
    desk.out("link run Middle.c --with lib/limit.h --save saved.json", 0);
    assert_eq!(files(&link::from_file(&desk.read("saved.json")).unwrap()), [("limit.h", HEADER)]);
}

#[test]
fn a_file_is_decoded_as_the_program_is() {
    let desk = desk();
    let latin1: Vec<_> = HEADER.chars().map(|c| c as u8).collect();
    for bytes in [latin1, format!("\u{feff}{HEADER}").encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        desk.write("limit.h", bytes);
        assert_eq!(files(&linked(&desk, "run Middle.c --with limit.h")), [("limit.h", HEADER)]);
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let desk = desk();
    desk.write("huge.h", " ".repeat((1 << 20) + 1));
    desk.write("limit.o", b"\x7fELF\0\0\0");
    desk.write("limit.h", "");
    desk.write("lib/Middle.c", "");
    desk.out("link run Middle.c --save saved.json", 0);
    for (options, cause) in [
        ("missing.h", "missing.h does not exist"),
        ("lib", "lib is a folder"),
        ("huge.h", "limit of 1 MiB"),
        ("limit.o", "not a text file"),
        ("saved.json", "is a saved analysis"),
        ("-", "cannot read standard input"),
        ("./Middle.c", "is the program itself"),
        ("lib/Middle.c", "Middle.c and lib/Middle.c have the same name"),
        ("limit.h --with lib/limit.h", "limit.h and lib/limit.h have the same name"),
        ("limit.h --with ./limit.h", "given twice"),
    ] {
        desk.refuses(&format!("run Middle.c --with {options}"), cause);
    }
}

#[test]
fn a_file_is_never_written_over() {
    let desk = desk();
    desk.refuses("locate AbsMinus.java --with Node.java --input 'i = 0, j = 1' --svg Node.java", "not written over");
    assert_eq!(desk.read("Node.java"), NODE);
}

#[test]
fn an_exercise_its_key_and_planted_variants_keep_the_files() {
    let desk = desk();
    let printed = desk.out("exercise lessons/Maximum.java --with Node.java --key key.json", 0);
    let planted: PlantReport =
        serde_json::from_str(&desk.out("plant lessons/Spread.java --with Node.java --count 1 --json", 0)).unwrap();
    let requests = [
        link::within(&printed).remove(0),
        link::from_file(&desk.read("key.json")),
        link::decode(&planted.variants[0].link),
    ];
    for request in requests {
        assert_eq!(files(&request.unwrap()), [("Node.java", NODE)]);
    }
}

#[test]
fn marking_uses_the_lecturers_files_and_takes_no_students_copy_for_a_fix() {
    let desk = desk();
    desk.write("work/ada/Maximum.java", desk.read("lessons/Maximum.java"));
    desk.write("work/ada/Node.java", NODE);
    let marks = desk.run("grade lessons/Maximum.java work --with Node.java");
    assert_has(&(marks.out + &marks.err), "the exercise's own copy is used");

    desk.out("link exercise lessons/Maximum.java --with Node.java --save lab.json", 0);
    let twice = desk.run("grade lab.json work --with Node.java");
    assert_eq!(twice.status, 2);
    assert_has(&twice.err, "already has a file named Node.java");
}
