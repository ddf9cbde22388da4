//! `new`, and what a constructor does before its own statements (JLS 12.5).

use super::Within;
use super::calls::{Invocation, Operand, Subject};
use super::fields::OUTER;
use super::methods::CONSTRUCTOR;
use crate::lower::contract::unread;
use crate::lower::library::Call;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Refusal, Value, refuse, refuse_with};
use crate::{ClassId, ClassQuery, ExprKind, Global, Instr, Scalar, SiteKind, Span};
use faultline_syntax::ast::{self, ClassKind, Expr, ExprKind as Syntax, Item, Stmt, StmtKind};

impl Lowerer<'_> {
    pub(in crate::lower) fn java_creation(&mut self, expr: &Expr) -> Lowered<Value> {
        let (Syntax::New { class, arguments, body, outer }, span) = (&expr.kind, expr.span) else {
            return Err(Refusal(None));
        };
        let expected = self.expected_at(span);
        let outer = outer.as_deref().map(|outer| self.value(outer)).transpose()?;
        if let Some(outer) = outer.as_ref().filter(|it| it.ty.is_reference() && !self.is_in_contract()) {
            // Java tests it for null before it looks at the arguments.
            let present = self.query(ClassQuery::Present, outer.expr, span);
            self.at_site(SiteKind::Bookkeeping, span, |this, _| this.discard(present));
        }
        let ty = match outer.as_ref().and_then(|it| it.ty.class()) {
            Some(around) => self.elsewhere(Within::class(Some(around)), |this| this.resolve(class))?,
            None => self.resolve(class)?,
        };
        if ty == Ty::Scanner {
            return self.new_scanner(arguments, span);
        } else if self.is_in_contract() {
            return self.object_in_contract(ty, arguments, span);
        }
        let name = ast::Name { text: self.describe(&self.erased(&ty)), span: class.span };
        self.at_call(Call { name: &name, arguments, span, is_used: true }, |this| {
            ty.class().into_iter().for_each(|class| this.use_class(class, span));
            let (subject, operands) = (Subject::Static(None), this.operands(arguments)?);
            this.construct(
                ty,
                *body,
                outer,
                Invocation { subject, name: &name, operands, span, expected, is_used: true },
            )
        })
    }

    /// A contract can make an object only if that has no state, so that one will do for all.
    fn object_in_contract(&mut self, ty: Ty, arguments: &[Expr], span: Span) -> Lowered<Value> {
        let class =
            ty.class().filter(|&class| arguments.is_empty() && class != ClassId::STRING && self.slots(class).1 == 0);
        let Some(class) = class else { return unread(span, "a new object") };
        self.note_made(class);
        let (name, held) = (format!("new {}()", self.class_name(class)), self.lay_out(class));
        let global = self.program.globals.push(Global {
            name,
            ty: held,
            span,
            literal: None,
            is_variable: false,
            read_only: true,
        });
        Ok(Value { expr: self.node(ExprKind::Global(global), Scalar::Pointer, span), ty })
    }

    /// Makes an object, of the anonymous class `body` if there is one, and runs its constructor.
    pub(super) fn construct(
        &mut self,
        ty: Ty,
        body: Option<usize>,
        outer: Option<Value>,
        call: Invocation,
    ) -> Lowered<Value> {
        let (span, name) = (call.span, call.name);
        let Some(class) = ty.class() else {
            return refuse(name.span, format!("`{}` is a type variable, so `new` cannot make one.", name.text));
        };
        self.need_objects(class);
        let is_constant = self.kind_of(class) == ClassKind::Enum;
        if class == ClassId::STRING || (self.primitive_of(&ty).is_some() && !self.body.is_standard) {
            if class != ClassId::STRING {
                self.warn_of_difference(
                    span,
                    "Faultline takes this for `valueOf`, so `==` may be true of it where in Java it is not.",
                );
            }
            let name =
                ast::Name { text: if class == ClassId::STRING { "create" } else { "valueOf" }.into(), span: name.span };
            return self.invoke(Invocation { subject: Subject::Static(Some(class)), name: &name, ..call });
        } else if is_constant && span.start != name.span.start {
            return refuse(span, format!("`{}` is an enum, so its constants are its only objects.", name.text));
        } else if self.is_abstract(class) && body.is_none() {
            let kind = if self.kind_of(class) == ClassKind::Interface { "an interface" } else { "abstract" };
            let message = format!("`{}` is {kind}, so `new` cannot make one.", name.text);
            return refuse_with(name.span, message, "Make an object of a class that implements it.");
        }
        self.warn_if_unseeded(class, &call);
        let is_interface = self.kind_of(class) == ClassKind::Interface;
        let wanted = call
            .expected
            .clone()
            .filter(|it| it.class() == Some(class) && matches!(&ty, Ty::Object(_, all) if all.contains(&Ty::Unknown)));
        let supers = is_interface.then(Ty::object).into_iter().chain([wanted.unwrap_or(ty.clone())]).collect();
        let made = body.map_or(class, |index| self.class_in_code(index, Some(supers)));
        let object = self.new_object(made, outer, span)?;
        if is_constant {
            self.name_constant(&object, class, span);
        }
        let ty = if is_interface { ty } else { self.run_constructor(Value { ty, ..object.clone() }, call)? };
        if made == class {
            return Ok(Value { ty, ..object });
        }
        self.at_site(SiteKind::Call, span, |this, _| {
            this.run_constructor(object.clone(), Invocation::new(Subject::Static(None), name, Vec::new()))
        })?;
        Ok(object)
    }

    /// Calls the constructor of an object's type that fits, and gives that type with what `<>` stands for.
    fn run_constructor(&mut self, object: Value, call: Invocation) -> Lowered<Ty> {
        let (ty, class) = (object.ty.clone(), self.run_time_class(&object.ty));
        let mut candidates = self.own_methods(Some(class), CONSTRUCTOR);
        candidates.retain(|&id| self.is_shown(class, self.method(id).modifiers));
        if candidates.is_empty() {
            return refuse(call.span, format!("`{}` has no constructor that a program can call.", call.name.text));
        }
        let subject = if self.is_one_object(class) { Subject::Static(Some(class)) } else { Subject::Exactly(object) };
        let call = Invocation { subject, ..call };
        let chosen = self.choose_method(&candidates, Some(&ty), &call)?;
        if self.does_nothing(chosen.id) {
            return Ok(self.pass_operands(chosen, Some(&ty), &call)?.1);
        }
        Ok(self.call_method(chosen, Some(&ty), call)?.ty)
    }

    pub(in crate::lower) fn note_made(&mut self, class: ClassId) {
        if !self.tables.java.made.contains(&class) {
            self.supertypes(class);
            self.tables.java.made.push(class);
        }
    }

    pub(super) fn allocate_object(&mut self, class: ClassId, span: Span) -> Value {
        self.note_made(class);
        let ty = if self.kind_of(class) == ClassKind::Lambda { Ty::object() } else { Ty::of(class) };
        let (site, (target, object)) = (self.current_site(), self.temporary(ty, span));
        self.body.emit(Instr::New { site, target, class });
        Value { ty: Ty::of(class), ..object }
    }

    /// Makes an object, and gives it what it keeps of the code around its class.
    pub(super) fn new_object(&mut self, class: ClassId, mut outer: Option<Value>, span: Span) -> Lowered<Value> {
        let (object, mut next) = (self.allocate_object(class, span), Some(class));
        while let Some(owner) = next {
            let info = self.info(owner).clone();
            for (name, _) in info.captures.iter().filter(|it| it.1 != Ty::Scanner) {
                let copied = self.name(name, span)?;
                self.set_field(object.expr, owner, name, copied.expr);
            }
            if let Some(around) = info.around.class.filter(|_| info.has_outer_object) {
                let outer = outer.get_or_insert(self.nothing(Ty::Void, span)).clone();
                let outer = if self.is_subtype(&outer.ty, &Ty::of(around)) {
                    outer
                } else {
                    self.outer_object(owner, around, span)?
                };
                let present = if self.is_this(outer.expr) {
                    outer.expr
                } else {
                    self.query(ClassQuery::Present, outer.expr, span)
                };
                self.set_field(object.expr, owner, OUTER, present);
            }
            next = self.superclass(owner);
        }
        Ok(object)
    }

    fn outer_object(&mut self, inner: ClassId, around: ClassId, span: Span) -> Lowered<Value> {
        let in_sight =
            self.classes_around(self.body.within.class).into_iter().find(|&class| self.extends(class, around));
        in_sight.and_then(|class| self.enclosing_object(class, span)).map_or_else(
            || {
                let (inner, around) = (self.class_name(inner), self.class_name(around));
                let message = format!(
                    "`{inner}` is an inner class, so a new one needs an object of `{around}`, and there is none here."
                );
                refuse_with(span, message, format!("Declare `{inner}` as a `static` class."))
            },
            Ok,
        )
    }

    /// Gives a constant of an enum its name and its position, before its constructor runs.
    fn name_constant(&mut self, object: &Value, class: ClassId, span: Span) {
        let constants = self.syntax_of(class).map_or(&[][..], |it| &it.constants);
        let Some(position) = constants.iter().position(|it| it.span.start == span.start) else { return };
        let (base, ordinal) = (self.built_in("Enum"), self.int(position as i128, span));
        let name = self.string_literal(&constants[position].text, span);
        self.set_field(object.expr, base, "name", name.expr);
        self.set_field(object.expr, base, "ordinal", ordinal.expr);
    }

    pub(super) fn constructor_body(&mut self, class: ClassId, definition: &ast::Function, statements: &[Stmt]) {
        let first = statements.first().and_then(|first| match &first.kind {
            StmtKind::Expr(Expr { kind: Syntax::Call { receiver: None, name, arguments }, span }) => ["this", "super"]
                .contains(&name.text.as_str())
                .then_some(Call { name, arguments, span: *span, is_used: false }),
            _ => None,
        });
        let begun = self.begin_constructor(class, first, definition.name.span);
        self.report(begun);
        self.statements(&statements[usize::from(first.is_some())..]);
        if definition.is_compact {
            let values =
                definition.parameters.iter().map(|it| self.name(&it.name.text, it.span)).collect::<Lowered<_>>();
            let set = values.and_then(|values| self.set_components(class, values));
            self.report(set);
        }
    }

    /// Calls another constructor, and unless that is of this class, runs the initialisers of the fields.
    pub(super) fn begin_constructor(&mut self, class: ClassId, written: Option<Call>, span: Span) -> Lowered<()> {
        let delegates = written.is_some_and(|it| it.name.text == "this");
        let ty = if delegates { Some(self.own_type(class)) } else { self.supers(class).first().cloned() };
        let is_skipped = !delegates && (self.is_one_object(class) || self.kind_of(class) == ClassKind::Anonymous);
        if let Some(ty) = ty.filter(|_| !is_skipped) {
            let name = ast::Name { text: self.describe(&self.erased(&ty)), span };
            let Call { arguments, span, .. } =
                written.unwrap_or(Call { name: &name, arguments: &[], span, is_used: false });
            self.at_site(SiteKind::Call, span, |this, _| {
                let operands: Vec<Operand> = this.operands(arguments)?;
                let object = this.enclosing_object(class, span).unwrap_or_else(|| this.nothing(Ty::Void, span));
                let call = Invocation {
                    subject: Subject::Static(None),
                    name: &name,
                    operands,
                    span,
                    expected: None,
                    is_used: false,
                };
                this.run_constructor(Value { ty, ..object }, call)
            })?;
        }
        if !delegates && !self.is_one_object(class) {
            self.run_initialisers(class, false);
        }
        Ok(())
    }

    /// Lowers the initial values and the blocks of a class, in their order: the static ones, or those of an object.
    pub(in crate::lower) fn run_initialisers(&mut self, class: ClassId, of_class: bool) {
        let scopes = std::mem::take(&mut self.scopes);
        for (_, item) in self.members_of(class) {
            match item {
                Item::Initialiser { is_static, block } if *is_static == of_class => {
                    self.block(block.span, |this| this.statements(&block.statements));
                }
                Item::Variables(fields) => {
                    for field in fields.iter().filter(|it| it.value.is_some()) {
                        if self.is_kept_once(class, field) == of_class && !self.is_set_early(field) {
                            let set = self.scoped(field.span, |this| this.initialise_field(field));
                            self.report(set);
                        }
                    }
                }
                _ => {}
            }
        }
        self.scopes = scopes;
    }

    fn initialise_field(&mut self, field: &ast::Variable) -> Lowered<()> {
        (self.body.site, self.body.statement) = (None, field.span);
        let set = |this: &mut Self| match (this.name(&field.name.text, field.name.span)?, &field.value) {
            (Value { ty: Ty::Scanner, .. }, Some(value)) => this.value_as(value, &Ty::Scanner).map(drop),
            (target, Some(value)) => this.initialise_part(&target, value, field.span),
            (_, None) => Ok(()),
        };
        if field.modifiers.is_ghost { self.as_ghost(set) } else { set(self) }
    }
}
