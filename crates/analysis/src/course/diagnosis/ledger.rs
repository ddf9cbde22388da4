//! The points that each line has been given, and why.

use crate::base::session::Session;
use crate::services::mutate::{Harness, Outline, Parsed};
use crate::services::printout::Misprints;
use faultline_api::{Ranked, Score, Suspect};
use faultline_ir::{ExprKind, PrintPiece, SiteId, SiteKind, Span};
use faultline_syntax::ast;
use std::collections::{BTreeMap, BTreeSet};

/// The fraction of its points that a macro's definition passes to its uses, or a use to the definition. It is below 1
/// so that the line with the evidence stays ahead.
const MACRO_SHARE: f64 = 0.9;

/// The fraction of its points that a line of test data or of checks keeps. It is so small that these lines come last.
const HARNESS_SHARE: f64 = 0.001;
const IN_THE_HARNESS: &str = "It looks like test data or a check in `main`, so it comes after the other suspects.";

/// A print can always be made to print the right thing, and a table of data to hold it. So where a line only does that,
/// the solver's word on it counts for this much.
const PASSIVE_SHARE: f64 = 0.4;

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
    /// Whether those lines come even after the ones that are only suspected for being run.
    is_harness_sure: bool,
    /// The lines that compute nothing: they print what others have worked out, or list the data of `main`.
    passive: BTreeSet<u32>,
    /// The line at which a supporting file's `main` is placed, unless the program has code of its own there.
    stand_in: Option<u32>,
}

fn stand_in_line(session: &Session) -> Option<u32> {
    let (program, places) = (session.program, &session.places);
    let (site, _) = program.sites.iter().find(|(_, site)| site.span.start == program.own_end)?;
    let mut code = program.own_sites().filter(|(_, own)| own.kind != SiteKind::End);
    code.all(|(own, _)| places.line(own) != places.line(site)).then(|| places.line(site))
}

impl<'a> Ledger<'a> {
    pub(super) fn new(session: &'a Session<'a>) -> Self {
        let uses =
            session.program.own_sites().flat_map(|(id, site)| site.macros.iter().map(move |&define| (define, id)));
        let macros =
            uses.map(|(define, site)| (session.places.range(define).line, session.places.line(site))).collect();
        let parsed = Parsed::of(session, session.places.source);
        let outline = parsed.outline();
        let (harness, passive) = (Harness::of(session, &outline), passive_lines(session, &outline));
        let (is_harness_sure, harness) = (harness.has_checks, harness_lines(session, &harness));
        Self {
            session,
            entries: BTreeMap::new(),
            macros,
            harness,
            is_harness_sure,
            passive,
            stand_in: stand_in_line(session),
        }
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
        if self.stand_in == Some(line) {
            return;
        }
        let is_easily_won = matches!(source, Source::Diagnosis | Source::Path) && self.passive.contains(&line);
        let points = if is_easily_won { points * PASSIVE_SHARE } else { points };
        let known = self.entries.entry(line).or_default().entry(source).or_default();
        if points > known.0 {
            *known = (points, reason);
        }
    }

    pub(super) fn ranking(&self) -> (Vec<Ranked>, Vec<Suspect>) {
        let lines = self.entries.iter().map(|(&line, entries)| {
            let for_being_run = entries.get(&Source::Spectrum).filter(|_| !self.is_harness_sure).map_or(0.0, |it| it.0);
            let mut entries: Vec<_> = entries.values().filter(|entry| entry.0 > 0.0).collect();
            entries.sort_by(|a, b| b.0.total_cmp(&a.0));
            let is_harness = self.harness.contains(&line);
            let all: f64 = entries.iter().map(|entry| entry.0).sum();
            let points = if is_harness { for_being_run + (all - for_being_run) * HARNESS_SHARE } else { all };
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

fn harness_lines(session: &Session, harness: &Harness) -> BTreeSet<u32> {
    lines_with_only(session, |_, span| harness.statements.iter().any(|statement| statement.contains(span)))
}

fn passive_lines(session: &Session, outline: &Outline) -> BTreeSet<u32> {
    let program = session.program;
    let computes = |piece: &PrintPiece| {
        let PrintPiece::Value { value, .. } = *piece else { return false };
        let is_work = |part| matches!(program.exprs[part].kind, ExprKind::Binary(..) | ExprKind::Choose { .. });
        program.subexpressions(value).any(is_work)
    };
    let prints = Misprints::prints(program).filter(|(_, pieces)| !pieces.iter().any(computes));
    let prints: BTreeSet<_> = prints.map(|(site, _)| site).collect();
    let main = Some(session.function()).filter(|entry| entry.name == "main" && !session.signature().reads_stdin);
    let lists = outline.variables.iter().filter_map(|declared| declared.variable).filter(|variable| {
        let is_list = variable.value.as_ref().is_some_and(|value| matches!(value.kind, ast::ExprKind::List(_)));
        is_list && main.is_some_and(|main| main.span.contains(variable.span))
    });
    let lists: Vec<_> = lists.map(|variable| variable.span).collect();
    lines_with_only(session, |site, span| prints.contains(&site) || lists.iter().any(|list| list.contains(span)))
}

/// The lines all of whose sites are of one kind.
fn lines_with_only(session: &Session, is_of_the_kind: impl Fn(SiteId, Span) -> bool) -> BTreeSet<u32> {
    let lines = |wanted: bool| -> BTreeSet<u32> {
        let sites = session.program.own_sites().filter(|(id, site)| is_of_the_kind(*id, site.span) == wanted);
        sites.map(|(id, _)| session.places.line(id)).collect()
    };
    &lines(true) - &lines(false)
}
