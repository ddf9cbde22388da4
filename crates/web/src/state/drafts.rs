//! Drafts: every piece of work that was edited, kept in the browser until the user deletes it.

use crate::browser::{Store, unique_id};
use faultline_api::Request;
use serde::{Deserialize, Serialize};
use std::{cell::RefCell, collections::BTreeMap};

const PREFIX: &str = "faultline/draft/";

#[derive(Serialize, Deserialize)]
pub(crate) struct Draft {
    /// Milliseconds since 1970.
    pub(crate) saved: f64,
    pub(crate) request: Request,
}

thread_local! {
    /// The key of each program's draft. Keys are made afresh by every load of the page, so two tabs never share one.
    static KEYS: RefCell<BTreeMap<String, String>> = RefCell::default();
}

/// Newest first, each with its key.
pub(crate) fn all() -> Vec<(String, Draft)> {
    let read = |key: String| Some((key.clone(), serde_json::from_str::<Draft>(&Store::Lasting.get(&key)?).ok()?));
    let mut drafts: Vec<_> =
        Store::Lasting.keys().into_iter().filter(|key| key.starts_with(PREFIX)).filter_map(read).collect();
    drafts.sort_by(|(_, a), (_, b)| b.saved.total_cmp(&a.saved));
    drafts
}

/// False if the store is full or blocked.
pub(super) fn save(program_id: &str, request: &Request) -> bool {
    let key = KEYS.with_borrow_mut(|keys| {
        keys.entry(program_id.into()).or_insert_with(|| format!("{PREFIX}{}", unique_id())).clone()
    });
    put(&key, &Draft { saved: js_sys::Date::now(), request: request.clone() })
}

pub(crate) fn put(key: &str, draft: &Draft) -> bool {
    Store::Lasting.set(key, &serde_json::to_string(draft).expect("a draft is plain data"))
}

pub(crate) fn delete(key: &str) {
    Store::Lasting.remove(key);
}
