//! A missing clause of a condition, after Nopol (Xuan and others, TSE 2017).
//!
//! Force the condition the other way: where that mends a failing run the clause must act, and where it breaks a
//! passing one it must not. Then look for a comparison of the program's own names that tells those moments apart.

use super::Survey;
use super::shapes::{as_conjunct, is_truth};
use crate::base::session::Session;
use crate::services::bench::{Bench, Entry};
use crate::services::mutate::{Class, Kind, Mutation, Outline, Spot};
use faultline_exec::{Event, Machine, Next, Occurrence, Outcome, Pointer};
use faultline_ir::{ExprId, Instr, Scalar, SiteId, Span, Storage, Terminator, Type};
use faultline_syntax::ast::ExprKind;

/// A clause must explain at least this many moments. With fewer, some comparison fits by chance, and merely singles out
/// the failing tests.
const LEAST_MOMENTS: usize = 12;
/// On each run, only this many of the last evaluations of a condition are forced.
const MAX_FORCED: usize = 6;
const MAX_CLAUSES: usize = 3;
const MAX_NAMES: usize = 32;

/// A condition about to be evaluated.
struct Moment {
    at: Occurrence,
    is_branch: bool,
    truth: bool,
    /// The values of the names that a clause may use.
    values: Vec<Option<i128>>,
}

struct Probe<'a> {
    variant: &'a Session<'a>,
    site: SiteId,
    names: Vec<(&'a str, Class)>,
}

pub(crate) fn edits(bench: &Bench, variant: &Session, outline: &Outline, survey: &Survey) -> Vec<Mutation> {
    let mut edits = Vec::new();
    for spot in outline.spots.iter().filter(|spot| is_truth(spot)).take_while(|_| variant.budget().check().is_ok()) {
        let around = variant.program.sites.iter().filter(|(_, site)| site.span.contains(spot.expr.span));
        let Some((site, _)) = around.min_by_key(|(_, site)| site.span.range().len()) else { continue };
        if survey.reached.get(&site) == Some(&survey.failing.len()) {
            let variables = outline.visible_at(spot.expr.span.start).take(MAX_NAMES);
            let names = variables.map(|variable| (variable.name.text.as_str(), variable.class)).collect();
            edits.extend(Probe { variant, site, names }.guards(bench, outline, survey, spot).unwrap_or_default());
        }
    }
    edits
}

