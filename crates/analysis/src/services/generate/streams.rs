//! Standard input and nondeterministic values, made as a run asks for them.

use super::{Numbers, SHORT_RUN};
use crate::base::session::Session;
use faultline_exec::{Case, Limits, Next, show};
use faultline_ir::{Instr, Scalar, ScanDirective, ScanKind, Type};
use rand::Rng;

/// An input that needs more values than this is given up.
const MAX_VALUES: usize = 100;

/// Adds to `case` the standard input and nondeterministic values that its run asks for. The run starts again after each
/// new value, since a machine's input cannot change once it has started.
pub(super) fn supply(session: &Session, mut case: Case, numbers: &mut Numbers) -> Option<Case> {
    let instrs = || session.program.instrs();
    if !instrs().any(|instr| instr.reads_stdin() || matches!(instr, Instr::Nondet { .. })) {
        return Some(case);
    }
    let mut supplied = Some(0);
    for _ in 0..MAX_VALUES {
        match first_need(session, &case, supplied) {
            None => return Some(case),
            Some(Need::Nondet(ty)) => case.nondet.push((ty, numbers.draw(&Type::Number(ty)))),
            Some(Need::Text(directives, may_end)) => {
                let ends = may_end && numbers.random.random_ratio(1, 1 + numbers.size.min(8) as u32);
                if ends {
                    supplied = None;
                } else {
                    for directive in directives {
                        write(&mut case.stdin, directive, numbers);
                    }
                    supplied = supplied.map(|count| count + 1);
                }
            }
        }
    }
    None
}

enum Need<'p> {
    Nondet(Scalar),
    /// A read of standard input. The flag says whether the program would notice if the input ended here.
    Text(&'p [ScanDirective], bool),
}

/// Runs the case, and returns the first thing that it asks for and does not have. `supplied` is the number of reads
/// that have been given text, or `None` once the input has been ended.
fn first_need<'p>(session: &Session<'p>, case: &Case, supplied: Option<usize>) -> Option<Need<'p>> {
    let mut machine = session.interpreter.start(session.entry, case, Limits { steps: SHORT_RUN, ..Limits::default() });
    let (mut nondets, mut reads) = (0, 0);
    while machine.outcome().is_none() {
        let frame = machine.frame();
        let function = &session.program.functions[frame.id];
        let instr = matches!(frame.next(), Next::Instr(_)).then(|| &function.blocks[frame.block].instrs[frame.index]);
        match instr {
            Some(&Instr::Nondet { target, .. }) if nondets == case.nondet.len() => {
                return Some(Need::Nondet(function.locals[target].ty.scalar().unwrap_or(Scalar::INT)));
            }
            Some(Instr::Nondet { .. }) => nondets += 1,
            Some(Instr::Scan { directives, .. })
                if matches!(
                    directives[..],
                    [
                        ScanDirective::Close
                            | ScanDirective::Unread
                            | ScanDirective::From(_)
                            | ScanDirective::Value { kind: ScanKind::HasMetEnd, .. },
                        ..
                    ]
                ) => {}
            Some(Instr::Scan { directives, target, .. }) => {
                let has = |kinds: &[ScanKind]| {
                    directives.iter().any(|it| matches!(it, ScanDirective::Value { kind, .. } if kinds.contains(kind)))
                };
                let peeks = has(&[ScanKind::HasToken, ScanKind::HasAnyToken]);
                if supplied == Some(reads) {
                    return Some(Need::Text(directives, target.is_some() || peeks || has(&[ScanKind::Byte])));
                }
                reads += usize::from(!peeks);
            }
            _ => {}
        }
        machine.step_inside(&mut ());
    }
    session.charge(machine.steps());
    None
}

fn write(text: &mut Vec<u8>, directive: &ScanDirective, numbers: &mut Numbers) {
    let letter = |numbers: &mut Numbers| {
        let code = numbers.draw(&Type::Char(Scalar::Int { bits: 8, signed: true })) as u8;
        if code.is_ascii_graphic() || code == b' ' { code } else { b'\n' }
    };
    let (kind, ty) = match *directive {
        ScanDirective::Literal(byte) => return text.push(byte),
        ScanDirective::Space | ScanDirective::Close | ScanDirective::From(_) | ScanDirective::Unread => return,
        ScanDirective::Value { kind: ScanKind::Count, .. } => return,
        ScanDirective::Value { kind: ScanKind::Set(set), .. } => {
            let letters: Vec<_> =
                (0..=numbers.size.min(8)).map(|_| letter(numbers)).filter(|&it| set.contains(it)).collect();
            return text.extend(if letters.is_empty() {
                Vec::from_iter((b'!'..=b'~').find(|&it| set.contains(it)))
            } else {
                letters
            });
        }
        ScanDirective::Value { kind: ScanKind::Char | ScanKind::Byte, .. } => return text.push(letter(numbers)),
        ScanDirective::Value { kind: ScanKind::HasAnyToken, .. } => (ScanKind::Token, Scalar::INT),
        ScanDirective::Value { kind, ty, .. } => (kind, ty),
    };
    if !text.is_empty() {
        text.push(b' ');
    }
    if kind == ScanKind::Word {
        let length = numbers.random.random_range(0..=numbers.size.min(8));
        for _ in 0..=length {
            let drawn = letter(numbers);
            text.push(if drawn.is_ascii_graphic() { drawn } else { b'a' });
        }
    } else {
        text.extend(show(ty, numbers.draw(&Type::Number(ty))).bytes());
    }
}
