//! The variables in scope, and their values as text. However big an array is, only its start is read.

use super::objects;
use super::seen::{is_seen, is_shown};
use crate::base::order::Order;
use crate::base::trial::values::shown;
use crate::base::words::cut_short;
use faultline_api::Variable;
use faultline_exec::{Contents, Crash, Datum, Frame, Machine, Object, Origin, Pointer};
use faultline_ir::{Function, FunctionKind, Layout, Local, LocalId, Program, Span, Storage, Type};

pub(super) const UNSET: &str = "?";
/// The most cells that one value shows.
const MAX_CELLS: u32 = 48;
/// A value of more characters than this is folded to its first [`BRIEF_CELLS`].
const LONGEST_WHOLE: usize = 36;
const BRIEF_CELLS: u32 = 5;
/// A string's letters take less room than an array's numbers.
const LETTERS_A_CELL: u32 = 3;
const MAX_VARIABLES: usize = 60;
/// Java's objects are written out to this depth.
const MAX_NESTING: usize = 4;

/// A frame's variables that can be named at `place`, and then the globals. `stored` is the cell that the last step
/// wrote.
pub(super) fn in_scope(machine: &Machine, frame: &Frame, place: Span, stored: Option<Pointer>) -> Vec<Variable> {
    let mut variables = of_frame(machine, frame, place, stored);
    for (id, global) in machine.program.globals.iter().filter(|(_, global)| is_shown(global)) {
        if variables.len() < MAX_VARIABLES && variables.iter().all(|known| known.name != global.name) {
            let held = Held::InMemory(Pointer::to(id.into()));
            variables.push(variable(machine, &global.name, &global.ty, held, stored));
        }
    }
    variables
}

pub(super) fn of_frame(machine: &Machine, frame: &Frame, place: Span, stored: Option<Pointer>) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for (id, local) in visible_locals(machine.program, frame.function, place) {
        if matches!(local.storage, Storage::Temporary | Storage::Bound) {
            continue;
        }
        let variable = variable(machine, &local.name, &local.ty, Held::of(frame, id), stored);
        // An inner declaration hides an outer one.
        match variables.iter_mut().find(|known| known.name == local.name) {
            Some(hidden) => *hidden = variable,
            None => variables.push(variable),
        }
    }
    variables
}

/// The locals that can be named at `place`, with `this` first. A lambda's own object is not what `this` means in it.
pub(super) fn visible_locals<'f>(program: &Program, function: &'f Function, place: Span) -> Vec<(LocalId, &'f Local)> {
    let is_this = |local: &Local| local.name == "this" && !program.classes.is_empty();
    let is_visible = |(_, local): &(LocalId, &Local)| match local.ty.part(0) {
        _ if (!is_seen(program, function) && function.kind != FunctionKind::Initialiser)
            || local.name.contains(' ') =>
        {
            false
        }
        Type::Struct(Layout { class: Some(class), .. }) if is_this(local) => !program.classes[*class].name.is_empty(),
        _ => is_this(local) || (local.scope.start <= place.end && place.start < local.scope.end),
    };
    let mut locals: Vec<_> = function.locals.iter().filter(is_visible).collect();
    locals.order_by_key(|(_, local)| !is_this(local));
    locals
}

#[derive(Clone, Copy)]
pub(crate) enum Held {
    Unset,
    InRegister(u64),
    InMemory(Pointer),
}

impl Held {
    pub(crate) fn of(frame: &Frame, local: LocalId) -> Self {
        match frame.local(local) {
            None => Self::Unset,
            Some(bits) if frame.function.locals[local].storage == Storage::Memory => {
                Self::InMemory(Pointer::from_bits(bits))
            }
            Some(bits) => Self::InRegister(bits),
        }
    }
}

fn variable(machine: &Machine, name: &str, ty: &Type, held: Held, stored: Option<Pointer>) -> Variable {
    let read = |cells| match held {
        Held::Unset => UNSET.to_owned(),
        Held::InRegister(bits) => Reader::new(machine, cells).scalar(bits, ty),
        Held::InMemory(pointer) => Reader::new(machine, cells).at(pointer, ty),
    };
    let value = read(MAX_CELLS);
    let brief = (value.len() > LONGEST_WHOLE).then(|| read(BRIEF_CELLS)).filter(|brief| *brief != value);
    let written = stored.filter(|_| brief.is_some()).and_then(|cell| match (held, ty) {
        (Held::InRegister(bits), _) if ty.part(0).is_object() || objects::contents(machine, bits).is_some() => None,
        (Held::InRegister(bits), Type::Pointer(element)) => {
            element_at(machine, Pointer::from_bits(bits), element, cell)
        }
        (Held::InMemory(start), Type::Array(element, _)) => element_at(machine, start, element, cell),
        _ => None,
    });
    let elements = flat_array(machine, ty, held).map_or(0, |(_, length)| length);
    Variable { name: name.to_owned(), value, was: None, brief, written, elements }
}

