//! Reads the machine that the user expected.
//!
//! ```text
//! start Empty
//! Empty --add--> Filled
//! Filled --add, drop--> Filled
//! Gone = {}
//! ```

use super::machine::Enabled;
use crate::base::trial::values::shortened;
use crate::base::words::listed;
use faultline_api::{Field, Problem};

const MAX_STATES: usize = 200;
const START_WORDS: [&str; 3] = ["start", "initial", "init"];
const HELP: &str = "Write one edge a line, as `Empty --add--> Filled`. `start Empty` marks an initial state, and \
                    `Empty = {add, destroy}` says which actions a state allows.";

/// The expected machine. A state is identified by the actions that it allows, and its name is only for people to read.
pub(super) struct Expected {
    pub(super) states: Vec<ExpectedState>,
    pub(super) edges: Vec<(Enabled, usize, Enabled)>,
}

#[derive(Default)]
pub(super) struct ExpectedState {
    pub(super) name: String,
    pub(super) actions: Enabled,
    pub(super) initial: bool,
    /// Whether a line lists the state's actions. If none does, its actions are those of the edges that leave it.
    is_declared: bool,
    line: usize,
}

struct Reader<'a> {
    actions: &'a [String],
    states: Vec<ExpectedState>,
    /// Each edge as its source, its action, its target and the line on which it is written.
    edges: Vec<(usize, usize, usize, usize)>,
    line: usize,
}

impl Expected {
    /// Reads a machine, or returns `None` if the text describes no state.
    pub(super) fn parse(text: &str, actions: &[String]) -> Result<Option<Self>, Problem> {
        let mut reader = Reader { actions, states: Vec::new(), edges: Vec::new(), line: 0 };
        let text = text.replace("\r\n", "\n").replace('→', "->").replace(['–', '—', '−'], "-").replace('\u{feff}', "");
        for (line, number) in text.split(['\n', '\r']).zip(1..) {
            reader.line = number;
            let code = line.split('#').next().and_then(|it| it.split("//").next()).unwrap_or_default();
            for statement in code.split(';') {
                reader.statement(statement).map_err(|why| refusal(number, &why))?;
            }
        }
        reader.finish()
    }

    pub(super) fn state(&self, actions: Enabled) -> Option<&ExpectedState> {
        self.states.iter().find(|state| state.actions == actions)
    }
}

fn refusal(line: usize, why: &str) -> Problem {
    Problem::error(Field::Options, format!("Line {line} of the expected machine {why}.")).with_help(HELP)
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !(c.is_alphanumeric() || "_$/'".contains(c))).filter(|word| !word.is_empty()).collect()
}

fn is_start(word: &str) -> bool {
    START_WORDS.iter().any(|start| word.eq_ignore_ascii_case(start))
}

