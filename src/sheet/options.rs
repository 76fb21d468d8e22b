use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::entry::GameKind;
use super::layout::{GivenColumns, SavedLayout};
use crate::bowling::Rules;
use crate::diagnostic::{join_with, quote};
use crate::letters::{Language, Rack, Table, TableRequest};
use crate::poker::{PokerRules, Variant};
use crate::syntax::Slice;

/// How to read an input. The default detects the game, and plays ten-pin.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) game: Option<GameKind>,
    pub(crate) rules: Rules,
    pub(crate) partial: bool,
    pub(crate) variant: Variant,
    pub(crate) odds: bool,
    pub(crate) language: Option<Language>,
    /// The letter table that is used to score words.
    pub(crate) table: Option<Arc<Table>>,
    pub(crate) rack: Option<(String, Rack)>,
    pub(crate) columns: Option<GivenColumns>,
    pub(crate) layout: Option<Arc<SavedLayout>>,
    pub(crate) worksheet: Option<String>,
    /// Avoids copying the columns and the claims when nobody will ask for them.
    pub(crate) without_fields: bool,
    /// Entries keep their text, and all their columns.
    pub(crate) is_for_script: bool,
    /// A file may hold several letter tables, and each is read.
    pub(crate) reads_every_table: bool,
    /// An entry's wrong claim is not a finding, since a script will judge it.
    pub(crate) ignores_wrong_claims: bool,
    /// Rosters, titles and rows of points will be read, and so need no note that they are skipped.
    pub(crate) is_for_league: bool,
    /// Each unread column that could be scores gets its own warning, since the user answers each one separately.
    pub(crate) asks_about_each_column: bool,
}

impl Options {
    /// Reads the input as this game, instead of detecting it.
    pub fn game(self, game: GameKind) -> Self {
        Self { game: Some(game), ..self }
    }

    /// Scores bowling by these rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Accepts unfinished games, and counts their missing balls as 0.
    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Reads six or seven suited cards as one hand, and plays the best five.
    pub fn holdem(self, holdem: bool) -> Self {
        Self { variant: if holdem { Variant::Holdem } else { Variant::default() }, ..self }
    }

    /// Gives each player four cards, of which exactly two are played with three of the board.
    pub fn omaha(self, omaha: bool) -> Self {
        Self { variant: if omaha { Variant::Omaha } else { Variant::default() }, ..self }
    }

    /// Accepts a showdown that has no board yet, so that its [`equity`](crate::Showdown::equity) can be calculated.
    pub fn odds(self, odds: bool) -> Self {
        Self { odds, ..self }
    }

    pub(crate) fn poker_rules(&self) -> PokerRules {
        PokerRules { variant: self.variant, has_odds: self.odds }
    }