/// The first cell and the length of the array of numbers or characters that a variable is, or points to.
pub(crate) fn flat_array(machine: &Machine, ty: &Type, held: Held) -> Option<(Pointer, u32)> {
    let (first, element) = match (held, ty) {
        (Held::InMemory(first), Type::Array(element, _)) => (first, element),
        (Held::InMemory(cell), Type::Pointer(element)) => {
            (Pointer::from_bits(machine.memory().read(cell).ok()?), element)
        }
        (Held::InRegister(bits), Type::Pointer(element)) => (Pointer::from_bits(bits), element),
        _ => return None,
    };
    let object = machine.memory().target(first).ok()?;
    let is_flat =
        [&**element, super::memory::elements(object).0].iter().all(|it| matches!(it, Type::Number(_) | Type::Char(_)));
    let length = (object.cells.len() as u32).checked_sub(first.offset.try_into().ok()?)?;
    is_flat.then_some((first, length))
}

/// The element of an array that holds a cell, if one does: `[57] = 3`.
fn element_at(machine: &Machine, start: Pointer, element: &Type, cell: Pointer) -> Option<String> {
    let stride = element.cells().filter(|&cells| cells > 0 && start.object == cell.object)? as i32;
    let index = (cell.offset - start.offset).div_euclid(stride);
    Some(format!("[{index}] = {}", Reader::new(machine, BRIEF_CELLS).at(start.moved((index * stride).into()), element)))
}

/// The type of an object's elements, if a pointer stands at the start of one.
fn object_elements<'p>(object: &Object<'p>, pointer: Pointer) -> Option<&'p Type> {
    let (element, stride) = super::memory::elements(object);
    (pointer.offset % stride as i32 == 0).then_some(element)
}

/// A place where the running function has only its parameters.
pub(super) fn opening(machine: &Machine) -> Span {
    let function = machine.frame().function;
    function.parameters.last().map_or(function.name_span, |&last| Span::at(function.locals[last].scope.start))
}

pub(super) fn value(machine: &Machine, bits: u64, ty: &Type) -> String {
    Reader::new(machine, MAX_CELLS).scalar(bits, ty)
}

/// A value, of which an array shows only its first few cells.
pub(crate) fn brief_value(machine: &Machine, bits: u64, ty: &Type) -> String {
    Reader::new(machine, BRIEF_CELLS).scalar(bits, ty)
}

/// Writes values in memory as text. It recurses no deeper than their types do, or than [`MAX_NESTING`] objects.
pub(super) struct Reader<'a, 'p> {
    machine: &'a Machine<'p>,
    most_cells: u32,
    cells_left: u32,
    /// The Java objects that are being written, so that a cycle ends.
    open: Vec<Pointer>,
}

impl<'a, 'p> Reader<'a, 'p> {
    pub(super) fn new(machine: &'a Machine<'p>, most_cells: u32) -> Self {
        Self { machine, most_cells, cells_left: most_cells, open: Vec::new() }
    }

    pub(super) fn scalar(&mut self, bits: u64, ty: &Type) -> String {
        let semantics = self.machine.program.semantics();
        let Type::Pointer(element) = ty else { return shown(&Datum::Scalar(bits), ty, semantics) };
        let pointer = Pointer::from_bits(bits);
        let target = self.machine.memory().target(pointer);
        if let (Ok(object), false) = (target, semantics.pointers_are_addresses) {
            self.open.push(pointer);
            let text = self.object(pointer, object);
            self.open.pop();
            return text;
        }
        // Only the outermost pointer is followed past what its type says, since a list may be a circle.
        let element = match (&**element, &target) {
            (Type::Void | Type::Link(_), Ok(object)) if self.cells_left == self.most_cells => {
                object_elements(object, pointer).unwrap_or(element)
            }
            _ => element,
        };
        match target {
            _ if bits == 0 => "null".to_owned(),
            Err(Crash::UseAfterFree(_)) => "freed".to_owned(),
            Err(_) => "dangling".to_owned(),
            Ok(&Object { origin: Origin::Global(id), ty: Type::Void, .. }) => {
                self.machine.program.globals[id].name.clone()
            }
            Ok(_) if element.cells().is_none() => "→ …".to_owned(),
            Ok(object) if Some(object.cells.len() as u32) == element.cells() => {
                format!("→ {}", self.at(pointer, element))
            }
            Ok(_) => format!("→ {}", self.elements(pointer, element, None)),
        }
    }

