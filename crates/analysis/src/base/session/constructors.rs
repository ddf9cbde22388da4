//! The constructors of a class or a module, from which its state machine starts.

use super::Spelling;
use faultline_api::{Field, Problem};
use faultline_ir::{Block, FuncId, Function, FunctionKind, Program, Site, SiteKind, Span, Terminator};

/// Finds or adds a constructor. A state machine has no entry function, so its session uses this constructor as the
/// entry.
pub(super) fn first_constructor(program: &mut Program, source: &str, named: &str) -> Result<FuncId, Problem> {
    if !program.classes.is_empty() {
        super::receiver::single_out_class(program, &faultline_syntax::parse(source, program.dialect).0, named)?;
    }
    if let Some(declared) = constructors(program).next() {
        return Ok(declared);
    }
    add_default_constructor(program).ok_or_else(|| {
        Problem::error(Field::Source, "A state machine starts from a constructor, and this program has none.")
            .with_help(Spelling::of(program.dialect).how_to_add_constructor)
    })
}

/// Adds the constructor that Java gives to a class that declares none. All that it does is initialise the fields, so
/// its place in the source is the first field.
fn add_default_constructor(program: &mut Program) -> Option<FuncId> {
    if !program.semantics().has_default_constructor {
        return None;
    }
    let span = program.globals.values().find(|it| it.is_variable)?.span;
    let id = program.functions.push(empty_constructor("new", span));
    let site = program.sites.push(Site { kind: SiteKind::Return, span, function: id, macros: Vec::new() });
    let terminator = Terminator::Return { site, value: None };
    program.functions[id].blocks.push(Block { instrs: Vec::new(), terminator, in_loop: None, catches: Vec::new() });
    Some(id)
}

/// It has no blocks yet.
pub(super) fn empty_constructor(name: &str, span: Span) -> Function {
    Function { public: true, ..Function::empty(name, FunctionKind::Constructor, span) }
}

pub(crate) fn constructors(program: &Program) -> impl Iterator<Item = FuncId> {
    program.functions.iter().filter(|(_, function)| function.kind == FunctionKind::Constructor).map(|(id, _)| id)
}
