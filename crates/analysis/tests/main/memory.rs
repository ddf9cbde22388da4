//! Memory after a step, read through the sentences that describe its picture.

use crate::support::HOST;
use faultline_analysis::answer;
use faultline_api::*;

const LAST: usize = usize::MAX;
const NODE: &str = "struct node { int value; struct node *next; };";

fn ask(source: &str, query: Query) -> Answer {
    let request = Request { source: source.to_owned(), entry: "f".to_owned(), ..Request::default() };
    answer(&request, &query, &HOST).unwrap()
}

fn described(source: &str, step: usize) -> Vec<String> {
    let query = MemoryQuery { step, ..MemoryQuery::default() };
    let Answer::Boxes(boxes) = ask(source, Query::Memory(query.clone())) else { panic!("no boxes") };
    faultline_draw::memory_picture(&boxes, &query).description
}

#[test]
fn a_step_marks_only_what_it_changed() {
    let source = format!("{NODE} void f() {{ struct node a, b; a.value = 1; a.next = &b; b.next = 0; }}");
    let b = "b: value was never written, next was never written.";
    assert_eq!(described(&source, 1), ["f.", "a: value is 1, next points to b (changed).", b]);
}

#[test]
fn null_unset_and_dangling_pointers_differ() {
    let source = "int *g() { int x = 1; return &x; } void f() { int *none = 0, *unset; int *gone = g(); }";
    assert_eq!(described(source, LAST), ["f: none is null, unset was never written, gone is dangling."]);
}

#[test]
fn a_pointer_leads_to_a_variable_an_element_or_a_field() {
    let source = format!(
        "{NODE} void g(int *p, int *q, int *r, int *end) {{ *p = 2; }}
        void f() {{ int x = 1, a[2] = {{5, 6}}; struct node n = {{7, 0}}; g(&x, a + 1, &n.value, a + 2); }}"
    );
    let is_stored = |lines: &Vec<String>| lines[0].contains("x is 2");
    let lines = (0..20).map(|step| described(&source, step)).find(is_stored).unwrap();
    assert_eq!(lines[0], "f (waiting): x is 2 (changed).");
    assert_eq!(lines[1], "g: p points to x of f, q points to [1] of a, r points to n, end is past end.");
}

#[test]
fn strings_are_values() {
    let source = r#"void f() { char *s = "hi"; char t[9] = "hello", u[4]; char *p = t + 2; u[0] = 'a'; }"#;
    assert_eq!(described(source, LAST), [r#"f: s is "hi", t is "hello", u is "a"?, p points to index 2 of t of f."#]);
}

#[test]
fn javas_arrays_are_objects_that_can_be_shared() {
    let source = "class A { void f() { int[][] m = new int[2][]; int[] row = {4}; m[0] = row; } }";
    let expected = [
        "f: m points to array #1, row points to array #2.",
        "array #1: [0] points to array #2, [1] is null.",
        "array #2: [0] is 4.",
    ];
    assert_eq!(described(source, LAST), expected);
}

#[test]
fn a_long_list_is_folded_around_the_nodes_that_variables_point_to() {
    let list = |more: &str| {
        let links = "for (int i = 0; i < 9999; i++) pool[i].next = &pool[i + 1]; struct node *head = pool;";
        described(&format!("{NODE} struct node pool[10000]; void f() {{ {links} {more} }}"), LAST)
    };
    let lines = list("");
    assert_eq!((lines.len(), lines[11].as_str()), (12, "… 9,990 more."));

    let lines = list("struct node *middle = &pool[5000];");
    assert!(lines[0].contains("middle points to pool[5000]"), "{lines:?}");
    assert_eq!(lines[12..], ["… 4,995 more.", "… 4,994 more: it points to pool[5000]."]);
}

#[test]
fn a_long_array_keeps_the_cell_that_changed() {
    let lines = described("void f() { int a[100]; int *p = a + 70; a[50] = 7; }", 1);
    assert!(lines[1].contains("46 left out, [50] is 7 (changed), 19 left out, [70]"), "{lines:?}");
}

#[test]
fn a_deep_stack_keeps_its_outermost_and_innermost_frames() {
    let source =
        "int g(int *p, int n) { if (n == 0) return 1 / n; return g(p, n - 1); } void f() { int x; g(&x, 99); }";
    let lines = described(source, LAST);
    assert_eq!((lines.len(), lines[1].as_str()), (7, "… 95 calls."));
    assert_eq!(lines[6], "g #5: p points to x of f, n is 0.");
}

#[test]
fn a_copy_that_a_contract_keeps_is_no_leak() {
    let source = r"int a[2];
        void f() {
            before: a[0] = 1;
            //@ assert \forall integer k; 0 <= k < 2 ==> a[k] >= \at(a[k], before);
        }";
    assert_eq!(described(source, LAST), ["f.", "a: [0] is 1, [1] is 0."]);
}

/// The picture after the first step whose statement starts with these words.
fn after(source: &str, words: &str) -> Vec<String> {
    let Answer::Steps(steps) = ask(source, Query::Steps(StepsQuery { count: 100, ..StepsQuery::default() })) else {
        panic!("no steps")
    };
    described(source, steps.steps.iter().position(|step| step.text.starts_with(words)).unwrap())
}

#[test]
fn a_free_marks_the_pointers_to_its_block_and_what_only_that_led_to_has_leaked() {
    let source = format!(
        "{NODE} void f() {{ struct node *a = malloc(sizeof *a), *b = a; a->next = calloc(1, sizeof *a);
            free(a);
        }}"
    );
    let expected = ["f: a is freed (changed), b is freed (changed).", "node (leaked): value is 0, next is null."];
    assert_eq!(after(&source, "free"), expected);
}

