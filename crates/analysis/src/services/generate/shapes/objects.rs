//! What is made up for the arrays, strings and collections inside Java's objects.

use crate::base::session::Session;
use faultline_exec::Case;
use faultline_ir::{CallForm, ExprKind, Function, Instr, Place, Type};
use rustc_hash::FxHashMap;

/// The length that the constructors give to each field that holds an array, where that is one constant.
pub(super) fn fixed_lengths(session: &Session) -> FxHashMap<String, u32> {
    let (program, case) = (session.program, Case::default());
    let constructors = || program.functions.values().filter(|it| it.form == CallForm::Constructor && !it.is_standard());
    let Some(machine) = constructors().next().and_then(|_| session.initialised(&case)) else {
        return FxHashMap::default();
    };
    let length_in = |constructor: &Function, array| {
        let ExprKind::Read(Place::Local(array)) = program.exprs[array].kind else { return None };
        let length = constructor.instrs().find_map(|instr| match instr {
            Instr::NewArray { target, lengths, .. } if *target == array => lengths.first().copied(),
            _ => None,
        })?;
        let varies =
            program.subexpressions(length).any(|it| matches!(program.exprs[it].kind, ExprKind::Read(Place::Local(_))));
        machine
            .evaluate(Some(length).filter(|_| !varies)?, None, &mut ())
            .ok()
            .filter(|&it| i128::from(it) <= super::MAX_LENGTH)
    };
    let mut lengths = FxHashMap::<String, Option<u64>>::default();
    for (constructor, instr) in constructors().flat_map(|it| it.instrs().map(move |instr| (it, instr))) {
        if let &Instr::Assign { place: Place::Cell(cell), value, .. } = instr
            && let ExprKind::Field { name, .. } = &program.exprs[cell].kind
        {
            let length = length_in(constructor, value);
            lengths
                .entry(name.clone())
                .and_modify(|known| *known = known.filter(|&it| Some(it) == length))
                .or_insert(length);
        }
    }
    lengths.into_iter().filter_map(|(name, length)| Some((name, length? as u32))).collect()
}

/// Whether a Java reference of this type is to a single thing, and not to an array of them.
pub(super) fn is_single(target: &Type) -> bool {
    matches!(target, Type::Struct(_) | Type::Link(_))
}

/// The fields that hold an array, a string or a collection, within a few objects of a value.
pub(super) fn array_fields(ty: &Type, objects: usize, found: &mut Vec<String>) {
    match &*ty.resolved() {
        Type::Pointer(target) => array_fields(target, objects, found),
        Type::Struct(layout) if objects > 0 => {
            for field in layout.fields.iter() {
                if matches!(&field.ty, Type::Pointer(it) if it.scalar().is_some()) && !found.contains(&field.name) {
                    found.push(field.name.clone());
                }
                array_fields(&field.ty, objects - 1, found);
            }
        }
        _ => {}
    }
}
