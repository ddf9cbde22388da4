//! From the syntax tree to a [`Program`]: names are resolved, types checked, and effects put in order.

mod assign;
mod body;
mod call;
mod command_line;
mod constant;
mod contract;
mod convert;
mod declare;
mod emit;
mod enumeration;
mod expr;
mod flow;
mod function_pointers;
mod initialise;
mod items;
mod java;
mod library;
mod logic;
mod loops;
mod operators;
mod place;
mod routines;
mod scope;
mod statics;
mod stmt;
mod trust;
mod types;

use crate::{Clause, Dialect, ExprId, FuncId, LoopId, Program, Span, SupportingFile};
pub use java::{Patched, Patcher};

use body::Body;
use faultline_syntax::{Diagnostic, ast};
use rustc_hash::{FxHashMap, FxHashSet};
use scope::{Scope, Tables};
use types::Ty;

/// Diagnostics of each severity past this many would not be read.
const MAX_DIAGNOSTICS: usize = 50;

/// A pass can show what an error hid from the one before it. Nearly every program takes one pass or two.
const MAX_PASSES: usize = 6;

/// A source file, read and checked.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Absent if any diagnostic is an error.
    pub program: Option<Program>,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    pub unit: ast::Unit,
    tables: Tables,
    foresight: Foresight,
}

/// Where in a function a claim is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Entry,
    Exit,
    LoopHead(LoopId),
}

/// Parses and lowers a source file.
pub fn compile(source: &str, dialect: Dialect) -> Compiled {
    compile_with(source, dialect, &[])
}

/// Parses and lowers a source file, with the files that support it. Their functions become library code.
pub fn compile_with(source: &str, dialect: Dialect, supporting: &[SupportingFile]) -> Compiled {
    compile_for_claims(source, dialect, supporting, &[])
}

/// Like [`compile_with`], but a claim may call these methods of Java's strings and collections even if the program does
/// not. They are lowered last, so the program's own functions and variables keep their numbers.
pub fn compile_for_claims(
    source: &str,
    dialect: Dialect,
    supporting: &[SupportingFile],
    methods: &[String],
) -> Compiled {
    let (unit, mut diagnostics) = faultline_syntax::parse_with(source, dialect, supporting);
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Compiled {
            program: None,
            diagnostics,
            unit,
            tables: Tables::default(),
            foresight: Foresight::default(),
        };
    }
    let own_end = source.len() as u32;
    let mut known = Foresight { spare_methods: methods.to_vec(), ..Foresight::default() };
    let mut lowerer = Lowerer::lower_unit(&unit, dialect, own_end, known.clone());
    for _ in 1..MAX_PASSES {
        if lowerer.foresight == known {
            break;
        }
        known = lowerer.foresight;
        lowerer = Lowerer::lower_unit(&unit, dialect, own_end, known.clone());
    }
    let Lowerer { program, tables, foresight, errors, warnings, .. } = lowerer;
    let mut program = errors.is_empty().then_some(program);
    diagnostics.extend(errors.into_iter().chain(warnings));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    diagnostics.dedup();
    if let Some(program) = &mut program {
        program.differences = diagnostics.iter().filter(|it| it.is_difference).cloned().collect();
    }
    Compiled { program, diagnostics, unit, tables, foresight }
}

impl Compiled {
    /// Adds a contract expression to the program's tables, without making it part of any contract.
    ///
    /// The spans of its expressions, and of an error, are offsets into `text`.
    pub fn claim(&mut self, text: &str, function: FuncId, point: Point) -> Result<Clause, Diagnostic> {
        let no_program = || Diagnostic::error(Span::default(), "A claim needs a program without errors.");
        let claim = faultline_syntax::parse_claim(text, self.program.as_ref().ok_or_else(no_program)?.dialect)?;
        let program = self.program.take().ok_or_else(no_program)?;
        let mut lowerer = Lowerer::new(&self.unit, program, std::mem::take(&mut self.tables));
        let clause = lowerer.claim(&claim, function, point);
        (self.program, self.tables) = (Some(lowerer.program), lowerer.tables);
        clause.map_err(|refusal| refusal.into_error().unwrap_or_else(no_program))
    }
}

struct Lowerer<'a> {
    unit: &'a ast::Unit,
    program: Program,
    tables: Tables,
    /// The scopes within the current function, innermost last.
    scopes: Vec<Scope>,
    body: Body,
    /// The initialiser, while `body` is another function.
    initialiser: Body,
    mode: Mode,
    /// C declarations that only count once they are used, since preprocessed headers are full of them.
    dormant: FxHashMap<&'a str, items::Dormant<'a>>,
    /// The definition of each function after the initialiser.
    definitions: Vec<&'a ast::Function>,
    foresight: Foresight,
    routines: library::Routines,
    /// The values of the expressions that read a `const` or `final` variable.
    known: FxHashMap<ExprId, u64>,
    scanners: library::Scanners,
    /// The expressions of each function that has been lowered, by number.
    expressions: Vec<std::ops::Range<usize>>,
    frames: Vec<contract::PendingFrame>,
    /// The type that its place wants of the expression at a span, which is about to be lowered.
    expected: Option<(Span, Ty)>,
    /// How many classes are having their supertypes read.
    open_classes: usize,
    /// The names of the constant fields, which are set before all others.
    set_early: FxHashSet<Span>,
    /// The program can get no more functions, as when a claim is added to it.
    is_finished: bool,
    /// Some code has needed a new function all the same.
    has_asked_for_more: bool,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

