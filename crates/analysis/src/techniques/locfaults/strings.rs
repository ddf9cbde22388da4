//! Guesses the string that a statement should have given. Only a replay can show a guess to be right.

use super::failing::Failing;
use super::walk::Walk;
use crate::base::order::Order;
use crate::services::printout::expected_output;
use faultline_exec::Datum;
use indexmap::IndexSet;

const MAX_GUESSES: usize = 24;

pub(super) struct Guesser {
    /// The text at the end of the failing run: what it printed, or else the last string that it made.
    got: String,
    /// What that text should be, followed by the literals of the tests and of the program.
    wanted: Vec<String>,
}

impl Guesser {
    pub(super) fn new(failing: &Failing, walk: &Walk, last_string: Option<String>) -> Self {
        let (session, lossy) = (failing.session, |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned());
        let printed = expected_output(&walk.machine).map(|expected| (lossy(walk.machine.output()), lossy(&expected)));
        let (got, wanted) = match (&failing.case.expected.result, printed) {
            (Some(Datum::List(units)), _) if session.function().result.is_string() => {
                let unit = |it: &Datum| if let Datum::Scalar(unit) = *it { unit } else { 0 };
                (last_string, Some(text(units.iter().map(unit))))
            }
            (_, Some((got, wanted))) => (Some(got.trim_end().to_owned()), Some(wanted.trim_end().to_owned())),
            _ => (last_string, None),
        };
        let mut globals: Vec<_> = session.program.globals.values().filter(|it| it.span.start != u32::MAX).collect();
        globals.order_by_key(|it| session.program.is_own(it.span));
        let literals = globals.into_iter().filter_map(|it| Some(text(it.literal.as_ref()?.iter().copied())));
        Self { got: got.unwrap_or_default(), wanted: wanted.into_iter().chain(literals).collect() }
    }

    /// If the old string is a part of the wrong text, then what stands in its place in a wanted text comes first.
    pub(super) fn instead_of<'a>(&'a self, old: &str) -> impl Iterator<Item = &'a str> {
        let places = self.got.match_indices(old).take(MAX_GUESSES).map(|it| it.0);
        let in_its_place = places.flat_map(|start| {
            let (before, after) = (&self.got[..start], &self.got[start + old.len()..]);
            self.wanted.iter().filter_map(move |wanted| wanted.strip_prefix(before)?.strip_suffix(after))
        });
        let all = in_its_place.chain(self.wanted.iter().map(String::as_str)).chain([""]);
        all.filter(|&guess| guess != old).collect::<IndexSet<_>>().into_iter().take(MAX_GUESSES)
    }
}

fn text(units: impl Iterator<Item = u64>) -> String {
    String::from_utf16_lossy(&Vec::from_iter(units.map(|unit| unit as u16)))
}
