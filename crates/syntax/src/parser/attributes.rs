//! gcc's `__attribute__((...))` and `__extension__`, which can stand almost anywhere.

use crate::Diagnostic;
use crate::token::Token;

/// Removes them. Most make no difference to a run: of the others, `mode` is obeyed, and the rest get a warning.
pub(super) fn remove<'s>(tokens: Vec<Token<'s>>, diagnostics: &mut Vec<Diagnostic>) -> Vec<Token<'s>> {
    if !tokens.iter().any(|token| token.text.starts_with("__")) {
        return tokens;
    }
    let (mut kept, mut open) = (Vec::new(), None::<usize>);
    for token in tokens {
        open = match (open, &*token.text) {
            (None, "__extension__") => None,
            (None, "__attribute__" | "__attribute") => Some(0),
            (Some(depth), "(") => Some(depth + 1),
            (None | Some(0), _) | (_, ";") => {
                kept.push(token);
                None
            }
            (Some(depth), ")") => Some(depth - 1).filter(|&depth| depth > 0),
            (Some(2), _) if matters(&token.text) => {
                let message = format!("gcc obeys the attribute {}, and Faultline ignores it.", token.describe());
                diagnostics.push(Diagnostic::difference(token.span, message));
                open
            }
            (Some(3), mode) => {
                resize(&mut kept, mode);
                open
            }
            (inside, _) => inside,
        };
    }
    kept
}

/// The standard headers spell theirs `__aligned__`, on types that programs do not use.
fn matters(name: &str) -> bool {
    name == "aligned"
        || matches!(name.trim_matches('_'), "constructor" | "destructor" | "cleanup" | "packed" | "vector_size")
}

/// Older headers define `int8_t` and its kin as in `typedef int int8_t __attribute__((__mode__(__QI__)))`.
fn resize(kept: &mut Vec<Token>, mode: &str) {
    let words: &[&str] = match mode.trim_matches('_') {
        "QI" => &["char"],
        "HI" => &["short"],
        "DI" => &["long", "long"],
        "word" => &["long"],
        _ => return,
    };
    if let [.., int, _name] = &kept[..]
        && int.is("int")
    {
        let (int, place) = (int.clone(), kept.len() - 2);
        kept.splice(place..=place, words.iter().map(|&word| Token { text: word.into(), ..int.clone() }));
    }
}
