//! Virtual calls, written out as tests of the object's class.
//!
//! Only classes of which some reached code makes an object are considered. This is rapid type analysis, after Bacon and
//! Sweeney, "Fast Static Analysis of C++ Virtual Function Calls" (OOPSLA 1996).

use super::bodies::Job;
use super::methods::{Code, MethodId};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer};
use crate::{
    Argument, CallForm, Check, ClassId, ClassQuery, CompareOp, ExprId, ExprKind, FuncId, Gap, Instr, LocalId, LogicOp,
    Role, Scalar, SiteId, SiteKind, Terminator,
};
use cranelift_entity::EntityRef;

/// A call that can mean more of the user's methods than this goes through one shared function. Otherwise the code
/// would grow with the number of calls times the number of methods.
const MOST_WRITTEN_OUT: usize = 32;

/// The calls of one method on values of one class.
#[derive(Clone, Debug)]
pub(super) struct VirtualCall {
    pub(super) method: MethodId,
    receiver: ClassId,
    /// Calls name this function until they are written out. A contract's call goes on naming it.
    dispatcher: FuncId,
    /// How many of the classes that have objects have been looked at.
    examined: usize,
    /// Each function that may run, with the classes for which it does.
    targets: Vec<(FuncId, Vec<ClassId>)>,
}

