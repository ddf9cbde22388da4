//! What every technique starts from: the compiled program, the budget, and a way to report.

mod aside;
mod cases;
mod characters;
mod compile;
mod constructors;
mod entry;
mod foreign;
mod journal;
mod patching;
mod places;
mod receiver;
mod signature;
mod spelling;
mod trials;
mod unit_tests;

pub(crate) use aside::Aside;
pub(crate) use characters::{is_character, points_to_characters};
pub(crate) use compile::{Compilation, functions};
pub(crate) use constructors::constructors;
pub(crate) use entry::{checked_functions, counterpart, functions_to_check, leaves_entry_open, seeks_a_failure};
pub(crate) use journal::Journal;
pub(crate) use patching::Patching;
pub(crate) use places::Places;
pub(crate) use receiver::RECEIVER;
pub(crate) use spelling::{Quantified, Spelling};
pub(crate) use unit_tests::{under_unit_tests, with_tests_as_code};

use crate::base::trial::Checked;
use crate::{Host, Refusable};
use faultline_api::{Field, Findings, Language, Problem, Report, Request};
use faultline_exec::{Case, Interpreter, Limits, Machine};
use faultline_ir::{FuncId, Function, Program};
use faultline_solver::{Budget, Exhausted};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

pub(crate) const MAX_UNWIND: u32 = 10_000;
/// A run keeps a record of each iteration and call, so a longer one could fill the memory.
pub(crate) const MAX_STEPS: u64 = 25_000_000;
const MAX_CONTEXTS: usize = 8_000_000;
/// What compiling is charged. The expressions include those of the library that a program uses.
pub(crate) const WORK_A_BYTE: u64 = 2;
const WORK_AN_EXPRESSION: u64 = 20;

pub(crate) struct Session<'a> {
    pub(crate) request: &'a Request,
    pub(crate) program: &'a Program,
    pub(crate) entry: FuncId,
    pub(crate) interpreter: Interpreter<'a>,
    pub(crate) places: Places<'a>,
    pub(crate) journal: &'a Journal<'a>,
    /// The correct program that judges runs, if the user gave one.
    pub(crate) reference: Option<&'a Session<'a>>,
    /// How many runs have been followed past the limit on steps.
    pub(crate) overruns: Cell<u32>,
    /// The verdict, if the entry was chosen by checking several functions.
    pub(crate) checked: Option<&'a Checked>,
    /// Whether the program has checks of its own. It is kept because every run of a test asks, and the answer takes a
    /// walk of the whole program.
    pub(crate) judges_itself: OnceCell<bool>,
    /// The run that stands for each JUnit test. Finding them runs every test, so work that is done aside shares them.
    pub(crate) unit_runs: Rc<OnceCell<Vec<usize>>>,
}

impl<'a> Session<'a> {
    /// Compiles a request and does `work` on it.
    pub(crate) fn open<T>(request: &Request, host: &Host, work: impl FnOnce(&Session) -> Refusable<T>) -> Refusable<T> {
        Self::open_in(request, &Journal::new(host, request.timeout)?, work)
    }

    /// Like [`Self::open`], but with the caller's journal, and so under the caller's budget.
    pub(crate) fn open_in<T>(
        request: &Request,
        journal: &Journal,
        work: impl FnOnce(&Session) -> Refusable<T>,
    ) -> Refusable<T> {
        if request.unwind.is_some_and(|unwind| unwind > MAX_UNWIND) {
            return Err(Problem::error(Field::Unwind, format!("The bound can be at most {MAX_UNWIND}.")).into());
        }
        if request.steps.is_some_and(|steps| !(1..=MAX_STEPS).contains(&steps)) {
            let message = format!("The limit on steps must be from 1 to {MAX_STEPS}.");
            return Err(Problem::error(Field::Options, message).into());
        }
        let compilation = journal.stage("Parse", || Compilation::of(request, &request.source))?;
        journal.warn(compilation.warnings.iter().cloned());
        let reference = Compilation::of_reference(request, &compilation)?;
        let reference = reference.as_ref().map(|reference| Session::new(request, reference, journal, None));
        work(&Session::new(request, &compilation, journal, reference.as_ref()))
    }

