//! The points that each line has been given, and why.

use crate::base::session::Session;
use crate::services::mutate::{Harness, Parsed};
use faultline_api::{Ranked, Score, Suspect};
use std::collections::{BTreeMap, BTreeSet};

/// The fraction of its points that a macro's definition passes to its uses, or a use to the definition. It is below 1
/// so that the line with the evidence stays ahead.
const MACRO_SHARE: f64 = 0.9;

/// The fraction of its points that a line of test data or of checks keeps. It is so small that these lines come last.
const HARNESS_SHARE: f64 = 0.001;
const IN_THE_HARNESS: &str = "It only sets up or checks the test in `main`, so it comes last.";

/// A kind of evidence. For each kind, a line keeps only the piece that is worth the most points.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Repair,
    Output,
    Warning,
    Diagnosis,
    Path,
    Spectrum,
}

pub(super) struct Ledger<'a> {
    pub(super) session: &'a Session<'a>,
    entries: BTreeMap<u32, BTreeMap<Source, (f64, String)>>,
    /// Pairs of lines: that of a `#define`, and that of one use of the macro.
    macros: BTreeSet<(u32, u32)>,
    /// The lines that hold nothing but test data or checks.
    harness: BTreeSet<u32>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(session: &'a Session<'a>) -> Self {
        let uses =
            session.program.sites.iter().flat_map(|(id, site)| site.macros.iter().map(move |&define| (define, id)));
        let macros =
            uses.map(|(define, site)| (session.places.range(define).line, session.places.line(site))).collect();
        Self { session, entries: BTreeMap::new(), macros, harness: harness_lines(session) }
    }

    pub(super) fn credit(&mut self, line: u32, source: Source, points: f64, reason: impl Into<String>) {
        self.enter(line, source, points, reason.into());
        let related: Vec<_> =
            self.macros.iter().copied().filter(|&(define, user)| define == line || user == line).collect();
        for (define, user) in related {
            match source {
                Source::Repair if define == line => {
                    self.enter(
                        user,
                        source,
                        points * MACRO_SHARE,
                        format!("It uses the macro of line {define}, which a repair edits."),
                    );
                }
                Source::Diagnosis | Source::Path | Source::Spectrum if user == line => {
                    self.enter(
                        define,
                        source,
                        points * MACRO_SHARE,
                        format!("Line {user}, which is a suspect, uses this macro."),
                    );
                }
                _ => {}
            }
        }
    }

    fn enter(&mut self, line: u32, source: Source, points: f64, reason: String) {
        let known = self.entries.entry(line).or_default().entry(source).or_default();
        if points > known.0 {
            *known = (points, reason);
        }
    }

    pub(super) fn ranking(&self) -> (Vec<Ranked>, Vec<Suspect>) {
        let lines = self.entries.iter().map(|(&line, entries)| {
            let mut entries: Vec<_> = entries.values().filter(|entry| entry.0 > 0.0).collect();
            entries.sort_by(|a, b| b.0.total_cmp(&a.0));
            let is_harness = self.harness.contains(&line);
            let points =
                entries.iter().map(|entry| entry.0).sum::<f64>() * if is_harness { HARNESS_SHARE } else { 1.0 };
            let score = (points * 1e4).round() / 1e4;
            let mut reasons: Vec<_> = entries.into_iter().map(|entry| entry.1.clone()).collect();
            reasons.dedup();
            if is_harness {
                reasons.insert(0, IN_THE_HARNESS.to_owned());
            }
            (Ranked { line, score: Score(score) }, Suspect { line, reasons })
        });
        let mut lines: Vec<_> = lines.filter(|(ranked, _)| ranked.score.0 > 0.0).collect();
        lines.sort_by(|a, b| b.0.score.0.total_cmp(&a.0.score.0));
        lines.into_iter().unzip()
    }
}

fn harness_lines(session: &Session) -> BTreeSet<u32> {
    let parsed = Parsed::new(session.places.source, session.program.dialect);
    let harness = Harness::of(session, &parsed.outline());
    let is_within = |span| harness.statements.iter().any(|statement| statement.contains(span));
    let lines = |is_inside: bool| -> BTreeSet<u32> {
        let sites = session.program.sites.iter().filter(|(_, site)| is_within(site.span) == is_inside);
        sites.map(|(id, _)| session.places.line(id)).collect()
    };
    &lines(true) - &lines(false)
}
