//! Writes a run in single-assignment form, as the papers do: `k₁ = k₀ + 2`, `k₁ = 1 ∧ i₀ ≠ j₀`.
//!
//! A [`Notation`] follows one path. At each instruction, ask for its text if it is wanted, and then `pass` it.
//! A subscript counts the assignments to that name so far on the path, so no copies are needed where branches join.
//! An array has one subscript for all of its cells, which the variables that point to it share.

mod expression;
mod names;
mod statement;
#[cfg(test)]
mod tests;
mod text;

use crate::effects::scanned;
use crate::{
    ExprId, ExprKind, FuncId, Instr, LocalId, Place, Program, Scalar, ScanDirective, ScanKind, Storage, Terminator,
    Type,
};
use expression::{Path, Writer};
use names::{Name, Names};
use std::rc::Rc;
use text::Text;

/// The subscripts at one point of a path. Clone it to follow a branch that the run did not take.
#[derive(Clone)]
pub struct Notation<'a> {
    program: &'a Program,
    names: Rc<Names>,
    /// How many versions of each name there have been.
    versions: Vec<u32>,
    frame: Frame,
    callers: Vec<Frame>,
}

#[derive(Clone)]
struct Frame {
    function: FuncId,
    locals: Vec<Binding>,
    /// The caller's temporary for the result.
    target: Option<LocalId>,
    /// The versions and the locals on entry, if a postcondition may ask for them.
    old: Option<Rc<(Vec<u32>, Vec<Binding>)>>,
    /// The version of the result, once it is known.
    result: Option<u32>,
}

/// What a local stands for.
#[derive(Clone)]
enum Binding {
    Version(u32),
    /// An object, or a pointer into one, that has the latest version of this name.
    Object(Name),
    /// A temporary is written as what it holds.
    Held(Rc<(Text, Option<Path>)>),
}

impl<'a> Notation<'a> {
    /// Stands at the start of the program's initialiser.
    pub fn new(program: &'a Program) -> Self {
        let names = Rc::new(Names::new(program));
        let frame = Frame::new(&names, program.initialiser, None);
        Self { program, versions: vec![0; names.count()], names, frame, callers: Vec::new() }
    }

    /// Begins the entry function, after the initialiser. Its parameters are the input.
    pub fn start(&mut self, entry: FuncId) {
        for &name in self.names.globals.values() {
            self.versions[name.index()] = self.versions[name.index()].max(1);
        }
        self.callers.clear();
        self.frame = Frame::new(&self.names, entry, None);
        for parameter in self.program.functions[entry].passed() {
            self.bind(parameter, None);
        }
        self.remember_entry();
    }

    /// A variable of the running function, as it is now: `i₀`.
    pub fn variable(&self, local: LocalId) -> String {
        self.writer().local(local).text
    }

    /// An expression of the running function, as it would be evaluated now.
    pub fn expression(&self, expr: ExprId) -> String {
        self.writer().value(expr).text
    }

    /// Moves past an instruction. A call goes on in the callee, until [`Self::leave`].
    pub fn pass(&mut self, instr: &Instr) {
        match instr {
            Instr::Declare { local, zeroed, .. } => {
                // A scalar's initialiser follows, and is its first version.
                if !(*zeroed && self.local(*local).ty.scalar().is_some()) {
                    self.bind(*local, None);
                }
            }
            Instr::Assign { place, value, .. } => self.store(*place, Some(*value)),
            Instr::Hold { place: place @ Place::Local(_), value, .. } => self.store(*place, Some(*value)),
            Instr::Hold { site, place, value } if self.program.sites[*site].kind == crate::SiteKind::Ghost => {
                self.store(*place, Some(*value))
            }
            Instr::Fill { array, .. } => self.store(Place::Cell(*array), None),
            Instr::Call { callee, arguments, target, .. } => {
                if self.constructed(instr).is_some() {
                    self.hold_result(instr);
                }
                let bindings = self.arguments(*callee, arguments.iter().map(|argument| argument.value));
                self.enter(*callee, *target, bindings);
            }
            Instr::Scan { directives, .. } => {
                self.hold_result(instr);
                scanned(directives).for_each(|place| self.store(place, None));
                if let [ScanDirective::Value { kind: ScanKind::HasToken, place: Some(Place::Local(answer)), .. }] =
                    directives[..]
                {
                    self.hold(answer, Text::atom("input.hasNext()"), None);
                }
            }
            _ => self.hold_result(instr),
        }
    }

    /// Begins a function that the library calls. It goes on there until [`Self::leave`].
    pub fn call_back(&mut self, callee: FuncId) {
        let function = &self.program.functions[callee];
        // To be called again does not change an object, so `this` keeps its version once it has one.
        let known = |local: LocalId| {
            let name = self.names.locals[callee][local];
            (function.is_this(local) && name.is_object() && self.versions[name.index()] > 0).then_some(name)
        };
        let shared: Vec<_> = function.passed().map(known).collect();
        self.enter(callee, None, shared);
    }

    /// `shared` has, for each parameter, the object whose versions it shares.
    fn enter(&mut self, callee: FuncId, target: Option<LocalId>, shared: impl IntoIterator<Item = Option<Name>>) {
        let callee_frame = Frame::new(&self.names, callee, target);
        self.callers.push(std::mem::replace(&mut self.frame, callee_frame));
        for (parameter, shared) in self.program.functions[callee].passed().zip(shared) {
            self.bind(parameter, shared);
        }
        self.remember_entry();
    }

    /// Moves past an instruction, but not into a call, whose result is then written as the call itself.
    pub fn pass_over(&mut self, instr: &Instr) {
        if matches!(instr, Instr::Call { .. }) { self.hold_result(instr) } else { self.pass(instr) }
    }

