//! From the page's menus to the reader's options.

use serde::Deserialize;

use super::files::Files;
use crate::sheet::{Options, role_named};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    game: Option<String>,
    rules: Option<String>,
    lang: Option<String>,
    table: Option<String>,
    partial: bool,
    odds: bool,
    pub(super) roles: Vec<Picked>,
}

#[derive(Deserialize)]
pub(super) struct Picked {
    pub(super) column: usize,
    pub(super) header: String,
    pub(super) role: String,
}

impl Settings {
    /// The options, without any that cannot be used, and then why not.
    pub(super) fn options(&self, files: &Files) -> (Options, Option<String>) {
        let mut options = Options::default().partial(self.partial).odds(self.odds);
        let mut refusal = None;
        for (name, value) in [("game", &self.game), ("rules", &self.rules), ("lang", &self.lang)] {
            match value.as_deref().map(|value| options.set(name, value)) {
                Some(Ok(changed)) => options = changed,
                Some(Err(reason)) => refusal = Some(reason),
                None => {}
            }
        }
        match self.table.as_deref().map(|name| files.table(name)) {
            Some(Ok(table)) => options = options.table(table),
            Some(Err(reason)) => refusal = Some(reason),
            None => {}
        }
        let picked = |picked: &Picked| Some((picked.column, picked.header.clone(), role_named(&picked.role)?));
        options.picked_roles = self.roles.iter().filter_map(picked).collect();
        (options, refusal)
    }

    /// The value of `--columns` that gives the picked roles in order, if they are for columns with no headers.
    pub(super) fn roles_in_order(&self) -> Option<String> {
        /// As many columns as a worksheet can have.
        const WIDEST: usize = 1 << 14;
        let is_unheaded = |picked: &Picked| picked.header.is_empty() && picked.column < WIDEST;
        let last =
            self.roles.iter().map(|picked| picked.column).max().filter(|_| self.roles.iter().all(is_unheaded))?;
        let roles: Vec<_> = (0..=last).map(|column| self.role_of(column, "").unwrap_or("_")).collect();
        roles.iter().any(|&role| role != "_").then(|| roles.join(","))
    }

    pub(super) fn role_of(&self, column: usize, header: &str) -> Option<&str> {
        let picked = self.roles.iter().rfind(|picked| picked.column == column && picked.header == header)?;
        Some(&picked.role)
    }
}
