//! What reaches a terminal or a pipe.

use crate::{Desk, Outcome, assert_has};
use std::process::{Command, Stdio};

#[test]
fn users_text_cannot_command_the_terminal() {
    let desk = Desk::new();
    let program = "#include <stdio.h>\nint main(void) { /* \u{1b}[2J \u{9b}2J \u{202e} */\n";
    desk.write("noisy.c", format!("{program} printf(\"\\033[2J\"); int zero = 0; return 1 / zero; }}"));
    let commands = ["run noisy.c", "run noisy.c --json", "run '\u{1b}[2J.c'", "run noisy.c --unwind '\u{9b}2J'"];
    for command in commands {
        // With colour on, nothing is stripped on the way out.
        let outcome = Outcome::of(desk.command(command).env("CLICOLOR_FORCE", "1"));
        let text = outcome.out + &outcome.err;
        assert_has(&text, "2J");
        assert!(!text.contains("\u{1b}[2J") && !text.contains(['\u{9b}', '\u{202e}']), "{command}: {text:?}");
    }
}

#[test]
fn colour_is_only_for_terminals() {
    let desk = Desk::new();
    let command = "run AbsMinus.java --input 'i = 0, j = 1'";
    assert!(!desk.out(command, 1).contains('\u{1b}'));
    assert_has(&Outcome::of(desk.command(command).env("CLICOLOR_FORCE", "1")).out, "\u{1b}[31m");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultline"));
    command.current_dir(&desk.0).args(["run", "AbsMinus.java", "--input", "i = 0, j = 1"]);
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}
