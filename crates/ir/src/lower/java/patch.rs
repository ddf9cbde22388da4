//! Lowers one edited method again, and keeps the rest of the program.
//!
//! A search for repairs compiles hundreds of texts that differ in one method. Most of a Java program is the library
//! and the tests, which would come out the same each time.

use super::bodies::{Job, UNWRITTEN};
use crate::lower::{Compiled, Lowerer};
use crate::{Dialect, FuncId, Function, Program, Span};
use faultline_syntax::ast;

/// Each patch leaves its expressions behind. After this many, the program starts afresh.
const MAX_PATCHES: u32 = 32;

/// What became of an edited text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patched {
    /// The program now runs as that text does. Its spans mean nothing, and the method's stores are not checked
    /// against what its contract lets it assign. So it is fit only for showing that a test fails.
    Done,
    HasErrors,
    /// The edit reaches beyond one method's body, or needs code that the program does not have.
    NeedsCompiling,
}

/// Turns a Java program into one edited version after another.
pub struct Patcher {
    source: String,
    original: Compiled,
    tables: crate::lower::Tables,
    /// The method that the last patch replaced, as it was.
    replaced: Option<(FuncId, Function)>,
    patches: u32,
}

impl Patcher {
    /// Gives a patcher, and the program for it to work on.
    pub fn new(source: &str, original: Compiled) -> Option<(Self, Program)> {
        let program = original.program.as_ref().filter(|program| program.dialect == Dialect::Java)?.clone();
        let tables = original.tables.clone();
        Some((Self { source: source.to_owned(), original, tables, replaced: None, patches: 0 }, program))
    }

    /// Makes `program`, which must be the one that came with this patcher, into that of the `edited` text.
    pub fn patch(&mut self, program: &mut Program, edited: &str) -> Patched {
        let (Some((id, definition)), Some(fresh)) = (self.edited_method(edited), &self.original.program) else {
            return Patched::NeedsCompiling;
        };
        if self.patches >= MAX_PATCHES {
            (*program, self.tables, self.replaced, self.patches) =
                (fresh.clone(), self.original.tables.clone(), None, 0);
        }
        if let Some((id, function)) = self.replaced.replace((id, fresh.functions[id].clone())) {
            program.functions[id] = function;
        }
        let taken = std::mem::replace(program, Program::empty(Dialect::Java));
        let mut lowerer = Lowerer::new(&self.original.unit, taken, std::mem::take(&mut self.tables));
        lowerer.foresight = self.original.foresight.clone();
        let patched = lowerer.lower_again(id, &definition);
        let is_foreseen = lowerer.foresight == self.original.foresight;
        let patched = if is_foreseen { patched } else { Patched::NeedsCompiling };
        (*program, self.tables) = (lowerer.program, lowerer.tables);
        // What was asked for in vain may be half declared.
        self.patches = if patched == Patched::NeedsCompiling { MAX_PATCHES } else { self.patches + 1 };
        patched
    }

    /// The method whose body holds the whole of an edit, with its new definition. Only that body is parsed.
    fn edited_method(&self, edited: &str) -> Option<(FuncId, ast::Function)> {
        let changed = Span::of_difference(&self.source, edited);
        let with_braces = Span::new(changed.start.checked_sub(1)?, changed.end + 1);
        let (unit, program) = (&self.original.unit, self.original.program.as_ref()?);
        let (method, old) = unit.functions().find_map(|method| {
            let body = method.body.as_ref().filter(|body| body.span.contains(with_braces))?.span;
            // A lambda or a local class is a function of its own, and shares variables with the code around it.
            let mut inner_classes = unit.classes.iter().filter(|class| class.free_names.is_some());
            let is_plain = inner_classes.all(|class| !body.contains(class.span) && !class.span.contains(body));
            (is_plain && !method.is_constructor && unit.is_own(body)).then_some((method, body))
        })?;
        let (id, _) = program.functions.iter().find(|(_, function)| function.name_span == method.name.span)?;
        let new = Span::new(old.start, (old.end as usize + edited.len() - self.source.len()) as u32);
        let (body, additions) = faultline_syntax::parse_method_body(edited, new)?;
        let span = Span::new(method.span.start, new.end);
        fits_tables(unit, new, &additions).then(|| (id, ast::Function { body: Some(body), span, ..method.clone() }))
    }
}

/// Whether the tables that were made from a unit hold with another body at `span`, which would make these additions.
fn fits_tables(unit: &ast::Unit, span: Span, additions: &ast::Unit) -> bool {
    let mut type_arguments = unit.type_arguments.keys().chain(additions.type_arguments.keys());
    additions.items.is_empty()
        && additions.classes.is_empty()
        && (unit.has_catch || !additions.has_catch)
        && additions.type_names.is_subset(&unit.type_names)
        && !type_arguments.any(|&call| span.contains(call))
}

impl<'a> Lowerer<'a> {
    fn lower_again(&mut self, id: FuncId, definition: &'a ast::Function) -> Patched {
        let written = |function| match self.tables.java.jobs.get(&function) {
            Some(&Job::Method(method)) => self.written_method(&self.method(method)),
            _ => None,
        };
        let definition_of =
            |function| if function == id { definition } else { written(function).unwrap_or(&UNWRITTEN) };
        self.definitions = self.program.functions.keys().skip(1).map(definition_of).collect();
        let made = self.tables.java.made.len();
        let lowered = self.function(id, definition);
        let lowered = self.report(lowered);
        // A virtual call elsewhere could mean a method of a class that had no objects before.
        let has_new_objects = self.tables.java.made.len() > made;
        let has_new_globals_to_set = self.initialiser.drafts.values().any(|draft| !draft.instrs.is_empty());
        if self.has_asked_for_more || has_new_objects || has_new_globals_to_set {
            return Patched::NeedsCompiling;
        }
        let Some(lowered) = lowered.filter(|_| self.errors.is_empty()) else { return Patched::HasErrors };
        let function = &mut self.program.functions[id];
        (function.requires, function.ensures, function.frames) = (lowered.requires, lowered.ensures, Vec::new());
        self.write_out_virtual_calls();
        if !self.write_out_exceptions_again() || self.has_asked_for_more {
            return Patched::NeedsCompiling;
        }
        let finished = self.finish();
        self.complete_links();
        if self.report(finished).is_some() { Patched::Done } else { Patched::HasErrors }
    }
}
