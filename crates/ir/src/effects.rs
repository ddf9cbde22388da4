//! What each instruction and terminator reads, writes and otherwise affects.
//!
//! Analyses ask here, and do not work it out for themselves. No match in this file has a wildcard arm, so a new
//! instruction does not compile until it has answered each question.

use crate::{ExprId, FuncId, Instr, LocalId, Place, PrintPiece, ScanDirective, Terminator, ThreadOp};

/// A place that an instruction may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Write {
    /// Where an instruction writes several cells of one object, this one cell stands for them all.
    pub place: Place,
    pub kind: WriteKind,
}

/// Where the new value of a place comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteKind {
    /// The local starts a new life, without a value or with a new object.
    Declared,
    /// The user assigns this expression.
    Assigned(ExprId),
    /// Lowering or ghost code keeps this expression for later.
    Held(ExprId),
    /// Each cell of a range gets this expression. The range may be empty.
    Filled(ExprId),
    /// The value is read from standard input. If the input does not match, the place keeps its old value.
    Scanned,
    /// The cells from here on get the text that `sprintf` makes.
    Formatted,
    /// A temporary gets what the instruction yields, such as the result of a call or a new array.
    Yielded,
    /// The value is a thread's handle, or what a thread returned.
    FromThread,
}

/// What a step may do beside evaluating its operands and making its writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It makes the object of a local that lives in memory.
    MakesLocalObject,
    /// It makes an array or an object that outlives the function.
    MakesArray,
    /// It makes a block on the heap, which lives until it is freed.
    MakesBlock,
    FreesBlock,
    /// It runs a function, and so has all the effects of that one too.
    Calls(FuncId),
    /// It runs a function in a new thread.
    StartsThread(FuncId),
    /// It waits for a thread, takes a thread's result, ends a thread, or locks or unlocks a mutex.
    Synchronises,
    /// It takes the next `__VERIFIER_nondet_*` value.
    DrawsValue,
    /// It depends on standard input, and may consume some.
    ReadsStdin,
    ClosesStdin,
    Prints,
    /// It leaves the function, which evaluates the postcondition.
    Returns,
    /// It may end the run on purpose. A crash is not counted here, since any operand can crash.
    MayEndRun,
}

impl Write {
    /// The expression whose value is written, if there is one.
    pub fn value(self) -> Option<ExprId> {
        match self.kind {
            WriteKind::Assigned(value) | WriteKind::Held(value) | WriteKind::Filled(value) => Some(value),
            WriteKind::Declared
            | WriteKind::Scanned
            | WriteKind::Formatted
            | WriteKind::Yielded
            | WriteKind::FromThread => None,
        }
    }
}

impl Place {
    /// The expression that must be evaluated to find the place. A local needs none.
    pub fn pointer(self) -> Option<ExprId> {
        match self {
            Self::Local(_) => None,
            Self::Cell(pointer) => Some(pointer),
        }
    }
}

impl Instr {
    /// The expressions that the instruction may evaluate, in order. They include the pointers that it writes through.
    pub fn operands(&self) -> Vec<ExprId> {
        match *self {
            Self::Declare { cells, .. } => Vec::from_iter(cells),
            Self::Assign { place, value, .. } | Self::Hold { place, value, .. } => {
                place.pointer().into_iter().chain([value]).collect()
            }
            Self::NewArray { ref lengths, .. } => lengths.clone(),
            Self::CopyRange { array, from, to, .. } => vec![array, from, to],
            Self::Fill { array, from, to, value, .. } => vec![array, from, to, value],
            Self::Call { ref arguments, .. } => arguments.iter().map(|argument| argument.value).collect(),
            Self::Library { ref arguments, .. } => arguments.clone(),
            Self::Allocate { bytes, old, .. } => old.into_iter().chain([bytes]).collect(),
            Self::Free { pointer, .. } | Self::View { pointer, .. } => vec![pointer],
            Self::PrintTo { to, room, ref pieces, .. } => [to].into_iter().chain(room).chain(printed(pieces)).collect(),
            Self::Nondet { .. } | Self::New { .. } => Vec::new(),
            Self::Check { condition, .. } => vec![condition],
            Self::Print { ref pieces, .. } => printed(pieces).collect(),
            Self::Scan { ref directives, .. } => {
                self.scanned_string().into_iter().chain(scanned(directives).filter_map(Place::pointer)).collect()
            }
            Self::Thread { op, .. } => match op {
                ThreadOp::Create { handle, argument, .. } => vec![handle, argument],
                ThreadOp::Join { handle } => vec![handle],
                ThreadOp::Lock { mutex } | ThreadOp::Unlock { mutex } => vec![mutex],
                ThreadOp::Result { handle, target } => vec![handle, target],
                ThreadOp::Exit { result } => vec![result],
            },
        }
    }

