//! Blocks that start behind a `void *`, and get their type on only some of the runs that the solver merges.

use crate::check::{check, failing};
use crate::support::*;
use faultline_api::*;

/// `RARE` is true of one input, which no seeded run tries. A `struct wide` has five cells in the bytes of two `int`s.
fn program(body: &str) -> Request {
    c(&format!(
        "#define RARE (r * 3u + 7u == 123456789u)
        struct wide {{ int a; char b, c, d, e; }};
        void f(unsigned r) {{ void *block = calloc(2, 4); {body} }}"
    ))
}

#[test]
fn a_block_stays_zero_in_the_branch_that_gives_it_no_type() {
    for branches in ["if (!RARE) ((int *) block)[0] = 1;", "if (RARE) r = 0; else ((int *) block)[0] = 1;"] {
        let request = program(&format!("{branches} assert(((int *) block)[0] == 1);"));
        assert_eq!(failing(request), "r = 1472808026", "{branches}");
    }
}

#[test]
fn branches_that_agree_on_the_type_are_proved() {
    for body in [
        "if (RARE) ((int *) block)[0] = 1; int *p = block; assert(p[0] <= 1 && p[1] == 0);",
        "int *p = RARE ? NULL : block; void *more = realloc(p, 12); p = more; p[2] = 1;",
    ] {
        assert_eq!(check(program(body)).verdict, Verdict::Holds, "{body}");
    }
}

#[test]
fn a_run_does_not_get_the_type_that_another_gave() {
    let widens = "if (!RARE) ((struct wide *) block)->a = 1;";
    for (typing, pointer) in [
        (widens, "block"),
        (widens, "realloc(block, 8)"),
        ("struct wide *other = RARE ? calloc(2, 4) : block;", "block"),
        ("struct wide *w = block; int *n = calloc(2, 4); block = realloc(RARE ? (void *) n : (void *) w, 8);", "block"),
    ] {
        let report = check(program(&format!("{typing} if (RARE) {{ int *p = {pointer}; p[3] = 1; }}")));
        assert!(matches!(report.verdict, Verdict::Unknown | Verdict::Fails), "{typing} {pointer}: {}", report.summary);
    }
}

#[test]
fn a_block_that_is_too_long_is_cut_in_every_branch() {
    let request = program(
        "int length = r % 100 + 1; void *large = calloc(length, 4);
        if (length < 2) ((int *) large)[0] = 1;
        int *p = large;
        if (RARE) { p[20] = 7; assert(p[20] == 0); }",
    );
    assert_eq!(failing(request), "r = 1472808026");
}
