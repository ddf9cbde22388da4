//! Java's strings, boxes and collections as the values that they stand for, and not as their insides.
//!
//! The library's classes keep their contents in fields of agreed names, which are read here.

use crate::{Machine, Memory, Object, Pointer, show};
use faultline_ir::{Program, Scalar, Spelt, Type};

/// A view is followed through this many others, and a value is spelt to this depth.
const MAX_DEPTH: usize = 6;

/// What an object of the library holds. References are given by their bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents<'p> {
    Text(String),
    /// The value lies in the object's first cell.
    Boxed(&'p Type, u64),
    /// A constant of an enum, with its position.
    Constant(String, u64),
    Items(Vec<u64>),
    Entries(Vec<[u64; 2]>),
    /// Nothing is shown of it but its class.
    Hidden,
}

impl<'p> Memory<'p> {
    /// It is `None` for null, an array and an object of the program's own classes.
    pub fn contents(&self, program: &'p Program, bits: u64) -> Option<Contents<'p>> {
        let object = self.object(Pointer::from_bits(bits).object)?;
        let layout = match object.ty {
            &Type::STRING_UNIT => return Some(Contents::Text(text(&object.cells))),
            Type::Struct(layout) => layout,
            _ => return None,
        };
        let class = &program.classes[layout.class?];
        let is = |name: &str| {
            class.supertypes.iter().any(|&it| program.classes[it].is_standard && program.classes[it].name == name)
        };
        if layout.spelt == Spelt::AsItsValue {
            return Some(Contents::Boxed(&layout.fields[0].ty, object.cells[0]));
        } else if is("Enum") {
            return Some(Contents::Constant(self.java_string(field(object, "name")?), field(object, "ordinal")?));
        } else if !class.is_standard {
            return None;
        }
        let elements = || self.elements(program, bits, MAX_DEPTH);
        Some(match field(object, "units").zip(field(object, "count")) {
            Some((units, count)) => Contents::Text(text(self.cells(units).get(..count as usize)?)),
            None if is("Map") => elements().map_or(Contents::Hidden, |all| {
                Contents::Entries(all.into_iter().filter_map(|it| self.entry(it)).collect())
            }),
            None if is("Entry") => self.entry(bits).map_or(Contents::Hidden, |it| Contents::Entries(vec![it])),
            None => elements().filter(|_| is("Collection")).map_or(Contents::Hidden, Contents::Items),
        })
    }

    /// The text of a `String`, or "null".
    pub fn java_string(&self, bits: u64) -> String {
        if bits == 0 { "null".to_owned() } else { text(self.cells(bits)) }
    }

    /// The message of an exception, if the object is one and has one.
    pub fn message(&self, program: &Program, bits: u64) -> Option<u64> {
        let is_exception = program.has_supertype(self.class_of(program, Pointer::from_bits(bits))?, "Throwable");
        self.field(bits, "message").filter(|&message| is_exception && message != 0)
    }

    fn cells(&self, bits: u64) -> &[u64] {
        self.object(Pointer::from_bits(bits).object).map_or(&[], |object| &object.cells)
    }

    fn field(&self, bits: u64, name: &str) -> Option<u64> {
        field(self.object(Pointer::from_bits(bits).object)?, name)
    }

    fn entry(&self, bits: u64) -> Option<[u64; 2]> {
        Some([self.field(bits, "key")?, self.field(bits, "value")?])
    }

    /// The elements of a collection, or the entries of a map, in the order of iteration.
    fn elements(&self, program: &'p Program, bits: u64, depth: usize) -> Option<Vec<u64>> {
        let own = |name| self.field(bits, name);
        let chain =
            |first, link| std::iter::successors(Some(first), move |&it| self.field(it, link)).take_while(|&it| it != 0);
        let inner = |name| self.elements(program, own(name)?, depth.checked_sub(1)?);
        let parts =
            |entries: Vec<u64>, part: usize| entries.into_iter().map(|it| Some(self.entry(it)?[part])).collect();
        if let Some(eldest) = own("eldest") {
            return Some(chain(eldest, "after").collect());
        } else if let Some(table) = own("table") {
            return Some(self.cells(table).iter().flat_map(|&first| chain(first, "next")).collect());
        } else if let (Some(items), Some(size)) = (own("items"), own("size")) {
            let ring = self.cells(items).iter().copied().cycle();
            return Some(ring.skip(own("first").unwrap_or(0) as usize).take(size as usize).collect());
        } else if let Some(entries) = inner("valuesOf") {
            return parts(entries, 1);
        }
        let Some(shared) = inner("backing") else { return inner("entriesOf") };
        let is_map = |bits| {
            self.class_of(program, Pointer::from_bits(bits)).is_some_and(|class| program.has_supertype(class, "Map"))
        };
        match own("offset").zip(own("size")) {
            Some((offset, size)) => Some(shared.into_iter().skip(offset as usize).take(size as usize).collect()),
            None if is_map(own("backing")?) && !is_map(bits) => parts(shared, 0),
            None => Some(shared),
        }
    }
}

fn field(object: &Object, name: &str) -> Option<u64> {
    let Type::Struct(layout) = object.ty else { return None };
    layout.fields.iter().find(|field| field.name == name).map(|field| object.cells[field.offset as usize])
}

/// Java prints half of a surrogate pair as a question mark.
fn text(units: &[u64]) -> String {
    char::decode_utf16(units.iter().map(|&unit| unit as u16)).map(|it| it.unwrap_or('?')).collect()
}

impl Machine<'_> {
    /// Makes a new string of Java, unless memory is full.
    pub fn new_string(&mut self, text: &str) -> Option<u64> {
        let units: Vec<u64> = text.encode_utf16().map(u64::from).collect();
        let string = self.memory.allocate(crate::Origin::Input, &Type::STRING_UNIT, units.len() as u64, true).ok()?;
        self.memory.fill(string, &units);
        Some(string.bits())
    }