    /// Moves past the end of a block. After a return, the function's postconditions can still be written.
    pub fn pass_end(&mut self, terminator: &Terminator) {
        if let Terminator::Return { value: Some(_), .. } = terminator {
            self.frame.result = Some(self.advance(self.names.results[self.frame.function]));
        }
    }

    /// Goes back to the caller, if there is one.
    pub fn leave(&mut self) {
        let Some(caller) = self.callers.pop() else { return };
        let callee = std::mem::replace(&mut self.frame, caller);
        if let (Some(target), Some(version)) = (callee.target, callee.result) {
            self.hold(target, Text::versioned(&self.program.functions[callee.function].name, version), None);
        }
    }

    fn writer(&self) -> Writer<'_> {
        Writer::new(self)
    }

    fn local(&self, local: LocalId) -> &'a crate::Local {
        &self.program.functions[self.frame.function].locals[local]
    }

    fn remember_entry(&mut self) {
        if self.program.functions[self.frame.function].specified {
            self.frame.old = Some(Rc::new((self.versions.clone(), self.frame.locals.clone())));
        }
    }

    fn advance(&mut self, name: Name) -> u32 {
        self.versions[name.index()] += 1;
        self.versions[name.index()] - 1
    }

    /// Gives a local its next version, unless it comes to share an object's.
    fn bind(&mut self, local: LocalId, shared: Option<Name>) {
        let name = self.names.locals[self.frame.function][local];
        self.frame.locals[local.as_u32() as usize] = match shared {
            Some(object) => Binding::Object(object),
            None if name.is_object() => {
                self.advance(name);
                Binding::Object(name)
            }
            None => Binding::Version(self.advance(name)),
        };
    }

    fn hold(&mut self, temporary: LocalId, text: Text, path: Option<Path>) {
        self.frame.locals[temporary.as_u32() as usize] = Binding::Held(Rc::new((text, path)));
    }

    fn hold_result(&mut self, instr: &Instr) {
        if let Some((target, text)) = self.result_of(instr) {
            self.hold(target, text, None);
        }
    }

    fn store(&mut self, place: Place, value: Option<ExprId>) {
        match (place, value) {
            (Place::Local(local), Some(value)) if self.local(local).storage == Storage::Temporary => {
                let is_pointer = self.program.exprs[value].ty == Scalar::Pointer;
                let path = is_pointer.then(|| self.writer().pointee(value));
                let text = self.next_count(local, value).unwrap_or_else(|| self.writer().value(value));
                self.hold(local, text, path);
            }
            (Place::Local(local), None) if self.local(local).storage == Storage::Temporary => {
                self.hold(local, Text::atom("input"), None);
            }
            (Place::Local(local), _) => {
                self.bind(local, value.and_then(|value| self.shared_object(local, self.frame.function, value)))
            }
            (Place::Cell(pointer), _) => {
                if let Some(object) = self.object(pointer) {
                    self.advance(object);
                }
            }
        }
    }

    /// The hidden counter of a `for` over an array is written as a number, and not as `0 + 1 + 1`.
    fn next_count(&self, counter: LocalId, value: ExprId) -> Option<Text> {
        let ExprKind::Binary(crate::BinaryOp::Add, old, step) = self.program.exprs[value].kind else { return None };
        let kinds = (&self.program.exprs[old].kind, &self.program.exprs[step].kind);
        let count: u64 = self.writer().local(counter).text.parse().ok()?;
        matches!(kinds, (&ExprKind::Read(Place::Local(it)), ExprKind::Constant(1)) if it == counter)
            .then(|| Text::atom((count + 1).to_string()))
    }

    /// For each parameter, the caller's object that it points into.
    fn arguments(&self, callee: FuncId, values: impl Iterator<Item = ExprId>) -> Vec<Option<Name>> {
        let parameters = self.program.functions[callee].parameters.iter();
        parameters.zip(values).map(|(&parameter, value)| self.shared_object(parameter, callee, value)).collect()
    }

    /// The object that a local comes to point into, unless the pointer only moves within its own.
    fn shared_object(&self, local: LocalId, function: FuncId, value: ExprId) -> Option<Name> {
        let own = self.names.locals[function][local];
        let moves = matches!(self.program.exprs[value].kind, ExprKind::Offset { .. });
        let object = own.is_object().then(|| self.object(value)).flatten()?;
        (!(moves && object == own)).then_some(object)
    }

    /// The name whose version changes with a store through this pointer.
    fn object(&self, mut pointer: ExprId) -> Option<Name> {
        loop {
            pointer = match self.program.exprs[pointer].kind {
                ExprKind::Offset { base, .. } | ExprKind::Field { base, .. } => base,
                ExprKind::Convert(inner) | ExprKind::Read(Place::Cell(inner)) | ExprKind::Class(_, inner) => inner,
                // A function has no cells, and so no versions to share.
                ExprKind::Global(global) if self.program.globals[global].ty == Type::Void => return None,
                ExprKind::Global(global) => return Some(self.names.globals[global]),
                ExprKind::Read(Place::Local(local)) => {
                    return match &self.frame.locals[local.as_u32() as usize] {
                        Binding::Object(name) => Some(*name),
                        Binding::Held(held) => held.1.as_ref()?.object,
                        Binding::Version(_) => None,
                    };
                }
                _ => return None,
            };
        }
    }
}

impl Frame {
    fn new(names: &Names, function: FuncId, target: Option<LocalId>) -> Self {
        let unassigned = |&name: &Name| if name.is_object() { Binding::Object(name) } else { Binding::Version(0) };
        Self {
            function,
            locals: names.locals[function].values().map(unassigned).collect(),
            target,
            old: None,
            result: None,
        }
    }
}
