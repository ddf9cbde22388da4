//! Program points, and the variables that can be seen at each.

use super::comparable::{Classes, Node};
use super::views::View;
use crate::base::order::Order;
use crate::base::parameters::length_parameter;
use crate::base::session::Session;
use faultline_encode::merged::Point;
use faultline_exec::{Event, Machine};
use faultline_ir::{CallForm, Compiled, Spelt, Storage, Terminator, Type};
use faultline_ir::{FuncId, Function, FunctionKind, GlobalId, Instr, LocalId, Place, Role, Scalar, SiteKind, Span};
use std::cell::RefCell;

/// The most variables that a point may have. Inference takes time cubic in their number.
const MAX_NUMBERS: usize = 32;
const MAX_ARRAYS: usize = 8;

pub(crate) type Location = (FuncId, Point);

pub(crate) struct ProgramPoint {
    pub(crate) location: Location,
    pub(crate) name: String,
    pub(crate) line: u32,
    /// Among variables that are always equal, the one that comes first here stands for the others.
    pub(crate) numbers: Vec<Variable>,
    pub(crate) arrays: Vec<Variable>,
}

#[derive(Clone)]
pub(crate) struct Variable {
    /// The variable's name in Daikon's notation.
    pub(crate) text: String,
    /// The variable as a contract writes it. For an array, `#` stands for the index.
    pub(crate) code: String,
    /// For an array, its length as a contract writes it.
    pub(crate) length: String,
    /// The type of the number, or of the array's elements. A pointer to a node counts as 0 if it is null, and else 1.
    pub(crate) ty: Scalar,
    pub(crate) source: Source,
    pub(super) view: View,
    pub(super) node: Node,
    /// Variables of one class meet somewhere in the program, so comparing them may make sense.
    pub(crate) class: usize,
    /// It has the value that it had on entry.
    pub(crate) is_input: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// A local. For a C array parameter, the second is the parameter that holds its length.
    Local(LocalId, Option<LocalId>),
    Global(GlobalId),
    Result,
    /// The field at this offset in the struct that a parameter points to.
    Field(LocalId, u32),
    /// The value on entry of the variable that has this index at the function's entry point.
    Original(usize),
    Size(usize),
    /// The element `a[i - offset]`, given by the indices of `a` and `i` among the point's variables, and the offset.
    Element(usize, usize, i64),
}

/// The points that an event passes.
pub(super) fn locations(event: &Event, machine: &Machine) -> impl Iterator<Item = Location> + use<> {
    let points = match *event {
        Event::Enter(_) => [Some(Point::Entry), None],
        Event::LoopHead(id) => [Some(Point::LoopHead(id)), None],
        // As with a postcondition, what is said of an exit is about the calls that return.
        Event::Leave { .. } if machine.thrown().is_some() => [None, None],
        Event::Leave { .. } => [machine.at().map(|at| Point::Return(at.site)), Some(Point::Exit)],
        _ => [None, None],
    };
    let function = machine.frame().id;
    points.into_iter().flatten().map(move |point| (function, point))
}

/// For each function: its entry, its loops, its exit, and each of its returns if it has several.
pub(crate) fn all(session: &Session) -> Vec<ProgramPoint> {
    let mut points = Vec::new();
    let functions = session
        .program
        .functions
        .iter()
        .filter(|(_, function)| function.kind != FunctionKind::Initialiser && function.role == Role::Code)
        .filter(|&(id, _)| !(session.runs_unit_tests() && id == session.entry));
    let has_collections = session.program.classes.values().any(|it| ["Collection", "Map"].contains(&&*it.name));
    let compiled = has_collections.then(|| RefCell::new(session.compile_for(session.places.source, ["it.size()"])));
    for (id, function) in functions {
        let maker = Maker {
            session,
            id,
            function,
            compiled: compiled.as_ref(),
            classes: Classes::of(session.program, function),
        };
        let entry = maker.point(Point::Entry, function.name_span, None);
        let loops = function.loops.iter().filter(|(_, it)| !is_entered_midway(session, &function.blocks[it.header]));
        let loops = loops.map(|(id, it)| (Point::LoopHead(id), it.span));
        let returns = function.blocks.values().filter_map(|block| match block.terminator {
            Terminator::Return { site, .. } if session.program.sites[site].kind == SiteKind::Unwinding => None,
            Terminator::Return { site, .. } => Some((Point::Return(site), session.program.sites[site].span)),
            _ => None,
        });
        let mut returns: Vec<_> = returns.collect();
        let closing_brace = Span { start: function.span.end.saturating_sub(1), ..function.span };
        let exit = if returns.len() == 1 { returns.remove(0).1 } else { closing_brace };
        let later = loops.chain([(Point::Exit, exit)]).chain(returns);
        let later: Vec<_> = later.map(|(point, span)| maker.point(point, span, Some(&entry))).collect();
        points.extend([entry].into_iter().chain(later));
    }
    points
}

