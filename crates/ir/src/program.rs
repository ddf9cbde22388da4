//! A program: its functions, its globals, and what holds of it as a whole.

use crate::{
    Adapter, Class, ClassId, Clause, Dialect, Expr, ExprId, ExprKind, Function, FunctionKind, Instr, Place, Site,
    SiteId, Span, Type,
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
    /// The global that is true from the very start of a test's second run, in which identity hash codes have the opposite
    /// order. It is absent if no code asks for one.
    pub mirrors_hashes: Option<GlobalId>,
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

impl Program {
    /// Whether a span is in the user's own source, and not in a supporting file or the library. The `main` that
    /// stands in for a supporting file's lies at the very end of the source, and is not the user's either.
    #[inline]
    pub fn is_own(&self, span: Span) -> bool {
        span.start < self.own_end && !self.test_code.iter().any(|test| test.contains(span))
    }

    #[doc(hidden)]
    pub fn is_own_site(&self, site: SiteId) -> bool {
        self.is_own(self.sites[site].span)
    }

    /// Whether a function is the one in which JUnit's tests start.
    pub fn runs_tests(&self, function: FuncId) -> bool {
        !self.tests.is_empty() && self.functions[function].name == faultline_syntax::TEST_ENTRY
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
    /// methods. The entry must also keep the invariants of the objects that it was given.
    pub fn postconditions<'a>(&'a self, function: &'a Function, is_entry: bool) -> impl Iterator<Item = &'a Clause> {
        let keeps_invariants = is_entry || (function.public && self.semantics().public_functions_keep_invariants);
        let of_parameters = function.kept.iter().filter(move |_| is_entry);
        function
            .ensures
            .iter()
            .chain(self.invariants_of(function).filter(move |_| keeps_invariants))
            .chain(of_parameters)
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
