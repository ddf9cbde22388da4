//! Declares the members of a file's classes.

use super::Within;
use super::statics::{Code, Field};
use super::uses::Uses;
use crate::lower::Lowerer;
use faultline_syntax::ast::Item;

impl<'a> Lowerer<'a> {
    pub(in crate::lower) fn declare_java_items(&mut self) {
        self.declare_classes();
        let mut fields = Vec::new();
        for item in &self.unit.items {
            let class = self.unit.owner(item).map(|index| self.class_at(self.unit.classes[index].span));
            // The members of a class inside code are declared when that code is lowered.
            if class != Some(None) {
                self.body.within = Within::class(class.flatten());
                self.declare_member(item, &mut fields);
            }
        }
        for class in self.own_classes() {
            self.body.within = Within::class(Some(class));
            self.supers(class);
            let complete = self.check_complete(class);
            self.report(complete);
        }
        self.adapt_fields();
        self.initialise_fields(fields);
        self.body.within = Within::default();
    }

    fn declare_member(&mut self, item: &'a Item, fields: &mut Vec<Field<'a>>) {
        let class = self.body.within.class;
        match item {
            Item::Function(function) => self.introduce_function(function),
            Item::Variables(variables) => {
                for variable in variables {
                    if class.is_none_or(|class| self.is_kept_once(class, variable))
                        && let Some((declaration, variable)) = self.declare_global(variable)
                    {
                        let is_static =
                            class.is_none_or(|class| declaration.modifiers.is_static || !self.is_one_object(class));
                        let uses = Uses::of(self.unit, declaration);
                        fields.push(Field { code: Code::Value(declaration, variable), class, is_static, uses });
                    }
                }
            }
            &Item::Initialiser { is_static, ref block }
                if is_static || class.is_some_and(|it| self.is_one_object(it)) =>
            {
                fields.push(Field { code: Code::Block(block), class, is_static, uses: Uses::anything() });
            }
            _ => {}
        }
    }
}
