//! Repair by generating and validating small edits (Debroy and Wong, ICST 2010).
//!
//! No edit writes a test's input or its expected answer into the program. A repair passes every test, reads no
//! variable before it has a value, and is model-checked if there is a contract or a reference program. With only one
//! test or a crash to go by, it must also be believable, as `doubt` says.

mod constants;
mod doubt;
mod draft;
mod edits;
mod guards;
mod objects;
mod pointers;
mod search;
mod survey;
mod verify;
mod wording;

pub(crate) use draft::Draft;
pub(crate) use survey::Survey;

use crate::Refusable;
use crate::base::session::Session;
use crate::services::bench::{Bench, Subject};
use crate::services::mutate::{Mutation, Parsed};
use faultline_api::{Repair, RepairReport};
use faultline_solver::{Budget, Exhausted};
use search::Search;

pub(crate) struct Mended {
    pub(crate) draft: Draft,
    pub(crate) repair: Repair,
    /// On how many generated inputs it does something else. They are run only when there is little to judge by.
    changed_runs: usize,
    /// How many blocks it loses on the tests. They are counted only if the program freed one too soon.
    lost_blocks: usize,
}

pub(crate) struct Searched {
    /// The repairs that were found, the smallest first.
    pub(crate) found: Vec<Mended>,
    /// The edits that came nearest to passing.
    pub(crate) nearest: Option<Draft>,
    /// Edits that pass, but that may only have been fitted to the little that there is to judge by.
    pub(crate) fitted: Vec<Draft>,
    /// What any of these edits achieves, in words that follow "A small edit here": "passes your one test".
    pub(crate) achievement: String,
    pub(crate) exhausted: Option<Exhausted>,
    tried: u64,
}

pub(crate) fn repair(session: &Session) -> Refusable<RepairReport> {
    let Subject { check, mut bench, .. } = Subject::new(session)?;
    let searched = search(&mut bench, session.budget());
    if let Some(exhausted) = searched.exhausted {
        session.journal.ran_out(exhausted, "trying edits");
    }
    Ok(RepairReport {
        check,
        repairs: searched.found.into_iter().map(|mended| mended.repair).collect(),
        tried: searched.tried,
    })
}

/// The single edits that the search would try, of the code that some failing test runs.
pub(crate) fn suspect_edits(bench: &Bench) -> Vec<Mutation> {
    let (session, parsed) = (bench.session, Parsed::of(bench.session, bench.session.places.source));
    search::suspect_edits(session, &parsed.outline(), &Survey::new(bench, session), 1)
}

pub(crate) fn search(bench: &mut Bench, budget: &Budget) -> Searched {
    let session = bench.session;
    let is_sound = bench.distance(session, 1).is_some();
    let (achievement, mut search) = (verify::achievement(bench), Search::new(bench, budget));
    let exhausted =
        if is_sound { search.clear_unset_fields() } else { session.journal.stage("Repair", || search.run()) }.err();
    search.drop_sweeping_repairs();
    let Search { found, nearest, fitted, tried, .. } = search;
    Searched { found, nearest: nearest.map(|(_, draft)| draft), fitted, achievement, exhausted, tried }
}
