//! How a view reads and changes the options of its technique.

use crate::state::App;
use faultline_api as api;
use faultline_api::{Request, Technique};
use yew::Callback;

/// What one variant of [`Technique`] holds. A request for another technique has none, and is left as it is.
pub(super) trait Options: Sized + 'static {
    fn of(request: &Request) -> Option<&Self>;

    fn change(request: &mut Request, how: impl FnOnce(&mut Self));

    /// For a field that is typed in, so the analysis waits for a pause.
    fn setter<T: 'static>(app: &App, set: impl Fn(&mut Self, T) + 'static) -> Callback<T> {
        app.on_typing(move |request, value| Self::change(request, |options| set(options, value)))
    }

    /// For a switch or a choice, so the analysis starts at once.
    fn chooser<T: 'static>(app: &App, set: impl Fn(&mut Self, T) + 'static) -> Callback<T> {
        app.on(move |request, value| Self::change(request, |options| set(options, value)))
    }
}

macro_rules! options {
    ($($variant:ident: $options:ident,)*) => {$(
        impl Options for api::$options {
            fn of(request: &Request) -> Option<&Self> {
                if let Technique::$variant(options) = &request.technique { Some(options) } else { None }
            }

            fn change(request: &mut Request, how: impl FnOnce(&mut Self)) {
                if let Technique::$variant(options) = &mut request.technique {
                    how(options);
                }
            }
        }
    )*};
}

options! {
    BugAssist: BugAssistOptions,
    Compare: CompareOptions,
    Cover: CoverOptions,
    Debug: DebugOptions,
    Experiment: ExperimentOptions,
    Invariants: InvariantOptions,
    Locate: LocateOptions,
    Mutation: MutationOptions,
    Oracles: OracleOptions,
    Plant: PlantOptions,
    Races: RaceOptions,
    Rank: RankOptions,
    Shrink: ShrinkOptions,
    Slice: SliceOptions,
    States: StatesOptions,
}
