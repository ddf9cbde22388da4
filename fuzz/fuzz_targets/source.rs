//! Any text as a program in each dialect, as two files, and as a claim. Every span must lie on the text.
#![no_main]

use faultline_syntax::{Diagnostic, Dialect, SupportingFile, parse_claim};

libfuzzer_sys::fuzz_target!(|source: &str| {
    Dialect::detect(None, source);
    if let Some((program, other)) = source.split_once("\n\n") {
        let files = [SupportingFile { name: "other.c", source: other }];
        let compiled = faultline_ir::compile_with(program, Dialect::C, &files);
        assert!(compiled.program.is_some() || compiled.diagnostics.iter().any(Diagnostic::is_error));
    }
    for dialect in [Dialect::Java, Dialect::C] {
        let compiled = faultline_ir::compile(source, dialect);
        assert!(compiled.program.is_some() || compiled.diagnostics.iter().any(Diagnostic::is_error));
        for diagnostic in compiled.diagnostics.iter().chain(&parse_claim(source, dialect).err()) {
            let edits = diagnostic.fix.as_ref().map_or(&[][..], |fix| &fix.edits);
            let mut spans = edits.iter().map(|edit| edit.span).chain([diagnostic.span]);
            assert!(spans.all(|span| source.get(span.range()).is_some()), "{diagnostic:?}");
            assert!(edits.is_sorted_by(|a, b| a.span.end <= b.span.start), "{diagnostic:?}");
        }
    }
});
