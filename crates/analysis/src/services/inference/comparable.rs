//! Which variables it makes sense to compare: those that meet in an operator or an assignment.
//!
//! After O'Callahan and Jackson, "Lackwit" (ICSE 1997), which Daikon first used for this.

use faultline_ir::{ExprId, ExprKind, Function, GlobalId, Instr, LocalId, Place, Program, Terminator};
use std::collections::{BTreeMap, BTreeSet};

/// A variable. For an array it stands for the elements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Node {
    Local(LocalId),
    Global(GlobalId),
    Result,
}

/// Something that belongs to a class. With `false` it is the node's value, and with `true` the node's indices and
/// length.
type Member = (Node, bool);

#[derive(Default)]
pub(super) struct Classes {
    class: BTreeMap<Member, usize>,
    /// The globals that the function mentions.
    pub(super) globals: BTreeSet<GlobalId>,
    /// Whether the function stores to a cell, or calls something that may.
    pub(super) writes_memory: bool,
}

impl Classes {
    pub(super) fn of(program: &Program, function: &Function) -> Self {
        let mut classes = Self::default();
        let locals = function.locals.keys().map(Node::Local);
        let nodes = locals.chain(program.globals.keys().map(Node::Global)).chain([Node::Result]);
        classes.class = nodes.flat_map(|node| [(node, false), (node, true)]).zip(0..).collect();
        for block in function.blocks.values() {
            for instr in &block.instrs {
                classes.instr(program, instr);
            }
            match block.terminator {
                Terminator::Branch { condition, .. } | Terminator::ShortCircuit { condition, .. } => {
                    classes.expr(program, condition);
                }
                Terminator::Return { value: Some(value), .. } => {
                    classes.flow(program, Some((Node::Result, false)), value)
                }
                _ => {}
            }
        }
        for clause in function.requires.iter().chain(&function.ensures) {
            classes.expr(program, clause.condition);
        }
        classes
    }

    pub(super) fn class(&self, node: Node) -> usize {
        self.class[&(node, false)]
    }

    pub(super) fn index_class(&self, node: Node) -> usize {
        self.class[&(node, true)]
    }

    fn join(&mut self, a: Option<Member>, b: Option<Member>) -> Option<Member> {
        let [kept, lost] = [a, b].map(|member| self.class.get(&member?).copied());
        if let (Some(kept), Some(lost)) = (kept, lost.filter(|&lost| Some(lost) != kept)) {
            for class in self.class.values_mut() {
                if *class == lost {
                    *class = kept;
                }
            }
        }
        a.or(b)
    }

    fn flow(&mut self, program: &Program, target: Option<Member>, value: ExprId) {
        let value_member = self.expr(program, value);
        self.join(target, value_member);
        if program.exprs[value].ty == faultline_ir::Scalar::Pointer {
            self.join(target.map(|it| (it.0, true)), value_member.map(|it| (it.0, true)));
        }
    }

    fn instr(&mut self, program: &Program, instr: &Instr) {
        let local = |local| Some((Node::Local(local), false));
        match *instr {
            Instr::Assign { place: Place::Local(target), value, .. }
            | Instr::Hold { place: Place::Local(target), value, .. } => {
                self.flow(program, local(target), value);
            }
            Instr::Assign { place: Place::Cell(pointer), value, .. }
            | Instr::Hold { place: Place::Cell(pointer), value, .. }
            | Instr::Fill { array: pointer, value, .. } => {
                let target = self.expr(program, pointer);
                self.flow(program, target, value);
                self.writes_memory = true;
            }
            Instr::Call { ref arguments, target, .. } => {
                for argument in arguments {
                    self.flow(program, target.and_then(local), argument.value);
                }
                self.writes_memory = true;
            }
            Instr::NewArray { target, ref lengths, .. } => {
                for &length in lengths {
                    self.flow(program, Some((Node::Local(target), true)), length);
                }
            }
            Instr::Check { condition, .. } => self.flow(program, None, condition),
            Instr::Library { ref arguments, target, .. } => {
                for &argument in arguments {
                    self.flow(program, target.and_then(local), argument);
                }
                self.writes_memory = true;
            }
            Instr::Scan { .. } | Instr::PrintTo { .. } => self.writes_memory = true,
            Instr::Declare { .. }
            | Instr::CopyRange { .. }
            | Instr::Allocate { .. }
            | Instr::Free { .. }
            | Instr::View { .. }
            | Instr::New { .. }
            | Instr::Nondet { .. }
            | Instr::Print { .. }
            | Instr::Thread { .. } => {}
        }
    }

    /// Joins the classes of the variables that meet in an expression, and returns a member of the class of its value.
    fn expr(&mut self, program: &Program, id: ExprId) -> Option<Member> {
        let kind = &program.exprs[id].kind;
        let operands: Vec<_> = kind.operands().map(|operand| self.expr(program, operand)).collect();
        match *kind {
            ExprKind::Read(Place::Local(local)) | ExprKind::Bound(local) => Some((Node::Local(local), false)),
            ExprKind::Global(global) => {
                self.globals.insert(global);
                Some((Node::Global(global), false))
            }
            ExprKind::Result => Some((Node::Result, false)),
            ExprKind::Length(_) => operands[0].map(|array| (array.0, true)),
            ExprKind::Offset { .. } => {
                self.join(operands[0].map(|array| (array.0, true)), operands[1]);
                operands[0]
            }
            ExprKind::Binary(..) => self.join(operands[0], operands[1]),
            ExprKind::Compare(..) => {
                self.join(operands[0], operands[1]);
                None
            }
            ExprKind::Logic { .. } | ExprKind::Quantifier(_) => None,
            _ => operands.last().copied().flatten(),
        }
    }
}
