//! The control-flow graph as it is written: loops are cycles, and each function that can be called has a frame.

use super::sheet::{Sheet, Tail};
use crate::base::session::Session;
use crate::services::steps::is_statement;
use cranelift_entity::SecondaryMap;
use faultline_api::{Graph, Group, Marks, Node, Shape};
use faultline_exec::{ContextId, Occurrence};
use faultline_ir::{Block, BlockId, FuncId, Function, Instr, Role, SiteId, SiteKind, Terminator};

pub(super) fn graph(session: &Session) -> Graph {
    let functions = &session.program.functions;
    let mut sheet = Sheet::new(format!("The control-flow graph of {}", functions[session.entry].name));
    let mut called = vec![session.entry];
    let mut next = 0;
    while let Some(&function) = called.get(next) {
        for instr in functions[function].instrs() {
            let reached = match *instr {
                Instr::Call { callee, .. } => [callee].into(),
                Instr::Library { routine, .. } => session.program.called_from([routine]),
                _ => continue,
            };
            let is_new = |id: &FuncId| functions[*id].role != Role::Library && !called.contains(id);
            let new: Vec<_> = reached.into_iter().filter(is_new).collect();
            called.extend(new);
        }
        next += 1;
    }
    for &function in &called {
        let mut group = None;
        if called.len() > 1 {
            group = Some(sheet.graph.groups.len());
            sheet.graph.groups.push(Group { label: functions[function].name.clone(), ..Group::default() });
        }
        Chart { session, sheet: &mut sheet, group }.function(function);
        if sheet.graph.cut.is_some() {
            break;
        }
    }
    sheet.finish()
}

struct Chart<'a> {
    session: &'a Session<'a>,
    sheet: &'a mut Sheet,
    group: Option<usize>,
}

