//! The values that runs have at each point.

use super::points::{ProgramPoint, Source, Variable, locations};
use super::views::View;
use crate::base::session::Session;
use faultline_encode::merged::Point;
use faultline_exec::{Case, Event, Limits, Machine, Pointer, ops};
use faultline_ir::{FuncId, Scalar, Storage};
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_ELEMENTS: usize = 1000;
/// The most numbers that all the samples together may hold, which limits their memory.
const MAX_VALUES: usize = 16_000_000;

/// The values at one visit to a point. A variable that has no value there is `None`. A float is stored as a whole
/// number, chosen so that floats keep their order.
#[derive(Clone, Default)]
pub(crate) struct Sample {
    pub(crate) numbers: Vec<Option<i64>>,
    pub(crate) arrays: Vec<Option<Rc<[i64]>>>,
}

pub(crate) struct Samples<'a> {
    points: &'a [ProgramPoint],
    by_function: BTreeMap<FuncId, Vec<usize>>,
    /// The samples taken so far, in one list for each point.
    pub(crate) taken: Vec<Vec<Sample>>,
    pub(crate) runs: usize,
    values: usize,
}

impl<'a> Samples<'a> {
    pub(crate) fn new(points: &'a [ProgramPoint]) -> Self {
        let mut by_function = BTreeMap::<_, Vec<_>>::new();
        for (index, point) in points.iter().enumerate() {
            by_function.entry(point.location.0).or_default().push(index);
        }
        Self { points, by_function, taken: vec![Vec::new(); points.len()], runs: 0, values: 0 }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.values > MAX_VALUES
    }

    /// Runs a case for at most `steps` steps, and takes a sample each time that it passes a point.
    pub(crate) fn add(&mut self, session: &Session, case: &Case, steps: u64) {
        let mut entries: Vec<Sample> = Vec::new();
        let mut machine = session.interpreter.start(session.entry, case, Limits { steps, ..Limits::default() });
        machine.run(&mut |event, machine: &Machine| {
            for (function, kind) in locations(&event, machine) {
                let mut indices = self.by_function.get(&function).into_iter().flatten();
                let Some(&index) = indices.find(|&&index| self.points[index].location.1 == kind) else { continue };
                if self.is_full() {
                    return;
                }
                let result = if let Event::Leave { result, .. } = event { result } else { None };
                let sample =
                    Reader { machine, result, entry: entries.get(machine.depth()) }.sample(&self.points[index]);
                if kind == Point::Entry {
                    entries.resize(machine.depth(), Sample::default());
                    entries.push(sample.clone());
                }
                self.values +=
                    8 + 2 * sample.numbers.len() + sample.arrays.iter().flatten().map(|it| it.len()).sum::<usize>();
                self.taken[index].push(sample);
            }
        });
        session.charge(machine.steps());
        self.runs += 1;
    }
}

struct Reader<'a> {
    machine: &'a Machine<'a>,
    result: Option<u64>,
    entry: Option<&'a Sample>,
}

impl Reader<'_> {
    fn sample(&self, point: &ProgramPoint) -> Sample {
        let mut sample = Sample { numbers: Vec::new(), arrays: point.arrays.iter().map(|it| self.array(it)).collect() };
        for variable in &point.numbers {
            sample.numbers.push(self.number(variable, &sample));
        }
        sample
    }

    fn number(&self, variable: &Variable, so_far: &Sample) -> Option<i64> {
        match variable.source {
            Source::Original(index) => *self.entry?.numbers.get(index)?,
            Source::Size(array) => Some(so_far.arrays[array].as_ref()?.len() as i64),
            Source::Element(array, index, offset) => {
                let index = usize::try_from(so_far.numbers[index]?.checked_sub(offset)?).ok()?;
                so_far.arrays[array].as_ref()?.get(index).copied()
            }
            source if variable.view != View::Plain => variable.view.read(self.machine, self.bits(source)?),
            source => ordinal(variable.ty, self.bits(source)?),
        }
    }

    /// A number's bits, or the pointer to an array.
    fn bits(&self, source: Source) -> Option<u64> {
        let frame = self.machine.frame();
        let (pointer, ty) = match source {
            Source::Local(id, _) if frame.function.locals[id].storage != Storage::Memory => return frame.local(id),
            Source::Local(id, _) => (Pointer::from_bits(frame.local(id)?), &frame.function.locals[id].ty),
            Source::Global(id) => (Pointer::to(id.into()), &self.machine.program.globals[id].ty),
            Source::Field(id, offset) => {
                return self.machine.memory().read(Pointer::from_bits(frame.local(id)?).moved(offset.into())).ok();
            }
            _ => return self.result,
        };
        if ty.scalar().is_some() { self.machine.memory().read(pointer).ok() } else { Some(pointer.bits()) }
    }

    fn array(&self, variable: &Variable) -> Option<Rc<[i64]>> {
        if let Source::Original(index) = variable.source {
            return self.entry?.arrays.get(index)?.clone();
        }
        let start = Pointer::from_bits(self.bits(variable.source)?);
        let mut cells = self.machine.memory().target(start).ok()?.cells.get(usize::try_from(start.offset).ok()?..)?;
        if let Source::Local(_, Some(count)) = variable.source {
            cells = cells.get(..usize::try_from(self.machine.frame().argument(count)?).ok()?)?;
        }
        (cells.len() <= MAX_ELEMENTS).then(|| cells.iter().map(|&bits| ordinal(variable.ty, bits)).collect())?
    }
}

fn ordinal(ty: Scalar, bits: u64) -> Option<i64> {
    if ty == Scalar::Pointer {
        return Some((bits != 0).into());
    }
    if !ty.is_floating() {
        return i64::try_from(ty.integer(ty.truncate(bits))).ok();
    }
    let number = ops::to_f64(ty, bits);
    let size = number.abs().to_bits() as i64;
    (!number.is_nan()).then_some(if number < 0.0 { -size } else { size })
}
