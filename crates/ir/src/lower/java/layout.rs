//! Java's types as the rest of the engine sees them.
//!
//! There a type is what inputs, results and pictures show: a collection is an array of plain values, whatever object
//! the run has for it. An adapter makes that object from an input.

use crate::lower::Lowerer;
use crate::lower::types::Ty;
use crate::{ClassId, Field, Layout, Link, Scalar, Spelt, Type};
use faultline_syntax::ast::ClassKind;
use std::sync::Arc;

/// What a type of the library holds, if it is a collection.
pub(super) enum Holds {
    Elements(Ty),
    Entries(Ty, Ty),
}

fn pointer(to: Type) -> Type {
    Type::Pointer(Box::new(to))
}

fn layout(name: String, fields: Vec<(String, Type)>, class: Option<ClassId>, spelt: Spelt) -> Type {
    let fields: Arc<[_]> = (0..).zip(fields).map(|(offset, (name, ty))| Field { name, ty, offset }).collect();
    let cells = fields.len() as u32;
    Type::Struct(Layout { name, fields, cells, bytes: 8 * u64::from(cells), alignment: 8, class, spelt })
}

impl Lowerer<'_> {
    pub(super) fn holds(&mut self, ty: &Ty) -> Option<Holds> {
        let class = ty.class().filter(|&class| class > ClassId::STRING && self.program.classes[class].is_standard)?;
        let supertypes = self.supertypes(class);
        let owner =
            supertypes.into_iter().find(|&it| ["Iterable", "Map"].contains(&self.program.classes[it].name.as_str()))?;
        match &self.seen_as(ty, owner)?[..] {
            [(_, element)] => Some(Holds::Elements(element.clone())),
            [(_, key), (_, value)] => Some(Holds::Entries(key.clone(), value.clone())),
            _ => None,
        }
    }

    /// The type in which an input gives an element of a collection.
    pub(super) fn plain(&mut self, element: &Ty) -> Ty {
        let element = self.instance_for(element);
        self.primitive_of(&element).unwrap_or(element)
    }

    /// The type of the objects that an input has for a type variable, or for an abstract class of the program.
    fn instance_for(&mut self, ty: &Ty) -> Ty {
        let class = self.run_time_class(ty);
        if matches!(ty, Ty::Variable(_)) && self.program.classes[class].is_standard {
            let integer = self.built_in("Integer");
            return if self.extends(integer, class) { Ty::of(integer) } else { self.bounds(ty).swap_remove(0) };
        }
        if !ty.is_object() || self.program.classes[class].is_standard {
            return ty.clone();
        }
        Ty::of(self.concrete_class(class))
    }

    /// A class itself, or if that is abstract the first of the program's that extends it.
    pub(super) fn concrete_class(&mut self, class: ClassId) -> ClassId {
        if !self.is_abstract(class) || self.kind_of(class) == ClassKind::Enum {
            return class;
        }
        let mut all = self.own_classes().into_iter();
        all.find(|&it| !self.is_abstract(it) && !self.is_one_object(it) && self.extends(it, class)).unwrap_or(class)
    }

    /// The classes of the program that stand outside code.
    pub(in crate::lower) fn own_classes(&self) -> Vec<ClassId> {
        let is_own = |&class: &ClassId| !self.program.classes[class].is_standard;
        let is_outside = |&class: &ClassId| self.syntax_of(class).is_some_and(|it| it.free_names.is_none());
        self.program.classes.keys().filter(is_own).filter(is_outside).collect()
    }

    pub(in crate::lower) fn publish_object(&mut self, ty: &Ty, in_struct: bool) -> Type {
        if ty.is_string() {
            return pointer(Type::STRING_UNIT);
        } else if self.body.is_standard {
            return pointer(Type::Void);
        }
        let ty = self.instance_for(ty);
        let plain = |this: &mut Self, part: &Ty| {
            let part = this.plain(part);
            this.publish_within(&part, in_struct)
        };
        let class = self.run_time_class(&ty);
        pointer(match self.holds(&ty) {
            Some(Holds::Elements(element)) => plain(self, &element),
            Some(Holds::Entries(key, value)) => {
                let fields = vec![("key".to_owned(), plain(self, &key)), ("value".to_owned(), plain(self, &value))];
                pointer(layout("Map.Entry".to_owned(), fields, None, Spelt::ByFields))
            }
            None if self.kind_of(class) == ClassKind::Enum => {
                let names =
                    self.syntax_of(class).iter().flat_map(|it| &it.constants).map(|it| it.text.clone()).collect();
                let ordinal = vec![("ordinal".to_owned(), Type::Number(Scalar::INT))];
                layout(self.class_name(class), ordinal, None, Spelt::AsOneOf(names))
            }
            None if self.primitive_of(&ty).is_some() => self.lay_out(class),
            // What is inside any other object of the library is not for an input to give, or a result to show.
            None if self.program.classes[class].is_standard => Type::Void,
            None if in_struct => {
                self.tables.linked.push(class.as_u32() as usize);
                let (name, index) = (self.class_name(class), class.as_u32() as usize);
                Type::Link(Link { name, index, target: Arc::downgrade(&self.program.records[index]) })
            }
            None => self.lay_out(class),
        })
    }

    /// The struct that an object of a class holds.
    pub(in crate::lower) fn lay_out(&mut self, class: ClassId) -> Type {
        let record = self.program.records[class.as_u32() as usize].clone();
        if let Some(known) = record.get() {
            return known.clone();
        }
        // The size of a superclass tells which fields are inherited from it.
        self.superclass(class).into_iter().for_each(|above| _ = self.lay_out(above));
        let mut fields = Vec::new();
        for (owner, slot) in self.all_slots(class) {
            let ty = self.elsewhere(super::Within::class(Some(owner)), |this| this.publish_within(&slot.ty, true));
            fields.push((slot.name, ty));
        }
        let spelt = if self.primitive_of(&Ty::of(class)).is_some() { Spelt::AsItsValue } else { Spelt::ByFields };
        record.get_or_init(|| layout(self.class_name(class), fields, Some(class), spelt)).clone()
    }
}
