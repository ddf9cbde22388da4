//! Loops, labels and jumps.

use super::contract::Moment;
use super::{Lowered, Lowerer, refuse};
use crate::{BlockId, Check, Loop};
use crate::{SiteKind, Span, Terminator};
use faultline_syntax::ast::{self, LoopKind, Stmt, StmtKind};

/// A statement that `break` can leave.
pub(super) struct Target {
    pub(super) label: Option<String>,
    pub(super) after: BlockId,
    /// Where `continue` leads, in a loop.
    pub(super) next: Option<BlockId>,
    /// Whether a `break` without a label leaves it.
    pub(super) takes_break: bool,
}

/// The target of a `goto`.
pub(super) struct Label {
    block: BlockId,
    /// Its declaration, or until that is met its first use.
    span: Span,
    is_declared: bool,
    /// The loop that jumps back to it make.
    in_loops: Option<usize>,
}

impl Lowerer<'_> {
    pub(super) fn any_loop(&mut self, looped: &ast::Loop, label: Option<&str>, span: Span) {
        let mut walk = None;
        self.body.statement = looped.head;
        match &looped.kind {
            LoopKind::For { start: Some(start), .. } => self.statement(start),
            LoopKind::ForEach { array, .. } => {
                let started = self.start_walk(array);
                let Some(started) = self.report(started) else { return };
                walk = Some(started);
            }
            _ => {}
        }
        let [header, next, after] = [(); 3].map(|()| self.body.block());
        let entry = Moment { block: self.body.current, is_at_start: false, position: looped.body.span.start };
        self.body.open_loops.push([entry, Moment { block: header, is_at_start: true, ..entry }]);
        self.body.start(header);
        let start = self.body.mark();
        for invariant in &looped.invariants {
            let checked = self.commented_check(Check::LoopInvariant, &invariant.condition, invariant.span);
            self.report(checked);
        }
        let variants = self.remember_variants(&looped.variants);
        let mut test = match (&looped.kind, &walk) {
            (LoopKind::While(condition) | LoopKind::For { condition: Some(condition), .. }, _) => {
                Some(self.branch(SiteKind::LoopTest, condition, after))
            }
            (LoopKind::ForEach { variable, .. }, Some(walk)) => {
                Some(self.test_walk(walk, variable, looped.head, after))
            }
            _ => None,
        };
        let body = self.body.current;
        self.check_variants_at_start(&variants);
        self.body.targets.push(Target { label: label.map(str::to_owned), after, next: Some(next), takes_break: true });
        self.substatement(&looped.body);
        self.body.targets.pop();
        self.body.start(next);
        match (&looped.kind, &walk) {
            (LoopKind::DoWhile(condition), _) => {
                let (site, condition) = self.test(SiteKind::LoopTest, condition);
                if looped.variants.is_empty() && looped.frames.is_empty() {
                    self.body.end(Terminator::Branch { site, condition, then: header, otherwise: after });
                } else {
                    self.branch_on(site, condition, after);
                }
                test = Some(site);
            }
            (LoopKind::For { step: Some(step), .. }, _) => {
                (self.body.site, self.body.statement) = (None, step.span);
                let stepped = self.effect(step);
                self.report(stepped);
            }
            (_, Some(walk)) => self.step_walk(walk, looped.head),
            _ => {}
        }
        self.check_variants_at_end(&variants);
        self.loop_frame(looped, span, entry, start);
        self.body.open_loops.pop();
        // Without a test, this jump may be all that counts towards the limit on steps.
        let site = test.is_none().then(|| self.site(SiteKind::Jump, looped.head));
        self.body.end(Terminator::Jump { site, target: header });
        self.body.loops.push(Loop {
            parent: None,
            header,
            body,
            last: self.body.current,
            test,
            is_statement: true,
            span,
        });
        self.body.start(after);
    }

    pub(super) fn break_or_continue(&mut self, label: Option<&ast::Name>, continues: bool, span: Span) -> Lowered<()> {
        let target = self.body.targets.iter().enumerate().rev().find_map(|(position, target)| {
            let is_meant = label.map_or(target.takes_break, |label| target.label.as_ref() == Some(&label.text));
            if continues { target.next } else { Some(target.after) }.filter(|_| is_meant).zip(Some(position))
        });
        let Some((target, position)) = target else {
            return match label {
                Some(label) => refuse(label.span, format!("No loop around this has the label `{}`.", label.text)),
                None if continues => refuse(span, "`continue` belongs inside a loop."),
                None => refuse(span, "`break` belongs inside a loop or a `switch`."),
            };
        };
        let site = Some(self.site(SiteKind::Jump, span));
        self.leave_through_finally(Terminator::Jump { site, target }, Some(position));
        Ok(())
    }

    pub(super) fn labeled(&mut self, name: &ast::Name, statement: &Stmt) -> Lowered<()> {
        if self.is_java() {
            self.java_labeled(name, statement);
            return Ok(());
        }
        let was_used = self.body.labels.contains_key(&name.text);
        let label = self.label(name);
        if label.is_declared {
            return refuse(name.span, format!("The label `{}` is declared twice.", name.text));
        }
        (label.is_declared, label.span) = (true, name.span);
        let (block, first_use) = (label.block, if was_used { 0 } else { usize::MAX });
        self.declare_early(first_use);
        self.start_labeled(name, block);
        self.statement(statement);
        Ok(())
    }

    fn start_labeled(&mut self, name: &ast::Name, block: BlockId) {
        self.body.start(block);
        self.body.moments.insert(name.text.clone(), Moment { block, is_at_start: true, position: name.span.start });
    }

    fn java_labeled(&mut self, name: &ast::Name, statement: &Stmt) {
        let block = self.body.block();
        self.start_labeled(name, block);
        if let StmtKind::Loop(looped) = &statement.kind {
            return self.block(statement.span, |this| this.any_loop(looped, Some(&name.text), statement.span));
        }
        let after = self.body.block();
        self.body.targets.push(Target { label: Some(name.text.clone()), after, next: None, takes_break: false });
        self.statement(statement);
        self.body.targets.pop();
        self.body.start(after);
    }

    /// C lets a jump pass over the declaration of an object, so those from `first` on are also made on entry.
    pub(super) fn declare_early(&mut self, first: usize) {
        let body = &mut self.body;
        let passed = body.objects.split_off(first.min(body.objects.len()));
        body.drafts[body.order[0]].instrs.extend(passed);
    }

    fn label(&mut self, name: &ast::Name) -> &mut Label {
        let body = &mut self.body;
        body.labels.entry(name.text.clone()).or_insert_with(|| Label {
            block: body.drafts.push(Default::default()),
            span: name.span,
            is_declared: false,
            in_loops: None,
        })
    }

    pub(super) fn goto(&mut self, name: &ast::Name, span: Span) {
        let (last, unused) = (self.body.current, self.body.loops.len());
        let label = self.label(name);
        let header = label.block;
        if label.is_declared {
            let looped = Loop {
                parent: None,
                header,
                body: header,
                last,
                test: None,
                is_statement: false,
                span: label.span.to(span),
            };
            match *label.in_loops.get_or_insert(unused) {
                index if index == unused => self.body.loops.push(looped),
                index => self.body.loops[index] = looped,
            }
        }
        let site = Some(self.site(SiteKind::Jump, span));
        self.body.leave(Terminator::Jump { site, target: header });
    }

    pub(super) fn check_labels(&self) -> Lowered<()> {
        let labels = &self.body.labels;
        let Some((name, label)) = labels.iter().find(|(_, label)| !label.is_declared) else { return Ok(()) };
        let declared = labels.iter().filter(|(_, label)| label.is_declared).map(|(name, _)| name.as_str());
        Err(self.unknown(format!("This function has no label `{name}`."), name, label.span, declared))
    }
}
