//! Chooses each variant's names and constants, so that one student's mended source does not fit another's variant.
//!
//! Parameters and globals keep their names, since tests refer to them. A disguise is used only once the correct program
//! has been seen to pass in it, and the faulty one to fail.

use super::Fault;
use super::disguise::{Constant, Disguise, Setting, words};
use crate::base::session::{Session, Spelling};
use crate::base::suite::parse_tests;
use crate::base::words::listed;
use crate::course::exercise::faults::{exposing_input, failing_input};
use crate::course::exercise::{metered, retold};
use crate::services::mutate::{Outline, Parsed};
use faultline_api::{Input, PlantOptions, Request, SupportingFile, Test};
use faultline_syntax::Dialect;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Each variant's names end with one of these.
#[rustfmt::skip]
const TAGS: [&str; 20] = [
    "ash", "bay", "elm", "fig", "fir", "gum", "ivy", "oak", "rye", "yew",
    "ant", "bee", "cod", "eel", "elk", "emu", "fox", "jay", "owl", "yak",
];
/// Smaller numbers are mostly part of the method, and larger ones are limits of a type.
const FREE_VALUES: RangeInclusive<u64> = 10..=1_000_000;
const MOST_CONSTANTS: usize = 4;

pub(super) struct Wardrobe {
    dialect: Dialect,
    names: Vec<String>,
    constants: Vec<Constant>,
    tests: Vec<Test>,
    /// How many warnings the correct program's runs give. A disguise that adds one has changed what the tests mean.
    warnings: usize,
}

/// A fault in its disguise.
pub(super) struct Dressed {
    pub(super) correct: Request,
    pub(super) source: String,
    pub(super) names: Vec<String>,
    pub(super) has_own_constants: bool,
    pub(super) line: u32,
    /// The second of two lines that were exchanged.
    pub(super) other_line: Option<u32>,
    pub(super) kind: &'static str,
    pub(super) change: String,
    pub(super) input: Input,
}

impl Wardrobe {
    pub(super) fn empty(session: &Session) -> Self {
        let (names, constants, tests) = Default::default();
        Self { dialect: session.program.dialect, names, constants, tests, warnings: 0 }
    }

    pub(super) fn of(session: &Session, correct: &Request, options: &PlantOptions) -> Self {
        let tests = parse_tests(&correct.tests, &session.signature()).unwrap_or_default();
        let mut wardrobe = Self { tests, warnings: warnings_if_sound(correct).unwrap_or(0), ..Self::empty(session) };
        let parsed = Parsed::of(session, &correct.source);
        let outline = parsed.outline();
        wardrobe.names = own_names(&outline, &session.function().name, &correct.supporting, wardrobe.dialect);
        if wardrobe.fitted(correct, &wardrobe.disguise(0, 0)).is_none() {
            wardrobe.names.clear();
        }
        let is_free = |&constant: &Constant| {
            let disguise = Disguise { constants: vec![(constant, constant.value + 1)], ..Disguise::default() };
            !options.keep_constants && wardrobe.fitted(correct, &disguise).is_some()
        };
        wardrobe.constants =
            constants(&outline, wardrobe.dialect).into_iter().take(MOST_CONSTANTS).filter(is_free).collect();
        wardrobe
    }

    pub(super) fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    pub(super) fn advice(&self) -> String {
        let names: Vec<_> = self.names.iter().map(|name| format!("`{name}`")).collect();
        let values: Vec<_> = self.constants.iter().map(|constant| constant.value.to_string()).collect();
        let (names, values) = (listed(&names, "and"), listed(&values, "and"));
        match (self.names.is_empty(), self.constants.is_empty()) {
            (true, true) => "No name or constant can be changed, so one mended source fits every variant.".to_owned(),
            (false, true) => format!("Each variant has its own names for {names}."),
            (true, false) => format!("Variants have other values for {values}. Keep the constants if those are facts."),
            (false, false) => format!(
                "Each variant has its own names for {names}, and other values for {values}. Keep the constants if \
                 those are facts."
            ),
        }
    }

    /// If the fault does not show with other constants, only the names change.
    pub(super) fn dress(&self, correct: &Request, fault: &Fault, index: usize) -> Dressed {
        let (faulty, line) = (fault.mutation.apply(&correct.source), fault.mutation.line);
        let dressed = |disguise: &Disguise, fitted: Request, input: Input| Dressed {
            correct: fitted,
            source: disguise.apply(&faulty, self.dialect),
            names: disguise.names.values().cloned().collect(),
            has_own_constants: !disguise.constants.is_empty(),
            line,
            other_line: fault.mutation.span.text(&correct.source).contains('\n').then_some(line + 1),
            kind: fault.mutation.name(),
            change: disguise.apply_to_quotes(&fault.mutation.description(&correct.source), line, self.dialect),
            input,
        };
        let tried = |disguise: &Disguise| {
            let fitted = self.fitted(correct, disguise)?;
            let input = exposing_input(&fitted, &disguise.apply(&faulty, self.dialect));
            let input = input.filter(|input| input.0.is_empty() == fault.input.0.is_empty())?;
            Some(dressed(disguise, fitted, input))
        };
        let mut full = self.disguise(index, correct.seed);
        // A constant that is off by one would be far off beside its new value.
        full.constants.retain(|(constant, _)| constant.value.to_string() != fault.mutation.span.text(&correct.source));
        let names_only = Disguise { constants: Vec::new(), ..full.clone() };
        let worth_trying = [(!full.constants.is_empty()).then_some(full), self.has_names().then_some(names_only)];
        let plain = || dressed(&Disguise::default(), correct.clone(), fault.input.clone());
        worth_trying.iter().flatten().find_map(tried).unwrap_or_else(plain)
    }