#[test]
fn a_block_has_no_cells_until_it_has_a_type() {
    let source = "void f() { int size = 8; void *raw = malloc(size); int *typed = raw; typed[1] = 4; }";
    assert_eq!(after(source, "raw")[1], "block (new): it is without a type.");
    assert_eq!(described(source, LAST)[1], "array: [0] was never written, [1] is 4.");
}

#[test]
fn a_callback_is_not_part_of_the_step_that_calls_the_library() {
    let source = "int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
        void f() { int v[2] = {2, 1}; int (*by)(const void *, const void *) = order; qsort(v, 2, sizeof *v, by); by = 0; }";
    assert_eq!(after(source, "qsort"), ["f: by is order.", "v: [0] is 2, [1] is 1."]);
    assert!(after(source, "return")[1].starts_with("order: a points to [0] of v, b points to [1] of v"));
    assert_eq!(after(source, "by = 0")[1], "v: [0] is 1 (changed), [1] is 2 (changed).");
}

#[test]
fn a_list_of_ten_thousand_blocks_is_folded() {
    let source = format!(
        "{NODE} void f() {{
            struct node *head = 0;
            for (int i = 0; i < 10000; i++) {{ struct node *n = malloc(sizeof *n); n->value = i; n->next = head; head = n; }}
        }}"
    );
    let lines = described(&source, LAST);
    assert!(lines[1].contains("value is 9999"), "{lines:?}");
    assert_eq!((lines.len(), lines[11].as_str()), (12, "… 9,990 more."));
}

#[test]
fn the_picture_leads_only_where_pointers_are_the_point() {
    let flags = |source: &str| match ask(source, Query::Steps(StepsQuery::default())) {
        Answer::Steps(steps) => (steps.has_pointers, steps.has_links),
        other => panic!("{other:?}"),
    };
    assert_eq!(flags(r#"void f() { int a[3]; printf("x"); }"#), (false, false));
    assert_eq!(flags(r#"void f() { char s[3]; strcpy(s, "x"); }"#), (false, false));
    assert_eq!(flags("class A { void f() { int[] a = {1}; } }"), (true, false));
    assert_eq!(flags("void f() { int x, *p = &x; }"), (true, true));
    assert_eq!(flags(&format!("{NODE} void f() {{ struct node a; }}")), (true, true));
}
