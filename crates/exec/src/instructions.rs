//! What each instruction does to memory.

use crate::machine::Flow;
use crate::{
    Crash, Declaration, Event, Fault, Limit, Location, MAX_ARRAY_CELLS, Machine, Observer, Origin, Outcome, Pointer,
};
use faultline_ir::{Check, ExprId, Gap, Instr, LocalId, Place, Scalar, SiteId, Type};

/// Work on a whole array counts as one step for this many cells, so that the limit on steps also limits time.
pub(crate) const CELLS_A_STEP: u64 = 64;

impl<'p> Machine<'p> {
    pub(crate) fn execute(&mut self, instr: &'p Instr, observer: &mut dyn Observer) -> Flow {
        match *instr {
            Instr::Declare { site, local, cells, zeroed } => self.declare(site, local, cells, zeroed, observer)?,
            Instr::Assign { site, place, value } => {
                let location = self.location(place, site, observer)?;
                let value = self.assigned(value, site, observer)?;
                self.store(place, location, value, site, observer)?;
            }
            Instr::Hold { site, place, value } => {
                let location = self.location(place, site, observer)?;
                let value = self.value(value, site, observer)?;
                self.store(place, location, value, site, observer)?;
            }
            Instr::NewArray { site, target, ref element, ref lengths } => {
                let array = self.new_array(site, element, lengths, observer)?;
                self.hold(Some(target), array.bits());
            }
            Instr::New { site, target, class } => {
                let object = self.new_object(Origin::Allocated(self.occurrence(site).site), class)?;
                self.hold(Some(target), object);
            }
            Instr::CopyRange { site, target, array, from, to } => {
                let copy = self.copy_range(site, array, from, to, observer)?;
                self.hold(Some(target), copy.bits());
            }
            Instr::Fill { site, array, from, to, value } => {
                let start = self.pointer(array, site, observer)?;
                let (from, to) = (self.integer(from, site, observer)?, self.integer(to, site, observer)?);
                let value = self.assigned(value, site, observer)?;
                if !self.program.semantics().pointers_are_addresses {
                    self.check_range(site, array, start, [from, to])?;
                }
                self.check_order(site, from, to)?;
                self.count_steps(((to - from) as u64).min(MAX_ARRAY_CELLS) / CELLS_A_STEP, site)?;
                for index in from..to {
                    self.store(Place::Cell(array), Location::Cell(start.moved(index)), value, site, observer)?;
                }
            }
            Instr::Call { site, callee, ref arguments, .. } => return self.call(site, callee, arguments, observer),
            Instr::Library { site, routine, ref arguments, .. } => {
                return self.call_library(site, routine, arguments, observer);
            }
            Instr::Allocate { site, target, ref element, bytes, zeroed, old } => {
                let block = self.allocate(site, (element, bytes, zeroed), old, observer)?;
                self.hold(Some(target), block);
            }
            Instr::Free { site, pointer } => {
                let block = self.pointer(pointer, site, observer)?;
                self.release(site, pointer, block)?;
            }
            Instr::View { site, pointer, ref element } => {
                self.view(site, pointer, element, observer)?;
            }
            Instr::PrintTo { site, to, room, ref pieces, target } => {
                let length = self.print_to(site, to, room, pieces, observer)?;
                self.hold(target, length as u64);
            }
            Instr::Nondet { target, .. } => {
                let (from, bits) = self.case.nondet.get(self.nondet_position).copied().unwrap_or((Scalar::INT, 0));
                let to = self.frame().function.locals[target].ty.scalar().unwrap_or(from);
                let value = crate::ops::convert_by(self.program.semantics().float_to_integer, from, to, bits);
                self.nondet_position += 1;
                self.hold(Some(target), value);
            }
            Instr::Check { check, .. } if self.nested_in_contracts > 0 && !matches!(check, Check::Modelled(_)) => {}
            Instr::Check { site, check, condition } => {
                if self.value(condition, site, observer)? == 0 {
                    return Err(match check {
                        Check::Assume => Outcome::Excluded(self.occurrence(site)),
                        Check::Modelled(Gap::ElementSize) => self.failed(Fault::Crash(Crash::WrongSize, None), site),
                        Check::Modelled(gap) => Outcome::TooLarge(Limit::Unmodelled(gap)),
                        Check::Assert | Check::LoopInvariant | Check::Unreachable => {
                            self.failed(Fault::Assertion, site)
                        }
                    });
                }
            }
            Instr::Print { site, ref pieces, target } => {
                let written = self.print(site, pieces, observer)?;
                self.hold(target, written as u64);
            }
            Instr::Scan { site, ref directives, target } => {
                let assigned = self.scan(site, directives, observer)?;
                self.hold(target, assigned as u64);
            }
            Instr::Thread { site, op } => self.thread_op(site, op, observer)?,
        }
        self.thread.frame.index += 1;
        Ok(())
    }

    /// Sets a temporary, if there is one.
    pub(crate) fn hold(&mut self, target: Option<LocalId>, value: u64) {
        if let Some(target) = target {
            let ty = self.frame().function.locals[target].ty.scalar();
            self.thread.frame.set(target, Some(ty.map_or(value, |ty| ty.truncate(value))));
        }
    }

    pub(crate) fn location(&mut self, place: Place, site: SiteId, observer: &mut dyn Observer) -> Flow<Location> {
        match place {
            Place::Local(local) => Ok(Location::Local(local)),
            Place::Cell(pointer) => self.pointer(pointer, site, observer).map(Location::Cell),
        }
    }

