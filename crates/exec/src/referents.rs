//! The objects that the user's code can name at some moment, such as `head->next` or `&total`.

use crate::{Frame, Machine, Pointer};
use faultline_ir::Layout;
use faultline_ir::{Local, Storage, Type};
use std::collections::VecDeque;

/// The search looks at this many variables, fields and elements, the nearest first.
const MAX_LOOKED_AT: usize = 300;
/// Of an array it looks only at the first elements.
const MAX_ELEMENTS: u32 = 16;

/// A pointer, with an expression that has it as its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referent {
    pub pointer: Pointer,
    pub name: String,
}

/// Something to look at: a pointer's value, or a place in memory. `ty` is that of what lies at the pointer.
struct Lead<'p> {
    pointer: Pointer,
    ty: &'p Type,
    name: String,
    /// The name is that of the place, and not of a pointer to it.
    is_place: bool,
    /// What follows the name, if it is that of a caller's variable.
    owner: Option<&'p str>,
}

impl<'p> Machine<'p> {
    /// Up to `most` live values of type `target` that variables lead to, those with the shortest names first.
    pub fn referents(&self, target: &Type, most: usize) -> Vec<Referent> {
        let mut found = Vec::<Referent>::new();
        let mut frames = self.frames().rev().filter(|frame| !frame.is_library());
        let globals = self.program.globals.iter().filter(|(_, global)| global.is_variable).map(|(id, global)| Lead {
            pointer: Pointer::to(id.into()),
            ty: &global.ty,
            name: global.name.clone(),
            is_place: true,
            owner: None,
        });
        let own = frames.next().into_iter().flat_map(|frame| self.variables(frame, None)).chain(globals).collect();
        self.search(own, target, most, &mut found);
        let callers =
            frames.take(MAX_ELEMENTS as usize).flat_map(|frame| self.variables(frame, Some(&frame.function.name)));
        self.search(callers.collect(), target, most, &mut found);
        found
    }

    fn variables(&self, frame: &Frame<'p>, owner: Option<&'p str>) -> Vec<Lead<'p>> {
        let here = frame.next().site().map(|site| self.program.sites[site].span.start);
        let is_visible = |local: &Local| here.is_none_or(|at| local.scope.range().contains(&(at as usize)));
        let lead = |(id, local): (_, &'p Local)| {
            let (ty, is_place) = match (local.storage, &local.ty) {
                (Storage::Register, Type::Pointer(target)) => (&**target, false),
                (Storage::Memory, ty) => (ty, true),
                _ => return None,
            };
            Some(Lead { pointer: Pointer::from_bits(frame.local(id)?), ty, name: local.name.clone(), is_place, owner })
        };
        frame.function.locals.iter().filter(|(_, local)| is_visible(local)).filter_map(lead).collect()
    }

    fn search(&self, mut leads: VecDeque<Lead<'p>>, target: &Type, most: usize, found: &mut Vec<Referent>) {
        let mut seen = Vec::new();
        for _ in 0..MAX_LOOKED_AT {
            let Some(mut lead) = leads.pop_front().filter(|_| found.len() < most) else { return };
            lead.ty = self.program.resolve(lead.ty);
            let is_live = self.memory.object(lead.pointer.object).is_some() && self.memory.locate(lead.pointer).is_ok();
            if !is_live || seen.contains(&(lead.pointer, lead.ty)) {
                continue;
            }
            // A Java object shows the fields of its own class, and one of the library none.
            if !self.program.classes.is_empty() && !lead.is_place {
                match self.memory.object(lead.pointer.object).map(|object| object.ty) {
                    Some(own @ Type::Struct(Layout { class: Some(class), .. }))
                        if !self.program.classes[*class].is_standard =>
                    {
                        lead.ty = own
                    }
                    _ => continue,
                }
            }
            seen.push((lead.pointer, lead.ty));
            let name = match lead.ty {
                _ if let Type::Struct(Layout { class: Some(wanted), .. }) = target => {
                    let class = self.memory.class_of(self.program, lead.pointer).filter(|_| !lead.is_place);
                    class.filter(|&class| self.program.is_subclass(class, *wanted)).map(|_| lead.name.clone())
                }
                ty if ty == target => Some(format!("{}{}", if lead.is_place { "&" } else { "" }, lead.name)),
                Type::Array(element, _) if lead.is_place && **element == *target => Some(lead.name.clone()),
                _ => None,
            };
            if let Some(name) = name.filter(|_| found.iter().all(|known| known.pointer != lead.pointer)) {
                let name = lead.owner.map_or(name.clone(), |function| format!("{function}'s {name}"));
                found.push(Referent { pointer: lead.pointer, name });
            }
            self.follow(&lead, &mut leads);
        }
    }

    /// Adds the parts of what lies at a lead. A part that is a pointer is followed at once.
    fn follow(&self, lead: &Lead<'p>, leads: &mut VecDeque<Lead<'p>>) {
        let mut add = |offset: u32, ty: &'p Type, name: String| {
            let place =
                Lead { pointer: lead.pointer.moved(offset.into()), ty, name, is_place: true, owner: lead.owner };
            if let (Type::Pointer(target), Ok(bits)) = (ty, self.memory.read(place.pointer).map_err(drop)) {
                leads.push_back(Lead {
                    pointer: Pointer::from_bits(bits),
                    ty: target,
                    name: place.name.clone(),
                    is_place: false,
                    ..place
                });
            }
            leads.push_back(place);
        };
        let whole = if lead.name.starts_with('*') { format!("({})", lead.name) } else { lead.name.clone() };
        match lead.ty {
            Type::Struct(layout) => {
                let selector = if lead.is_place || layout.class.is_some() { "." } else { "->" };
                for field in layout.fields.iter().filter(|field| !field.is_hidden()) {
                    add(field.offset, &field.ty, format!("{whole}{selector}{}", field.name));
                }
            }
            Type::Array(element, length)
                if lead.is_place && (element.scalar().is_none() || matches!(**element, Type::Pointer(_))) =>
            {
                for index in 0..length.unwrap_or(MAX_ELEMENTS).min(MAX_ELEMENTS) {
                    add(index * element.cells().unwrap_or(1), element, format!("{whole}[{index}]"));
                }
            }
            Type::Pointer(_) => {
                add(0, lead.ty, if lead.is_place { lead.name.clone() } else { format!("*{}", lead.name) })
            }
            _ => {}
        }
    }
}
