//! The part of a C declaration before its names: `static unsigned long`, `struct point { ... }`.

use super::limits::Size;
use super::scopes::Meaning;
use super::{Parsed, Parser};
use crate::Diagnostic;
use crate::ast::{Enumerator, Field, Modifiers, Name, Struct, Type, TypeKind};
use crate::token::{Kind, Token};

pub(super) const INT: TypeKind = TypeKind::Int { bits: 32, signed: true };

/// How many pointers, arrays and structs a type may have inside one another.
const MAX_TYPE_DEPTH: usize = 32;

const BASIC: &[&str] = &[
    "void",
    "char",
    "short",
    "int",
    "long",
    "float",
    "double",
    "signed",
    "unsigned",
    "_Bool",
    "__signed__",
    "_Complex",
    "__int128",
    "_Atomic",
    "_Thread_local",
    "__thread",
];
pub(super) const CONST: &[&str] = &["const", "__const", "__const__"];
/// Words that make no difference to a run.
pub(super) const IGNORED: &[&str] = &[
    "volatile",
    "__volatile__",
    "register",
    "auto",
    "inline",
    "__inline",
    "__inline__",
    "restrict",
    "__restrict",
    "__restrict__",
    "_Noreturn",
];

pub(super) struct Specifiers {
    pub(super) ty: Type,
    /// Of `ty`, which each declarator copies.
    pub(super) size: Size,
    pub(super) modifiers: Modifiers,
    pub(super) is_typedef: bool,
}

/// The types of the standard headers.
fn standard_type(name: &str) -> Option<TypeKind> {
    let int = |bits, signed| Some(TypeKind::Int { bits, signed });
    match name {
        "bool" => Some(TypeKind::Bool),
        "size_t" | "uintptr_t" => Some(TypeKind::Long { signed: false }),
        "ssize_t" | "ptrdiff_t" | "intptr_t" | "time_t" | "clock_t" => Some(TypeKind::Long { signed: true }),
        "int8_t" | "uint8_t" => int(8, name.starts_with('i')),
        "int16_t" | "uint16_t" => int(16, name.starts_with('i')),
        "int32_t" | "uint32_t" => int(32, name.starts_with('i')),
        "int64_t" | "uint64_t" | "intmax_t" | "uintmax_t" => int(64, name.starts_with('i')),
        "va_list" | "__builtin_va_list" => Some(TypeKind::Unsupported("variable argument lists")),
        _ => is_opaque(name).then(|| TypeKind::Named(name.into())),
    }
}

/// Whether this is a library type that stays itself, whatever a preprocessed header makes of it.
pub(super) fn is_opaque(name: &str) -> bool {
    name == "FILE" || (name.starts_with("pthread_") && name.ends_with("_t"))
}

/// The type that words such as `unsigned long int` make together.
fn basic_type(words: &[&str]) -> Option<TypeKind> {
    let has = |word| words.contains(&word);
    let nouns = words.iter().filter(|w| matches!(**w, "void" | "char" | "int" | "float" | "double" | "_Bool")).count();
    let int = |bits| TypeKind::Int { bits, signed: !has("unsigned") };
    Some(match words {
        _ if has("_Atomic") => TypeKind::Unsupported("atomic types"),
        _ if has("_Thread_local") || has("__thread") => TypeKind::Unsupported("thread-local variables"),
        _ if has("_Complex") => TypeKind::Unsupported("complex numbers"),
        _ if has("__int128") => TypeKind::Unsupported("128-bit integers"),
        ["long", "double"] | ["double", "long"] => TypeKind::Unsupported("`long double` values"),
        ["void"] => TypeKind::Void,
        ["_Bool"] => TypeKind::Bool,
        ["char"] => TypeKind::Char,
        ["float"] => TypeKind::Float,
        ["double"] => TypeKind::Double,
        _ if nouns > 1 || (nouns == 1 && !has("int") && !has("char")) => return None,
        _ if has("char") => int(8),
        _ if has("short") => int(16),
        _ if words.iter().filter(|word| **word == "long").count() > 1 => int(64),
        _ if has("long") => TypeKind::Long { signed: !has("unsigned") },
        _ => int(32),
    })
}

