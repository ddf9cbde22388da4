//! Claims, the user's and the guessed ones alike: compiled as contract expressions, and tried on runs.

use super::points::{Location, ProgramPoint, locations, place_of_claim};
use super::wording::claim_as_code;
use crate::Refusable;
use crate::base::session::{Compilation, Session};
use crate::base::words::listed;
use crate::services::deepening::Depth;
use faultline_api::{Field, Problem};
use faultline_encode::merged::Point;
use faultline_exec::{Case, Event, Limits, Machine, Occurrence, Outcome};
use faultline_ir::{Compiled, ExprId, Program, Terminator};

#[derive(Clone)]
pub(crate) struct Claim {
    /// An index into the program's points.
    pub(crate) point: usize,
    pub(crate) text: String,
    /// The claim in JML or ACSL. This is the text that is checked, so a clause that the user inserts is exactly what
    /// was proved.
    pub(crate) code: String,
    pub(crate) role: Role,
    pub(crate) verdict: Verdict,
    /// Some run within the bound may get to its point with its premises true.
    pub(crate) is_tested: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Typed,
    Guess,
    /// A guess that is not shown, and only serves in a proof.
    Lemma,
}

#[derive(Clone)]
pub(crate) enum Verdict {
    /// The claim is not settled yet. This is how deep the search has gone so far.
    Open(Option<Depth>),
    /// The solver gave up on the claim, after searching this deep.
    Stuck(Option<Depth>),
    /// The program has something that the solver cannot follow, which this names.
    Doubtful(&'static str),
    Refuted(Box<Case>),
    Proved(Proof),
}

#[derive(Clone, Copy)]
pub(crate) enum Proof {
    Unfolding,
    Induction,
}

impl Claim {
    pub(crate) fn guess(point: usize, text: String, code: String, is_shown: bool) -> Self {
        Self {
            point,
            text,
            code,
            role: if is_shown { Role::Guess } else { Role::Lemma },
            verdict: Verdict::Open(None),
            is_tested: false,
        }
    }

    /// Reads a claim that the user typed, such as `loop 3: b <= 1` or `f exit: return > 0`. One that names no point is
    /// about the entry's exits.
    pub(crate) fn typed(session: &Session, points: &[ProgramPoint], text: &str) -> Refusable<Self> {
        let entry = &session.function().name;
        let names_point = |(name, _): &(&str, &str)| {
            let is_plain = name.chars().all(|it| it.is_alphanumeric() || "_ ".contains(it));
            is_plain && name.split_whitespace().any(|word| ["entry", "exit", "loop"].contains(&word))
        };
        let (name, claim) = text.split_once(':').filter(names_point).unwrap_or(("exit", text));
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some(point) = points.iter().position(|point| point.name == name || point.name == format!("{entry} {name}"))
        else {
            let known: Vec<_> = points.iter().take(20).map(|point| format!("`{}`", point.name)).collect();
            let problem = Problem::error(Field::Options, format!("There is no point `{name}`."));
            return Err(problem.with_help(format!("The points are {}.", listed(&known, "and"))).into());
        };
        let code = claim_as_code(&points[point], session.spelling(), claim);
        Ok(Self {
            point,
            text: text.to_owned(),
            code,
            role: Role::Typed,
            verdict: Verdict::Open(None),
            is_tested: false,
        })
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (self.point, &self.code) == (other.point, &other.code)
    }

    pub(crate) fn refutation(&self) -> Option<&Case> {
        if let Verdict::Refuted(case) = &self.verdict { Some(case) } else { None }
    }

    pub(crate) fn is_settled(&self) -> bool {
        matches!(self.verdict, Verdict::Refuted(_) | Verdict::Proved(_))
    }
}

/// The program, with an expression for each of some claims.
pub(crate) struct Claimed<'a> {
    pub(crate) session: &'a Session<'a>,
    /// The place and the condition of each claim, in the order of the claims.
    pub(crate) conditions: Vec<(Location, ExprId)>,
}

/// Where a run first breaks a claim.
#[derive(Clone, Copy)]
pub(crate) struct Break {
    pub(crate) step: u64,
    pub(crate) at: Option<Occurrence>,
}

