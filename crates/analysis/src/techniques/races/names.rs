//! Threads, locations and values, as the program's author would write them.

use super::trace::{CellId, Trace};
use crate::base::trial::values;
use faultline_exec::{Datum, Origin, Pointer};
use faultline_ir::{Program, Type};

pub(super) fn thread(id: u32) -> String {
    faultline_api::RaceReport::thread_name(id)
}

#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub(super) program: &'a Program,
    pub(super) trace: &'a Trace,
}

impl<'a> Names<'a> {
    /// `total`, `grid[1][2]`, `accounts[0].balance`.
    pub(super) fn cell(self, id: CellId) -> String {
        self.path(id).0
    }

    pub(super) fn cells(self, ids: &[CellId]) -> Vec<String> {
        ids.iter().map(|&id| self.cell(id)).collect()
    }

    pub(super) fn at(self, pointer: Pointer) -> Option<String> {
        self.trace.cells.get_index_of(&pointer).map(|id| self.cell(id as CellId))
    }

    /// What a location holds, if that is a number.
    pub(super) fn value(self, id: CellId, bits: u64) -> Option<String> {
        let ty = self.path(id).1.filter(|ty| matches!(ty, Type::Number(_) | Type::Char(_)))?;
        Some(values::shown(&Datum::Scalar(bits), ty, self.program.semantics()))
    }

    fn path(self, id: CellId) -> (String, Option<&'a Type>) {
        let Some((pointer, cell)) = self.trace.cells.get_index(id as usize) else { return Default::default() };
        let mut offset = pointer.offset as u32;
        let (mut name, mut ty) = match cell.origin {
            Origin::Global(id) => (self.program.globals[id].name.clone(), &self.program.globals[id].ty),
            Origin::Local(function, local) => {
                let local = &self.program.functions[function].locals[local];
                (local.name.clone(), &local.ty)
            }
            _ if let Some((line, ty)) = &cell.block => (format!("(block from line {line})"), ty),
            Origin::Input | Origin::Allocated(_) => return (format!("input {}[{offset}]", pointer.object.0), None),
        };
        loop {
            match ty {
                Type::Array(element, _) => {
                    // The length of a row may be known only on the run. Cells are then numbered straight through.
                    let Some(stride) = element.cells().filter(|&cells| cells > 0) else {
                        return (format!("{name}[cell {offset}]"), Some(ty.cell(offset)));
                    };
                    name += &format!("[{}]", offset / stride);
                    (ty, offset) = (element, offset % stride);
                }
                Type::Struct(layout) => {
                    let Some(field) = layout.fields.iter().rfind(|field| field.offset <= offset) else { break };
                    name += &format!(".{}", field.name);
                    (ty, offset) = (&field.ty, offset - field.offset);
                }
                _ => break,
            }
        }
        (name, Some(ty))
    }
}
