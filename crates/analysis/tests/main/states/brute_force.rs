//! On generated modules, the machine is the one that running every call in every concrete state gives.

use super::machine;
use crate::support::{c, java};
use faultline_api::StatesReport;
use faultline_exec::{Case, Datum, Interpreter, Limits, Outcome, Pointer};
use faultline_ir::{Dialect, FuncId, FunctionKind, Program, Scalar};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

/// Every generated invariant and `requires` keeps the numbers within these.
const FIELDS: [i64; 4] = [0, 1, 2, 3];
const CELLS: [i64; 2] = [0, 1];
const ARGUMENTS: [i64; 5] = [-1, 0, 1, 2, 3];

struct Writer(ChaCha8Rng);

impl Writer {
    fn pick<'t>(&mut self, texts: &[&'t str]) -> &'t str {
        texts.choose(&mut self.0).unwrap()
    }

    fn number(&mut self, parameters: &[&str]) -> String {
        let names = [&["a", "b", "a", "b", "t[0]", "t[b % 2]"], parameters, parameters].concat();
        let (name, other) = (self.pick(&names), self.pick(&[&names[..], &["1", "1", "2"]].concat()));
        match self.0.random_range(0..6) {
            0 => format!("{name} + {other}"),
            1 => format!("{name} - {other}"),
            2 => self.pick(&["0", "1", "2", "3"]).to_owned(),
            _ => name.to_owned(),
        }
    }

    fn condition(&mut self, parameters: &[&str]) -> String {
        let left = self.pick(&[&["a", "b", "t[1]", "a + b"], parameters, parameters].concat());
        let comparison = format!("{left} {} {}", self.pick(&["<", "<=", "==", "!=", ">"]), self.number(parameters));
        match self.0.random_range(0..5) {
            0 => format!("({comparison} || {})", self.condition(parameters)),
            1 => format!("{comparison} && {}", self.condition(parameters)),
            _ => comparison,
        }
    }

    fn statement(&mut self, parameters: &[&str]) -> String {
        let (field, value) = (self.pick(&["a", "b"]), self.number(parameters));
        match self.0.random_range(0..10) {
            0 | 1 => format!(
                "if ({}) {{ {} }} else {{ {} }}",
                self.condition(parameters),
                self.statement(parameters),
                self.statement(parameters)
            ),
            2 => format!("t[{}] = ({value}) & 1;", self.pick(&["0", "1", "a", "b % 2"])),
            3 => format!("{field} = wrap({value});"),
            4 => "for (int i = 0; i < a; i++) b = wrap(b + 1);".to_owned(),
            5 => format!("assert({});", self.condition(parameters)),
            6 => format!("{field} = ({field} + 1) % 4;"),
            _ => format!("{field} = {value};"),
        }
    }

    fn function(&mut self, head: &str, is_action: bool) -> String {
        let parameters = &["p", "q"][..[0, 0, 1, 1, 2][self.0.random_range(0..5)]];
        let mut requires: Vec<_> = parameters.iter().map(|name| format!("-1 <= {name} && {name} <= 3")).collect();
        requires.extend((is_action && self.0.random_ratio(5, 6)).then(|| self.condition(parameters)));
        let contract: String = requires.iter().map(|clause| format!("//@ requires {clause};\n")).collect();
        let declared: Vec<_> = parameters.iter().map(|name| format!("int {name}")).collect();
        let body = [self.statement(parameters), self.statement(parameters)].join("\n");
        format!("{contract}{head}({}) {{\n{body}\n}}\n", declared.join(", "))
    }

    fn module(&mut self, dialect: Dialect) -> String {
        let extra = self.pick(&["", "", " && (a != 3 || b != 3)", " && t[0] <= a + 1 - b % 2"]);
        let invariant = format!(
            "//@ invariant 0 <= a && a <= 3 && 0 <= b && b <= 3{extra};\n\
             //@ invariant (t[0] == 0 || t[0] == 1) && (t[1] == 0 || t[1] == 1);\n"
        );
        let actions: String =
            (0..self.0.random_range(2..5)).map(|it| self.function(&format!("void f{it}"), true)).collect();
        let helper = "int wrap(int x) { return x < 0 ? 3 : x % 4; }\nvoid reset() { a = 0; b = 0; t[0] = 0; }\n";
        if dialect == Dialect::Java {
            let constructor = self.function("M", false);
            format!("class M {{\nint a, b;\nint[] t = new int[2];\n{invariant}{constructor}{actions}private {helper}}}")
        } else {
            let constructors =
                ["make", "create"].map(|name| self.function(&format!("//@ constructor\nvoid {name}"), false));
            format!("int a, b, t[2];\n{invariant}static {helper}{}{actions}", constructors.concat())
        }
    }
}

type State = Vec<String>;

#[derive(Debug, Default, PartialEq)]
struct Machine {
    initial: BTreeSet<State>,
    edges: BTreeSet<(State, String, State)>,
    /// Each action, with a line on which it can fail.
    faults: BTreeSet<(String, u32)>,
}

fn number(value: i64) -> Datum {
    Datum::Scalar(Scalar::INT.truncate(value as u64))
}