/// What lowering must know early, though only later code shows it. If there is any, the file is lowered again.
#[derive(Clone, Debug, Default, PartialEq)]
struct Foresight {
    /// The locals whose address is taken, by the span of their function's name and their own name. They must be in
    /// memory from their declaration on.
    addressed: FxHashSet<(Span, String)>,
    /// The functions that are used as values. A call through a pointer chooses among them.
    pointed_to: Vec<String>,
    /// The Java classes, by position, that need objects although no type names them.
    with_objects: FxHashSet<usize>,
    /// Some `Scanner` reads other text than standard input, or is kept where only an object can be.
    scanners_are_objects: bool,
    /// The names of the library's methods that claims will call.
    spare_methods: Vec<String>,
}

/// What is being lowered. Only code may have effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Code,
    Constant,
    /// A parameter's type as callers see it, where an array's length may be unknown.
    Signature,
    /// A precondition, an invariant of the class, or the inside of `\old`.
    OnEntry,
    /// An assertion, an assumption or a loop invariant, in a comment.
    Midway,
    OnExit,
    /// Statements in an annotation.
    Ghost,
}

/// A lowered expression. That of an array or a struct is a pointer to it.
#[derive(Clone, Debug)]
struct Value {
    expr: ExprId,
    ty: Ty,
}

/// Why a construct was not lowered. It is empty if the cause has been reported already.
struct Refusal(Option<Box<Diagnostic>>);

type Lowered<T> = Result<T, Refusal>;

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Refusal(Some(Box::new(diagnostic)))
    }
}

impl Refusal {
    fn into_error(self) -> Option<Diagnostic> {
        match self.unread() {
            Some(it) => {
                Some(Diagnostic::error(it.span, format!("Faultline cannot leave {} unchecked here.", it.message)))
            }
            None => self.0.map(|diagnostic| *diagnostic),
        }
    }
}

fn refuse<T>(span: Span, message: impl Into<String>) -> Lowered<T> {
    Err(Diagnostic::error(span, message).into())
}

fn refuse_with<T>(span: Span, message: impl Into<String>, help: impl Into<String>) -> Lowered<T> {
    Err(Diagnostic::error(span, message).with_help(help).into())
}

fn unsupported<T>(span: Span, construct: &str) -> Lowered<T> {
    refuse(span, format!("Faultline does not support {construct}."))
}

impl<'a> Lowerer<'a> {
    fn new(unit: &'a ast::Unit, program: Program, tables: Tables) -> Self {
        Lowerer {
            unit,
            body: Body::new(program.initialiser),
            initialiser: Body::new(program.initialiser),
            program,
            tables,
            scopes: Vec::new(),
            mode: Mode::Code,
            dormant: FxHashMap::default(),
            definitions: Vec::new(),
            foresight: Foresight::default(),
            routines: library::Routines::default(),
            known: FxHashMap::default(),
            scanners: library::Scanners::default(),
            expressions: Vec::new(),
            frames: Vec::new(),
            expected: None,
            open_classes: 0,
            set_early: FxHashSet::default(),
            is_finished: true,
            has_asked_for_more: false,
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn is_java(&self) -> bool {
        self.program.dialect == Dialect::Java
    }

    /// Records a refusal, so that lowering can go on to find more.
    fn report<T>(&mut self, result: Lowered<T>) -> Option<T> {
        let refusal = match result {
            Ok(lowered) => return Some(lowered),
            Err(refusal) => refusal,
        };
        // ACSL defines before it uses, so the clauses that use this definition can still be named as unchecked.
        if refusal.unread().is_some() && self.body.is_model && !self.is_java() {
            self.tables.undefined.insert(self.body.id);
        } else if self.errors.len() < MAX_DIAGNOSTICS {
            self.errors.extend(refusal.into_error().map(|error| self.outside_the_library(error)));
        }
        None
    }

    /// An error in Java's library has no place in the user's text.
    fn outside_the_library(&self, error: Diagnostic) -> Diagnostic {
        let Some(class) = self.body.within.class.filter(|&class| self.program.classes[class].is_standard) else {
            return error;
        };
        let method = self.definition().map_or("", |it| &it.name.text);
        let name = &self.program.classes[class].name;
        Diagnostic::error(
            Span::default(),
            format!("Faultline cannot read its own `{name}.{method}`. {}", error.message),
        )
    }

    fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.add_warning(Diagnostic::warning(span, message));
    }

    fn warn_of_difference(&mut self, span: Span, message: impl Into<String>) {
        self.add_warning(Diagnostic::difference(span, message));
    }

    fn add_warning(&mut self, warning: Diagnostic) {
        if !self.body.is_standard
            && self.warnings.iter().filter(|it| it.is_difference == warning.is_difference).count() < MAX_DIAGNOSTICS
        {
            self.warnings.push(warning);
        }
    }

    fn in_mode<T>(&mut self, mode: Mode, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let lowered = lower(self);
        self.mode = outer;
        lowered
    }

    /// Refuses an effect where there is no code to put it in.
    fn require_code(&self, span: Span, effect: &str) -> Lowered<()> {
        match self.mode {
            Mode::Code => Ok(()),
            Mode::Constant | Mode::Signature => refuse(span, format!("A constant cannot {effect}.")),
            Mode::OnEntry | Mode::Midway | Mode::OnExit | Mode::Ghost => {
                refuse(span, format!("A contract cannot {effect}."))
            }
        }
    }
}
