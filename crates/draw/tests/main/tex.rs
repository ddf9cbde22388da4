use crate::generate::{self, node};
use faultline_api::table::{Cell, Table};
use faultline_api::{Arrangement, Graph, Marks, Node};
use faultline_draw::{latex, layout, tikz};
use std::process::Command;

const AWKWARD: &str = r#"\input{x} %$#&_^~ }{ [*] <<"a">> -- ^^M é ð 字 😀 k₁ ≤ ¬∀ …"#;

/// Compiles a file on its own, and inside a document. It gives up quietly where there is no LaTeX.
#[track_caller]
fn assert_compiles(name: &str, file: &str) {
    if Command::new("pdflatex").arg("--version").output().is_err() {
        return eprintln!("NOT TESTED: that {name}.tex compiles, since LaTeX is not installed");
    }
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("tex-{name}"));
    std::fs::create_dir_all(&folder).unwrap();
    let around = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{alone}\input{alone}\end{document}";
    for (stem, text) in [("alone", file), ("around", around)] {
        std::fs::write(folder.join(format!("{stem}.tex")), text).unwrap();
        let run = Command::new("pdflatex")
            .args(["-halt-on-error", "-interaction=nonstopmode", stem])
            .current_dir(&folder)
            .output();
        let log = String::from_utf8_lossy(&run.unwrap().stdout).into_owned();
        assert!(log.contains("Output written") && !log.contains("\n! "), "{name}, {stem}: {log}");
    }
}

#[test]
fn a_users_text_stays_text_in_tikz() {
    let mut graph = generate::program(4);
    let marks = Marks { path: true, detour: true, mcs: true, failed: true, ..Marks::default() };
    for part in AWKWARD.split(' ').collect::<Vec<_>>().chunks(4) {
        graph.nodes.push(Node { marks, value: part.concat(), corrected: part.concat(), ..node(part.join(" ")) });
    }
    let file = tikz(&layout(&graph));
    assert!(file.contains(r"{\char92}input{\char123}x{\char125}") && !file.contains(r"\input{x}"), "{file}");
    assert!(file.contains(r"k\textsubscript{1}") && file.contains(r"$\le$"));
    assert_compiles("graph", &file);
}

#[test]
fn a_machine_and_a_very_tall_graph_compile() {
    let edges = (0..21).map(|index| generate::edge(index % 7, (index % 7 + 1 + index / 7) % 7, "call")).collect();
    let ring =
        Graph { arrangement: Arrangement::Machine, nodes: vec![node("S\n{a, b}"); 7], edges, ..Graph::default() };
    let ring = tikz(&layout(&ring));
    assert_eq!(ring.matches(".. controls").count(), 21);
    assert_compiles("ring", &ring);
    let edges = (1..400).map(|to| generate::edge(to - 1, to, "")).collect();
    assert_compiles("tall", &tikz(&layout(&Graph { nodes: vec![node("x\ny\nz"); 400], edges, ..Graph::default() })));
}

#[test]
fn a_users_text_stays_text_in_a_table() {
    let cell = |is_code| Cell { lines: vec![AWKWARD.to_owned(), "[1] *".to_owned()], is_code };
    let table = Table {
        title: AWKWARD.to_owned(),
        headings: vec!["[a]".to_owned(), AWKWARD.to_owned()],
        rows: vec![vec![cell(true), cell(false)]; 200],
        note: AWKWARD.to_owned(),
    };
    let file = latex(&[table.clone(), table]);
    assert!(!file.contains(r"\input{x}") && file.contains("50 more rows are left out"));
    assert_compiles("table", &file);
}
