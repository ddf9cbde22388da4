//! Which panes are on show.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pane {
    Program,
    Figure,
    Findings,
}

impl Pane {
    /// From left to right.
    pub(crate) const ALL: [Self; 3] = [Self::Program, Self::Figure, Self::Findings];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Program => "Program",
            Self::Figure => "Figure",
            Self::Findings => "Findings",
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Panes {
    /// Those that are not hidden. The one that was asked for last comes first.
    wanted: Vec<Pane>,
    /// The figure fills the window.
    pub(crate) is_filled: bool,
}

impl Default for Panes {
    fn default() -> Self {
        Self { wanted: vec![Pane::Program, Pane::Findings, Pane::Figure], is_filled: false }
    }
}

impl Panes {
    /// Those that a window with room for `most` shows, from left to right.
    pub(crate) fn shown(&self, most: usize) -> Vec<Pane> {
        let first = &self.wanted[..most.min(self.wanted.len())];
        Pane::ALL
            .into_iter()
            .filter(|pane| if self.is_filled { *pane == Pane::Figure } else { first.contains(pane) })
            .collect()
    }

    pub(super) fn show(&mut self, pane: Pane) {
        self.wanted.retain(|&other| other != pane);
        self.wanted.insert(0, pane);
        self.is_filled &= pane == Pane::Figure;
    }

    /// A pane that had no room stays away too, so that the others get the space.
    pub(super) fn hide(&mut self, pane: Pane, most: usize) {
        if self.wanted.len().min(most) > 1 {
            self.wanted.truncate(most);
            self.wanted.retain(|&other| other != pane);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Pane::{Figure, Findings, Program};
    use super::*;

    #[test]
    fn a_narrow_window_shows_the_panes_that_were_asked_for_last() {
        let mut panes = Panes::default();
        assert_eq!(panes.shown(2), [Program, Findings]);
        panes.show(Figure);
        panes.show(Findings);
        assert_eq!((panes.shown(1), panes.shown(2)), (vec![Findings], vec![Figure, Findings]));
    }

    #[test]
    fn the_last_pane_cannot_be_hidden() {
        let mut panes = Panes::default();
        panes.hide(Program, 2);
        panes.hide(Findings, 2);
        assert_eq!(panes.shown(3), [Findings]);
    }
}
