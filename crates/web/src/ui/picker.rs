//! A button that asks for files.

use super::Button;
use crate::browser::listed_files;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct PickerProps {
    pub(crate) label: AttrValue,
    pub(crate) on_pick: Callback<Vec<File>>,
    #[prop_or_default]
    pub(crate) multiple: bool,
    /// It asks for a folder, and gives all the files in it.
    #[prop_or_default]
    pub(crate) folder: bool,
    /// Without a border.
    #[prop_or_default]
    pub(crate) quiet: bool,
}

#[component]
pub(crate) fn Picker(PickerProps { label, on_pick, multiple, folder, quiet }: &PickerProps) -> Html {
    let input = use_node_ref();
    let target = input.clone();
    let onclick = move |()| drop(target.cast::<HtmlInputElement>().inspect(|input| input.click()));
    let onchange = on_pick.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = listed_files(input.files());
        // This lets the same file be chosen again.
        input.set_value("");
        files
    });
    html! {
        <>
            <Button {label} quiet={*quiet} {onclick} />
            <input type="file" hidden=true ref={input} multiple={*multiple} webkitdirectory={*folder} {onchange} />
        </>
    }
}