    /// Scores words by this language's tiles, and lower-cases tables by its rules.
    pub fn language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }.table(language.table())
    }

    /// Scores words by this table.
    pub fn table(self, table: Table) -> Self {
        Self { table: Some(Arc::new(table)), ..self }
    }

    /// These options with other tiles. It fails as [`set`](Self::set) does if the rack does not suit those tiles.
    pub(crate) fn retiled(&self, table: Table) -> Result<Self, String> {
        let rack = self.rack.as_ref().map_or("none", |(letters, _)| letters);
        self.clone().table(table).set("rack", rack)
    }

    pub(crate) fn table_request(&self) -> TableRequest<'_> {
        TableRequest { language: self.language, name: self.worksheet.as_deref(), takes_all: self.reads_every_table }
    }

    /// Reads only this worksheet of a workbook, or this one of a file's letter tables.
    pub fn worksheet(self, name: &str) -> Self {
        Self { worksheet: Some(name.to_owned()), ..self }
    }

    /// Reads by the layout in `text`, whose findings call it `name`. A mistake in it stops the reading.
    ///
    /// ```
    /// use kata::{Item, Options, Reader};
    ///
    /// let options = Options::default().layout("club.layout", "table\n\"Who\" is bowler\nB.. is score");
    /// let reader = Reader::new("club.csv", "Who,Early,Late\nAna,150,160\n".as_bytes(), options);
    /// assert_eq!(reader.filter(|item| matches!(item, Item::Entry(_))).count(), 2);
    /// ```
    pub fn layout(self, name: &str, text: &str) -> Self {
        Self { layout: Some(Arc::new(SavedLayout::new(name, text))), ..self }
    }

    /// Uses the layout file next to `sheet`, unless a layout or columns were given. `open` gives a file, and its name.
    pub(crate) fn with_layout_beside<R: Read>(
        self,
        sheet: &Path,
        open: impl FnMut(&Path) -> (String, io::Result<R>),
    ) -> Self {
        if self.layout.is_some() || self.columns.is_some() {
            return self;
        }
        Self { layout: SavedLayout::beside(sheet, open).map(Arc::new), ..self }
    }

    /// The settings that [`set`](Self::set) knows.
    pub(crate) const NAMES: [&'static str; 8] =
        ["game", "rules", "partial", "odds", "lang", "rack", "columns", "sheet"];

    /// The names of the rules of both games.
    pub(crate) fn rule_names() -> Vec<&'static str> {
        Rules::ALL.map(Rules::name).into_iter().chain(Variant::NAMED.map(|(name, _)| name)).collect()
    }

    /// The name of the current rules.
    pub(crate) fn rules_name(&self) -> &'static str {
        self.variant.name().unwrap_or(self.rules.name())
    }

    /// Sets the named rules for bowling or poker, and resets the other game to its default rules.
    fn with_rules_named(self, name: &str) -> Option<Self> {
        let rules = Rules::ALL.into_iter().find(|rules| rules.name() == name);
        let variant = Variant::NAMED.into_iter().find(|&(own, _)| own == name).map(|(_, variant)| variant);
        let is_known = rules.is_some() || variant.is_some() || name == "none";
        is_known.then(|| Self { rules: rules.unwrap_or_default(), variant: variant.unwrap_or_default(), ..self })
    }

    /// Changes a setting by name, for the command line, the REPL and scripts alike. `none` clears it.
    ///
    /// The error is a message that lists what is allowed.
    pub(crate) fn set(&self, name: &str, value: &str) -> Result<Self, String> {
        let unknown = |what: &str, text: &str, allowed: &[&str]| {
            format!("{} is not {what}; use {}", quote(text), join_with("or", allowed))
        };
        let (options, lower) = (self.clone(), value.to_lowercase());
        Ok(match (name, lower.as_str()) {
            ("game", "none" | "auto") => Self { game: None, ..options },
            ("game", _) => match GameKind::ALL.into_iter().find(|game| game.name() == lower) {
                Some(game) => options.game(game),
                None => return Err(unknown("a game", value, &GameKind::ALL.map(GameKind::name))),
            },
            ("rules", _) => {
                options.with_rules_named(&lower).ok_or_else(|| unknown("a set of rules", value, &Self::rule_names()))?
            }
            ("partial", "true" | "on") => options.partial(true),
            ("partial", "false" | "off" | "none") => options.partial(false),
            ("partial", _) => return Err(unknown("a setting of `partial`", value, &["true", "false"])),
            ("odds", "true" | "on") => options.odds(true),
            ("odds", "false" | "off" | "none") => options.odds(false),
            ("odds", _) => return Err(unknown("a setting of `odds`", value, &["true", "false"])),
            ("lang", "none") => Self { language: None, table: None, rack: None, ..options },
            ("lang", _) => match (Language::from_code(value), &self.rack) {
                (Some(language), Some((rack, _))) => options.language(language).set("rack", rack)?,
                (Some(language), None) => options.language(language),
                (None, _) => return Err(unknown("a built-in language", value, &Language::ALL.map(Language::code))),
            },
            ("rack", _) if value == "none" => Self { rack: None, ..options },
            ("rack", _) => {
                let table = self.table.as_ref().ok_or("a rack needs tiles: give a language or a table")?;
                let rack =
                    Rack::read(Slice::new(value), table).map_err(|errors| format!("on the rack, {}", errors[0]))?;
                Self { rack: Some((value.to_owned(), rack)), ..options }
            }
            ("columns", "none") => Self { columns: None, ..options },
            ("columns", _) => Self { columns: Some(GivenColumns::parse(value)?), ..options },
            ("sheet", _) if value == "none" => Self { worksheet: None, ..options },
            ("sheet", _) => options.worksheet(value),
            _ => return Err(unknown("an option", name, &Self::NAMES)),
        })
    }

    /// The current settings, one on each line.
    pub(crate) fn describe(&self) -> String {
        let columns = self.columns.as_ref().map(|_| "as given");
        let rack = self.rack.as_ref().map(|(letters, _)| letters.as_str());
        let [partial, odds] = [self.partial, self.odds].map(|is_on| if is_on { "true" } else { "false" });
        let values = [
            self.game.map(GameKind::name),
            Some(self.rules_name()),
            Some(partial),
            Some(odds),
            self.language.map(Language::code),
            rack,
            columns,
            self.worksheet.as_deref(),
        ];
        let lines: Vec<_> = Self::NAMES
            .iter()
            .zip(values)
            .map(|(name, value)| format!("{name:<8} {}", value.unwrap_or("none")))
            .collect();
        let table =
            self.table.as_ref().map_or("none".to_owned(), |table| crate::diagnostic::count(table.iter().len(), "tile"));
        format!("{}\ntable    {table}", lines.join("\n"))
    }

    /// The game that the other options imply. It breaks a tie between readings.
    pub(super) fn implied_game(&self) -> Option<GameKind> {
        let bowling = self.partial || self.rules != Rules::default();
        (self.variant != Variant::default()).then_some(GameKind::Poker).or(bowling.then_some(GameKind::Bowling))
    }
}
