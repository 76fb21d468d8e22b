//! The result of one entry.

use compact_str::CompactString;

use crate::diagnostic::{Code, Problem};
use crate::sheet::cell::{Absence, Unbowled};
use crate::sheet::entry::Scored;
use crate::syntax::Span;

/// An entry's score and problems, and where its parts are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Judged {
    /// `None` if it cannot be scored, or was not bowled.
    pub(crate) scored: Option<Scored>,
    /// The score of `scored`, cached because it is needed many times.
    pub(crate) score: Option<u64>,
    pub(crate) unbowled: Option<Unbowled>,
    /// The span of the score, if it is written alone or in place of a game.
    pub(crate) span: Option<Span>,
    /// The entry without its name and claims, if it stands in one piece.
    pub(crate) text: Option<Span>,
    pub(crate) problems: Vec<Problem>,
    /// The score that the sheet claims. A total that uses a wrong claim is then not reported as a second mistake.
    pub(crate) claimed: Option<u64>,
    /// Its main claim.
    pub(crate) claim: Option<Span>,
    /// Whether the sheet says that it is illegal, and it is. Its problems are then not mistakes in the sheet.
    pub(crate) is_illegal_as_claimed: bool,
    /// Whether it has all its balls or cards.
    pub(crate) is_complete: bool,
    /// The label that a showdown has inside it.
    pub(crate) label: Option<Span>,
}

impl Judged {
    pub(crate) fn new(scored: Option<Scored>, problems: Vec<Problem>) -> Self {
        Self { score: scored.as_ref().map(Scored::score), scored, problems, ..Self::default() }
    }

    pub(crate) fn rejected(problems: Vec<Problem>) -> Self {
        Self { problems, ..Self::default() }
    }

    pub(crate) fn score(&self) -> Option<u64> {
        self.score
    }

    pub(crate) fn unbowled(unbowled: Unbowled, span: Span) -> Self {
        Self { unbowled: Some(unbowled), span: Some(span), ..Self::default() }
    }

    /// Turns a bare score into an absence, for a row that says that it was not bowled. A game with marks stays bowled.
    pub(crate) fn not_bowled(self, absence: Absence) -> Self {
        let score = match (&self.scored, self.unbowled) {
            (Some(Scored::Unverified(1..)), _) if absence == Absence::Forfeit => return self,
            (Some(Scored::Unverified(score)), _) => Some(*score).filter(|&score| score > 0),
            (None, Some(unbowled)) => unbowled.score,
            _ => return self,
        };
        Self { scored: None, score: None, unbowled: Some(Unbowled { absence, score }), problems: Vec::new(), ..self }
    }

    /// What it adds to its team's sums, if the sheet says.
    pub(crate) fn pins(&self) -> Option<u64> {
        self.score().or_else(|| self.unbowled?.score)
    }

    /// Drops the problems about its claims. A score with no marks or cards keeps them, since it must be valid by
    /// itself.
    pub(crate) fn drop_claim_problems(&mut self) {
        if self.scored.as_ref().is_some_and(|scored| !matches!(scored, Scored::Unverified(_))) {
            self.problems
                .retain(|problem| !matches!(problem.code, Code::SheetWrongClaim | Code::BowlingWrongRunningTotal));
        }
    }

    pub(crate) fn is_rejected(&self) -> bool {
        self.scored.is_none() && self.unbowled.is_none()
    }

    /// Whether it is scored from all its balls, cards or letters.
    pub(crate) fn is_whole(&self) -> bool {
        self.is_complete && self.scored.is_some()
    }

    pub(crate) fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }
}

/// An entry, and what stands before it.
pub(crate) struct Labelled {
    pub(crate) label: Option<CompactString>,
    /// The date or the time that a chat puts first.
    pub(crate) stamp: Option<Span>,
    pub(crate) judged: Judged,
}

impl Labelled {
    pub(crate) fn new(label: Option<&str>, judged: Judged) -> Self {
        Self { label: label.map(CompactString::new), stamp: None, judged }
    }
}
