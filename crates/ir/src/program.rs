//! A program: its functions, variables, loops and sites.

use crate::{
    Adapter, Block, BlockId, Class, ClassId, Dialect, Effect, Expr, ExprId, ExprKind, Instr, Place, Receiver, Span,
    Type,
};
use cranelift_entity::{PrimaryMap, entity_impl};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FuncId(u32);
entity_impl!(FuncId, "f");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "g");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(u32);
entity_impl!(LocalId, "v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(u32);
entity_impl!(LoopId, "loop");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SiteId(u32);
entity_impl!(SiteId, "s");

#[derive(Clone, Debug)]
pub struct Program {
    /// The language of the source. To learn what the program means, ask [`Self::semantics`] instead.
    pub dialect: Dialect,
    pub functions: PrimaryMap<FuncId, Function>,
    /// C's globals, static locals and string literals, and Java's fields. Each is an object, zero at first.
    pub globals: PrimaryMap<GlobalId, Global>,
    /// Gives globals their initial values, before the entry runs.
    pub initialiser: FuncId,
    /// The `invariant`s of the class or the file. They read globals only, and their quantifiers' variables are locals of the
    /// initialiser.
    pub invariants: Vec<Clause>,
    pub exprs: PrimaryMap<ExprId, Expr>,
    pub sites: PrimaryMap<SiteId, Site>,
    /// A place in a C program that would mean something else if `long` or a pointer had 32 bits.
    pub relies_on_lp64: Option<Span>,
    /// Where C's `main` first uses `argc` or `argv`. Unless the input sets them, they are those of a call without
    /// arguments.
    pub reads_command_line: Option<Span>,
    pub command_line: Option<CommandLine>,
    /// Every struct of the source, for a [`crate::Link`] to lead to. One that no field points to may be left empty.
    pub records: Vec<Arc<OnceLock<Type>>>,
    /// The offset at which the user's own source ends. Supporting files and the library lie after it.
    pub own_end: u32,
    /// The warnings that a run may differ from one under gcc or Java, in source order.
    pub differences: Vec<faultline_syntax::Diagnostic>,
    /// The fields of Java that code in any other file can change.
    pub public_fields: Vec<GlobalId>,
    /// The annotations that are read but not checked, in source order.
    pub unchecked: Vec<Unchecked>,
    /// Arithmetic in contracts that may not fit in 64 bits. The runs in which it does not are left out.
    pub inexact: Vec<Span>,
    /// Java's classes. The struct of each is the record of the same number.
    pub classes: PrimaryMap<ClassId, Class>,
    /// The global that holds an exception on its way to a handler. At other times it is null.
    pub thrown: Option<GlobalId>,
    /// The globals that an input gives in a plain form.
    pub adapters: Vec<(GlobalId, Adapter)>,
    /// The names of JUnit's tests, in the order in which [`faultline_syntax::TEST_ENTRY`] numbers them.
    pub tests: Vec<String>,
    /// The tests that stand in the source itself. They are trusted, and do not count as the user's own.
    pub test_code: Vec<Span>,
    /// The conditions that lowering has made for its own ends, such as finding which method to call.
    pub unwritten_tests: BTreeSet<ExprId>,
}

/// The globals from which `main` takes its arguments.
#[derive(Clone, Copy, Debug)]
pub struct CommandLine {
    /// Java has none.
    pub count: Option<GlobalId>,
    /// In C a `char **`, which starts with the program's name and ends with null.
    pub words: GlobalId,
}

impl CommandLine {
    /// The first of the words.
    pub const PROGRAM_NAME: &str = "./a.out";
}

/// An annotation that no verdict covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unchecked {
    pub span: Span,
    /// A sentence that names it.
    pub text: String,
}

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

#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    pub ty: Type,
    pub span: Span,
    /// The cells of a string literal. The object that stands for a function has an empty list.
    pub literal: Option<Vec<u64>>,
    /// The user declared it. Literals and the library's own state are no variables.
    pub is_variable: bool,
    /// gcc puts it in memory that cannot be written, so only the initialiser may store to it.
    pub read_only: bool,
}

/// A statement or a condition. Its line is that of the start of its span.
#[derive(Clone, Debug)]
pub struct Site {
    pub kind: SiteKind,
    pub span: Span,
    pub function: FuncId,
    /// The `#define`s that its code came from.
    pub macros: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    Declaration,
    Assignment,
    Argument,
    Return,
    Call,
    /// The test of an `if`.
    If,
    LoopTest,
    Ternary,
    Case,
    Jump,
    Input,
    Output,
    Assertion,
    Assumption,
    Requires,
    Ensures,
    Invariant,
    /// That a loop's variant, or a function's measure, gets smaller.
    Variant,
    /// That a store is one which the frames allow.
    Frame,
    /// That some behaviour applies.
    Complete,
    /// That no two behaviours apply.
    Disjoint,
    /// That a call throws, in a case that is about exceptions.
    MustThrow,
    /// That an exception is one which the contract allows.
    MayThrow,
    /// That a result is not null.
    NonNull,
    /// Code in an annotation.
    Ghost,
    /// Code that keeps values for a clause to use later.
    Bookkeeping,
    /// A function's closing brace.
    End,
    /// The test of whether a `catch` takes an exception.
    Catch,
    /// The way out of a function for an exception.
    Unwinding,
    /// Any other statement.
    Statement,
}

