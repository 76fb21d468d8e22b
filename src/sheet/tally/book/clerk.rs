//! Whoever wants more of each row than its items, as a league does.

use compact_str::CompactString;

use super::Tally;
use super::entries::Shared;
use crate::sheet::judge::{Entries, Figure, Judged};
use crate::sheet::layout::Night;
use crate::sheet::unit::Unit;
use crate::syntax::Span;

/// What a row says of the team above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Summary {
    Totals,
    /// The totals of a team with an absentee whose score the sheet does not give.
    UncheckedTotals,
    Handicaps,
    Points,
}

/// Is told of each row as it is booked. A row's findings are those from its opening to the last `close`.
pub(super) trait Clerk {
    /// Opens a row of games or, where nights go across the page, one night of it.
    fn open_games(&mut self, tally: &Tally, unit: &Unit, entries: &Entries, shared: &Shared, night: Option<&Night>);
    fn add_game(&mut self, tally: &Tally, unit: &Unit, entries: &Entries, judged: &Judged);
    /// Gives a game the score that two totals agree on. Its row has the finding at this place among the items.
    fn correct_game(&mut self, finding: usize, game: Option<usize>, span: Span, needed: u64);
    fn open_member(&mut self, tally: &Tally, unit: &Unit, name: CompactString);
    fn open_summary(&mut self, tally: &Tally, unit: &Unit, summary: Summary, figures: &[Figure]);
    fn close(&mut self, tally: &Tally);
    #[cfg(feature = "frontend")]
    fn into_rows(self: Box<Self>) -> Vec<crate::sheet::ledger::Row>;
}

impl Tally {
    pub(super) fn tell(&mut self, news: impl FnOnce(&mut dyn Clerk, &Self)) {
        if let Some(mut clerk) = self.clerk.take() {
            news(&mut *clerk, self);
            self.clerk = Some(clerk);
        }
    }
}
