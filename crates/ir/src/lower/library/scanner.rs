//! Java's `Scanner`, while each reads standard input. They are all one then, which is wrong if a run makes several, or
//! none. A program that needs more gets the class of the library.

use super::Call;
use crate::lower::types::{BYTE, Ty};
use crate::lower::{Lowered, Lowerer, Refusal, Value};
use crate::{FuncId, Instr, Program, Scalar, ScanDirective, ScanKind, SiteKind, Span};
use cranelift_entity::SecondaryMap;
use faultline_syntax::Diagnostic;
use faultline_syntax::ast::Expr;

#[derive(Default)]
pub(in crate::lower) struct Scanners {
    /// Each `new Scanner`, with the function that holds it.
    made: Vec<(FuncId, Span)>,
    first_use: Option<Span>,
}

impl Lowerer<'_> {
    pub(in crate::lower) fn new_scanner(&mut self, arguments: &[Expr], span: Span) -> Lowered<Value> {
        if !matches!(arguments, [source] if self.library_path(source).as_deref() == Some("System.in")) {
            return self.need_scanner_objects();
        }
        self.scanners.made.push((self.body.id, span));
        Ok(self.nothing(Ty::Scanner, span))
    }

    fn need_scanner_objects(&mut self) -> Lowered<Value> {
        self.foresight.scanners_are_objects = true;
        Err(Refusal(None))
    }

    pub(in crate::lower) fn close_scanner(&mut self, span: Span) {
        let site = self.site(SiteKind::Call, span);
        self.body.emit(Instr::Scan { site, directives: vec![ScanDirective::Close], target: None });
    }

    pub(super) fn scanner_method(&mut self, call: Call) -> Lowered<Value> {
        let name = call.name.text.as_str();
        if !call.arguments.is_empty() {
            return self.need_scanner_objects();
        }
        self.scanners.first_use.get_or_insert(call.span);
        let token = |prefix| {
            Some(match name.strip_prefix(prefix)? {
                "Boolean" => Scalar::Bool,
                "Byte" => BYTE,
                "Short" => Scalar::Int { bits: 16, signed: true },
                "Int" => Scalar::INT,
                "Long" => Scalar::LONG,
                "Float" => Scalar::Float,
                "Double" => Scalar::Double,
                _ => return None,
            })
        };
        let (kind, ty, result) = match (token("next"), token("hasNext")) {
            (Some(ty), _) => (ScanKind::Token, ty, ty),
            (_, Some(ty)) => (ScanKind::HasToken, ty, Scalar::Bool),
            _ if name == "hasNext" => (ScanKind::HasAnyToken, Scalar::Bool, Scalar::Bool),
            _ if name == "close" => {
                self.close_scanner(call.span);
                return Ok(self.nothing(Ty::Void, call.span));
            }
            _ if ["next", "nextLine", "hasNextLine"].contains(&name) => return self.read_text(name, call.span),
            _ => return self.need_scanner_objects(),
        };
        Ok(self.scan_one(kind, ty, Ty::Number(result), call.span))
    }

    /// Warns unless a run makes just one scanner. It needs every function to have been lowered.
    pub(in crate::lower) fn count_scanners(&mut self) {
        let Scanners { mut made, first_use } = std::mem::take(&mut self.scanners);
        // The value of a `var` is lowered twice, once for its type.
        made.dedup();
        let repeated = match made[..] {
            [] => None,
            [(function, span)] => may_repeat(&self.program, function, span).then_some(span),
            [_, (_, second), ..] => Some(second),
        };
        if let Some(span) = repeated {
            let message = "A run may make more than one `Scanner`. Faultline treats them all as one, but in Java the \
                           first reads ahead, and can take input from the others.";
            self.add_warning(
                Diagnostic::difference(span, message).with_help("Make one, in a field, and use it throughout."),
            );
        }
        let is_given = self.has_parameter_of(&Ty::Scanner);
        if let Some(span) = first_use.filter(|_| made.is_empty() && !is_given) {
            let warning =
                Diagnostic::difference(span, "This `Scanner` is never made, so Java throws here. Faultline reads on.");
            self.add_warning(warning.with_help("Give it the value `new Scanner(System.in)`."));
        }
    }
}

/// Whether the code at `span` is in a loop, or in a function that several calls or a loop lead to.
fn may_repeat(program: &Program, mut function: FuncId, mut span: Span) -> bool {
    let mut calls = SecondaryMap::<FuncId, Vec<_>>::new();
    for instr in program.instrs() {
        if let &Instr::Call { site, callee, .. } = instr {
            calls[callee].push(&program.sites[site]);
        }
    }
    // A chain of callers that is longer than this is a recursion.
    for _ in 0..program.functions.len() {
        let is_looped = program.functions[function].loops.values().any(|it| it.span.contains(span));
        match calls[function][..] {
            [only] if !is_looped => (function, span) = (only.function, only.span),
            [] => return is_looped,
            _ => return true,
        }
    }
    true
}
