//! What the program offers: its constructors, its actions, and the fields that make up its state.

use super::probe::probe;
use super::writes::Writes;
use crate::Refusable;
use crate::base::session::{Session, constructors};
use crate::base::trial::values::count_cells;
use faultline_api::{Field, Problem};
use faultline_encode::merged::{Data, Inputs, Unfolding};
use faultline_exec::Datum;
use faultline_ir::{Effect, Global};
use faultline_ir::{ExprId, ExprKind, FuncId, Function, FunctionKind, GlobalId, Instr, Place, Program, Role, Type};
use faultline_solver::{Model, Terms};

const MAX_ACTIONS: usize = 64;
const MAX_STATE_CELLS: u64 = 10_000;
/// How long an array may be, unless the program names a greater length.
const USUAL_ROOM: u32 = 6;
const MAX_TEXT_ROOM: usize = 16;
const USUAL_BOUND: (u32, u32) = (10, 32);

#[derive(Clone)]
pub(super) struct Module<'a> {
    pub(super) session: &'a Session<'a>,
    /// The actions, and then the constructors. An operation is known by its index here.
    pub(super) operations: Vec<FuncId>,
    pub(super) names: Vec<String>,
    pub(super) actions: usize,
    pub(super) fields: Vec<StateField>,
    /// The state holds C pointers, Java objects, or something that the library keeps, such as the seed of `rand`.
    pub(super) has_heap: bool,
    /// The most elements in an array whose length can vary.
    pub(super) room: u32,
    /// How often a loop may run.
    pub(super) bound: u32,
}

#[derive(Clone)]
pub(super) struct StateField {
    pub(super) id: GlobalId,
    /// The field's value before the constructor runs, which gives its shape. It is `None` if an operation can give it
    /// another shape.
    pub(super) shape: Option<Datum>,
    pub(super) nullable: bool,
}

fn actions(session: &Session) -> Result<Vec<FuncId>, Problem> {
    let program = session.program;
    let is_action =
        |it: &Function| it.kind == FunctionKind::Ordinary && it.role != Role::Library && it.public && it.name != "main";
    let actions: Vec<_> = program.functions.iter().filter(|(_, it)| is_action(it)).map(|(id, _)| id).collect();
    let hidden = session.spelling().private;
    match actions.len() {
        0 => Err(Problem::error(Field::Source, "A state machine needs actions, and this program has none.")
            .with_help(format!("An action is a function that is not `{hidden}`, a constructor or `main`."))),
        1..=MAX_ACTIONS => Ok(actions),
        count => {
            Err(Problem::error(Field::Source, format!("There are {count} actions, and the limit is {MAX_ACTIONS}."))
                .with_help(format!("Make the helpers `{hidden}`.")))
        }
    }
}

impl<'a> Module<'a> {
    pub(super) fn of(session: &'a Session<'a>) -> Refusable<Self> {
        let program = session.program;
        let mut operations = actions(session)?;
        let actions = operations.len();
        operations.extend(constructors(program));
        refuse_nodes(session, &operations)?;
        let changed = Writes::of(program, operations.iter().copied());
        let initialised = Writes::of(program, [program.initialiser]);
        let is_heap = |(id, global): (GlobalId, &Global)| {
            let varies = changed.touches(id) || (global.is_variable && !initialised.touches(id));
            varies && can_change(program, global) && (holds_pointer(&global.ty) || !global.is_variable)
        };
        let has_objects = program.globals.keys().any(|id| holds_objects(program, id, &changed));
        let has_heap =
            has_objects || (program.semantics().pointers_are_addresses && program.globals.iter().any(is_heap));
        let initial = if has_objects { Vec::new() } else { initial_values(session)? };
        let room =
            if has_objects { longest_literal(program) } else { longest_array(program, &initial) }.max(USUAL_ROOM);
        let fields = if has_heap { heap_fields(session, &operations)? } else { fields(session, &initial, room)? };
        let lengths = fields.iter().map(|field| match &field.shape {
            Some(Datum::List(items)) => items.len() as u32,
            Some(_) => 0,
            None => room,
        });
        let usual = lengths.max().unwrap_or(0).clamp(USUAL_BOUND.0, USUAL_BOUND.1);
        let (names, bound) = (names(program, &operations), session.request.unwind.unwrap_or(usual));
        Ok(Self { session, operations, names, actions, fields, has_heap, room, bound })
    }

