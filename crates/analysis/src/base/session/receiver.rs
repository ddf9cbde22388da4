//! The object that a state machine is about, if its class has objects.
//!
//! A state machine's operations share their state through globals. So one object is kept in a new global, `this`, and
//! each constructor and public method gets a stand-in that calls it on that object. The class itself runs unchanged.

use faultline_api::{Field, Problem};
use faultline_ir::{
    Argument, Block, CallForm, ClassId, Clause, Expr, ExprId, ExprKind, FuncId, Function, FunctionKind,
};
use faultline_ir::{Global, GlobalId, Instr, Local, LocalId, Place, Program, Role, Scalar, Site, SiteId, SiteKind};
use faultline_ir::{Span, Storage, Terminator, Type};
use faultline_syntax::ast::{self, ClassKind, Item, Unit};

/// The name of the global that holds the object.
pub(crate) const RECEIVER: &str = "this";
/// Every class has these, and they are no part of its protocol.
const COMMON_METHODS: [&str; 5] = ["main", "toString", "hashCode", "equals", "compareTo"];

/// Leaves only the operations of one class as functions that a run can start in. `named` is the class or one of its
/// methods, or is empty.
pub(super) fn single_out_class(program: &mut Program, unit: &Unit, named: &str) -> Result<(), Problem> {
    let Some(written) = subject(program, unit, named) else { return Ok(()) };
    let class = program.classes.iter().find(|(_, it)| !it.is_standard && it.name == written.name.text).map(|it| it.0);
    let methods = class.map(|class| methods(program, unit, class)).unwrap_or_default();
    let has_objects = methods.iter().any(|&id| program.functions[id].form == CallForm::Method);
    let mut constructors: Vec<_> = (program.functions.iter())
        .filter(|(_, it)| it.form == CallForm::Constructor && it.role == Role::Code)
        .filter(|(_, it)| {
            it.receiver.map(|it| it.class) == class && owner(unit, it).is_none_or(|it| it.span == written.span)
        })
        .map(|(id, _)| Some(id))
        .collect();
    for function in program.functions.values_mut().filter(|it| it.kind != FunctionKind::Initialiser) {
        if has_objects || function.form != CallForm::Plain {
            function.kind = FunctionKind::Nested;
        }
    }
    let Some(class) = class.filter(|_| has_objects) else { return Ok(()) };
    if constructors.is_empty() && needs_constructor(unit, written) {
        let message = format!("A state machine starts from a constructor, and `{}` has none.", written.name.text);
        return Err(Problem::error(Field::Source, message).with_help("Add one. Its body may be empty."));
    }
    constructors.resize(constructors.len().max(1), None);
    let (ty, span) = (Type::Pointer(Box::new(program.fields_of(class).clone())), written.name.span);
    let global = Global { name: RECEIVER.to_owned(), ty, span, literal: None, is_variable: true, read_only: false };
    let object = program.globals.push(global);
    let mut writer = StandIns { program, object, class, span };
    methods.into_iter().for_each(|method| writer.add(Some(method)));
    constructors.into_iter().for_each(|constructor| writer.add(constructor));
    Ok(())
}

fn owner<'u>(unit: &'u Unit, function: &Function) -> Option<&'u ast::Class> {
    unit.class_at(function.name_span.start).map(|index| &unit.classes[index])
}

fn is_action(function: &Function) -> bool {
    function.kind == FunctionKind::Ordinary
        && function.role == Role::Code
        && function.public
        && !COMMON_METHODS.contains(&function.name.as_str())
}

/// The class that is named, else the one with the most contracts, else the one with the most methods. The
/// nodes of a list or a tree give way to the class that holds them.
fn subject<'u>(program: &Program, unit: &'u Unit, named: &str) -> Option<&'u ast::Class> {
    let merit = |written: &ast::Class| {
        let (id, _) = program.classes.iter().find(|(_, it)| !it.is_standard && it.name == written.name.text)?;
        let methods: Vec<_> = methods(program, unit, id).into_iter().map(|id| &program.functions[id]).collect();
        let is_named = written.name.text == named || methods.iter().any(|it| it.name == named);
        let guarded = methods.iter().filter(|it| it.specified).count();
        let is_node = program.fields_of(id).links_to_itself();
        (!methods.is_empty()).then_some((is_named, guarded, !is_node, methods.len(), written.outer.is_none()))
    };
    let can_stand_alone = |it: &&ast::Class| {
        let is_inner = it.outer.is_some() && !it.modifiers.is_static;
        it.kind == ClassKind::Class && !it.modifiers.is_abstract && !is_inner && program.is_own(it.name.span)
    };
    let candidates = unit.classes.iter().rev().filter(can_stand_alone);
    candidates.filter_map(|it| Some((merit(it)?, it))).max_by_key(|it| it.0).map(|it| it.1)
}

/// The actions that a class declares, and those that it inherits and does not override. If it has objects, its static
/// methods are not among them.
fn methods(program: &Program, unit: &Unit, class: ClassId) -> Vec<FuncId> {
    let signature = |function: &Function| {
        let written = function.parameter_locals().filter(|it| it.name != RECEIVER);
        (function.name.clone(), written.map(|it| it.ty.clone()).collect::<Vec<_>>())
    };
    let mut found = Vec::<FuncId>::new();
    for above in [class].iter().chain(&program.classes[class].supertypes).map(|&id| &program.classes[id]) {
        for (id, function) in program.functions.iter().filter(|(_, it)| is_action(it)) {
            let is_member = owner(unit, function).is_some_and(|it| it.name.text == above.name);
            if is_member && found.iter().all(|&other| signature(&program.functions[other]) != signature(function)) {
                found.push(id);
            }
        }
    }
    if found.iter().any(|&id| program.functions[id].form == CallForm::Method) {
        found.retain(|&id| program.functions[id].form == CallForm::Method);
    }
    found
}

