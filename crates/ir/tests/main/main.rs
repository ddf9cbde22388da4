//! Lowering: the shapes that it makes, what it says about mistakes, and its limits.

mod contracts;
mod entry;
mod limits;
mod messages;
mod shapes;

use faultline_ir::{Dialect, listing};
use faultline_testkit::lower;

/// Compares the listing of a program with `expected`, whatever the indentation.
#[track_caller]
fn check(dialect: Dialect, source: &str, expected: &str) {
    let actual = listing(&lower(source, dialect).0);
    assert!(actual.trim().lines().map(str::trim).eq(expected.trim().lines().map(str::trim)), "\n{actual}");
}
