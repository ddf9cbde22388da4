//! Library code, which runs unseen.
//!
//! A library function has a frame like any other, but it stands in the context of the user's statement that called it,
//! and whatever happens in it is reported at that statement. One [`Machine::step`] goes through all of it, up to its
//! return or to a call back into the user's code.

use crate::machine::Flow;
use crate::{Event, Fault, Frame, Location, Machine, Observer};
use faultline_ir::{ExprId, FuncId, SiteId};

/// What the frame of a library function knows of the user's call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    pub(crate) site: SiteId,
    /// How often the user's code has been called back so far.
    pub(crate) callbacks: u32,
}

/// Passes on only what library code does to memory, input and output.
pub(crate) struct Unseen<'o>(pub(crate) &'o mut dyn Observer);

impl Observer for Unseen<'_> {
    fn observe(&mut self, event: Event, machine: &Machine) {
        let is_private = matches!(
            event,
            Event::Step(_)
                | Event::Operand { .. }
                | Event::Leave { .. }
                | Event::Store { location: Location::Local(_), .. }
                | Event::Uninitialised { location: Location::Local(_), .. }
        );
        if !(is_private && machine.is_in_library()) {
            self.0.observe(event, machine);
        }
    }
}

impl Frame<'_> {
    pub fn is_library(&self) -> bool {
        self.errand.is_some()
    }
}

impl Machine<'_> {
    #[inline]
    pub fn is_in_library(&self) -> bool {
        self.frame().errand.is_some()
    }

    /// The statement of a supporting file at which the run has ended, if it has ended there.
    pub fn ended_within(&self) -> Option<SiteId> {
        self.ended_within
    }

    pub(crate) fn call_library(
        &mut self,
        site: SiteId,
        routine: FuncId,
        arguments: &[ExprId],
        observer: &mut dyn Observer,
    ) -> Flow {
        let values = arguments.iter().map(|&argument| self.value(argument, site, observer)).collect::<Flow<_>>()?;
        self.enter_library(site, routine, values)
    }

    pub(crate) fn enter_library(&mut self, site: SiteId, routine: FuncId, values: Vec<u64>) -> Flow {
        if self.depth() >= self.limits.call_depth {
            return Err(self.failed(Fault::DepthLimit, site));
        }
        let mut frame = Frame::new(self.program, routine, self.frame().context, values);
        frame.errand = self.frame().errand.or(Some(Errand { site, callbacks: 0 }));
        self.thread.push(frame)
    }

    /// Leaves the frames of library code in which a run has ended, so that it stands at the user's statement.
    #[cold]
    pub(crate) fn come_back_from_library(&mut self) {
        let mut library = self.frames().rev().take_while(|frame| frame.is_library());
        let within = library.find(|frame| !frame.function.is_standard()).and_then(|frame| frame.next().site());
        drop(library);
        self.ended_within = within;
        while self.is_in_library() && self.thread.pop() {}
    }
}
