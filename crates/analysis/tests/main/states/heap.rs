//! Modules that allocate, or that depend on what the library keeps.

use super::{calls, edges, expecting, machine};
use crate::support::*;

const QUEUE: &str = "struct node { int value; struct node *next; };
struct node *head, *tail;
//@ constructor
void create(void) { head = tail = NULL; }
void put(int v) {
    struct node *n = calloc(1, sizeof *n);
    if (tail) tail->next = n; else head = n;
    tail = n;
}
//@ requires head != NULL;
void take(void) { struct node *n = head; head = n->next; if (!head) tail = NULL; free(n); }";

#[test]
fn globals_share_nodes_from_call_to_call() {
    let report = machine(c(QUEUE));
    assert_eq!(
        edges(&report),
        [
            "-> put",
            "put -put-> put take",
            "put take -put-> put take",
            "put take -take-> put take",
            "put take -take-> put"
        ]
    );
    assert_eq!(report.summary, "The machine has 2 states and 4 edges in the calls that were tried.");
}

#[test]
fn a_pointer_that_one_call_leaves_dangling_fails_the_next() {
    let report = machine(c(&QUEUE.replace("if (!head) tail = NULL;", "")));
    let [fault] = &report.faults[..] else { panic!("{}", report.summary) };
    assert_eq!(calls(&fault.evidence), ["create()", "put(v = 1)", "take()", "put(v = 1)"]);
    assert_eq!(fault.input.0["tail"], "dangling");
}

#[test]
fn the_solver_finds_the_arguments_that_a_heap_allows_and_fails_on() {
    let report = machine(c("char *name;
        //@ constructor
        void make(void) { name = NULL; }
        //@ requires name == NULL;
        void keep(char *s) { name = s; }
        //@ requires name != NULL && key / 7 == name[0] + 1000;
        void lose(int key) { free(name); name = NULL; assert(key % 7 != 5); }"));
    assert_eq!(edges(&report), ["-> keep", "keep -keep-> lose", "lose -lose-> keep"]);
    assert_eq!(report.faults.iter().map(|it| &*it.action).collect::<Vec<_>>(), ["lose"]);
}

#[test]
fn a_growing_array_is_filled_to_its_limit() {
    let report = machine(c("int *a, size;
        //@ constructor
        void make(void) { a = NULL; size = 0; }
        //@ requires size < 30;
        void push(int x) { a = realloc(a, (size + 1) * sizeof(int)); a[size++] = x; }"));
    assert_eq!(edges(&report), ["-> push", "push -push-> push", "push -push-> "]);
    assert_eq!(report.edges[1].evidence.sequence.len(), 31);
}

#[test]
fn the_state_of_rand_moves_on_and_is_not_shown() {
    let report = machine(c("int on;
        //@ constructor
        void make(void) { on = 0; }
        //@ requires !on;
        void roll(void) { on = rand() % 6 == 5; }"));
    assert_eq!(edges(&report), ["-> roll", "roll -roll-> roll", "roll -roll-> "]);
    let fields = &report.edges[1].evidence.sequence[1].fields;
    assert_eq!(fields.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["on"]);
}

#[test]
fn an_array_that_only_the_library_changes_is_part_of_the_state() {
    let report = machine(c("char text[3] = \"\";
        //@ constructor
        void make(void) {}
        //@ requires text[0] == 0;
        void fill(void) { strcpy(text, \"a\"); }"));
    assert_eq!(edges(&report), ["-> fill", "fill -fill-> "]);
    assert_eq!(report.summary, "The machine has 2 states and 1 edge.");
}

#[test]
fn an_action_that_takes_nodes_is_refused() {
    let source = format!("{QUEUE}\nvoid link(struct node *n) {{ head = n; }}");
    assert!(refusal(&expecting(c(&source), "")).contains("`link` takes linked nodes"));
}