    /// Words that end any claim that something cannot happen.
    pub(super) fn scope(&self) -> &'static str {
        if self.has_heap { " in the calls that were tried" } else { "" }
    }

    pub(super) fn action_names(&self) -> &[String] {
        &self.names[..self.actions]
    }

    pub(super) fn constructors(&self) -> std::ops::Range<usize> {
        self.actions..self.operations.len()
    }

    pub(super) fn function(&self, operation: usize) -> &'a Function {
        &self.session.program.functions[self.operations[operation]]
    }

    pub(super) fn line(&self, operation: usize) -> u32 {
        self.session.places.range(self.function(operation).name_span).line
    }

    pub(super) fn unfolding(&self, operation: usize) -> Unfolding<'a> {
        Unfolding::new(&self.session.interpreter, self.operations[operation], self.bound)
    }

    /// Pairs a value for each field with its global.
    pub(super) fn globals<T>(&self, values: impl IntoIterator<Item = T>) -> Vec<(GlobalId, T)> {
        self.fields.iter().map(|field| field.id).zip(values).collect()
    }
}

/// A node that an operation is given could be any of the module's own, or the start of any list.
fn refuse_nodes(session: &Session, operations: &[FuncId]) -> Result<(), Problem> {
    let leads_to_node = |ty: &Type| matches!(ty, Type::Pointer(target) if target.resolved().is_node());
    for function in operations.iter().map(|&id| &session.program.functions[id]) {
        let mut parameters = function.parameter_locals();
        if let Some(local) = parameters.find(|local| leads_to_node(&local.ty)) {
            let message = format!("`{}` takes linked nodes, and a state machine cannot make those up.", function.name);
            let problem = Problem::error(Field::Source, message).at(session.places.range(local.span));
            return Err(problem.with_help(format!("If it is a helper, make it `{}`.", session.spelling().private)));
        }
    }
    Ok(())
}

/// Whether a field leads to Java objects that are not arrays. A string that no operation replaces does not count.
fn holds_objects(program: &Program, id: GlobalId, changed: &Writes) -> bool {
    let global = &program.globals[id];
    let mut levels = std::iter::successors(Some(&global.ty), |ty| matches!(ty, Type::Pointer(_)).then(|| ty.part(0)));
    let is_collection = program.adapters.iter().any(|adapter| adapter.0 == id);
    global.is_variable
        && !program.semantics().pointers_are_addresses
        && (!global.ty.is_string() || changed.replaces(id))
        && (is_collection || levels.any(|ty| ty.is_string() || ty.scalar().is_none()))
}

/// An argument may have to equal a string that the program names.
fn longest_literal(program: &Program) -> u32 {
    let literals = program.globals.values().filter(|it| program.is_own(it.span)).filter_map(|it| it.literal.as_ref());
    literals.map(Vec::len).filter(|&length| length <= MAX_TEXT_ROOM).max().unwrap_or(0) as u32
}

/// Whether a global is a variable, the user's or C's library's. Java's library only keeps caches and constants.
fn can_change(program: &Program, global: &Global) -> bool {
    let is_kept = global.literal.is_none() && !global.read_only && !program.is_own(global.span);
    global.is_variable || (is_kept && program.semantics().pointers_are_addresses)
}

/// The fields of a module with a heap. A pointer may lead to any global, so none is taken for a constant.
fn heap_fields(session: &Session, operations: &[FuncId]) -> Result<Vec<StateField>, Problem> {
    let program = session.program;
    let code = program.called_from(operations.iter().copied());
    let code = code.iter().flat_map(|&id| program.functions[id].instrs());
    if code.flat_map(Instr::effects).any(|it| matches!(it, Effect::DrawsValue | Effect::ReadsStdin)) {
        session.journal.note("Standard input was taken to be empty, and each `nondet` value to be 0.");
    }
    let fields = || program.globals.iter().filter(|(_, global)| can_change(program, global));
    let cells = fields().map(|(_, global)| u64::from(global.ty.cells().unwrap_or(0)));
    if cells.sum::<u64>() > MAX_STATE_CELLS {
        let message = format!("The state has more than the limit of {MAX_STATE_CELLS} cells.");
        return Err(Problem::error(Field::Source, message).with_help("A shorter array usually gives the same machine."));
    }
    Ok(fields().map(|(id, _)| StateField { id, shape: None, nullable: true }).collect())
}

/// The second overload of `add` is `add/2`.
fn names(program: &Program, operations: &[FuncId]) -> Vec<String> {
    let name = |(index, &id): (usize, &FuncId)| {
        let name = &program.functions[id].name;
        match operations[..index].iter().filter(|&&other| program.functions[other].name == *name).count() {
            0 => name.clone(),
            earlier => format!("{name}/{}", earlier + 1),
        }
    };
    operations.iter().enumerate().map(name).collect()
}

/// The value of each global when the constructor starts.
fn initial_values(session: &Session) -> Result<Vec<Datum>, Problem> {
    let (mut terms, globals) = (Terms::new(), session.program.globals.keys());
    let unfolding = Unfolding::new(&session.interpreter, session.entry, USUAL_BOUND.1);
    let read = probe(unfolding, &mut terms, Inputs::default(), session.budget(), |scene| {
        globals.map(|id| scene.global(id)).collect::<Vec<Data>>()
    });
    let values = read.ok().flatten().ok_or_else(|| {
        Problem::error(Field::Source, "The fields' initial values fail, or take too long to work out.")
            .with_help("Give the fields their values in the constructor.")
    })?;
    Ok(values.iter().map(|data| data.datum(&terms, &Model::default())).collect())
}

