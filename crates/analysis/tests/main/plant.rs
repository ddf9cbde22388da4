//! Planted faults are real, different, and the same for the same seed.

use crate::support::*;
use faultline_api::*;
use std::collections::BTreeSet;

fn planting(request: Request, count: u32, seed: u64) -> Request {
    Request { technique: Technique::Plant(PlantOptions { count, ..PlantOptions::default() }), seed, ..request }
}

fn variants(request: &Request) -> Vec<Variant> {
    let Findings::Plant(report) = analyse(request).findings else { panic!("nothing planted") };
    report.variants
}

#[test]
fn each_variant_differs_on_its_line_and_fails() {
    let original = example("Distance.java");
    let planted = variants(&planting(original.clone(), 10, 1));
    assert_eq!(planted.iter().map(|variant| &variant.source).collect::<BTreeSet<_>>().len(), 10);
    for variant in &planted {
        let lines = original.source.lines().zip(variant.source.lines()).zip(1..);
        assert_eq!(lines.filter(|((old, new), _)| old != new).map(|it| it.1).collect::<Vec<u32>>(), [variant.line]);
        let exercise = link::decode(&variant.link).unwrap();
        assert_eq!(exercise.source, variant.source);
        assert!(!runs(given(exercise, &variant.input.to_string()))[0].passed, "{}", variant.source);
    }
    assert_eq!(variants(&planting(original.clone(), 10, 1)), planted);
    assert_ne!(variants(&planting(original, 10, 2)), planted);
}

#[test]
fn a_program_without_a_contract_is_its_own_reference() {
    let source = "int half(int n) {\n  return n / 2;\n}";
    let planted = variants(&planting(c(source), 1, 0));
    assert_eq!(link::decode(&planted[0].link).unwrap().reference, source);
}

#[test]
fn too_few_variants_and_a_faulty_original_are_said() {
    let report = analyse(&planting(c("//@ ensures \\result == n;\nint same(int n) { return n; }"), 50, 0));
    assert!(report.cut.unwrap().starts_with("Only "));
    assert!(refusal(&planting(example("AbsMinus.java"), 1, 0)).contains("already fails"));
}

fn sealed(request: Request, count: u32) -> Vec<Variant> {
    let options = PlantOptions { count, sealed: true, ..PlantOptions::default() };
    variants(&Request { technique: Technique::Plant(options), ..request })
}

fn mark_of_fix(variant: &Variant, fix: &str, hidden_tests: &str) -> Marked {
    let mut key = link::decode(&variant.key).unwrap();
    let exercise = key.exercise_mut().unwrap();
    (exercise.questions.last_mut().unwrap().answer, exercise.hidden_tests) = (fix.into(), hidden_tests.into());
    let Findings::Exercise(mut report) = analyse(&key).findings else { panic!("no marks") };
    report.marks.pop().unwrap()
}

#[test]
fn one_mended_source_fits_only_its_own_variant() {
    let source = "#include <stdio.h>\n#define FREE 30\nint main(void) {\n  int minutes;\n  scanf(\"%d\", &minutes);\n  \
        int fee = 0;\n  if (minutes > FREE)\n    fee = minutes - FREE;\n  printf(\"fee %d\\n\", fee);\n}";
    let planted = sealed(tested(c(source), "stdin,output\n10,fee 0\n50,fee 20"), 4);
    let solution = |variant: &Variant| link::decode(&variant.key).unwrap().reference;
    for (variant, other) in planted.iter().zip(planted.iter().cycle().skip(1)) {
        // A fault in the constant itself leaves it as it was.
        assert_eq!(solution(variant).contains("FREE 30"), variant.line == 2, "{}", solution(variant));
        assert!(solution(variant).contains("\"fee %d"));
        let mark = mark_of_fix(variant, &solution(variant), "stdin,output\n90,fee 60");
        assert_eq!(mark.outcome, MarkOutcome::Right, "{mark:?}");
        assert!(mark_of_fix(variant, &solution(other), "").reason.contains("not a fix of your variant"));
        assert_eq!(link::decode(&variant.link).unwrap().reference, "");
    }
}

#[test]
fn all_variants_ask_the_same_and_a_class_may_share_a_fault() {
    let asked = |variant: &Variant| link::decode(&variant.link).unwrap().exercise().unwrap().questions.len();
    assert!(variants(&planting(example("lessons/Spread.java"), 40, 0)).iter().all(|variant| asked(variant) == 3));
    let planted = sealed(c("//@ ensures \\result == -n;\nint minus(int n) { return 0 - n; }"), 30);
    assert_eq!(planted.iter().map(|variant| &variant.source).collect::<BTreeSet<_>>().len(), 30);
}

#[test]
fn a_variant_with_only_tests_has_a_reference_to_judge_other_inputs() {
    let source = "int twice(int n) {\n  return n + n;\n}";
    let planted = variants(&planting(tested(c(source), "n, expected\n3, 6"), 1, 0));
    assert_eq!(link::decode(&planted[0].link).unwrap().reference, source);
}

#[test]
fn a_name_that_a_supporting_file_knows_is_kept() {
    let source = "extern int bonus;\nint score(int n) {\n  int total = n + bonus;\n  return total;\n}";
    let helper = "// It makes a total.\nint bonus = 2;\nint score(int n);\nint twice(int n) { return 2 * score(n); }";
    let supporting = vec![SupportingFile { name: "helper.c".into(), source: helper.into() }];
    let planted = sealed(tested(Request { supporting, ..c(source) }, "n, expected\n3, 5"), 2);
    assert_eq!(planted.len(), 2);
    for Variant { source, .. } in planted {
        assert!(source.contains("int score(") && source.contains("int total_"), "{source}");
    }
}