impl Claimed<'_> {
    /// Compiles the claims and does `work`. A guess that does not compile, as when a name is hidden, is dropped.
    pub(crate) fn with<T>(
        session: &Session,
        points: &[ProgramPoint],
        claims: &mut Vec<Claim>,
        work: impl FnOnce(&Claimed, &mut [Claim]) -> T,
    ) -> Refusable<T> {
        let source = session.places.source;
        session.charge(session.work_to_compile(source));
        let (mut compiled, mut conditions) =
            (session.compile_for(source, claims.iter().map(|it| it.code.as_str())), Vec::new());
        for claim in std::mem::take(claims) {
            let location = points[claim.point].location;
            match compile(&mut compiled, &claim, location) {
                Ok(condition) => {
                    conditions.push((counterpart(session.program, &compiled, location), condition));
                    claims.push(claim);
                }
                Err(problem) if claim.role == Role::Typed => return Err(problem.into()),
                Err(_) => {}
            }
        }
        let program = compiled.program.ok_or_else(|| Problem::error(Field::Source, "The program does not compile."))?;
        let compilation =
            Compilation { source: source.to_owned(), program, entry: session.entry, warnings: Vec::new() };
        let session = Session::new(session.request, &compilation, session.journal, None);
        Ok(work(&Claimed { session: &session, conditions }, claims))
    }

    /// For each claim, where a run first breaks it. A run that is excluded, or that overflows, breaks none.
    pub(crate) fn breaks(&self, case: &Case, limits: Limits) -> Vec<Option<Break>> {
        let (session, mut overflowed) = (self.session, false);
        let (counts_overflow, mut breaks) = (session.request.wrap_around, vec![None; self.conditions.len()]);
        let mut machine = session.interpreter.start(session.entry, case, limits);
        let outcome = machine.run(&mut |event, machine: &Machine| {
            overflowed |= matches!(event, Event::Overflow(_));
            let result = if let Event::Leave { result, .. } = event { result } else { None };
            for here in locations(&event, machine) {
                for (&(_, condition), broken) in
                    self.conditions.iter().zip(&mut breaks).filter(|it| it.0.0 == here && it.1.is_none())
                {
                    let mut overflows = false;
                    let mut watch = |event, _: &Machine| overflows |= matches!(event, Event::Overflow(_));
                    let holds = matches!(machine.evaluate(condition, result, &mut watch), Ok(1..));
                    let is_broken = !holds && (counts_overflow || !overflows);
                    *broken = is_broken.then(|| Break { step: machine.steps(), at: machine.at() });
                }
            }
        });
        session.charge(machine.steps() * 4);
        if matches!(outcome, Outcome::Excluded(_)) || (overflowed && !counts_overflow) {
            breaks.fill(None);
        }
        breaks
    }

    /// Marks the unsettled claims that a run breaks, and says whether there were any.
    pub(crate) fn refute(&self, claims: &mut [Claim], case: &Case, limits: Limits) -> bool {
        let mut has_refuted = false;
        for (claim, broken) in claims.iter_mut().zip(self.breaks(case, limits)) {
            if broken.is_some() && !claim.is_settled() {
                claim.verdict = Verdict::Refuted(Box::new(case.clone()));
                has_refuted = true;
            }
        }
        has_refuted
    }
}

/// The same point in the program that has the claims' methods too. Those take up sites, so a return is found by its
/// place in the source.
fn counterpart(original: &Program, compiled: &Compiled, location: Location) -> Location {
    let ((function, Point::Return(site)), Some(program)) = (location, &compiled.program) else { return location };
    let returns = |program: &Program| {
        let blocks = program.functions[function].blocks.values();
        let sites =
            blocks.filter_map(|it| if let Terminator::Return { site, .. } = it.terminator { Some(site) } else { None });
        sites.filter(|&it| program.sites[it].span == original.sites[site].span).collect::<Vec<_>>()
    };
    let same = returns(original).into_iter().zip(returns(program)).find(|pair| pair.0 == site);
    (function, Point::Return(same.map_or(site, |pair| pair.1)))
}

fn compile(compiled: &mut Compiled, claim: &Claim, (function, point): Location) -> Result<ExprId, Problem> {
    compiled.claim(&claim.code, function, place_of_claim(point)).map(|clause| clause.condition).map_err(|diagnostic| {
        let message =
            format!("In the claim `{}`: {}", crate::base::trial::values::shortened(&claim.text), diagnostic.message);
        Problem { help: diagnostic.help, ..Problem::error(Field::Options, message) }
    })
}