/// The globals that make up the state. One that is declared with a value and never changed is a constant, and is left
/// out.
fn fields(session: &Session, initial: &[Datum], room: u32) -> Result<Vec<StateField>, Problem> {
    let program = session.program;
    let changed = Writes::of(program, program.functions.keys().filter(|&id| id != program.initialiser));
    let initialised = Writes::of(program, [program.initialiser]);
    let names_null = program
        .exprs
        .values()
        .any(|expr| expr.ty == faultline_ir::Scalar::Pointer && matches!(expr.kind, ExprKind::Constant(_)));
    let (mut fields, mut cells) = (Vec::new(), 0u64);
    for ((id, global), value) in program.globals.iter().zip(initial) {
        // Without a heap, no operation uses a C pointer but to read through it.
        let is_fixed =
            global.ty.is_string() || (program.semantics().pointers_are_addresses && holds_pointer(&global.ty));
        if !global.is_variable || is_fixed || (initialised.touches(id) && !changed.touches(id)) {
            continue;
        }
        let refuse = |message: String| Problem::error(Field::Source, message).at(session.places.range(global.span));
        let is_null = matches!(global.ty, Type::Pointer(_)) && matches!(value, Datum::Scalar(_));
        let is_left_null = || constructors(program).any(|it| !Writes::of(program, [it]).replaces(id));
        let varies = matches!(global.ty, Type::Pointer(_)) && (is_null || changed.replaces(id));
        let shape = (!varies).then(|| value.clone());
        cells = cells.saturating_add(shape.as_ref().map_or_else(|| most_cells(&global.ty, room), count_cells));
        if cells > MAX_STATE_CELLS {
            let message =
                format!("With `{}`, the state has more than the limit of {MAX_STATE_CELLS} cells.", global.name);
            return Err(refuse(message).with_help("A shorter array usually gives the same machine."));
        }
        fields.push(StateField { id, shape, nullable: names_null || (is_null && is_left_null()) });
    }
    Ok(fields)
}

fn holds_pointer(ty: &Type) -> bool {
    ty.has_cell(&|ty| matches!(ty, Type::Pointer(_)))
}

fn most_cells(ty: &Type, room: u32) -> u64 {
    match ty {
        Type::Pointer(element) => most_cells(element, room).saturating_mul(room.into()),
        _ => 1,
    }
}

/// How long an array may need to be: the greatest length that the program gives a new array, or that is needed to get
/// past a comparison.
fn longest_array(program: &Program, initial: &[Datum]) -> u32 {
    let kind = |id: ExprId| &program.exprs[id].kind;
    let constant = |id: ExprId| match *kind(id) {
        ExprKind::Constant(bits) => Some(bits),
        ExprKind::Read(Place::Cell(pointer)) if let ExprKind::Global(global) = *kind(pointer) => {
            if let Datum::Scalar(bits) = initial[global.as_u32() as usize] { Some(bits) } else { None }
        }
        _ => None,
    };
    let instrs = program.functions.values().filter(|it| !it.is_standard()).flat_map(Function::instrs);
    let allocated = instrs.flat_map(|instr| match instr {
        Instr::NewArray { lengths, .. } => lengths.clone(),
        _ => Vec::new(),
    });
    let allocated: Vec<_> = allocated.map(constant).collect();
    let takes_array = |it: &Function| it.parameters.iter().any(|&id| matches!(it.locals[id].ty, Type::Pointer(_)));
    let caller_chooses = allocated.contains(&None)
        || program.semantics().arrays_know_their_length
            && constructors(program).any(|id| takes_array(&program.functions[id]));
    // If the caller chooses lengths, any number in a `requires` may be a count of elements, as in `size > 20`.
    let clauses = program.functions.values().flat_map(|it| &it.requires).filter(|_| caller_chooses);
    let counts = clauses.flat_map(|clause| program.subexpressions(clause.condition)).filter_map(constant);
    let counts = counts.filter(|&count| count < USUAL_BOUND.1.into());
    let compared = program.exprs.values().filter_map(|expr| match expr.kind {
        ExprKind::Compare(_, length, other) | ExprKind::Compare(_, other, length)
            if matches!(kind(length), ExprKind::Length(_)) =>
        {
            Some(other)
        }
        _ => None,
    });
    // A comparison with a huge number is a limit that no test reaches, not a length.
    let passed = compared.filter_map(constant).filter(|&length| length <= 64).chain(counts).map(|length| length + 1);
    let named = allocated.into_iter().flatten().chain(passed);
    named.filter(|&length| length <= faultline_ir::MAX_CELLS.into()).max().unwrap_or(0) as u32
}
