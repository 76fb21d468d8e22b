//! The code of each kind of finding. `docs/diagnostics.md` has a page for each.

use std::fmt::{self, Display};

macro_rules! codes {
    ($($variant:ident $text:literal)*) => {
        /// What kind of [`Finding`](crate::Finding) something is. It displays as `bowling::too_many_pins` does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As `kata explain` and the JSON spell it.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            /// The code with this text. Errors declare their codes to miette, which knows them only as text.
            pub(super) fn declared(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

codes! {
    BowlingUnknownMark "bowling::unknown_mark"
    BowlingTooManyPins "bowling::too_many_pins"
    BowlingMisplacedSpare "bowling::misplaced_spare"
    BowlingImpossibleCount "bowling::impossible_count"
    BowlingMisplacedLetter "bowling::misplaced_letter"
    BowlingFoulPenalty "bowling::foul_penalty"
    BowlingMisplacedStrike "bowling::misplaced_strike"
    BowlingShortFrame "bowling::short_frame"
    BowlingMissingFrame "bowling::missing_frame"
    BowlingExtraBalls "bowling::extra_balls"
    BowlingUnfinished "bowling::unfinished"
    BowlingUnmarkedSpare "bowling::unmarked_spare"
    BowlingAmbiguousTen "bowling::ambiguous_ten"
    BowlingWrongRunningTotal "bowling::wrong_running_total"
    BowlingZeroGame "bowling::zero_game"
    PokerUnknownCard "poker::unknown_card"
    PokerCardCount "poker::card_count"
    PokerFiveOfAKind "poker::five_of_a_kind"
    PokerDuplicateCard "poker::duplicate_card"
    PokerNoSuits "poker::no_suits"
    PokerSharedCard "poker::shared_card"
    PokerMixedSuits "poker::mixed_suits"
    PokerRunTogether "poker::run_together"
    PokerUnsupported "poker::unsupported"
    TableConflict "table::conflict"
    TableBadPoints "table::bad_points"
    TableSyntax "table::syntax"
    TableRepeatedLetter "table::repeated_letter"
    TableAmbiguousTile "table::ambiguous_tile"
    TableSeveralTables "table::several_tables"
    TableTileCount "table::tile_count"
    TableForeignLetter "table::foreign_letter"
    TableMissingLetter "table::missing_letter"
    TableOutOfDate "table::out_of_date"
    WordNoTile "word::no_tile"
    WordNotOnRack "word::not_on_rack"
    SheetWrongClaim "sheet::wrong_claim"
    SheetExtraAnswers "sheet::extra_answers"
    SheetAmbiguousGame "sheet::ambiguous_game"
    SheetEmpty "sheet::empty"
    SheetSkippedLine "sheet::skipped_line"
    SheetUnknownLayout "sheet::unknown_layout"
    SheetTwoReadings "sheet::two_readings"
    SheetDoubtfulColumn "sheet::doubtful_column"
    SheetNoStoredValue "sheet::no_stored_value"
    SheetDateInCell "sheet::date_in_cell"
    SheetRaggedRow "sheet::ragged_row"
    SheetSyntax "sheet::syntax"
    LayoutSyntax "layout::syntax"
    LayoutNoMatch "layout::no_match"
    LeagueSimilarNames "league::similar_names"
    LeagueRepeatedRow "league::repeated_row"
    LeagueWrongAverage "league::wrong_average"
    LeagueWrongHandicap "league::wrong_handicap"
    LeagueWrongBlind "league::wrong_blind"
    LeagueWrongPoints "league::wrong_points"
    LeagueNoAverage "league::no_average"
    LeagueNoHandicap "league::no_handicap"
    LeagueTwoTeams "league::two_teams"
    LeagueUnequalTeams "league::unequal_teams"
    LeagueNoOpponent "league::no_opponent"
    LeagueNoMatches "league::no_matches"
    LeagueUnclearMatch "league::unclear_match"
    LeagueNightOrder "league::night_order"
    LeagueRepeatedNight "league::repeated_night"
    LeagueMissingWeek "league::missing_week"
    LeagueNotBowled "league::not_bowled"
    LeagueShortLineup "league::short_lineup"
    LeagueSchedule "league::schedule"
    LeagueNotOnRoster "league::not_on_roster"
    LeagueUnlikelyScore "league::unlikely_score"
    LeagueWrongStanding "league::wrong_standing"
    LeagueUnclearFigures "league::unclear_figures"
    LeagueNoVacancyScore "league::no_vacancy_score"
    LeagueHouseRule "league::house_rule"
    ScriptSyntax "script::syntax"
    ScriptUnknownName "script::unknown_name"
    ScriptArity "script::arity"
    ScriptType "script::type"
    ScriptIndex "script::index"
    ScriptArithmetic "script::arithmetic"
    ScriptTextAndNumber "script::text_and_number"
    ScriptKeyCase "script::key_case"
    ScriptUnknownColumn "script::unknown_column"
    ScriptCategory "script::category"
    ScriptImportCircle "script::import_circle"
    ScriptAssertion "script::assertion"
    ScriptUnusedValue "script::unused_value"
    ScriptAlsoExpression "script::also_expression"
    InputLimit "input::limit"
    InputNotText "input::not_text"
    InputBadWorkbook "input::bad_workbook"
    InputEncoding "input::encoding"
    InputUnreadable "input::unreadable"
    InputRepeatedFile "input::repeated_file"
}

impl Code {
    #[cfg(feature = "web")]
    pub(crate) fn is_about_league(self) -> bool {
        use Code::*;
        matches!(
            self,
            LeagueSimilarNames
                | LeagueRepeatedRow
                | LeagueWrongAverage
                | LeagueWrongHandicap
                | LeagueWrongBlind
                | LeagueWrongPoints
                | LeagueNoAverage
                | LeagueNoHandicap
                | LeagueTwoTeams
                | LeagueUnequalTeams
                | LeagueNoOpponent
                | LeagueNoMatches
                | LeagueUnclearMatch
                | LeagueNightOrder
                | LeagueRepeatedNight
                | LeagueMissingWeek
                | LeagueNotBowled
                | LeagueShortLineup
                | LeagueSchedule
                | LeagueNotOnRoster
                | LeagueUnlikelyScore
                | LeagueWrongStanding
                | LeagueUnclearFigures
                | LeagueNoVacancyScore
                | LeagueHouseRule
        )
    }

    /// Whether an error of this kind is inside one entry, so that leaving the entry out avoids it.
    pub(crate) fn is_in_entry(self) -> bool {
        use Code::*;
        matches!(
            self,
            BowlingUnknownMark
                | BowlingTooManyPins
                | BowlingMisplacedSpare
                | BowlingImpossibleCount
                | BowlingMisplacedLetter
                | BowlingFoulPenalty
                | BowlingMisplacedStrike
                | BowlingShortFrame
                | BowlingMissingFrame
                | BowlingExtraBalls
                | BowlingUnfinished
                | BowlingUnmarkedSpare
                | BowlingAmbiguousTen
                | BowlingWrongRunningTotal
                | BowlingZeroGame
                | PokerUnknownCard
                | PokerCardCount
                | PokerFiveOfAKind
                | PokerDuplicateCard
                | PokerNoSuits
                | PokerSharedCard
                | PokerMixedSuits
                | PokerRunTogether
                | PokerUnsupported
                | WordNoTile
                | WordNotOnRack
                | SheetWrongClaim
                | SheetNoStoredValue
                | SheetDateInCell
                | SheetRaggedRow
                | LeagueWrongAverage
                | LeagueWrongHandicap
                | LeagueWrongBlind
                | LeagueWrongPoints
                | LeagueWrongStanding
        )
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
