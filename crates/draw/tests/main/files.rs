use crate::generate::{edge, node};
use faultline_api::{Arrangement, Graph, Group, Marks, Node, Occurrence};
use faultline_draw::{Theme, dot, layout, svg};

const MARKUP: &str = r#"<b a="1">&amp;"#;

fn one_node(node: Node) -> String {
    svg(&layout(&Graph { nodes: vec![node], ..Graph::default() }), Theme::Light)
}

/// The text of each element of a class.
fn texts(file: &str, class: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(file).unwrap();
    let elements = document.descendants().filter(|it| it.attribute("class") == Some(class));
    elements.map(|it| it.descendants().filter(|it| it.is_text()).filter_map(|it| it.text()).collect()).collect()
}

fn full_of_markup() -> Graph {
    Graph {
        title: MARKUP.to_owned(),
        arrangement: Arrangement::Flowchart,
        nodes: vec![Node { group: Some(0), ..node(MARKUP) }, node("a\0\u{1b}\\")],
        edges: vec![edge(0, 1, MARKUP)],
        groups: vec![Group { label: MARKUP.to_owned(), key: Some(MARKUP.to_owned()), ..Group::default() }],
        cut: Some(MARKUP.to_owned()),
        passes: false,
    }
}

#[test]
fn markup_stays_text_in_svg() {
    let file = svg(&layout(&full_of_markup()), Theme::Dark);
    assert!(!file.contains("<b "));
    assert_eq!(texts(&file, "figure-label"), [MARKUP, "a  \\"]);
    assert_eq!(texts(&file, "figure-edge-label"), [MARKUP]);
    assert_eq!(texts(&file, "figure-caption"), [MARKUP, MARKUP]);
}

#[test]
fn markup_stays_text_in_dot() {
    let file = dot(&full_of_markup());
    assert!(file.contains(r#"n0 -> n1 [label="<b a=\"1\">&amp;amp;"];"#), "{file}");
    assert!(file.contains(r#"n1 [label="a  \\", shape=box];"#), "{file}");
    assert!(file.contains("subgraph cluster_0 {"), "{file}");
}

#[test]
fn a_node_carries_its_line_and_state_and_the_legend_names_its_marks() {
    let marks = Marks { path: true, mcs: true, ..Marks::default() };
    let file =
        one_node(Node {
            at: Some(Occurrence { line: 9, ..Occurrence::default() }), marks, ..node("k₁₀ = k₉ + 2")
        });
    assert!(file.contains(r#"data-line="9" data-at="9" data-state="path mcs""#));
    assert_eq!(texts(&file, "figure-subscript"), ["10", "9"]);
    assert_eq!(texts(&file, "figure-caption"), ["failing path", "MCS"]);
    assert!(!file.contains("var(--"), "a token has no value in a file");
}

#[test]
fn a_long_label_breaks_before_connectives_and_then_ends() {
    let file = one_node(node(["alpha + beta < gamma"; 9].join(" ∧ ")));
    let lines = texts(&file, "figure-label");
    assert_eq!(lines[..2], ["alpha + beta < gamma", "∧ alpha + beta < gamma"]);
    assert!(lines.len() == 3 && lines[2].ends_with('…'), "{lines:?}");
    assert_eq!(texts(&one_node(node("x".repeat(100_000))), "figure-label"), ["x".repeat(35) + "…"]);
}

#[test]
fn a_file_has_the_colours_of_the_page() {
    let tokens = include_str!("../../../../www/styles/tokens.css");
    for (theme, switch) in [(Theme::Light, "--light"), (Theme::Dark, "--dark")] {
        let file = svg(&layout(&Graph::default()), theme);
        let colours: Vec<_> = file.match_indices('#').map(|(at, _)| &file[at..at + 7]).collect();
        assert!(!colours.is_empty());
        for colour in colours {
            assert!(tokens.contains(&format!("var({switch}, {colour})")), "{colour} is no token of the page");
        }
    }
}
