//! The shapes that the entry's arguments can have: how long its arrays are, and which may be null or the same object.

mod assumptions;
mod fields;
mod inner;
mod nodes;
mod object_assumptions;
mod objects;
mod sharing;
mod shorten;
mod symbolic;
mod values;

use crate::base::parameters::extent::{Count, Extent, Source};
use crate::base::parameters::required::{self, Interval, Measure};
use crate::base::parameters::usage;
use crate::base::parameters::{bounding, is_walked};
use crate::base::session::Session;
use faultline_exec::{Case, Datum};
use faultline_ir::{Scalar, Type};
use nodes::{LAST_SHAPE, Linked};
use values::Maker;

/// Neither a precondition nor a declaration can ask for a longer array than this.
const MAX_LENGTH: i128 = 10_000;

#[derive(Clone)]
pub(crate) struct Shapes {
    /// Pointers are addresses, as in C: one may point to a single value, or into another object.
    pointers_are_addresses: bool,
    strings_end_with_zero: bool,
    /// Whether the program looks for the 0 that ends a string.
    reads_strings: bool,
    parameters: Vec<Parameter>,
    fields: Vec<fields::Field>,
    /// For each size that is free to vary, how much it may exceed its least value.
    spans: Vec<u32>,
    /// The pairs of parameters that may be the same object, the earlier one first.
    sharing: Vec<(usize, usize)>,
    /// The fields of Java's objects that hold an array: those of a fixed length, and the others with the one they share.
    fixed_fields: Vec<(String, u32)>,
    growing_fields: Option<(Vec<String>, Size)>,
}

#[derive(Clone)]
struct Parameter {
    name: String,
    ty: Type,
    role: Role,
    is_nullable: bool,
    /// The list or the tree that it leads to, with the dimension that numbers its shapes.
    linked: Option<(Linked, usize)>,
}

#[derive(Clone)]
enum Role {
    Plain,
    /// The object of a method, which is left to start as its class makes it.
    Absent,
    Array(Array),
    /// An integer that gives arrays their length. If it `is_open_below`, it may also be smaller than its least size,
    /// and that size stands for all the smaller values.
    Length {
        size: Size,
        is_open_below: bool,
    },
}

#[derive(Clone)]
struct Array {
    length: Size,
    extent: Option<Extent>,
    rows: Option<Rows>,
    /// Whether it is a C string, so that a 0 follows its elements.
    is_string: bool,
}

#[derive(Clone, Copy)]
struct Rows {
    longest: Size,
    /// The parameter that is every row's length. Without one, rows may differ.
    count: Option<usize>,
}

/// A size, which is `least` plus the extra length that is chosen for its dimension. Without a dimension it is fixed.
#[derive(Clone, Copy)]
struct Size {
    least: i128,
    dimension: Option<usize>,
}

impl Parameter {
    fn shape(&self, extra: &[u32]) -> u32 {
        // The first shape is null, which the object of a method never is.
        self.linked
            .as_ref()
            .map_or(0, |linked| extra[linked.1].max((self.name == "this" && self.ty.part(0).links_to_itself()).into()))
    }
}

impl Size {
    fn value(self, extra: &[u32]) -> i128 {
        self.least + self.dimension.map_or(0, |dimension| extra[dimension].into())
    }

    fn length(self, extra: &[u32]) -> u32 {
        self.value(extra).max(0) as u32
    }
}

impl Shapes {
    pub(crate) fn of(session: &Session) -> Self {
        let (program, function) = (session.program, session.function());
        let parameter = |&id| Parameter {
            name: function.locals[id].name.clone(),
            ty: function.locals[id].ty.clone(),
            role: Role::Plain,
            is_nullable: required::is_nullable(program, function, id),
            linked: None,
        };
        let mut shapes = Self {
            pointers_are_addresses: program.semantics().pointers_are_addresses,
            strings_end_with_zero: program.semantics().strings_end_with_zero,
            reads_strings: usage::reads_strings(program),
            parameters: function.parameters.iter().map(parameter).collect(),
            fields: Vec::new(),
            spans: Vec::new(),
            sharing: sharing::may_be_same(program, function),
            fixed_fields: Vec::new(),
            growing_fields: None,
        };
        let extents: Vec<_> =
            (0..function.parameters.len()).map(|index| Extent::of(program, function, index)).collect();
        for (index, &id) in function.parameters.iter().enumerate() {
            if function.makes_own_object() && index + 1 == function.parameters.len() {
                shapes.parameters[index].role = Role::Absent;
                continue;
            }
            let is_array = match shapes.pointers_are_addresses {
                true => extents[index].is_some() || is_walked(program, function, id),
                false => !objects::is_single(function.locals[id].ty.part(0)),
            };
            if let Some(linked) = Linked::within(&function.locals[id].ty, 2) {
                shapes.parameters[index].linked = Some((linked, shapes.spans.len()));
                shapes.spans.push(LAST_SHAPE);
            }
            if is_array && matches!(&function.locals[id].ty, Type::Pointer(element) if **element != Type::Void) {
                shapes.parameters[index].role = Role::Array(shapes.array(session, index, &extents));
            }
        }
        shapes.fields = function.free_fields.iter().map(|&field| shapes.field(session, field)).collect();
        if !shapes.pointers_are_addresses {
            shapes.size_array_fields(session);
        }
        shapes
    }

