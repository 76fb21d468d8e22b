//! Takes the units in order, planning each table as it comes to it, and has each unit judged by the plan in force.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::doubts;
use super::header::{
    gives_lane, has_no_games, has_values, has_words_for_entries, is_comment, is_plain_header, is_repeated, starts_table,
};
use super::memory::Memory;
use super::proposal::{Proposal, Surroundings, propose};
use super::trust::Title;
use super::values::Sample;
use crate::diagnostic::Finding;
use crate::sheet::entry::GameKind;
use crate::sheet::error::Skip;
use crate::sheet::formats::{Piece, Pieces, Section};
use crate::sheet::heading::Heading;
use crate::sheet::judge::board::{Part, is_board};
use crate::sheet::judge::{self, Verdict};
use crate::sheet::layout::{Block, Body, Columns, Layout, Notation, Plan, Rows};
use crate::sheet::likeness::is_small;
use crate::sheet::options::Options;
use crate::sheet::unit::{Shape, Unit};

/// A plan is made from no more pieces than this, and no more bytes, so that any input can be streamed.
const SAMPLE_PIECES: usize = 250;
const SAMPLE_BYTES: usize = 1 << 20;
/// A deck has cards for a board and 23 players.
const MOST_SHOWDOWN_LINES: usize = 30;

/// Takes what a walk comes to, in order.
pub(crate) trait Follower {
    /// The plan for the units that follow.
    fn planned(&mut self, _plan: Rc<Plan>) {}
    fn judged(&mut self, unit: &Unit, verdict: Verdict);
    fn judged_in_block(&mut self, _part: BlockPart, _verdict: Verdict) {}
    /// What a format yields that is no unit.
    fn passed(&mut self, piece: Piece);
}

/// One block's part of a row, where tables stand side by side.
pub(crate) struct BlockPart {
    pub(crate) index: usize,
    pub(crate) plan: Rc<Plan>,
    pub(crate) unit: Unit,
    /// Whether it is the first of its row.
    pub(crate) is_first: bool,
}

pub(crate) struct Walk<'r> {
    pieces: Pieces<'r>,
    /// Read for a sample, and not yet judged.
    ahead: VecDeque<Piece>,
    file: Rc<str>,
    options: Rc<Options>,
    /// `None` at the start of a section.
    plan: Option<Rc<Plan>>,
    has_begun: bool,
    section: Section,
    /// The last unit, if it was a title or a comment.
    title: String,
    /// The line of the last unit, unless that ended a block of rows.
    last_line: Option<u64>,
    /// Whether the rows are a list under a title such as `High games`, with no header of its own.
    is_in_summary: bool,
    /// The unread columns of which nothing has been seen yet.
    unseen: Vec<usize>,
    has_entries: bool,
    follows_games: bool,
    pub(crate) memory: Option<Rc<RefCell<Memory>>>,
}

impl<'r> Walk<'r> {
    pub(super) fn new(pieces: Pieces<'r>, plan: Option<Plan>, file: &Rc<str>, options: &Rc<Options>) -> Self {
        Self {
            pieces,
            ahead: VecDeque::new(),
            file: file.clone(),
            options: options.clone(),
            plan: plan.map(Rc::new),
            has_begun: false,
            section: Section::default(),
            title: String::new(),
            last_line: None,
            is_in_summary: false,
            unseen: Vec::new(),
            has_entries: false,
            follows_games: false,
            memory: None,
        }
    }

    /// Takes the next piece, and any that go with it. False at the end of the input.
    pub(crate) fn advance(&mut self, follower: &mut dyn Follower) -> bool {
        if !std::mem::replace(&mut self.has_begun, true)
            && let Some(plan) = &self.plan
        {
            follower.planned(plan.clone());
        }
        let piece = if self.ahead.is_empty() { self.pieces.next() } else { self.ahead.pop_front() };
        match piece {
            None => return false,
            Some(Piece::Unit(unit)) => self.step(unit, follower),
            Some(Piece::Section(section)) => {
                self.section = section.clone();
                self.plan = None;
                self.title.clear();
                follower.passed(Piece::Section(section));
            }
            Some(other) => follower.passed(other),
        }
        true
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

    fn step(&mut self, mut unit: Unit, follower: &mut dyn Follower) {
        let Some(plan) = self.plan.clone() else { return self.replan(unit, follower) };
        let has_one_table = self.gives_columns_in_order(&unit) || plan.notation == Notation::Conversions;
        if has_one_table || !starts_table(&unit, &plan, &self.options) {
            return match &plan.rows {
                Rows::Blocks(blocks) if unit.shape == Shape::Row => self.judge_blocks(&unit, blocks, follower),
                _ => self.judge(&mut unit, &plan, follower),
            };
        }
        // A column keeps its meaning under a repeated header, unless a title says that these are other numbers.
        if matches!(plan.rows, Rows::Grid(_) | Rows::Blocks(_))
            && is_repeated(&unit, &plan)
            && Title::of(&self.title) == Title::Nothing
        {
            return self.record(&unit, Verdict::Header(Vec::new()), follower);
        }
        self.replan(unit, follower);
    }

    /// Plans from `first` on, and takes at least that unit.
    fn replan(&mut self, first: Unit, follower: &mut dyn Follower) {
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
            follows_games: self.follows_games,
        };
        let Proposal { above, plan, first, height, unseen } = propose(&units, &surroundings, &self.options);
        self.unseen = unseen;
        self.follows_games |=
            plan.layout().is_some_and(|layout| matches!(&layout.body, Body::Games(games) if games.len() > 1));
        if let Some((above, verdicts)) = above {
            follower.planned(Rc::new(above));
            for verdict in verdicts {
                let Some(unit) = self.next_unit(follower) else { return };
                self.record(&unit, verdict, follower);
            }
        }
        let plan = Rc::new(plan);
        self.plan = Some(plan.clone());
        follower.planned(plan.clone());
        let Some(mut unit) = self.next_unit(follower) else { return };
        if height > 1
            && let Some(second) = self.next_unit(follower)
        {
            unit.join(&second);
        }
        match first {
            Some(verdict) => self.record(&unit, verdict, follower),
            None => self.judge(&mut unit, &plan, follower),
        }
    }

