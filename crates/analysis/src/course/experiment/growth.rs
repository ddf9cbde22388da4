//! Larger cases of a failure: the same program with one variable enlarged, so that its loops run for longer.

use crate::base::session::{Compilation, MAX_UNWIND, Session};
use crate::base::trial::Trial;
use faultline_api::{Expect, Field, Problem, Request, Test, Value};
use faultline_ir::SiteKind;
use std::ops::Range;

const LARGEST_NUMBER: u64 = 1 << 30;
/// How many consecutive sizes are tried in search of a failure, since a few in a row may happen to pass.
const SIZES_TRIED: u64 = 8;

/// A variable that can be enlarged.
struct Knob {
    name: String,
    kind: Kind,
    /// The variable's value, or the array's length, in the user's own failing run.
    size: u64,
}

enum Kind {
    Number,
    Array(Vec<Value>),
    /// A number in the source, such as the `50` in `int val = 50;`. The range says where its digits are.
    Literal(Range<usize>),
}

pub(super) struct Growth<'a> {
    session: &'a Session<'a>,
    failing: &'a Trial,
    /// The variable to enlarge. If there is none, only the bound grows.
    knob: Option<Knob>,
    /// The bound that the user's own failing run needs.
    needed: u32,
    /// The names of all the variables that give a failing run with longer loops when they are enlarged.
    pub(super) names: Vec<String>,
}

/// A request, with the bound that its run needs and whether that run fails.
struct Case {
    request: Request,
    needed: u32,
    fails: bool,
}

impl<'a> Growth<'a> {
    pub(super) fn choose(session: &'a Session<'a>, failing: &'a Trial, wanted: &str) -> Result<Self, Problem> {
        let mut growth = Self { session, failing, knob: None, needed: 0, names: Vec::new() };
        growth.needed =
            growth.run(growth.request(failing.input.clone(), failing.expect.clone())).map_or(0, |it| it.needed);
        let mut knobs = knobs(session, failing);
        knobs.retain(|knob| growth.lengthens_loops(knob));
        growth.names = knobs.iter().map(|knob| knob.name.clone()).collect();
        growth.knob = knobs.into_iter().find(|knob| wanted.is_empty() || knob.name == wanted);
        if growth.knob.is_none() && !wanted.is_empty() {
            let message = format!("Enlarging `{wanted}` does not give a failing run with longer loops.");
            return Err(Problem::error(Field::Options, message));
        }
        if growth.knob.is_none() && growth.needed == 0 {
            return Err(Problem::error(Field::Source, "The failing run enters no loop, so nothing can be unfolded."));
        }
        Ok(growth)
    }

    pub(super) fn summary(&self) -> String {
        let Some(Knob { name, kind, .. }) = &self.knob else {
            return "No variable was found that makes a failing run loop for longer, so only the bound grows.".into();
        };
        let change = if matches!(kind, Kind::Array(_)) { "is lengthened" } else { "is raised" };
        format!("`{name}` {change} until the longest loop runs once less than the bound.")
    }

    /// Makes a failing request for each bound. If no failing case fits a bound exactly, the next larger one is used.
    /// The requests that are returned have strictly increasing bounds.
    pub(super) fn requests(&self, bounds: impl Iterator<Item = u32>) -> impl Iterator<Item = Request> {
        let (mut last, most) = (0, self.session.request.unwind.unwrap_or(MAX_UNWIND));
        let requests = bounds.filter_map(move |bound| {
            let Some(knob) = &self.knob else {
                let request = self.request(self.failing.input.clone(), self.failing.expect.clone());
                return (bound >= self.needed).then_some(Request { unwind: Some(bound), ..request });
            };
            // The case leaves one iteration of the bound spare, so that a loop that stops too early can be deviated.
            let Case { request, needed, .. } = self.reach(knob, bound.saturating_sub(1).max(1))?;
            (needed < most).then_some(Request { unwind: Some(needed + 1), ..request })
        });
        requests.filter(move |request| {
            let unwind = request.unwind.unwrap_or_default();
            let is_larger = unwind > last;
            last = last.max(unwind);
            is_larger
        })
    }

    fn lengthens_loops(&self, knob: &Knob) -> bool {
        let is_longer = |case: Case| case.fails && case.needed > self.needed;
        (0..SIZES_TRIED).any(|extra| self.case(knob, 4 * knob.size + 4 + extra).is_some_and(is_longer))
    }

    /// Finds the smallest failing case whose longest loop runs at least `iterations` times. It doubles the size and
    /// then bisects, so it assumes that loops get longer as the knob grows.
    fn reach(&self, knob: &Knob, iterations: u32) -> Option<Case> {
        let largest = if matches!(knob.kind, Kind::Array(_)) { 2 * u64::from(MAX_UNWIND) } else { LARGEST_NUMBER };
        let is_short = |size| self.case(knob, size).is_none_or(|case| case.needed < iterations);
        let (mut short, mut long) = (0, 1);
        while is_short(long) {
            (short, long) = (long, 2 * long);
            if long > largest || self.session.check_budget().is_err() {
                return None;
            }
        }
        while long - short > 1 {
            let middle = short.midpoint(long);
            if is_short(middle) { short = middle } else { long = middle }
        }
        (long..long + SIZES_TRIED).find_map(|size| self.case(knob, size).filter(|case| case.fails))
    }

