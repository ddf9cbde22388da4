//! Words the caveats for what `Shapes` assumes about the inputs although the program does not say it.

use super::inner::Inner;
use super::{Linked, Role, Shapes, sharing, usage};
use crate::base::parameters::extent::Source;
use crate::base::session::Session;
use crate::base::words::listed;
use faultline_api::{Caveat, CaveatKind};
use faultline_ir::{Scalar, Type};
use indexmap::{IndexMap, IndexSet};

impl Shapes {
    pub(crate) fn assumptions(&self, session: &Session) -> Vec<Caveat> {
        let inner = Inner::of(self, session);
        let lengths = self.guessed_lengths().into_iter().chain(self.strings(&inner)).chain(self.lengths_of_fields());
        let references = fixed_pointers(inner)
            .into_iter()
            .chain(self.separate_nodes())
            .chain(self.unshared(session))
            .chain(self.own_arrays())
            .chain(self.object_assumptions(session));
        let lengths = lengths.map(|text| Caveat::new(CaveatKind::Lengths, text));
        lengths.chain(references.map(|text| Caveat::new(CaveatKind::References, text))).collect()
    }

    fn separate_nodes(&self) -> impl Iterator<Item = String> {
        self.parameters.iter().enumerate().filter_map(|(index, parameter)| {
            let (linked, _) = parameter.linked.as_ref()?;
            let what = if linked.is_tree() { "binary trees" } else { "lists" };
            let back = match &linked.backward_names[..] {
                [] => String::new(),
                names => format!(" {} is taken to point back.", and(names.iter().map(|name| format!("`{name}`")))),
            };
            Some(format!(
                "Only {what} without a cycle were tried for {}, and none with a shared node.{back}",
                self.name(index)
            ))
        })
    }

    fn lengths_of_fields(&self) -> impl Iterator<Item = String> {
        let fixed = self.fixed_fields.iter().map(|(name, length)| {
            format!("The field `{name}` is taken to keep the {length} elements that it is made with.")
        });
        let names = self.growing_fields.iter().map(|it| and(it.0.iter().map(|name| format!("`{name}`"))));
        fixed.chain(names.map(|names| {
            format!("Wherever an object has {names}, only one length was tried at a time, and never null.")
        }))
    }

    fn own_arrays(&self) -> Option<String> {
        let arrays = self.fields.iter().filter(|field| matches!(field.ty, Type::Pointer(_)));
        let names: Vec<_> = arrays.map(|field| format!("`{}`", field.name)).collect();
        let what = if self.pointers_are_addresses {
            "a pointer to one value"
        } else if self.fields.iter().any(|it| matches!(&it.ty, Type::Pointer(to) if to.scalar().is_none())) {
            "an object"
        } else {
            "an array"
        };
        let lists = self.fields.iter().any(|field| Linked::within(&field.ty, 2).is_some());
        let nodes = if lists { " A list or a tree in a global has one node." } else { "" };
        let own = (!names.is_empty())
            .then(|| format!("Only {what} that is neither null nor shared was tried for {}.", and(names)));
        Some(format!("{}{nodes}", own.unwrap_or_default()).trim_start().to_owned()).filter(|text| !text.is_empty())
    }

    fn name(&self, index: usize) -> String {
        format!("`{}`", self.parameters[index].name)
    }

    fn guessed_lengths(&self) -> Vec<String> {
        let mut measured: IndexMap<usize, Vec<String>> = IndexMap::new();
        for (index, array) in self.arrays() {
            let guessed = array.extent.as_ref().filter(|extent| extent.source == Source::Inferred);
            if let Some((Some(count), _)) = guessed.and_then(|extent| extent.count.linear()) {
                measured.entry(count).or_default().push(self.name(index));
            }
            if let Some(count) = array.rows.and_then(|rows| rows.count).filter(|_| self.has_row_pointers(index)) {
                measured.entry(count).or_default().push(format!("each row of {}", self.name(index)));
            }
        }
        let sentence = |(count, arrays): (usize, Vec<String>)| {
            format!("{} is taken for the length of {}, as it bounds the indices.", self.name(count), and(arrays))
        };
        measured.into_iter().map(sentence).collect()
    }

    fn has_row_pointers(&self, index: usize) -> bool {
        matches!(&self.parameters[index].ty, Type::Pointer(row) if matches!(**row, Type::Pointer(_)))
    }

