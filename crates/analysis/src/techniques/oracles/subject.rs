//! A program or a mutant with its checks taken out, so that a run goes to its end and each oracle can judge it.

use super::oracle::Condition;
use super::outputs::Output;
use super::variables::{History, Numbering, Variables};
use crate::base::session::Session;
use crate::base::trial::values::shortened;
use crate::services::explain;
use faultline_api::{Field, OracleOptions, Problem};
use faultline_exec::{Case, Datum, Event, Fault, Interpreter, Limits, Machine, Outcome};
use faultline_ir::{Check, ExprId, FuncId, Instr, Point, Program, SiteId};
use std::collections::BTreeSet;

pub(super) struct Subject {
    /// The program with no assertion and no postcondition.
    pub(super) bare: Program,
    /// The program with every check but the entry's postcondition. It is `None` if that would be the same as `bare`.
    pub(super) asserting: Option<Program>,
    pub(super) entry: FuncId,
    /// The typed conditions, then the clauses of the entry's postcondition.
    pub(super) conditions: Vec<ExprId>,
    numbering: Numbering,
    variables: usize,
}

/// All that any oracle may look at.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) outcome: Outcome,
    pub(super) outputs: Vec<Option<Datum>>,
    pub(super) printed: Vec<u8>,
    /// Whether each of the subject's conditions holds at the end.
    pub(super) holds: Vec<bool>,
    pub(super) meets_assertions: bool,
    pub(super) histories: Vec<History>,
    pub(super) overflowed: bool,
    pub(super) steps: u64,
}

impl Run {
    pub(super) fn ends_well(&self) -> bool {
        self.outcome == Outcome::Passed
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        self.outcome.failure().map(|failure| failure.fault)
    }
}

impl Subject {
    pub(super) fn compile(
        session: &Session,
        source: &str,
        typed: &[Condition],
        variables: &Variables,
    ) -> Result<Self, Problem> {
        let (entry, mut compiled) =
            (session.entry, session.compile_for(source, typed.iter().map(|it| it.code.as_str())));
        let unfit = || Problem::error(Field::Source, "The program does not compile.");
        compiled.program.as_ref().filter(|program| takes_same_inputs(session, program)).ok_or_else(unfit)?;
        let mut conditions = Vec::new();
        for Condition { code, text } in typed {
            let clause = compiled.claim(code, entry, Point::Exit).map_err(|diagnostic| {
                let named = OracleOptions::NAMED.map(|name| format!("`{name}`")).join(", ");
                let kinds =
                    format!("An oracle is a predicate such as `\\result >= 0`, {named}, or `watch` and a variable.");
                Problem::error(Field::Options, format!("In the oracle `{}`: {}", shortened(text), diagnostic.message))
                    .with_help(diagnostic.help.unwrap_or(kinds))
            })?;
            conditions.push(clause.condition);
        }
        Ok(Self::new(compiled.program.ok_or_else(unfit)?, entry, conditions, variables))
    }

    pub(super) fn new(mut program: Program, entry: FuncId, mut conditions: Vec<ExprId>, variables: &Variables) -> Self {
        let invariants: Vec<_> = program.invariants_of(&program.functions[entry]).copied().collect();
        program.invariants.clear();
        let function = &mut program.functions[entry];
        conditions.extend(function.ensures.drain(..).chain(invariants.iter().copied()).map(|clause| clause.condition));
        if function.kind != faultline_ir::FunctionKind::Constructor {
            function.requires.splice(..0, invariants);
        }
        let asserting = has_assertions(&program, entry).then(|| program.clone());
        for (id, function) in program.functions.iter_mut() {
            function.ensures.clear();
            function.requires.retain(|_| id == entry);
            for block in function.blocks.values_mut() {
                block.instrs.retain(|instr| !is_assertion(instr));
            }
        }
        let numbering = variables.number(&program, entry);
        Self { bare: program, asserting, entry, conditions, numbering, variables: variables.names.len() + 1 }
    }

    /// Runs a case for at most so many steps, and adds the sites that it passes to `reached`.
    pub(super) fn run(
        &self,
        case: &Case,
        outputs: &[Output],
        steps: u64,
        mut reached: Option<&mut BTreeSet<SiteId>>,
    ) -> Run {
        let (interpreter, limits) = (Interpreter::new(&self.bare), Limits { steps, ..Limits::default() });
        let (mut holds, mut overflowed) = (vec![true; self.conditions.len()], false);
        let mut histories = vec![History::default(); self.variables];
        let mut machine = interpreter.start(self.entry, case, limits);
        let outcome = machine.run(&mut |event, machine: &Machine| {
            match event {
                Event::Step(at) => {
                    if let Some(sites) = &mut reached {
                        sites.insert(at.site);
                    }
                    return;
                }
                Event::Overflow(_) => overflowed = true,
                Event::Leave { result, .. } if machine.depth() == 0 => {
                    let mut watch = |event, _: &Machine| overflowed |= matches!(event, Event::Overflow(_));
                    for (&condition, holds) in self.conditions.iter().zip(&mut holds) {
                        *holds = matches!(machine.evaluate(condition, result, &mut watch), Ok(1..));
                    }
                }
                _ => {}
            }
            self.numbering.observe(&event, machine, &mut histories);
        });
        // JUnit's assertions are calls, which cannot be taken out. So a run that one of them ends has ended well.
        let fails_test = outcome.failure().is_some_and(|failure| explain::fails_a_test(&machine, failure));
        let outcome = if fails_test { Outcome::Passed } else { outcome };
        let ends_well = outcome == Outcome::Passed;
        let meets_assertions = !fails_test
            && self.asserting.as_ref().filter(|_| ends_well).is_none_or(|program| {
                // Assertions take steps of their own, and the run is known to end.
                let limits = Limits { steps: steps.max(Limits::default().steps), ..limits };
                Interpreter::new(program).start(self.entry, case, limits).run(&mut ()) == Outcome::Passed
            });
        let outputs = outputs.iter().map(|output| ends_well.then(|| output.read(&machine)).flatten()).collect();
        let (printed, steps) = (machine.output().to_vec(), machine.steps());
        Run { outcome, outputs, printed, holds, meets_assertions, histories, overflowed, steps }
    }
}

fn is_assertion(instr: &Instr) -> bool {
    matches!(instr, Instr::Check { check, .. } if *check != Check::Assume)
}

pub(super) fn has_assertions(program: &Program, entry: FuncId) -> bool {
    program.functions.iter().any(|(id, function)| {
        let has_contract = id != entry && !(function.requires.is_empty() && function.ensures.is_empty());
        has_contract || function.instrs().any(is_assertion)
    })
}

/// Whether the program's tests fit a mutant. They do not if it changes the length of an array that is an input, or
/// renumbers the globals.
fn takes_same_inputs(session: &Session, mutant: &Program) -> bool {
    fn inputs(program: &Program, entry: FuncId) -> Option<impl PartialEq> {
        let function = program.functions.get(entry)?;
        let parameters: Vec<_> = function.parameter_locals().map(|local| &local.ty).collect();
        let globals = program.globals.iter().filter(|(_, global)| global.is_variable);
        Some((&function.name, parameters, globals.map(|(id, it)| (id, &it.name, &it.ty)).collect::<Vec<_>>()))
    }
    inputs(session.program, session.entry) == inputs(mutant, session.entry)
}
