//! The fields that a method must be right for whatever they hold.

use crate::lower::Lowerer;
use crate::{ExprId, ExprKind, FreeField, FuncId, FunctionKind, GlobalId, GlobalWrites};
use cranelift_entity::EntityRef;
use faultline_syntax::ast;
use std::collections::BTreeSet;

impl Lowerer<'_> {
    /// Once every function is known. A contract that names a field is about every object that meets the invariants,
    /// and not only about a new one. A static field or a global of C is free only if it is named itself.
    pub(in crate::lower) fn free_the_fields(&mut self) {
        let (instance, writes) = (self.instance_fields(), GlobalWrites::of(&self.program));
        for (definition, id) in self.definitions.clone().into_iter().zip((1..).map(FuncId::new)) {
            let function = &self.program.functions[id];
            let has_terms = function.specified || self.program.invariants_of(function).next().is_some();
            if !has_terms
                || function.is_standard()
                || function.kind != FunctionKind::Ordinary
                || function.name == "main"
            {
                continue;
            }
            let assumed = self.program.preconditions(function).flat_map(|it| self.program.subexpressions(it.condition));
            let guards: Vec<_> = definition.contract.cases.iter().flat_map(|case| &case.guards).collect();
            let in_guard = |&expr: &ExprId| guards.iter().any(|guard| guard.span.contains(self.span(expr)));
            let assumed = self.globals_read(assumed.chain(self.expressions_of(id).filter(in_guard)), None);
            let in_contract = |&expr: &ExprId| definition.contract.parts.iter().any(|it| it.contains(self.span(expr)));
            let named = &self.globals_read(self.expressions_of(id).filter(in_contract), None) | &assumed;
            let has_receiver = !definition.modifiers.is_static && named.iter().any(|it| instance.contains(it));
            // In C a frame is the usual way to mention a cache, and says nothing of what that holds on entry.
            let ensured = || function.ensures.iter().flat_map(|it| self.program.subexpressions(it.condition));
            let promised = if self.is_java() { named.clone() } else { self.globals_read(ensured(), None) };
            let is_free = |global: &GlobalId| match instance.contains(global) {
                true => has_receiver,
                false => assumed.contains(global) || (promised.contains(global) && writes.contains(*global)),
            };
            let used = &self.globals_read([], Some(id)) | &named;
            let free = used.into_iter().filter(is_free).filter_map(|global| self.free_field(global, &writes));
            self.program.functions[id].free_fields = free.collect();
        }
    }

    /// Nothing for a constant, and nothing for a table that is given its values once and for all.
    fn free_field(&self, global: GlobalId, writes: &GlobalWrites) -> Option<FreeField> {
        let declaration = self.declaration_of(global)?;
        let (is_final, is_initialised) = (declaration.modifiers.is_const, declaration.value.is_some());
        let is_array = self.program.globals[global].ty.scalar().is_none_or(|ty| ty == crate::Scalar::Pointer);
        let keeps_length = is_initialised && !writes.own_cells.contains(&global);
        let is_fixed = match (self.is_java(), is_array) {
            (true, true) => {
                keeps_length && (is_final || declaration.modifiers.is_static) && !writes.pointed_to.contains(&global)
            }
            (true, false) => is_final && is_initialised,
            (false, _) => is_final || (is_array && is_initialised && !writes.contains(global)),
        };
        (!is_fixed).then_some(FreeField { global, keeps_length })
    }

    fn declaration_of(&self, global: GlobalId) -> Option<&ast::Variable> {
        self.file_variables().find(|field| field.name.span == self.program.globals[global].span)
    }

    fn expressions_of(&self, id: FuncId) -> impl Iterator<Item = ExprId> + use<> {
        self.expressions[id.index() - 1].clone().map(ExprId::new)
    }

    /// The globals in these expressions and in a function, and in all that those call.
    fn globals_read(&self, exprs: impl IntoIterator<Item = ExprId>, function: Option<FuncId>) -> BTreeSet<GlobalId> {
        let (mut globals, mut seen) = (BTreeSet::new(), BTreeSet::new());
        let (mut exprs, mut functions) = (Vec::from_iter(exprs), Vec::from_iter(function));
        loop {
            for expr in exprs.drain(..) {
                match self.program.exprs[expr].kind {
                    ExprKind::Global(global) => _ = globals.insert(global),
                    ExprKind::Apply { callee, .. } => functions.push(callee),
                    _ => {}
                }
            }
            let Some(next) = functions.pop() else { return globals };
            if seen.insert(next) {
                exprs.extend(self.expressions_of(next));
                functions.extend(self.program.functions[next].callees());
            }
        }
    }
}
