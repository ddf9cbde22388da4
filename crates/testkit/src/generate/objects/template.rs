//! Fills the holes of a template, which stand between backticks, from left to right.
//!
//! | hole | what fills it |
//! |---|---|
//! | `int`, `text`, ... | an expression of that [`Type`] |
//! | `=int` | a variable of that type, which may be assigned |
//! | `1`, `2`, `3` | a fresh name, the same throughout the template |
//! | `1:int` | that name, which the rest of the template may read as a variable of that type |
//! | `1:loop` | that name, which the rest of the template may jump to as the label of a loop |
//! | `lambda`, `inner` | nothing, but the rest of the template is inside a lambda or an inner class |
//! | `returns int` | nothing, but the rest of the template may return that type |
//! | `block` | a few statements |
//! | `digit`, `index`, `word`, `class` | a small number, an index that is mostly valid, a string literal, a class |

use super::{Scope, Type, Writer};

const WORDS: [&str; 10] = ["", "ant", "bee", "ant", "Cat", "12", "-7", " a b ", "x,y,,z", "banana"];

impl Writer {
    pub(super) fn expand(&mut self, template: &str, scope: &Scope) -> String {
        let (mut scope, mut names) = (scope.clone(), Vec::new());
        let mut text = String::new();
        for (index, part) in template.split('`').enumerate() {
            if index % 2 == 0 {
                text += part;
            } else {
                text += &self.fill(part, &mut scope, &mut names);
            }
        }
        text
    }

    pub(super) fn expand_one(&mut self, templates: &[&str], scope: &Scope) -> String {
        let template = self.draft.pick(templates);
        self.expand(template, scope)
    }

    fn fill(&mut self, hole: &str, scope: &mut Scope, names: &mut Vec<String>) -> String {
        let (head, role) = hole.split_once([':', ' ']).unwrap_or((hole, ""));
        if let Ok(number) = head.parse::<usize>() {
            names.resize_with(names.len().max(number), || self.draft.fresh("v"));
            let name = &names[number - 1];
            match role {
                "" => {}
                "loop" => scope.loops.push(name.clone()),
                kind => scope.add_constant(name, Type::named(kind)),
            }
            return name.clone();
        }
        match head {
            "lambda" => scope.enter_lambda(),
            "inner" => {
                scope.enter_lambda();
                scope.receivers = &[];
            }
            "returns" => scope.result = Some(Type::named(role)),
            _ => return self.fragment(hole, scope),
        }
        String::new()
    }

    fn fragment(&mut self, hole: &str, scope: &Scope) -> String {
        match hole {
            "block" => self.block(scope),
            "digit" => self.draft.below(10).to_string(),
            "index" if self.draft.one_in(10) => self.expand("(`int` % 6)", scope),
            "index" => self.draft.pick(&["0", "0", "1", "1", "2"]).into(),
            "word" => format!("{:?}", self.draft.pick(&WORDS)),
            "class" => format!("Node{}", self.draft.below(self.class_count)),
            _ => match hole.strip_prefix('=') {
                Some(kind) => self.place(Type::named(kind), scope),
                None => self.expression(Type::named(hole), scope),
            },
        }
    }

    fn place(&mut self, kind: Type, scope: &Scope) -> String {
        let places: Vec<_> = scope.variables.iter().filter(|it| it.kind == kind && it.is_assignable).collect();
        self.draft.pick(&places).name.clone()
    }
}