    fn size_array_fields(&mut self, session: &Session) {
        let given = self.parameters.iter().filter(|it| !matches!(it.role, Role::Absent)).map(|it| &it.ty);
        let mut names = Vec::new();
        given
            .chain(self.fields.iter().map(|it| &it.ty))
            .for_each(|ty| objects::array_fields(ty, values::MAX_STRUCTS_DEEP, &mut names));
        if !names.is_empty() {
            let lengths = objects::fixed_lengths(session);
            self.fixed_fields = names
                .extract_if(.., |name| lengths.contains_key(name))
                .map(|name| (name.clone(), lengths[&name]))
                .collect();
        }
        if !names.is_empty() {
            self.growing_fields = Some((names, self.size(Interval::ANY, 0)));
        }
    }

    fn array(&mut self, session: &Session, index: usize, extents: &[Option<Extent>]) -> Array {
        let (program, function) = (session.program, session.function());
        let (id, mut extent) = (function.parameters[index], extents[index].clone());
        let element = if let Type::Pointer(element) = &function.locals[id].ty { element } else { &Type::Void };
        let is_string = self.is_text(element)
            && match &mut extent {
                Some(Extent { count: Count::Constant(cells @ 1..), source: Source::Declared })
                    if self.reads_strings =>
                {
                    *cells -= 1;
                    true
                }
                extent => extent.as_ref().is_none_or(|extent| extent.source == Source::Inferred),
            };
        let length = match extent.as_ref().map(|extent| extent.count.linear()) {
            Some(Some((None, length))) if length <= MAX_LENGTH => Size { least: length.max(0), dimension: None },
            Some(Some((Some(count), offset))) if offset.abs() <= MAX_LENGTH => {
                let size = self.count(session, count, extents);
                Size { least: size.least + offset, ..size }
            }
            Some(_) => self.size(Interval::ANY, 0),
            None => {
                let cells = required::interval(program, function, Measure::Length(id));
                self.size(Interval { least: cells.least.saturating_sub(is_string.into()), ..cells }, 0)
            }
        };
        let is_object = !self.pointers_are_addresses && objects::is_single(element.part(0));
        let rows = (matches!(element, Type::Pointer(_) | Type::Array(_, None)) && !is_object).then(|| {
            let count = bounding::row_bound(program, function, index);
            let longest = match count {
                Some(count) => self.count(session, count, extents),
                None => self.size(required::longest_row(program, function, id), 0),
            };
            Rows { longest, count }
        });
        Array { length, extent, rows, is_string }
    }

    /// Makes an integer parameter a length. Its least value is the greatest at which all the arrays that it counts are
    /// empty.
    fn count(&mut self, session: &Session, index: usize, extents: &[Option<Extent>]) -> Size {
        if let Role::Length { size, .. } = self.parameters[index].role {
            return size;
        }
        let tied = extents.iter().flatten().filter_map(|extent| match extent.count.linear()? {
            (Some(count), offset) if count == index && offset.abs() <= MAX_LENGTH => Some((offset, extent.source)),
            _ => None,
        });
        let empty_at = tied.clone().map(|(offset, _)| -offset).min().unwrap_or(0);
        let (function, ty) = (session.function(), self.parameters[index].ty.scalar().unwrap_or(Scalar::INT));
        let required = required::interval(session.program, function, Measure::Value(function.parameters[index]));
        let allowed = required.meet(Interval { least: ty.range().0, most: ty.range().1 });
        let size = self.size(allowed, empty_at);
        let is_open_below = allowed.least < empty_at && tied.clone().any(|(_, source)| source == Source::Valid);
        self.parameters[index].role = Role::Length { size, is_open_below };
        size
    }

    fn size(&mut self, allowed: Interval, floor: i128) -> Size {
        let least = if allowed.least > MAX_LENGTH { floor } else { allowed.least.max(floor) };
        let span = allowed.most.saturating_sub(least).clamp(0, u32::MAX.into()) as u32;
        if span == 0 {
            return Size { least, dimension: None };
        }
        self.spans.push(span);
        Size { least, dimension: Some(self.spans.len() - 1) }
    }

    /// Whether a pointer to this type is a C string.
    fn is_text(&self, element: &Type) -> bool {
        self.strings_end_with_zero && matches!(element, Type::Char(_))
    }

    /// Whether an array of this type, within an argument, is a C string.
    fn holds_text(&self, array: &Type) -> bool {
        self.reads_strings && matches!(array, Type::Array(element, Some(_)) if self.is_text(element))
    }

