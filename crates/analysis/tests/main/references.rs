//! The correction sets of programs that link nodes, against brute force.
//!
//! The programs have no conditions, and every value is a `bool` or one of three nodes. So the sets can be found from
//! their definition, by running the program with every value for every one or two assignments.

use crate::support::*;
use faultline_api::LocateOptions;
use faultline_exec::{Case, Datum, Interpreter, Limits, Outcome};
use faultline_ir::Dialect;
use faultline_testkit::lower;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Makes the nodes `a`, `b` and `c` in a ring. These lines are trusted.
const OPENING: &str = "struct node { _Bool on; struct node *next; };
    void f(int first, int x, int second, int y) {
        struct node *a = calloc(1, sizeof *a), *b = calloc(1, sizeof *b), *c = calloc(1, sizeof *c), *p = a, *q = b;
        a->next = b; b->next = c; c->next = a; b->on = 1;
";
const FIRST_LINE: usize = 5;
const NODES: [&str; 9] = ["a", "b", "c", "p", "q", "a->next", "b->next", "p->next", "q->next"];

struct Assignment {
    target: String,
    value: String,
}

impl Assignment {
    fn random(random: &mut ChaCha8Rng) -> Self {
        let [one, other] = [(); 2].map(|()| *NODES.choose(random).unwrap());
        let (target, value) = match random.random_range(0..4) {
            0 => ("p".to_owned(), other.to_owned()),
            1 => ("q".to_owned(), other.to_owned()),
            2 => (format!("{one}->next"), other.to_owned()),
            _ => (format!("{one}->on"), format!("!{other}->on")),
        };
        Self { target, value }
    }

    /// The same, but with the value that `x` picks if it is the `first`, or that `y` picks if it is the `second`.
    fn replaceable(&self, index: usize) -> Self {
        let picked = |by: &str| match self.target.ends_with("on") {
            true => format!("{by} % 2"),
            false => format!("({by} == 0 ? 0 : {by} == 1 ? a : {by} == 2 ? b : c)"),
        };
        let value =
            format!("first == {index} ? {} : second == {index} ? {} : {}", picked("x"), picked("y"), self.value);
        Self { target: self.target.clone(), value }
    }
}

fn source(assignments: &[Assignment], claim: &str) -> String {
    let lines: String = assignments.iter().map(|it| format!("{} = {};\n", it.target, it.value)).collect();
    format!("{OPENING}{lines}assert({claim});\n}}")
}

/// The lines of each minimal set of one or two assignments for which some values make the run pass.
fn brute_force(assignments: &[Assignment], claim: &str) -> Vec<Vec<usize>> {
    let replaceable: Vec<_> = assignments.iter().enumerate().map(|(index, it)| it.replaceable(index)).collect();
    let (program, entry) = lower(&source(&replaceable, claim), Dialect::C);
    let interpreter = Interpreter::new(&program);
    let corrects = |first: usize, second: usize| {
        (0..16).any(|values| {
            let arguments = [first, values / 4, second, values % 4].map(|it| Datum::Scalar(it as u64)).to_vec();
            let case = Case { arguments, ..Case::default() };
            interpreter.start(entry, &case, Limits::default()).run(&mut ()) == Outcome::Passed
        })
    };
    let (alone, others): (Vec<_>, Vec<_>) = (0..assignments.len()).partition(|&index| corrects(index, index));
    let pairs = others.iter().flat_map(|&first| others.iter().map(move |&second| vec![first, second]));
    let pairs = pairs.filter(|pair| pair[0] < pair[1] && corrects(pair[0], pair[1]));
    let sets = alone.iter().map(|&index| vec![index]).chain(pairs);
    sets.map(|set| set.iter().map(|index| index + FIRST_LINE).collect()).collect()
}

#[test]
fn every_mcs_of_a_program_that_links_nodes_is_found_and_no_other_set() {
    let mut compared = [0, 0];
    for seed in 0..std::env::var("FAULTLINE_PROGRAMS").map_or(100, |count| count.parse().unwrap()) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let assignments: Vec<_> = (0..7).map(|_| Assignment::random(&mut random)).collect();
        let [one, other, third] = [(); 3].map(|()| NODES.choose(&mut random).unwrap());
        let claim = format!("({one}->next == {other}) & {third}->on");
        let source = source(&assignments, &claim);
        let options = LocateOptions { mcs_size: 2, trust: vec![3, 4], ..LocateOptions::default() };
        let report = locate(&using(given(c(&source), "first = 0, x = 0, second = 0, y = 0"), options));
        let Some(path) = report.paths.first() else { continue };
        let found: Vec<Vec<_>> =
            path.mcs.iter().map(|mcs| mcs.members.iter().map(|member| member.at.line as usize).collect()).collect();
        assert_eq!(found, brute_force(&assignments, &claim), "{source}");
        assert!(path.mcs.iter().all(|mcs| mcs.confirmed), "{source}");
        found.iter().for_each(|set| compared[set.len() - 1] += 1);
    }
    assert!(compared.iter().all(|&count| count > 30), "{compared:?}");
}
