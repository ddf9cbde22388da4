//! Classes that have objects, and fields that hold them.

use super::{calls, edges, machine_of};
use crate::support::*;
use faultline_api::*;

fn machine(request: Request) -> StatesReport {
    let options = StatesOptions { calls: 3, ..StatesOptions::default() };
    machine_of(&Request { technique: Technique::States(options), ..request })
}

const QUEUE: &str = r#"class Queue<T> {
    static class Node<T> { T value; Node<T> next; Node(T v) { value = v; } }
    private Node<T> head, tail;
    public void put(T v) { Node<T> n = new Node<>(v); if (tail == null) head = n; else tail.next = n; tail = n; }
    //@ requires head != null;
    public T take() { T v = head.value; head = head.next; if (head == null) tail = null; return v; }
    public String toString() { return "queue"; }
}
class Main { public static void main(String[] args) { Queue<String> q = new Queue<>(); q.put("a"); } }"#;

#[test]
fn an_object_keeps_its_nodes_from_call_to_call() {
    let expected = [
        "-> put",
        "put -put-> put take",
        "put take -put-> put take",
        "put take -take-> put take",
        "put take -take-> put",
    ];
    assert_eq!(edges(&machine(java(QUEUE))), expected);
}

#[test]
fn a_list_is_shown_as_a_field_and_a_failure_as_the_methods_own() {
    let source = "public class Pile {
        private List<String> items = new ArrayList<>();
        public void add(String item) { items.add(item); }
        //@ requires !items.isEmpty();
        public void drop() { items.remove(1); }
    }";
    let tests = "import org.junit.Test; public class PileTest { @Test public void makes() { Pile p = new Pile(); } }";
    let report = machine(tested(java(source), tests));
    let [fault] = &report.faults[..] else { panic!("{}", report.summary) };
    assert_eq!(calls(&fault.evidence), ["Pile()", r#"add(item = "a")"#, "drop()"]);
    let FieldChange { name, before, after } = &fault.evidence.sequence[1].fields[0];
    assert_eq!([name, before, after], ["items", "[]", r#"["a"]"#]);
    assert!(fault.failure.message.starts_with("line 5 calls remove"), "{}", fault.failure.message);
}

#[test]
fn a_class_that_is_one_object_may_hold_a_constant_and_a_string() {
    let report = machine(java(
        "class Door {
        enum State { SHUT, LOCKED }
        private State state = State.SHUT;
        private String key;
        //@ requires state == State.SHUT && k.length() > 0;
        public void lock(String k) { key = k; state = State.LOCKED; }
        //@ requires state == State.LOCKED && k.equals(key);
        public void unlock(String k) { state = State.SHUT; } }",
    ));
    assert_eq!(edges(&report), ["-> lock", "lock -lock-> unlock", "unlock -unlock-> lock"]);
}

#[test]
fn inherited_methods_are_actions_and_arguments_may_be_constants() {
    let report = machine(java(
        "enum Mode { OFF, ON }
        class Base { Mode mode = Mode.OFF; public void set(Mode to) { mode = to; } public void use() {} }
        class Lamp extends Base {
            Lamp() {}
            //@ requires mode == Mode.ON;
            public void use() { mode = Mode.OFF; }
        }",
    ));
    let edges = edges(&report);
    assert!(["set -set-> use set", "use set -use-> set"].iter().all(|it| edges.contains(&it.to_string())), "{edges:?}");
}

#[test]
fn the_invariant_of_an_object_is_checked_after_each_call() {
    let report = machine(java(
        "class Counter {
        private int n;
        //@ invariant n < 2;
        Counter() {}
        public void up() { n++; }
        static Counter make() { return new Counter(); } }",
    ));
    assert_eq!(calls(&report.faults[0].evidence), ["Counter()", "up()", "up()"]);
}

#[test]
fn the_class_that_holds_the_nodes_is_the_subject_and_not_the_nodes_own() {
    let report = machine(java(
        "class Node { Node next; Node getNext() { return next; } void setNext(Node to) { next = to; } }
        class Pile { Node top; void push() { Node n = new Node(); n.setNext(top); top = n; } }",
    ));
    assert_eq!(edges(&report), ["-> push", "push -push-> push"]);
}

#[test]
fn a_key_can_be_taken_from_a_map_once_it_is_in() {
    let report = machine(java(
        "class Table {
        Map<String, Integer> all = new HashMap<>();
        //@ requires all.isEmpty();
        public void put(String key) { all.put(key, 1); }
        //@ requires all.containsKey(key);
        public void take(String key) { all.remove(key); } }",
    ));
    assert_eq!(edges(&report), ["-> put", "put -put-> take", "take -take-> put"]);
}