impl Chart<'_> {
    fn function(&mut self, id: FuncId) {
        let function = &self.session.program.functions[id];
        let written = function.parameters.iter().filter(|&&it| !function.is_this(it));
        let parameters: Vec<_> = written.map(|&it| function.locals[it].name.as_str()).collect();
        let mut tails =
            self.add(None, format!("{}({})", function.name, parameters.join(", ")), Shape::Rounded, Vec::new());
        for clause in &function.requires {
            tails = self.site(clause.site, Shape::Rounded, tails);
        }
        let mut arriving = SecondaryMap::<BlockId, Vec<Tail>>::new();
        arriving[BlockId::from_u32(0)] = tails;
        // The first node at or after each block, which is where an edge back to a loop's header leads.
        let mut first_nodes = SecondaryMap::<BlockId, usize>::new();
        let mut returning = Vec::new();
        for (id, block) in &function.blocks {
            let tails = std::mem::take(&mut arriving[id]);
            first_nodes[id] = self.sheet.graph.nodes.len();
            if self.sheet.is_full() {
                let waiting = arriving.values().flatten().cloned();
                return self.sheet.cut_short(tails.into_iter().chain(waiting).chain(returning).collect(), self.group);
            } else if tails.is_empty() {
                continue;
            }
            for (target, tails) in self.block(function, block, tails) {
                match target {
                    None => returning.extend(tails),
                    Some(target) if target > id => arriving[target].extend(tails),
                    Some(header) if first_nodes[header] < self.sheet.graph.nodes.len() => {
                        for tail in tails {
                            self.sheet.connect(tail, first_nodes[header]);
                        }
                    }
                    Some(_) => {
                        self.add(None, "loops for ever".to_owned(), Shape::Rounded, tails);
                    }
                }
            }
        }
        if self.sheet.is_full() {
            self.sheet.cut_short(returning, self.group);
        } else if !returning.is_empty() && function.ensures.is_empty() {
            self.add(None, "end".to_owned(), Shape::Rounded, returning);
        } else if !returning.is_empty() {
            for clause in &function.ensures {
                returning = self.site(clause.site, Shape::Rounded, returning);
            }
        }
    }

    /// Draws a block, and says where its edges lead: to other blocks, or out of the function.
    fn block(&mut self, function: &Function, block: &Block, mut tails: Vec<Tail>) -> Vec<(Option<BlockId>, Vec<Tail>)> {
        let span = |site| self.session.program.sites[site].span;
        let is_drawn = |instr: &&Instr| match self.session.program.sites[instr.site()].kind {
            SiteKind::Ghost => matches!(instr, Instr::Hold { .. }),
            // The check that a write is allowed is not drawn, since its text would only repeat that of the assignment.
            SiteKind::Frame => false,
            _ => is_statement(function, instr),
        };
        let statements: Vec<_> = block.instrs.iter().filter(is_drawn).collect();
        let is_shown = |&(index, instr): &(usize, &&Instr)| {
            let mut later = statements[index + 1..].iter().map(|it| it.site()).chain(block.terminator.site());
            // A call whose value is used by a later statement is not drawn, since that statement's text already shows
            // it.
            let constructs = instr
                .callee()
                .is_some_and(|it| self.session.program.functions[it].form == faultline_ir::CallForm::Constructor);
            !(constructs
                || matches!(
                    instr,
                    Instr::Call { target: Some(_), .. }
                        | Instr::Library { target: Some(_), .. }
                        | Instr::Scan { target: Some(_), .. }
                ))
                || !later.any(|site| span(site).contains(span(instr.site())))
        };
        let mut sites: Vec<_> = statements.iter().enumerate().filter(is_shown).map(|(_, instr)| instr.site()).collect();
        sites.dedup();
        for site in sites {
            if self.sheet.is_full() {
                return vec![(None, tails)];
            }
            tails = self.site(site, Shape::Box, tails);
        }
        if let Some(value) = super::chosen_value(self.session.program, block) {
            tails = self.add(None, self.session.places.expr_text(value), Shape::Box, tails);
        }
        let is_written =
            |site: &SiteId| !matches!(self.session.program.sites[*site].kind, SiteKind::End | SiteKind::Unwinding);
        let shape = match block.terminator {
            Terminator::Branch { .. } | Terminator::ShortCircuit { .. } => Shape::Condition,
            Terminator::Exit { .. } | Terminator::Error { .. } | Terminator::Throw { .. } => Shape::Rounded,
            Terminator::Jump { .. } | Terminator::Return { .. } => Shape::Box,
        };
        if let Terminator::ShortCircuit { site, condition, .. } = block.terminator {
            let label = match (
                super::unwritten_label(self.session.program, &block.terminator),
                block.terminator.successors().last(),
            ) {
                (Some(label), _) => label.to_owned(),
                (None, usual) if self.session.program.unwritten_tests.contains(&condition) => {
                    return vec![(usual, tails)];
                }
                (None, _) => self.session.places.expr_text(condition),
            };
            tails = self.add(Some(site), label, shape, tails);
        } else if let Some(site) = block.terminator.site().filter(is_written) {
            tails = self.site(site, shape, tails);
        }
        let labelled = |label| tails.iter().map(|tail| Tail { label, ..tail.clone() }).collect();
        match block.terminator {
            Terminator::Branch { then, otherwise, .. } | Terminator::ShortCircuit { then, otherwise, .. } => {
                vec![(Some(then), labelled("true")), (Some(otherwise), labelled("false"))]
            }
            Terminator::Jump { target, .. } => vec![(Some(target), tails)],
            Terminator::Return { .. } => vec![(None, tails)],
            Terminator::Exit { .. } | Terminator::Error { .. } | Terminator::Throw { .. } => Vec::new(),
        }
    }

    fn site(&mut self, site: SiteId, shape: Shape, tails: Vec<Tail>) -> Vec<Tail> {
        let text = self.session.places.site_text(site);
        let label = match self.session.case_of(site) {
            _ if self.session.asks_for_a_case(site) => "requires one of the cases".to_owned(),
            Some(case) => format!("{case}: {text}"),
            None if self.session.program.sites[site].kind == SiteKind::Ghost => format!("ghost {text}"),
            None if self.session.program.sites[site].kind == SiteKind::NonNull => "ensures \\result != null".to_owned(),
            None => text,
        };
        self.add(Some(site), label, shape, tails)
    }

    fn add(&mut self, site: Option<SiteId>, label: String, shape: Shape, tails: Vec<Tail>) -> Vec<Tail> {
        let at = site.map(|site| self.session.occurrence(Occurrence { site, context: ContextId::ROOT }));
        let from = self.sheet.add(Node { label, shape, at, group: self.group, ..Node::default() }, tails);
        vec![Tail { from, label: "", marks: Marks::default() }]
    }
}
