//! The supporting files, as tabs beside the program. In an exercise they can be read but not changed.

mod bar;
mod changes;
mod choice;
mod editors;
mod naming;

pub(crate) use bar::{AddFile, FileActions, tabs};
pub(crate) use changes::{add, check_distinct, names, put_back};
pub(crate) use choice::{is_test_class, likeliest_program};
pub(crate) use editors::{editors, return_to_program};
