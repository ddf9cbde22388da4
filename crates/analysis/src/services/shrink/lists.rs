//! Shrinks the arrays, strings, collections and linked lists of an input.

use super::Shrinker;
use crate::base::session::Session;
use crate::base::trial::values::shown;
use crate::services::generate::Shapes;
use faultline_exec::{Case, Datum};
use faultline_ir::Type;

impl Shrinker<'_> {
    pub(super) fn shorten_lists(&mut self) {
        let function = self.session.function();
        for (index, &parameter) in function.parameters.iter().enumerate().take(self.case.arguments.len()) {
            let local = &function.locals[parameter];
            // Each path leads through the items of lists to a value inside the argument.
            let mut pending = vec![(Vec::new(), local.ty.clone())];
            while let Some((path, ty)) = pending.pop().filter(|_| !self.is_stopped) {
                self.shorten(index, &path, &ty, &local.name);
                let Some(Datum::List(items)) = value_at(&mut self.case, index, &path) else { continue };
                let inner = items.iter().enumerate().filter(|(_, item)| matches!(item, Datum::List(_)));
                pending.extend(inner.map(|(at, _)| ([&path[..], &[at]].concat(), ty.resolved().part(at).clone())));
            }
        }
    }

    fn shorten(&mut self, index: usize, path: &[usize], ty: &Type, name: &str) {
        let (start, semantics) = (self.case.clone(), self.session.program.semantics());
        let (Type::Pointer(element), Some(Datum::List(items))) = (ty, value_at(&mut self.case, index, path).cloned())
        else {
            return;
        };
        let element = &*element.resolved();
        if element.links_to_itself() {
            return self.unlink(index, path, element, name);
        }
        let is_text = matches!(element, Type::Char(_)) || *element == Type::STRING_UNIT;
        let ends_with_zero = is_text && semantics.strings_end_with_zero && items.last() == Some(&Datum::Scalar(0));
        let count = items.len() - usize::from(ends_with_zero);
        let sequences = match path {
            [] => self.shapes.shortened_together(index),
            _ => self.shapes.can_shorten_within(index, element).then(Default::default),
        };
        let Some(together) = sequences else { return };
        let text = |item: &Datum| match *item {
            Datum::Scalar(code) if is_text => char::from_u32(code as u32).unwrap_or('?').to_string(),
            _ => shown(item, element, semantics) + " ",
        };
        let keeping = |kept: &[usize]| {
            let mut case = start.clone();
            for &array in [index].iter().chain(&together.arrays) {
                let Datum::List(items) = value_at(&mut case, array, path)? else { continue };
                let (cut, rest) = items.split_at_checked(count)?;
                *items = kept.iter().map(|&at| &cut[at]).chain(rest).cloned().collect();
            }
            if let Some(length) = together.length {
                let Datum::Scalar(bits) = &mut case.arguments[length] else { return None };
                *bits = bits.checked_sub((count - kept.len()) as u64)?;
            }
            (kept.len() >= together.least).then_some(case)
        };
        let unit = format!("{} of {name}", if is_text { "characters" } else { "elements" });
        self.reduce(&unit, &Vec::from_iter(items[..count].iter().map(text)), &keeping);
    }

    /// Puts in the place of a node what one of its links leads to, for as long as that is accepted.
    fn unlink(&mut self, index: usize, path: &[usize], node: &Type, name: &str) {
        let (Type::Struct(layout), semantics) = (node, self.session.program.semantics()) else { return };
        let is_link = |ty: &Type| matches!(ty, Type::Pointer(to) if *to.resolved() == *node);
        let links = Vec::from_iter(layout.fields.iter().enumerate().filter(|(_, it)| is_link(&it.ty)).map(|it| it.0));
        // A link back to an earlier node goes by that node's number, which would change.
        while !has_shared_node(&self.case.arguments[index])
            && let Some(Datum::List(items)) = value_at(&mut self.case, index, path).cloned()
            && let [Datum::List(fields)] = &items[..]
        {
            let values = fields.iter().zip(layout.fields.iter()).filter(|(_, field)| !is_link(&field.ty));
            let units = [Vec::from_iter(values.map(|(value, field)| shown(value, &field.ty, semantics))).join(", ")];
            let before = self.case.clone();
            let is_unlinked = links.iter().any(|&link| {
                let mut case = before.clone();
                value_at(&mut case, index, path).into_iter().for_each(|node| *node = fields[link].clone());
                let smaller = self.shapes.allows(&case, index).then_some(case);
                self.reduce(&format!("nodes of {name}"), &units, &|_| smaller.clone());
                self.case != before
            });
            if !is_unlinked {
                return;
            }
        }
    }
}

/// Whether an input has a list from which not every element can be taken alone, since other values may count them.
pub(crate) fn keeps_lengths(session: &Session, case: &Case) -> bool {
    let (shapes, function) = (Shapes::of(session), session.function());
    function.parameters.iter().zip(&case.arguments).enumerate().any(|(index, (&parameter, argument))| {
        let is_counted = shapes.shortened_together(index).is_some_and(|it| it.length.is_some());
        is_counted || has_list_in_object(argument, &function.locals[parameter].ty, false)
    })
}

fn has_list_in_object(datum: &Datum, ty: &Type, is_in_object: bool) -> bool {
    let (Datum::List(items), ty) = (datum, ty.resolved()) else { return false };
    let is_list = matches!(&*ty, Type::Pointer(element) if **element != Type::STRING_UNIT) && items.len() > 1;
    let is_in_object = is_in_object || matches!(*ty, Type::Struct(_));
    (is_list && is_in_object)
        || items.iter().enumerate().any(|(at, it)| has_list_in_object(it, ty.part(at), is_in_object))
}

fn value_at<'c>(case: &'c mut Case, argument: usize, path: &[usize]) -> Option<&'c mut Datum> {
    let inside =
        |datum: &'c mut Datum, &at: &usize| if let Datum::List(items) = datum { items.get_mut(at) } else { None };
    path.iter().try_fold(case.arguments.get_mut(argument)?, inside)
}

/// It recurses no deeper than an input may be nested.
fn has_shared_node(datum: &Datum) -> bool {
    match datum {
        Datum::List(items) => items.iter().any(has_shared_node),
        other => matches!(other, Datum::Same(_)),
    }
}
