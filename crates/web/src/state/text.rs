//! Edits of the user's texts.

use faultline_api::{Field, Fix, Request};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

/// Where the lines of a text went when it was edited. By default, none is left.
#[derive(Default)]
pub(crate) struct LineMap(Vec<DiffOp>);

impl LineMap {
    pub(super) fn between(old: &str, new: &str) -> Self {
        let (old, new): (Vec<_>, Vec<_>) = (old.split('\n').collect(), new.split('\n').collect());
        Self(capture_diff_slices(Algorithm::Myers, &old, &new))
    }

    /// A line keeps its identity if it is unchanged, or was edited while its neighbours were not.
    pub(crate) fn follow(&self, line: u32) -> Option<u32> {
        let index = line.checked_sub(1)? as usize;
        let (tag, old, new) = self.0.iter().map(DiffOp::as_tag_tuple).find(|(_, old, _)| old.contains(&index))?;
        let is_kept = tag == DiffTag::Equal || (old.len(), new.len()) == (1, 1);
        is_kept.then(|| (new.start + index - old.start + 1) as u32)
    }
}

/// Takes back the change from `before` to `after`, and keeps what has been typed since. It is `None` if the typing
/// went into the change itself.
pub(crate) fn undone(before: &str, after: &str, now: &str) -> Option<String> {
    let [before, after, mut now] = [before, after, now].map(|text| text.chars().collect::<Vec<_>>());
    let steps = |to: &[char]| capture_diff_slices(Algorithm::Myers, &after, to).into_iter().map(|op| op.as_tag_tuple());
    let untouched: Vec<_> = steps(&now).filter(|step| step.0 == DiffTag::Equal).collect();
    for (_, changed, original) in steps(&before).filter(|step| step.0 != DiffTag::Equal).rev() {
        let (_, was, is) = untouched.iter().find(|(_, was, _)| was.start <= changed.start && changed.end <= was.end)?;
        let start = is.start + changed.start - was.start;
        now.splice(start..start + changed.len(), before[original].iter().copied());
    }
    Some(now.into_iter().collect())
}

/// Applies a problem's cure to the text that the problem is about.
pub(crate) fn apply_fix(request: &mut Request, field: Field, fix: &Fix) {
    let text = match field {
        Field::Source => &mut request.source,
        Field::Entry => &mut request.entry,
        Field::Input => &mut request.input,
        Field::Tests => &mut request.tests,
        Field::Reference => &mut request.reference,
        Field::Supporting(index) if let Some(file) = request.supporting.get_mut(usize::from(index)) => &mut file.source,
        Field::Unwind | Field::Options | Field::Supporting(_) => return,
    };
    for edit in fix.edits.iter().rev() {
        let start = offset(text, edit.range.line, edit.range.column);
        let end = offset(text, edit.range.end_line, edit.range.end_column);
        text.replace_range(start..end.max(start), &edit.text);
    }
}

fn offset(text: &str, line: u32, column: u32) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1) as usize).map(str::len).sum();
    start + text[start..].chars().take(column.saturating_sub(1) as usize).map(char::len_utf8).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use faultline_api::{Edit, Range};

    fn followed(old: &str, new: &str) -> Vec<Option<u32>> {
        (1..=3).map(|line| LineMap::between(old, new).follow(line)).collect()
    }

    #[test]
    fn lines_follow_an_edit() {
        assert_eq!(followed("a\nb\nc", "a\nnew\nb\nc"), [Some(1), Some(3), Some(4)]);
        assert_eq!(followed("a\nb\nc", "a\nc"), [Some(1), None, Some(2)]);
        assert_eq!(followed("a\nb\nc", "a\nbb\nc"), [Some(1), Some(2), Some(3)]);
        assert_eq!(followed("a\nb\nc", "x\ny\nz"), [None, None, None]);
    }

    #[test]
    fn lines_between_two_insertions_follow_too() {
        assert_eq!(followed("a\nb\nc", "new\na\nb\nnewer\nc"), [Some(2), Some(3), Some(5)]);
    }

    #[test]
    fn undoing_keeps_what_was_typed_around_the_change() {
        let (before, after) = ("s = a - b;\nreturn s;", "s = a + b;\nreturn s;");
        assert_eq!(undone(before, after, "// é\ns = a + b; \nreturn s;").unwrap(), "// é\ns = a - b; \nreturn s;");
        assert_eq!(undone(before, after, "s = a * b;\nreturn s;"), None);
    }

    #[test]
    fn a_fix_counts_characters() {
        let quote =
            |column| Edit { range: Range { line: 2, column, end_line: 2, end_column: column + 1 }, text: "\"".into() };
        let mut request = Request { source: "é\n😀“a”;".into(), ..Request::default() };
        apply_fix(&mut request, Field::Source, &Fix { label: String::new(), edits: vec![quote(2), quote(4)] });
        assert_eq!(request.source, "é\n😀\"a\";");
    }
}
