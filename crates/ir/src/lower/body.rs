//! A function under construction. Its blocks are renumbered by [`super::flow`] once all are known.

use super::contract::{Earlier, Moment, Signal, Validity};
use super::java::{Finally, Region, Within, Yielding};
use super::loops::{Label, Target};
use super::scope::Declared;
use super::types::Ty;
use crate::{BlockId, ClassId, FuncId, Instr, Local, LocalId, Loop, Place, SiteId, Span, Storage, Terminator, Type};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use std::collections::BTreeMap;

pub(super) struct Body {
    pub(super) id: FuncId,
    pub(super) name_span: Span,
    /// Its closing brace.
    pub(super) end: Span,
    pub(super) within: Within,
    pub(super) this: Option<LocalId>,
    /// What each `try` covers, the inner before the outer.
    pub(super) regions: Vec<Region>,
    /// These two are the open ones, innermost last.
    pub(super) finallies: Vec<Finally>,
    pub(super) yields: Vec<Yielding>,
    /// What the `catch`es of the open `try`s take.
    pub(super) open_catches: Vec<ClassId>,
    /// The temporaries that hold a box while later operands are evaluated, each with the block that sets it.
    pub(super) held_boxes: BTreeMap<LocalId, BlockId>,
    /// The exceptions that its contract lets out, and what it says of them.
    pub(super) permitted: Vec<ClassId>,
    /// Those of them that a null reference, a bad index or the like may throw.
    pub(super) permitted_crashes: Vec<crate::ClassId>,
    pub(super) signals: Vec<Signal>,
    pub(super) result: Ty,
    /// The hidden parameter through which a struct is returned.
    pub(super) result_pointer: Option<LocalId>,
    /// Set while the initial value of a `static` local is lowered, where locals are out of reach.
    pub(super) is_static: bool,
    /// The condition that is being lowered may have calls that give objects.
    pub(super) calls_may_give_objects: bool,
    /// The code that is being lowered never runs. Only its type is wanted.
    pub(super) is_finding_type: bool,
    /// It is a model method or a logic function.
    pub(super) is_model: bool,
    /// It is a function of the standard library, which sees none of the user's names.
    pub(super) is_standard: bool,
    /// What the type `element` stands for in such a function.
    pub(super) element: Option<Ty>,
    /// The register of each parameter that has one.
    pub(super) arguments: Vec<Option<LocalId>>,
    /// How many expressions the program had before this function.
    pub(super) first_expression: usize,
    /// The labels so far, and for each open loop its entry and the start of its iteration.
    pub(super) moments: BTreeMap<String, Moment>,
    pub(super) open_loops: Vec<[Moment; 2]>,
    /// The `\old` and `\at` around the term being lowered, outermost first.
    pub(super) earlier: Vec<Earlier>,
    pub(super) validities: Vec<Validity>,
    pub(super) locals: PrimaryMap<LocalId, Local>,
    pub(super) declared: Vec<Declared>,
    pub(super) drafts: PrimaryMap<BlockId, Draft>,
    /// The blocks in the order in which they were written.
    pub(super) order: Vec<BlockId>,
    pub(super) current: BlockId,
    pub(super) loops: Vec<Loop>,
    /// What `break` and `continue` can leave, innermost last.
    pub(super) targets: Vec<Target>,
    pub(super) labels: BTreeMap<String, Label>,
    /// The declarations of objects in the open scopes, which a jump may pass over.
    pub(super) objects: Vec<Instr>,
    /// The site that temporaries belong to. A statement that needs none gets none.
    pub(super) site: Option<SiteId>,
    pub(super) statement: Span,
    /// Counts effects, so that it is known whether one came after a [`Mark`].
    clock: u32,
    local_changed: SecondaryMap<LocalId, u32>,
    world_changed: u32,
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) instrs: Vec<Instr>,
    pub(super) terminator: Option<Terminator>,
    pub(super) catches: Vec<ClassId>,
}

/// A point in the code, at which an expression can later be given a temporary.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) block: BlockId,
    index: usize,
    clock: u32,
}