impl Parser<'_> {
    pub(super) fn is_c_type_start(&self, token: &Token) -> bool {
        token.kind == Kind::Word
            && (token.is_any(&["struct", "union", "enum", "typedef", "static", "extern"])
                || [BASIC, CONST, IGNORED].iter().any(|words| token.is_any(words))
                || match self.scopes.get(&token.text) {
                    Some(meaning) => matches!(meaning, Meaning::Typedef { .. }),
                    None => standard_type(&token.text).is_some(),
                })
    }

    /// Whether the next word can only be a type, though none of that name is declared.
    pub(super) fn at_undeclared_type(&self) -> bool {
        let (word, next) = (self.peek(), self.ahead(1));
        let is_pointer =
            next.is("*") && self.is_name(self.ahead(2)) && self.ahead(3).is_any(&["=", ";", ",", ")", "("]);
        self.is_name(word)
            && self.scopes.get(&word.text).is_none()
            && (is_pointer || (next.kind == Kind::Word && !next.starts_line))
    }

    /// With no type among them, the type is `int`, as in old C.
    pub(super) fn specifiers(&mut self) -> Parsed<Specifiers> {
        let start = self.peek().span;
        let (mut modifiers, mut is_typedef) = (Modifiers::default(), false);
        let (mut basic, mut named) = (Vec::new(), None);
        loop {
            let token = self.peek();
            let has_no_type =
                named.is_none() && basic.iter().all(|word| matches!(*word, "_Atomic" | "_Thread_local" | "__thread"));
            match &*token.text {
                "typedef" => is_typedef = true,
                "static" => modifiers.is_static = true,
                "extern" => modifiers.is_extern = true,
                _ if token.is_any(CONST) => modifiers.is_const = true,
                _ if token.is_any(IGNORED) => {}
                word if token.is_any(BASIC) && named.is_none() => basic.push(word),
                _ if has_no_type && (self.is_c_type_start(token) || self.at_undeclared_type()) => {
                    named = Some(self.named_type(&mut modifiers)?);
                    continue;
                }
                _ => break,
            }
            self.bump();
        }
        let span = if self.peek().span == start { start } else { self.since(start) };
        let typed = named.filter(|_| basic.is_empty()).or_else(|| Some((basic_type(&basic)?, Size::default())));
        let Some((kind, size)) = typed else {
            return self.fail(Diagnostic::error(span, "These words do not make one type."));
        };
        Ok(Specifiers { ty: Type { kind, span }, size, modifiers, is_typedef })
    }

    fn named_type(&mut self, modifiers: &mut Modifiers) -> Parsed<(TypeKind, Size)> {
        let word = self.bump();
        let kind = match (&*word.text, self.scopes.get(&word.text).cloned()) {
            ("struct", _) => self.struct_type()?,
            ("union", _) => self.struct_type().map(|_| TypeKind::Unsupported("unions"))?,
            ("enum", _) => self.enum_type()?,
            (_, Some(Meaning::Typedef { kind, size, is_const })) => {
                modifiers.is_const |= is_const;
                self.copy(size)?;
                return Ok((kind, size));
            }
            (name, _) => match standard_type(name) {
                Some(kind) => kind,
                None => self.check_type_name(word).map(|()| TypeKind::Named(name.into()))?,
            },
        };
        Ok((kind, Size::default()))
    }

    fn struct_type(&mut self) -> Parsed<TypeKind> {
        let name = if self.is("{") { Name::default() } else { self.name()? };
        let tag = format!("struct {}", name.text);
        let index = match self.scopes.get(&tag) {
            Some(&Meaning::Tag(index)) if !self.is("{") || self.scopes.is_in_this_block(&tag) => index,
            _ => {
                let index = self.unit.structs.len();
                if !name.text.is_empty() {
                    self.scopes.declare(&tag, Meaning::Tag(index));
                }
                self.unit.structs.push(Struct { name: name.clone(), fields: None });
                self.struct_depths.push(0);
                index
            }
        };
        if self.eat("{") {
            let fields = self.nested(|p| p.child(Self::fields))?;
            if self.unit.structs[index].fields.is_some() {
                return self.fail(Diagnostic::error(name.span, format!("`{tag}` is defined twice.")));
            }
            self.struct_depths[index] =
                1 + fields.iter().map(|field| self.type_depth(&field.ty.kind)).max().unwrap_or(0);
            self.unit.structs[index].fields = Some(fields);
        }
        Ok(TypeKind::Struct(index))
    }

    fn fields(&mut self) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        while !self.eat("}") {
            let specifiers = self.specifiers()?;
            if self.is(";") {
                let ty = Type { kind: TypeKind::Unsupported("members without a name"), ..specifiers.ty };
                fields.push(Field { name: Name::default(), ty });
            } else {
                fields.append(&mut self.separated(|p| p.field(&specifiers))?);
            }
            self.semicolon()?;
        }
        Ok(fields)
    }

    fn field(&mut self, specifiers: &Specifiers) -> Parsed<Field> {
        let (name, mut ty) = self.declarator(specifiers)?.into_variable();
        if self.eat(":") {
            self.value()?;
            ty.kind = TypeKind::Unsupported("bit-fields");
        } else if name.text.is_empty() {
            return self.expected_name();
        }
        let mut held = &ty.kind;
        while let TypeKind::Array { element, .. } = held {
            held = &element.kind;
        }
        if matches!(held, &TypeKind::Struct(index) if self.unit.structs[index].fields.is_none()) {
            let error =
                Diagnostic::error(name.span, format!("The struct that `{}` holds is not complete here.", name.text));
            return self
                .fail(error.with_help("A struct can hold itself, or one defined later, only through a pointer."));
        }
        Ok(Field { name, ty })
    }

    fn enum_type(&mut self) -> Parsed<TypeKind> {
        let tag = (!self.is("{")).then(|| self.name()).transpose()?.map(|name| format!("enum {}", name.text));
        let enumeration = match tag.as_ref().map(|tag| (tag, self.scopes.get(tag))) {
            Some((tag, Some(&Meaning::Tag(known)))) if !self.is("{") || self.scopes.is_in_this_block(tag) => known,
            _ => {
                self.enumerations += 1;
                tag.inspect(|tag| self.scopes.declare(tag, Meaning::Tag(self.enumerations)));
                self.enumerations
            }
        };
        if self.eat("{") {
            while !self.eat("}") {
                let name = self.name()?;
                let value = self.eat("=").then(|| self.nested(Self::value)).transpose()?;
                self.scopes.declare(&name.text, Meaning::Value);
                self.enumerators.push(Enumerator { enumeration, name, value });
                if !self.is("}") && !self.eat(",") {
                    return self.expected("a comma or `}`");
                }
            }
        }
        Ok(TypeKind::Enum(enumeration))
    }

    fn type_depth(&self, kind: &TypeKind) -> usize {
        match kind {
            TypeKind::Pointer(inner) if matches!(inner.kind, TypeKind::Struct(_)) => 1,
            TypeKind::Pointer(inner) | TypeKind::Array { element: inner, .. } => 1 + self.type_depth(&inner.kind),
            TypeKind::Function { result, parameters } => {
                1 + parameters.iter().chain([&**result]).map(|part| self.type_depth(&part.kind)).max().unwrap_or(0)
            }
            &TypeKind::Struct(index) => self.struct_depths[index],
            _ => 0,
        }
    }

    /// Refuses a type that is too deep to be made any deeper.
    pub(super) fn check_type_depth(&mut self, ty: &Type) -> Parsed<()> {
        if self.type_depth(&ty.kind) > MAX_TYPE_DEPTH {
            let message = format!("The nesting of this type is deeper than the limit of {MAX_TYPE_DEPTH}.");
            return Err(self.refuse(message, "Use fewer arrays, pointers and structs inside one another."));
        }
        Ok(())
    }
}