    /// Writes a Java object by what it is on this run, whatever type its reference has.
    fn object(&mut self, pointer: Pointer, object: &Object) -> String {
        let (program, outer) = (self.machine.program, &self.open[..self.open.len() - 1]);
        let is_too_deep = outer.len() >= MAX_NESTING || outer.contains(&pointer);
        let name = || objects::class_name(program, program.class_of(object.ty));
        match (objects::contents(self.machine, pointer.bits()), object.ty) {
            (Some(Contents::Text(text)), _) => {
                format!("{:?}", cut_short(text.chars(), (LETTERS_A_CELL * self.most_cells) as usize))
            }
            (Some(Contents::Boxed(ty, bits)), _) => self.scalar(bits, ty),
            (Some(Contents::Constant(name, _)), _) => name,
            (Some(Contents::Hidden), _) => match self.machine.memory().message(program, pointer.bits()) {
                Some(message) => format!("{}({})", name(), self.member(message)),
                None => name(),
            },
            _ if is_too_deep => "…".to_owned(),
            (Some(Contents::Items(items)), _) => format!("[{}]", self.listed(&items, |this, &it| this.member(it))),
            (Some(Contents::Entries(entries)), _) => format!("{{{}}}", self.listed(&entries, Self::entry)),
            (None, Type::Struct(layout)) => {
                let fields: Vec<_> = objects::visible_fields(program, layout).collect();
                let fields = self.listed(&fields, |this, field| {
                    format!("{} = {}", field.name, this.at(pointer.moved(field.offset.into()), &field.ty))
                });
                format!("{} {{{fields}}}", name())
            }
            (None, _) => self.elements(pointer, super::memory::elements(object).0, None),
        }
    }

    fn member(&mut self, bits: u64) -> String {
        self.cells_left = self.cells_left.saturating_sub(1);
        self.scalar(bits, &Type::Pointer(Box::new(Type::Void)))
    }

    /// A key that is a plain word needs no quotes.
    fn entry(&mut self, &[key, value]: &[u64; 2]) -> String {
        let key = self.member(key);
        let word = key.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let word = word.filter(|it| it.starts_with(char::is_alphabetic) && it.chars().all(char::is_alphanumeric));
        format!("{}={}", word.unwrap_or(&key), self.member(value))
    }

    fn listed<T>(&mut self, all: &[T], mut each: impl FnMut(&mut Self, &T) -> String) -> String {
        let mut parts = Vec::new();
        for (index, part) in all.iter().enumerate() {
            if self.cells_left == 0 {
                parts.push(format!("… {} more", all.len() - index));
                break;
            }
            parts.push(each(self, part));
        }
        parts.join(", ")
    }

    pub(super) fn at(&mut self, pointer: Pointer, ty: &Type) -> String {
        self.cells_left = self.cells_left.saturating_sub(ty.scalar().is_some().into());
        match ty {
            Type::Array(element, length) => self.elements(pointer, element, *length),
            Type::Struct(layout) => {
                let fields = layout
                    .fields
                    .iter()
                    .map(|field| format!("{}: {}", field.name, self.at(pointer.moved(field.offset.into()), &field.ty)));
                format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
            }
            _ => match self.machine.memory().locate(pointer) {
                Ok((object, index)) if object.is_set(index) => self.scalar(object.cells[index], ty),
                _ => UNSET.to_owned(),
            },
        }
    }

    /// Writes the elements of an array. If no length is given, they run to the end of the object.
    fn elements(&mut self, start: Pointer, element: &Type, length: Option<u32>) -> String {
        let memory = self.machine.memory();
        let is_string = self.machine.program.semantics().strings_end_with_zero && matches!(element, Type::Char(_));
        if is_string && let Ok(text @ [_, ..]) = memory.string(start).as_deref() {
            let shown = &text[..text.len().min((LETTERS_A_CELL * self.most_cells) as usize)];
            return format!("{:?}{}", String::from_utf8_lossy(shown), if shown.len() < text.len() { "…" } else { "" });
        }
        let stride = i128::from(element.cells().unwrap_or(1).max(1));
        let room = memory.target(start).map_or(0, |object| object.cells.len() as i128 - i128::from(start.offset));
        let count = length.map_or(room / stride, i128::from);
        let mut items = Vec::new();
        for index in 0..count {
            if self.cells_left == 0 || index >= self.most_cells.into() {
                items.push(format!("… {} more", count - index));
                break;
            }
            items.push(self.at(start.moved(index * stride), element));
        }
        format!("[{}]", items.join(", "))
    }
}
