//! Limits on time and work. The host supplies the clock, so the engine reads none.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Why a computation stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exhausted {
    #[error("ran out of time")]
    Time,
    #[error("reached the limit on work")]
    Work,
    #[error("the formula grew too large")]
    Clauses,
    /// The search for correction sets has more sets waiting than it may keep.
    #[error("there were too many sets to try")]
    Candidates,
    /// The interpreter has recorded more loop iterations and calls than it may keep.
    #[error("the runs had too many iterations and calls")]
    Contexts,
    #[error("the encoding has too many terms")]
    Terms,
    /// The encoding has copied too many cells of memory from one path's state to another's.
    #[error("the encoding has copied too many cells")]
    Cells,
    /// A contract has a quantifier or a call that is too large to write out as terms.
    #[error("a contract is too large to encode")]
    Contract,
}

/// A clause costs about 120 bytes, with its copy in Varisat and its share of the gates.
const DEFAULT_CLAUSE_LIMIT: usize = 5_000_000;

/// `spend` reads the clock about once per this much work, since a browser's clock is slow.
const WORK_BETWEEN_CLOCK_READS: u64 = 1 << 12;

type Clock = dyn Fn() -> Duration + Send + Sync;

/// How long a computation may go on. Clones and sub-budgets share one clock and one count of work.
///
/// A unit of work is about one step of an interpreter: some tens of nanoseconds.
#[derive(Clone)]
pub struct Budget {
    clock: Option<Arc<Clock>>,
    spent: Arc<AtomicU64>,
    deadline: Option<Duration>,
    work_limit: Option<u64>,
    clause_limit: usize,
}

impl Budget {
    /// No limit on time or work, and no clock. Formulas are still limited in size.
    pub fn unlimited() -> Self {
        Self {
            clock: None,
            spent: Arc::default(),
            deadline: None,
            work_limit: None,
            clause_limit: DEFAULT_CLAUSE_LIMIT,
        }
    }

    /// No limit yet, and a clock that tells the time since the start.
    pub fn with_clock(clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Some(Arc::new(clock)), ..Self::unlimited() }
    }

    /// A sub-budget that ends `time` from now at the latest. Without a clock, time never passes.
    pub fn limit_time(&self, time: Duration) -> Self {
        let end = self.elapsed().saturating_add(time);
        Self { deadline: Some(self.deadline.map_or(end, |deadline| deadline.min(end))), ..self.clone() }
    }

    /// A sub-budget that ends after `work` more units at the latest.
    pub fn limit_work(&self, work: u64) -> Self {
        let end = self.spent().saturating_add(work);
        Self { work_limit: Some(self.work_limit.map_or(end, |limit| limit.min(end))), ..self.clone() }
    }

    /// A sub-budget under which no formula may have more than `clauses` clauses.
    pub fn limit_clauses(&self, clauses: usize) -> Self {
        Self { clause_limit: self.clause_limit.min(clauses), ..self.clone() }
    }

    /// A sub-budget with `numerator / denominator` of the time and the work that are left.
    pub fn share(&self, numerator: u32, denominator: u32) -> Self {
        let denominator = denominator.max(numerator).max(1);
        let mut share = self.clone();
        if let Some(deadline) = self.deadline {
            share = share.limit_time(deadline.saturating_sub(self.elapsed()) / denominator * numerator);
        }
        if let Some(limit) = self.work_limit {
            let left = limit.saturating_sub(self.spent());
            share = share.limit_work(left / u64::from(denominator) * u64::from(numerator));
        }
        share
    }

    pub fn elapsed(&self) -> Duration {
        self.clock.as_ref().map_or(Duration::ZERO, |clock| clock())
    }

    /// The work charged so far to this budget and to all that share its count.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Whether anything is left. Reads the clock.
    pub fn check(&self) -> Result<(), Exhausted> {
        self.check_work(self.spent())?;
        match self.deadline {
            Some(deadline) if self.clock.is_some() && self.elapsed() >= deadline => Err(Exhausted::Time),
            _ => Ok(()),
        }
    }

    /// Whether this much more work would still be within the limit. Nothing is charged.
    #[doc(hidden)]
    pub fn check_room(&self, work: u64) -> Result<(), Exhausted> {
        self.check_work(self.spent().saturating_add(work))
    }

    /// Charges `work`. Cheap enough for inner loops, as it reads the clock only now and then.
    pub fn spend(&self, work: u64) -> Result<(), Exhausted> {
        let before = self.spent.fetch_add(work, Relaxed);
        let after = before.saturating_add(work);
        if before / WORK_BETWEEN_CLOCK_READS == after / WORK_BETWEEN_CLOCK_READS {
            self.check_work(after)
        } else {
            self.check()
        }
    }

    /// Whether a formula of this many clauses is allowed.
    pub fn check_clauses(&self, clauses: usize) -> Result<(), Exhausted> {
        if clauses > self.clause_limit { Err(Exhausted::Clauses) } else { Ok(()) }
    }

    fn check_work(&self, spent: u64) -> Result<(), Exhausted> {
        if self.work_limit.is_some_and(|limit| spent > limit) { Err(Exhausted::Work) } else { Ok(()) }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("spent", &self.spent())
            .field("deadline", &self.deadline)
            .field("work_limit", &self.work_limit)
            .finish_non_exhaustive()
    }
}