    /// The next unit of the sample. What stands before it is passed on.
    fn next_unit(&mut self, follower: &mut dyn Follower) -> Option<Unit> {
        loop {
            match self.ahead.pop_front()? {
                Piece::Unit(unit) => return Some(unit),
                other => follower.passed(other),
            }
        }
    }

    fn judge(&mut self, unit: &mut Unit, plan: &Rc<Plan>, follower: &mut dyn Follower) {
        let follows_gap = self.last_line.is_none_or(|line| unit.line > line + 1);
        self.is_in_summary &= !follows_gap || !self.title.is_empty();
        let mut doubts = Vec::new();
        let mut verdict =
            match plan.layout().filter(|_| matches!(unit.shape, Shape::Row | Shape::Header | Shape::Record)) {
                Some(_) if self.is_in_summary => Verdict::InSkippedTable,
                Some(layout) if self.is_own_header(unit, layout) => Verdict::Skipped(Skip::OwnHeader, unit.span()),
                Some(layout) => {
                    self.join_running_totals(unit, layout);
                    doubts = self.check_unseen(unit, layout, plan);
                    self.recall(unit, plan, || judge::row(unit, layout, &self.options))
                }
                None => self.recall(unit, plan, || judge::unit(unit, plan, &self.options)),
            };
        if may_start_showdown(unit, &verdict, plan) && self.join_showdown(unit) {
            verdict = self.recall(unit, plan, || judge::unit(unit, plan, &self.options));
        }
        if self.is_heading(unit, &verdict, plan, follows_gap) {
            verdict = Verdict::Heading;
        } else if let Verdict::Skipped(skip @ Skip::NothingToScore, _) = &mut verdict
            && unit.is_one_cell()
        {
            *skip = self.lone_cell(unit, plan, follows_gap);
        }
        self.record(unit, verdict, follower);
        doubts.into_iter().for_each(|doubt| follower.passed(Piece::Remark(doubt)));
    }

    /// Joins on the other lines of a showdown that starts with this one. False if none does.
    fn join_showdown(&mut self, first: &mut Unit) -> bool {
        let mut parts = Vec::from_iter(
            Part::of(first.text()).filter(|part| matches!(part, Part::Board | Part::Player | Part::Folded)),
        );
        while (1..MOST_SHOWDOWN_LINES).contains(&parts.len()) {
            if self.ahead.len() < parts.len() {
                self.ahead.extend(self.pieces.next());
            }
            let next = match self.ahead.get(parts.len() - 1) {
                Some(Piece::Unit(next)) if next.line == first.line + parts.len() as u64 => Part::of(next.text()),
                _ => None,
            };
            let Some(next) = next else { break };
            parts.push(next);
        }
        let Some(length) = Part::count_showdown(&parts, &self.options) else { return false };
        for piece in self.ahead.drain(..length - 1) {
            if let Piece::Unit(next) = piece {
                first.add_line(&next);
            }
        }
        true
    }

    fn recall(&self, unit: &Unit, plan: &Rc<Plan>, judge: impl FnOnce() -> Verdict) -> Verdict {
        match &self.memory {
            Some(memory) => memory.borrow_mut().recall(unit, plan, judge),
            None => judge(),
        }
    }

