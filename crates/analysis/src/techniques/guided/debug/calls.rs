//! The dynamic call tree of a run: what each call was given, and what it did.

use crate::base::session::Session;
use crate::base::trial::values;
use crate::base::words::listed;
use crate::services::steps::is_a_step;
use faultline_api::{Input, Value, typed};
use faultline_exec::{Case, Event, Machine, ObjectId, Outcome, Pointer};
use faultline_ir::{FuncId, GlobalId, Type};
use std::collections::BTreeSet;
use std::ops::Range;

/// The most values that are kept of all calls together. Each call counts as ten more, for its own record.
const MAX_VALUES: usize = 3_000_000;

pub(super) struct Call {
    pub(super) function: FuncId,
    pub(super) parent: usize,
    /// The stepper's number for its first step.
    pub(super) step: usize,
    /// The values of the parameters, and then of every global, when the call began.
    before: Vec<Value>,
    /// The same values when the call returned, if it did.
    after: Option<Vec<Value>>,
    result: Option<Value>,
    printed: Range<usize>,
    /// The globals that it or its own calls read.
    read: BTreeSet<ObjectId>,
}

/// What a call did, in a form that compares across programs.
#[derive(PartialEq)]
pub(super) struct Behaviour {
    pub(super) result: Option<Value>,
    changes: Input,
    pub(super) printed: String,
}

pub(super) struct Calls<'a> {
    session: &'a Session<'a>,
    globals: Vec<GlobalId>,
    /// The calls, in the order in which they start.
    pub(super) all: Vec<Call>,
    pub(super) outcome: Outcome,
    /// The last call to return.
    pub(super) last_left: usize,
    /// Whether every call was kept. It is false if there were too many values.
    pub(super) is_whole: bool,
    output: Vec<u8>,
}

impl<'a> Calls<'a> {
    /// Runs a function, and keeps the calls that are at most `depth` below it.
    pub(super) fn of(session: &'a Session<'a>, entry: FuncId, case: &Case, depth: usize) -> Self {
        let globals = session.program.globals.iter().filter(|(_, it)| it.is_variable).map(|(id, _)| id).collect();
        let (all, outcome, output) = (Vec::new(), Outcome::Cut, Vec::new());
        let mut calls = Self { session, globals, all, outcome, last_left: 0, is_whole: true, output };
        let mut machine = session.interpreter.start(entry, case, session.limits());
        // Each open call has its depth on the machine's stack, which counts the library's frames too.
        let (mut open, mut step, mut kept) = (Vec::<(usize, usize)>::new(), 0, 0);
        while machine.outcome().is_none() && calls.is_whole {
            step += usize::from(machine.at().is_some() && is_a_step(&machine));
            machine.step(&mut |event, machine: &Machine| match event {
                // What a global's initialiser calls is not part of the tree.
                Event::Enter(function) if (machine.depth() == 0 || !open.is_empty()) && open.len() <= depth => {
                    let (before, start) = (calls.state(machine), machine.output().len());
                    kept += 10 + before.iter().map(size).sum::<usize>();
                    let (parent, after, read) = (open.last().map_or(0, |it| it.0), None, BTreeSet::new());
                    open.push((calls.all.len(), machine.depth()));
                    calls.all.push(Call {
                        function,
                        parent,
                        step,
                        before,
                        after,
                        result: None,
                        printed: start..start,
                        read,
                    });
                }
                Event::Leave { result, .. } if let Some((call, _)) = open.pop_if(|it| it.1 == machine.depth()) => {
                    calls.leave(call, result, machine);
                }
                Event::Load(Pointer { object, .. }) if calls.globals.iter().any(|&it| ObjectId::from(it) == object) => {
                    for &(call, _) in open.iter().rev() {
                        // If this call has read the global before, so have all its callers.
                        if !calls.all[call].read.insert(object) {
                            break;
                        }
                    }
                }
                _ => {}
            });
            calls.is_whole = kept <= MAX_VALUES;
        }
        session.charge(machine.steps());
        Self { outcome: machine.outcome().unwrap_or(Outcome::Cut), output: machine.output().to_vec(), ..calls }
    }

    fn leave(&mut self, index: usize, result: Option<u64>, machine: &Machine) {
        let after = Some(self.state(machine));
        let result = result.map(|bits| value(machine, bits, &machine.frame().function.result));
        let call = &mut self.all[index];
        (call.after, call.result, call.printed.end) = (after, result, machine.output().len());
        self.last_left = index;
    }

    fn state(&self, machine: &Machine) -> Vec<Value> {
        let (frame, program) = (machine.frame(), self.session.program);
        let types = frame.function.parameter_locals().map(|local| &local.ty);
        let parameters = types.zip(&frame.arguments).map(|(ty, &bits)| value(machine, bits, ty));
        let global = |&id: &GlobalId| {
            let ty = &program.globals[id].ty;
            values::json(&machine.datum_at(Pointer::to(id.into()), ty), ty, program.semantics())
        };
        parameters.chain(self.globals.iter().map(global)).collect()
    }