    fn case(&self, knob: &Knob, size: u64) -> Option<Case> {
        let (mut input, mut source) = (self.failing.input.clone(), self.session.request.source.clone());
        match &knob.kind {
            Kind::Number => _ = input.0.insert(knob.name.clone(), size.into()),
            Kind::Literal(digits) => source.replace_range(digits.clone(), &size.to_string()),
            Kind::Array(cells) => {
                // C passes an array's length in another parameter, so any number equal to the old length is changed
                // too.
                for value in input.0.values_mut() {
                    if *value == cells.len() {
                        *value = size.into();
                    }
                }
                input.0.insert(knob.name.clone(), resized(cells, size as usize).into());
            }
        }
        // What a test expected of the small input says nothing about this one.
        self.run(Request { source, ..self.request(input, Expect::default()) })
    }

    fn request(&self, input: faultline_api::Input, expect: Expect) -> Request {
        let tests = serde_json::to_string(&[Test { name: "grown".into(), input, stdin: None, expect }]);
        let (tests, none) = (tests.unwrap_or_default(), String::new);
        Request { tests, input: none(), stdin: none(), test: none(), ..self.session.request.clone() }
    }

    /// Runs a request. Returns `None` if the program does not accept its input, or never ends on it.
    fn run(&self, request: Request) -> Option<Case> {
        let compilation = Compilation::of_variant(self.session, &request.source).ok()?;
        let session = Session::new(&request, &compilation, self.session.journal, self.session.reference);
        let trial = session.trials().ok()?.pop()?;
        let mut machine = session.start(&trial.case, None);
        let failure = machine.run(&mut ()).failure().map(|failure| failure.fault.is_endless());
        session.charge(machine.steps());
        let needed = machine.bound_needed();
        (failure != Some(true)).then(|| Case { request: request.clone(), needed, fails: failure.is_some() })
    }
}

/// The variables that might be enlarged, in order of preference: the input's arrays, the input's numbers, and the
/// variables to which the entry assigns a literal number.
fn knobs(session: &Session, failing: &Trial) -> Vec<Knob> {
    let inputs = || failing.input.0.iter();
    let arrays = inputs().filter_map(|(name, value)| {
        let cells = value.as_array().filter(|cells| !cells.is_empty())?;
        Some(Knob { name: name.clone(), size: cells.len() as u64, kind: Kind::Array(cells.clone()) })
    });
    let numbers = inputs().filter_map(|(name, value)| {
        let size = value.as_u64().filter(|&size| size < LARGEST_NUMBER)?;
        Some(Knob { name: name.clone(), size, kind: Kind::Number })
    });
    let sites = session.program.sites.values();
    let assignments = sites.filter(|site| site.kind == SiteKind::Assignment && site.function == session.entry);
    let literals = assignments.filter_map(|site| {
        let text = site.span.text(session.places.source).trim_end_matches(';').trim_end();
        let (name, digits) = text.split_once('=').map(|(name, digits)| (name.trim(), digits.trim_start()))?;
        let is_variable = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let size = digits.parse().ok().filter(|size| is_variable && (2..LARGEST_NUMBER).contains(size))?;
        let end = site.span.start as usize + text.len();
        Some(Knob { name: name.to_owned(), size, kind: Kind::Literal(end - digits.len()..end) })
    });
    arrays.chain(numbers).chain(literals).collect()
}

/// Makes an array of another length that looks like `cells`. Evenly spaced numbers keep their spacing and their least
/// value. In any other array the cells are repeated to fill the length.
fn resized(cells: &[Value], length: usize) -> Vec<Value> {
    let numbers: Option<Vec<i64>> = cells.iter().map(|cell| Some(i32::try_from(cell.as_i64()?).ok()?.into())).collect();
    if let Some(numbers @ [first, second, ..]) = numbers.as_deref()
        && numbers.windows(2).all(|pair| pair[1] - pair[0] == second - first)
    {
        let (step, least) = (second - first, *first.min(&numbers[numbers.len() - 1]));
        let start = if step < 0 { least - step * (length as i64 - 1) } else { least };
        return (0..length as i64).map(|index| (start + step * index).into()).collect();
    }
    (0..length).map(|index| cells[index * cells.len() / length].clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_keeps_its_shape() {
        let resized = |cells: &[i32], length| Value::from(resized(Value::from(cells).as_array().unwrap(), length));
        assert_eq!(resized(&[3, 2, 1, 0], 6), Value::from([5, 4, 3, 2, 1, 0]));
        assert_eq!(resized(&[1, 3], 3), Value::from([1, 3, 5]));
        assert_eq!(resized(&[7, 1, 4], 6), Value::from([7, 7, 1, 1, 4, 4]));
    }
}