impl Body {
    pub(super) fn new(id: FuncId) -> Self {
        let mut drafts = PrimaryMap::new();
        let entry = drafts.push(Draft::default());
        Body {
            id,
            name_span: Span::default(),
            end: Span::default(),
            within: Within::default(),
            this: None,
            regions: Vec::new(),
            finallies: Vec::new(),
            yields: Vec::new(),
            open_catches: Vec::new(),
            held_boxes: BTreeMap::new(),
            permitted: Vec::new(),
            permitted_crashes: Vec::new(),
            signals: Vec::new(),
            result: Ty::Void,
            result_pointer: None,
            is_static: false,
            calls_may_give_objects: false,
            is_finding_type: false,
            is_model: false,
            is_standard: false,
            element: None,
            arguments: Vec::new(),
            first_expression: 0,
            moments: BTreeMap::new(),
            open_loops: Vec::new(),
            earlier: Vec::new(),
            validities: Vec::new(),
            locals: PrimaryMap::new(),
            declared: Vec::new(),
            drafts,
            order: vec![entry],
            current: entry,
            loops: Vec::new(),
            targets: Vec::new(),
            labels: BTreeMap::new(),
            objects: Vec::new(),
            site: None,
            statement: Span::default(),
            clock: 0,
            local_changed: SecondaryMap::new(),
            world_changed: 0,
        }
    }

    pub(super) fn temporary(&mut self, ty: Type, span: Span) -> LocalId {
        let name = format!("t{}", self.locals.len());
        self.locals.push(Local { name, ty, storage: Storage::Temporary, span, scope: Span::at(span.start) })
    }

    pub(super) fn block(&mut self) -> BlockId {
        self.drafts.push(Draft::default())
    }

    /// Continues in `block`, to which the current one leads unless it has ended.
    pub(super) fn start(&mut self, block: BlockId) {
        self.jump(block);
        self.order.push(block);
        self.current = block;
    }

    /// Continues in a new block, and leaves the current one open.
    pub(super) fn start_apart(&mut self) -> BlockId {
        self.current = self.block();
        self.order.push(self.current);
        self.current
    }

    pub(super) fn end(&mut self, terminator: Terminator) {
        self.drafts[self.current].terminator.get_or_insert(terminator);
    }

    pub(super) fn jump(&mut self, target: BlockId) {
        self.end(Terminator::Jump { site: None, target });
    }

    /// Ends the current block. What follows is unreachable, unless it has a label.
    pub(super) fn leave(&mut self, terminator: Terminator) {
        self.end(terminator);
        self.change_world();
        self.start_apart();
    }

    pub(super) fn emit(&mut self, instr: Instr) {
        match &instr {
            Instr::Assign { place, .. } | Instr::Hold { place, .. } => self.change(*place),
            Instr::Scan { directives, .. } => {
                self.change_world();
                for place in crate::effects::scanned(directives) {
                    self.change(place);
                }
            }
            Instr::Declare { .. } | Instr::NewArray { .. } | Instr::CopyRange { .. } | Instr::Nondet { .. } => {}
            Instr::New { .. } | Instr::View { .. } | Instr::Allocate { old: None, .. } => {}
            Instr::Fill { .. }
            | Instr::Library { .. }
            | Instr::Allocate { .. }
            | Instr::Free { .. }
            | Instr::PrintTo { .. }
            | Instr::Call { .. }
            | Instr::Check { .. }
            | Instr::Print { .. }
            | Instr::Thread { .. } => self.change_world(),
        }
        self.drafts[self.current].instrs.push(instr);
    }

    fn change(&mut self, place: Place) {
        match place {
            Place::Local(local) => {
                self.clock += 1;
                self.local_changed[local] = self.clock;
            }
            Place::Cell(_) => self.change_world(),
        }
    }

    fn change_world(&mut self) {
        self.clock += 1;
        self.world_changed = self.clock;
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { block: self.current, index: self.drafts[self.current].instrs.len(), clock: self.clock }
    }

    /// Later marks in the same block become stale, so insert from the last to the first.
    pub(super) fn insert(&mut self, mark: Mark, instr: Instr) {
        self.drafts[mark.block].instrs.insert(mark.index, instr);
    }

    pub(super) fn has_steps_since(&self, mark: Mark) -> bool {
        self.current != mark.block || self.drafts[mark.block].instrs.len() > mark.index
    }

    pub(super) fn changed_since(&self, mark: Mark) -> bool {
        self.clock > mark.clock
    }

    pub(super) fn local_changed_since(&self, local: LocalId, mark: Mark) -> bool {
        self.local_changed[local] > mark.clock
    }

    /// Whether memory, input or output may have changed.
    pub(super) fn world_changed_since(&self, mark: Mark) -> bool {
        self.world_changed > mark.clock
    }
}
