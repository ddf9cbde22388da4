//! The gallery's programs, which the build embeds from `examples/`.

use faultline_api::Request;
use faultline_api::order::Order;
use serde::Deserialize;
use std::sync::LazyLock;

/// Each is a file's name, its text, its description and its tests.
const FILES: &[[&str; 4]] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

#[derive(PartialEq, Deserialize)]
pub(crate) struct Example {
    pub(crate) title: String,
    pub(crate) teaches: String,
    order: u32,
    pub(crate) fault: Option<Fault>,
    #[serde(default)]
    pub(crate) request: Request,
}

#[derive(PartialEq, Deserialize)]
pub(crate) struct Fault {
    pub(crate) lines: Vec<u32>,
    pub(crate) explanation: String,
    #[serde(default)]
    fix: Vec<Replacement>,
}

#[derive(PartialEq, Deserialize)]
struct Replacement {
    from: String,
    to: String,
}

impl Fault {
    /// The source with the fault mended, if the fault is still there.
    pub(crate) fn mend(&self, source: &str) -> Option<String> {
        let replace = |text: String, Replacement { from, to }: &Replacement| {
            text.contains(from).then(|| text.replacen(from, to, 1))
        };
        self.fix.iter().try_fold(source.to_owned(), replace).filter(|mended| mended != source)
    }
}

/// In the gallery's order. A first visit opens the first.
pub(crate) fn all() -> &'static [Example] {
    static ALL: LazyLock<Vec<Example>> = LazyLock::new(|| {
        let mut all: Vec<_> = FILES.iter().map(read).collect();
        all.order_by_key(|example| example.order);
        all
    });
    &ALL
}

pub(crate) fn named(file_name: &str) -> Option<&'static Example> {
    all().iter().find(|example| example.request.file_name == file_name)
}

pub(crate) fn with_source(source: &str) -> Option<&'static Example> {
    all().iter().find(|example| example.request.source == source)
}

fn read([name, source, description, tests]: &[&str; 4]) -> Example {
    let mut example: Example = serde_json::from_str(description).unwrap_or_else(|error| panic!("{name}: {error}"));
    example.request.file_name = name.to_string();
    example.request.source = source.replace("\r\n", "\n");
    if !tests.is_empty() {
        example.request.tests = tests.to_string();
    }
    example
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_gallery_opens_with_abs_minus() {
        assert_eq!(super::all()[0].request.file_name, "AbsMinus.java");
    }

    #[test]
    fn every_fix_applies() {
        for example in super::all() {
            if let Some(fault) = example.fault.as_ref().filter(|fault| !fault.fix.is_empty()) {
                assert!(fault.mend(&example.request.source).is_some(), "{}", example.title);
            }
        }
    }
}
