//! The evidence against each line, and the ranking that it adds up to.

use super::intricacy;
use super::weights::weight;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::services::bench::{Bench, Entry};
use crate::services::mutate::{Harness, Outline, Parsed};
use crate::services::printout::Misprints;
use crate::services::steps::assigned_global;
use faultline_api::{Evidence, Ranked, Score, Suspect, Weighed};
use faultline_ir::{ExprId, ExprKind, GlobalId, Instr, Place, PrintPiece, Program, Scalar, SiteId, SiteKind, Span};
use faultline_syntax::ast;
use std::collections::{BTreeMap, BTreeSet};

/// The fraction of its strength that a macro's definition passes to its uses, or a use to the definition. It is below 1
/// so that the line with the evidence stays ahead.
const MACRO_SHARE: f64 = 0.9;

/// The fraction of its strength that a line of test data or of checks keeps. It is so small that these lines come last.
const HARNESS_SHARE: f64 = 0.001;
const IN_THE_HARNESS: &str = "It looks like test data or a check in `main`, so it comes after the other suspects.";

/// A print can always be made to print the right thing, and a table of data to hold it. So where a line only does that,
/// the solver's word on it counts for this much.
const PASSIVE_SHARE: f64 = 0.4;

pub(super) struct Ledger<'a> {
    pub(super) session: &'a Session<'a>,
    /// For each kind of evidence, a line keeps only the strongest piece, with its reason.
    entries: BTreeMap<u32, BTreeMap<Evidence, (f64, String)>>,
    /// It counts only for a line that has other evidence.
    intricacy: BTreeMap<u32, (f64, String)>,
    /// Pairs of lines: that of a `#define`, and that of one use of the macro.
    macros: BTreeSet<(u32, u32)>,
    /// The lines that hold nothing but test data or checks.
    harness: BTreeSet<u32>,
    /// Whether those lines come even after the ones that are only suspected for being run.
    is_harness_sure: bool,
    /// The lines that compute nothing: they print what others have worked out, or list the data of `main`.
    passive: BTreeSet<u32>,
    prints: BTreeSet<u32>,
    /// The lines that cannot be to blame, whatever runs there.
    cleared: BTreeSet<u32>,
}

/// The line at which a supporting file's `main` is placed, unless the program has code of its own there.
fn stand_in_line(session: &Session) -> Option<u32> {
    let (program, places) = (session.program, &session.places);
    let (site, _) = program.sites.iter().find(|(_, site)| site.span.start == program.own_end)?;
    let mut code = program.own_sites().filter(|(_, own)| own.kind != SiteKind::End);
    code.all(|(own, _)| places.line(own) != places.line(site)).then(|| places.line(site))
}

/// The lines that only give first values to numbers which the input of every failing test replaces. An array's
/// initialiser still counts, since a generated input takes its length from there.
fn replaced_initialisers(bench: &Bench) -> BTreeSet<u32> {
    let program = bench.session.program;
    let set_by = |entry: &Entry| BTreeSet::from_iter(entry.trial.case.globals.iter().map(|given| given.0));
    let mut replaced = bench.failing().map(set_by).reduce(|a, b| &a & &b).unwrap_or_default();
    replaced.retain(|&global| program.globals[global].ty.scalar().is_some_and(|ty| ty != Scalar::Pointer));
    if replaced.is_empty() {
        return BTreeSet::new();
    }
    let replaced = &replaced - &read_by_initialisers(program);
    let assignments = program.functions[program.initialiser].instrs().filter(|it| matches!(it, Instr::Assign { .. }));
    let is_replaced = |instr: &&Instr| assigned_global(program, instr).is_some_and(|it| replaced.contains(&it));
    let sites: BTreeSet<_> = assignments.filter(is_replaced).map(Instr::site).collect();
    lines_with_only(bench.session, |site, _| sites.contains(&site))
}

/// The globals whose first value another initialiser may use, before the input replaces it.
fn read_by_initialisers(program: &Program) -> BTreeSet<GlobalId> {
    let initialising = program.called_from([program.initialiser]);
    let blocks = initialising.iter().flat_map(|&id| program.functions[id].blocks.values());
    let operands = blocks.flat_map(|it| it.instrs.iter().flat_map(Instr::operands).chain(it.terminator.operand()));
    let global_read = |expr: ExprId| {
        let ExprKind::Read(Place::Cell(cell)) = program.exprs[expr].kind else { return None };
        if let ExprKind::Global(global) = program.exprs[cell].kind { Some(global) } else { None }
    };
    operands.flat_map(|it| program.subexpressions(it)).filter_map(global_read).collect()
}

