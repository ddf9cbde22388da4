//! Which parts of an input may be taken away, and what must change with them.

use super::{Role, Shapes};
use faultline_exec::{Case, Datum};
use faultline_ir::Type;

/// What goes with an array when it loses elements.
#[derive(Default)]
pub(crate) struct Together {
    /// The other parameters of the same length, which lose the same elements.
    pub(crate) arrays: Vec<usize>,
    /// The parameter that gives their length.
    pub(crate) length: Option<usize>,
    pub(crate) least: usize,
}

impl Shapes {
    /// It is `None` unless the parameter is an array whose length is free, or follows from one other parameter.
    pub(crate) fn shortened_together(&self, index: usize) -> Option<Together> {
        let Role::Array(array) = &self.parameters[index].role else { return None };
        let least = array.length.least.max(0) as usize;
        let Some(extent) = &array.extent else { return Some(Together { least, ..Together::default() }) };
        let length = extent.count.linear()?.0?;
        let mut arrays = Vec::new();
        for (other, array) in self.arrays() {
            match &array.extent {
                _ if array.rows.is_some_and(|rows| rows.count == Some(length)) => return None,
                Some(theirs) if other != index && theirs.count == extent.count => arrays.push(other),
                Some(theirs) if other != index && theirs.count.reads(length) => return None,
                _ => {}
            }
        }
        Some(Together { arrays, length: Some(length), least })
    }

    /// Whether a list of these elements inside a parameter may lose some. The arrays inside objects keep their lengths,
    /// which their other fields often rely on.
    pub(crate) fn can_shorten_within(&self, index: usize, element: &Type) -> bool {
        let is_text = *element == Type::STRING_UNIT || (self.strings_end_with_zero && matches!(element, Type::Char(_)));
        let has_free_rows =
            matches!(&self.parameters[index].role, Role::Array(it) if it.rows.is_some_and(|it| it.count.is_none()));
        is_text || (has_free_rows && element.scalar().is_some())
    }

    /// Whether a parameter may be what it is in a case, as far as null goes.
    pub(crate) fn allows(&self, case: &Case, index: usize) -> bool {
        let parameter = &self.parameters[index];
        case.arguments[index] != Datum::Scalar(0)
            || parameter.is_nullable
            || parameter.shape(&vec![0; self.spans.len()]) == 0
    }
}
