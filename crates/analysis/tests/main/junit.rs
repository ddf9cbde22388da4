//! JUnit's tests are tests for every technique, and for marking.

use crate::repair::repairs;
use crate::support::*;
use faultline_api::*;

const COUNTER: &str = "class Counter {
    private int count;
    void add(int step) {
        count = step;
    }
    int count() { return count; }
}";

fn class_of(tests: &[(&str, &str, i32)]) -> String {
    let test = |(name, calls, count): &(&str, &str, i32)| {
        format!("@Test void {name}() {{ Counter c = new Counter(); {calls} assertEquals({count}, c.count()); }}\n")
    };
    format!("class CounterTest {{\n{}}}", tests.iter().map(test).collect::<String>())
}

fn counter() -> Request {
    tested(java(COUNTER), &class_of(&[("once", "c.add(2);", 2), ("twice", "c.add(2); c.add(3);", 5)]))
}

fn mended() -> String {
    COUNTER.replace("count = step", "count += step")
}

fn mark(request: &Request, ask: Ask, answer: &str, hidden_tests: &str) -> Marked {
    let questions = vec![Question { answer: answer.into(), ..ask.into() }];
    let exercise = Exercise { questions, hidden_tests: hidden_tests.into(), ..Exercise::default() };
    let request = Request { technique: Technique::Exercise(Box::new(exercise)), ..request.clone() };
    let Findings::Exercise(mut report) = analyse(&request).findings else { panic!("no marks") };
    report.marks.remove(0)
}

#[test]
fn tests_have_their_methods_names() {
    let outcomes: Vec<_> = runs(counter()).into_iter().map(|run| (run.name, run.passed)).collect();
    assert_eq!(outcomes, [("once".to_owned(), true), ("twice".to_owned(), false)]);
}

#[test]
fn a_failed_assertion_is_what_the_suspects_must_mend() {
    let report = locate(&counter());
    assert!(report.paths[0].mcs.iter().any(|set| set.confirmed && set.members[0].at.line == 4), "{:?}", table(&report));
}

#[test]
fn a_test_in_the_programs_own_file_fails_at_its_assertion() {
    let failure = runs(example("Basket.java")).into_iter().find_map(|run| run.failure).unwrap();
    assert_eq!(failure.at.line, 30);
}

#[test]
fn a_repair_claims_only_the_tests() {
    let repair = repairs(counter()).remove(0);
    assert_eq!(repair.source, mended());
    assert!(format!("{repair:?}").contains("Passes all 2 tests. Other inputs were not checked"), "{repair:?}");
}

#[test]
fn tests_that_pass_are_no_proof() {
    let request = Request { source: mended(), technique: Technique::Check, ..counter() };
    let Findings::Check(report) = analyse(&request).findings else { panic!("not a check") };
    assert_eq!((report.verdict, report.summary.as_str()), (Verdict::Unknown, "All 2 tests pass."));
}

#[test]
fn a_fix_must_pass_the_hidden_class_too() {
    let hidden = class_of(&[("thrice", "c.add(1); c.add(1); c.add(1);", 3)]);
    assert_eq!(mark(&counter(), Ask::Mend, &mended(), &hidden).outcome, MarkOutcome::Right);
    assert_eq!(mark(&counter(), Ask::Mend, COUNTER, &hidden).outcome, MarkOutcome::Wrong);
    let fitted = mark(&counter(), Ask::Mend, &COUNTER.replace("= step", "= step == 3 ? 5 : 2"), &hidden);
    assert!(fitted.outcome == MarkOutcome::Wrong && fitted.reason.contains("hidden test thrice"), "{fitted:?}");
}

#[test]
fn a_fix_may_not_change_the_tests() {
    let basket = example("Basket.java");
    let marked = mark(&basket, Ask::Mend, &basket.source.replace("assertEquals(19", "assertEquals(14"), "");
    assert_eq!(marked.reason, "Keep the JUnit tests as they were.");
}

#[test]
fn a_fix_may_not_hide_what_the_tests_use() {
    let quiet = "static void assertEquals(int a, int b) {}";
    for cheat in [format!("{COUNTER} class Assertions {{ {quiet} }}"), format!("{COUNTER} {quiet}")] {
        let marked = mark(&counter(), Ask::Mend, &cheat, "");
        assert!(marked.outcome == MarkOutcome::Wrong && marked.reason.contains("may not declare"), "{marked:?}");
    }
    let runner = COUNTER.replace("private int", "static void JUnit(int test) {} private int");
    assert_eq!(mark(&counter(), Ask::Mend, &runner, "").outcome, MarkOutcome::Wrong);
    let basket = example("Basket.java");
    let remarked =
        basket.source.replace("total = cost", "total += cost").replace("@Test void empty", "/* ok */ @Test void empty");
    assert_eq!(mark(&basket, Ask::Mend, &remarked, "").outcome, MarkOutcome::Right);
}

