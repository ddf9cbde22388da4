//! Methods of the library that the program may not call, and that claims about it will.

use super::methods::Code;
use crate::ClassId;
use crate::lower::Lowerer;
use crate::lower::types::Ty;

impl Lowerer<'_> {
    /// Asks for the methods of these names, of strings and of each collection that the program has come to know.
    pub(in crate::lower) fn reach_spare_methods(&mut self, names: &[String]) {
        let mut classes: Vec<_> = self.program.classes.keys().collect();
        classes.retain(|&class| class == ClassId::STRING || self.holds(&Ty::of(class)).is_some());
        for (class, name) in classes.into_iter().flat_map(|class| names.iter().map(move |name| (class, name))) {
            for id in self.methods_of(class, name) {
                let method = self.method(id);
                if method.takes_object && method.result.number().is_some() && method.code != Code::Refused {
                    _ = self.function_for(id, &Ty::of(class));
                }
            }
        }
        self.reach_overriders();
    }
}
