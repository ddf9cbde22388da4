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
