//! Takes the units in order, planning each table as it comes to it, and has each unit judged by the plan in force.

use std::collections::VecDeque;
use std::rc::Rc;

use super::header::{is_own_header, is_repeated, starts_table};
use super::proposal::{Proposal, Surroundings, propose};
use super::table::summary_terms;
use crate::sheet::error::Skip;
use crate::sheet::formats::{Piece, Pieces, Section};
use crate::sheet::judge::{self, Verdict};
use crate::sheet::layout::{Columns, Plan};
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Unit};

/// A plan is made from no more pieces than this, and no more bytes, so that any input can be streamed.
const SAMPLE_PIECES: usize = 250;
const SAMPLE_BYTES: usize = 1 << 20;

pub(crate) enum Step {
    /// The plan for the units that follow.
    Planned(Rc<Plan>),
    Judged(Unit, Verdict),
    /// What a format yields that is no unit.
    Passed(Piece),
}

pub(crate) struct Walk<'r> {
    pieces: Pieces<'r>,
    /// Read for a sample, and not yet judged.
    ahead: VecDeque<Piece>,
    ready: VecDeque<Step>,
    file: Rc<str>,
    options: Rc<Options>,
    /// `None` at the start of a section.
    plan: Option<Rc<Plan>>,
    section: Section,
    /// The last unit, if it was a title or a comment.
    title: String,
    has_entries: bool,
}

impl<'r> Walk<'r> {
    pub(super) fn new(pieces: Pieces<'r>, plan: Option<Plan>, file: &Rc<str>, options: &Rc<Options>) -> Self {
        let plan = plan.map(Rc::new);
        Self {
            pieces,
            ahead: VecDeque::new(),
            ready: plan.iter().cloned().map(Step::Planned).collect(),
            file: file.clone(),
            options: options.clone(),
            plan,
            section: Section::default(),
            title: String::new(),
            has_entries: false,
        }
    }

    fn take(&mut self) -> Option<Piece> {
        self.ahead.pop_front().or_else(|| self.pieces.next())
    }

    /// The next piece, if it is a unit.
    fn peek(&mut self) -> Option<&Unit> {
        if self.ahead.is_empty() {
            self.ahead.extend(self.pieces.next());
        }
        if let Some(Piece::Unit(unit)) = self.ahead.front() { Some(unit) } else { None }
    }

    /// Reads ahead, up to the next section.
    fn read_sample(&mut self) {
        let size = |piece: &Piece| if let Piece::Unit(unit) = piece { unit.text().text.len() } else { 0 };
        let mut bytes: usize = self.ahead.iter().map(size).sum();
        while self.ahead.len() < SAMPLE_PIECES
            && bytes < SAMPLE_BYTES
            && !matches!(self.ahead.back(), Some(Piece::Section(_)))
        {
            let Some(piece) = self.pieces.next() else { break };
            bytes += size(&piece);
            self.ahead.push_back(piece);
        }
    }

    fn gives_columns_in_order(&self, unit: &Unit) -> bool {
        matches!(self.options.columns, Some(Columns::InOrder(_))) && !matches!(unit.shape, Shape::Keys | Shape::Record)
    }

    fn step(&mut self, unit: Unit) -> Option<Step> {
        let Some(plan) = self.plan.clone() else { return self.replan(unit) };
        if self.gives_columns_in_order(&unit) || !starts_table(&unit, &plan) {
            return Some(self.judge(unit, &plan));
        }
        // A column keeps its meaning under a repeated header, unless a title says that these are other numbers.
        if plan.layout().is_some() && is_repeated(&unit, &plan) && summary_terms(&self.title).is_none() {
            return Some(self.judged(unit, Verdict::Header(Vec::new())));
        }
        self.replan(unit)
    }

    /// Plans from `first` on, and takes at least that unit.
    fn replan(&mut self, first: Unit) -> Option<Step> {
        self.ahead.push_front(Piece::Unit(first));
        self.read_sample();
        let in_section = self.ahead.iter().take_while(|piece| !matches!(piece, Piece::Section(_)));
        let units: Vec<_> =
            in_section.filter_map(|piece| if let Piece::Unit(unit) = piece { Some(unit) } else { None }).collect();
        let surroundings = Surroundings {
            file: &self.file,
            section: &self.section,
            title: &self.title,
            has_entries: self.has_entries,
        };
        let Proposal { above, plan, first } = propose(&units, &surroundings, &self.options);
        if let Some((above, verdicts)) = above {
            self.ready.push_back(Step::Planned(Rc::new(above)));
            for verdict in verdicts {
                let unit = self.next_unit()?;
                let step = self.judged(unit, verdict);
                self.ready.push_back(step);
            }
        }
        let plan = Rc::new(plan);
        self.plan = Some(plan.clone());
        self.ready.push_back(Step::Planned(plan.clone()));
        let unit = self.next_unit()?;
        let step = match first {
            Some(verdict) => self.judged(unit, verdict),
            None => self.judge(unit, &plan),
        };
        self.ready.push_back(step);
        self.ready.pop_front()
    }

    /// The next unit of the sample. What stands before it is passed on.
    fn next_unit(&mut self) -> Option<Unit> {
        loop {
            match self.ahead.pop_front()? {
                Piece::Unit(unit) => return Some(unit),
                other => self.ready.push_back(Step::Passed(other)),
            }
        }
    }

    fn judge(&mut self, mut unit: Unit, plan: &Plan) -> Step {
        let options = self.options.clone();
        if let Some(layout) = plan.layout().filter(|_| matches!(unit.shape, Shape::Row | Shape::Header)) {
            let may_be_header =
                !self.has_entries || unit.shape == Shape::Header || super::header::is_plain_header(&unit);
            if self.gives_columns_in_order(&unit)
                && may_be_header
                && is_own_header(&unit, layout)
                && !unit.text().text.starts_with('#')
            {
                let span = unit.span();
                return self.judged(unit, Verdict::Skipped(Skip::OwnHeader, span));
            }
            if let Some(below) = self.peek().filter(|below| judge::are_running_totals(&unit, below, layout, &options)) {
                unit.join(below);
                self.ahead.pop_front();
            }
        }
        let verdict = match judge::unit(&unit, plan, &options) {
            // A title above the next header may say anything.
            Verdict::Skipped(Skip::NothingToScore, span)
                if unit.filled().nth(1).is_none() && self.peek().is_some_and(|next| starts_table(next, plan)) =>
            {
                Verdict::Skipped(Skip::Title, span)
            }
            verdict => verdict,
        };
        self.judged(unit, verdict)
    }

    fn judged(&mut self, unit: Unit, verdict: Verdict) -> Step {
        self.title.clear();
        match verdict {
            Verdict::Comment | Verdict::Skipped(..) | Verdict::InSkippedTable => self.title.push_str(unit.text().text),
            Verdict::Entries(_) | Verdict::Tiles(_) => self.has_entries = true,
            _ => {}
        }
        Step::Judged(unit, verdict)
    }
}

impl Iterator for Walk<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if let Some(step) = self.ready.pop_front() {
            return Some(step);
        }
        match self.take()? {
            Piece::Unit(unit) => self.step(unit),
            Piece::Section(section) => {
                self.section = section.clone();
                self.plan = None;
                self.title.clear();
                Some(Step::Passed(Piece::Section(section)))
            }
            other => Some(Step::Passed(other)),
        }
    }
}