/// Lowering writes a default constructor only if something calls it. Without one, an object can only be all zero.
fn needs_constructor(unit: &Unit, class: &ast::Class) -> bool {
    let is_member = |item: &&Item| unit.owner(item).is_some_and(|index| unit.classes[index].span == class.span);
    class.extends.is_some() || unit.items.iter().filter(is_member).any(Item::initialises_instance)
}

struct StandIns<'p> {
    program: &'p mut Program,
    object: GlobalId,
    class: ClassId,
    /// The name of the class, where it is declared.
    span: Span,
}

impl StandIns<'_> {
    /// Adds the stand-in of a method or a constructor, or else of a default constructor that has nothing to do.
    fn add(&mut self, callee: Option<FuncId>) {
        let (id, name) = (self.program.functions.next_key(), self.program.classes[self.class].name.clone());
        let empty = super::constructors::empty_constructor(&name, self.span);
        let original = callee.map_or_else(|| empty.clone(), |callee| self.program.functions[callee].clone());
        let this = original.passed().last();
        let parameters: Vec<_> = original.parameters.iter().copied().filter(|&it| Some(it) != this).collect();
        let mut stand_in = Function {
            name: original.name.clone(),
            kind: if original.form == CallForm::Method { FunctionKind::Ordinary } else { FunctionKind::Constructor },
            span: original.span,
            name_span: original.name_span,
            locals: original.locals.clone(),
            requires: original.requires.iter().map(|it| self.clause(it, this)).collect(),
            assumed: original.assumed.iter().map(|it| self.clause(it, this)).collect(),
            exempt_from: self.program.invariants.iter().map(|clause| clause.site).collect(),
            references: original.references.iter().copied().filter(|it| Some(it.parameter) != this).collect(),
            adapters: original.adapters.iter().copied().filter(|it| it.0 < parameters.len()).collect(),
            parameters,
            ..empty
        };
        let site = |kind| Site { kind, span: original.name_span, function: id, macros: Vec::new() };
        let [site, end] = [SiteKind::Call, SiteKind::End].map(|kind| self.program.sites.push(site(kind)));
        let mut instrs = Vec::new();
        if stand_in.kind == FunctionKind::Constructor {
            self.make_object(&mut stand_in, site, &mut instrs);
        }
        if let Some(callee) = callee {
            let passed = original.passed().map(|local| {
                let ty = original.locals[local].ty.scalar().unwrap_or(Scalar::Pointer);
                let read = self.expr(ExprKind::Read(Place::Local(local)), ty);
                Argument { site, value: self.on_object(read, this) }
            });
            instrs.push(Instr::Call { site, callee, arguments: passed.collect(), target: None });
        }
        // An exception that the contract allows is over once the caller has it.
        if let Some(thrown) = self.program.thrown {
            let (place, value) = (self.cell(thrown), self.expr(ExprKind::Constant(0), Scalar::Pointer));
            instrs.push(Instr::Hold { site, place, value });
        }
        let terminator = Terminator::Return { site: end, value: None };
        stand_in.blocks.push(Block { instrs, terminator, in_loop: None, catches: Vec::new() });
        self.program.functions.push(stand_in);
    }

    fn make_object(&mut self, stand_in: &mut Function, site: SiteId, instrs: &mut Vec<Instr>) {
        let statics = format!("static {}", self.program.classes[self.class].name);
        let late = self.program.functions.iter().find(|(_, function)| function.name == statics);
        instrs.extend(late.map(|(callee, _)| Instr::Call { site, callee, arguments: Vec::new(), target: None }));
        let (ty, span) = (self.program.globals[self.object].ty.clone(), self.span);
        let local = Local { name: String::new(), ty, storage: Storage::Temporary, span, scope: span };
        let target = stand_in.locals.push(local);
        let (place, value) = (self.cell(self.object), self.expr(ExprKind::Read(Place::Local(target)), Scalar::Pointer));
        instrs.extend([Instr::New { site, target, class: self.class }, Instr::Hold { site, place, value }]);
    }

    fn expr(&mut self, kind: ExprKind, ty: Scalar) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span: self.span })
    }

    fn cell(&mut self, global: GlobalId) -> Place {
        Place::Cell(self.expr(ExprKind::Global(global), Scalar::Pointer))
    }

    fn clause(&mut self, clause: &Clause, this: Option<LocalId>) -> Clause {
        Clause { condition: self.on_object(clause.condition, this), ..*clause }
    }

    /// A copy of an expression that reads the global in place of the local `this`. It recurses no deeper than the
    /// parser lets a tree be.
    fn on_object(&mut self, original: ExprId, this: Option<LocalId>) -> ExprId {
        let mut copy = self.program.exprs[original].clone();
        if matches!(copy.kind, ExprKind::Read(Place::Local(local)) if Some(local) == this) {
            copy.kind = ExprKind::Read(self.cell(self.object));
        }
        for operand in copy.kind.operands_mut() {
            *operand = self.on_object(*operand, this);
        }
        self.program.exprs.push(copy)
    }
}
