use faultline_encode::path::{Goal, Options, encode};
use faultline_exec::{Interpreter, Limits};
use faultline_ir::Dialect;
use faultline_solver::{Budget, Model};
use faultline_testkit::lower;

#[test]
fn with_nothing_removed_each_definition_has_the_value_of_the_run() {
    let mut definitions = 0;
    for (seed, dialect, sample) in
        crate::samples().chain(crate::heap_samples().map(|(seed, it)| (seed, Dialect::C, it)))
    {
        let ((program, entry), case) = (lower(&sample.source, dialect), sample.case(seed));
        let interpreter = Interpreter::new(&program);
        let options = Options { goal: Goal::WholeRun, free_indices: false, wrap_around: true, is_trusted: &|_| false };
        let machine = interpreter.start(entry, &case, Limits::default());
        let passes = machine.clone().run(&mut ()).failure().is_none();
        let encoding = encode(machine, options, &Budget::unlimited()).unwrap();
        let mut model = Model::default();
        for (definition, assignment) in encoding.system.soft.iter().zip(&encoding.assignments) {
            let value = encoding.terms.evaluate(definition.value, &model);
            model.set(definition.variable, value);
            // An expression that crashed gave the run no value.
            if encoding.terms.evaluate(definition.demand, &model) != 0 {
                let [value, was] = [assignment.value(value), assignment.was].map(|bits| {
                    if assignment.choices.is_empty() {
                        faultline_exec::show(assignment.ty, bits)
                    } else {
                        bits.to_string()
                    }
                });
                assert_eq!(value, was, "seed {seed}, {assignment:?}\n{}", sample.source);
                definitions += 1;
            }
        }
        let demands = encoding.system.soft.iter().map(|definition| definition.demand);
        let all: Vec<_> = demands.chain(encoding.system.hard.iter().chain(&encoding.output_demands).copied()).collect();
        let holds = !encoding.terms.evaluate_all(&all, &model).contains(&0);
        assert_eq!(holds, passes, "seed {seed}\n{}", sample.source);
    }
    assert!(definitions > 100);
}
