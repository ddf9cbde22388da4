//! Types as the checker sees them, and their sizes in cells and in bytes.

use super::{Lowered, Lowerer, Mode, refuse, unsupported};
use crate::{BinaryOp, ExprId, ExprKind, Field, Layout, Link, MAX_CELLS, Scalar, Span, Type};
use faultline_syntax::ast::{self, TypeKind};
use std::sync::Arc;

/// How deeply arrays, pointers and structs may nest in one type.
const MAX_TYPE_DEPTH: u32 = 32;
/// What C asks every compiler to allow.
const MAX_FIELDS: usize = 1023;

pub(super) const BYTE: Scalar = Scalar::Int { bits: 8, signed: true };
pub(super) const UNSIGNED_LONG: Scalar = Scalar::Int { bits: 64, signed: false };

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ty {
    Void,
    Number(Scalar),
    Char(Scalar),
    /// A C pointer or a Java array. Null points to `Void`.
    Pointer(Arc<Ty>),
    Array(Arc<Ty>, Length),
    /// An index into the unit's structs.
    Struct(usize),
    /// A C function. Its value, like an array's, is the pointer to it.
    Function(Arc<FunctionType>),
    /// Every `Scanner` reads standard input, so one needs no storage.
    Scanner,
    /// A Java class, with its type arguments unless it is raw.
    Object(crate::ClassId, Arc<[Ty]>),
    /// A type variable, by its number.
    Variable(usize),
    /// A reference of which inference has found nothing. It passes for any other, and the run checks that.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Length {
    Fixed(u32),
    /// A `long`.
    Variable(ExprId),
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FunctionType {
    pub(super) parameters: Arc<[Ty]>,
    pub(super) result: Ty,
}

/// A struct, laid out.
#[derive(Debug)]
pub(super) struct Record {
    pub(super) layout: Layout,
    /// Of each field of the layout.
    pub(super) types: Vec<Ty>,
    depth: u32,
}

impl Ty {
    pub(super) const BOOL: Ty = Ty::Number(Scalar::Bool);
    pub(super) const INT: Ty = Ty::Number(Scalar::INT);
    pub(super) const LONG: Ty = Ty::Number(Scalar::LONG);
    pub(super) const INTEGER: Ty = Ty::Number(Scalar::Integer);
    pub(super) const DOUBLE: Ty = Ty::Number(Scalar::Double);

    pub(super) fn pointer(self) -> Ty {
        Ty::Pointer(Arc::new(self))
    }

    /// The type of the expression that stands for a value of this type.
    pub(super) fn scalar(&self) -> Scalar {
        self.number().unwrap_or(Scalar::Pointer)
    }

    pub(super) fn number(&self) -> Option<Scalar> {
        match self {
            Ty::Number(scalar) | Ty::Char(scalar) => Some(*scalar),
            _ => None,
        }
    }

    pub(super) fn is_aggregate(&self) -> bool {
        matches!(self, Ty::Array(..) | Ty::Struct(_))
    }

    pub(super) fn is_pointer(&self) -> bool {
        matches!(self, Ty::Pointer(_))
    }

    pub(super) fn target(&self) -> Option<&Ty> {
        if let Ty::Pointer(target) = self { Some(target) } else { None }
    }

    /// What an array of arrays finally holds, or else the type itself.
    pub(super) fn innermost(&self) -> &Ty {
        match self {
            Ty::Array(element, _) => element.innermost(),
            _ => self,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn char_type(&self) -> Ty {
        Ty::Char(if self.is_java() { Scalar::CHAR } else { BYTE })
    }

    pub(super) fn rely_on_lp64(&mut self, span: Span) {
        if !self.body.is_standard && self.unit.is_own(span) {
            self.program.relies_on_lp64.get_or_insert(span);
        }
    }

    pub(super) fn resolve(&mut self, ty: &ast::Type) -> Lowered<Ty> {
        self.resolve_within(ty, 0)
    }

    /// An array parameter is a pointer, whatever length it is written with.
    pub(super) fn resolve_parameter(&mut self, ty: &ast::Type) -> Lowered<Ty> {
        match &ty.kind {
            TypeKind::Array { element, .. } => Ok(self.resolve(element)?.pointer()),
            TypeKind::Function { .. } => Ok(self.resolve(ty)?.pointer()),
            TypeKind::Void => refuse(ty.span, "A parameter cannot be `void`."),
            _ => self.resolve(ty),
        }
    }

    pub(super) fn resolve_within(&mut self, ty: &ast::Type, depth: u32) -> Lowered<Ty> {
        if depth > MAX_TYPE_DEPTH {
            return too_deep(ty.span);
        }
        Ok(match &ty.kind {
            TypeKind::Void => Ty::Void,
            TypeKind::Bool => Ty::BOOL,
            TypeKind::Char => self.char_type(),
            &TypeKind::Int { bits, signed } => Ty::Number(Scalar::Int { bits, signed }),
            &TypeKind::Long { signed } => {
                self.rely_on_lp64(ty.span);
                Ty::Number(Scalar::Int { bits: 64, signed })
            }
            &TypeKind::Enum(enumeration) => Ty::Number(self.enumeration_type(enumeration)),
            TypeKind::Integer => Ty::INTEGER,
            TypeKind::Float => Ty::Number(Scalar::Float),
            TypeKind::Double => Ty::DOUBLE,
            TypeKind::Pointer(target) => match target.kind {
                TypeKind::Struct(index) => Ty::Struct(index).pointer(),
                _ => self.resolve_within(target, depth + 1)?.pointer(),
            },
            TypeKind::Array { element, length } => {
                let element = self.resolve_within(element, depth + 1)?;
                self.array_type(element, length.as_deref(), ty.span)?
            }
            TypeKind::Function { result, parameters } => {
                let parameters =
                    parameters.iter().map(|it| self.in_mode(Mode::Signature, |this| this.resolve_parameter(it)));
                let parameters = parameters.collect::<Lowered<_>>()?;
                Ty::Function(Arc::new(FunctionType { parameters, result: self.resolve_within(result, depth + 1)? }))
            }
            &TypeKind::Struct(index) => {
                self.record_within(index, ty.span, depth + 1)?;
                Ty::Struct(index)
            }
            TypeKind::Inferred => return refuse(ty.span, "`var` needs an initial value to take its type from."),
            TypeKind::Named(name) => self.named_type(name, ty.span)?,
            TypeKind::Class { .. } | TypeKind::Wildcard(_) => self.resolve_class(ty, depth)?,
            TypeKind::Unsupported(construct) => return unsupported(ty.span, construct),
        })
    }

    fn array_type(&mut self, element: Ty, length: Option<&ast::Expr>, span: Span) -> Lowered<Ty> {
        self.foresight.scanners_are_objects |= element == Ty::Scanner;
        if matches!(element, Ty::Void | Ty::Scanner | Ty::Function(_)) {
            return refuse(span, format!("An array cannot hold `{}`.", self.describe(&element)));
        }
        if self.is_java() {
            return Ok(element.pointer());
        }
        let length = length.map_or(Ok(Length::Unknown), |length| self.array_length(length))?;
        Ok(Ty::Array(Arc::new(element), length))
    }

    fn array_length(&mut self, length: &ast::Expr) -> Lowered<Length> {
        match self.integer_constant(length) {
            Ok(..0) => refuse(length.span, "An array's length cannot be negative."),
            Ok(fixed) => Ok(Length::Fixed(u32::try_from(fixed).unwrap_or(u32::MAX))),
            Err(_) if self.mode == Mode::Signature => Ok(Length::Unknown),
            Err(refusal) if self.mode == Mode::Constant => Err(refusal),
            Err(_) => {
                let length = self.index(length)?;
                let length = self.convert(length, Scalar::LONG);
                Ok(Length::Variable(if matches!(self.mode, Mode::Code | Mode::Ghost) {
                    self.hold(length)
                } else {
                    length
                }))
            }
        }
    }

    fn named_type(&self, name: &str, span: Span) -> Lowered<Ty> {
        match name {
            "__element" if self.body.is_standard => Ok(self.body.element.clone().unwrap_or(Ty::Void)),
            "pthread_t" => Ok(Ty::Number(UNSIGNED_LONG)),
            "pthread_mutex_t" => Ok(Ty::INT),
            "FILE" => unsupported(span, "files"),
            _ => unsupported(span, &format!("the type `{name}`")),
        }
    }

    pub(super) fn record(&mut self, index: usize, span: Span) -> Lowered<Arc<Record>> {
        self.record_within(index, span, 0)
    }

    fn record_within(&mut self, index: usize, span: Span, depth: u32) -> Lowered<Arc<Record>> {
        if let Some(record) = self.tables.records.get(&index) {
            return Ok(record.clone());
        }
        let declared = &self.unit.structs[index];
        let Some(members) = &declared.fields else {
            return refuse(span, format!("The fields of `struct {}` are never declared.", declared.name.text));
        };
        if members.len() > MAX_FIELDS {
            return refuse(span, format!("This struct has more fields than the limit of {MAX_FIELDS}."));
        }
        let (mut fields, mut types) = (Vec::new(), Vec::new());
        let (mut cells, mut nesting) = (0u32, 0);
        for member in members {
            let ty = self.in_mode(Mode::Constant, |this| this.resolve_within(&member.ty, depth))?;
            if matches!(member.ty.kind, ast::TypeKind::Array { length: None, .. }) && fields.len() + 1 == members.len()
            {
                return unsupported(member.name.span, "a last field that is an array without a length");
            }
            let size = self.fixed_cells(&ty, member.name.span)?;
            fields.push(Field { name: member.name.text.clone(), ty: self.publish_within(&ty, true), offset: cells });
            cells = cells.saturating_add(size);
            nesting = nesting.max(self.type_depth(&ty));
            types.push(ty);
        }
        if nesting >= MAX_TYPE_DEPTH {
            return too_deep(span);
        }
        if cells == 0 {
            return unsupported(span, "structs without fields");
        }
        let (_, bytes, alignment) = Type::lay_out(fields.iter().map(|field| &field.ty));
        let layout = Layout {
            name: declared.name.text.clone(),
            fields: fields.into(),
            cells,
            bytes,
            alignment,
            class: None,
            spelt: crate::Spelt::ByFields,
        };
        self.program.records[index].get_or_init(|| Type::Struct(layout.clone()));
        let record = Arc::new(Record { layout, types, depth: nesting + 1 });
        self.tables.records.insert(index, record.clone());
        Ok(record)
    }

    /// Lays out the structs that only fields point to. One that cannot be laid out stays opaque.
    pub(super) fn complete_links(&mut self) {
        while let Some(index) = self.tables.linked.pop() {
            let known = self.tables.linked.len();
            if self.is_java() {
                self.lay_out(crate::ClassId::from_u32(index as u32));
            } else if self.record(index, Span::default()).is_err() {
                self.tables.linked.truncate(known);
            }
        }
    }

    fn type_depth(&self, ty: &Ty) -> u32 {
        match ty {
            Ty::Array(element, _) => 1 + self.type_depth(element),
            Ty::Struct(index) => self.tables.records.get(index).map_or(0, |record| record.depth),
            _ => 0,
        }
    }

    /// The type as the rest of the engine sees it.
    pub(super) fn publish(&mut self, ty: &Ty) -> Type {
        self.publish_within(ty, false)
    }

    pub(super) fn publish_within(&mut self, ty: &Ty, in_struct: bool) -> Type {
        match ty {
            Ty::Void | Ty::Scanner | Ty::Function(_) => Type::Void,
            Ty::Number(scalar) => Type::Number(*scalar),
            Ty::Char(scalar) => Type::Char(*scalar),
            Ty::Object(..) | Ty::Variable(_) | Ty::Unknown => self.publish_object(ty, in_struct),
            Ty::Pointer(target) if in_struct && let &Ty::Struct(index) = target.innermost() => {
                self.tables.linked.push(index);
                let name = self.unit.structs[index].name.text.clone();
                Type::Pointer(Box::new(Type::Link(Link {
                    name,
                    index,
                    target: Arc::downgrade(&self.program.records[index]),
                })))
            }
            Ty::Pointer(target) => Type::Pointer(Box::new(self.publish_within(target, in_struct))),
            Ty::Array(element, length) => {
                let length = if let Length::Fixed(length) = length { Some(*length) } else { None };
                Type::Array(Box::new(self.publish_within(element, in_struct)), length)
            }
            Ty::Struct(index) => {
                self.record(*index, Span::default()).map_or(Type::Void, |record| Type::Struct(record.layout.clone()))
            }
        }
    }

    /// The cells of an object whose size must be known before the run.
    pub(super) fn fixed_cells(&mut self, ty: &Ty, span: Span) -> Lowered<u32> {
        let cells = match ty {
            Ty::Void => return refuse(span, "`void` has no values, so nothing can be of that type."),
            Ty::Array(element, Length::Fixed(length)) => self.fixed_cells(element, span)?.saturating_mul(*length),
            Ty::Function(_) => return refuse(span, "A function has no size. Only a pointer to it can be kept."),
            Ty::Array(..) => return refuse(span, "This array needs a constant length, as in `int a[10]`."),
            Ty::Struct(index) => self.record(*index, span)?.layout.cells,
            _ => 1,
        };
        if cells > MAX_CELLS {
            return refuse(span, format!("This is larger than the limit of {MAX_CELLS} array cells."));
        }
        Ok(cells)
    }

    /// The cells of a value, as a `long`.
    pub(super) fn cells(&mut self, ty: &Ty, span: Span) -> Lowered<ExprId> {
        self.measure(ty, span, &|this, fixed| this.fixed_cells(fixed, span).map(u64::from))
    }

    /// What `sizeof` gives, as a `long`.
    pub(super) fn bytes(&mut self, ty: &Ty, span: Span) -> Lowered<ExprId> {
        self.measure(ty, span, &|this, fixed| this.fixed_cells(fixed, span).map(|_| this.publish(fixed).bytes()))
    }

    fn measure(&mut self, ty: &Ty, span: Span, unit: &dyn Fn(&mut Self, &Ty) -> Lowered<u64>) -> Lowered<ExprId> {
        match ty {
            Ty::Array(element, length) if is_variable(ty) => {
                let Some(length) = self.length(*length, span) else {
                    return refuse(span, "This array needs a length, as in `int a[10]`.");
                };
                let each = self.measure(element, span, unit)?;
                Ok(match self.program.exprs[each].kind {
                    ExprKind::Constant(1) => length,
                    _ => self.node(ExprKind::Binary(BinaryOp::Multiply, length, each), Scalar::LONG, span),
                })
            }
            _ => unit(self, ty).map(|size| self.integer(size.into(), Scalar::LONG, span)),
        }
    }

    pub(super) fn length(&mut self, length: Length, span: Span) -> Option<ExprId> {
        match length {
            Length::Fixed(length) => Some(self.integer(length.into(), Scalar::LONG, span)),
            Length::Variable(length) => Some(length),
            Length::Unknown => None,
        }
    }

    fn describe_function(&self, function: &FunctionType, star: &str) -> String {
        let parameters: Vec<_> = function.parameters.iter().map(|parameter| self.describe(parameter)).collect();
        format!("{} {star}({})", self.describe(&function.result), parameters.join(", "))
    }

    /// The type as the user would write it.
    pub(super) fn describe(&self, ty: &Ty) -> String {
        let java = self.is_java();
        match ty {
            Ty::Void => "void".into(),
            Ty::Char(_) => "char".into(),
            Ty::Scanner => "Scanner".into(),
            Ty::Object(..) | Ty::Variable(_) | Ty::Unknown => self.describe_object(ty),
            Ty::Function(function) => self.describe_function(function, ""),
            Ty::Pointer(target) if let Ty::Function(function) = &**target => self.describe_function(function, "(*)"),
            Ty::Pointer(target) if let Ty::Array(element, Length::Fixed(length)) = &**target => {
                format!("{} (*)[{length}]", self.describe(element))
            }
            Ty::Pointer(target) if java && **target == Ty::Void => "null".into(),
            Ty::Pointer(element) if java => format!("{}[]", self.describe(element)),
            Ty::Pointer(target) => format!("{} *", self.describe(target)).replace("* *", "**"),
            Ty::Array(element, _) => format!("{}[]", self.describe(element)),
            Ty::Struct(index) => format!("struct {}", self.unit.structs[*index].name.text).trim_end().into(),
            Ty::Number(Scalar::Bool) => if java { "boolean" } else { "bool" }.into(),
            Ty::Number(Scalar::Integer) => if java { "\\bigint" } else { "integer" }.into(),
            Ty::Number(Scalar::Float) => "float".into(),
            Ty::Number(Scalar::Double) => "double".into(),
            Ty::Number(scalar) => {
                let name = match scalar.bits() {
                    8 if java => "byte",
                    8 => "char",
                    16 => "short",
                    32 => "int",
                    _ => "long",
                };
                if scalar.is_signed() { name.into() } else { format!("unsigned {name}") }
            }
        }
    }
}

/// Whether a type's size is not known before the run.
pub(super) fn is_variable(ty: &Ty) -> bool {
    match ty {
        Ty::Array(element, Length::Fixed(_)) => is_variable(element),
        _ => matches!(ty, Ty::Array(..)),
    }
}

fn too_deep<T>(span: Span) -> Lowered<T> {
    refuse(span, format!("This type nests deeper than the limit of {MAX_TYPE_DEPTH}."))
}
