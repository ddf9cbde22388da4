//! What a caller can see of a run: its result, what its arguments point to, and the globals.

use super::oracle::RESULT;
use super::variables::Root;
use crate::base::session::Session;
use faultline_encode::merged::{Data, Encoding};
use faultline_exec::{Datum, Machine, Pointer};
use faultline_ir::{CallForm, ExprKind, Function, GlobalId, Instr, Layout, Place, Point, Program, Storage, Type};
use std::collections::BTreeSet;

const READERS: [&str; 14] = [
    "iterator",
    "hasNext",
    "next",
    "get",
    "getOrDefault",
    "contains",
    "containsKey",
    "indexOf",
    "peek",
    "keySet",
    "values",
    "entrySet",
    "toString",
    "equals",
];

pub(super) struct Output {
    pub(super) name: String,
    pub(super) ty: Type,
    pub(super) source: Source,
    /// Whether the original program may change this output. A mutant may also change outputs that the program does not.
    pub(super) is_changed: bool,
    /// It is or holds a collection or a constant of an enum, whose cells are not those that its type describes.
    pub(super) is_adapted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Result,
    /// What the argument of this index points to.
    Argument(usize),
    Global(GlobalId),
}

impl Output {
    /// Lists the entry's outputs. `main` has none, since all that it shows is what it prints.
    pub(super) fn all(session: &Session) -> Vec<Self> {
        let (program, function) = (session.program, session.function());
        if function.name == "main" {
            return Vec::new();
        }
        let changed = changed(session);
        let output = |name: &str, ty: &Type, source, is_changed| Self {
            name: name.to_owned(),
            ty: ty.clone(),
            source,
            is_changed,
            is_adapted: is_adapted(session, source, ty),
        };
        let result = (function.result != Type::Void).then(|| output(RESULT, &function.result, Source::Result, true));
        let arguments = function.parameters.iter().enumerate().filter_map(|(index, &id)| {
            let (local, is_changed) = (&function.locals[id], changed.contains(&Root::Local(session.entry, id)));
            (matches!(local.ty, Type::Pointer(_)) && !local.ty.is_string())
                .then(|| output(&local.name, &local.ty, Source::Argument(index), is_changed))
        });
        let globals = program.globals.iter().filter(|(_, global)| global.is_variable);
        let globals =
            globals.map(|(id, it)| output(&it.name, &it.ty, Source::Global(id), changed.contains(&Root::Global(id))));
        result.into_iter().chain(arguments).chain(globals).collect()
    }

    /// This output's value at the end of a run.
    pub(super) fn read(&self, machine: &Machine) -> Option<Datum> {
        match self.source {
            Source::Result => Some(machine.datum(machine.result()?, &self.ty)),
            Source::Argument(index) => Some(machine.datum(*machine.frames().next()?.arguments.get(index)?, &self.ty)),
            Source::Global(id) => Some(machine.datum_at(Pointer::to(id.into()), &self.ty)),
        }
    }

    pub(super) fn term<'e>(&self, encoding: &'e Encoding) -> Option<&'e Data> {
        match self.source {
            Source::Result => encoding.result.as_ref(),
            Source::Argument(index) => encoding.arguments.get(index),
            Source::Global(id) => encoding.globals.iter().find(|global| global.0 == id).map(|global| &global.1),
        }
    }
}

fn is_adapted(session: &Session, source: Source, ty: &Type) -> bool {
    let (program, function) = (session.program, session.function());
    if let Type::Struct(Layout { class: Some(class), .. }) = ty.part(0) {
        return !program.classes[*class].adapters.is_empty();
    }
    match source {
        Source::Argument(index) => function.adapters.iter().any(|it| it.0 == index),
        Source::Global(id) => program.adapters.iter().any(|it| it.0 == id),
        // A collection has the type of an array of its elements, so only lowering can tell the two apart.
        Source::Result if matches!(ty, Type::Pointer(_)) && !program.classes.is_empty() => {
            let claim = format!("{RESULT}.size() == 0");
            session.compile_for(session.places.source, [&*claim]).claim(&claim, session.entry, Point::Exit).is_ok()
        }
        Source::Result => false,
    }
}

/// Whether a method of Java's library leaves its collection as it is, whatever it stores in an iterator or a copy.
fn only_reads(function: &Function) -> bool {
    function.is_standard() && function.form == CallForm::Method && READERS.contains(&function.name.as_str())
}

/// The variables through which memory is written, or which the contract compares with their old contents.
fn changed(session: &Session) -> BTreeSet<Root> {
    let program = session.program;
    let (mut waiting, mut aliases) = (Vec::new(), Vec::new());
    for (id, function) in program.functions.iter().filter(|(id, _)| *id != program.initialiser) {
        let root = |pointer| Root::of_pointer(program, id, pointer);
        for instr in function.instrs() {
            for write in instr.writes() {
                // The library may return a pointer into any of its arguments, as `strchr` does.
                let sources = if let Instr::Library { arguments, .. } = instr {
                    arguments.clone()
                } else {
                    Vec::from_iter(write.value())
                };
                match write.place {
                    Place::Cell(pointer) => waiting.extend(root(pointer)),
                    Place::Local(local) => {
                        aliases.extend(sources.into_iter().filter_map(root).map(|it| (Root::Local(id, local), it)));
                    }
                }
            }
            if let Some(callee) = instr.callee().filter(|&it| !only_reads(&program.functions[it])) {
                let passed = program.functions[callee].passed().zip(instr.operands());
                aliases.extend(passed.filter_map(|(to, it)| Some((Root::Local(callee, to), root(it)?))));
            }
        }
    }
    waiting.extend(remembered(session));
    let mut changed = BTreeSet::new();
    while let Some(root) = waiting.pop() {
        if changed.insert(root) && !is_own_object(program, root) {
            waiting.extend(aliases.iter().filter(|alias| alias.0 == root).map(|alias| alias.1));
        }
    }
    changed
}

fn is_own_object(program: &Program, root: Root) -> bool {
    matches!(root, Root::Local(function, local) if program.functions[function].locals[local].storage == Storage::Memory)
}

/// The variables whose memory the postcondition reads inside `\old`.
fn remembered<'s>(session: &'s Session) -> impl Iterator<Item = Root> + 's {
    let program = session.program;
    let parts = session.function().ensures.iter().flat_map(|clause| program.subexpressions(clause.condition));
    let olds = parts.filter(|&part| matches!(program.exprs[part].kind, ExprKind::Old(_)));
    let read = olds.flat_map(|old| program.subexpressions(old)).flat_map(|part| match &program.exprs[part].kind {
        &ExprKind::Read(Place::Cell(pointer)) => vec![pointer],
        // A method such as `size` reads its object, which is passed last.
        ExprKind::Apply { callee, arguments } if program.functions[*callee].form == CallForm::Method => {
            Vec::from_iter(arguments.last().copied())
        }
        _ => Vec::new(),
    });
    read.filter_map(|pointer| Root::of_pointer(program, session.entry, pointer))
}
