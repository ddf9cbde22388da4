use super::*;
use faultline_syntax::Dialect;

fn described(source: &str, dialect: Dialect) -> Vec<(Kind, u32, String)> {
    let parsed = Parsed::new(source, dialect, faultline_syntax::parse(source, dialect).0);
    mutations(&parsed.outline()).iter().map(|each| (each.kind, each.line, each.description(source))).collect()
}

#[test]
fn each_kind_of_slip_is_made() {
    let source = "int f(int a[], int n) {
        int s = 0;
        for (int i = 0; i < n && s < 9; i++)
            s = s - a[i];
        return n > 2 ? s : n;
    }";
    let found = described(source, Dialect::C);
    for (kind, line, description) in [
        (Kind::InitialValue, 2, "change `0` to `1`"),
        (Kind::Relational, 3, "change `i < n` to `i <= n`"),
        (Kind::Logical, 3, "change `i < n && s < 9` to `i < n || s < 9`"),
        (Kind::Term, 3, "change `i < n && s < 9` to `i < n`"),
        (Kind::Arithmetic, 3, "change `i++` to `i--`"),
        (Kind::Index, 4, "change `a[i]` to `a[i + 1]`"),
        (Kind::Order, 4, "change `s - a[i]` to `a[i] - s`"),
        (Kind::Variable, 4, "change `s - a[i]` to `n - a[i]`"),
        (Kind::Statement, 4, "remove `s = s - a[i];`"),
        (Kind::Constant, 5, "change `n > 2` to `n > 3`"),
        (Kind::Negation, 5, "change `n > 2` to `!(n > 2)`"),
        (Kind::Branch, 5, "change `n > 2 ? s : n` to `n > 2 ? n : s`"),
    ] {
        assert!(found.contains(&(kind, line, description.to_owned())), "{description} among {found:#?}");
    }
    assert!(found.iter().all(|(_, line, description)| *line != 5 || !description.contains('i')), "`i` is out of scope");
}

#[test]
fn the_specification_is_never_edited() {
    let source = "//@ ensures \\result > 0;
    int f(int x) {
        assert(x < 5);
        //@ assert x != 3;
        if (x == 4) { reach_error(); abort(); }
        return x + 1;
    }";
    let lines: Vec<_> = described(source, Dialect::C).iter().map(|(_, line, _)| *line).collect();
    assert!(!lines.is_empty() && lines.iter().all(|&line| line == 6), "{lines:?}");
}

#[test]
fn a_macro_is_edited_where_it_is_defined() {
    let found = described("#define LIMIT 6+1\nint f(int x) { return x < LIMIT; }", Dialect::C);
    assert!(found.contains(&(Kind::Term, 1, "change `6+1` to `6`".to_owned())), "{found:#?}");
}

#[test]
fn every_mutant_parses_and_differs() {
    let source =
        "class A { int f(int i, int j) { boolean b = !(i < j); if (b) i = (i)-0; else { j += -i; } return g(i, (j)); }
        int g(int a, int b) { while (true) { if (a % b == 0) break; a--; } return a; } }";
    let parsed = Parsed::new(source, Dialect::Java, faultline_syntax::parse(source, Dialect::Java).0);
    let mutants: Vec<_> = mutations(&parsed.outline()).iter().map(|each| each.apply(source)).collect();
    assert!(mutants.len() > 50);
    for mutant in mutants {
        assert_ne!(mutant, source);
        assert!(faultline_syntax::parse(&mutant, Dialect::Java).1.iter().all(|each| !each.is_error()), "{mutant}");
    }
}
