//! Checks that the crates depend on each other in one direction only.

use crate::process::Run;
use serde_json::Value;

/// Each crate, and those that it may use outside its tests.
const LAYERS: &[(&str, &[&str])] = &[
    ("syntax", &[]),
    ("ir", &["syntax"]),
    ("exec", &["syntax", "ir"]),
    ("solver", &[]),
    ("encode", &["syntax", "ir", "exec", "solver"]),
    ("api", &[]),
    ("analysis", &["syntax", "ir", "exec", "solver", "encode", "api"]),
    ("draw", &["api"]),
    ("class", &["api"]),
    ("web", &["api", "class", "draw"]),
    ("worker", &["api", "analysis", "draw"]),
    ("faultline", &["api", "analysis", "class", "draw"]),
    ("testkit", &["syntax", "ir", "exec"]),
    ("bench", &["api", "analysis", "class"]),
    ("xtask", &[]),
];

fn short_name(item: &Value) -> &str {
    item["name"].as_str().unwrap().trim_start_matches("faultline-")
}

#[test]
fn dependencies_point_one_way() {
    let metadata = crate::tools::cargo().args(["metadata", "--no-deps", "--format-version", "1"]).read().unwrap();
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert_eq!(packages.len(), LAYERS.len(), "every crate has a layer");
    for package in packages {
        let name = short_name(package);
        let (_, allowed) = LAYERS.iter().find(|(layer, _)| *layer == name).expect(name);
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        for used in dependencies.filter(|used| used["path"].is_string() && used["kind"] != "dev").map(short_name) {
            assert!(allowed.contains(&used), "{name} may not depend on {used}");
        }
    }
}