    /// The value of a Java reference as people would write it, cut short after about `room` characters.
    pub fn spell(&self, bits: u64, room: usize) -> String {
        let mut speller = Speller { machine: self, text: String::new(), room, open: Vec::new() };
        speller.reference(bits);
        speller.text
    }
}

struct Speller<'a, 'p> {
    machine: &'a Machine<'p>,
    text: String,
    room: usize,
    /// The objects that are being spelt, so that a cycle ends.
    open: Vec<u64>,
}

impl Speller<'_, '_> {
    fn reference(&mut self, bits: u64) {
        let (program, memory) = (self.machine.program, self.machine.memory());
        let Some(object) = memory.object(Pointer::from_bits(bits).object) else { return self.text.push_str("null") };
        let class = &program.classes[program.class_of(object.ty)].name;
        let is_open = self.open.contains(&bits) || self.open.len() >= MAX_DEPTH;
        self.open.push(bits);
        match (memory.contents(program, bits), object.ty) {
            (Some(Contents::Text(text)), _) => {
                let (start, more) = (text.chars().take(self.room).collect::<String>(), text.chars().nth(self.room));
                self.text += &format!("{start:?}{}", if more.is_some() { "…" } else { "" });
            }
            (Some(Contents::Boxed(ty, bits)), _) => self.cell(ty, bits),
            (Some(Contents::Constant(name, _)), _) => self.text += &name,
            _ if class.is_empty() => self.text += "a function",
            (Some(Contents::Hidden), _) => self.text += class,
            _ if is_open => self.text += "…",
            (Some(Contents::Items(items)), _) => self.list(["[", "]"], items, Self::reference),
            (Some(Contents::Entries(entries)), _) => self.list(["{", "}"], entries, |this, [key, value]| {
                this.reference(key);
                this.text += ": ";
                this.reference(value);
            }),
            (None, Type::Struct(layout)) => {
                let fields = layout.fields.iter().filter(|field| !field.is_hidden());
                self.list([&format!("{class} {{"), "}"], fields, |this, field| {
                    this.text += &format!("{} = ", field.name);
                    this.cell(&field.ty, object.cells[field.offset as usize]);
                });
            }
            (None, element) => self.list(["[", "]"], &object.cells, |this, &cell| this.cell(element, cell)),
        }
        self.open.pop();
    }

    fn cell(&mut self, ty: &Type, bits: u64) {
        match (ty, ty.scalar()) {
            (Type::Char(_), _) => self.text += &format!("{:?}", char::from_u32(bits as u32).unwrap_or('?')),
            (_, None | Some(Scalar::Pointer)) => self.reference(bits),
            (_, Some(scalar)) => self.text += &show(scalar, bits),
        }
    }

    fn list<T>(&mut self, [open, close]: [&str; 2], items: impl IntoIterator<Item = T>, each: impl Fn(&mut Self, T)) {
        self.text += open;
        for (position, item) in items.into_iter().enumerate() {
            self.text += if position == 0 { "" } else { ", " };
            if self.text.len() > self.room {
                self.text += "…";
                break;
            }
            each(self, item);
        }
        self.text += close;
    }
}