    /// Whether a row is the title of a team's block: it gives a lane, or stands between a gap and the same header.
    fn is_heading(&mut self, row: &Unit, verdict: &Verdict, plan: &Plan, follows_gap: bool) -> bool {
        let Some(layout) = plan.layout().filter(|layout| layout.game == GameKind::Bowling) else { return false };
        let may_be_title = match verdict {
            Verdict::Entries(entries) => entries.score().is_none_or(is_small),
            Verdict::Totals(_) | Verdict::Skipped(..) => true,
            _ => false,
        };
        let has_own_lane = layout.league.lane.is_some_and(|lane| !row.cell(lane).is_empty() && !row.is_one_cell());
        if !may_be_title || has_own_lane || row.shape == Shape::Record || !has_no_games(row, &self.options) {
            return false;
        }
        let is_team = follows_gap && !has_values(row) && Title::of(row.text().text) < Title::SumsUp;
        let is_captioned = follows_gap && Heading::read(row.text().text).is_captioned;
        gives_lane(row, &self.options)
            || is_captioned
            || (is_team && self.peek().is_some_and(|next| is_repeated(next, plan)))
    }

    fn judge_blocks(&mut self, row: &Unit, blocks: &[(Block, Rc<Plan>)], follower: &mut dyn Follower) {
        let parts: Vec<_> = blocks
            .iter()
            .enumerate()
            .filter_map(|(index, (block, plan))| Some((index, plan, block.part_of(row)?)))
            .collect();
        // A name over each block, and nothing else.
        let has_lane = |part: &Unit| gives_lane(part, &self.options);
        if parts.iter().all(|(.., part)| (part.is_one_cell() && !has_values(part)) || has_lane(part)) {
            let verdict = if is_comment(row) {
                Verdict::Comment
            } else if has_lane(row) {
                Verdict::Heading
            } else {
                Verdict::Skipped(Skip::Title, row.span())
            };
            return self.record(row, verdict, follower);
        }
        for (place, (index, plan, unit)) in parts.into_iter().enumerate() {
            let verdict = judge::unit(&unit, plan, &self.options);
            follower.judged_in_block(BlockPart { index, plan: plan.clone(), unit, is_first: place == 0 }, verdict);
        }
        self.title.clear();
        self.has_entries = true;
    }

    /// A row with one cell is a title at the start of a block or above a header, and else a bowler with no score.
    fn lone_cell(&mut self, row: &Unit, plan: &Plan, follows_gap: bool) -> Skip {
        let options = self.options.clone();
        let title = Title::of(row.text().text);
        if self.peek().is_some_and(|next| starts_table(next, plan, &options)) {
            Skip::Title
        } else if follows_gap && self.has_entries && title >= Title::SumsUp {
            self.is_in_summary = true;
            Skip::SummaryRows
        } else if follows_gap && title == Title::Nothing {
            Skip::Title
        } else {
            Skip::NothingToScore
        }
    }

    fn is_own_header(&self, row: &Unit, layout: &Layout) -> bool {
        let may_be_header = !self.has_entries || row.shape == Shape::Header;
        let is_header = || is_plain_header(row) || (may_be_header && has_words_for_entries(row, layout));
        self.gives_columns_in_order(row) && !row.text().text.starts_with('#') && is_header()
    }

    fn join_running_totals(&mut self, marks: &mut Unit, layout: &Layout) {
        let options = self.options.clone();
        if let Some(below) = self.peek().filter(|below| judge::are_running_totals(marks, below, layout, &options)) {
            marks.join(below);
            self.ahead.pop_front();
        }
    }

    /// Weighs each column that was empty in the sample by its first value.
    fn check_unseen(&mut self, row: &Unit, layout: &Layout, plan: &Plan) -> Vec<Finding> {
        let mut remarks = Vec::new();
        let reached = self.unseen.partition_point(|&column| column < row.width());
        for column in self.unseen.extract_if(..reached, |column| !row.cell(*column).is_empty()) {
            if let Some(doubt) = doubts::unread(column, layout, &Sample::new(&[row], 0, &self.options)) {
                let remark = doubts::remark(doubt, &plan.headers[column], row.cell(column).span());
                remarks.push(row.locate(remark, &[], &self.file));
            }
        }
        remarks
    }

    /// Keeps what the next unit may need to know of this one, and hands it on.
    fn record(&mut self, unit: &Unit, verdict: Verdict, follower: &mut dyn Follower) {
        self.title.clear();
        self.last_line = Some(unit.last_line);
        match verdict {
            Verdict::Comment | Verdict::Skipped(..) | Verdict::InSkippedTable if unit.is_one_cell() => {
                self.title.push_str(unit.text().text)
            }
            Verdict::Entries(_) | Verdict::Part(_) | Verdict::Tiles(_) => self.has_entries = true,
            Verdict::Header(_) => self.is_in_summary = false,
            Verdict::Totals(_) | Verdict::Points(_) => self.last_line = None,
            _ => {}
        }
        follower.judged(unit, verdict);
    }
}

/// Whether a line is no entry by itself, and so may be the first of a showdown over several.
fn may_start_showdown(line: &Unit, verdict: &Verdict, plan: &Plan) -> bool {
    let is_own_entry = || match verdict {
        Verdict::Entries(entries) => verdict.is_whole_entry() && !entries.label.as_deref().is_some_and(is_board),
        _ => false,
    };
    plan.game == GameKind::Poker && line.shape == Shape::Line && !is_own_entry()
}