/// Whether a `goto` enters a loop in its middle. Lowering leads such a jump through the header, although no iteration
/// starts there.
fn is_entered_midway(session: &Session, header: &faultline_ir::Block) -> bool {
    matches!(header.terminator, Terminator::ShortCircuit { site, .. } if session.program.sites[site].kind == SiteKind::Jump)
}

fn leads_to_node(ty: &Type) -> bool {
    matches!(ty, Type::Pointer(target) if target.resolved().is_node())
}

/// Where lowering reads a claim about a point.
pub(super) fn place_of_claim(point: Point) -> faultline_ir::Point {
    match point {
        Point::Entry => faultline_ir::Point::Entry,
        Point::LoopHead(id) => faultline_ir::Point::LoopHead(id),
        _ => faultline_ir::Point::Exit,
    }
}

struct Maker<'a> {
    session: &'a Session<'a>,
    id: FuncId,
    function: &'a Function,
    /// Present if the program has collections.
    compiled: Option<&'a RefCell<Compiled>>,
    classes: Classes,
}

impl Maker<'_> {
    fn point(&self, kind: Point, span: Span, entry: Option<&ProgramPoint>) -> ProgramPoint {
        let (name, line) = (&self.function.name, self.session.places.range(span).line);
        let name = match kind {
            Point::Entry => format!("{name} entry"),
            Point::LoopHead(_) => format!("{name} loop {line}"),
            Point::Return(_) => format!("{name} exit {line}"),
            _ => format!("{name} exit"),
        };
        let mut point = ProgramPoint { location: (self.id, kind), name, line, numbers: Vec::new(), arrays: Vec::new() };
        if matches!(kind, Point::Exit | Point::Return(_)) && self.function.name != "main" {
            self.add(&mut point, ["return", "\\result"], &self.function.result, Source::Result, false);
        }
        self.add_locals(&mut point);
        self.add_globals(&mut point);
        if let Some(entry) = entry {
            self.add_originals(&mut point, entry);
        }
        point.arrays.truncate(MAX_ARRAYS);
        self.add_derived(&mut point);
        point.numbers.truncate(MAX_NUMBERS);
        point
    }

    fn is_assigned(&self, local: LocalId) -> bool {
        let mut instrs = self.function.instrs();
        instrs.any(|instr| matches!(*instr, Instr::Assign { place, .. } if place == Place::Local(local)))
    }

    fn add_locals(&self, point: &mut ProgramPoint) {
        let (program, function, kind) = (self.session.program, self.function, point.location.1);
        let head = match kind {
            Point::LoopHead(id) => {
                let it = &function.loops[id];
                let test = it.test.map(|test| &program.sites[test]).filter(|site| site.kind == SiteKind::LoopTest);
                Some(test.filter(|_| it.body != it.header).map_or(it.span, |site| site.span).start)
            }
            _ => None,
        };
        let is_visible = |&id: &LocalId| {
            let local = &function.locals[id];
            let is_in_scope = head.is_some_and(|head| local.scope.start < head && head < local.scope.end);
            is_in_scope && matches!(local.storage, Storage::Register | Storage::Memory)
        };
        let locals = function.locals.keys().filter(|&id| function.passed().all(|it| it != id)).filter(is_visible);
        let mut visible: Vec<_> = locals.chain(function.passed()).collect();
        visible.order_by_key(|&id| !self.is_assigned(id));
        for id in visible {
            let (local, index) = (&function.locals[id], function.parameters.iter().position(|&it| it == id));
            if function.form != CallForm::Plain && function.passed().last() == Some(id) {
                // It is never null, and before a constructor has run its fields say nothing.
                if function.form == CallForm::Method || kind != Point::Entry {
                    self.add_fields(point, id);
                }
                continue;
            }
            let is_number = !matches!(local.ty, Type::Pointer(_) | Type::Array(..))
                || leads_to_node(&local.ty)
                || (self.is_assigned(id) && self.is_reference(point, &local.name, &local.ty));
            if index.is_some() && !self.is_assigned(id) {
                self.add_fields(point, id);
            }
            if !(is_number && matches!(kind, Point::Exit | Point::Return(_))) {
                let count = index.and_then(|index| length_parameter(program, function, index));
                let is_input = index.is_some() && (kind == Point::Entry || !self.changes(&local.ty, Node::Local(id)));
                self.add(point, [&local.name; 2].map(String::as_str), &local.ty, Source::Local(id, count), is_input);
            }
        }
    }

    fn add_fields(&self, point: &mut ProgramPoint, parameter: LocalId) {
        let local = &self.function.locals[parameter];
        let (Type::Pointer(target), Storage::Register) = (&local.ty, local.storage) else { return };
        let Type::Struct(layout) = self.session.program.resolve(target) else { return };
        let is_input = point.location.1 == Point::Entry || !self.classes.writes_memory;
        let is_plain = |ty: &Type| matches!(ty, Type::Number(_) | Type::Char(_)) || leads_to_node(ty);
        let fields = layout.fields.iter().filter(|it| layout.spelt == Spelt::ByFields && !it.is_hidden());
        for field in fields.filter(|it| layout.class.is_some() || is_plain(&it.ty)) {
            // A class without a name may be a lambda, in which `this` means the object around it.
            let name = match layout.class.filter(|&class| self.session.program.classes[class].name.is_empty()) {
                Some(_) => field.name.clone(),
                None => format!("{}{}{}", local.name, self.session.spelling().field_selector, field.name),
            };
            self.add(point, [&name, &name], &field.ty, Source::Field(parameter, field.offset), is_input);
        }
    }

    fn changes(&self, ty: &Type, node: Node) -> bool {
        match (ty, node) {
            (Type::Number(_) | Type::Char(_), Node::Local(local)) => self.is_assigned(local),
            (_, Node::Local(local)) if leads_to_node(ty) || ty.is_string() => {
                self.is_assigned(local) || self.function.locals[local].storage == Storage::Memory
            }
            _ => self.classes.writes_memory,
        }
    }

    /// Adds the globals that the function names.
    fn add_globals(&self, point: &mut ProgramPoint) {
        for (id, global) in &self.session.program.globals {
            if global.is_variable && self.classes.globals.contains(&id) {
                let is_input = point.location.1 == Point::Entry || !self.classes.writes_memory;
                self.add(point, [&global.name; 2].map(String::as_str), &global.ty, Source::Global(id), is_input);
            }
        }
    }

    fn add(&self, point: &mut ProgramPoint, [text, code]: [&str; 2], ty: &Type, source: Source, is_input: bool) {
        let node = match source {
            Source::Local(local, _) | Source::Field(local, _) => Node::Local(local),
            Source::Global(global) => Node::Global(global),
            _ => Node::Result,
        };
        if self.is_reference(point, code, ty) {
            return self.add_reference(point, [text, code], ty, (source, node), is_input);
        }
        let (element, length) = match (ty, source) {
            (Type::Array(element, Some(length)), _) => (&**element, Some(length.to_string())),
            (Type::Pointer(element), _) if self.session.program.semantics().arrays_know_their_length => {
                (&**element, Some(format!("{code}.length")))
            }
            (Type::Pointer(element), Source::Local(_, Some(count))) => {
                let (name, is_old) =
                    (&self.function.locals[count].name, point.location.1 != Point::Entry && self.is_assigned(count));
                (&**element, Some(if is_old { format!("\\old({name})") } else { name.clone() }))
            }
            _ => (ty, None),
        };
        let ty = match *element {
            Type::Number(ty) | Type::Char(ty) => ty,
            _ if length.is_none() && leads_to_node(element) => Scalar::Pointer,
            _ => return,
        };
        let (list, text, code) = match length {
            Some(_) => (&mut point.arrays, format!("{text}[]"), format!("{code}[#]")),
            None => (&mut point.numbers, text.to_owned(), code.to_owned()),
        };
        if list.iter().all(|other| other.text != text) {
            let (length, class) = (length.unwrap_or_default(), self.classes.class(node));
            list.push(Variable { text, code, length, ty, source, view: View::Plain, node, class, is_input });
        }
    }

    /// Whether a variable refers to a Java object that is no array.
    fn is_reference(&self, point: &ProgramPoint, code: &str, ty: &Type) -> bool {
        let Type::Pointer(target) = ty else { return false };
        !self.session.program.semantics().pointers_are_addresses
            && (ty.is_string() || target.scalar().is_none() || self.is_collection(point, code, ty))
    }

    /// A collection has the type of an array of its elements, so only lowering can tell the two apart.
    fn is_collection(&self, point: &ProgramPoint, code: &str, ty: &Type) -> bool {
        let (claim, place) = (format!("{code}.size() == 0"), place_of_claim(point.location.1));
        ty.part(0).scalar().is_some()
            && self.compiled.is_some_and(|it| it.borrow_mut().claim(&claim, self.id, place).is_ok())
    }

    fn add_reference(
        &self,
        point: &mut ProgramPoint,
        [text, code]: [&str; 2],
        ty: &Type,
        (source, node): (Source, Node),
        is_input: bool,
    ) {
        if point.numbers.iter().any(|other| other.text == text) {
            return;
        }
        let is_kept =
            matches!(source, Source::Local(id, _) if self.function.parameters.contains(&id) && !self.is_assigned(id));
        for (view, call) in View::all(ty, self.is_collection(point, code, ty)) {
            point.numbers.push(Variable {
                text: format!("{text}{call}"),
                code: format!("{code}{call}"),
                length: String::new(),
                ty: view.scalar(),
                source,
                node,
                class: if ty.is_string() { self.classes.index_class(node) } else { self.classes.class(node) },
                // Of a parameter that is never assigned, only the size of a collection can change.
                is_input: is_input || (is_kept && view != View::Length),
                view,
            });
        }
    }

    /// Adds the values that variables had on entry. One is left out if the variable itself still has that value.
    fn add_originals(&self, point: &mut ProgramPoint, entry: &ProgramPoint) {
        for (own, on_entry) in [(&mut point.numbers, &entry.numbers), (&mut point.arrays, &entry.arrays)] {
            for (index, variable) in on_entry.iter().enumerate() {
                let is_kept = own
                    .iter()
                    .any(|other| (other.source, &other.view) == (variable.source, &variable.view) && other.is_input);
                if matches!(variable.source, Source::Local(..) | Source::Global(_) | Source::Field(..)) && !is_kept {
                    let (text, code) = (format!("orig({})", variable.text), format!("\\old({})", variable.code));
                    own.push(Variable {
                        text,
                        code,
                        source: Source::Original(index),
                        is_input: true,
                        ..variable.clone()
                    });
                }
            }
        }
    }

    /// Adds the lengths of Java's arrays, and the elements `a[i]` and `a[i - 1]` for each number `i` that could be an
    /// index.
    fn add_derived(&self, point: &mut ProgramPoint) {
        let plain = point.numbers.len().min(MAX_NUMBERS);
        let is_current = |(_, array): &(usize, &Variable)| !matches!(array.source, Source::Original(_));
        for (index, array) in point.arrays.iter().enumerate().filter(is_current) {
            if self.session.program.semantics().arrays_know_their_length {
                point.numbers.push(Variable {
                    text: format!("size({})", array.text),
                    code: array.length.clone(),
                    ty: Scalar::INT,
                    source: Source::Size(index),
                    class: self.classes.index_class(array.node),
                    is_input: matches!(array.source, Source::Local(id, _) if self.function.parameters.contains(&id)),
                    ..array.clone()
                });
            }
        }
        for (index, array) in point.arrays.iter().enumerate().filter(is_current) {
            for (position, offset) in (0..plain).flat_map(|position| [(position, 0), (position, 1)]) {
                let at = &point.numbers[position];
                let is_length = at.code == array.length || at.code == format!("\\old({})", array.length);
                if at.view == View::Plain
                    && at.class == self.classes.index_class(array.node)
                    && matches!(at.ty, Scalar::Int { .. })
                    && !is_length
                {
                    let [text, code] = [(&at.text, "-1"), (&at.code, " - 1")]
                        .map(|(at, less)| format!("{at}{}", if offset == 1 { less } else { "" }));
                    point.numbers.push(Variable {
                        text: array.text.replace("[]", &format!("[{text}]")),
                        code: array.code.replace('#', &code),
                        source: Source::Element(index, position, offset),
                        is_input: array.is_input && at.is_input,
                        ..array.clone()
                    });
                }
            }
        }
    }
}
