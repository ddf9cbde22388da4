//! Calls library functions from quick code, without making frames for them.
//!
//! A Java program calls the library at nearly every step, and a frame costs more than most such calls do. So a routine
//! runs in its own registers. It gets a frame only if it comes to a step that the interpreter must take.

use super::code::{LibraryCall, Op, Registers};
use super::run::{Reached, Sprint};
use crate::library::Errand;
use crate::{Frame, Machine};
use faultline_ir::BlockId;

/// Each routine that runs without a frame takes room on the host's stack.
const MAX_NESTING: usize = 16;

#[derive(PartialEq, Eq)]
pub(super) enum Called {
    Returned,
    /// Nothing has been done, and the interpreter must make the call.
    Refused,
    /// The routine has begun, and its frame is among the sprint's.
    Suspended,
}

impl<'p> Machine<'p> {
    pub(super) fn run_routine(
        &mut self,
        call: &LibraryCall,
        caller: &mut Registers,
        sprint: &mut Sprint<'p, '_>,
    ) -> Called {
        let (id, code) = (call.routine, self.code_of(call.routine));
        let argument = |&(from, _): &(u8, u8)| caller[usize::from(from)];
        let may_run = sprint.nesting < MAX_NESTING
            && self.depth() + MAX_NESTING < self.limits.call_depth
            && self.thread.has_room_for(MAX_NESTING * caller.len())
            && self.steps + (code.starts[0].len() as u64) < sprint.most_steps
            && !matches!(code.ops[0], Op::Leave)
            && !sprint.stop.is_before(id, BlockId::from_u32(0))
            && call.arguments.iter().all(|passed| argument(passed).is_some());
        // The registers are taken if the routine is running already.
        let (true, Ok(mut registers)) = (may_run, code.registers.try_borrow_mut()) else { return Called::Refused };
        registers[..self.program.functions[id].locals.len()].fill(None);
        for passed in &call.arguments {
            registers[usize::from(passed.1)] = argument(passed);
        }
        let (nesting, errand) = (sprint.nesting, sprint.errand);
        let site = errand.unwrap_or(call.site);
        (sprint.nesting, sprint.errand) = (nesting + 1, Some(site));
        let reached = self.run_function((id, code), 0, &mut registers, sprint);
        (sprint.nesting, sprint.errand) = (nesting, errand);
        match reached {
            Reached::Return(result) => {
                self.returning = result;
                if let Some((target, ty)) = call.target {
                    let bits = result.unwrap_or(0);
                    caller[usize::from(target)] = Some(ty.map_or(bits, |ty| ty.truncate(bits)));
                }
                Called::Returned
            }
            Reached::Op(next) => {
                let arguments = call.arguments.iter().filter_map(argument).collect();
                let mut frame = Frame::new(self.program, id, self.frame().context, arguments);
                frame.resume_at(code, next, &registers);
                frame.errand = self.frame().errand.or(Some(Errand { site, callbacks: 0 }));
                sprint.suspended.push(frame);
                Called::Suspended
            }
        }
    }

    pub(super) fn push_suspended(&mut self, innermost_first: Vec<Frame<'p>>) {
        for mut frame in innermost_first.into_iter().rev() {
            // The caller's context may have lagged behind when this frame was made.
            frame.context = self.frame().context;
            self.outcome = self.outcome.or(self.thread.push(frame).err());
        }
    }
}
