//! State machines, on modules whose machine is known.

mod brute_force;
mod heap;
mod objects;

use crate::support::*;
use faultline_api::*;

fn expecting(request: Request, expected: &str) -> Request {
    let options = StatesOptions { expected: expected.to_owned(), ..StatesOptions::default() };
    Request { technique: Technique::States(options), ..request }
}

fn machine_of(request: &Request) -> StatesReport {
    let report = analyse(request);
    assert_eq!(report.cut, None, "{}", request.source);
    let Findings::States(machine) = report.findings else { panic!("no machine") };
    *machine
}

fn machine(request: Request) -> StatesReport {
    machine_of(&expecting(request, ""))
}

/// `a b -a-> b`, with a `?` if it is uncertain. A start is `-> a b`.
fn edges(report: &StatesReport) -> Vec<String> {
    let set = |state: usize| report.states[state].actions.join(" ");
    let edge = |it: &Transition| {
        format!("{} -{}-> {}{}", set(it.from), it.action, set(it.to), if it.uncertain { "?" } else { "" })
    };
    let starts = (0..report.states.len()).filter(|&it| report.states[it].initial).map(|it| format!("-> {}", set(it)));
    starts.chain(report.edges.iter().map(edge)).collect()
}

fn calls(evidence: &CallEvidence) -> Vec<&str> {
    evidence.sequence.iter().map(|call| call.call.as_str()).collect()
}

fn texts(remarks: &[Remark]) -> Vec<&str> {
    remarks.iter().map(|remark| remark.text.as_str()).collect()
}

#[test]
fn the_list_shows_its_two_faults() {
    let report = machine(example("LinkedList.c"));
    assert_eq!(report.summary, "The machine has 3 states and 7 edges in the calls that were tried.");
    assert_eq!(
        texts(&report.remarks),
        [
            "`add` leads from S1 to S2 or S3, and forks in S2 too.",
            "Once S1 is left, nothing leads back to it in the calls that were tried.",
            "Once S2 is left, nothing leads back to it in the calls that were tried.",
            "S3 is a dead end: no action is enabled there.",
        ]
    );
    let lost = &report.edges[4];
    assert_eq!((lost.from, &*lost.action, lost.to), (1, "add", 2));
    assert_eq!(calls(&lost.evidence), ["create()", "add(out_of_memory = 0)", "add(out_of_memory = 1)"]);
    let live = &lost.evidence.sequence[2].fields[1];
    assert_eq!([&live.name, &live.before, &live.after], ["live", "1", "0"]);
}

#[test]
fn the_papers_classes_have_the_papers_states() {
    let sizes = ["Signature.java", "ListIterator.java"].map(|file| machine(example(file)).states.len());
    assert_eq!(sizes, [3, 7]);
}

#[test]
fn a_machine_is_compared_with_the_expected_one() {
    let expected = "Empty --add--> Filled; Empty --destroy--> Gone\nFilled --add, drop--> Filled\n\
                    Filled --drop--> Empty\nFilled --destroy--> Gone";
    let report = machine_of(&expecting(example("LinkedList.c"), expected));
    assert!(report.found_failure());
    assert_eq!(
        texts(&report.differences.unwrap()),
        [
            "`add` can lead from Empty to Gone, which is not expected.",
            "`add` can lead from Filled to Gone, which is not expected.",
            "`drop` never leads from Filled to Empty in the calls that were tried.",
        ]
    );
    let own = machine(example("ListIterator.java")).text;
    assert_eq!(machine_of(&expecting(example("ListIterator.java"), &own)).differences, Some(Vec::new()));
}