    fn disguise(&self, index: usize, seed: u64) -> Disguise {
        let round = Some(index / TAGS.len()).filter(|&round| round > 0).map(|round| (round + 1).to_string());
        let tag = TAGS[index % TAGS.len()].to_owned() + &round.unwrap_or_default();
        let ending = (Spelling::of(self.dialect).name_ending)(&tag);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(index as u64);
        let raised = |&constant: &Constant| (constant, constant.value + random.random_range(1..=constant.value / 3));
        Disguise {
            names: self.names.iter().map(|name| (name.clone(), format!("{name}{ending}"))).collect(),
            constants: self.constants.iter().map(raised).collect(),
        }
    }

    /// The correct program in a disguise, with tests that expect what it then does. `None` if it is no longer correct.
    fn fitted(&self, correct: &Request, disguise: &Disguise) -> Option<Request> {
        let source = disguise.apply(&correct.source, self.dialect);
        let entry = Disguise { constants: Vec::new(), ..disguise.clone() }.apply(&correct.entry, self.dialect);
        let reference = if correct.reference.trim().is_empty() { String::new() } else { source.clone() };
        let mut request = Request { source, entry, reference, ..correct.clone() };
        if disguise.constants.is_empty() {
            return metered(&request, |_| Ok(())).ok().map(|()| request);
        }
        let tests = retold(&request, &self.tests).ok()?.into_iter().collect::<Option<Vec<_>>>()?;
        if tests != self.tests {
            request.tests = serde_json::to_string(&tests).ok()?;
        }
        (warnings_if_sound(&request)? <= self.warnings).then_some(request)
    }
}

fn warnings_if_sound(request: &Request) -> Option<usize> {
    let warnings =
        |session: &Session| Ok(failing_input(session)?.is_none().then(|| session.journal.record().warnings.len()));
    metered(request, warnings).ok().flatten()
}

/// The entry and the local variables, less any whose name also means something else. Counters such as `i` stay, unless
/// there is nothing else.
fn own_names(outline: &Outline, entry: &str, supporting: &[SupportingFile], dialect: Dialect) -> Vec<String> {
    let is_in_function = |span| outline.functions().any(|function| function.span.contains(span));
    let (locals, others): (Vec<&_>, Vec<_>) =
        outline.variables.iter().partition(|it| it.variable.is_some() && is_in_function(it.name.span));
    let mut taken: BTreeSet<_> = others.iter().map(|it| &*it.name.text).chain(["main"]).collect();
    let is_member = |start| [".", "->"].iter().any(|mark| outline.source[..start].ends_with(mark));
    taken.extend(words(outline.source, dialect).iter().filter(|word| is_member(word.start)).map(|word| word.text));
    // The supporting files are the same for every variant.
    let shared = supporting.iter().flat_map(|file| words(&file.source, dialect));
    taken.extend(shared.filter(|word| word.setting != Setting::Comment).map(|word| word.text));
    let names: BTreeSet<_> =
        locals.iter().map(|it| &*it.name.text).chain([entry]).filter(|it| !taken.contains(it)).collect();
    let has_longer = names.iter().any(|name| name.len() > 1);
    names.into_iter().filter(|name| name.len() > 1 || !has_longer).map(str::to_owned).collect()
}

/// The numbers that a student can tell from the program to be meant: those that a contract states, and those with a
/// name.
fn constants(outline: &Outline, dialect: Dialect) -> Vec<Constant> {
    let value = |text: &str| text.parse().ok().filter(|value| FREE_VALUES.contains(value) && !text.starts_with('0'));
    let stated = words(outline.source, dialect).into_iter().filter(|word| word.setting == Setting::Contract);
    let stated: BTreeSet<u64> = stated.filter_map(|word| value(word.text)).collect();
    let is_capitals = |name: &str| !name.contains(char::is_lowercase);
    let variables = outline.variables.iter().filter(|it| is_capitals(&it.name.text));
    let initial = variables.filter_map(|it| Some(it.variable?.value.as_ref()?.span));
    let named = outline
        .unit
        .defines
        .iter()
        .map(|define| define.body)
        .filter(|&body| outline.unit.is_own(body))
        .chain(initial)
        .filter_map(|span| {
            let value = value(outline.text(span)).filter(|value| !stated.contains(value))?;
            Some(Constant { value, line: Some(outline.lines.line(span.start)) })
        });
    stated.iter().map(|&value| Constant { value, line: None }).chain(named).collect()
}
