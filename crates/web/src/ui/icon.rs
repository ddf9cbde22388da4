//! Icons, and the marks that keep meaning from resting on colour. All are drawn on a 16 by 16 grid.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Icon {
    Add,
    Close,
    Down,
    Download,
    Eye,
    First,
    Fit,
    Fold,
    Grow,
    Hide,
    Last,
    Next,
    Play,
    Previous,
    Projector,
    Share,
    Shrink,
    Stop,
    Subtract,
    Target,
    Theme,
}

impl Icon {
    pub(crate) fn html(self) -> Html {
        let outline = match self {
            Self::Add => "M8 3v10M3 8h10",
            Self::Close => "m4 4 8 8m0-8-8 8",
            Self::Down => "m4.5 6.5 3.5 3.5 3.5-3.5",
            Self::Download => "M8 2v8M5 7l3 3 3-3M3 13h10",
            Self::Eye => "M1.5 8Q8-.5 14.5 8 8 16.5 1.5 8ZM8 6.5a1.5 1.5 0 1 0 .01 0Z",
            Self::First => "M4 3.5v9m8-9L7.5 8l4.5 4.5",
            Self::Fit => "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
            Self::Fold => "m4.5 2.5 3.5 3.5 3.5-3.5m-7 11L8 10l3.5 3.5",
            Self::Grow => "M9.5 2.5h4v4m0-4L9 7M6.5 13.5h-4v-4m0 4L7 9",
            Self::Hide => "M2.5 3h11v10h-11ZM5.5 8h5",
            Self::Last => "M12 3.5v9m-8-9L8.5 8 4 12.5",
            Self::Next => "m6 3.5 4.5 4.5-4.5 4.5",
            Self::Play => "M5 3v10l8-5Z",
            Self::Previous => "m10 3.5-4.5 4.5 4.5 4.5",
            Self::Projector => "M1.5 2.5h13m-12 0v8h11v-8M8 10.5V12l-2.5 2M8 12l2.5 2",
            Self::Share => "M8 10V2M5 5l3-3 3 3M3 9v4.5h10V9",
            Self::Shrink => "M13 7H9V3m0 4 4.5-4.5M3 9h4v4m0-4-4.5 4.5",
            Self::Stop => "M4 4h8v8H4Z",
            Self::Subtract => "M3 8h10",
            Self::Target => "M8 4a4 4 0 1 0 .01 0ZM8 1.5v4m0 5v4M1.5 8h4m5 0h4",
            Self::Theme => "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7Z",
        };
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={outline} /></svg> }
    }
}

/// What a place means. It looks the same in the editor and in the findings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Path,
    Deviation,
    Mcs,
    Suspect,
    Trusted,
    Pass,
    Fail,
    Error,
    Warning,
}

impl Mark {
    /// Its class in the style sheets.
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Path => "is-path",
            Self::Deviation => "is-deviation",
            Self::Mcs => "is-mcs",
            Self::Suspect => "is-suspect",
            Self::Trusted => "is-trusted",
            Self::Pass => "is-pass",
            Self::Fail => "is-fail",
            Self::Error => "is-error",
            Self::Warning => "is-warning",
        }
    }

    pub(crate) fn outline(self) -> &'static str {
        match self {
            Self::Path => "M8 5.5a2.5 2.5 0 1 0 .01 0Z",
            Self::Deviation => "M8 2v5l-4 4v3M8 7l4 4v3",
            Self::Mcs | Self::Suspect => "m8 3.5 4.5 4.5-4.5 4.5L3.5 8Z",
            Self::Trusted => "M4 7.5h8V13H4Zm1.5 0V5.5a2.5 2.5 0 0 1 5 0v2",
            Self::Pass => "m3 8.5 3.5 3.5L13 4.5",
            Self::Fail => "m4 4 8 8m0-8-8 8",
            Self::Error => "M8 2a6 6 0 1 0 .01 0ZM8 5v3.5M8 11v.01",
            Self::Warning => "M8 2.5 14 13H2ZM8 7v2M8 11v.01",
        }
    }

    /// For the eye only: words beside it must say the same.
    pub(crate) fn html(self) -> Html {
        html! {
            <svg class={classes!("icon", "mark", self.class())} viewBox="0 0 16 16" aria-hidden="true">
                <path d={self.outline()} />
            </svg>
        }
    }
}
