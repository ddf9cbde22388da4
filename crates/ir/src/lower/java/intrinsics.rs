//! What the library cannot say in Java, and reaches through the methods of `Native`.

use super::bodies::Job;
use super::calls::{Invocation, Subject};
use super::classes::Source;
use super::library;
use crate::lower::library::Call;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Refusal, Value, refuse};
use crate::{
    BinaryOp, Check, ClassId, ClassQuery, CompareOp, Conversion, ExprId, ExprKind, Format, Gap, GlobalId, Instr,
    MathOfOne, MathOfTwo, Place, PrintPiece, Scalar, ScanDirective, ScanKind, SiteKind, Span, Terminator, Type,
    UnaryOp,
};
use faultline_syntax::ast::{self, ExprKind as Syntax};

impl Lowerer<'_> {
    pub(in crate::lower) fn native(&mut self, call: Call) -> Lowered<Value> {
        let span = call.span;
        if let ("math", [ast::Expr { kind: Syntax::String(name), .. }, operands @ ..]) =
            (call.name.text.as_str(), call.arguments)
        {
            let operands = self.arguments(operands)?;
            return self.math_function(&String::from_utf8_lossy(name), operands, span);
        }
        let (values, unit) = (self.arguments(call.arguments)?, self.char_type());
        let units = |string: &Value| Value { expr: string.expr, ty: unit.clone().pointer() };
        let (expr, ty) = match (call.name.text.as_str(), &values[..]) {
            ("length", [string]) => (self.node(ExprKind::Length(string.expr), Scalar::INT, span), Ty::INT),
            ("unit", [string, index]) => {
                let index = self.coerce(index.clone(), &Ty::INT)?;
                return self.element(&units(string), index, span);
            }
            ("classOf", [object]) => (self.query(ClassQuery::Number, object.expr, span), Ty::INT),
            ("identity", [object]) => {
                let (bits, shift) = (self.convert(object.expr, Scalar::LONG), self.integer(32, Scalar::LONG, span));
                let number = self.node(ExprKind::Binary(BinaryOp::ShiftRight, bits, shift), Scalar::LONG, span);
                (self.convert(number, Scalar::INT), Ty::INT)
            }
            ("mirrorsHashes", []) => return Ok(self.mirrors_hashes(span)),
            ("literal", [number]) => return self.call_late(Job::Literals, vec![number.expr], Ty::string(), span),
            ("className", [class]) => return self.call_late(Job::ClassNames, vec![class.expr], Ty::string(), span),
            ("isInstance", [object, class]) => {
                return self.call_late(Job::InstanceTest, vec![object.expr, class.expr], Ty::BOOL, span);
            }
            ("read", []) => return Ok(self.scan_one(ScanKind::Byte, Scalar::INT, Ty::INT, span)),
            ("copy", [object]) => return Ok(self.copy_whole(object.clone(), span)),
            _ => return self.native_step(call, &values),
        };
        Ok(Value { expr, ty })
    }

    fn mirrors_hashes(&mut self, span: Span) -> Value {
        if self.unit.tests.is_empty() {
            return Value { expr: self.integer(0, Scalar::Bool, span), ty: Ty::BOOL };
        }
        let global = self.program.mirrors_hashes.unwrap_or_else(|| self.hidden_global("the order", Scalar::Bool));
        self.program.mirrors_hashes = Some(global);
        self.read_global(global, Ty::BOOL, span)
    }

    fn native_step(&mut self, call: Call, values: &[Value]) -> Lowered<Value> {
        let (site, span, name) = (self.site(SiteKind::Statement, call.span), call.span, call.name.text.as_str());
        let ty = match name {
            "newString" => Ty::string(),
            "print" | "printFixed" | "printExponent" => Ty::INT,
            "parseDouble" => Ty::DOUBLE,
            "parseFloat" => Ty::Number(Scalar::Float),
            _ => Ty::BOOL,
        };
        let (target, result) = self.temporary(ty, span);
        let format = |conversion| Format { conversion, ..Format::default() };
        let print_to = |to: &Value, piece| Instr::PrintTo {
            site,
            to: to.expr,
            room: None,
            pieces: vec![piece],
            target: Some(target),
        };
        let instr = match (name, values) {
            ("newString", [length]) => {
                Instr::NewArray { site, target, element: Type::STRING_UNIT, lengths: vec![length.expr] }
            }
            ("setUnit", [string, index, unit]) => {
                let (index, ty) = (self.coerce(index.clone(), &Ty::INT)?, self.char_type());
                let cell = self.element(&Value { expr: string.expr, ty: ty.clone().pointer() }, index, span)?;
                Instr::Assign {
                    site,
                    place: self.place_of(&cell).ok_or(Refusal(None))?,
                    value: self.coerce(unit.clone(), &ty)?,
                }
            }
            ("print", [to, value]) => {
                print_to(to, PrintPiece::Value { value: value.expr, format: format(Conversion::Natural) })
            }
            ("printFixed" | "printExponent", [to, value, precision]) => {
                let format = format(if name == "printFixed" { Conversion::Fixed } else { Conversion::Exponent });
                print_to(
                    to,
                    PrintPiece::Computed { value: value.expr, format, width: None, precision: Some(precision.expr) },
                )
            }
            ("parseDouble" | "parseFloat", [text]) => {
                let number = ScanDirective::Value {
                    kind: ScanKind::Floating,
                    width: None,
                    ty: result.ty.scalar(),
                    place: Some(Place::Local(target)),
                };
                Instr::Scan { site, directives: vec![ScanDirective::From(text.expr), number], target: None }
            }
            ("unread", []) => Instr::Scan { site, directives: vec![ScanDirective::Unread], target: None },
            ("write", [text]) => Instr::Print {
                site,
                pieces: vec![PrintPiece::Value { value: text.expr, format: format(Conversion::String) }],
                target: None,
            },
            ("unsupported", []) => Instr::Check {
                site,
                check: Check::Modelled(Gap::Library),
                condition: self.integer(0, Scalar::Bool, span),
            },
            ("exit", []) => {
                self.body.leave(Terminator::Exit { site });
                return Ok(result);
            }
            _ => return refuse(span, format!("There is no intrinsic `{name}` for these arguments.")),
        };
        self.body.emit(instr);
        Ok(result)
    }

    /// One of C's functions of `double`s.
    pub(in crate::lower) fn math_function(&mut self, name: &str, values: Vec<Value>, span: Span) -> Lowered<Value> {
        let operands = values.into_iter().map(|value| self.coerce(value, &Ty::DOUBLE)).collect::<Lowered<Vec<_>>>()?;
        let kind = match (MathOfOne::named(name), MathOfTwo::named(name), &operands[..]) {
            (Some(function), _, &[operand]) => ExprKind::Unary(UnaryOp::Math(function), operand),
            (_, Some(function), &[left, right]) => ExprKind::Binary(BinaryOp::Math(function), left, right),
            _ => return refuse(span, format!("`{name}` does not take {} arguments.", operands.len())),
        };
        Ok(Value { expr: self.node(kind, Scalar::Double, span), ty: Ty::DOUBLE })
    }

    /// A new array or object with the same cells.
    pub(in crate::lower) fn copy_whole(&mut self, object: Value, span: Span) -> Value {
        let (from, to) = (self.int(0, span).expr, self.node(ExprKind::Length(object.expr), Scalar::INT, span));
        let (site, (target, copy)) = (self.site(SiteKind::Call, span), self.temporary(object.ty, span));
        self.body.emit(Instr::CopyRange { site, target, array: object.expr, from, to });
        copy
    }

    fn call_late(&mut self, job: Job, arguments: Vec<ExprId>, result: Ty, span: Span) -> Lowered<Value> {
        let known = self
            .tables
            .java
            .jobs
            .iter()
            .find(|it| std::mem::discriminant(it.1) == std::mem::discriminant(&job))
            .map(|it| *it.0);
        let function = known.map_or_else(|| self.add_job(job, None, result.clone()), Ok)?;
        self.call_function(function, arguments, result, span)
    }

    pub(super) fn class_literal(&mut self, class: ClassId, span: Span) -> Lowered<Value> {
        self.need_objects(class);
        if !self.tables.java.class_literals.contains(&class) {
            self.tables.java.class_literals.push(class);
        }
        self.require_code(span, "name a class")?;
        let (of_classes, number) = (self.built_in("Class"), self.int(class.as_u32().into(), span));
        let object = self.allocate_object(of_classes, span);
        self.set_field(object.expr, of_classes, "number", number.expr);
        Ok(Value { ty: Ty::generic(of_classes, vec![Ty::of(class)]), ..object })
    }

    /// The name that `getName` gives. The package of the program's own classes is left out.
    pub(super) fn qualified_name(&self, class: ClassId) -> String {
        let mut names: Vec<_> = self.classes_around(Some(class)).into_iter().map(|it| self.class_name(it)).collect();
        names.reverse();
        let name =
            names.into_iter().map(|it| if it.is_empty() { "1".to_owned() } else { it }).collect::<Vec<_>>().join("$");
        match self.tables.java.classes[class].written {
            Some((Source::Library(file), _)) => format!("{}.{name}", library::package(file)),
            _ => name,
        }
    }

    pub(super) fn class_names_body(&mut self) {
        let [number] = self.parameter_values()[..] else { return };
        for class in [&self.tables.java.made[..], &self.tables.java.class_literals].concat() {
            let name = self.string_literal(&self.qualified_name(class), self.body.end);
            self.give_for(number, class.as_u32(), name);
        }
    }

    pub(super) fn instance_test_body(&mut self) {
        let [object, number] = self.parameter_values()[..] else { return };
        for class in [&self.tables.java.class_literals[..], &self.tables.java.made].concat() {
            let expr = self.query(ClassQuery::Is(class), object, self.body.end);
            self.give_for(number, class.as_u32(), Value { expr, ty: Ty::BOOL });
        }
    }

    /// Gives the string literal of a number, or null after the last.
    pub(super) fn literals_body(&mut self) {
        let ([number], span) = (&self.parameter_values()[..], self.body.end) else { return };
        let mut literals: Vec<_> = self.tables.literals.values().copied().collect();
        literals.sort();
        for (position, literal) in (0..).zip(literals) {
            let expr = self.node(ExprKind::Global(literal), Scalar::Pointer, span);
            self.give_for(*number, position, Value { expr, ty: Ty::string() });
        }
        let expr = self.integer(0, Scalar::Pointer, span);
        _ = self.give(Value { expr, ty: Ty::string() });
    }

    fn give_for(&mut self, number: ExprId, wanted: u32, value: Value) {
        let wanted = self.int(wanted.into(), self.body.end).expr;
        let is_meant = self.compare(CompareOp::Equal, number, wanted, self.body.end).expr;
        self.when(is_meant, |this| _ = this.give(value));
    }

    /// The body of the function that makes a static field of the library when it is first asked for.
    pub(super) fn make_on_demand(&mut self, class: ClassId, name: &str, global: GlobalId, span: Span) -> Lowered<()> {
        let written = self.field_declarations(class).find(|it| it.name.text == name).and_then(|it| it.value.as_ref());
        let (field, mut made) = (self.read_global(global, self.body.result.clone(), span), Ok(()));
        let is_unmade = self.against_zero(CompareOp::Equal, field.expr);
        self.when(is_unmade, |this| made = written.map_or(Ok(()), |value| this.initialise_part(&field, value, span)));
        made.and_then(|()| self.give(field))
    }

    /// A new object of a class, by its constructor without parameters.
    pub(super) fn new_without_arguments(&mut self, class: ClassId, span: Span) -> Lowered<Value> {
        let name = ast::Name { text: self.class_name(class), span };
        self.construct(Ty::of(class), None, None, Invocation::new(Subject::Static(None), &name, Vec::new()))
    }
}
