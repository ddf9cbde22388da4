//! What the IR says of each instruction, against what the interpreter does when it runs one.

use faultline_exec::{Case, Event, Interpreter, Limits, Location, Machine, Next, Pointer};
use faultline_ir::{Dialect, Effect, ExprId, ExprKind, FuncId, Instr, Place, Program};
use faultline_testkit::{Entry, Features, Options, generate, lower};
use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

/// Takes one step, and checks that it stays within what the IR says. False once the run has ended.
fn check_step(machine: &mut Machine) -> bool {
    let (before, next, mut events) = (machine.clone(), machine.frame().next(), Vec::new());
    if machine.step(&mut |event, _: &Machine| events.push(event)).is_some() {
        return false;
    }
    let (operands, places, effects) = match next {
        Next::Instr(instr) => (instr.operands(), instr.writes().iter().map(|it| it.place).collect(), instr.effects()),
        Next::Terminator(end) => (Vec::from_iter(end.operand()), Vec::new(), Vec::from_iter(end.effect())),
    };
    let has = |effect| effects.contains(&effect);
    let is_call = effects.iter().any(|effect| matches!(effect, Effect::Calls(_)));
    if machine.thread_id() == before.thread_id() {
        assert_eq!(machine.depth() > before.depth(), is_call, "{next:?}");
    }
    assert!(machine.output() == before.output() || has(Effect::Prints), "{next:?}");
    if has(Effect::Returns) {
        return true;
    }
    let makes_object = has(Effect::MakesArray) || has(Effect::MakesLocalObject);
    assert_eq!(machine.memory().handles() > before.memory().handles(), makes_object, "{next:?}");

    let object_of = |pointer| before.evaluate(pointer, None, &mut ()).ok().map(|bits| Pointer::from_bits(bits).object);
    let written: Vec<_> = places.iter().filter_map(|place| object_of(place.pointer()?)).collect();
    for (id, old) in before.memory().objects() {
        let is_changed = machine.memory().object(id).is_some_and(|new| new.cells != old.cells);
        assert!(!is_changed || written.contains(&id), "{next:?} changed {id:?}");
    }
    if is_call || machine.thread_id() != before.thread_id() {
        return true;
    }
    for local in before.frame().function.locals.keys() {
        let is_changed = machine.frame().local(local) != before.frame().local(local);
        assert!(!is_changed || places.contains(&Place::Local(local)), "{next:?} changed {local}");
    }
    let loadable = loaded_cells(&before, &operands);
    for event in events {
        match event {
            Event::Load(cell) => assert!(loadable.contains(&cell), "{next:?} read {cell:?}"),
            Event::Store { location: Location::Local(local), .. } => assert!(places.contains(&Place::Local(local))),
            Event::Store { location: Location::Cell(cell), .. } => assert!(written.contains(&cell.object)),
            _ => {}
        }
    }
    true
}

/// The cells that evaluating these expressions could load.
fn loaded_cells(machine: &Machine, operands: &[ExprId]) -> Vec<Pointer> {
    let program = machine.program;
    let cell = |part: ExprId| match program.exprs[part].kind {
        ExprKind::Read(Place::Cell(pointer)) => machine.evaluate(pointer, None, &mut ()).ok().map(Pointer::from_bits),
        _ => None,
    };
    operands.iter().flat_map(|&operand| program.subexpressions(operand)).filter_map(cell).collect()
}

/// Checks each step of a run, and adds the kinds of instruction that it meets to `met`.
fn check_run((program, entry): (Program, FuncId), case: &Case, met: &mut HashSet<Discriminant<Instr>>) {
    let interpreter = Interpreter::new(&program);
    let mut machine = interpreter.start(entry, case, Limits { steps: 2_000, ..Limits::default() });
    loop {
        if let Next::Instr(instr) = machine.frame().next() {
            met.insert(discriminant(instr));
        }
        if !check_step(&mut machine) {
            return;
        }
    }
}

const BULK_ARRAYS: &str = "import java.util.Arrays; class A { static int f() {
    int[][] rows = new int[2][3]; int[] ends = {1, 3};
    Arrays.fill(rows[1], ends[0], ends[1], 7);
    return Arrays.copyOfRange(rows[1], ends[0], ends[1])[0]; } }";

const THREADS_AND_INPUT: &str = r#"#include <pthread.h>
    #include <stdio.h>
    pthread_mutex_t lock; int total, at[1] = {1};
    void *work(void *given) { pthread_mutex_lock(&lock); total++; pthread_mutex_unlock(&lock); return given; }
    int main() {
        pthread_t threads[2]; void *result; int read[2], drawn = __VERIFIER_nondet_int();
        int count = scanf("%d", &read[at[0]]), length = printf("%d", read[1]);
        pthread_create(&threads[at[0]], 0, work, &total);
        pthread_join(threads[1], &result);
        assert(total == 1);
    }"#;

#[test]
fn a_step_reads_and_changes_only_what_its_instruction_says() {
    let mut met = HashSet::new();
    for seed in 0..60 {
        let dialect = if seed % 2 == 0 { Dialect::C } else { Dialect::Java };
        let sample = generate(seed, &Options { dialect, size: 20, features: Features::DEFINED, entry: Entry::Main });
        check_run(lower(&sample.source, dialect), &Case { stdin: sample.stdin.into(), ..Case::default() }, &mut met);
    }
    check_run(lower(BULK_ARRAYS, Dialect::Java), &Case::default(), &mut met);
    check_run(lower(THREADS_AND_INPUT, Dialect::C), &Case { stdin: "5".into(), ..Case::default() }, &mut met);
    assert_eq!(met.len(), 12, "every kind of instruction should have been run");
}
