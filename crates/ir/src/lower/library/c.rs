//! C's library, and the functions of SV-COMP.

use super::format::until_zero;
use super::math::MathFunction;
use super::{Call, routines};
use crate::lower::types::{FunctionType, Ty, UNSIGNED_LONG};
use crate::lower::{Lowered, Lowerer, Mode, Refusal, Value, refuse, refuse_with, unsupported};
use crate::{BinaryOp, Check, ExprId, ExprKind, Instr, Scalar, ScanKind, SiteId, SiteKind, Span, Terminator};
use faultline_syntax::ast::{self, Expr};

/// What a misspelt name is compared with.
const COMMON: &[&str] = &[
    "printf", "scanf", "sprintf", "sscanf", "puts", "putchar", "getchar", "abs", "strlen", "exit", "abort", "assert",
    "malloc", "calloc", "realloc", "free", "sqrt", "pow", "floor", "ceil",
];

/// Whether a call of this function fails the run, whatever body the file gives it.
pub(in crate::lower) fn is_error_function(name: &str) -> bool {
    matches!(name, "reach_error" | "__VERIFIER_error" | "__assert_fail")
}

fn literal(expr: &Expr) -> Option<&[u8]> {
    if let ast::ExprKind::String(text) = &expr.kind { Some(until_zero(text)) } else { None }
}

/// Which argument of a function that prints is its format.
fn format_position(name: &str) -> Option<usize> {
    match name {
        "printf" => Some(0),
        "fprintf" | "sprintf" => Some(1),
        "snprintf" => Some(2),
        _ => None,
    }
}