#[test]
fn an_expected_machine_is_read_in_many_spellings_or_refused_with_its_line() {
    let door = || {
        c(
            "int on;\n//@ constructor\nvoid make(void) { on = 0; }\n//@ requires !on;\nvoid open(void) { on = 1; }\n//@ requires on;\nvoid shut(void) { on = 0; }",
        )
    };
    for text in [
        "A --open--> B\nB --shut--> A",
        "\u{feff}# a door\r\n\r\nB -> A : shut // back\r\nA → B: OPEN\r\nstart: a\r\n",
        "B shut A; A open B; -> A",
        "B = {shut}\nA = {open} (initial)\nA —open→ B\nB -> A [shut]",
        "Start = {open}\nStart -open-> B\nB -shut-> Start",
    ] {
        assert_eq!(machine_of(&expecting(door(), text)).differences, Some(Vec::new()), "{text}");
    }
    for (text, why) in [
        (
            "A --open--> B\nB --close--> A",
            "Line 2 of the expected machine names `close`, which is no action. The program has `open` and `shut`.",
        ),
        ("A --> B", "Line 1 of the expected machine has an edge without an action."),
        ("\nA open", "Line 2 of the expected machine cannot be read: `A open`."),
        ("A = {shut}\nA open A", "Line 2 of the expected machine calls `open` in `A`, which does not allow it."),
        (
            "A open B\nB open A",
            "Line 1 of the expected machine names `B`, which allows {open} as `A` does. States differ only in their actions.",
        ),
    ] {
        assert_eq!(refusal(&expecting(door(), text)), why);
    }
}

#[test]
fn an_action_is_disabled_only_if_no_arguments_are_allowed() {
    let is_enabled_when = |parameters: &str, requires: &str, exactly_when: &str| {
        let report = machine(java(&format!(
            "class A {{ int n; int m; A() {{}} void set(int a, int b) {{ n = a; m = b; }}\n//@ requires {requires};\n\
             void mixed({parameters}) {{}}\n//@ requires {exactly_when};\nvoid plain() {{}} }}"
        )));
        let agrees = |state: &MachineState| state.actions.len() != 2;
        assert!(report.states.len() == 2 && report.states.iter().all(agrees), "{requires}: {:#?}", edges(&report));
        assert!(report.edges.iter().all(|edge| !edge.uncertain), "{requires}");
    };
    is_enabled_when("int i", "0 <= i && i < n", "n > 0");
    is_enabled_when("int x", "x > n", "n != Integer.MAX_VALUE");
    is_enabled_when("int x", "x == n && x > m", "n > m");
    is_enabled_when("int x", "m < x && x < n", "m < n && m + 1 < n");
    is_enabled_when("int x", "x + 7 == n", "n >= Integer.MIN_VALUE + 7");
    is_enabled_when("int x", "2 * x == n", "(n & 1) == 0");
    is_enabled_when("int x, int y", "m <= x && x < y && y <= n", "m < n");
    is_enabled_when("long x", "x == n && x >= 5", "n >= 5");
    is_enabled_when("int[] a", "a.length == 2 && a[1] == n && a[1] < 0", "n < 0");
}

#[test]
fn an_argument_may_have_to_be_one_of_an_arrays_cells() {
    let report = machine(java(
        r"class A { int[] a = new int[3]; int n;
          //@ invariant 0 <= n && n <= 3;
          A() {}
          //@ requires n < 3 && (\forall int i; 0 <= i && i < n; a[i] != x);
          void add(int x) { a[n++] = x; }
          //@ requires (\exists int i; 0 <= i && i < n; a[i] == x);
          void find(int x) {} }",
    ));
    let wanted = [
        "-> add",
        "add -add-> add find",
        "add find -add-> add find",
        "add find -add-> find",
        "add find -find-> add find",
        "find -find-> find",
    ];
    assert_eq!(edges(&report), wanted);
}

#[test]
fn a_failing_call_has_its_input_and_its_sequence() {
    let report = machine(example("BoundedStack.java"));
    let [fault] = &report.faults[..] else { panic!("{:#?}", report.faults) };
    assert_eq!((fault.failure.kind, fault.failure.at.line), (FailureKind::BadIndex, 13));
    assert_eq!(calls(&fault.evidence).len(), 5);
    let again = Request { entry: "push".into(), ..given(example("BoundedStack.java"), &fault.input.to_string()) };
    assert_eq!(runs(again)[0].failure.as_ref(), Some(&fault.failure));
}

#[test]
fn arrays_may_be_null_or_of_any_length() {
    let report = machine(java(
        "class A { int[] data; int size;\n//@ invariant data == null ? size == 0 : 0 <= size && size <= data.length;\n\
         A() {}\n//@ requires n == 2;\nA(int n) { data = new int[n]; }\n\
         //@ requires data != null && size < data.length;\nvoid put(int x) { store(x); }\n\
         //@ requires data != null;\nvoid free() { data = null; size = 0; }\n\
         private void store(int x) { data[size++] = x; } }",
    ));
    let wanted = [
        "-> ",
        "-> put free",
        "put free -put-> put free",
        "put free -put-> free",
        "put free -free-> ",
        "free -free-> ",
    ];
    assert_eq!(edges(&report), wanted);
    assert_eq!(report.faults, []);
}

