//! A limit on time.

use std::rc::Rc;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Exhausted {
    Time,
    Work,
    Clauses,
}

#[derive(Clone)]
pub(crate) struct Budget(Rc<dyn Fn() -> Duration>, Duration);

impl Budget {
    pub(crate) fn timed(clock: impl Fn() -> Duration + 'static, limit: Duration) -> Self {
        Self(Rc::new(clock), limit)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0()
    }

    pub(crate) fn check(&self) -> Result<(), Exhausted> {
        if self.elapsed() > self.1 { Err(Exhausted::Time) } else { Ok(()) }
    }

    pub(crate) fn spend(&self, _: u64) {}

    pub(crate) fn share(&self, share: f64) -> Self {
        Self(self.0.clone(), self.elapsed() + self.1.saturating_sub(self.elapsed()).mul_f64(share))
    }
}