impl Lowerer<'_> {
    /// `errno`, which is a variable of the library.
    pub(in crate::lower) fn errno(&mut self, span: Span) -> Lowered<Value> {
        self.require_code(span, "use `errno`")?;
        if !self.body.is_standard {
            self.warn_of_difference(span, "Only `strtol` and its kin for integers set `errno` here.");
        }
        let name = ast::Name { text: "__errno_location".into(), span };
        let call = Call { name: &name, arguments: &[], span, is_used: true };
        let pointer = self.call_routine(self.routine(&name.text).ok_or(Refusal(None))?, call)?;
        self.dereference(pointer, span)
    }

    pub(in crate::lower) fn c_library(&mut self, call: Call) -> Lowered<Value> {
        match call.name.text.as_str() {
            "abs" | "labs" | "llabs" | "fabs" | "fabsf" | "\\abs" => self.c_absolute(call),
            "\\min" => self.extreme(BinaryOp::Min, call),
            "\\max" => self.extreme(BinaryOp::Max, call),
            "strlen" => {
                let text = self.value_as(&call.exactly::<1>()?[0], &self.char_type().pointer())?;
                Ok(self.string_length(text, call.span))
            }
            // gcc compares two literals while it compiles, and gives only the sign of what glibc would.
            "strcmp"
                if let [a, b] = call.arguments
                    && let [Some(a), Some(b)] = [a, b].map(literal) =>
            {
                Ok(self.int(a.cmp(b) as i128, call.span))
            }
            name if let Some(function) = MathFunction::named(name) => {
                let values = self.arguments(call.arguments)?;
                self.math(function, values, call)
            }
            name if self.mode != Mode::Code
                && self.in_annotation()
                && let Some(routine) = self.routine(name) =>
            {
                self.call_routine(routine, call)
            }
            name => {
                self.require_code(call.span, &format!("call `{name}`"))?;
                self.c_effect(call)
            }
        }
    }

    /// The type of a library function that a pointer can point to.
    pub(in crate::lower) fn library_function_type(&mut self, name: &str) -> Lowered<Option<FunctionType>> {
        let of_one = |parameter, result| Ok(Some(FunctionType { parameters: [parameter].into(), result }));
        match name {
            "free" => of_one(Ty::Void.pointer(), Ty::Void),
            "abs" => of_one(Ty::INT, Ty::INT),
            "strlen" => of_one(self.char_type().pointer(), Ty::Number(UNSIGNED_LONG)),
            "fabs" => of_one(Ty::DOUBLE, Ty::DOUBLE),
            _ if let Some(function) = MathFunction::named(name) => Ok(Some(function.ty())),
            _ if let Some(routine) = self.routine(name).filter(|it| !routines::is_generic(it)) => {
                let signature = self.instance(routine, None)?;
                Ok(Some(FunctionType { parameters: signature.parameters, result: signature.result }))
            }
            _ => Ok(None),
        }
    }

    /// Calls such a function with values of its own types.
    pub(in crate::lower) fn call_library_with(
        &mut self,
        site: SiteId,
        values: Vec<Value>,
        call: Call,
    ) -> Lowered<Value> {
        match (call.name.text.as_str(), &values[..]) {
            ("free", [pointer]) => {
                self.body.emit(Instr::Free { site, pointer: pointer.expr });
                Ok(self.nothing(Ty::Void, call.span))
            }
            ("strlen", [text]) => Ok(self.string_length(text.expr, call.span)),
            ("abs" | "fabs", [number]) => self.magnitude(number, call.span),
            (name, _) if let Some(function) = MathFunction::named(name) => self.math(function, values, call),
            (name, _) => {
                let signature = self.instance(self.routine(name).ok_or(Refusal(None))?, None)?;
                self.emit_call(site, &signature, values, call)
            }
        }
    }

    fn string_length(&mut self, text: ExprId, span: Span) -> Value {
        Value { expr: self.node(ExprKind::StringLength(text), UNSIGNED_LONG, span), ty: Ty::Number(UNSIGNED_LONG) }
    }

    fn c_absolute(&mut self, call: Call) -> Lowered<Value> {
        let ty = match call.name.text.as_str() {
            "abs" => Some(Ty::INT),
            "labs" | "llabs" => Some(Ty::LONG),
            "fabs" => Some(Ty::DOUBLE),
            "fabsf" => Some(Ty::Number(Scalar::Float)),
            _ => None,
        };
        self.absolute(call, ty)
    }

    fn c_effect(&mut self, call: Call) -> Lowered<Value> {
        let (name, span) = (call.name.text.as_str(), call.span);
        if let Some(position) = format_position(name)
            && let Some(ast::ExprKind::Conditional { condition, then, otherwise }) =
                call.arguments.get(position).map(|format| &format.kind)
            && call.arguments.len() > position + 1
        {
            // A format must be known here, so each of the two gets a call of its own.
            return self.either(condition, [then, otherwise], span, |this, format| {
                let mut arguments = call.arguments.to_vec();
                arguments[position] = format.clone();
                this.c_effect(Call { arguments: &arguments, ..call })
            });
        }
        match name {
            "printf" => return self.printf(call),
            "puts" | "putchar" => return self.put(call),
            "scanf" | "__isoc99_scanf" => return self.scanf(call),
            "getchar" => return self.getchar(call),
            "sprintf" | "snprintf" => return self.sprintf(call),
            "sscanf" | "__isoc99_sscanf" => return self.sscanf(call),
            "fprintf" | "fscanf" | "fputs" | "fputc" | "putc" | "fgetc" | "getc" | "fgets" | "ungetc" | "getline"
            | "feof" => {
                return self.on_stream(call);
            }
            "malloc" | "calloc" | "realloc" => return self.allocate(call),
            "free" => self.free(call)?,
            "getch" | "getche" | "_getch" | "clrscr" | "system" => return self.harmless_habit(call),
            "time" | "clock" => {
                self.warn_of_difference(span, format!("`{name}` always gives 0 here, so that every run is the same."));
                self.discard_all(call.arguments)?;
                return Ok(Value { expr: self.integer(0, Scalar::LONG, span), ty: Ty::LONG });
            }
            "fflush" | "setbuf" | "setvbuf" => return Ok(self.int(0, span)),
            "assert" | "__VERIFIER_assert" => self.check(Check::Assert, &call.exactly::<1>()?[0], span)?,
            "assume" | "__VERIFIER_assume" | "__CPROVER_assume" | "__ESBMC_assume" => {
                self.check(Check::Assume, &call.exactly::<1>()?[0], span)?
            }
            "exit" | "_Exit" | "abort" => self.at_site(SiteKind::Call, span, |this, site| {
                this.discard_all(call.arguments).map(|()| this.body.leave(Terminator::Exit { site }))
            })?,
            _ if is_error_function(name) => {
                let site = self.site(SiteKind::Assertion, span);
                self.body.leave(Terminator::Error { site });
            }
            "alloca" => {
                let help = "Declare an array. Its length may be a variable, as in `int a[n];`.";
                return refuse_with(span, "Faultline does not support `alloca`.", help);
            }
            "fopen" | "fclose" | "freopen" | "fread" | "fwrite" | "fseek" | "rewind" => {
                return unsupported(span, "files");
            }
            "setjmp" | "longjmp" => return unsupported(span, "`setjmp` and `longjmp`"),
            "sleep" | "usleep" | "sched_yield" | "perror" => {
                return self.discard_all(call.arguments).map(|()| self.int(0, span));
            }
            _ if name.starts_with("pthread_") => return self.pthread(call),
            _ if name.trim_start_matches("__VERIFIER_").starts_with("nondet_") => return self.nondet(call),
            _ if self.body.is_standard && name.starts_with("__") => return self.intrinsic(call),
            _ if self.lookup(name).is_some() => {
                return refuse(span, format!("`{name}` is a variable, not a function."));
            }
            _ if let Some(routine) = self.routine(name) => return self.call_routine(routine, call),
            _ => return Err(self.unknown_function(call, &[COMMON, &Vec::from_iter(routines::names())].concat())),
        }
        Ok(self.nothing(Ty::Void, span))
    }

    /// What keeps a console's window open or clears it. None of it shows in a program's output.
    fn harmless_habit(&mut self, call: Call) -> Lowered<Value> {
        let is_harmless =
            |command: &[u8]| ["pause", "cls", "clear"].iter().any(|it| command.eq_ignore_ascii_case(it.as_bytes()));
        let name = &call.name.text;
        match call.arguments {
            [] if name != "system" => {}
            [Expr { kind: ast::ExprKind::String(command), .. }] if name == "system" && is_harmless(command) => {}
            _ if name == "system" => return unsupported(call.span, "`system`, but for `pause`, `cls` and `clear`"),
            _ => return call.wrong_count(0),
        }
        if call.is_used {
            self.warn_of_difference(call.span, format!("`{name}` does nothing here, and gives 0."));
        } else {
            self.warn(call.span, format!("`{name}` does nothing here, as there is no console."));
        }
        Ok(self.int(0, call.span))
    }

    /// The functions that take a stream, which must be a standard one. What goes to `stderr` is dropped.
    fn on_stream(&mut self, call: Call) -> Lowered<Value> {
        let name = call.name.text.as_str();
        let split = if name.ends_with('f') { call.arguments.split_first() } else { call.arguments.split_last() };
        let Some((Expr { kind: ast::ExprKind::Name(stream), .. }, arguments)) = split else {
            return unsupported(call.span, "files");
        };
        let rest = Call { arguments, ..call };
        match (name, stream.as_str()) {
            ("fscanf", "stdin") => self.scanf(rest),
            ("fgetc" | "getc", "stdin") => self.getchar(rest),
            ("feof", "stdin") => Ok(self.scan_one(ScanKind::HasMetEnd, Scalar::INT, Ty::INT, call.span)),
            ("fgets" | "ungetc" | "getline", "stdin") => {
                self.call_routine(self.routine(name).ok_or(Refusal(None))?, rest)
            }
            ("fprintf", "stdout") => self.printf(rest),
            ("fputs" | "fputc" | "putc", "stdout") => self.put(rest),
            ("fprintf" | "fputs" | "fputc" | "putc", "stderr") => {
                if call.is_used {
                    self.warn_of_difference(
                        call.span,
                        "What goes to `stderr` is dropped, so this call gives 0 in Faultline.",
                    );
                }
                self.discard_all(arguments).map(|()| self.int(0, call.span))
            }
            _ => unsupported(call.span, "files"),
        }
    }

    fn nondet(&mut self, call: Call) -> Lowered<Value> {
        let integer = |bits, signed| Ty::Number(Scalar::Int { bits, signed });
        let ty = match call.name.text.trim_start_matches("__VERIFIER_").trim_start_matches("nondet_") {
            "bool" | "_Bool" => Ty::BOOL,
            "char" => self.char_type(),
            "uchar" | "u8" => integer(8, false),
            "short" => integer(16, true),
            "ushort" | "u16" => integer(16, false),
            "int" => Ty::INT,
            "uint" | "unsigned" | "unsigned_int" | "u32" => integer(32, false),
            "long" | "longlong" => Ty::LONG,
            "ulong" | "ulonglong" | "size_t" => integer(64, false),
            "float" => Ty::Number(Scalar::Float),
            "double" => Ty::DOUBLE,
            _ => return unsupported(call.span, &format!("`{}`", call.name.text)),
        };
        if ["_long", "_ulong", "_size_t"].iter().any(|ending| call.name.text.ends_with(ending)) {
            self.rely_on_lp64(call.span);
        }
        let (site, (target, value)) = (self.site(SiteKind::Input, call.span), self.temporary(ty, call.span));
        self.body.emit(Instr::Nondet { site, target });
        Ok(value)
    }
}
