//! The globals and the frames, with their variables. An array or a struct is not among these: it has a box of its own.

use super::nodes::elements;
use super::slots::{Draft, DraftBox};
use super::{Moment, is_pointer};
use crate::base::session::Session;
use crate::base::words::counted;
use crate::services::steps::seen::{is_seen, is_shown};
use crate::services::steps::variables::visible_locals;
use faultline_api::{BoxForm, BoxRole, MemoryBox};
use faultline_exec::{Frame, Pointer};
use faultline_ir::{Span, Storage, Type};

/// A deeper stack shows its outermost frame and its innermost ones.
const MAX_FRAMES: usize = 7;
const MAX_VARIABLES: usize = 24;

#[derive(Default)]
pub(super) struct Stack {
    pub(super) frames: Vec<DraftBox>,
    /// The variables in scope that have boxes of their own.
    pub(super) aggregates: Vec<Pointer>,
    /// Pointers that keep objects within reach, whether or not they are shown.
    pub(super) roots: Vec<Pointer>,
    /// What trusted code holds on to. It is not drawn, and nor has it leaked.
    pub(super) unseen_roots: Vec<Pointer>,
}

pub(super) fn stack(session: &Session, moment: &Moment) -> Stack {
    let mut stack = Stack::default();
    stack.add_globals(moment);
    let mut earlier = moment.before.frames();
    let frames = moment.now.frames().map(|frame| (frame, earlier.next().filter(|old| is_same_call(old, frame))));
    let frames: Vec<_> =
        frames.take(moment.depth + 1).filter(|(frame, _)| is_seen(session.program, frame.function)).collect();
    for frame in moment.now.frames().filter(|frame| frame.is_library()) {
        let held = frame.function.locals.iter().filter(|(_, it)| it.storage == Storage::Memory || is_pointer(&it.ty));
        stack.unseen_roots.extend(held.filter_map(|(id, _)| frame.local(id)).map(Pointer::from_bits));
    }
    let left_out = 1..if frames.len() > MAX_FRAMES { frames.len() + 2 - MAX_FRAMES } else { 1 };
    for (depth, &(frame, old)) in frames.iter().enumerate() {
        let next = frame.next().site().map(|site| session.program.sites[site].span);
        stack.add_roots(session, frame, next, depth == 0);
        if depth + 1 == frames.len() {
            stack.add_frame(moment, frame, old, moment.place, BoxRole::Running);
        } else if !left_out.contains(&depth) {
            stack.add_frame(moment, frame, old, next.unwrap_or(frame.function.name_span), BoxRole::Waiting);
        } else if depth == left_out.start {
            let title = format!("… {}", counted(left_out.len(), "call"));
            let outline = MemoryBox { form: BoxForm::Fold, title, role: BoxRole::Waiting, ..MemoryBox::default() };
            stack.frames.push(DraftBox { outline, drafts: Vec::new() });
        }
    }
    stack
}

fn is_same_call(old: &Frame, frame: &Frame) -> bool {
    old.id == frame.id && old.arguments == frame.arguments
}

impl Stack {
    fn add_globals(&mut self, moment: &Moment) {
        let mut drafts = Vec::new();
        for (id, global) in moment.now.program.globals.iter() {
            let start = Pointer::to(id.into());
            if !is_shown(global) {
                self.unseen_roots.push(start);
                continue;
            }
            self.roots.push(start);
            drafts.extend(self.variable_in_memory(moment, &global.name, start, &global.ty));
        }
        if !drafts.is_empty() {
            self.push("globals", BoxRole::Running, drafts);
        }
    }

    fn add_frame(&mut self, moment: &Moment, frame: &Frame, old: Option<&Frame>, place: Span, role: BoxRole) {
        let mut drafts = Vec::new();
        for (id, local) in visible_locals(moment.now.program, frame.function, place) {
            let bits = frame.local(id);
            match (local.storage, bits) {
                (Storage::Temporary | Storage::Bound, _) => {}
                (Storage::Memory, Some(bits)) => {
                    drafts.extend(self.variable_in_memory(moment, &local.name, Pointer::from_bits(bits), &local.ty));
                }
                _ => {
                    let mut draft = moment.scalar(local.name.clone(), bits, &local.ty);
                    draft.slot.is_changed |= bits.is_some() && bits != old.and_then(|old| old.local(id));
                    drafts.push(draft);
                }
            }
        }
        self.push(&frame.function.name, role, drafts);
    }

    fn variable_in_memory(&mut self, moment: &Moment, name: &str, start: Pointer, ty: &Type) -> Option<Draft> {
        let object = moment.now.memory().object(start.object)?;
        if ty.scalar().is_some() || moment.is_text(elements(object).0) {
            return Some(moment.in_memory(name.to_owned(), start, ty, object.cells.len()));
        }
        self.aggregates.push(start);
        None
    }

    fn push(&mut self, title: &str, role: BoxRole, mut drafts: Vec<Draft>) {
        if drafts.len() > MAX_VARIABLES {
            let left_out = drafts.drain(MAX_VARIABLES - 1..).count();
            drafts.push(Draft::gap(left_out));
        }
        let outline = MemoryBox { form: BoxForm::Frame, title: title.to_owned(), role, ..MemoryBox::default() };
        self.frames.push(DraftBox { outline, drafts });
    }

    /// A temporary keeps its last value for ever, so it counts only on the line that is under way. Whoever called the
    /// entry still has its arguments.
    fn add_roots(&mut self, session: &Session, frame: &Frame, next: Option<Span>, is_entry: bool) {
        let line = |span| session.places.range(span).line;
        for (id, local) in frame.function.locals.iter() {
            let Some(bits) = frame.local(id) else { continue };
            // Java has no leaks to tell apart, so only what the variables in scope lead to is drawn.
            if !session.program.semantics().pointers_are_addresses {
                let is_in_scope = next.is_some_and(|next| local.scope.contains(next));
                let is_held = local.storage == Storage::Register && is_pointer(&local.ty) && local.name != "this";
                self.roots.extend((is_held && is_in_scope).then(|| Pointer::from_bits(bits)));
                continue;
            }
            let is_root = match local.storage {
                Storage::Memory => true,
                Storage::Temporary => is_pointer(&local.ty) && next.map(line) == Some(line(local.span)),
                _ => is_pointer(&local.ty),
            };
            self.roots.extend(is_root.then(|| Pointer::from_bits(bits)));
            self.roots.extend(frame.argument(id).filter(|_| is_entry && is_pointer(&local.ty)).map(Pointer::from_bits));
        }
    }
}
