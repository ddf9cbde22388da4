//! The ways in which a fix could change what JUnit's tests do, and not what they are about.

use super::contract::without_spaces;
use crate::base::session::Session;
use crate::base::words::words;
use faultline_api::is_unit_tests;
use faultline_syntax::TEST_ENTRY;
use faultline_syntax::ast::Unit;
use std::collections::BTreeSet;

/// Says how a fix has tampered with the tests, if it has.
pub(super) fn tampering(session: &Session, fix: &str, hidden_tests: &str) -> Option<String> {
    if session.program.tests.is_empty() && !is_unit_tests(hidden_tests) {
        return None;
    }
    let source = session.places.source;
    let (original, fixed) = (session.parse(source), session.parse(fix));
    if !original.test_code.is_empty() && own_tests(&original, source) != own_tests(&fixed, fix) {
        return Some("Keep the JUnit tests as they were.".to_owned());
    }
    // All classes share one namespace here, so a new one would hide the library's from the tests.
    let in_own_file = original.test_code.iter().map(|span| span.text(source));
    let tests =
        session.request.supporting.iter().map(|file| file.source.as_str()).chain([hidden_tests]).chain(in_own_file);
    let mentioned: BTreeSet<_> = tests.flat_map(words).collect();
    let is_used = |name: &&str| mentioned.contains(name) || name.starts_with("Assert") || *name == TEST_ENTRY;
    let known = names(&original, source);
    let hiding = names(&fixed, fix).into_iter().filter(|name| !known.contains(name)).find(is_used)?;
    Some(format!("A fix may not declare `{hiding}`, which the tests use."))
}

/// The tests that stand in a source itself, without their comments and layout.
fn own_tests(unit: &Unit, source: &str) -> String {
    let is_test = |offset: u32| {
        let holds = |span: &faultline_syntax::Span| (span.start..span.end).contains(&offset);
        unit.test_code.iter().any(holds) && !unit.comments.iter().any(holds)
    };
    without_spaces(&source.char_indices().filter(|it| is_test(it.0 as u32)).map(|it| it.1).collect::<String>())
}

/// The classes of a source, and those of its methods that are named like JUnit's.
fn names<'u>(unit: &'u Unit, source: &str) -> BTreeSet<&'u str> {
    let classes =
        unit.classes.iter().filter(|it| (it.span.start as usize) < source.len()).map(|it| it.name.text.as_str());
    let methods = unit.functions().map(|it| it.name.text.as_str());
    let methods = methods.filter(|name| name.starts_with("assert") || ["fail", TEST_ENTRY].contains(name));
    classes.chain(methods).filter(|name| !name.is_empty()).collect()
}
