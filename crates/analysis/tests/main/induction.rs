//! What a proof by induction forgets at the head of a loop, and what it keeps.

use crate::check::check;
use crate::support::*;
use faultline_api::*;

/// The verdict on a loop over an object's arrays. The bound is too low for anything but induction to prove it.
fn verdict(body: &str, claim: &str) -> Verdict {
    let source = format!(
        "class Ring {{
            int[] cells = new int[4];
            int mark = 7;
            static void fill(int n) {{
                Ring ring = new Ring();
                int[] spare = new int[4];
                int[][] rows = new int[2][4];
                for (int i = 0; i < n; i++) {{ {body} }}
                assert {claim};
            }}
        }}"
    );
    check(Request { entry: "fill".to_owned(), unwind: Some(2), ..java(&source) }).verdict
}

#[test]
fn a_write_to_an_inner_array_leaves_the_rest_of_memory_known() {
    assert_eq!(verdict("ring.cells[i & 3] = i;", "ring.mark == 7 && spare[0] == 0"), Verdict::Holds);
    assert_eq!(verdict("rows[i & 1][0] = i;", "ring.mark == 7 && spare[0] == 0"), Verdict::Holds);
}

#[test]
fn an_inner_array_that_is_written_late_is_forgotten() {
    for (body, claim) in [
        ("if (i == 9_000_000) ring.cells[0] = 1;", "ring.cells[0] == 0"),
        ("if (i == 9_000_001) rows[i & 1][0] = 1;", "rows[1][0] == 0"),
        ("if (i == 9_000_000) ring.cells = spare; ring.cells[0] = 1;", "spare[0] == 0"),
    ] {
        assert_eq!(verdict(body, claim), Verdict::HoldsWithinBound, "{body}");
    }
}

#[test]
fn a_pointer_that_is_copied_with_its_struct_may_lead_anywhere() {
    for copy in ["box = other;", "memcpy(&box, &other, sizeof box);", "memmove(&box, &other, sizeof box);"] {
        let source = format!(
            "struct box {{ int *cells; }};
            void fill(int n) {{
                int first[2] = {{0}}, second[2] = {{0}};
                struct box box = {{first}}, other = {{second}};
                for (int i = 0; i < n; i++) {{ if (i == 9000000) {{ {copy} }} box.cells[0] = 1; }}
                assert(second[0] == 0);
            }}"
        );
        assert_eq!(check(Request { unwind: Some(2), ..c(&source) }).verdict, Verdict::HoldsWithinBound, "{copy}");
    }
}