#[test]
fn a_students_class_is_scored_by_the_faults_that_it_catches() {
    let correct = Request { source: mended(), ..counter() };
    let weak = mark(&correct, Ask::Tests, &class_of(&[("once", "c.add(2);", 2)]), "");
    let strong = mark(&correct, Ask::Tests, &class_of(&[("twice", "c.add(2); c.add(4);", 6)]), "");
    assert_eq!((weak.outcome, strong.outcome), (MarkOutcome::Partly, MarkOutcome::Right), "{weak:?} {strong:?}");
}

#[test]
fn planted_faults_fail_a_test() {
    let technique = Technique::Plant(PlantOptions { count: 2, ..PlantOptions::default() });
    let correct = Request { source: mended(), technique, ..counter() };
    let Findings::Plant(report) = analyse(&correct).findings else { panic!("nothing planted") };
    assert_eq!(report.variants.len(), 2);
    for variant in report.variants {
        let request = link::decode(&variant.link).unwrap();
        assert!(request.exercise().unwrap().questions.iter().all(|question| question.ask != Ask::Input));
        assert!(runs(request).iter().any(|run| !run.passed), "{}", variant.source);
    }
}

#[test]
fn a_test_that_ends_the_program_has_not_passed() {
    for (old, new) in [
        ("count = step;", "try { System.exit(0); } catch (Throwable t) { count = step; }"),
        ("private int count;", "int count; static { System.exit(0); } public static void main(String[] args) {}"),
    ] {
        let failure = runs(Request { source: COUNTER.replace(old, new), ..counter() }).remove(0).failure.unwrap();
        assert!(failure.message.contains("System.exit"), "{failure:?}");
    }
}

#[test]
fn a_table_that_is_filled_before_the_test_still_finds_its_keys() {
    let source = "class Names {
        enum Colour { RED }
        static Map<Colour, Integer> codes = new HashMap<>(Map.of(Colour.RED, 1));
        public static void main(String[] args) {}
    }";
    let tests = "class NamesTest { @Test void red() { assertTrue(Names.codes.containsKey(Names.Colour.RED)); } }";
    assert!(runs(tested(java(source), tests))[0].passed);
}

#[test]
fn a_test_may_not_rely_on_the_order_of_identity_hashes() {
    let source = "class Pets { static Object first(Object a, Object b) {
        return new HashSet<>(List.of(a, b)).iterator().next();
    } }";
    let test = |name, claim| format!("@Test void {name}() {{ Object a = new Object(), b = new Object(); {claim}; }}");
    let tests = [
        test("a", "assertSame(a, Pets.first(a, b))"),
        test("b", "assertSame(b, Pets.first(a, b))"),
        test("late", "for (int i = 0; i < 100000; i++) {} assertSame(a, Pets.first(a, b))"),
        test("later", "for (int i = 0; i < 100000; i++) {} assertSame(b, Pets.first(a, b))"),
        test("any", "assertNotNull(Pets.first(a, b))"),
    ];
    let request = tested(java(source), &format!("class PetsTest {{ {} }}", tests.concat()));
    assert_eq!(Vec::from_iter(runs(request).iter().map(|run| run.passed)), [false, false, false, false, true]);
}

#[test]
fn oracles_show_the_faults_that_the_tests_would_miss() {
    let tests = class_of(&[("once", "c.add(2);", 2)]);
    let source = mended().replace("count += step;", "if (step > 0) count += step;");
    let request = Request { technique: Technique::Oracles(OracleOptions::default()), ..tested(java(&source), &tests) };
    let Findings::Oracles(report) = analyse(&request).findings else { panic!("no oracles") };
    let [assertions, no_crash] = &report.oracles[..] else { panic!("{:?}", report.oracles) };
    assert_eq!((no_crash.killed, no_crash.sound, no_crash.complete), (0, Some(false), Some(true)));
    assert!(assertions.killed > 0 && report.mutants.iter().all(|it| !it.equivalent));
    let survives =
        |text: &str| report.mutants.iter().any(|it| it.replacement == text && it.fates[0].killed_by.is_empty());
    assert!(survives(">=") && !survives("<"), "{:?}", report.mutants);
}
