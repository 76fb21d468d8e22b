use std::fmt::{self, Display};

/// What became of a line or row that holds something. Each has exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fate {
    Scored,
    Rejected,
    /// A total, a row of running totals, a further line of a showdown, games that were not bowled, or an entry that is
    /// illegal as it claims to be.
    Checked,
    Skipped,
    Header,
    Comment,
    Markup,
}

impl Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scored => "scored",
            Self::Rejected => "rejected",
            Self::Checked => "checked",
            Self::Skipped => "skipped",
            Self::Header => "header",
            Self::Comment => "comment",
            Self::Markup => "markup",
        })
    }
}
