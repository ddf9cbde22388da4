//! A constructor or an action as terms: the ways in which it can end, and the state that each leaves.

use super::module::Module;
use super::record::{Record, paired};
use super::writes::Writes;
use faultline_encode::merged::{Encoding, End, Inputs, Unfolding};
use faultline_exec::Case;
use faultline_ir::SiteId;
use faultline_solver::{Budget, Exhausted, Model, Term, Terms};

pub(super) struct Operation {
    pub(super) arguments: Record,
    encoding: Encoding,
    /// The runs that return within the bound, with arrays that fit the state.
    pub(super) exact: Move,
    /// Moves that cover the runs that return but are not exact. They also cover some runs that cannot happen.
    pub(super) loose: Vec<Move>,
    /// A move that covers every run, by letting whatever the operation writes have any value. It is used when the
    /// solver gives up.
    pub(super) anything: Move,
    /// Each site at which the operation can fail, with a term that is true when it fails there.
    pub(super) failures: Vec<(SiteId, Term)>,
    /// True when the run goes past the bound, or does something that cannot be encoded.
    pub(super) lost: Term,
}

#[derive(Clone)]
pub(super) struct Move {
    pub(super) when: Term,
    /// A term for each variable of the state.
    pub(super) after: Vec<Term>,
}

impl Operation {
    /// Encodes the operation with this index. `invariant` must be a term over the variables of `state`.
    pub(super) fn of(
        module: &Module,
        index: usize,
        state: &Record,
        invariant: Term,
        terms: &mut Terms,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let (session, arguments) = (module.session, Record::arguments(module, index, terms));
        let mut inputs = Inputs::default();
        inputs.arguments = arguments.values.clone();
        inputs.uninitialised = module.has_heap.then(Default::default);
        if index < module.actions {
            inputs.globals = module.globals(state.values.clone());
        }
        let encode = |terms: &mut Terms, induction| {
            Unfolding { induction, ..module.unfolding(index) }.encode(terms, &mut inputs.clone(), &mut (), budget)
        };
        let allowed = |terms: &mut Terms, encoding: &Encoding, when: Term| {
            let clean = if session.request.wrap_around { Term::TRUE } else { terms.not(encoding.overflowed) };
            terms.all([arguments.domain, clean, when])
        };
        let returning = |terms: &mut Terms, encoding: &Encoding| {
            let is_field = |id| module.fields.iter().any(|field| field.id == id);
            let (after, fits) = state.cells(terms, encoding.globals.iter().filter(|it| is_field(it.0)).map(|it| &it.1));
            let returns = terms.and(encoding.passes, encoding.returned);
            (Move { when: allowed(terms, encoding, returns), after }, fits)
        };

        let encoding = encode(terms, None)?;
        let (returns, fits) = returning(terms, &encoding);
        let outgrows = terms.not(fits);
        let lost = terms.or(encoding.cut, encoding.unsupported);
        let lost = allowed(terms, &encoding, lost);
        let anything = anything(module, index, state, invariant, terms);
        let mut loose = vec![returns.only_if(terms, outgrows)];
        if lost != Term::FALSE {
            let inductive = encode(terms, Some(0))?;
            loose.push(returning(terms, &inductive).0.only_if(terms, lost));
            let lost_again = terms.or(inductive.cut, inductive.unsupported);
            loose.push(anything.only_if(terms, lost).only_if(terms, lost_again));
        }
        loose.retain(|it| it.when != Term::FALSE);
        let failures = failures(terms, &encoding)
            .into_iter()
            .map(|(site, when)| (site, allowed(terms, &encoding, when)))
            .collect();
        let (exact, anything) = (returns.only_if(terms, fits), anything.only_if(terms, arguments.domain));
        Ok(Self { arguments, encoding, exact, loose, anything, failures, lost })
    }

    pub(super) fn may_overflow(&self) -> bool {
        self.encoding.overflowed != Term::FALSE
    }

    /// The input of the run that a model describes, without the state in which that run starts.
    pub(super) fn case(&self, terms: &Terms, model: &Model) -> Case {
        let arguments = self.arguments.concrete(model, terms);
        Case { arguments, globals: Vec::new(), ..self.encoding.case(terms, model) }
    }

    /// The arguments, and the values that a run asks for as it goes.
    pub(super) fn inputs(&self, state: &Record) -> Vec<(Term, faultline_ir::Scalar)> {
        let is_other = |it: &&(Term, _)| !state.variables.contains(it) && !self.arguments.variables.contains(it);
        self.arguments.variables.iter().chain(self.encoding.variables.iter().filter(is_other)).copied().collect()
    }
}

impl Move {
    fn only_if(&self, terms: &mut Terms, condition: Term) -> Self {
        Self { when: terms.and(self.when, condition), after: self.after.clone() }
    }
}

fn anything(module: &Module, index: usize, state: &Record, invariant: Term, terms: &mut Terms) -> Move {
    let (writes, fresh) =
        (Writes::of(module.session.program, [module.operations[index]]), Record::state(module, terms));
    let values = module.fields.iter().enumerate().map(|(position, field)| {
        let changes = index >= module.actions || writes.touches(field.id);
        if changes { &fresh.values[position] } else { &state.values[position] }
    });
    let after = state.cells(terms, values).0;
    Move { when: terms.substitute(&[invariant], &paired(&state.variables, &after))[0], after }
}

fn failures(terms: &mut Terms, encoding: &Encoding) -> Vec<(SiteId, Term)> {
    let mut failures = indexmap::IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
    for ending in encoding.endings.iter().filter(|it| !matches!(it.end, End::Excluded | End::Cut | End::Unsupported(_)))
    {
        let when = failures.entry(ending.at.site).or_insert(Term::FALSE);
        *when = terms.or(*when, ending.when);
    }
    failures.into_iter().collect()
}
