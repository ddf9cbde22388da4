//! How far the visitor has come in each lesson. It is kept between visits.

use super::place::Place;
use crate::browser::Store;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    /// The slide to go on from. After the last one, it is the first again.
    pub(super) slide: usize,
    pub(super) step: usize,
    pub(super) steps: usize,
    pub(super) is_done: bool,
}

fn key(place: &Place) -> String {
    format!("faultline/lesson/{}", place.parameter().unwrap_or_else(|| place.name()))
}

impl Progress {
    pub(super) fn of(place: &Place) -> Self {
        Store::Lasting.get(&key(place)).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    pub(super) fn save(&self, place: &Place) {
        Store::Lasting.set(&key(place), &serde_json::to_string(self).expect("progress is plain data"));
    }
}
