//! What one variable or one node holds, slot by slot. Of a long array, only the elements that matter are read.

use super::nodes::{cells_of, elements, is_constant, node_at};
use super::{Moment, is_pointer};
use crate::base::order::Order;
use crate::base::words::cut_short;
use crate::services::steps::{objects, variables};
use faultline_api::{BoxForm, BoxRole, Content, MemoryBox, Slot};
use faultline_exec::{Crash, Object, Origin, Pointer};
use faultline_ir::Type;

/// An array of up to this many elements is shown whole.
const WHOLE_ARRAY: usize = 16;
/// A longer one shows this many at its start, and at most this many more for each reason to look at one.
const NOTABLE: usize = 4;
const MAX_FIELDS: usize = 20;
const MAX_LETTERS: usize = 40;
/// Of an array that is written as one value.
const INLINE_CELLS: u32 = 6;
/// Of a string or a collection of Java's.
const VALUE_CELLS: u32 = 12;

/// A slot whose pointer has not been tied to a box yet.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) slot: Slot,
    pub(super) points_to: Option<Pointer>,
    /// The first cell that it shows, and how many it shows.
    pub(super) cells: Option<(Pointer, usize)>,
}

impl Draft {
    pub(super) fn gap(count: usize) -> Self {
        Self { slot: Slot { content: Content::Gap(count), ..Slot::default() }, ..Self::default() }
    }
}

pub(super) struct DraftBox {
    pub(super) outline: MemoryBox,
    pub(super) drafts: Vec<Draft>,
}

