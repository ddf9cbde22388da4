//! Keeps the tree shallow and small enough for the passes that recurse on it.
//!
//! A tree grows downwards when the parser recurses, and upwards when a loop wraps what it has read
//! in a new node, as in `a + b + c`. Both are counted.

use super::{Failed, Parsed, Parser};
use crate::token::Token;
use crate::{Diagnostic, MAX_DEPTH, MAX_NESTING};

/// How many tokens' worth of tree may be made by copying a `typedef`'s type or the middle of `a < b < c`.
const MAX_COPIED_TOKENS: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Gauge {
    /// Brackets and statements that are open.
    nesting: usize,
    /// Nodes above the one being read.
    depth: usize,
    /// The depth of the deepest leaf in the subtree being measured.
    deepest: usize,
    read: usize,
    copied: usize,
}

impl Gauge {
    pub(super) fn count(&mut self, token: &Token) {
        self.read += 1 + token.text.len() / 16;
    }
}

/// What it costs to put a copy of a subtree somewhere else.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    tokens: usize,
    height: usize,
}

impl Size {
    pub(super) fn plus(self, other: Size) -> Size {
        Size { tokens: self.tokens + other.tokens, height: self.height.max(other.height) }
    }
}

impl Parser<'_> {
    /// Reads something that the programmer sees as nested: inside brackets, or under a statement.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.gauge.nesting == MAX_NESTING {
            return Err(self.too_nested());
        }
        self.gauge.nesting += 1;
        let outcome = self.child(read);
        self.gauge.nesting -= 1;
        outcome
    }

    /// Reads a child of the current node.
    pub(super) fn child<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach(self.gauge.depth + 1)?;
        self.gauge.depth += 1;
        let outcome = read(self);
        self.gauge.depth -= 1;
        outcome
    }

    /// Reads a subtree, within which [`Self::wrap`] may be called.
    pub(super) fn measured<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<(T, Size)> {
        let outer_deepest = std::mem::replace(&mut self.gauge.deepest, self.gauge.depth);
        let before = self.gauge.read + self.gauge.copied;
        let outcome = read(self);
        let tokens = self.gauge.read + self.gauge.copied - before;
        let size = Size { tokens, height: self.gauge.deepest - self.gauge.depth };
        self.gauge.deepest = self.gauge.deepest.max(outer_deepest);
        outcome.map(|tree| (tree, size))
    }

    /// Accounts for a new node on top of the subtree being measured.
    pub(super) fn wrap(&mut self) -> Parsed<()> {
        self.reach(self.gauge.deepest + 1)
    }

    /// Accounts for a copy of a subtree, placed here.
    pub(super) fn copy(&mut self, size: Size) -> Parsed<()> {
        self.gauge.copied += size.tokens;
        if self.gauge.copied > MAX_COPIED_TOKENS {
            let message = "Written out in full, the types and comparisons are over the limit of 1 million tokens.";
            return Err(self.refuse(message.into(), "Make them simpler."));
        }
        self.reach(self.gauge.depth + size.height)
    }

    fn reach(&mut self, depth: usize) -> Parsed<()> {
        if depth > MAX_DEPTH {
            let message = format!("The nesting of operators and statements here is over the limit of {MAX_DEPTH}.");
            return Err(self.refuse(message, "Split the expression, and keep its parts in variables."));
        }
        self.gauge.deepest = self.gauge.deepest.max(depth);
        Ok(())
    }

    fn too_nested(&mut self) -> Failed {
        let message = format!("The nesting here is deeper than the limit of {MAX_NESTING}.");
        self.refuse(message, "Move the inner part into a function or a variable of its own.")
    }

    /// Reports a limit, past which nothing is read.
    pub(super) fn refuse(&mut self, message: String, help: &str) -> Failed {
        self.report(Diagnostic::error(self.peek().span, message).with_help(help));
        self.give_up();
        Failed
    }
}
