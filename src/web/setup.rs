//! What the user has chosen on the page. Check, Standings, scripts and the prompt all use it to read files.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::answers::SavedAnswer;
use super::notifier::Notifier;
use super::{Question, Session};
use crate::sheet::Options;

/// The user's choices, which apply to all later questions.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(super) struct Setup {
    /// The rules of the game, for all files. Null for the usual ones.
    rules: Option<String>,
    /// By the file's name.
    pub(super) settings: BTreeMap<String, FileSettings>,
    pub(super) answers: Vec<SavedAnswer>,
}

/// How one file is read. A setting that is left out is detected, or is the usual one.
#[derive(Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct FileSettings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) game: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) lang: Option<String>,
    /// The name of a file with a letter table, to score words by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) table: Option<String>,
    /// The only worksheet or letter table to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) partial: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) odds: Option<bool>,
}

impl Question for Setup {
    type Reply = ();

    fn answer(self, session: &mut Session, _: &Notifier) {
        session.prompt.follow(&self);
        session.files.setup = self;
    }
}

impl Setup {
    /// `options`, under the rules of the game.
    pub(super) fn with_rules(&self, options: &Options) -> Options {
        options.set("rules", self.rules.as_deref().unwrap_or("none")).unwrap_or_else(|_| options.clone())
    }

    pub(super) fn options(&self) -> Options {
        self.with_rules(&Options::default())
    }
}

impl FileSettings {
    /// `options` with these settings applied, except for the table. The error is a message.
    pub(super) fn over(&self, options: Options) -> Result<Options, String> {
        let (partial, odds) = (self.partial.unwrap_or(options.partial), self.odds.unwrap_or(options.odds));
        let mut named = [("game", &self.game), ("lang", &self.lang), ("sheet", &self.sheet)].into_iter();
        named.try_fold(options.partial(partial).odds(odds), |options, (name, value)| match value {
            Some(value) => options.set(name, value),
            None => Ok(options),
        })
    }
}