    fn strings(&self, inner: &Inner) -> Option<String> {
        let string = |(index, array): (usize, &super::Array)| match &self.parameters[index].ty {
            Type::Pointer(row) if matches!(&**row, Type::Pointer(cell) if self.is_text(cell)) => {
                Some(format!("each row of {}", self.name(index)))
            }
            _ => array.is_string.then(|| self.name(index)),
        };
        let strings: Vec<_> = self.arrays().filter_map(string).chain(inner.texts.iter().cloned()).collect();
        (!strings.is_empty()).then(|| format!("A 0 is taken to end {}.", and(strings)))
    }

    /// Names the ways of sharing memory that are not searched. It says nothing if sharing could not change a run.
    fn unshared(&self, session: &Session) -> Option<String> {
        let (program, function) = (session.program, session.function());
        let is_array = |index: usize| match &self.parameters[index].role {
            Role::Array(array) => array.length.dimension.is_some() || array.length.least > 1 || array.is_string,
            _ => false,
        };
        let pairs = sharing::may_overlap(program, function).into_iter();
        let pairs =
            pairs.filter(|&(first, second)| self.pointers_are_addresses && (is_array(first) || is_array(second)));
        let overlapping: IndexSet<_> = pairs.flat_map(<[_; 2]>::from).map(|index| self.name(index)).collect();
        let some = if overlapping.len() > 2 { "two of " } else { "" };
        let mut ways = IndexSet::new();
        ways.extend((!overlapping.is_empty()).then(|| format!("{some}{} overlap in part", and(overlapping))));
        let references = function.references.iter().filter(|reference| !reference.restrict);
        let references: Vec<_> = references.map(|reference| &function.locals[reference.parameter]).collect();
        for local in &references {
            let Type::Pointer(element) = &local.ty else { continue };
            if let Type::Pointer(_) = **element
                && self.arrays().any(|(index, _)| self.parameters[index].name == local.name)
            {
                ways.insert(format!("a row of `{}` is also another row or argument", local.name));
            }
            let others = references.iter().filter(|other| self.pointers_are_addresses && other.ty != local.ty);
            for other in others.filter(|other| matches!(&other.ty, Type::Pointer(it) if holds(it, element))) {
                ways.insert(format!("`{}` points into `{}`", local.name, other.name));
            }
            let mut globals = program.globals.values().filter(|global| global.is_variable);
            let shared = if self.pointers_are_addresses { element } else { &local.ty };
            if globals.any(|global| holds(&global.ty, shared)) {
                let global = if self.pointers_are_addresses { "a global" } else { "a field" };
                ways.insert(format!("`{}` shares memory with {global}", local.name));
            }
        }
        let ways = Vec::from_iter(ways);
        (!ways.is_empty() && usage::can_tell_sharing(program, function))
            .then(|| format!("No input was tried in which {}.", listed(&ways, "or")))
    }
}

/// Whether a value of one type is, has or leads to a value of another. C also lets a character lie in any number, and
/// an integer be read with the other sign (C11 6.5p7).
///
/// It recurses once for each level of the type.
fn holds(whole: &Type, part: &Type) -> bool {
    match whole {
        _ if whole == part => *part != Type::Void,
        Type::Number(own) | Type::Char(own) => match (*own, part) {
            (_, Type::Number(Scalar::Int { bits: 8, .. }) | Type::Char(Scalar::Int { bits: 8, .. })) => true,
            (Scalar::Int { bits, .. }, &Type::Number(Scalar::Int { bits: other, .. })) => bits == other,
            _ => false,
        },
        Type::Pointer(element) | Type::Array(element, _) => holds(element, part),
        Type::Struct(layout) => layout.fields.iter().any(|field| holds(&field.ty, part)),
        _ => false,
    }
}

fn fixed_pointers(Inner { null, single, ends, alike, .. }: Inner) -> Vec<String> {
    let sentence = |names: IndexSet<String>, before: &str, after: &str| {
        (!names.is_empty()).then(|| format!("{before}{}{after}", and(names)))
    };
    let sentences = [
        sentence(null, "Only null was tried for ", "."),
        sentence(single, "Only a pointer to one value of its own was tried for ", "."),
        sentence(ends, "Only the last node of the list beside it was tried for ", "."),
        sentence(alike, "The lists or trees within ", " were only tried with one shape for all."),
    ];
    sentences.into_iter().flatten().collect()
}

fn and(names: impl IntoIterator<Item = String>) -> String {
    listed(&Vec::from_iter(names), "and")
}
