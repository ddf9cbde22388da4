//! The parser, through its public interface.

mod declarations;
mod expressions;
mod limits;
mod macros;
mod mistakes;
mod places;
mod show;
mod statements;

use faultline_syntax::ast::{Function, Item, Stmt, Unit};
use faultline_syntax::{Dialect, parse};

/// Parses a source that must have no errors.
#[track_caller]
fn clean(source: &str, dialect: Dialect) -> Unit {
    let (unit, diagnostics) = parse(source, dialect);
    assert!(diagnostics.iter().all(|diagnostic| !diagnostic.is_error()), "{source}\n{diagnostics:#?}");
    unit
}

fn functions(unit: &Unit) -> Vec<&Function> {
    unit.items
        .iter()
        .filter_map(|item| if let Item::Function(function) = item { Some(function) } else { None })
        .collect()
}

/// The statements of the last function.
fn body(unit: &Unit) -> &[Stmt] {
    &functions(unit).last().unwrap().body.as_ref().unwrap().statements
}