    /// A session on another program, such as a mutant, with the same tests, budget and reference.
    pub(crate) fn new(
        request: &'a Request,
        compilation: &'a Compilation,
        journal: &'a Journal<'a>,
        reference: Option<&'a Session<'a>>,
    ) -> Self {
        let program = &compilation.program;
        let (interpreter, places) = (Interpreter::new(program), Places::new(&compilation.source, program));
        Self {
            request,
            program,
            entry: compilation.entry,
            interpreter,
            places,
            journal,
            reference,
            overruns: Cell::new(0),
            checked: None,
            judges_itself: OnceCell::new(),
            unit_runs: Rc::default(),
        }
    }

    /// A session on another function of this program, with no reference.
    pub(crate) fn at(&self, entry: FuncId) -> Self {
        let (interpreter, places) = (Interpreter::new(self.program), Places::new(self.places.source, self.program));
        let (overruns, judges_itself) = (self.overruns.clone(), OnceCell::new());
        let unit_runs = if entry == self.entry { self.unit_runs.clone() } else { Rc::default() };
        Self { entry, interpreter, places, reference: None, checked: None, overruns, judges_itself, unit_runs, ..*self }
    }

    /// The entry's name, as a request must write it to mean exactly this function.
    pub(crate) fn exact_entry(&self) -> String {
        entry::exact_name(self.program, &self.places, self.entry)
    }

    /// Whether the entry is the one that the program's text singles out.
    pub(crate) fn is_usual_entry(&self) -> bool {
        faultline_ir::choose_entry(self.program, None) == Ok(self.entry)
    }

    pub(crate) fn function(&self) -> &'a Function {
        &self.program.functions[self.entry]
    }

    pub(crate) fn language(&self) -> Language {
        compile::language(self.program.dialect)
    }

    pub(crate) fn spelling(&self) -> &'static Spelling {
        Spelling::of(self.program.dialect)
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        &self.journal.budget
    }

    /// Charges the steps of a run that is over. If they exceed the budget, the next check of the budget says so.
    pub(crate) fn charge(&self, steps: u64) {
        let _ = self.budget().spend(steps);
    }

    /// What it costs, in the budget's units, to compile this program again from a text that is much like its own.
    pub(crate) fn work_to_compile(&self, source: &str) -> u64 {
        WORK_A_BYTE * source.len() as u64 + WORK_AN_EXPRESSION * self.program.exprs.len() as u64
    }

    /// Checks the budget, and also that the interpreter's contexts have not come to take too much memory.
    pub(crate) fn check_budget(&self) -> Result<(), Exhausted> {
        if self.interpreter.contexts.count() > MAX_CONTEXTS { Err(Exhausted::Contexts) } else { self.budget().check() }
    }

    /// The limits on a run that no bound cuts.
    pub(crate) fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits { steps: self.request.steps.unwrap_or(usual.steps), ..usual }
    }

    /// A machine at the start of a run, which `unwind` cuts if it is given.
    pub(crate) fn start<'m>(&'m self, case: &'m Case, unwind: Option<u32>) -> Machine<'m> {
        self.interpreter.start(self.entry, case, Limits { unwind, ..self.limits() })
    }

    /// A machine that has given the globals their initial values, and is about to leave the initialiser.
    pub(crate) fn initialised<'m>(&'m self, case: &'m Case) -> Option<Machine<'m>> {
        let mut machine = self.interpreter.start(self.entry, case, Limits::default());
        while machine.depth() > 0 || !machine.is_at_return() {
            if machine.step(&mut ()).is_some() {
                return None;
            }
        }
        Some(machine)
    }

    pub(crate) fn report(&self, findings: Findings) -> Report {
        let function = self.function();
        let record = self.journal.record();
        Report {
            complete: record.cut.is_none(),
            cut: record.cut,
            language: self.language(),
            entry: function.name.clone(),
            parameters: function.parameter_locals().map(|local| local.name.clone()).collect(),
            functions: self.program.entries().map(|(_, function)| function.name.clone()).collect(),
            exact_entry: self.exact_entry(),
            exact_functions: self.exact_functions(),
            is_unusual_entry: seeks_a_failure(self.request) && !self.is_usual_entry(),
            warnings: record.warnings,
            notes: record.notes,
            stages: record.stages,
            findings,
        }
    }

    /// Every function that could be the entry, as a request names it.
    pub(crate) fn exact_functions(&self) -> Vec<String> {
        entry::exact_names(self.program, &self.places)
    }

    /// Shows the findings so far, unless some were shown a moment ago.
    pub(crate) fn stream(&self, findings: impl FnOnce() -> Findings) {
        self.journal.partial(|| Report { complete: false, ..self.report(findings()) });
    }
}
