//! A function: its blocks, loops, locals and contract.

use crate::{Adapter, Block, BlockId, Effect, ExprId, FuncId, GlobalId, Instr, Receiver, SiteId, Span, Type};
use cranelift_entity::{PrimaryMap, entity_impl};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(u32);
entity_impl!(LocalId, "v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(u32);
entity_impl!(LoopId, "loop");

/// Blocks are numbered so that every edge leads forwards, except one from within a loop to its header.
/// The first is the entry.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub kind: FunctionKind,
    pub role: Role,
    /// Neither `private` in Java nor `static` in C.
    pub public: bool,
    pub span: Span,
    pub name_span: Span,
    /// Always registers. One whose address is taken is copied to a local in memory, of the same name.
    pub parameters: Vec<LocalId>,
    pub result: Type,
    pub locals: PrimaryMap<LocalId, Local>,
    pub blocks: PrimaryMap<BlockId, Block>,
    pub loops: PrimaryMap<LoopId, Loop>,
    /// Whether it has a contract, even one that only says what it may assign.
    pub specified: bool,
    pub requires: Vec<Clause>,
    pub ensures: Vec<Clause>,
    /// One for each array or pointer parameter, in order.
    pub references: Vec<Reference>,
    /// The cases of its contract, outer before inner, so that a failure can name one. If there is only one, it is not
    /// listed.
    pub cases: Vec<Case>,
    pub frames: Vec<Frame>,
    /// The program's invariants that are not its concern, such as those of another class.
    pub exempt_from: Vec<SiteId>,
    pub free_fields: Vec<FreeField>,
    pub form: CallForm,
    pub receiver: Option<Receiver>,
    /// The invariants of its own object, if its class has objects.
    pub invariants: Vec<Clause>,
    /// What is taken for granted of the objects that it is given, when it is the entry.
    pub assumed: Vec<Clause>,
    /// The invariants of those objects, which it must then keep.
    pub kept: Vec<Clause>,
    /// Whether the type of a parameter has a type variable or `Object` in it. An input then has one class in its place.
    pub takes_any_class: bool,
    /// The parameters that an input gives in a plain form, by their positions.
    pub adapters: Vec<(usize, Adapter)>,
}

/// How the user writes a call of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallForm {
    Plain,
    /// `object.name(arguments)`. The object is passed last.
    Method,
    /// `new Name(arguments)`. The new object is passed last.
    Constructor,
    /// It is not written at all, as boxing is not.
    Conversion,
    /// `a + b`, of strings.
    Join,
    /// `a == b`, of boxes.
    Identity,
}

/// A field or a global that may hold anything when a function is the entry, as far as its precondition allows.
#[derive(Clone, Copy, Debug)]
pub struct FreeField {
    pub global: GlobalId,
    /// Whether it always points to the array that it is initialised with, so that its length is fixed.
    pub keeps_length: bool,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// The name of the behaviour, in ACSL.
    pub name: Option<String>,
    pub span: Span,
}

/// What a function or a loop may assign while it runs. The locals are temporaries that are set when it starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The clause, or the word `pure`.
    pub span: Span,
    /// It was written as the keyword `pure`, or as a form of it such as `strictly_pure`.
    pub says_pure: bool,
    pub looped: Option<LoopId>,
    /// This object, and every one made after it, may be written. It is null if the frame's case does not apply.
    pub since: LocalId,
    /// The cells from the first pointer of each pair up to the second may be written too.
    pub ranges: Vec<[LocalId; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Code,
    /// Declared in an annotation, for contracts to call. It is never an entry.
    Model,
    /// Part of the standard library or of a supporting file. It is trusted and unseen: it has no condition to deviate,
    /// its loops meet no bound, and what it stores belongs to the user's statement that called it.
    Library,
}

/// What a function's head and its contract say of an array or pointer parameter.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub parameter: LocalId,
    /// JML's `nullable`.
    pub nullable: bool,
    /// C's `restrict`: no other parameter points to the same object.
    pub restrict: bool,
    /// How many elements it has, by `a[n]` or by `\valid`: an integer that reads only parameters.
    pub extent: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Ordinary,
    Constructor,
    Initialiser,
    /// No run can start in it: it is a lambda, a method of a class inside code, or made by lowering.
    Nested,
}

/// One clause of a contract.
#[derive(Clone, Copy, Debug)]
pub struct Clause {
    pub site: SiteId,
    pub condition: ExprId,
}

