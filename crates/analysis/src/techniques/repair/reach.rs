//! Which edits the failing runs go through.

use super::Survey;
use super::edits::Edit;
use crate::base::session::Session;
use crate::services::mutate::{Harness, Kind, Mutation, Outline};
use faultline_ir::Span;
use rustc_hash::FxHashMap;

pub(super) struct Reach {
    /// The sites that lie on each line, wholly or in part, and how many failing runs get to each.
    lines: FxHashMap<u32, Vec<(Span, usize)>>,
    failing: usize,
}

impl Reach {
    pub(super) fn of(variant: &Session, survey: &Survey) -> Self {
        let mut lines = FxHashMap::<_, Vec<_>>::default();
        for (id, site) in variant.program.own_sites() {
            let (range, runs) = (variant.places.range(site.span), survey.reached.get(&id).copied().unwrap_or(0));
            (range.line..=range.end_line).for_each(|line| lines.entry(line).or_default().push((site.span, runs)));
        }
        Self { lines, failing: survey.failing.len() }
    }

    pub(super) fn is_in_every_run(&self, change: &Mutation) -> bool {
        self.runs_through(change) == self.failing
    }

    /// The edits of code that every failing run goes through, and those of code that only some do.
    fn sort(&self, edits: Vec<Edit>) -> (Vec<Edit>, Vec<Edit>) {
        let (mut everywhere, mut somewhere) = (Vec::new(), Vec::new());
        for edit in edits {
            match edit.parts.iter().map(|part| self.runs_through(part)).sum::<usize>() {
                runs if runs >= self.failing => everywhere.push(edit),
                0 => {}
                _ => somewhere.push(edit),
            }
        }
        (everywhere, somewhere)
    }

    /// Code on a line without a statement, such as a macro or a type, could change any run, and so could an `else`.
    fn runs_through(&self, change: &Mutation) -> usize {
        let sites = || self.lines.get(&change.line).into_iter().flatten();
        // A statement may have no step of its own, so those of its parts count too.
        let around = sites().map(|site| site.0).filter(|site| site.contains(change.span));
        let code = around.min_by_key(|site| site.range().len()).unwrap_or(change.span);
        let touched = sites().filter(|(site, _)| site.contains(code) || code.contains(*site));
        let on_the_line = || sites().filter(|_| change.kind != Kind::Branch).map(|site| site.1).max();
        touched.map(|site| site.1).max().or_else(on_the_line).unwrap_or(self.failing)
    }
}

/// Leaves out the edits of test data and checks, and sorts the rest as [`Reach::sort`] does.
pub(super) fn by_reach(
    variant: &Session,
    outline: &Outline,
    survey: &Survey,
    edits: Vec<Edit>,
) -> (Vec<Edit>, Vec<Edit>) {
    Reach::of(variant, survey).sort(without_harness(variant, outline, edits))
}

pub(super) fn without_harness(variant: &Session, outline: &Outline, mut edits: Vec<Edit>) -> Vec<Edit> {
    let harness = Harness::of(variant, outline);
    edits.retain(|edit| !edit.parts.iter().any(|part| harness.holds(part.span)));
    edits
}
