//! What a name or a dotted name means in Java code.

use super::fields::{Field, Kept, OUTER};
use crate::lower::scope::Binding;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{ClassId, ExprKind, Scalar, Span};
use faultline_syntax::ast::{self, ClassKind, Expr, ExprKind as Syntax};

/// The words of `a.b.c`, if an expression is nothing else.
pub(in crate::lower) fn words(mut expr: &Expr) -> Option<Vec<&str>> {
    let mut words = Vec::new();
    while let Syntax::Member { object, name } = &expr.kind {
        words.push(name.text.as_str());
        expr = object;
    }
    let Syntax::Name(first) = &expr.kind else { return None };
    words.push(first);
    words.reverse();
    Some(words)
}

impl Lowerer<'_> {
    /// The class that `this` is of. A lambda has none of its own.
    pub(super) fn class_of_this(&self) -> Option<ClassId> {
        self.classes_around(self.body.within.class).into_iter().find(|&class| self.kind_of(class) != ClassKind::Lambda)
    }

    /// The object of the present class or of one around it, unless the code is static.
    pub(super) fn enclosing_object(&mut self, wanted: ClassId, span: Span) -> Option<Value> {
        let (mut class, this) = (self.body.within.class?, self.body.this?);
        let mut object = Value { expr: self.read_local(this, Scalar::Pointer, span), ty: self.own_type(class) };
        while class != wanted {
            let outer = self.own_field(class, OUTER)?;
            object = self.read_field(Some(&object), (class, outer), span).ok()?;
            class = self.info(class).around.class?;
        }
        Some(object)
    }

    pub(super) fn this_of(&mut self, class: Option<ClassId>, span: Span) -> Lowered<Value> {
        class.into_iter().for_each(|class| self.need_objects(class));
        match class.and_then(|class| self.enclosing_object(class, span)) {
            Some(object) => Ok(object),
            None => refuse_with(
                span,
                "There is no `this` here, as the code is static.",
                "Leave out `static`, or pass an object.",
            ),
        }
    }

    /// The innermost class in sight that has a field of this name, and then those that static imports name.
    fn class_with_field(&mut self, name: &str) -> Option<ClassId> {
        let around = self.classes_around(self.body.within.class);
        let found = around.into_iter().find(|&class| self.field_of(class, name).is_some());
        found.or_else(|| self.imported_classes(name).into_iter().find(|&class| self.field_of(class, name).is_some()))
    }

    /// The classes from which a static import may bring a member of this name.
    pub(super) fn imported_classes(&mut self, name: &str) -> Vec<ClassId> {
        let imports = if self.body.is_standard { &[] } else { &self.unit.static_imports[..] };
        let paths = imports.iter().filter(|it| it.member.as_ref().is_none_or(|member| member.text == name));
        paths
            .filter_map(|it| self.type_at(&Vec::from_iter(it.class.iter().map(|name| name.text.as_str())))?.class())
            .collect()
    }

    /// The value of a name that is no local.
    pub(in crate::lower) fn field_named(&mut self, name: &str, span: Span) -> Option<Lowered<Value>> {
        if name == "this" {
            return Some(self.this_of(self.class_of_this(), span));
        }
        let class = self.class_with_field(name)?;
        let field = self.field_of(class, name)?;
        if !self.is_accessible(field.0, field.1.modifiers) {
            return Some(self.private_member(field.0, &ast::Name { text: name.to_owned(), span }));
        }
        let object = matches!(field.1.kept, Kept::Slot(_)).then(|| self.enclosing_object(class, span)).flatten();
        Some(self.read_field(object.as_ref(), field, span))
    }

    /// The names of the fields in sight, for a misspelt name to be compared with.
    pub(in crate::lower) fn field_names(&mut self, class: Option<ClassId>) -> Vec<String> {
        let around = self.classes_around(class);
        let mut classes: Vec<_> = around.into_iter().flat_map(|class| self.supertypes(class)).collect();
        classes.retain(|&class| !self.program.classes[class].is_standard);
        classes.into_iter().flat_map(|class| self.field_declarations(class)).map(|it| it.name.text.clone()).collect()
    }

    /// The binding of a field that is one global, by `name` or by `owner.name`.
    pub(in crate::lower) fn global_field(&mut self, owner: Option<&Expr>, name: &str) -> Option<Binding> {
        let class = match owner {
            Some(owner) => self.class_meant(owner)?,
            None => self.class_with_field(name)?,
        };
        if let Kept::Once(binding) = self.field_of(class, name)?.1.kept { Some(binding) } else { None }
    }

    /// Whether a name means a field that annotations alone know of.
    pub(in crate::lower) fn is_ghost_field(&mut self, name: &str) -> bool {
        let field = self.class_with_field(name).and_then(|class| self.field_of(class, name));
        field.is_some_and(|it| it.1.modifiers.is_ghost)
    }

    /// Refuses to change a `final` field outside a constructor, or the copy that a lambda has of a local.
    pub(in crate::lower) fn check_field_is_writable(&mut self, name: &str, span: Span) -> Lowered<()> {
        let Some((owner, field)) = self.class_with_field(name).and_then(|class| self.field_of(class, name)) else {
            return Ok(());
        };
        if self.info(owner).captures.iter().any(|it| it.0 == name) {
            let message =
                format!("`{name}` is a local of the code around this, so it can be read here and not changed.");
            return refuse_with(span, message, "Keep the value in a field, or in an array of one element.");
        }
        self.check_not_final(owner, &field, span)
    }

    pub(in crate::lower) fn check_member_is_writable(
        &mut self,
        object: &Expr,
        name: &ast::Name,
        span: Span,
    ) -> Lowered<()> {
        // Finding an object's type means lowering it, so that is done only for a name that some final field has.
        let is_final = |it: &ast::Variable| it.name.text == name.text && it.modifiers.is_const;
        if self.body.is_standard || !self.file_variables().any(is_final) {
            return Ok(());
        }
        let class = match self.class_meant(object) {
            None if !self.body.is_finding_type => self.type_of(object).ok().and_then(|ty| ty.class()),
            class => class,
        };
        match class.and_then(|class| self.field_of(class, &name.text)) {
            Some((owner, field)) => self.check_not_final(owner, &field, span),
            None => Ok(()),
        }
    }

    fn check_not_final(&mut self, owner: ClassId, Field { name, modifiers, .. }: &Field, span: Span) -> Lowered<()> {
        let is_set = self.field_declarations(owner).any(|it| it.name.text == *name && it.value.is_some());
        let is_in_method = self.definition().is_some_and(|it| it.body.is_some() && !it.is_constructor);
        match self.kind_of(owner) {
            _ if !modifiers.is_const || !(is_set || is_in_method) => Ok(()),
            ClassKind::Record if !modifiers.is_static => {
                let message = format!("`{name}` is a part of a record, so it cannot change.");
                refuse_with(span, message, "Make a new record with the value that you want.")
            }
            _ => refuse(span, format!("`{name}` is `final`, so it cannot change.")),
        }
    }

    fn starts_with_variable(&mut self, words: &[&str]) -> bool {
        ["this", "super"].contains(&words[0])
            || self.lookup(words[0]).is_some()
            || self.class_with_field(words[0]).is_some()
    }

    /// The class that an expression names. `this` names its class if that is one object.
    pub(in crate::lower) fn class_meant(&mut self, expr: &Expr) -> Option<ClassId> {
        match &words(expr)?[..] {
            ["this"] => self.class_of_this().filter(|&class| self.is_one_object(class)),
            [outer @ .., "this"] => self.type_at(outer)?.class().filter(|&class| self.is_one_object(class)),
            words if self.starts_with_variable(words) => None,
            words => self.type_at(words)?.class(),
        }
    }

    /// A dotted name such as `Math` or `System.out`, without its package, unless the program declares its first word.
    pub(in crate::lower) fn library_path(&mut self, expr: &Expr) -> Option<String> {
        let words = words(expr)?;
        let is_declared = !self.body.is_standard && self.unit.classes.iter().any(|class| class.name.text == words[0]);
        let words = if let ["java", _, rest @ ..] = &words[..] { rest } else { &words };
        let is_class =
            words.first()?.starts_with(char::is_uppercase) && !is_declared && !self.starts_with_variable(words);
        is_class.then(|| words.join("."))
    }

    pub(in crate::lower) fn java_member(&mut self, object: &Expr, name: &ast::Name, span: Span) -> Lowered<Value> {
        let path = self.library_path(object).map(|class| format!("{class}.{}", name.text));
        if let Some(constant) = path.and_then(|path| self.library_constant(&path, span)) {
            return Ok(constant);
        }
        let (class, value) = match (self.class_meant(object), name.text.as_str()) {
            (Some(class), "this") => return self.this_of(Some(class), span),
            (Some(class), "class") => return self.class_literal(class, span),
            (Some(class), _) => (class, None),
            (None, _) => {
                let value = self.receiver(object)?;
                if value.ty.is_pointer() && name.text == "length" {
                    return Ok(Value { expr: self.node(ExprKind::Length(value.expr), Scalar::INT, span), ty: Ty::INT });
                }
                let value = self.guessed(value, |this, class| this.field_of(class, &name.text).is_some());
                (self.run_time_class(&value.ty), Some(value))
            }
        };
        match self.field_of(class, &name.text) {
            Some((owner, field)) if !self.is_accessible(owner, field.modifiers) => self.private_member(owner, name),
            Some(field) => self.read_field(value.as_ref(), field, span),
            None => self.no_such_field(value.map_or_else(|| Ty::of(class), |it| it.ty), name),
        }
    }

    fn no_such_field(&mut self, ty: Ty, name: &ast::Name) -> Lowered<Value> {
        let (class, text) = (self.run_time_class(&ty), &name.text);
        let message = format!("`{}` has no field `{text}`.", self.describe(&ty));
        let mut methods = [text.as_str(), "size"].into_iter().take(if text == "length" { 2 } else { 1 });
        if let Some(method) = methods.find(|method| ty.is_object() && !self.methods_of(class, method).is_empty()) {
            let error = faultline_syntax::Diagnostic::error(name.span, message);
            return Err(error.with_correction(name.span, &format!("{method}()")).into());
        }
        let known = if ty.is_pointer() { vec!["length".to_owned()] } else { self.field_names(Some(class)) };
        Err(self.unknown(message, text, name.span, known.iter().map(String::as_str)))
    }

    /// The value before a dot.
    pub(super) fn receiver(&mut self, expr: &Expr) -> Lowered<Value> {
        match words(expr).as_deref() {
            Some(["super"]) => {
                let (this, class) = (self.this_of(self.class_of_this(), expr.span)?, self.class_of_this());
                Ok(Value {
                    ty: class.and_then(|it| self.supers(it).first().cloned()).unwrap_or_else(Ty::object),
                    ..this
                })
            }
            Some([interface @ .., "super"]) if let Some(ty) = self.type_at(interface) => {
                Ok(Value { ty, ..self.this_of(self.class_of_this(), expr.span)? })
            }
            Some(words) if !self.starts_with_variable(words) && self.type_named(words[0]).is_none() => {
                match words.iter().find(|word| word.starts_with(char::is_uppercase)) {
                    Some(class) if self.type_at(&[class]).is_none() => self.unknown_class(class, expr.span),
                    _ => self.value(expr),
                }
            }
            _ => self.value(expr),
        }
    }

    /// Where inference has given up on a value, takes it for the first class that has the member that is wanted of it.
    pub(super) fn guessed(&mut self, value: Value, has_member: impl Fn(&mut Self, ClassId) -> bool) -> Value {
        if value.ty != Ty::Unknown {
            return value;
        }
        let mut candidates = vec![ClassId::OBJECT];
        candidates.extend(self.own_classes());
        candidates
            .extend(["Comparable", "Number", "String", "Collection", "List", "Map"].map(|name| self.built_in(name)));
        match candidates.into_iter().find(|&class| has_member(self, class)) {
            Some(class) => self.checked(value, Ty::of(class)),
            None => value,
        }
    }
}
