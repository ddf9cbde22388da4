//! What a verdict takes for granted about the compiler and the system that run the program.

use super::reach;
use crate::base::session::Session;
use faultline_api::{Caveat, CaveatKind};
use faultline_ir::{Instr, Span, Type};

pub(super) fn caveats(session: &Session) -> Vec<Caveat> {
    let (program, line) = (session.program, |span| session.places.range(span).line);
    let command_line = program.reads_command_line.filter(|_| session.function().name == "main").map(|span| {
        let reader = if program.is_own(span) { format!("Line {}", line(span)) } else { "`main`".to_owned() };
        let text = format!("The answer is for a run without arguments. {reader} looks at the command line.");
        Caveat::new(CaveatKind::CommandLine, text)
    });
    let widths = program.relies_on_lp64.map(|span| {
        let text = format!(
            "The answer is for 64-bit Linux, where `long`, `size_t` and pointers have 64 bits. Line {} may mean something \
             else on another system.",
            line(span)
        );
        Caveat::new(CaveatKind::Platform, text)
    });
    let differences =
        program.differences.iter().filter(|it| !ends_unused_function(session, it.span)).map(|difference| {
            let is_own = program.is_own(difference.span);
            let place =
                if is_own { format!("Line {}", line(difference.span)) } else { "In a supporting file".to_owned() };
            Caveat::new(CaveatKind::Platform, format!("{place}: {}", difference.message))
        });
    let reachable = program.reachable_from(session.entry);
    let instrs = reachable.iter().flat_map(|&id| program.functions[id].instrs());
    let zeroed: Vec<_> =
        instrs.filter_map(|it| if let Instr::Allocate { zeroed, .. } = *it { Some(zeroed) } else { None }).collect();
    let heap = (!zeroed.is_empty()).then(|| {
        let zeros = if zeroed.contains(&false) { ", and a new block to hold zeros until it is written" } else { "" };
        Caveat::new(CaveatKind::Heap, format!("Allocation is taken never to fail{zeros}."))
    });
    let returns_nodes = matches!(&session.function().result, Type::Pointer(it) if it.resolved().is_node());
    let sharing = (returns_nodes && session.reference.is_some()).then(|| {
        Caveat::new(
            CaveatKind::References,
            "The solver compared what the results hold, and not which nodes they share.",
        )
    });
    command_line.into_iter().chain(heap).chain(sharing).chain(widths).chain(differences).collect()
}

/// What is said at a function's closing brace is about its missing result, which matters only if it can be called.
fn ends_unused_function(session: &Session, span: Span) -> bool {
    let program = session.program;
    let ended = Vec::from_iter(program.functions.keys().filter(|&id| program.functions[id].span.end == span.end));
    !ended.is_empty() && {
        let used = reach::involved(program, &[program.initialiser, session.entry]);
        ended.iter().all(|id| !used.contains(id))
    }
}
