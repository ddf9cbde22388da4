//! What the tests show of one program: where the failing runs go, what they misprint, and what they read too soon.

use crate::base::session::Session;
use crate::services::bench::Bench;
use crate::services::printout::{Misprints, Printout, expected_output};
use crate::services::unfilled::UnfilledReads;
use faultline_exec::{Crash, Event, Fault, Location, Machine, Observer, Origin, Outcome, Pointer};
use faultline_ir::{ExprId, ExprKind, Place, SiteId, Span};
use std::collections::{BTreeMap, BTreeSet};

/// The output of only this many tests is aligned with the expected text. The failing tests come first.
const MAX_ALIGNED: usize = 40;
const MAX_WRONG_OUTPUTS: usize = 3;

pub(crate) struct Survey<'p> {
    /// The tests that fail, by index on the bench.
    pub(super) failing: Vec<usize>,
    /// For each site, how many of the failing tests run it.
    pub(super) reached: BTreeMap<SiteId, usize>,
    pub(crate) misprints: Misprints<'p>,
    /// What a few of the failing runs print, and what they should.
    pub(super) wrong_outputs: Vec<(String, String)>,
    pub(super) expected_outputs: Vec<String>,
    /// The names, where they are declared, of the variables that are read before they have a value.
    pub(crate) uninitialised: BTreeSet<Span>,
    /// The reads that leave a variable unfilled on a failing run, and whose result the program ignores.
    pub(crate) stuck: BTreeSet<SiteId>,
    /// The sites of the quickest failing run, in the order in which it first gets to them.
    pub(crate) order: Vec<SiteId>,
    /// The expressions that overflow on a failing run.
    pub(crate) overflows: BTreeSet<Span>,
    /// The first crash at each site.
    pub(crate) crashes: Vec<(SiteId, Crash)>,
    /// The fields that are read before they are set: where the block was made, and the code that reads it.
    pub(crate) unset_fields: BTreeSet<(SiteId, Span)>,
}

impl<'p> Survey<'p> {
    pub(crate) fn new(bench: &Bench, variant: &Session<'p>) -> Self {
        let misprints = Misprints::new(variant.program);
        let mut survey = Self {
            failing: Vec::new(),
            reached: BTreeMap::new(),
            misprints,
            wrong_outputs: Vec::new(),
            expected_outputs: Vec::new(),
            uninitialised: BTreeSet::new(),
            stuck: BTreeSet::new(),
            order: Vec::new(),
            overflows: BTreeSet::new(),
            crashes: Vec::new(),
            unset_fields: BTreeSet::new(),
        };
        for (index, entry) in bench.entries.iter().enumerate().take_while(|_| variant.budget().check().is_ok()) {
            let case = entry.case(variant);
            let mut machine = variant.interpreter.start(variant.entry, &case, entry.limits);
            let (mut printout, mut ran) = (Printout::default(), vec![false; variant.program.sites.len()]);
            let mut unfilled = UnfilledReads::default();
            let outcome = machine.run_covering(&mut |event, machine: &Machine| {
                unfilled.observe(&event, machine);
                match event {
                    Event::Step(at) => {
                        let is_new = !std::mem::replace(&mut ran[at.site.as_u32() as usize], true);
                        survey.order.extend((is_new && index == 0).then_some(at.site));
                    }
                    Event::Overflow(expr) if entry.fails => {
                        _ = survey.overflows.insert(variant.program.exprs[expr].span)
                    }
                    Event::Uninitialised { location: Location::Local(local), .. } => {
                        survey.uninitialised.insert(machine.frame().function.locals[local].span);
                    }
                    Event::Uninitialised { expr, location: Location::Cell(cell) } => {
                        survey.unset_fields.extend(unset_field(machine, expr, cell));
                    }
                    _ => printout.observe(event, machine),
                }
            });
            if index < MAX_ALIGNED {
                survey.misprints.add(&printout, &machine);
                survey.note_output(&machine);
            }
            if let Some(failure) = outcome.failure()
                && let Fault::Crash(crash, _) = failure.fault
                && survey.crashes.iter().all(|(site, _)| *site != failure.at.site)
            {
                survey.crashes.push((failure.at.site, crash));
            }
            if outcome != Outcome::Passed {
                survey.failing.push(index);
                survey.stuck.extend(unfilled.sites());
                for site in variant.program.sites.keys().filter(|site| ran[site.as_u32() as usize]) {
                    *survey.reached.entry(site).or_default() += 1;
                }
            }
        }
        survey
    }

    fn note_output(&mut self, ended: &Machine) {
        let Some(expected) = expected_output(ended) else { return };
        let [printed, expected] = [ended.output(), &expected].map(|text| String::from_utf8_lossy(text).into_owned());
        if printed != expected && self.wrong_outputs.len() < MAX_WRONG_OUTPUTS {
            self.wrong_outputs.push((printed, expected.clone()));
        }
        self.expected_outputs.push(expected);
    }

    /// Whether a run uses a block, or frees it again, after it was freed.
    pub(super) fn frees_too_soon(&self) -> bool {
        self.crashes.iter().any(|(_, crash)| matches!(crash, Crash::UseAfterFree(_) | Crash::SecondFree(_)))
    }
}

/// Where the block was made and where it is read, if what is read is a field of a block.
fn unset_field(machine: &Machine, read: ExprId, cell: Pointer) -> Option<(SiteId, Span)> {
    let (program, block) = (machine.program, machine.memory().object(cell.object)?);
    let (Origin::Allocated(made), ExprKind::Read(Place::Cell(pointer))) = (block.origin, &program.exprs[read].kind)
    else {
        return None;
    };
    let (is_field, span) = (matches!(program.exprs[*pointer].kind, ExprKind::Field { .. }), program.exprs[read].span);
    (block.is_block() && is_field && program.is_own(span)).then_some((made, span))
}