impl Reader<'_> {
    /// Reads one statement. An error's text completes the sentence "Line 3 of the expected machine ...".
    fn statement(&mut self, text: &str) -> Result<(), String> {
        let unread = || Err(format!("cannot be read: `{}`", shortened(text.trim())));
        if text.contains('<') {
            return Err("has an arrow that points left. Put the state that it leaves first".to_owned());
        }
        if let Some((left, right)) = text.split_once('>') {
            let (targets, labels) = right.split_once([':', '[']).unwrap_or((right, ""));
            return match (&words(left)[..], words(targets)) {
                (_, targets) if targets.is_empty() || right.contains('>') => unread(),
                ([], targets) => self.start(&targets),
                ([word], targets) if is_start(word) && labels.is_empty() => self.start(&targets),
                ([from, actions @ ..], targets) => self.connect(from, &[actions, &words(labels)].concat(), &targets),
            };
        }
        if let Some((left, right)) = text.split_once(['=', '{']) {
            let (actions, after) = right.split_once('}').unwrap_or((right, ""));
            let (marks, names): (Vec<_>, Vec<_>) =
                [words(left), words(after)].concat().into_iter().partition(|it| is_start(it));
            return match (&names[..], &marks[..]) {
                ([name], _) => self.declare(name, &words(actions), !marks.is_empty()),
                ([], [_]) if !text.contains('{') => self.start(&words(actions)),
                ([], [name]) => self.declare(name, &words(actions), false),
                _ => unread(),
            };
        }
        match &words(text)[..] {
            [] if text.trim().is_empty() => Ok(()),
            [from, action, to] if !is_start(from) || self.action(action).is_ok() => {
                self.connect(from, &[action], &[to])
            }
            [word, names @ ..] if is_start(word) && !names.is_empty() => self.start(names),
            _ => unread(),
        }
    }

    fn start(&mut self, names: &[&str]) -> Result<(), String> {
        for name in names {
            let state = self.state(name)?;
            self.states[state].initial = true;
        }
        Ok(())
    }

    fn declare(&mut self, name: &str, actions: &[&str], initial: bool) -> Result<(), String> {
        let actions =
            actions.iter().try_fold(Enabled::default(), |set, name| self.action(name).map(|it| set.with(it)))?;
        let index = self.state(name)?;
        let state = &mut self.states[index];
        if state.is_declared && state.actions != actions {
            return Err(format!("gives `{}` other actions than an earlier line does", state.name));
        }
        (state.actions, state.is_declared, state.initial) = (actions, true, state.initial || initial);
        Ok(())
    }

    fn connect(&mut self, from: &str, actions: &[&str], targets: &[&str]) -> Result<(), String> {
        if actions.is_empty() {
            return Err("has an edge without an action".to_owned());
        }
        let from = self.state(from)?;
        let actions =
            actions.iter().try_fold(Enabled::default(), |set, name| self.action(name).map(|it| set.with(it)))?;
        let targets = targets.iter().map(|to| self.state(to)).collect::<Result<std::collections::BTreeSet<_>, _>>()?;
        for action in actions.actions() {
            self.edges.extend(targets.iter().map(|&to| (from, action, to, self.line)));
        }
        Ok(())
    }

    /// Finds an action by name. Letter case is ignored unless it is needed to tell two actions apart.
    fn action(&self, name: &str) -> Result<usize, String> {
        let exact = self.actions.iter().position(|it| it == name);
        exact.or_else(|| self.actions.iter().position(|it| it.eq_ignore_ascii_case(name))).ok_or_else(|| {
            let known: Vec<_> = self.actions.iter().map(|it| format!("`{it}`")).collect();
            format!("names `{}`, which is no action. The program has {}", shortened(name), listed(&known, "and"))
        })
    }

    fn state(&mut self, name: &str) -> Result<usize, String> {
        let name = shortened(name);
        if let Some(known) = self.states.iter().position(|state| state.name.eq_ignore_ascii_case(&name)) {
            return Ok(known);
        }
        if self.states.len() == MAX_STATES {
            return Err(format!("takes it past the limit of {MAX_STATES} states"));
        }
        self.states.push(ExpectedState { name, line: self.line, ..ExpectedState::default() });
        Ok(self.states.len() - 1)
    }

    fn finish(self) -> Result<Option<Expected>, Problem> {
        let Self { mut states, edges, actions, .. } = self;
        for &(from, action, _, line) in &edges {
            let state = &mut states[from];
            if state.is_declared && !state.actions.contains(action) {
                return Err(refusal(
                    line,
                    &format!("calls `{}` in `{}`, which does not allow it", actions[action], state.name),
                ));
            }
            state.actions = state.actions.with(action);
        }
        for (index, state) in states.iter().enumerate() {
            if let Some(twin) = states[..index].iter().find(|other| other.actions == state.actions) {
                let (name, twin, set) = (&state.name, &twin.name, state.actions.text(actions));
                let why =
                    format!("names `{name}`, which allows {set} as `{twin}` does. States differ only in their actions");
                return Err(refusal(state.line, &why));
            }
        }
        let has_start = states.iter().any(|state| state.initial);
        let Some(first) = states.first_mut() else { return Ok(None) };
        first.initial |= !has_start;
        let edges = edges.iter().map(|&(from, action, to, _)| (states[from].actions, action, states[to].actions));
        let edges = edges.collect::<indexmap::IndexSet<_, rustc_hash::FxBuildHasher>>().into_iter().collect();
        Ok(Some(Expected { states, edges }))
    }
}
