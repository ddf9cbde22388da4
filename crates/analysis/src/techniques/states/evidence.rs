//! Witnesses, sequences and faults, with their values written out.

use super::machine::{Behaviour, Enabled, Evidence, Witness};
use super::replay::{self, REPLAY_STEPS};
use super::report::Shown;
use crate::base::order::Order;
use crate::base::session::RECEIVER;
use crate::base::trial::values;
use crate::services::explain;
use faultline_api::{CallEvidence, FailingCall, FieldChange, Input, MadeCall, Value};
use faultline_exec::Datum;
use faultline_ir::{Global, Type};

impl Shown<'_> {
    pub(super) fn evidence(&self, behaviour: Behaviour, evidence: &Evidence) -> CallEvidence {
        let names = &self.module.names;
        let set = |state: Option<Enabled>| state.unwrap_or_default().text(names);
        let key = match behaviour {
            Behaviour::Edge(edge) => format!("{} {} {}", set(edge.from), names[edge.operation], set(Some(edge.to))),
            Behaviour::Fault { operation, site } => {
                let at = self.module.session.places.range(self.module.session.program.sites[site].span);
                format!("{} fails at {}:{}", names[operation], at.line, at.column)
            }
        };
        let sequence = evidence.sequence.iter().map(|witness| self.made_call(witness)).collect();
        CallEvidence { key, witness: evidence.witness.as_ref().map(|witness| self.made_call(witness)), sequence }
    }

    pub(super) fn faults(&self) -> Vec<FailingCall> {
        let fault = |(&behaviour, evidence): (&Behaviour, &Evidence)| {
            let witness = evidence.witness.as_ref().filter(|_| matches!(behaviour, Behaviour::Fault { .. }))?;
            let failure = replay::run(self.module, &witness.call, REPLAY_STEPS, |session, machine| {
                Some(explain::failure(session, machine, machine.outcome()?.failure()?))
            })?;
            Some(FailingCall {
                state: witness.from.and_then(|from| self.index(from)),
                action: self.module.names[witness.call.operation].clone(),
                input: self.input(witness),
                failure,
                evidence: self.evidence(behaviour, evidence),
            })
        };
        let mut faults: Vec<_> = self.machine.behaviours.iter().filter_map(fault).collect();
        faults.order_by_key(|it| {
            (it.evidence.sequence.is_empty(), it.evidence.witness.as_ref().map(|it| it.line), it.failure.at.range())
        });
        faults
    }

    /// Each argument with its name and type.
    fn arguments<'w>(&'w self, witness: &'w Witness) -> impl Iterator<Item = (&'w str, &'w Datum, &'w Type)> {
        let function = self.module.function(witness.call.operation);
        let parameters = function.parameter_locals();
        parameters.zip(&witness.call.case.arguments).map(|(local, datum)| (local.name.as_str(), datum, &local.ty))
    }

    /// The inputs that the run takes as it goes: `nondet` values, standard input, and the values of unset variables.
    fn streams(&self, witness: &Witness) -> Vec<(String, Value)> {
        let case = &witness.call.case;
        let nondet = case.nondet.iter().map(|&(ty, bits)| values::scalar_json(ty, bits));
        let nondet = (!case.nondet.is_empty()).then(|| ("nondet".to_owned(), nondet.collect()));
        let stdin = (!case.stdin.is_empty()).then(|| ("stdin".to_owned(), String::from_utf8_lossy(&case.stdin).into()));
        let program = self.module.session.program;
        let unset = case.uninitialised.iter().filter(|(_, cells)| cells.iter().any(|&bits| bits != 0));
        let unset = unset.map(|(declaration, cells)| {
            let local = &program.functions[declaration.function].locals[declaration.local];
            let cell = |(&bits, index)| values::json(&Datum::Scalar(bits), local.ty.cell(index), program.semantics());
            let mut cells: Vec<_> = cells.iter().zip(0..).map(cell).collect();
            let value = if cells.len() == 1 { cells.remove(0) } else { Value::Array(cells) };
            (format!("uninitialised {}", local.name), value)
        });
        nondet.into_iter().chain(stdin).chain(unset).collect()
    }

    fn input(&self, witness: &Witness) -> Input {
        let (program, mut input) = (self.module.session.program, Input::default());
        let fields = witness
            .call
            .case
            .globals
            .iter()
            .filter(|(id, _)| program.globals[*id].is_variable)
            .map(|(id, datum)| (&*program.globals[*id].name, datum, &program.globals[*id].ty));
        for (name, datum, ty) in self.arguments(witness).chain(fields) {
            // A parameter may hide a field.
            let name = if input.0.contains_key(name) { format!("this.{name}") } else { name.to_owned() };
            input.0.insert(name, values::json(datum, ty, program.semantics()));
        }
        input.0.extend(self.streams(witness));
        input
    }

    fn made_call(&self, witness: &Witness) -> MadeCall {
        let (module, program, call) = (self.module, self.module.session.program, &witness.call);
        let show = |datum: &Datum, ty: &Type| values::shown(datum, ty, program.semantics());
        let arguments = self.arguments(witness).filter(|it| it.0 != "\\result");
        let arguments: Vec<_> = arguments.map(|(name, datum, ty)| format!("{name} = {}", show(datum, ty))).collect();
        let streams = self
            .streams(witness)
            .into_iter()
            .map(|(name, value)| format!(" with {name} = {}", faultline_api::typed(&value)));
        let after = replay::run(module, call, REPLAY_STEPS, |_, it| Some(replay::fields(module, it)));
        let field = |(index, (field, after)): (usize, (&super::module::StateField, Datum))| {
            let global = &program.globals[field.id];
            let before = call.case.globals.get(index).map(|before| named_parts(global, &before.1)).unwrap_or_default();
            let change = |(position, (name, after, ty)): (usize, (&str, &Datum, &Type))| FieldChange {
                name: name.to_owned(),
                before: before.get(position).map(|before| show(before.1, ty)).unwrap_or_default(),
                after: show(after, ty),
            };
            named_parts(global, &after).into_iter().enumerate().map(change).collect::<Vec<_>>()
        };
        let edge = if let Behaviour::Edge(edge) = witness.behaviour { Some(edge) } else { None };
        MadeCall {
            call: format!(
                "{}({}){}",
                module.function(call.operation).name,
                arguments.join(", "),
                streams.collect::<String>()
            ),
            line: module.line(call.operation),
            edge: self.edges.iter().position(|arrow| Some(arrow.edge) == edge),
            state: edge.and_then(|edge| self.index(edge.to)),
            fields: module.fields.iter().zip(after.unwrap_or_default()).enumerate().flat_map(field).collect(),
        }
    }
}

/// The fields that the user knows a global as: itself, or those of the object that the machine is about.
fn named_parts<'a>(global: &'a Global, value: &'a Datum) -> Vec<(&'a str, &'a Datum, &'a Type)> {
    match (global.ty.part(0), value) {
        _ if !global.is_variable => Vec::new(),
        (Type::Struct(layout), Datum::List(object))
            if global.name == RECEIVER
                && layout.class.is_some()
                && let [Datum::List(values)] = &object[..] =>
        {
            layout.fields.iter().zip(values).map(|(field, value)| (&*field.name, value, &field.ty)).collect()
        }
        _ => vec![(&global.name, value, &global.ty)],
    }
}
