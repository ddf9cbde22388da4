//! Calls inside contracts, and the functions that exist only to be called there.

use super::unread;
use crate::lower::library::Call;
use crate::lower::scope::Signature;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Value, refuse, refuse_with};
use crate::{Effect, ExprKind, FuncId, Instr, Place, Terminator, Write, WriteKind};
use std::collections::BTreeSet;

/// Functions that Frama-C's own headers define.
const FRAMA_C_LOGIC: [&str; 6] = ["valid_string", "valid_read_string", "strcmp", "strncmp", "memcmp", "strchr"];

impl Lowerer<'_> {
    /// Whether what is being lowered was written in an annotation.
    pub(in crate::lower) fn in_annotation(&self) -> bool {
        self.body.is_model || matches!(self.mode, Mode::OnEntry | Mode::Midway | Mode::OnExit | Mode::Ghost)
    }

    /// The functions that a name can mean here. ACSL's logic has names of its own, which hide those of C.
    pub(in crate::lower) fn callees(&self, call: Call) -> Lowered<Vec<Signature>> {
        let name = call.name.text.as_str();
        if self.body.is_standard {
            return Ok(Vec::new());
        }
        let [code, model] = [&self.tables.functions, &self.tables.models].map(|table| table.get(name).cloned());
        let is_undefined = self.tables.undefined_names.contains(name);
        match (code, model) {
            (None, Some(_)) if !self.in_annotation() => {
                refuse(call.name.span, format!("`{name}` is declared in an annotation, so code cannot call it."))
            }
            (code, _) if !self.in_annotation() => Ok(code.unwrap_or_default()),
            (_, None) if is_undefined || FRAMA_C_LOGIC.contains(&name) => {
                unread(call.span, format!("`{name}`, which has no definition to evaluate,"))
            }
            (code, model) => Ok(model.or(code).unwrap_or_default()),
        }
    }

    /// Refuses a model function whose body could not be read.
    pub(in crate::lower) fn check_defined(&self, callee: &Signature, call: Call) -> Lowered<()> {
        if self.tables.undefined.contains(&callee.id) {
            return unread(call.span, format!("`{}`, which has no definition to evaluate,", call.name.text));
        }
        Ok(())
    }

    pub(in crate::lower) fn apply_in_contract(
        &mut self,
        callee: &Signature,
        values: Vec<Value>,
        call: Call,
    ) -> Lowered<Value> {
        let Some(ty) = callee.result.number() else {
            return match callee.result {
                Ty::Void => {
                    refuse(call.span, format!("`{}` gives no value, so a contract cannot call it.", call.name.text))
                }
                _ => unread(call.span, "a call that gives an array, a pointer or a struct"),
            };
        };
        let passed = values.into_iter().zip(&*callee.parameters).map(|(value, ty)| self.coerce(value, ty));
        let kind = ExprKind::Apply { callee: callee.id, arguments: passed.collect::<Lowered<_>>()? };
        Ok(Value { expr: self.node(kind, ty, call.span), ty: callee.result.clone() })
    }

    /// Once every function is known: refuses the calls in contracts whose effects would be lost.
    pub(in crate::lower) fn refuse_impure_calls(&mut self) {
        let applied = self.program.exprs.values().filter_map(|expr| match expr.kind {
            ExprKind::Apply { callee, .. } => Some((callee, expr.span)),
            _ => None,
        });
        let mut seen = BTreeSet::new();
        for (callee, span) in applied.filter(|it| seen.insert(it.0)).collect::<Vec<_>>() {
            let mut called = self.program.called_from([callee]);
            // What Java's library keeps for itself is no effect, and a method that it calls may be that of any class.
            called.retain(|&id| !(self.is_java() && self.program.functions[id].is_standard()));
            called.retain(|&id| id == callee || !self.program.functions[callee].is_standard());
            if let Some(effect) = called.into_iter().find_map(|id| self.effect_of(id, id == callee)) {
                let message =
                    format!("A contract cannot call `{}`, which {effect}.", self.program.functions[callee].name);
                self.report(refuse_with::<()>(span, message, "A contract may call only functions that are pure."));
            }
        }
    }

    /// What a function visibly does beside computing its result. Only the first callee's arguments are sure to be old.
    fn effect_of(&self, id: FuncId, is_first: bool) -> Option<&'static str> {
        let function = &self.program.functions[id];
        let exits = function.blocks.values().any(|block| matches!(block.terminator, Terminator::Exit { .. }));
        let stored = |write: Write| {
            let pointer = match write.kind {
                WriteKind::Assigned(_) | WriteKind::Filled(_) | WriteKind::Formatted => write.place.pointer()?,
                // The user's code makes none of these writes.
                WriteKind::Declared | WriteKind::Held(_) | WriteKind::Yielded => return None,
                // These come with an effect, which is named instead.
                WriteKind::Scanned | WriteKind::FromThread => return None,
            };
            match self.program.exprs[self.program.outermost_root(pointer)].kind {
                ExprKind::Global(_) => Some(if self.is_java() { "assigns a field" } else { "assigns a global" }),
                ExprKind::Read(Place::Local(local)) if is_first && function.parameters.contains(&local) => {
                    Some(if function.locals[local].name == "this" {
                        "assigns a field"
                    } else {
                        "assigns to what it is passed"
                    })
                }
                _ => None,
            }
        };
        let effect = |instr: &Instr| {
            instr.effects().into_iter().find_map(in_words).or_else(|| instr.writes().into_iter().find_map(stored))
        };
        function.instrs().find_map(effect).or(exits.then_some("can end the program"))
    }
}

/// Names an effect that a function called in a contract should not have.
fn in_words(effect: Effect) -> Option<&'static str> {
    match effect {
        Effect::Prints => Some("prints"),
        Effect::ReadsStdin | Effect::ClosesStdin | Effect::DrawsValue => Some("reads input"),
        Effect::StartsThread(_) | Effect::Synchronises => Some("uses threads"),
        Effect::FreesBlock => Some("frees memory"),
        Effect::MakesLocalObject
        | Effect::MakesArray
        | Effect::MakesBlock
        | Effect::Calls(_)
        | Effect::Returns
        | Effect::MayEndRun => None,
    }
}
