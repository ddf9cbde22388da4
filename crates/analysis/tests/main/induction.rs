//! What a proof by induction forgets at the head of a loop, and what it keeps.
//!
//! A faulty program here goes wrong in one late iteration, and its claim is only about runs that go on well beyond it.
//! Otherwise the iterations that induction follows exactly would show the fault, even if nothing were forgotten.

use crate::check::check;
use crate::support::*;
use faultline_api::*;

/// The bound is too low for anything but induction to prove the program.
fn verdict(request: Request) -> Verdict {
    check(Request { entry: "fill".to_owned(), unwind: Some(2), ..request }).verdict
}

fn of_ring(body: &str, claim: &str) -> Verdict {
    verdict(java(&format!(
        "class Ring {{
            int[] cells = new int[4];
            int mark = 7;
            static void fill(int n) {{
                Ring ring = new Ring();
                int[] spare = new int[4];
                int[][] rows = new int[2][4];
                for (int i = 0; i < n; i++) {{ {body} }}
                if (n > 9_100_000) assert {claim};
            }}
        }}"
    )))
}

/// The loop does the `late` statements in one iteration, and the `usual` ones in all.
fn of_c(before: &str, [late, usual]: [&str; 2], claim: &str) -> Verdict {
    verdict(c(&format!(
        "struct box {{ int *cells; int count; }};
        void fill(int n) {{
            int first[2] = {{0}}, second[2] = {{0}};
            struct box box = {{first}}, other = {{second}};
            {before}
            for (int i = 0; i < n; i++) {{ if (i == 9000000) {{ {late} }} {usual} }}
            if (n > 9100000) assert({claim});
        }}"
    )))
}

#[test]
fn a_write_to_an_inner_array_leaves_the_rest_of_memory_known() {
    assert_eq!(of_ring("ring.cells[i & 3] = i;", "ring.mark == 7 && spare[0] == 0"), Verdict::Holds);
    assert_eq!(of_ring("rows[i & 1][0] = i;", "ring.mark == 7 && spare[0] == 0"), Verdict::Holds);
    assert_eq!(of_c("", ["", "box.cells[0] = i;"], "second[0] == 0"), Verdict::Holds);
}

#[test]
fn an_inner_array_that_is_written_late_is_forgotten() {
    for (body, claim) in [
        ("if (i == 9_000_000) ring.cells[0] = 1;", "ring.cells[0] == 0"),
        ("if (i == 9_000_001) rows[i & 1][0] = 1;", "rows[1][0] == 0"),
        ("if (i == 9_000_000) ring.cells = spare; ring.cells[0] = 1;", "spare[0] == 0"),
    ] {
        assert_eq!(of_ring(body, claim), Verdict::HoldsWithinBound, "{body}");
    }
}

#[test]
fn a_pointer_that_is_copied_with_its_struct_may_lead_anywhere() {
    for copy in ["box = other;", "memcpy(&box, &other, sizeof box);", "memmove(&box, &other, sizeof box);"] {
        assert_eq!(of_c("", [copy, "box.cells[0] = 1;"], "second[0] == 0"), Verdict::HoldsWithinBound, "{copy}");
    }
}

#[test]
fn a_number_is_forgotten_again_after_a_loop_that_may_have_stored_pointers_beside_it() {
    for (earlier, number) in [("box.cells = second;", "box.count"), ("memset(first, 0, sizeof first);", "first[0]")] {
        let before = format!("for (int i = 0; i < n; i++) {earlier} int was = {number};");
        let (change, claim) = (format!("{number} = was ^ 1;"), format!("{number} == was"));
        assert_eq!(of_c(&before, [&change, ""], &claim), Verdict::HoldsWithinBound, "{earlier}");
    }
}

#[test]
fn a_number_is_forgotten_although_a_pointer_may_have_been_stored_beside_it() {
    let before = "struct box boxes[2] = {{0}}; boxes[n & 1].cells = first;";
    assert_eq!(of_c(before, ["boxes[1].count++;", ""], "boxes[1].count == 0"), Verdict::HoldsWithinBound);
}

#[test]
fn what_the_first_iteration_frees_or_closes_hides_no_failure_in_the_third() {
    let fails_rarely = "if (i == 2) assert((r ^ (r >> 7)) != 123456789);";
    let frees = format!(
        "void f(int n, int r) {{ int *p = malloc(4); for (int i = 0; i < n; i++) {{ if (i == 0) free(p); {fails_rarely} }} }}"
    );
    let closes = format!(
        "static void f(int n, int r) {{ Scanner in = new Scanner(System.in);
            for (int i = 0; i < n; i++) {{ if (i == 0) {{ in.hasNextInt(); in.close(); }} {fails_rarely} }} }}"
    );
    assert_eq!([c(&frees), java(&closes)].map(|request| check(request).verdict), [Verdict::Fails; 2]);
}

#[test]
fn a_block_that_gets_its_type_in_a_late_iteration_is_not_taken_to_stay_zero() {
    let verdict = of_c("void *block = calloc(2, 4);", ["((int *) block)[0] = 1;", ""], "((int *) block)[0] == 0");
    assert_eq!(verdict, Verdict::HoldsWithinBound);
}