    /// The places that the instruction itself may change, in order. What a callee changes is not among them.
    #[doc(hidden)]
    pub fn writes(&self) -> Vec<Write> {
        let yielded = |target: LocalId| Write { place: Place::Local(target), kind: WriteKind::Yielded };
        match *self {
            Self::Declare { local, .. } => vec![Write { place: Place::Local(local), kind: WriteKind::Declared }],
            Self::Assign { place, value, .. } => vec![Write { place, kind: WriteKind::Assigned(value) }],
            Self::Hold { place, value, .. } => vec![Write { place, kind: WriteKind::Held(value) }],
            Self::Fill { array, value, .. } => {
                vec![Write { place: Place::Cell(array), kind: WriteKind::Filled(value) }]
            }
            Self::NewArray { target, .. }
            | Self::New { target, .. }
            | Self::CopyRange { target, .. }
            | Self::Allocate { target, .. }
            | Self::Nondet { target, .. } => {
                vec![yielded(target)]
            }
            Self::Call { target, .. } | Self::Library { target, .. } | Self::Print { target, .. } => {
                Vec::from_iter(target.map(yielded))
            }
            Self::PrintTo { to, target, .. } => {
                let text = Write { place: Place::Cell(to), kind: WriteKind::Formatted };
                [text].into_iter().chain(target.map(yielded)).collect()
            }
            Self::Check { .. } | Self::Free { .. } | Self::View { .. } => Vec::new(),
            Self::Scan { ref directives, target, .. } => {
                let inputs = scanned(directives).map(|place| Write { place, kind: WriteKind::Scanned });
                inputs.chain(target.map(yielded)).collect()
            }
            Self::Thread { op, .. } => match op {
                ThreadOp::Create { handle: pointer, .. } | ThreadOp::Result { target: pointer, .. } => {
                    vec![Write { place: Place::Cell(pointer), kind: WriteKind::FromThread }]
                }
                ThreadOp::Join { .. } | ThreadOp::Lock { .. } | ThreadOp::Unlock { .. } | ThreadOp::Exit { .. } => {
                    Vec::new()
                }
            },
        }
    }

    /// What else the instruction may do.
    #[doc(hidden)]
    pub fn effects(&self) -> Vec<Effect> {
        match *self {
            Self::Declare { cells: None, .. } | Self::Assign { .. } | Self::Hold { .. } | Self::Fill { .. } => {
                Vec::new()
            }
            Self::Declare { cells: Some(_), .. } => vec![Effect::MakesLocalObject],
            Self::NewArray { .. } | Self::New { .. } | Self::CopyRange { .. } => vec![Effect::MakesArray],
            Self::Call { callee, .. } | Self::Library { routine: callee, .. } => vec![Effect::Calls(callee)],
            Self::Allocate { old: None, .. } => vec![Effect::MakesBlock],
            Self::Allocate { old: Some(_), .. } => vec![Effect::MakesBlock, Effect::FreesBlock],
            Self::Free { .. } => vec![Effect::FreesBlock],
            Self::View { .. } | Self::PrintTo { .. } => Vec::new(),
            Self::Scan { .. } if self.scanned_string().is_some() => Vec::new(),
            Self::Nondet { .. } => vec![Effect::DrawsValue],
            Self::Check { .. } => vec![Effect::MayEndRun],
            Self::Print { .. } => vec![Effect::Prints],
            Self::Scan { ref directives, .. } => {
                let closes = directives.iter().any(|directive| matches!(directive, ScanDirective::Close));
                if closes { vec![Effect::ReadsStdin, Effect::ClosesStdin] } else { vec![Effect::ReadsStdin] }
            }
            Self::Thread { op, .. } => match op {
                ThreadOp::Create { function, .. } => vec![Effect::StartsThread(function)],
                ThreadOp::Join { .. }
                | ThreadOp::Lock { .. }
                | ThreadOp::Unlock { .. }
                | ThreadOp::Result { .. }
                | ThreadOp::Exit { .. } => vec![Effect::Synchronises],
            },
        }
    }

    /// The string that the instruction reads in place of standard input, if it is an `sscanf`.
    pub fn scanned_string(&self) -> Option<ExprId> {
        let Self::Scan { directives, .. } = self else { return None };
        if let Some(&ScanDirective::From(text)) = directives.first() { Some(text) } else { None }
    }

    pub fn reads_stdin(&self) -> bool {
        matches!(self, Self::Scan { .. }) && self.scanned_string().is_none()
    }

    /// The function that the instruction calls and waits for, if any.
    pub fn callee(&self) -> Option<FuncId> {
        self.effects().into_iter().find_map(|effect| if let Effect::Calls(id) = effect { Some(id) } else { None })
    }
}

impl Terminator {
    /// The expression that the terminator evaluates, if any. A terminator writes nothing: the result that a `return`
    /// hands back is a write of the call.
    pub fn operand(&self) -> Option<ExprId> {
        match *self {
            Self::Branch { condition, .. } | Self::ShortCircuit { condition, .. } => Some(condition),
            Self::Return { value, .. } => value,
            Self::Throw { exception, .. } => Some(exception),
            Self::Jump { .. } | Self::Exit { .. } | Self::Error { .. } => None,
        }
    }

    /// What the terminator does, other than go on to one of its successors.
    #[doc(hidden)]
    pub fn effect(&self) -> Option<Effect> {
        match self {
            Self::Jump { .. } | Self::Branch { .. } | Self::ShortCircuit { .. } => None,
            Self::Return { .. } => Some(Effect::Returns),
            Self::Exit { .. } | Self::Error { .. } | Self::Throw { .. } => Some(Effect::MayEndRun),
        }
    }
}

/// The places that input is read into.
pub(crate) fn scanned(directives: &[ScanDirective]) -> impl Iterator<Item = Place> {
    directives.iter().filter_map(|directive| match directive {
        ScanDirective::Value { place, .. } => *place,
        ScanDirective::Space
        | ScanDirective::Literal(_)
        | ScanDirective::From(_)
        | ScanDirective::Unread
        | ScanDirective::Close => None,
    })
}

fn printed(pieces: &[PrintPiece]) -> impl Iterator<Item = ExprId> {
    let operands = |piece: &PrintPiece| match *piece {
        PrintPiece::Value { value, .. } => [Some(value), None, None],
        PrintPiece::Computed { value, width, precision, .. } => [width, precision, Some(value)],
        PrintPiece::Text(_) => [None; 3],
    };
    pieces.iter().flat_map(operands).flatten()
}
