//! Repair by generating and validating small edits (Debroy and Wong, ICST 2010).
//!
//! No edit writes a test's input or its expected answer into the program. A repair passes every test, reads no
//! variable before it has a value, and is model-checked if there is a contract or a reference program.

mod constants;
mod draft;
mod edits;
mod guards;
mod search;
mod survey;
mod verify;
mod wording;

pub(crate) use draft::Draft;
pub(crate) use survey::Survey;

use crate::Refusable;
use crate::base::session::Session;
use crate::services::bench::{Bench, Subject};
use faultline_api::{Repair, RepairReport};
use faultline_solver::{Budget, Exhausted};
use search::Search;

pub(crate) struct Mended {
    pub(crate) draft: Draft,
    pub(crate) repair: Repair,
}

pub(crate) struct Searched {
    /// The repairs that were found, the smallest first.
    pub(crate) found: Vec<Mended>,
    /// The edits that came nearest to passing.
    pub(crate) nearest: Option<Draft>,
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

pub(crate) fn search(bench: &mut Bench, budget: &Budget) -> Searched {
    let session = bench.session;
    let is_sound = bench.distance(session, 1).is_some();
    let mut search = Search { bench, budget, found: Vec::new(), nearest: None, tried: 0 };
    let exhausted = if is_sound { None } else { session.journal.stage("Repair", || search.run()).err() };
    Searched { found: search.found, nearest: search.nearest.map(|(_, draft)| draft), exhausted, tried: search.tried }
}
