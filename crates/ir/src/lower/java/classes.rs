//! The table of classes, and which class a name means.

use super::fields::Field;
use super::{Within, library};
use crate::classes::ARRAY_ELEMENTS;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, refuse, refuse_with};
use crate::{Class, ClassId, FuncId, Span};
use faultline_syntax::ast::{self, ClassKind, Item};
use std::sync::Arc;

/// Classes of the real library that are left out on purpose, by what they are for.
const NOT_READ: [(&str, &[&str]); 8] = [
    ("the formats of `java.text`", &["DecimalFormat", "NumberFormat", "SimpleDateFormat", "MessageFormat"]),
    ("dates", &["Date", "Calendar", "GregorianCalendar", "LocalDate", "LocalTime", "LocalDateTime", "Duration"]),
    ("windows", &["JOptionPane", "JFrame", "JPanel", "JButton", "JLabel", "Graphics"]),
    ("streams", &["Stream", "IntStream", "LongStream", "DoubleStream", "Collectors"]),
    ("numbers of any size", &["BigInteger", "BigDecimal", "RoundingMode"]),
    ("threads", &["Thread", "ExecutorService", "Executors", "AtomicInteger", "ReentrantLock"]),
    ("files", &["File", "Files", "Path", "Paths", "FileReader", "FileWriter", "FileInputStream", "FileOutputStream"]),
    ("reflection", &["Method", "Field", "Constructor"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// The program, or a file that supports it.
    Own,
    Library(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Info {
    /// Its position among the classes of a unit. Arrays and method references have none.
    pub(super) written: Option<(Source, usize)>,
    /// Where it is declared.
    pub(super) around: Within,
    /// Each of its objects refers to one of the class around it.
    pub(super) has_outer_object: bool,
    /// No code has it as a value, so there is just one object of it, whose fields are globals.
    pub(super) is_one_object: bool,
    pub(super) variables: Vec<usize>,
    /// The superclass comes first. They are absent until they are needed.
    pub(super) supers: Option<Arc<[Ty]>>,
    /// The locals around it that it keeps a copy of.
    pub(super) captures: Vec<(String, Ty)>,
    /// The fields that each object has and that no superclass declares, and how many cells an object takes.
    pub(super) slots: Option<(Arc<[Field]>, u32)>,
    pub(super) statics: Vec<Field>,
    /// For a lambda or a method reference, the name of the method that it stands for, and its code.
    pub(super) stands_for: Option<(String, FuncId)>,
    /// The function that sets its static fields at its first use, unless they are set before the run.
    pub(super) late_initialiser: Option<FuncId>,
    /// Whether that function has been called.
    pub(super) has_begun: Option<crate::GlobalId>,
}

impl<'a> Lowerer<'a> {
    /// Numbers the built-in classes, and declares those of the program that stand outside code.
    pub(in crate::lower) fn declare_classes(&mut self) {
        for name in ARRAY_ELEMENTS.map(|it| it.1).into_iter().chain(["Object", "String"]) {
            self.add_class(name, Info::default(), true);
        }
        self.tables.java.members = library::members(self.unit).into();
        for (index, class) in self.unit.classes.iter().enumerate() {
            let outer = class.outer.map(|outer| self.tables.java.declared.get(&(Source::Own, outer)));
            if class.free_names.is_none() && outer != Some(None) {
                self.declared_class(Source::Own, index);
            }
        }
    }

    pub(super) fn add_class(&mut self, name: &str, info: Info, is_standard: bool) -> ClassId {
        let class = Class { name: name.to_owned(), supertypes: Vec::new(), is_standard, adapters: Vec::new() };
        self.program.records.push(Default::default());
        self.program.classes.push(class);
        self.tables.java.classes.push(info)
    }

    pub(super) fn unit_of(&self, source: Source) -> &'a ast::Unit {
        match source {
            Source::Own => self.unit,
            Source::Library(file) => &library::parsed(file).unit,
        }
    }

    /// `Object` and `String` have their numbers from the start, but are read only if they are needed.
    pub(super) fn info(&mut self, class: ClassId) -> &mut Info {
        if matches!(class, ClassId::OBJECT | ClassId::STRING) && self.tables.java.classes[class].written.is_none() {
            self.library_class(if class == ClassId::OBJECT { "Object" } else { "String" });
        }
        &mut self.tables.java.classes[class]
    }

    pub(super) fn syntax_of(&self, class: ClassId) -> Option<&'a ast::Class> {
        self.tables.java.classes[class].written.map(|(source, index)| &self.unit_of(source).classes[index])
    }

    pub(in crate::lower) fn kind_of(&self, class: ClassId) -> ClassKind {
        let unwritten = if class > ClassId::STRING { ClassKind::Lambda } else { ClassKind::Class };
        self.syntax_of(class).map_or(unwritten, |it| it.kind)
    }

    pub(in crate::lower) fn is_one_object(&self, class: ClassId) -> bool {
        self.tables.java.classes[class].is_one_object
    }

    pub(super) fn is_abstract(&self, class: ClassId) -> bool {
        self.syntax_of(class).is_some_and(|it| it.kind == ClassKind::Interface || it.modifiers.is_abstract)
    }

    pub(super) fn class_name(&self, class: ClassId) -> String {
        self.program.classes[class].name.clone()
    }

    /// The members of a class, each with its position among the items of its unit.
    pub(in crate::lower) fn members_of(&mut self, class: ClassId) -> Vec<(usize, &'a Item)> {
        let Some((source, index)) = self.info(class).written else { return Vec::new() };
        let positions = match source {
            Source::Own => &self.tables.java.members[index],
            Source::Library(file) => &library::parsed(file).members[index],
        };
        positions.iter().map(|&position| (position, &self.unit_of(source).items[position])).collect()
    }

    /// The class at a position of a unit, if it stands outside code or has been declared already.
    pub(super) fn declared_class(&mut self, source: Source, index: usize) -> ClassId {
        if let Some(&known) = self.tables.java.declared.get(&(source, index)) {
            return known;
        }
        let written = &self.unit_of(source).classes[index];
        let outer = written.outer.map(|outer| self.declared_class(source, outer));
        let is_inner = written.kind == ClassKind::Class && !written.modifiers.is_static;
        let has_objects = |outer| !self.is_one_object(outer) && self.kind_of(outer) != ClassKind::Interface;
        let info = Info {
            around: Within::class(outer),
            has_outer_object: is_inner && outer.is_some_and(has_objects),
            is_one_object: source == Source::Own && self.needs_no_objects(index),
            ..Info::default()
        };
        self.declare_class(source, index, info)
    }

    pub(super) fn declare_class(&mut self, source: Source, index: usize, info: Info) -> ClassId {
        let written = &self.unit_of(source).classes[index];
        let info =
            Info { written: Some((source, index)), variables: self.new_variables(&written.type_parameters), ..info };
        let class = match (source, written.name.text.as_str()) {
            (Source::Library(_), "Object") => ClassId::OBJECT,
            (Source::Library(_), "String") => ClassId::STRING,
            (_, name) => self.add_class(name, Info::default(), source != Source::Own),
        };
        self.tables.java.classes[class] = info;
        self.tables.java.declared.insert((source, index), class);
        class
    }

    fn needs_no_objects(&self, index: usize) -> bool {
        let class = &self.unit.classes[index];
        let is_plain = class.kind == ClassKind::Class && class.extends.is_none() && !class.modifiers.is_abstract;
        let is_named = self.unit.type_names.contains(&class.name.text) || self.foresight.with_objects.contains(&index);
        // An inner class reads the fields of the object around it, so it needs to know which that is.
        let is_inner = !class.modifiers.is_static && class.outer.is_some_and(|outer| !self.needs_no_objects(outer));
        is_plain && !is_inner && !is_named
    }

    /// Notes that a class has to have objects after all. The file is then lowered again.
    pub(super) fn need_objects(&mut self, class: ClassId) {
        if let (true, Some((_, index))) = (self.is_one_object(class), self.info(class).written) {
            self.foresight.with_objects.insert(index);
        }
    }

    pub(in crate::lower) fn library_class(&mut self, name: &str) -> Option<ClassId> {
        let source = Source::Library(library::file_of(name)?);
        let index = self.unit_of(source).classes.iter().position(|it| it.outer.is_none() && it.name.text == name)?;
        Some(self.declared_class(source, index))
    }

    /// A class that lowering itself relies on.
    pub(in crate::lower) fn built_in(&mut self, name: &str) -> ClassId {
        self.library_class(name).unwrap_or(ClassId::OBJECT)
    }

    /// The class of the program that holds a place, unless that is inside code which has not been lowered.
    pub(in crate::lower) fn class_at(&self, span: Span) -> Option<ClassId> {
        self.tables.java.declared.get(&(Source::Own, self.unit.class_at(span.start)?)).copied()
    }

    /// A class, and then each class around it.
    pub(super) fn classes_around(&self, class: Option<ClassId>) -> Vec<ClassId> {
        std::iter::successors(class, |&inner| self.tables.java.classes[inner].around.class).collect()
    }

    /// Lowers as if in another class, with none of the present locals in sight.
    pub(in crate::lower) fn elsewhere<T>(&mut self, within: Within, lower: impl FnOnce(&mut Self) -> T) -> T {
        let is_standard = within.class.is_some_and(|class| self.program.classes[class].is_standard);
        let within = std::mem::replace(&mut self.body.within, within);
        let (was_standard, scopes) =
            (std::mem::replace(&mut self.body.is_standard, is_standard), std::mem::take(&mut self.scopes));
        let lowered = lower(self);
        (self.body.within, self.body.is_standard, self.scopes) = (within, was_standard, scopes);
        lowered
    }

    fn own_member_class(&mut self, class: ClassId, name: &str) -> Option<ClassId> {
        let (source, outer) = self.info(Some(class).filter(|&it| it != ClassId::OBJECT)?).written?;
        let is_meant = |it: &ast::Class| it.outer == Some(outer) && it.free_names.is_none() && it.name.text == name;
        let index = self.unit_of(source).classes.iter().position(is_meant)?;
        let is_hidden = source != Source::Own && !self.body.is_standard && self.kind_of(class) != ClassKind::Interface;
        (!is_hidden || self.unit_of(source).classes[index].modifiers.is_public)
            .then(|| self.declared_class(source, index))
    }

    pub(super) fn member_class(&mut self, class: ClassId, name: &str) -> Option<ClassId> {
        self.own_member_class(class, name).or_else(|| {
            let inherited = self.supertypes(class);
            inherited.into_iter().find_map(|owner| self.own_member_class(owner, name))
        })
    }

    /// What a simple name means as a type. A generic class is given without its arguments.
    pub(super) fn type_named(&mut self, name: &str) -> Option<Ty> {
        let mut within = self.body.within.clone();
        loop {
            if let Some((_, ty)) = within.types.iter().rfind(|it| it.0 == name) {
                return Some(ty.clone());
            }
            let Some(class) = within.class else { break };
            let variables = self.info(class).variables.clone();
            if let Some(variable) = variables.into_iter().find(|&it| self.tables.java.variables[it].name == name) {
                return Some(Ty::Variable(variable));
            }
            if let Some(member) = self.member_class(class, name) {
                return Some(Ty::of(member));
            }
            within = self.info(class).around.clone();
        }
        // `import java.util.Map.Entry` is the one import of a nested class that programs make.
        let entry = |this: &mut Self| this.library_class("Map").and_then(|map| this.own_member_class(map, name));
        let class = self.own_class(name).or_else(|| self.visible_library_class(name));
        class.or_else(|| (name == "Entry").then(|| entry(self))?).or_else(|| self.nested_anywhere(name)).map(Ty::of)
    }

    pub(super) fn own_class(&mut self, name: &str) -> Option<ClassId> {
        let index = self.unit.classes.iter().position(|it| it.outer.is_none() && it.name.text == name);
        index.filter(|_| !self.body.is_standard).map(|index| self.declared_class(Source::Own, index))
    }

    /// A nested class of the program, which an `import` may have brought into sight.
    fn nested_anywhere(&mut self, name: &str) -> Option<ClassId> {
        let index = self.unit.classes.iter().position(|it| it.free_names.is_none() && it.name.text == name);
        self.tables.java.declared.get(&(Source::Own, index.filter(|_| !self.body.is_standard)?)).copied()
    }

    fn visible_library_class(&mut self, name: &str) -> Option<ClassId> {
        if name == "String" {
            return Some(ClassId::STRING);
        }
        let class = self.library_class(name)?;
        (self.body.is_standard || self.syntax_of(class)?.modifiers.is_public).then_some(class)
    }

    /// The type that a dotted name means. What comes before the first class is taken for a package.
    pub(super) fn type_at(&mut self, path: &[&str]) -> Option<Ty> {
        let (first, start) = match (path, self.type_named(path.first()?)) {
            (_, Some(ty)) => (ty, 0),
            ([package, ..], None) if !package.starts_with(char::is_uppercase) => {
                let start = path.iter().position(|it| it.starts_with(char::is_uppercase)).unwrap_or(path.len() - 1);
                let own = self.own_class(path[start]).filter(|_| !["java", "javax"].contains(package));
                (Ty::of(own.or_else(|| self.visible_library_class(path[start]))?), start)
            }
            _ => return None,
        };
        path[start + 1..].iter().try_fold(first, |outer, name| self.member_class(outer.class()?, name).map(Ty::of))
    }

    pub(super) fn unknown_class<T>(&self, name: &str, span: Span) -> Lowered<T> {
        if let Some((what, _)) = NOT_READ.iter().find(|it| it.1.contains(&name)) {
            return refuse(span, format!("Faultline does not support {what}, such as `{name}`."));
        }
        let message = format!("`{name}` is not a class of this program, or of the library that Faultline has.");
        let known = self
            .unit
            .classes
            .iter()
            .map(|it| it.name.text.as_str())
            .chain(library::class_names().map(|it| -> &str { it }));
        match self.unknown(message.clone(), name, span, known) {
            refusal if refusal.0.as_ref().is_some_and(|error| error.help.is_some()) => Err(refusal),
            _ => refuse_with(
                span,
                message,
                "If another file declares it, add that file beside the program, or with `--with`.",
            ),
        }
    }
}
