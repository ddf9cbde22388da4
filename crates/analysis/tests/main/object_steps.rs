//! Java's objects in the stepper: its variables, and its picture of memory.

use crate::support::{HOST, java, tested};
use faultline_analysis::answer;
use faultline_api::*;

const SHAPES: &str = "class Shape { int id = 1; } class Square extends Shape { int side; Square(int s) { side = s; } }";

/// A program whose entry has this body.
fn running(body: &str, classes: &str) -> Request {
    Request { entry: "f".to_owned(), ..java(&format!("class A {{ static void f() {{ {body} }} }} {classes}")) }
}

fn steps_of(request: &Request, replay: Replay) -> Steps {
    match answer(request, &Query::Steps(StepsQuery { replay, start: 0, count: 500 }), &HOST) {
        Ok(Answer::Steps(steps)) => steps,
        other => panic!("{other:?}"),
    }
}

fn steps(request: &Request) -> Vec<Step> {
    steps_of(request, Replay::default()).steps
}

fn variables(step: &Step) -> Vec<String> {
    step.variables.iter().map(|it| format!("{}: {}", it.name, it.value)).collect()
}

/// The picture after the last step whose statement starts with these words.
fn picture(request: &Request, words: &str) -> Vec<String> {
    let step = steps(request).iter().rposition(|step| step.text.starts_with(words)).unwrap();
    let query = MemoryQuery { step, ..MemoryQuery::default() };
    let Ok(Answer::Boxes(boxes)) = answer(request, &Query::Memory(query.clone()), &HOST) else { panic!("no boxes") };
    faultline_draw::memory_picture(&boxes, &query).description
}

#[test]
fn strings_boxes_constants_and_collections_are_values() {
    let body = r#"String s = "a" + 'b'; Object n = 3; Colour c = Colour.RED; List<Integer> xs = new LinkedList<>();
        xs.add(1); xs.add(2); Map<String, Integer> m = new HashMap<>(); m.put("a", 1);"#;
    let request = running(body, "enum Colour { RED }");
    let steps = steps(&request);
    assert_eq!(variables(&steps[7]), [r#"s: "ab""#, "n: 3", "c: RED", "xs: [1, 2]", "m: {a=1}"]);
    assert_eq!((steps.len(), steps[5].variables[3].was.as_deref()), (9, Some("[1]")));
    assert_eq!(picture(&request, "m.put"), [r#"f: s is "ab", n is 3, c is RED, xs is [1, 2], m is {a=1} (changed)."#]);
}

#[test]
fn a_collection_leads_to_the_users_objects_which_have_their_own_classes() {
    let body = r#"List<Shape> all = new ArrayList<>(); all.add(new Square(2));
        Map<String, Shape> named = new TreeMap<>(); named.put("k", all.get(0));"#;
    let request = running(body, SHAPES);
    assert_eq!(variables(steps(&request).last().unwrap())[0], "all: [Square {id = 1, side = 2}]");
    let expected = [
        "f: all points to ArrayList, named points to TreeMap.",
        "ArrayList: [0] points to Square.",
        r#"TreeMap: ["k"] points to Square (changed)."#,
        "Square: id is 1, side is 2.",
    ];
    assert_eq!(picture(&request, "named.put"), expected);
    assert!(steps_of(&request, Replay::default()).has_links);
}

#[test]
fn this_comes_first_and_the_link_to_an_outer_object_is_hidden() {
    let classes =
        "class Outer { int n; class Inner { int k; void set(int to) { k = to; } } Inner inner = new Inner(); }";
    let request = running("Outer o = new Outer(); o.inner.set(4);", classes);
    let steps = steps(&request);
    assert_eq!(variables(steps.iter().find(|it| it.text == "k = to").unwrap()), ["this: Inner {k = 4}", "to: 4"]);
    assert!(picture(&request, "k = to").contains(&"Inner: k is 4 (changed).".to_owned()));
}

#[test]
fn cycles_and_long_collections_come_to_an_end() {
    let body = "Node a = new Node(); a.next = a; List<Object> own = new ArrayList<>(); own.add(own);
        List<Node> many = new ArrayList<>(); for (int i = 0; i < 20; i++) many.add(a);";
    let request = running(body, "class Node { Node next; }");
    assert_eq!(variables(steps(&request).last().unwrap())[..2], ["a: Node {next = …}", "own: […]"]);
    let lines = picture(&request, "many.add");
    assert!(lines.iter().any(|it| it.ends_with("11 left out, [19] points to Node (changed).")), "{lines:?}");
}

#[test]
fn a_caught_exception_leaves_the_frames_that_it_passed_through() {
    let classes = r#"class Oops extends Exception { int code = 7; Oops() { super("bad"); } }
        class B { static void g(int n) throws Oops { if (n == 0) throw new Oops(); g(n - 1); } }"#;
    let request = running("int k = 0; try { B.g(1); k = 5; } catch (Oops e) { k = e.code; }", classes);
    let steps = steps(&request);
    let [thrown, caught, ..] = &steps[steps.iter().position(|it| it.text.starts_with("throw")).unwrap()..] else {
        panic!("nothing is caught")
    };
    assert_eq!((thrown.stack.join(" "), caught.stack.join(" ")), ("f g g".to_owned(), "f".to_owned()));
    assert_eq!(variables(caught), ["k: 0", r#"e: Oops {message = "bad", code = 7}"#]);
    assert_eq!(picture(&request, "k = e")[0], "f: k is 7 (changed), e points to Oops.");
}

#[test]
fn a_loop_over_a_list_and_a_crash_that_is_caught_take_no_extra_steps() {
    let body = "List<Integer> xs = List.of(0); for (int x : xs) try { x = 1 / x; } catch (ArithmeticException e) {}";
    let steps = steps(&running(body, ""));
    let texts: Vec<_> = steps.iter().map(|it| it.text.as_str()).skip_while(|it| !it.starts_with("for")).collect();
    assert_eq!(
        texts,
        ["for (int x : xs)", "x : xs", "x = 1 / x", "catch (ArithmeticException e)", "for (int x : xs)", "}"]
    );
    assert!(steps.iter().flat_map(variables).any(|it| it == r#"e: ArithmeticException("/ by zero")"#));
}

#[test]
fn a_unit_test_has_no_frame_and_no_variables() {
    let tests = "import org.junit.Test;
        public class SumTest { @Test public void adds() { int secret = 2; Sum sum = new Sum(); sum.add(secret); } }";
    let request = tested(java("public class Sum { int total; public void add(int x) { total += x; } }"), tests);
    let Ok(Answer::Runs(runs)) = answer(&request, &Query::Runs(String::new()), &HOST) else { panic!("no runs") };
    let steps = steps_of(&request, runs[0].replay.clone()).steps;
    assert_eq!((steps.len(), steps[0].stack.join(" ")), (2, "add".to_owned()));
    assert_eq!(steps.iter().flat_map(variables).collect::<Vec<_>>(), ["this: Sum {total = 2}", "x: 2"]);
}