#[test]
fn an_edge_past_the_bound_is_uncertain_unless_a_run_shows_it() {
    let source = "int on, n;\n//@ invariant 0 <= n && n <= 50 && (on == 0 || on == 1);\n//@ constructor\nvoid make(void) { on = 1; n = 0; }\n\
                  //@ requires on && 0 <= k && k <= 50;\nvoid count(int k) { int i = 0; while (i < k) i += 2; on = i != 41; }";
    let bounded = |unwind| edges(&machine(Request { unwind: Some(unwind), ..c(source) }));
    assert_eq!(bounded(5), ["-> count", "count -count-> count", "count -count-> ?"]);
    assert_eq!(bounded(25), ["-> count", "count -count-> count"]);
    let long = source.replace("i < k", "i < 40").replace("41", "40");
    assert!(edges(&machine(c(&long))).contains(&"count -count-> ".to_owned()));
}

#[test]
fn sequences_fill_a_buffer_and_guess_a_secret() {
    let report =
        machine(c("int n, key, open;\n//@ invariant 0 <= n && n <= 20;\n//@ constructor\nvoid make(void) {}\n\
         //@ requires n < 20;\nvoid put(void) { n++; }\nvoid set(int k) { key = k; }\n\
         void turn(void) { open = key + 100 == 1334; }\n//@ requires open;\nvoid enter(void) {}"));
    assert!(report.edges.iter().all(|edge| !edge.evidence.sequence.is_empty()), "{:#?}", edges(&report));
    assert!(report.edges.iter().any(|edge| calls(&edge.evidence) == ["make()", "set(k = 1234)", "turn()"]));
}

#[test]
fn a_program_that_does_not_fit_is_told_what_it_lacks() {
    let refused = |request| refusal(&expecting(request, ""));
    assert!(refused(example("AbsMinus.java")).contains("starts from a constructor"));
    assert!(refused(java("class A { A() {} private void f() {} }")).contains("needs actions"));
}

#[test]
fn a_class_without_a_constructor_has_the_default_one() {
    let door = "class Door { boolean open, locked = true;\n//@ invariant !(open && locked);\n\
                //@ requires locked;\nvoid unlock() { locked = false; } }";
    let report = machine(java(door));
    assert_eq!(edges(&report), ["-> unlock", "unlock -unlock-> "]);
    assert_eq!(calls(&report.edges[0].evidence), ["new()", "unlock()"]);
    assert_eq!(machine(java(&door.replace("open,", "open = true,"))).faults[0].action, "new");
}

#[test]
fn arrays_are_long_enough_for_what_requires_asks() {
    let stack = |guard: &str| {
        machine(java(&format!(
            "class Stack {{ int[] a; int n;\n//@ invariant a != null && 0 <= n && n <= a.length;\n\
             //@ requires cap > 0;\nStack(int cap) {{ a = new int[cap]; }}\n\
             //@ requires n < a.length;\nvoid push() {{ n++; }}\n//@ requires {guard};\nvoid bulk() {{}} }}"
        )))
    };
    for guard in ["n > 12", "a.length > 8"] {
        assert!(stack(guard).edges.iter().any(|edge| edge.action == "bulk" && !edge.uncertain), "{guard}");
    }
    assert!(texts(&stack("n > 500").remarks).contains(&"`bulk` is never enabled with arrays of up to 6 elements."));
}

#[test]
fn an_action_that_never_returns_is_pointed_out() {
    let report =
        machine(c("int n;\n//@ constructor\nvoid make(void) {}\nvoid stay(void) {}\nvoid quit(void) { exit(0); }"));
    assert_eq!(
        texts(&report.remarks),
        ["`quit` is enabled, but has no edge: each call exits, runs for ever or is left out."]
    );
}

#[test]
fn a_witness_names_the_uninitialised_value_that_it_needs() {
    let report = machine(c("int on;\n//@ constructor\nvoid make(void) { on = 1; }\n\
                            //@ requires on;\nvoid poll(void) { int u; if (u == 5) on = 0; }"));
    let edge = report.edges.iter().find(|edge| edge.from != edge.to).unwrap();
    assert_eq!(edge.evidence.witness.as_ref().unwrap().call, "poll() with uninitialised u = 5");
}
