//! The library's side of the page: a [`Desk`] holds the user's files, and answers questions about them in JSON.
//!
//! `web/src/engine/protocol.ts` describes each question and its reply.

mod catalogue;
mod cells;
mod files;
mod findings;
mod form;
mod grid;
mod host;
mod notice;
mod prompt;
mod reading;
mod roles;
mod scripts;
mod settings;
mod standings;
mod workings;

use std::rc::Rc;

use serde::Deserialize;
use serde_json::to_string as json;

use self::files::Files;
use self::host::Page;
use self::notice::Notifier;
use self::prompt::Prompt;
use self::settings::Settings;
use crate::render::explain::pages;

/// This is for kata's own page, and no part of the library's API.
#[derive(Default)]
pub struct Desk {
    files: Files,
    prompt: Prompt,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Catalogue,
    Read {
        file: String,
        settings: Settings,
        #[serde(default)]
        has_crashed: bool,
    },
    Workings {
        file: String,
        tab: usize,
        line: u64,
    },
    Standings(Box<standings::Request>),
    Explain {
        code: String,
    },
    Outline {
        name: String,
        text: String,
        settings: Settings,
    },
    Format {
        name: String,
        text: String,
    },
    Run {
        name: String,
        text: String,
        settings: Settings,
    },
    Enter {
        entry: String,
    },
    Typing {
        entry: String,
    },
    Complete {
        before: String,
    },
}

impl Desk {
    /// Adds a file, in place of any of that name.
    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.put(name, bytes);
    }

    /// Gives a file another text, which is stored as its own was.
    pub fn edit(&mut self, name: &str, text: &str) {
        self.files.edit(name, text);
    }

    /// Takes a file away.
    pub fn remove(&mut self, name: &str) {
        self.files.remove(name);
    }

    /// A file as it now is.
    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        self.files.get(name).map(|file| &*file.bytes)
    }

    /// The reply to a question. `notify` hears of progress and of a script's output meanwhile.
    pub fn ask(&mut self, question: &str, notify: impl Fn(&str) + 'static) -> serde_json::Result<String> {
        let notifier = Notifier(Rc::new(notify));
        let Self { files, prompt } = self;
        match serde_json::from_str(question)? {
            Question::Catalogue => json(&catalogue::catalogue()),
            Question::Read { file, settings, has_crashed } => {
                if has_crashed {
                    files.blame(&file);
                }
                json(&reading::read(files, &file, &settings, &notifier))
            }
            Question::Workings { file, tab, line } => json(&workings::at(files, &file, tab, line)),
            Question::Standings(request) => json(&standings::reckon(&request, files, &notifier)),
            Question::Explain { code } => {
                json(&pages().filter(|page| page.code == code).flat_map(|page| page.paragraphs()).collect::<Vec<_>>())
            }
            Question::Outline { name, text, settings } => {
                json(&scripts::outline(&name, &text, settings.options(files).0, &mut Page::new(files, notifier)))
            }
            Question::Format { name, text } => json(&crate::script::format(&name, &text).ok()),
            Question::Run { name, text, settings } => {
                scripts::run(&name, &text, &settings, &mut Page::new(files, notifier));
                json(&())
            }
            Question::Enter { entry } => {
                prompt.enter(&entry, &mut Page::new(files, notifier));
                json(&())
            }
            Question::Typing { entry } => json(&prompt.typing(&entry)),
            Question::Complete { before } => json(&prompt.complete(&before)),
        }
    }
}
