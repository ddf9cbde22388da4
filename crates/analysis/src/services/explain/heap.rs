//! Words for what goes wrong on the heap, and inside a library function.

use crate::base::session::Session;
use crate::base::words::counted;
use faultline_exec::{Crash, Freed, Machine, Next};
use faultline_ir::{Instr, SiteId};

pub(super) const LIFE_OF_A_LOCAL: &str = "A local variable ends when its function returns";

/// The library function that the machine's next step calls, if it calls one.
pub(super) fn routine<'p>(machine: &Machine<'p>) -> Option<&'p str> {
    let Next::Instr(&Instr::Library { routine, .. }) = machine.frame().next() else { return None };
    Some(&machine.program.functions[routine].name)
}

/// Completes "line 5 calls strcpy, which ...".
pub(super) fn crashed_inside(session: &Session, crash: Crash) -> String {
    match crash {
        Crash::BadIndex { index, length } => {
            format!("goes to index {index} of an array that has {}", counted(length as usize, "element"))
        }
        Crash::OutsideBlock { index, length, is_cut, made } => {
            format!("goes to index {index}, and {}", extent(session, made, length, is_cut))
        }
        Crash::UseAfterFree(block) => format!("uses {}", history(session, block)),
        Crash::SecondFree(block) => format!("frees {}", history(session, block)),
        Crash::WrongFree(within) => format!("frees a pointer that {}", unfreeable(session, within)),
        Crash::Null if !session.program.semantics().pointers_are_addresses => "uses null as an object".to_owned(),
        Crash::Null => "follows a null pointer".to_owned(),
        Crash::Dangling => "follows a pointer to no live variable".to_owned(),
        Crash::ReadOnly => "writes to a string literal or a `const`, which cannot change".to_owned(),
        Crash::WrongSize => {
            "is given a size that does not fit the elements of its array. Check the `sizeof`".to_owned()
        }
        Crash::DivisionByZero => "divides by 0".to_owned(),
        Crash::BadCast { .. } => {
            "throws ClassCastException. To be sorted without a comparator, a class must implement `Comparable`"
                .to_owned()
        }
        _ => "crashes".to_owned(),
    }
}

pub(super) fn extent(session: &Session, made: SiteId, length: u32, is_cut: bool) -> String {
    let block = format!("the block from line {}", session.places.line(made));
    match (length, is_cut) {
        (0, false) => format!("{block} is empty"),
        (0, true) => format!("{block} is too small for even one element. Check its `sizeof`"),
        (_, false) => format!("{block} has room for only {}", counted(length as usize, "element")),
        (_, true) => {
            format!("{block} has room for only {}. Check its `sizeof`", counted(length as usize, "whole element"))
        }
    }
}

pub(super) fn history(session: &Session, Freed { made, freed }: Freed) -> String {
    let freed = session.places.line(freed);
    match made {
        Some(made) => format!("a block that line {} made and line {freed} freed", session.places.line(made)),
        None => format!("a part of the input that line {freed} freed"),
    }
}

/// Why a pointer cannot be freed. `within` is where the block that it points into was made, if there is one.
pub(super) fn unfreeable(session: &Session, within: Option<SiteId>) -> String {
    match within {
        Some(made) => format!("is not the start of the block from line {}", session.places.line(made)),
        None => "did not come from `malloc`".to_owned(),
    }
}
