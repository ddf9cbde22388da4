//! Repair by generating and validating small edits (Debroy and Wong, ICST 2010).
//!
//! No edit writes a test's input or its expected answer into the program. A repair passes every test that is
//! not too long to run, reads no variable before it has a value, and is model-checked if there is a contract or a
//! reference program. With only one test or a crash to go by, it must also be believable, as `doubt` says.

mod doubt;
mod draft;
mod edits;
mod jury;
mod log;
mod progress;
mod reach;
mod search;
mod survey;
mod verify;
mod workshop;

pub(crate) use draft::Draft;
pub(crate) use survey::Survey;

use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::services::bench::{Bench, Subject};
use crate::services::mutate::{Mutation, Parsed};
use faultline_api::{Repair, RepairReport};
use faultline_solver::{Budget, Exhausted};
use jury::Jury;
use log::Log;
use progress::Progress;
use search::Search;
use workshop::Workshop;

pub(crate) struct Mended {
    pub(crate) draft: Draft,
    pub(crate) repair: Repair,
    /// On how many generated inputs it does something else. They are run only when there is little to judge by.
    changed_runs: usize,
    /// How many blocks it loses on the tests. They are counted only if the program freed one too soon.
    lost_blocks: usize,
    /// How many tests it does not finish, which the program does not finish either.
    unfinished: usize,
}

pub(crate) struct Searched {
    /// The repairs that were found, the smallest first.
    pub(crate) found: Vec<Mended>,
    /// The single edits of code that help, but are not enough. They are looked for only until a repair is found.
    pub(crate) helpful: Vec<(Progress, Draft)>,
    /// Edits that pass, but that may only have been fitted to the little that there is to judge by.
    pub(crate) fitted: Vec<Draft>,
    /// What any of these edits achieves, in words that follow "A small edit here": "passes your one test".
    pub(crate) achievement: String,
    pub(crate) exhausted: Option<Exhausted>,
    log: Log,
}

pub(crate) fn repair(session: &Session) -> Refusable<RepairReport> {
    let Subject { checked, mut bench } = Subject::new(session)?;
    let searched = search(&mut bench, session.budget());
    if let Some(exhausted) = searched.exhausted {
        session.journal.ran_out(exhausted, "trying edits");
    }
    Ok(RepairReport {
        check: checked.report,
        repairs: searched.found.into_iter().map(|mended| mended.repair).collect(),
        tried: searched.log.tried,
        attempts: searched.log.attempts,
    })
}

/// The usual single edits of the code that some failing test runs.
pub(crate) fn suspect_edits(bench: &Bench) -> Vec<Mutation> {
    let (session, parsed) = (bench.session, Parsed::of(bench.session, bench.session.places.source));
    let (outline, survey) = (parsed.outline(), Survey::new(bench, session));
    let (everywhere, somewhere) =
        reach::by_reach(session, &outline, &survey, edits::usual(&outline, session.program, &survey));
    let mut edits = [everywhere, somewhere].concat();
    edits.order_by_key(|edit| (edit.size, edit.main().span));
    edits.into_iter().filter_map(edits::Edit::into_mutation).collect()
}

pub(crate) fn search(bench: &mut Bench, budget: &Budget) -> Searched {
    let session = bench.session;
    let is_sound = bench.distance(session, 1).is_ok();
    let (achievement, mut search) = (verify::achievement(bench), Search::new(Workshop::new(bench, budget)));
    let exhausted =
        if is_sound { search.clear_unset_fields() } else { session.journal.stage("Repair", || search.run()) }.err();
    let Search { workshop: Workshop { mut log, .. }, mut jury, helpful } = search;
    jury.drop_sweeping_repairs();
    if !is_sound && jury.found.is_empty() {
        explain_limits(session, &jury);
    }
    log.settle(&Vec::from_iter(jury.found.iter().map(|mended| mended.draft.summary())));
    Searched { found: jury.found, helpful, fitted: jury.fitted, achievement, exhausted, log }
}

/// Says what kept the search from trying more, where the user can change that.
fn explain_limits(session: &Session, jury: &Jury) {
    if jury.has_little_to_go_by() && session.has_tests() {
        session.journal.note("With so little to judge by, only single edits were tried. Add tests for a wider search.");
    }
    if edits::is_too_large(&Parsed::of(session, session.places.source).outline()) {
        session.journal.note("The program is so large that no edit was tried which adds or moves code.");
    }
}
