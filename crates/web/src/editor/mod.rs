//! The program's editor: CodeMirror, behind the bridge in `www/editor`.

mod marks;

pub(crate) use marks::Marks;

use crate::state::{Look, Pointed, use_focus};
use faultline_api::Language;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    type Bridge;

    #[wasm_bindgen(constructor, js_class = Editor)]
    fn new(
        parent: &web_sys::Element,
        label: &str,
        placeholder: &str,
        text: &str,
        read_only: bool,
        tell: &Closure<dyn Fn(String, JsValue)>,
    ) -> Bridge;
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(this: &Bridge, text: &str);
    #[wasm_bindgen(method, js_name = setLanguage)]
    fn set_language(this: &Bridge, is_c: bool);
    #[wasm_bindgen(method, js_name = setMarks)]
    fn set_marks(this: &Bridge, json: &str);
    #[wasm_bindgen(method, js_name = setFocus)]
    fn set_focus(this: &Bridge, pointed: &[u32], step: Option<u32>);
    #[wasm_bindgen(method)]
    fn destroy(this: &Bridge);
}

#[derive(Clone, PartialEq, Properties)]
pub(crate) struct EditorProps {
    pub(crate) label: AttrValue,
    #[prop_or(AttrValue::Static("Paste a Java or C program, or drop a file."))]
    pub(crate) placeholder: AttrValue,
    /// A text that the user did not type becomes an edit that they can undo.
    pub(crate) text: AttrValue,
    pub(crate) language: Option<Language>,
    pub(crate) on_change: Callback<String>,
    /// `None` while there are none for this text: the old ones then move with the edits, and fade.
    pub(crate) marks: Option<Marks>,
    /// Told of a click beside a line.
    #[prop_or_default]
    pub(crate) on_line: Callback<u32>,
    /// Whether its lines light up with the graph and the findings.
    #[prop_or_default]
    pub(crate) linked: bool,
    #[prop_or_default]
    pub(crate) read_only: bool,
}

#[component]
pub(crate) fn Editor(props: &EditorProps) -> Html {
    let (node, focus) = (use_node_ref(), use_focus());
    let bridge = use_mut_ref(|| None::<Bridge>);
    let latest = use_mut_ref(|| props.clone());
    *latest.borrow_mut() = props.clone();

    let (mounted, dispatcher) = (bridge.clone(), focus.dispatcher());
    use_effect_with(node.clone(), move |node| {
        let EditorProps { label, placeholder, text, read_only, .. } = latest.borrow().clone();
        let tell = Closure::new(move |what: String, value: JsValue| {
            let props = latest.borrow().clone();
            let line = value.as_f64().map(|line| line as u32);
            match (what.as_str(), line) {
                ("change", _) => props.on_change.emit(value.as_string().unwrap_or_default()),
                ("line", Some(line)) => props.on_line.emit(line),
                ("point", _) if props.linked => {
                    dispatcher.dispatch(Look::Point(line.map_or(Pointed::Nothing, Pointed::Line)))
                }
                _ => {}
            }
        });
        *mounted.borrow_mut() =
            node.cast().map(|parent| Bridge::new(&parent, &label, &placeholder, &text, read_only, &tell));
        move || {
            mounted.take().inspect(Bridge::destroy);
            drop(tell);
        }
    });

    use_bridge(&bridge, props.text.clone(), |bridge, text| bridge.set_text(text));
    use_bridge(&bridge, props.language, |bridge, language| bridge.set_language(*language == Some(Language::C)));
    // The text is a dependency because an edit moves the marks, even if the new ones equal the old.
    use_bridge(&bridge, (props.marks.clone(), props.text.clone()), |bridge, (marks, _)| {
        if let Some(marks) = marks {
            bridge.set_marks(&serde_json::to_string(marks).expect("marks are plain data"));
        }
    });
    let lit = props.linked.then(|| (focus.pointed.lines(), focus.step.as_ref().map(|at| at.line)));
    use_bridge(&bridge, lit.unwrap_or_default(), |bridge, (pointed, step)| bridge.set_focus(pointed, *step));

    html! { <div class={classes!("editor", props.marks.is_none().then_some("outdated"))} ref={node} /> }
}

/// Sends a value over the bridge whenever it changes.
#[hook]
fn use_bridge<T>(bridge: &std::rc::Rc<std::cell::RefCell<Option<Bridge>>>, value: T, send: fn(&Bridge, &T))
where
    T: PartialEq + 'static,
{
    let bridge = bridge.clone();
    use_effect_with(value, move |value| {
        if let Some(bridge) = &*bridge.borrow() {
            send(bridge, value);
        }
    });
}
