//! What a verdict takes for granted about the compiler and the system that run the program.

use crate::base::session::Session;
use faultline_api::{Caveat, CaveatKind};

pub(super) fn caveats(session: &Session) -> Vec<Caveat> {
    let (program, line) = (session.program, |span| session.places.range(span).line);
    let command_line = program.reads_command_line.filter(|_| session.function().name == "main").map(|span| {
        let text = format!("The answer is for a run without arguments. Line {} looks at the command line.", line(span));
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
    let differences = program.differences.iter().map(|difference| {
        Caveat::new(CaveatKind::Platform, format!("Line {}: {}", line(difference.span), difference.message))
    });
    command_line.into_iter().chain(widths).chain(differences).collect()
}