impl Probe<'_> {
    fn guards(&self, bench: &Bench, outline: &Outline, survey: &Survey, spot: &Spot) -> Option<Vec<Mutation>> {
        let mending = |&index: &usize| {
            let entry = &bench.entries[index];
            self.moments(entry).into_iter().find(|moment| self.passes_if_forced(entry, moment))
        };
        let acts: Vec<_> = survey.failing.iter().map(mending).collect::<Option<_>>()?;
        let truth = acts.first()?.truth;
        if acts.iter().any(|moment| moment.truth != truth) {
            return None;
        }
        let passing = bench.entries.iter().enumerate().filter(|(index, _)| !survey.failing.contains(index));
        let rests = passing.take_while(|_| self.variant.budget().check().is_ok()).flat_map(|(_, entry)| {
            self.moments(entry)
                .into_iter()
                .filter(move |moment| moment.truth == truth && !self.passes_if_forced(entry, moment))
        });
        let rests: Vec<_> = rests.collect();
        if rests.is_empty() || acts.len() + rests.len() < LEAST_MOMENTS {
            return None;
        }
        // `&& clause` acts where the clause is false, and `|| clause` where it is true.
        let fits = |clause: &Clause| {
            acts.iter().all(|moment| clause.holds(moment) == Some(!truth))
                && rests.iter().all(|moment| clause.holds(moment) == Some(truth))
        };
        let code = outline.text(spot.expr.span);
        let code = if truth { as_conjunct(spot.expr, code) } else { code.to_owned() };
        let guarded = |clause: Clause| format!("{code} {} {}", if truth { "&&" } else { "||" }, clause.text);
        let clauses = self.clauses(outline).into_iter().filter(fits).take(MAX_CLAUSES);
        Some(
            clauses
                .map(|clause| outline.mutation(Kind::Term, spot.expr.span, guarded(clause), spot.expr.span))
                .collect(),
        )
    }

    /// The last few moments at which a test's run evaluates the condition, the latest first.
    fn moments(&self, entry: &Entry) -> Vec<Moment> {
        let (case, mut moments) = (entry.case(self.variant), Vec::new());
        self.variant.interpreter.start(self.variant.entry, &case, entry.limits).run(&mut |event, machine: &Machine| {
            if let Event::Step(at) = event
                && at.site == self.site
                && let Some((expr, is_branch)) = decided(machine.frame().next())
                && let Ok(value) = machine.evaluate(expr, None, &mut ())
            {
                let here = machine.program.sites[at.site].span;
                let values = self.names.iter().map(|(name, _)| value_of(machine, name, here)).collect();
                moments.insert(0, Moment { at, is_branch, truth: value != 0, values });
                moments.truncate(MAX_FORCED);
            }
        });
        moments
    }

    fn passes_if_forced(&self, entry: &Entry, moment: &Moment) -> bool {
        let case = entry.case(self.variant);
        let mut machine = self.variant.interpreter.start(self.variant.entry, &case, entry.limits);
        if moment.is_branch {
            machine.deviate(moment.at)
        } else {
            machine.replace(moment.at, u64::from(!moment.truth))
        }
        let outcome = machine.run_quickly(&mut ());
        self.variant.budget().spend(machine.steps()).is_ok() && outcome == Outcome::Passed
    }

    /// The clauses to try. Each compares a name with 0, a macro, another name or a literal of the program. Numbers from
    /// the tests are not used, since they would single those tests out.
    fn clauses(&self, outline: &Outline) -> Vec<Clause> {
        let spelled = |index: usize| match self.names[index] {
            (name, Class::Array) => format!("{name}.length"),
            (name, _) => name.to_owned(),
        };
        let macros = outline.unit.defines.iter().filter_map(|define| {
            Some((define.name.text.clone(), Operand::Number(outline.text(define.body).parse().ok()?)))
        });
        let literals = outline.spots.iter().filter_map(|spot| match spot.expr.kind {
            ExprKind::Int { value, .. } => Some((value.to_string(), Operand::Number(value.into()))),
            _ => None,
        });
        let names = (0..self.names.len()).map(|index| (spelled(index), Operand::Name(index)));
        let others = [("0".to_owned(), Operand::Number(0))].into_iter().chain(macros.take(MAX_NAMES)).chain(names);
        let mut clauses = Vec::new();
        for (text, right) in others.chain(literals.take(MAX_NAMES)) {
            for (left, op) in
                (0..self.names.len()).flat_map(|left| ["<", ">", "<=", ">=", "==", "!="].map(|op| (left, op)))
            {
                let text = match (self.names[left], op, text.as_str()) {
                    ((name, Class::Truth), "!=", "0") => name.to_owned(),
                    ((name, Class::Truth), "==", "0") => format!("!{name}"),
                    ((_, Class::Truth), ..) => continue,
                    _ => format!("{} {op} {text}", spelled(left)),
                };
                clauses.push(Clause { text, left, op, right });
            }
        }
        clauses
    }
}

struct Clause {
    text: String,
    left: usize,
    op: &'static str,
    right: Operand,
}

#[derive(Clone, Copy)]
enum Operand {
    Name(usize),
    Number(i128),
}

impl Clause {
    fn holds(&self, moment: &Moment) -> Option<bool> {
        let right = match self.right {
            Operand::Name(index) => moment.values[index]?,
            Operand::Number(number) => number,
        };
        let order = moment.values[self.left]?.cmp(&right);
        Some(match self.op {
            "<" => order.is_lt(),
            ">" => order.is_gt(),
            "<=" => order.is_le(),
            ">=" => order.is_ge(),
            "==" => order.is_eq(),
            _ => order.is_ne(),
        })
    }
}

/// The expression whose value a step decides, and whether the step is a branch.
fn decided(next: Next) -> Option<(ExprId, bool)> {
    match next {
        Next::Terminator(&Terminator::Branch { condition, .. }) => Some((condition, true)),
        Next::Terminator(&Terminator::Return { value, .. }) => Some((value?, false)),
        Next::Instr(&Instr::Assign { value, .. }) => Some((value, false)),
        _ => None,
    }
}

/// The value of a named variable, if it is an integer or a truth value. For a Java array, it is the length.
fn value_of(machine: &Machine, name: &str, here: Span) -> Option<i128> {
    let frame = machine.frame();
    let mut locals = frame.function.locals.iter();
    let (ty, bits) = match locals.rfind(|(_, local)| local.name == name && local.scope.contains(here)) {
        Some((id, local)) if local.storage == Storage::Register => (&local.ty, frame.local(id)?),
        Some((id, local)) => (&local.ty, machine.memory().read(Pointer::from_bits(frame.local(id)?)).ok()?),
        None => {
            let (id, global) = machine.program.globals.iter().find(|(_, global)| global.name == name)?;
            (&global.ty, machine.memory().read(Pointer::to(id.into())).ok()?)
        }
    };
    match ty {
        Type::Number(ty @ (Scalar::Bool | Scalar::Int { .. })) | Type::Char(ty) => Some(ty.integer(bits)),
        Type::Pointer(_) if machine.program.semantics().arrays_know_their_length => {
            Some(machine.memory().target(Pointer::from_bits(bits)).ok()?.cells.len() as i128)
        }
        _ => None,
    }
}