/// The fields that each allowed call leaves, or the offset at which it fails.
fn calls(interpreter: &Interpreter, function: FuncId, fields: &[Datum]) -> Vec<Result<Vec<Datum>, u32>> {
    let program = interpreter.program;
    let call = |choice: usize| {
        let arguments = [choice % 5, choice / 5].map(|it| number(ARGUMENTS[it]));
        let globals = program.globals.keys().zip(fields.to_vec()).collect();
        let case = Case { arguments: arguments.into(), globals, ..Case::default() };
        let mut run = interpreter.start(function, &case, Limits::default());
        match run.run(&mut ()) {
            Outcome::Passed => {
                Some(Ok(program.globals.iter().map(|(id, it)| run.datum_at(Pointer::to(id.into()), &it.ty)).collect()))
            }
            outcome => Some(Err(program.sites[outcome.failure()?.at.site].span.start)),
        }
    };
    (0..5usize.pow(program.functions[function].parameters.len() as u32)).filter_map(call).collect()
}

fn by_running(program: &Program, source: &str) -> Machine {
    let interpreter = Interpreter::new(program);
    let of_kind = |kind| program.functions.iter().filter(move |(_, it)| it.kind == kind && it.public);
    let mut concrete = Vec::new();
    for (a, b) in FIELDS.into_iter().flat_map(|a| FIELDS.map(|b| (a, b))) {
        let arrays = CELLS.into_iter().flat_map(|x| CELLS.map(|y| Datum::List(vec![number(x), number(y)])));
        concrete.extend(arrays.map(|array| vec![number(a), number(b), array]));
    }
    let behaviour = |fields: &Vec<Datum>| -> Vec<_> {
        let all = of_kind(FunctionKind::Ordinary).map(|(id, it)| (it.name.clone(), calls(&interpreter, id, fields)));
        all.filter(|(_, calls)| !calls.is_empty()).collect()
    };
    let behaviours: Vec<_> = concrete.iter().map(behaviour).collect();
    let mut members = BTreeMap::<State, Vec<_>>::new();
    let state = |index: usize| -> State { behaviours[index].iter().map(|it| it.0.clone()).collect() };
    (0..concrete.len()).for_each(|index| members.entry(state(index)).or_default().extend(behaviours[index].clone()));

    let mut machine = Machine::default();
    let constructors =
        of_kind(FunctionKind::Constructor).map(|(id, it)| (it.name.clone(), calls(&interpreter, id, &[])));
    let mut pending = vec![(None, constructors.collect::<Vec<_>>())];
    while let Some((from, actions)) = pending.pop() {
        for (name, end) in
            actions.into_iter().flat_map(|(name, ends)| ends.into_iter().map(move |end| (name.clone(), end)))
        {
            match end.map(|fields| state(concrete.iter().position(|it| *it == fields).unwrap())) {
                Ok(to) => {
                    pending.extend(members.remove(&to).map(|actions| (Some(to.clone()), actions)));
                    match from.clone() {
                        Some(from) => machine.edges.insert((from, name, to)),
                        None => machine.initial.insert(to),
                    }
                }
                Err(offset) => {
                    machine.faults.insert((name, source[..offset as usize].matches('\n').count() as u32 + 1))
                }
            };
        }
    }
    machine
}

fn as_reported(report: &StatesReport) -> Machine {
    let state = |index: usize| report.states[index].actions.clone();
    Machine {
        initial: report.states.iter().filter(|it| it.initial).map(|it| it.actions.clone()).collect(),
        edges: report.edges.iter().map(|edge| (state(edge.from), edge.action.clone(), state(edge.to))).collect(),
        faults: report.faults.iter().map(|fault| (fault.action.clone(), fault.failure.at.line)).collect(),
    }
}

#[test]
fn the_machine_is_the_one_that_every_concrete_state_gives() {
    let (mut edges, mut faults, mut sequences) = (0, 0, 0);
    for seed in 0..60 {
        let dialect = if seed % 2 == 0 { Dialect::Java } else { Dialect::C };
        let source = Writer(ChaCha8Rng::seed_from_u64(seed)).module(dialect);
        let report = machine(if dialect == Dialect::Java { java(&source) } else { c(&source) });
        let program = faultline_ir::compile(&source, dialect).program.unwrap();
        assert_eq!(as_reported(&report), by_running(&program, &source), "seed {seed}:\n{source}");
        for (index, edge) in report.edges.iter().enumerate() {
            assert_eq!(edge.evidence.witness.as_ref().and_then(|call| call.edge), Some(index), "seed {seed}");
            for pair in edge.evidence.sequence.windows(2) {
                assert!(pair[0].fields.iter().zip(&pair[1].fields).all(|(a, b)| a.after == b.before), "seed {seed}");
                assert_eq!(pair[0].state, pair[1].edge.map(|edge| report.edges[edge].from), "seed {seed}");
            }
            sequences += usize::from(!edge.evidence.sequence.is_empty());
        }
        (edges, faults) = (edges + report.edges.len(), faults + report.faults.len());
    }
    assert!(edges > 600 && faults > 60 && sequences > 300, "too little was tried: {edges}, {faults}, {sequences}");
}
