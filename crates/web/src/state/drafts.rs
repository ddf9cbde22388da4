//! Drafts: every piece of work that was edited, kept in the browser until the user deletes it.
//!
//! An exercise has one draft, which its link reopens. A hand-in that is opened beside it has a date, and so another.

use crate::browser::{Store, kept, seconds_since_1970, unique_id};
use faultline_api::order::Order;
use faultline_api::{Exercise, Request};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;

const PREFIX: &str = "faultline/draft/";
/// The tab notes here that a draft could not be saved. The stored ones may then be older than what the page holds.
const UNSAVED: &str = "unsaved";

#[derive(Serialize, Deserialize)]
pub(crate) struct Draft {
    /// Milliseconds since 1970.
    pub(crate) saved: f64,
    pub(crate) request: Request,
}

thread_local! {
    /// The key of each program's draft. Keys are made afresh by every load of the page, so two tabs share only
    /// that of an exercise.
    static KEYS: RefCell<BTreeMap<String, String>> = RefCell::default();
}

/// Newest first, each with its key.
pub(crate) fn all() -> Vec<(String, Draft)> {
    let read = |key: String| Some((key.clone(), serde_json::from_str::<Draft>(&Store::Lasting.get(&key)?).ok()?));
    let mut drafts: Vec<_> =
        Store::Lasting.keys().into_iter().filter(|key| key.starts_with(PREFIX)).filter_map(read).collect();
    drafts.order_by(|(_, a), (_, b)| b.saved.total_cmp(&a.saved));
    drafts
}

/// The draft of this exercise that has this date, with its key.
fn of_exercise(request: &Request, handed_in: u64) -> Option<(String, Exercise)> {
    request.exercise()?;
    let set = request.clone().without_answers();
    all().into_iter().find_map(|(key, Draft { request, .. })| {
        let exercise = request.exercise().filter(|it| it.handed_in == handed_in)?.clone();
        (request.without_answers() == set).then_some((key, exercise))
    })
}

/// A request as it is to be opened: an exercise without answers gets those of its draft.
pub(super) fn opened(mut request: Request) -> Request {
    let own = of_exercise(&request, 0).map(|(_, own)| own).filter(Exercise::has_answers);
    match (request.exercise_mut(), own) {
        (Some(exercise), Some(own)) if !exercise.has_answers() => *exercise = own,
        (Some(exercise), Some(own)) if *exercise != own && exercise.handed_in == 0 => {
            exercise.handed_in = seconds_since_1970()
        }
        (Some(exercise), None) => exercise.handed_in = 0,
        _ => {}
    }
    request
}

/// An exercise that the student returns to, with the answers that they have given since, in any tab.
pub(super) fn refreshed(mut request: Request) -> Request {
    let latest = request.exercise().and_then(|exercise| of_exercise(&request, exercise.handed_in));
    if let (Some(exercise), Some((_, latest)), false) =
        (request.exercise_mut(), latest, kept::get(UNSAVED, "").unwrap_or(false))
    {
        *exercise = latest;
    }
    request
}

/// False if the store is full or blocked.
pub(crate) fn save(program_id: &str, request: &Request) -> bool {
    let key = || {
        let shared = request.exercise().and_then(|exercise| of_exercise(request, exercise.handed_in));
        shared.map_or_else(|| format!("{PREFIX}{}", unique_id()), |(key, _)| key)
    };
    let key = KEYS.with_borrow_mut(|keys| keys.entry(program_id.into()).or_insert_with(key).clone());
    let is_saved = put(&key, &Draft { saved: js_sys::Date::now(), request: request.clone() });
    if !is_saved {
        kept::put(UNSAVED, "", &true);
    }
    is_saved
}

pub(crate) fn put(key: &str, draft: &Draft) -> bool {
    Store::Lasting.set(key, &serde_json::to_string(draft).expect("a draft is plain data"))
}

pub(crate) fn delete(key: &str) {
    Store::Lasting.remove(key);
}