    /// The names that go with a call's `before` and `after`.
    fn names(&self, call: usize) -> impl Iterator<Item = &'a String> {
        let program = self.session.program;
        let function = &program.functions[self.all[call].function];
        let parameters = function.parameter_locals().map(|local| &local.name);
        parameters.chain(self.globals.iter().map(|&id| &program.globals[id].name))
    }

    pub(super) fn name(&self, call: usize) -> &'a str {
        &self.session.program.functions[self.all[call].function].name
    }

    pub(super) fn arguments(&self, call: usize) -> &[Value] {
        let before = &self.all[call].before;
        &before[..before.len() - self.globals.len()]
    }

    /// The globals with the values that the call found: all of them, or only those that it read.
    pub(super) fn globals(&self, call: usize, all: bool) -> impl Iterator<Item = (&'a String, &Value)> {
        let (Call { before, read, .. }, program) = (&self.all[call], self.session.program);
        let found = self.globals.iter().zip(&before[before.len() - self.globals.len()..]);
        found
            .filter(move |(id, _)| all || read.contains(&(**id).into()))
            .map(|(&id, it)| (&program.globals[id].name, it))
    }

    pub(super) fn input(&self, call: usize) -> Input {
        let named = self.globals(call, false).chain(self.names(call).zip(self.arguments(call)));
        Input(named.map(|(name, value)| (name.clone(), value.clone())).collect())
    }

    /// What a call did, or `None` if it never returned. Parameters are known by their positions, unless they are to be
    /// `named`.
    pub(super) fn behaviour(&self, index: usize, named: bool) -> Option<Behaviour> {
        let call = self.all.get(index)?;
        let states = self.names(index).zip(call.before.iter().zip(call.after.as_ref()?)).enumerate();
        let changes =
            states.filter(|(_, (_, (before, after)))| before != after).map(|(position, (name, (_, after)))| {
                let is_named = named || position >= self.arguments(index).len();
                (if is_named { name.clone() } else { position.to_string() }, after.clone())
            });
        let printed = String::from_utf8_lossy(&self.output[call.printed.clone()]).into_owned();
        Some(Behaviour { result: call.result.clone(), changes: Input(changes.collect()), printed })
    }

    /// A label such as `percent(200, 10)`, with `→ 200` on a second line so that the tree stays narrow.
    pub(super) fn label(&self, call: usize) -> String {
        let arguments: Vec<_> = self.arguments(call).iter().map(shown).collect();
        let result = self.all[call].result.as_ref().map(|result| format!("\n→ {}", shown(result)));
        format!("{}({}){}", self.name(call), arguments.join(", "), result.unwrap_or_default())
    }

    pub(super) fn sentence(&self, call: usize) -> String {
        let pair = |(name, value): (&String, &Value)| format!("{name} = {}", shown(value));
        let arguments: Vec<_> = self.names(call).zip(self.arguments(call)).map(pair).collect();
        let globals: Vec<_> = self.globals(call, false).map(|global| format!("`{}`", pair(global))).collect();
        let with = if globals.is_empty() { String::new() } else { format!(", with {},", listed(&globals, "and")) };
        let mut deeds = Vec::new();
        match self.behaviour(call, true) {
            Some(Behaviour { result, changes, printed }) => {
                deeds.extend(result.map(|result| format!("returned `{}`", shown(&result))));
                deeds.extend(changes.0.iter().map(|change| format!("left `{}`", pair(change))));
                deeds.extend((!printed.is_empty()).then(|| format!("printed `{}`", shown(&printed.into()))));
            }
            None => deeds.push("never returned, as the run ended inside it".to_owned()),
        }
        let deeds = if deeds.is_empty() { "changed nothing".to_owned() } else { listed(&deeds, "and") };
        format!("`{}({})`{with} {deeds}.", self.name(call), arguments.join(", "))
    }
}

fn value(machine: &Machine, bits: u64, ty: &Type) -> Value {
    let (semantics, pointer) = (machine.program.semantics(), Pointer::from_bits(bits));
    // A `void *`, such as a comparator gets, is shown with the one element that it points to.
    if matches!(ty, Type::Pointer(target) if **target == Type::Void)
        && let Some(object) = machine.memory().object(pointer.object).filter(|it| !it.cells.is_empty())
    {
        let element = if let Type::Array(element, _) = object.ty { element } else { object.ty };
        return vec![values::json(&machine.datum_at(pointer, element), element, semantics)].into();
    }
    let json = if semantics.strings_end_with_zero { values::json_of_final } else { values::json };
    json(&machine.datum_to_show(bits, ty), ty, semantics)
}

fn shown(value: &Value) -> String {
    values::shortened(&typed(value))
}

fn size(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(fields) => fields.values().map(size).sum(),
        Value::String(text) => text.len(),
        _ => 1,
    }
}
