//! Between the bytes that C counts, as on x86-64, and the cells that memory is made of.

use crate::{Scalar, Type};

/// How many cells of a value are compared to tell whether a pointer may be read as pointing to it.
const COMPARED_CELLS: u32 = 16;

impl Type {
    /// What `sizeof` gives. It is 0 for a type without a fixed size.
    pub fn bytes(&self) -> u64 {
        self.bytes_and_alignment().0
    }

    fn bytes_and_alignment(&self) -> (u64, u64) {
        match self {
            Self::Array(element, length) => {
                let (bytes, alignment) = element.bytes_and_alignment();
                (bytes.saturating_mul(length.unwrap_or(0).into()), alignment)
            }
            Self::Struct(layout) => (layout.bytes, layout.alignment),
            _ => {
                let bytes = self.scalar().map_or(0, |scalar| scalar.bits().div_ceil(8)).into();
                (bytes, bytes.max(1))
            }
        }
    }

    /// Where each of these fields starts, in bytes, and then the size and the alignment of their struct.
    pub(crate) fn lay_out<'t>(fields: impl Iterator<Item = &'t Type>) -> (Vec<u64>, u64, u64) {
        let (mut starts, mut end, mut widest) = (Vec::new(), 0u64, 1);
        for (bytes, alignment) in fields.map(Self::bytes_and_alignment) {
            let start = end.next_multiple_of(alignment);
            starts.push(start);
            (end, widest) = (start + bytes, widest.max(alignment));
        }
        (starts, end.next_multiple_of(widest), widest)
    }

    /// How many cells lie wholly within so many bytes, if values of this type are laid end to end.
    pub fn cells_within(&self, bytes: u64) -> u64 {
        let (Some(cells), size @ 1..) = (self.cells(), self.bytes()) else { return 0 };
        let rest = bytes % size;
        let of_the_last = match self {
            Self::Array(element, _) => element.cells_within(rest),
            Self::Struct(layout) if rest > 0 => {
                let (starts, ..) = Self::lay_out(layout.fields.iter().map(|field| &field.ty));
                let fitting = |(field, start): (&crate::Field, u64)| {
                    field.ty.cells_within(rest.saturating_sub(start).min(field.ty.bytes()))
                };
                layout.fields.iter().zip(starts).map(fitting).sum()
            }
            _ => 0,
        };
        (bytes / size).saturating_mul(cells.into()).saturating_add(of_the_last)
    }

    /// Whether the cells from `offset` on, among values of this type, can be read as an `other` without splitting or
    /// joining any of them.
    pub fn can_be_read_as(&self, offset: u32, other: &Type) -> bool {
        let kind = |ty: &Type| ty.scalar().map(|it| (it.bits(), it.is_floating(), it == Scalar::Pointer));
        let compared = other.cells().unwrap_or(1).min(COMPARED_CELLS);
        (0..compared).all(|cell| kind(self.cell(offset.saturating_add(cell))) == kind(other.cell(cell)))
    }
}