/// The blocks `header..=last`. Loops nest, and every jump back to `header` starts the next iteration.
///
/// A block that is written inside the loop belongs to it, even if it only leaves.
#[derive(Clone, Debug)]
pub struct Loop {
    pub parent: Option<LoopId>,
    pub header: BlockId,
    /// The block at which an iteration has passed its test, and counts against the bound. For `do` and `goto` it is the
    /// header.
    pub body: BlockId,
    pub last: BlockId,
    /// The loop's own condition, if it has one.
    pub test: Option<SiteId>,
    /// It is written with `while`, `for` or `do`. If not, a `goto` makes it, or it is part of a library routine.
    pub is_statement: bool,
    /// From the keyword or the label to the end of the loop.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: String,
    pub ty: Type,
    pub storage: Storage,
    /// Its name, where it is declared.
    pub span: Span,
    /// Where that name means this local.
    pub scope: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A scalar whose address is never taken.
    Register,
    /// An object that dies when the function returns.
    Memory,
    /// A register that lowering made.
    Temporary,
    /// A quantifier's variable.
    Bound,
}

impl Function {
    #[doc(hidden)]
    pub fn parameter_locals(&self) -> impl ExactSizeIterator<Item = &Local> + Clone {
        self.parameters.iter().map(|&parameter| &self.locals[parameter])
    }

    /// A private function of the user's, with no parameter, contract or block yet.
    #[doc(hidden)]
    pub fn empty(name: &str, kind: FunctionKind, span: Span) -> Self {
        Function {
            name: name.to_owned(),
            kind,
            role: Role::Code,
            public: false,
            span,
            name_span: span,
            parameters: Vec::new(),
            result: Type::Void,
            locals: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            loops: PrimaryMap::new(),
            specified: false,
            requires: Vec::new(),
            ensures: Vec::new(),
            references: Vec::new(),
            cases: Vec::new(),
            frames: Vec::new(),
            exempt_from: Vec::new(),
            free_fields: Vec::new(),
            form: CallForm::Plain,
            receiver: None,
            invariants: Vec::new(),
            assumed: Vec::new(),
            kept: Vec::new(),
            takes_any_class: false,
            adapters: Vec::new(),
        }
    }

    /// Whether it is a method that gets a new object if it is the entry, and the input gives none.
    pub fn makes_own_object(&self) -> bool {
        let is_object = |position: usize| self.locals[self.parameters[position]].ty.part(0).is_object();
        self.form == CallForm::Method
            && self.receiver.is_none()
            && self.adapters.iter().any(|it| it.0 + 1 == self.parameters.len() && is_object(it.0))
    }

    /// Whether a local is the object of a method or a constructor. In C, `this` is a name like any other.
    pub fn is_this(&self, local: LocalId) -> bool {
        matches!(self.form, CallForm::Method | CallForm::Constructor) && self.passed().last() == Some(local)
    }

    /// The locals that a call gives values to, in order.
    #[inline]
    pub fn passed(&self) -> impl Iterator<Item = LocalId> {
        self.parameters.iter().copied().chain(self.receiver.map(|it| it.local))
    }

    /// Whether it is of the language's own library, and so lies in no file.
    pub fn is_standard(&self) -> bool {
        self.span == Span::at(u32::MAX)
    }

    /// The function's instructions, in the order of its blocks.
    pub fn instrs(&self) -> impl Iterator<Item = &Instr> {
        self.blocks.values().flat_map(|block| &block.instrs)
    }

    /// The functions that it calls, and those that it starts as threads.
    #[doc(hidden)]
    pub fn callees(&self) -> impl Iterator<Item = FuncId> {
        self.instrs().flat_map(Instr::effects).filter_map(|effect| match effect {
            Effect::Calls(callee) | Effect::StartsThread(callee) => Some(callee),
            _ => None,
        })
    }

    /// The frames that are in force while a block runs.
    pub fn frames_at(&self, block: BlockId) -> impl Iterator<Item = &Frame> {
        self.frames.iter().filter(move |frame| frame.looped.is_none_or(|id| self.loops[id].contains(block)))
    }

    /// The loops around a block, innermost first.
    #[inline]
    pub fn loops_around(&self, block: BlockId) -> impl Iterator<Item = LoopId> {
        std::iter::successors(self.blocks[block].in_loop, |&inner| self.loops[inner].parent)
    }
}

impl Loop {
    #[inline]
    pub fn contains(&self, block: BlockId) -> bool {
        (self.header..=self.last).contains(&block)
    }
}