impl Moment<'_> {
    /// `pointed` is where the variables point.
    pub(super) fn node(&self, node: Pointer, pointed: &[Pointer]) -> DraftBox {
        let mut outline = MemoryBox { key: node.bits(), ..MemoryBox::default() };
        let mut drafts = Vec::new();
        let Some(object) = self.now.memory().object(node.object) else { return DraftBox { outline, drafts } };
        let ((element, stride), name) = (elements(object), self.variable_name(object));
        outline.is_new = self.before.memory().object(node.object).is_none();
        outline.role = if name.is_some() { BoxRole::Variable } else { BoxRole::Allocated };
        outline.title = name.unwrap_or_default().to_owned();
        let count = object.cells.len() / stride;
        if let Type::Struct(layout) = element {
            outline.kind = match layout.class {
                Some(class) => objects::class_name(self.now.program, class),
                None => layout.name.trim_start_matches("struct ").to_owned(),
            };
            outline.title = name.unwrap_or(&outline.kind).to_owned();
            if count > 1 {
                outline.title += &format!("[{}]", node.offset as usize / stride);
            }
            match self.collection(node) {
                Some(elements) => drafts = elements,
                None => self.add_value(&mut drafts, String::new(), node, element, pointed),
            }
        } else if *element == Type::Void {
            let content = Content::Text("without a type".to_owned());
            drafts.push(Draft { slot: Slot { content, ..Slot::default() }, ..Draft::default() });
        } else if self.is_text(element) {
            drafts.push(self.in_memory(String::new(), node, element, object.cells.len()));
        } else {
            if element.scalar().is_some() && !is_pointer(element) {
                outline.form = BoxForm::Strip;
            }
            self.add_elements(&mut drafts, "", node, element, count, pointed);
        }
        if drafts.len() > MAX_FIELDS {
            drafts.truncate(MAX_FIELDS);
            drafts.push(Draft::gap(0));
        }
        if outline.title.is_empty() {
            outline.title = match count {
                _ if self.is_text(element) => "text",
                0 | 1 if object.is_block() => "block",
                _ => "array",
            }
            .to_owned();
        }
        DraftBox { outline, drafts }
    }

    fn variable_name(&self, object: &Object) -> Option<&str> {
        match object.origin {
            Origin::Global(id) => Some(&self.now.program.globals[id].name),
            Origin::Local(function, id) => Some(&self.now.program.functions[function].locals[id].name),
            _ => None,
        }
    }

    /// Whether an array of these is a string.
    pub(super) fn is_text(&self, element: &Type) -> bool {
        matches!(element, Type::Char(_)) && self.now.program.semantics().strings_end_with_zero
    }

    /// Flattens a value into slots. It recurses no deeper than the type does.
    fn add_value(&self, drafts: &mut Vec<Draft>, name: String, start: Pointer, ty: &Type, pointed: &[Pointer]) {
        match ty {
            _ if drafts.len() > MAX_FIELDS => {}
            Type::Struct(layout) => {
                for field in objects::visible_fields(self.now.program, layout) {
                    let name = if name.is_empty() { field.name.clone() } else { format!("{name}.{}", field.name) };
                    self.add_value(drafts, name, start.moved(field.offset.into()), &field.ty, pointed);
                }
            }
            Type::Array(element, Some(count)) if element.scalar().is_none() || is_pointer(element) => {
                self.add_elements(drafts, &name, start, element, *count as usize, pointed);
            }
            _ => drafts.push(self.in_memory(name, start, ty, ty.cells().unwrap_or(1) as usize)),
        }
    }

    fn add_elements(
        &self,
        drafts: &mut Vec<Draft>,
        name: &str,
        start: Pointer,
        element: &Type,
        count: usize,
        pointed: &[Pointer],
    ) {
        let (stride, mut next) = (element.cells().unwrap_or(1).max(1) as usize, 0);
        for index in self.notable(start, element, stride, count, pointed) {
            if index > next {
                drafts.push(Draft::gap(index - next));
            }
            self.add_value(drafts, format!("{name}[{index}]"), start.moved((index * stride) as i128), element, pointed);
            next = index + 1;
        }
    }

    /// The indices to show, in order: both ends, what changed, what is pointed to, and the first pointers in use.
    fn notable(&self, start: Pointer, element: &Type, stride: usize, count: usize, pointed: &[Pointer]) -> Vec<usize> {
        if count <= WHOLE_ARRAY {
            return (0..count).collect();
        }
        let at = |index: usize| start.moved((index * stride) as i128);
        let mut indices: Vec<_> = (0..NOTABLE).chain([count - 1]).collect();
        if self.before.memory().object(start.object).is_some() {
            indices.extend((0..count).find(|&index| self.has_changed(at(index), stride)));
        }
        let inside = pointed.iter().filter(|it| (start..at(count)).contains(it));
        indices.extend(inside.take(NOTABLE).map(|it| (it.offset - start.offset) as usize / stride));
        if is_pointer(element) {
            let is_used = |&index: &usize| self.now.memory().read(at(index)).is_ok_and(|bits| bits != 0);
            indices.extend((0..count).filter(is_used).take(NOTABLE));
        }
        indices.order();
        indices.dedup();
        indices
    }

    /// One slot for some cells: a scalar, a string, or an array of plain values.
    pub(super) fn in_memory(&self, name: String, start: Pointer, ty: &Type, cells: usize) -> Draft {
        let element = if let Type::Array(element, _) = ty { element } else { ty };
        let mut draft = self.scalar(name, cell(&self.now, start).filter(|_| ty.scalar().is_some()), ty);
        if self.is_text(element) && cells > 1 {
            draft.slot.content = self.string(start, cells);
        } else if ty.scalar().is_none() {
            draft.slot.content = Content::Text(variables::Reader::new(&self.now, INLINE_CELLS).at(start, ty));
        }
        draft.slot.is_changed |= self.has_changed(start, cells);
        Draft { cells: Some((start, cells)), ..draft }
    }

    pub(super) fn scalar(&self, name: String, bits: Option<u64>, ty: &Type) -> Draft {
        let pointer = bits.filter(|_| is_pointer(ty)).map(Pointer::from_bits);
        if let Some(value) = pointer.filter(|&pointer| objects::is_value(&self.now, pointer)) {
            return self.value(name, value.bits(), ty);
        }
        let content = match (bits, pointer) {
            (None, _) => Content::Unset,
            (_, Some(pointer)) => self.without_arrow(pointer),
            (Some(bits), None) => Content::Text(variables::value(&self.now, bits, ty)),
        };
        let points_to = pointer.filter(|&pointer| node_at(&self.now, pointer).is_some());
        // A pointer keeps its bits when its object dies, and yet that is the step's news.
        let is_changed = matches!(content, Content::Freed | Content::Dangling)
            && pointer.is_some_and(|pointer| self.before.memory().object(pointer.object).is_some());
        Draft { slot: Slot { name, content, is_reference: is_reference(ty), is_changed }, points_to, cells: None }
    }

    /// A list or a `StringBuilder` changes while the reference to it stays the same.
    fn value(&self, name: String, bits: u64, ty: &Type) -> Draft {
        let text = variables::Reader::new(&self.now, VALUE_CELLS).scalar(bits, ty);
        let is_changed = objects::contents(&self.before, bits).is_some_and(|old| {
            Some(old) != objects::contents(&self.now, bits)
                || text != variables::Reader::new(&self.before, VALUE_CELLS).scalar(bits, ty)
        });
        Draft { slot: Slot { name, content: Content::Text(text), is_reference: false, is_changed }, ..Draft::default() }
    }

    /// What a pointer shows if no arrow is drawn for it.
    fn without_arrow(&self, pointer: Pointer) -> Content {
        let object = match self.now.memory().target(pointer) {
            Ok(object) => object,
            Err(Crash::Null) => return Content::Null,
            Err(Crash::UseAfterFree(_)) => return Content::Freed,
            Err(_) => return Content::Dangling,
        };
        let is_constant = is_constant(&self.now, object);
        let text = match usize::try_from(pointer.offset) {
            _ if is_constant && object.cells.is_empty() => self.variable_name(object).unwrap_or_default(),
            Err(_) => "before start",
            Ok(offset) if offset >= object.cells.len().max(1) => "past end",
            Ok(offset) if is_constant => return self.string(pointer, object.cells.len() - offset),
            Ok(_) => "→ …",
        };
        Content::Text(text.to_owned())
    }

    /// A string that runs into cells that were never written ends in `?`.
    fn string(&self, start: Pointer, cells: usize) -> Content {
        let read = |index: usize| cell(&self.now, start.moved(index as i128));
        let codes: Vec<_> = (0..cells.min(4 * MAX_LETTERS + 1)).map_while(read).take_while(|&code| code != 0).collect();
        let is_unfinished = codes.len() < cells && read(codes.len()).is_none();
        if is_unfinished && codes.is_empty() {
            return Content::Unset;
        }
        let text = match self.now.program.semantics().strings_end_with_zero {
            true => String::from_utf8_lossy(&codes.iter().map(|&code| code as u8).collect::<Vec<_>>()).into_owned(),
            false => codes.iter().map(|&code| char::from_u32(code as u32).unwrap_or('\u{fffd}')).collect(),
        };
        Content::Text(format!("{:?}{}", cut_short(text.chars(), MAX_LETTERS), if is_unfinished { "?" } else { "" }))
    }

    fn has_changed(&self, start: Pointer, cells: usize) -> bool {
        (0..cells).map(|index| start.moved(index as i128)).any(|at| cell(&self.now, at) != cell(&self.before, at))
    }

    pub(super) fn node_has_changed(&self, node: Pointer) -> bool {
        self.now.memory().object(node.object).is_some_and(|object| self.has_changed(node, cells_of(object, node).len()))
    }
}

/// What a cell holds, if it has been written.
fn cell(machine: &faultline_exec::Machine, at: Pointer) -> Option<u64> {
    let (object, index) = machine.memory().locate(at).ok()?;
    object.is_set(index).then(|| object.cells[index])
}

/// A pointer to anything but characters.
fn is_reference(ty: &Type) -> bool {
    is_pointer(ty) && !matches!(ty, Type::Pointer(target) if matches!(**target, Type::Char(_)))
}