    /// The same shapes, but with no two arguments the same object.
    pub(crate) fn distinct(&self) -> Self {
        Self { sharing: Vec::new(), ..self.clone() }
    }

    /// How many lengths are free.
    pub(crate) fn dimensions(&self) -> usize {
        self.spans.len()
    }

    /// Supposes that each array has `extra` more elements than it must. Returns the length of the shortest one that
    /// could still be longer.
    pub(crate) fn length_at(&self, extra: u32) -> Option<u32> {
        let sizes = self.arrays().flat_map(|(_, array)| [Some(array.length), array.rows.map(|rows| rows.longest)]);
        let sizes = sizes
            .flatten()
            .chain(self.fields.iter().flat_map(fields::Field::sizes))
            .chain(self.growing_fields.as_ref().map(|it| it.1));
        let growing = sizes.filter(|size| size.dimension.is_some_and(|it| self.spans[it] > extra));
        growing.map(|size| (size.least + i128::from(extra)).max(0) as u32).min()
    }

    /// Supposes that every list and tree has had its shapes up to number `extra`. Returns how many nodes that covers.
    pub(crate) fn nodes_at(&self, extra: u32) -> Option<u32> {
        self.parameters.iter().filter_map(|it| Some(it.linked.as_ref()?.0.nodes_covered(extra.min(LAST_SHAPE)))).min()
    }

    fn arrays(&self) -> impl Iterator<Item = (usize, &Array)> {
        self.parameters.iter().enumerate().filter_map(|(index, parameter)| match &parameter.role {
            Role::Array(array) => Some((index, array)),
            _ => None,
        })
    }

    /// Every choice of extra lengths, one for each dimension, in which the greatest is exactly `level`.
    pub(crate) fn level(&self, level: u32) -> impl Iterator<Item = Vec<u32>> {
        let next = move |extra: &Vec<u32>| {
            let raised = extra.iter().zip(&self.spans).position(|(&more, &span)| more < level.min(span))?;
            Some([&vec![0; raised][..], &[extra[raised] + 1], &extra[raised + 1..]].concat())
        };
        let all = std::iter::successors(Some(vec![0; self.dimensions()]), next);
        all.filter(move |extra| extra.iter().max().copied().unwrap_or(0) == level)
    }

    /// Makes arguments with these extra lengths, and takes their numbers from `number`. No two are the same object, and
    /// all rows of an array are equally long.
    pub(crate) fn case(&self, extra: &[u32], number: &mut dyn FnMut(&Type) -> u64) -> Case {
        let argument = |parameter: &Parameter| match &parameter.role {
            Role::Array(array) => self.elements(parameter, array, array.length.length(extra), extra, number),
            Role::Length { size, .. } => {
                Datum::Scalar(parameter.ty.scalar().unwrap_or(Scalar::INT).truncate(size.value(extra) as u64))
            }
            Role::Absent => Datum::Scalar(0),
            Role::Plain => Maker::new(self, parameter.shape(extra), extra, number).datum(&parameter.ty, 1, &mut 0),
        };
        let arguments = self.parameters.iter().map(argument).collect();
        Case { arguments, globals: self.field_values(extra, number), ..Case::default() }
    }

    /// Like [`Self::case`], but no length exceeds its greatest, and a computed length such as `rows * columns` agrees
    /// with the numbers drawn. Returns `None` if such a length is negative or too long.
    pub(super) fn fitting_case(&self, extra: &[u32], number: &mut dyn FnMut(&Type) -> u64) -> Option<Case> {
        let extra: Vec<_> = extra.iter().zip(&self.spans).map(|(&more, &span)| more.min(span)).collect();
        let mut case = self.case(&extra, number);
        for (index, array) in self.arrays() {
            let Some(extent) = &array.extent else { continue };
            let length = extent.length(&case.arguments).filter(|&length| i128::from(length) <= MAX_LENGTH)?;
            if length != array.length.length(&extra) {
                case.arguments[index] = self.elements(&self.parameters[index], array, length, &extra, number);
            }
        }
        Some(case)
    }

    fn elements(
        &self,
        parameter: &Parameter,
        array: &Array,
        length: u32,
        extra: &[u32],
        number: &mut dyn FnMut(&Type) -> u64,
    ) -> Datum {
        let Type::Pointer(element) = &parameter.ty else { return Datum::Scalar(0) };
        let row = array.rows.map_or(1, |rows| rows.longest.length(extra));
        Maker::new(self, parameter.shape(extra), extra, number).array(element, [length, row], array.is_string)
    }

    /// Whether the length of another argument depends on this one.
    pub(crate) fn is_length(&self, index: usize) -> bool {
        matches!(self.parameters[index].role, Role::Length { .. })
            || self.arrays().any(|(_, array)| array.extent.as_ref().is_some_and(|extent| extent.count.reads(index)))
    }
}