impl Lowerer<'_> {
    pub(super) fn virtual_call(&mut self, method: MethodId, receiver: ClassId) -> Lowered<FuncId> {
        let calls = &self.tables.java.virtual_calls;
        if let Some(known) = calls.iter().find(|it| it.method == method && it.receiver == receiver) {
            return Ok(known.dispatcher);
        }
        let dispatcher = self.add_job(Job::Dispatcher(calls.len()), None, self.method(method).result)?;
        self.tables.java.virtual_calls.push(VirtualCall {
            method,
            receiver,
            dispatcher,
            examined: 0,
            targets: Vec::new(),
        });
        Ok(dispatcher)
    }

    /// Asks for every method that a virtual call so far can mean.
    pub(in crate::lower) fn reach_overriders(&mut self) {
        if self.tables.java.virtual_calls.is_empty() {
            return;
        }
        // An input may bring any array or a string.
        (0..=ClassId::STRING.index()).for_each(|built_in| self.note_made(ClassId::new(built_in)));
        for index in 0..self.tables.java.virtual_calls.len() {
            let VirtualCall { method, receiver, examined, .. } = self.tables.java.virtual_calls[index];
            self.tables.java.virtual_calls[index].examined = self.tables.java.made.len();
            for position in examined..self.tables.java.made.len() {
                let class = self.tables.java.made[position];
                let Some(function) = self.extends(class, receiver).then(|| self.target(class, method)).flatten() else {
                    continue;
                };
                let targets = &mut self.tables.java.virtual_calls[index].targets;
                match targets.iter_mut().find(|it| it.0 == function) {
                    Some(known) => known.1.push(class),
                    None => targets.push((function, vec![class])),
                }
            }
        }
    }

    fn target(&mut self, class: ClassId, called: MethodId) -> Option<FuncId> {
        let found = self.implementation(class, called);
        match self.method(found).code {
            Code::Abstract => self.info(class).stands_for.as_ref().map(|it| it.1),
            _ => self.function_of(found).ok(),
        }
    }

    pub(in crate::lower) fn is_library_function(&self, function: FuncId) -> bool {
        let definition = self.definitions[function.index() - 1];
        let owner = self
            .owner_of(function)
            .and_then(|class| self.syntax_of(class).filter(|_| !self.program.classes[class].is_standard));
        match self.tables.java.jobs.get(&function) {
            // It becomes the library's if all that it can mean is.
            Some(Job::Dispatcher(_)) => self.body.is_standard,
            Some(Job::Method(_) | Job::Lambda(..)) if !self.is_unwritten(definition) => {
                let is_standard = self.owner_of(function).is_some_and(|class| self.program.classes[class].is_standard);
                is_standard || !(self.is_own_function(definition) || definition.modifiers.is_model)
            }
            Some(&Job::Method(id))
                if self.method(id).code != Code::Generated(super::generated::Generated::DefaultConstructor) =>
            {
                true
            }
            Some(Job::Method(_) | Job::LateInitialiser(_)) => !owner.is_some_and(|it| self.unit.is_own(it.name.span)),
            _ => true,
        }
    }

    /// The user's methods are tested for first. A call in a contract that can mean only one function calls that.
    pub(super) fn settle_virtual_calls(&mut self) {
        let functions = &mut self.program.functions;
        for call in &mut self.tables.java.virtual_calls {
            call.targets.sort_by_key(|(function, classes)| (functions[*function].role == Role::Library, classes.len()));
            functions[call.dispatcher].form = CallForm::Method;
        }
        for expr in self.program.exprs.values_mut() {
            if let ExprKind::Apply { callee, .. } = &mut expr.kind
                && let Some(&Job::Dispatcher(call)) = self.tables.java.jobs.get(callee)
                && let [(only, _)] = self.tables.java.virtual_calls[call].targets[..]
            {
                *callee = only;
            }
        }
    }

    pub(super) fn dispatcher_body(&mut self, call: usize) {
        let arguments = self.parameter_values();
        let (routine, span) = (self.tables.java.virtual_calls[call].dispatcher, self.body.end);
        let result = (self.body.result != Ty::Void).then(|| self.temporary(self.body.result.clone(), span));
        let site = self.site(SiteKind::Call, span);
        self.body.emit(Instr::Library { site, routine, arguments, target: result.as_ref().map(|it| it.0) });
        self.body.leave(Terminator::Return { site, value: result.map(|it| it.1.expr) });
    }

    pub(super) fn write_out_virtual_calls(&mut self) {
        let virtual_call = |this: &Self, instr: &Instr| match this.tables.java.jobs.get(&instr.callee()?)? {
            &Job::Dispatcher(call) => Some(call),
            _ => None,
        };
        if self.body.drafts.values().flat_map(|it| &it.instrs).any(|instr| virtual_call(self, instr).is_some()) {
            let each = |this: &mut Self, instr: Instr, _| match virtual_call(this, &instr) {
                Some(call) => this.write_out(call, instr),
                None => this.body.emit(instr),
            };
            self.rewrite(each, |this, terminator, _| this.body.end(terminator));
        }
    }

    fn write_out(&mut self, call: usize, instr: Instr) {
        let (VirtualCall { mut targets, dispatcher, .. }, site) =
            (self.tables.java.virtual_calls[call].clone(), instr.site());
        let values = instr.operands();
        let (target, sites) = match instr {
            Instr::Call { target, arguments, .. } => (target, arguments.iter().map(|it| it.site).collect()),
            Instr::Library { target, .. } => (target, vec![site; values.len()]),
            _ => return,
        };
        let (object, span) = (values[values.len() - 1], self.program.sites[site].span);
        // To the user, a call into the library is one step whatever the class.
        let own = targets.partition_point(|it| self.program.functions[it.0].role != Role::Library);
        let own = if own > MOST_WRITTEN_OUT { 0 } else { own };
        if self.program.functions[self.body.id].role != Role::Library && targets.len() > own + 1 {
            targets.splice(own.., [(dispatcher, Vec::new())]);
        }
        let Some((last, _)) = targets.pop() else {
            self.discard(object);
            let condition = self.integer(0, Scalar::Bool, span);
            return self.body.emit(Instr::Check { site, check: Check::Modelled(Gap::NoClass), condition });
        };
        let after = self.body.block();
        for (function, classes) in &targets {
            let number = self.query(ClassQuery::Number, object, span);
            let is_class = |class: &ClassId| {
                let wanted = self.int(class.as_u32().into(), span).expr;
                self.compare(CompareOp::Equal, number, wanted, span).expr
            };
            let tests: Vec<_> = classes.iter().map(is_class).collect();
            let condition = self.all_joined(LogicOp::Or, &tests, span);
            self.when(condition, |this| {
                let twins: Vec<_> = sites.iter().map(|&site| this.twin(site)).collect();
                let twin = this.twin(site);
                this.call_directly(twin, *function, &values, &twins, target);
                this.body.jump(after);
            });
        }
        let sites: Vec<_> = sites.into_iter().map(|own| if own == site { self.twin(site) } else { own }).collect();
        self.call_directly(site, last, &values, &sites, target);
        if !targets.is_empty() {
            self.body.start(after);
        }
    }

    fn call_directly(
        &mut self,
        site: SiteId,
        callee: FuncId,
        values: &[ExprId],
        sites: &[SiteId],
        target: Option<LocalId>,
    ) {
        self.body.emit(match self.program.functions[callee].role {
            Role::Library => Instr::Library { site, routine: callee, arguments: values.to_vec(), target },
            Role::Code | Role::Model => {
                let arguments = values.iter().zip(sites).map(|(&value, &site)| Argument { site, value }).collect();
                Instr::Call { site, callee, arguments, target }
            }
        });
    }
}