impl SiteKind {
    /// Whether it states what should hold, or what is taken to.
    pub fn is_specification(self) -> bool {
        self.is_contract() || matches!(self, Self::Assertion | Self::Assumption)
    }

    /// Whether it can only have been written in an annotation, and states what should hold.
    pub fn is_contract(self) -> bool {
        use SiteKind::*;
        matches!(
            self,
            Requires | Ensures | Invariant | Variant | Frame | Complete | Disjoint | NonNull | MustThrow | MayThrow
        )
    }
}

impl Program {
    /// Whether a span is in the user's own source, and not in a supporting file or the library. The `main` that
    /// stands in for a supporting file's lies at the very end of the source, and is not the user's either.
    #[inline]
    pub fn is_own(&self, span: Span) -> bool {
        span.start < self.own_end && !self.test_code.iter().any(|test| test.contains(span))
    }

    /// The sites that are in the user's own source.
    pub fn own_sites(&self) -> impl Iterator<Item = (SiteId, &Site)> {
        self.sites.iter().filter(|(_, site)| self.is_own(site.span))
    }

    /// Like [`Type::resolved`], but the answer lives as long as the program.
    pub fn resolve<'p>(&'p self, ty: &'p Type) -> &'p Type {
        let Type::Link(link) = ty else { return ty };
        self.records.get(link.index).and_then(|record| record.get()).unwrap_or(&Type::Void)
    }

    /// Whether a condition compares a pointer with the address of a function.
    pub fn tests_for_function(&self, condition: ExprId) -> bool {
        let ExprKind::Compare(_, _, address) = self.exprs[condition].kind else { return false };
        matches!(self.exprs[address].kind, ExprKind::Global(global) if self.globals[global].ty == Type::Void)
    }

    /// Whether any code makes a block on the heap.
    pub fn allocates(&self) -> bool {
        self.instrs().any(|instr| matches!(instr, Instr::Allocate { .. }))
    }

    /// Whether it is a program of Java that keeps a string in a variable, or has an object of the library.
    pub fn has_strings_or_collections(&self) -> bool {
        let has_string =
            |function: &Function| function.result.is_string() || function.locals.values().any(|it| it.ty.is_string());
        let is_of_library =
            |instr: &Instr| matches!(instr, Instr::New { class, .. } if self.classes[*class].is_standard);
        self.functions.values().any(has_string) || self.instrs().any(is_of_library)
    }

    /// Whether an overflow in this function is meant.
    pub fn wraps_on_purpose(&self, function: &Function) -> bool {
        function.is_standard() && self.semantics().library_wraps_around
    }

    /// The invariants that a function may assume, unless it is a constructor, and must keep.
    pub fn invariants_of<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = &'a Clause> {
        self.invariants.iter().filter(|clause| !function.exempt_from.contains(&clause.site)).chain(&function.invariants)
    }

    /// What the input of an entry must meet.
    pub fn preconditions<'a>(&'a self, entry: &'a Function) -> impl Iterator<Item = &'a Clause> {
        self.invariants_of(entry)
            .filter(|_| entry.kind != FunctionKind::Constructor)
            .chain(&entry.assumed)
            .chain(&entry.requires)
    }

    /// What must hold when a call ends. That includes the invariants if the call is the entry, or one of Java's public
    /// methods.
    pub fn postconditions<'a>(&'a self, function: &'a Function, is_entry: bool) -> impl Iterator<Item = &'a Clause> {
        let keeps_invariants = is_entry || (function.public && self.semantics().public_functions_keep_invariants);
        function.ensures.iter().chain(self.invariants_of(function).filter(move |_| keeps_invariants))
    }

    /// These functions, and all that their code can call.
    pub fn called_from(&self, roots: impl IntoIterator<Item = FuncId>) -> BTreeSet<FuncId> {
        let (mut pending, mut found) = (Vec::from_iter(roots), BTreeSet::new());
        while let Some(next) = pending.pop() {
            if found.insert(next) {
                pending.extend(self.functions[next].callees());
            }
        }
        found
    }

    /// The expression that decides which object a pointer points into.
    pub fn root(&self, mut pointer: ExprId) -> ExprId {
        while let ExprKind::Offset { base, .. } | ExprKind::Field { base, .. } = self.exprs[pointer].kind {
            pointer = base;
        }
        pointer
    }

    /// Like [`Self::root`], but if that pointer is itself read from memory, it goes on to the object that holds it.
    #[doc(hidden)]
    pub fn outermost_root(&self, pointer: ExprId) -> ExprId {
        let mut root = self.root(pointer);
        while let ExprKind::Read(Place::Cell(holder)) = self.exprs[root].kind {
            root = self.root(holder);
        }
        root
    }

    /// The instructions of every function.
    pub fn instrs(&self) -> impl Iterator<Item = &Instr> {
        self.functions.values().flat_map(Function::instrs)
    }
}

impl Function {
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
    pub(crate) fn callees(&self) -> impl Iterator<Item = FuncId> {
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

impl Program {
    /// `root` and every expression below it, parents first.
    pub fn subexpressions(&self, root: ExprId) -> impl Iterator<Item = ExprId> {
        let mut pending = vec![root];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            let known = pending.len();
            pending.extend(self.exprs[next].kind.operands());
            pending[known..].reverse();
            Some(next)
        })
    }
}
