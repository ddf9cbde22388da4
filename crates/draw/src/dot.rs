//! Writes a graph in Graphviz's DOT language.

use faultline_api::{Arrangement, Graph, Marks, Shape};

/// The graph with its groups as clusters. The paths are bold, and findings are named in the labels.
pub fn dot(graph: &Graph) -> String {
    let mut lines = vec![format!("digraph {} {{", quoted(&graph.title)), "  node [fontname=monospace];".to_owned()];
    // A cluster may be opened again and again, so each node names all of those around it.
    for (index, node) in graph.nodes.iter().enumerate() {
        let (shape, style) = match node.shape {
            Shape::Box => ("box", ""),
            Shape::Condition => ("hexagon", ""),
            Shape::Rounded => ("box", ", style=rounded"),
            Shape::Stack => ("box3d", ""),
            Shape::Ellipsis => ("plaintext", ""),
        };
        let line = node.at.as_ref().map(|at| format!("{at}: ")).unwrap_or_default();
        let signs = [(node.marks.deviated, " (deviated)"), (node.marks.mcs, " ◆"), (node.marks.failed, " ✗")];
        let signs: String = signs.into_iter().filter_map(|(set, sign)| set.then_some(sign)).collect();
        let label = quoted(&format!("{line}{}{signs}", node.label));
        let mut text = format!("n{index} [label={label}, shape={shape}{style}{}];", weight(node.marks));
        let mut inner = graph.groups.len();
        let mut around = node.group;
        while let Some(group) = around.filter(|&group| group < inner) {
            text = format!("subgraph cluster_{group} {{ label={}; {text} }}", quoted(&graph.groups[group].label));
            (inner, around) = (group, graph.groups[group].parent);
        }
        lines.push(format!("  {text}"));
    }
    for edge in &graph.edges {
        let style = match graph.arrangement {
            Arrangement::Machine if edge.marks.detour => ", style=dotted",
            Arrangement::Machine if edge.marks.idle => ", style=dashed",
            _ if edge.marks.detour && !edge.marks.path => ", style=dashed",
            _ => "",
        };
        let (label, weight) = (quoted(&edge.label), weight(edge.marks));
        lines.push(format!("  n{} -> n{} [label={label}{style}{weight}];", edge.from, edge.to));
    }
    lines.join("\n") + "\n}\n"
}

fn weight(marks: Marks) -> &'static str {
    if marks.path || marks.detour { ", penwidth=2" } else { "" }
}

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', r"\n");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}