impl<'a> Ledger<'a> {
    pub(super) fn new(bench: &Bench<'a>) -> Self {
        let session = bench.session;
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
            intricacy: intricacy::of_lines(&outline),
            macros,
            harness,
            is_harness_sure,
            passive,
            prints: Misprints::prints(session.program).map(|(site, _)| session.places.line(site)).collect(),
            cleared: replaced_initialisers(bench).into_iter().chain(stand_in_line(session)).collect(),
        }
    }

    pub(super) fn credit(&mut self, line: u32, kind: Evidence, strength: f64, reason: impl Into<String>) {
        self.enter(line, kind, strength, reason.into());
        let related: Vec<_> =
            self.macros.iter().copied().filter(|&(define, user)| define == line || user == line).collect();
        for (define, user) in related {
            match kind {
                Evidence::Repair if define == line => {
                    self.enter(
                        user,
                        kind,
                        strength * MACRO_SHARE,
                        format!("It uses the macro of line {define}, which a repair edits."),
                    );
                }
                Evidence::Diagnosis | Evidence::Correction | Evidence::Spectrum | Evidence::Slice if user == line => {
                    self.enter(
                        define,
                        kind,
                        strength * MACRO_SHARE,
                        format!("Line {user}, which is a suspect, uses this macro."),
                    );
                }
                _ => {}
            }
        }
    }

    fn enter(&mut self, line: u32, kind: Evidence, strength: f64, reason: String) {
        if self.cleared.contains(&line) {
            return;
        }
        let is_easily_won = match kind {
            Evidence::Correction => self.passive.contains(&line),
            // BugAssist frees a print's text too, which is often what is wrong.
            Evidence::Diagnosis => self.passive.contains(&line) && !self.prints.contains(&line),
            _ => false,
        };
        let strength = if is_easily_won { strength * PASSIVE_SHARE } else { strength };
        let known = self.entries.entry(line).or_default().entry(kind).or_default();
        if strength > known.0 {
            *known = (strength, reason);
        }
    }

    pub(super) fn ranking(&self) -> (Vec<Ranked>, Vec<Suspect>) {
        let suspects = self.entries.keys().map(|&line| self.suspect(line)).filter(|it| !it.evidence.is_empty());
        let scored = |suspect: Suspect| {
            let points: f64 = suspect.evidence.iter().map(|it| it.points).sum();
            (Ranked { line: suspect.line, score: Score((points * 1e6).round() / 1e6) }, suspect)
        };
        let mut lines: Vec<_> = suspects.map(scored).collect();
        lines.order_by(|a, b| b.0.score.0.total_cmp(&a.0.score.0));
        lines.into_iter().unzip()
    }

    fn suspect(&self, line: u32) -> Suspect {
        let is_harness = self.harness.contains(&line);
        let found = self.entries[&line].iter().map(|(&kind, entry)| (kind, entry)).filter(|(_, entry)| entry.0 > 0.0);
        let intricacy = self.intricacy.get(&line).filter(|_| found.clone().next().is_some());
        let weighed =
            found.chain(intricacy.map(|entry| (Evidence::Intricacy, entry))).map(|(kind, (strength, reason))| {
                let is_for_being_run = matches!(kind, Evidence::Spectrum | Evidence::Slice | Evidence::Intricacy);
                let is_discounted = is_harness && (self.is_harness_sure || !is_for_being_run);
                let strength = if is_discounted { strength * HARNESS_SHARE } else { *strength };
                (Weighed { kind, strength, points: strength * weight(kind) }, reason.clone())
            });
        let mut weighed: Vec<_> = weighed.collect();
        // What is true of most lines is said last.
        let is_commonplace = |it: &Weighed| matches!(it.kind, Evidence::Slice | Evidence::Intricacy);
        weighed
            .order_by(|(a, _), (b, _)| is_commonplace(a).cmp(&is_commonplace(b)).then(b.points.total_cmp(&a.points)));
        let (evidence, mut reasons): (Vec<_>, Vec<_>) = weighed.into_iter().unzip();
        reasons.retain(|reason| !reason.is_empty());
        reasons.dedup();
        if is_harness {
            reasons.insert(0, IN_THE_HARNESS.to_owned());
        }
        Suspect { line, reasons, evidence }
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