    pub(crate) fn store(
        &mut self,
        place: Place,
        location: Location,
        value: u64,
        site: SiteId,
        observer: &mut dyn Observer,
    ) -> Flow {
        match location {
            Location::Local(local) => self.thread.frame.set(local, Some(value)),
            Location::Cell(pointer) => {
                let written = if self.frame().id == self.program.initialiser {
                    self.memory.initialise(pointer, value)
                } else {
                    self.memory.write(pointer, value)
                };
                let culprit = if let Place::Cell(pointer) = place { Some(pointer) } else { None };
                written.map_err(|crash| self.failed(Fault::Crash(crash, culprit), site))?;
            }
        }
        observer.observe(Event::Store { location, value }, self);
        Ok(())
    }

    fn declare(
        &mut self,
        site: SiteId,
        local: LocalId,
        cells: Option<ExprId>,
        zeroed: bool,
        observer: &mut dyn Observer,
    ) -> Flow {
        let given = if zeroed { &[] } else { self.given_cells(local) };
        let Some(cells) = cells else {
            self.thread.frame.set(local, given.first().copied());
            return Ok(());
        };
        let bits = self.value(cells, site, observer)?;
        let cells = self.size(cells, bits, site)?;
        if let Some(previous) = self.frame().local(local) {
            self.memory.free(Pointer::from_bits(previous).object);
        }
        let (origin, ty) = (Origin::Local(self.frame().id, local), &self.frame().function.locals[local].ty);
        let object = self.memory.allocate(origin, ty, cells, zeroed)?;
        self.memory.fill(object, given);
        self.thread.frame.set(local, Some(object.bits()));
        self.count_steps(cells / CELLS_A_STEP, site)
    }

    /// The cells that the case gives to this execution of a declaration without a value. There may be none.
    fn given_cells(&mut self, local: LocalId) -> &'p [u64] {
        if self.case.uninitialised.is_empty() {
            return &[];
        }
        let function = self.frame().id;
        let count = self.declared.entry((function, local)).or_default();
        *count += 1;
        self.case.uninitialised.get(&Declaration { function, local, nth: *count - 1 }).map_or(&[], Vec::as_slice)
    }

    fn size(&self, expr: ExprId, bits: u64, site: SiteId) -> Flow<u64> {
        let size = self.program.exprs[expr].ty.integer(bits);
        u64::try_from(size).map_err(|_| self.failed(Fault::Crash(Crash::NegativeSize(size as i64), Some(expr)), site))
    }

    fn new_array(
        &mut self,
        site: SiteId,
        element: &'p Type,
        lengths: &[ExprId],
        observer: &mut dyn Observer,
    ) -> Flow<Pointer> {
        let lengths = lengths.iter().enumerate().map(|(dimension, &length)| {
            let bits =
                if dimension == 0 { self.passed(length, site, observer) } else { self.value(length, site, observer) }?;
            self.size(length, bits, site)
        });
        let lengths = lengths.collect::<Flow<Vec<_>>>()?;
        let cells = lengths.iter().fold(1u64, |cells, &length| cells.saturating_mul(length));
        if cells > MAX_ARRAY_CELLS {
            return Err(Outcome::TooLarge(Limit::ArrayCells));
        }
        self.count_steps(cells / CELLS_A_STEP, site)?;
        self.allocate_rows(site, element, &lengths)
    }

    /// Makes an array, and its rows if more lengths follow. It recurses once for each dimension of the type.
    fn allocate_rows(&mut self, site: SiteId, element: &'p Type, lengths: &[u64]) -> Flow<Pointer> {
        let length = lengths.first().copied().unwrap_or(0);
        let array = self.memory.allocate(Origin::Allocated(site), element, length, true)?;
        if let (Type::Pointer(inner), [_, rest @ ..]) = (element, lengths)
            && !rest.is_empty()
        {
            let rows = (0..length).map(|_| self.allocate_rows(site, inner, rest).map(Pointer::bits));
            let rows = rows.collect::<Flow<Vec<_>>>()?;
            self.memory.fill(array, &rows);
        }
        Ok(array)
    }

    /// Copies part of an array. As in Java, the range may reach past the end, and the copy is then padded with zeros.
    fn copy_range(
        &mut self,
        site: SiteId,
        array: ExprId,
        from: ExprId,
        to: ExprId,
        observer: &mut dyn Observer,
    ) -> Flow<Pointer> {
        let start = self.pointer(array, site, observer)?;
        let (from, to) = (self.integer(from, site, observer)?, self.integer(to, site, observer)?);
        self.check_order(site, from, to)?;
        self.check_range(site, array, start, [from, from])?;
        let source = self.memory.target(start).map_err(|crash| self.failed(Fault::Crash(crash, Some(array)), site))?;
        let (ty, kept) = (source.ty, source.cells[from as usize..source.cells.len().min(to as usize)].to_vec());
        let copy = self.memory.allocate(Origin::Allocated(site), ty, (to - from) as u64, true)?;
        self.memory.fill(copy, &kept);
        self.count_steps((to - from) as u64 / CELLS_A_STEP, site)?;
        Ok(copy)
    }

    fn check_order(&self, site: SiteId, from: i128, to: i128) -> Flow {
        if from <= to {
            Ok(())
        } else {
            Err(self.failed(Fault::Crash(Crash::NegativeSize((to - from) as i64), None), site))
        }
    }

    /// Checks that each end of a range is a cell of the array, or is just past the last.
    fn check_range(&self, site: SiteId, array: ExprId, start: Pointer, ends: [i128; 2]) -> Flow {
        let crashed = |crash| self.failed(Fault::Crash(crash, Some(array)), site);
        let length = self.memory.target(start).map_err(crashed)?.cells.len() as u32;
        let outside = ends.into_iter().find(|end| !(0..=length.into()).contains(end));
        outside.map_or(Ok(()), |index| Err(crashed(Crash::BadIndex { index: index as i64, length })))
    }
}
