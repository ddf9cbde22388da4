//! `link` and `open`.

use crate::{Desk, assert_has, files_in, repository};
use faultline_api::link;
use serde_json::Value;
use std::fs;

const ANALYSIS: &str = "locate Minimum.java --input 'tab = [3, 2, 1, 0]' --unwind 3 --trust 8 --deviations 1";

#[test]
fn a_link_and_a_saved_file_give_the_same_report() {
    let desk = Desk::new();
    let report = desk.json(ANALYSIS, 1);
    let link = desk.out(&format!("link {ANALYSIS} --base 'https://example.org/course/#old'"), 0);
    assert!(link.starts_with("https://example.org/course/#v1/"), "{link}");
    desk.write("link.txt", &link);
    desk.out(&format!("link {ANALYSIS} --save saved.json"), 0);
    for form in [link.as_str(), "link.txt", "saved.json"] {
        assert_eq!(desk.json(&format!("open '{form}'"), 1), report, "{form}");
    }
    desk.refuses("locate saved.json", "saved analysis");
}

#[test]
fn each_bad_link_has_its_own_message() {
    let desk = Desk::new();
    let link = desk.out(&format!("link {ANALYSIS}"), 0);
    desk.refuses(&format!("open '{}'", &link[..100]), "cut off");
    desk.refuses(&format!("open '{}'", link.replace("#v1/", "#v2/")), "newer version");
    desk.refuses("open https://example.org/", "not a Faultline link");
    desk.refuses("open AbsMinus.java", "not an analysis");
}

#[test]
fn a_long_link_comes_with_a_warning() {
    let desk = Desk::new();
    let numbers: String = (0..2000u32).map(|n| format!("{} ", n.wrapping_mul(2_654_435_761))).collect();
    desk.write("numbers.txt", numbers);
    assert_has(&desk.run("link run Middle.c --stdin numbers.txt").err, "--save");
    assert_eq!(desk.run("link run Middle.c").err, "");
}

/// Later versions may add fields, but must keep every one that was stored.
fn is_within(stored: &Value, read: &Value) -> bool {
    match (stored, read) {
        (Value::Object(fields), _) => fields.iter().all(|(name, value)| is_within(value, &read[name])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        _ => stored == read,
    }
}

#[test]
fn every_kept_link_opens_whole() {
    let kept = files_in(&repository().join("tests/links"));
    let links: Vec<_> = kept.iter().filter(|path| path.extension().is_some_and(|end| end == "link")).collect();
    assert!(!links.is_empty());
    let desk = Desk::new();
    for path in links {
        let link = fs::read_to_string(path).unwrap();
        let file = fs::read_to_string(path.with_extension("faultline.json")).unwrap();
        let request = link::decode(&link).unwrap();
        assert_eq!(link::from_file(&file).as_ref(), Ok(&request), "{path:?}");

        let mut stored: Value = serde_json::from_str(&file).unwrap();
        stored.as_object_mut().unwrap().remove("faultline");
        assert!(is_within(&stored, &serde_json::to_value(&request).unwrap()), "{path:?}");
        assert_eq!(desk.json(&format!("open '{link}'"), 1)["complete"], true, "{path:?}");
    }
}
