//! Gives the static fields their first values (JLS 12.4).
//!
//! Java sets the constants first, and the other static fields of a class when that class is first used. Where the
//! moment cannot matter, they are set here before the run starts. Otherwise the class is left to [`super::late`].

use super::Within;
use super::uses::Uses;
use crate::lower::Lowerer;
use crate::lower::scope::{Binding, Variable};
use crate::{ClassId, Span};
use faultline_syntax::ast::{self, Item};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A field that has an initial value, or a block among the members.
pub(super) struct Field<'a> {
    pub(super) code: Code<'a>,
    pub(super) class: Option<ClassId>,
    pub(super) is_static: bool,
    pub(super) uses: Uses<'a>,
}

pub(super) enum Code<'a> {
    Value(&'a ast::Variable, Variable),
    Block(&'a ast::Block),
}

impl<'a> Field<'a> {
    fn name(&self) -> &'a str {
        if let Code::Value(declaration, _) = self.code { &declaration.name.text } else { "static" }
    }

    fn span(&self) -> Span {
        match self.code {
            Code::Value(declaration, _) => declaration.span,
            Code::Block(block) => block.span,
        }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn initialise_fields(&mut self, mut fields: Vec<Field<'a>>) {
        let constants = constants(&fields);
        for &index in &constants {
            self.body.within = Within::class(fields[index].class);
            if let Code::Value(declaration, variable) = &mut fields[index].code {
                // Its value may come from a constant that is declared further down.
                *variable = self.qualified(variable.clone(), declaration);
                self.bind_global(declaration, Binding::Variable(variable.clone()));
                self.set_early.insert(declaration.name.span);
            }
        }
        let is_left = |index: &usize| !matches!(fields[*index].code, Code::Value(it, _) if self.set_early.contains(&it.name.span));
        let (mut statics, instance): (Vec<_>, Vec<_>) =
            (0..fields.len()).filter(is_left).partition(|&index| fields[index].is_static);
        let changing = self.file_variables().filter(|it| !self.set_early.contains(&it.name.span));
        let owners: FxHashMap<_, _> = changing.map(|it| (it.name.text.as_str(), self.class_at(it.name.span))).collect();
        let main = self.unit.items.iter().find_map(|item| match item {
            Item::Function(it) if it.name.text == "main" && self.unit.is_own(it.name.span) => {
                Some(self.class_at(it.name.span))
            }
            _ => None,
        });
        let has_start = main.is_some() || !self.unit.tests.is_empty();
        for field in statics
            .iter()
            .map(|&index| &fields[index])
            .filter(|it| main != Some(it.class) && depends_on_moment(it, &owners))
        {
            match field.class {
                Some(class) if has_start && !self.has_contract(class) => self.initialise_late(class),
                _ => self.warn_if_early(field),
            }
        }
        statics.retain(|&index| {
            fields[index].class.is_none_or(|class| self.tables.java.classes[class].late_initialiser.is_none())
        });
        for field in instance.iter().map(|&index| &fields[index]).filter(|it| it.uses.calls_a_method && main.is_some())
        {
            let message = "Java makes this call only for a new object. Faultline makes it once, before the run starts.";
            self.warn_of_difference(field.span(), message);
        }
        constants.iter().for_each(|&index| self.initialise_early(&fields[index]));
        if let Some(Some(class)) = main {
            self.initialise_superclass(class, Span::default());
        }
        by_first_use(&fields, &statics, main, &owners)
            .into_iter()
            .chain(instance)
            .for_each(|index| self.initialise_early(&fields[index]));
    }

    fn initialise_early(&mut self, field: &Field<'a>) {
        self.body.within = Within::class(field.class);
        match &field.code {
            Code::Value(declaration, variable) => {
                let initialised = self.initialise_global(declaration, variable);
                self.report(initialised);
            }
            Code::Block(block) => self.block(block.span, |this| this.statements(&block.statements)),
        }
    }

    /// An input may set the fields that a contract is about, so they must have their first values before it does.
    fn has_contract(&mut self, class: ClassId) -> bool {
        let is_contract = |item: &Item| {
            matches!(item, Item::Function(it) if !it.contract.cases.is_empty()) || matches!(item, Item::Invariant(_))
        };
        self.members_of(class).into_iter().any(|it| is_contract(it.1))
    }

    fn warn_if_early(&mut self, field: &Field) {
        if self.own_classes().len() > 1 {
            let message = format!(
                "Java computes `{}` when its class is first used. Faultline does so before the run starts, which may give \
                 another result.",
                field.name()
            );
            self.warn_of_difference(field.span(), message);
        }
    }
}

fn depends_on_moment(field: &Field, owners: &FxHashMap<&str, Option<ClassId>>) -> bool {
    field.uses.calls_a_method
        || field.uses.fields.iter().any(|name| owners.get(name).is_some_and(|&class| class != field.class))
}

/// The constant variables (JLS 4.12.4), each after those that it uses.
fn constants(fields: &[Field]) -> Vec<usize> {
    let (mut users, mut missing) = (FxHashMap::<&str, Vec<usize>>::default(), vec![0; fields.len()]);
    let mut ready = BTreeSet::new();
    for (index, Field { code, uses, .. }) in fields.iter().enumerate() {
        let Code::Value(declaration, Variable { ty, .. }) = code else { continue };
        if declaration.modifiers.is_const && (ty.number().is_some() || ty.is_string()) && !uses.is_computed {
            uses.fields.iter().for_each(|name| users.entry(name).or_default().push(index));
            missing[index] = uses.fields.len();
            ready.extend(uses.fields.is_empty().then_some(index));
        }
    }
    let mut order = Vec::new();
    while let Some(index) = ready.pop_first() {
        order.push(index);
        for user in users.remove(fields[index].name()).unwrap_or_default() {
            missing[user] -= 1;
            ready.extend((missing[user] == 0).then_some(user));
        }
    }
    order
}

/// Goes through each class from the top, and breaks off for any class that a field uses and that has not begun.
/// A method may use any class.
fn by_first_use(
    fields: &[Field],
    statics: &[usize],
    main: Option<Option<ClassId>>,
    owners: &FxHashMap<&str, Option<ClassId>>,
) -> Vec<usize> {
    let mut waiting = BTreeMap::<Option<ClassId>, VecDeque<_>>::new();
    for &index in statics {
        let used = fields[index].uses.fields.iter().filter_map(|name| owners.get(name).copied());
        waiting.entry(fields[index].class).or_default().push_back((index, used));
    }
    let (mut order, mut begun) = (Vec::new(), Vec::from_iter(main.and_then(|main| waiting.remove(&main))));
    while !begun.is_empty() || !waiting.is_empty() {
        let Some(class) = begun.last_mut() else {
            begun.extend(waiting.pop_first().map(|(_, class)| class));
            continue;
        };
        let Some((index, used)) = class.front_mut() else {
            begun.pop();
            continue;
        };
        let (index, named) = (*index, used.find_map(|class| waiting.remove(&class)));
        match named.or_else(|| fields[index].uses.calls_a_method.then(|| waiting.pop_first()).flatten().map(|it| it.1))
        {
            Some(earlier) => begun.push(earlier),
            None => {
                order.push(index);
                class.pop_front();
            }
        }
    }
    order
}
