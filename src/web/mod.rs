//! The library's side of the page: a [`Session`] holds the user's files, and answers questions about them in JSON.
//!
//! `web/src/engine/protocol.ts` is generated from the types here, by the test in `protocol.rs`.

mod answers;
mod catalogue;
mod cells;
mod editing;
mod files;
mod findings;
mod form;
mod found;
mod grid;
mod host;
mod intake;
mod nights;
mod notice;
mod notifier;
mod offers;
mod plan;
mod prompt;
#[cfg(test)]
mod protocol;
mod reading;
mod repair;
mod scripts;
mod season;
mod setup;
mod standings;
mod starter;
mod workings;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use self::files::Files;
use self::notifier::Notifier;
use self::prompt::Prompt;

/// This is for kata's own page, and is not part of the library's API.
#[derive(Default)]
pub struct Session {
    files: Files,
    prompt: Prompt,
}

/// Something that the page asks.
trait Question {
    type Reply: Serialize;

    fn answer(self, session: &mut Session, notifier: &Notifier) -> Self::Reply;
}

/// Lists each question once, for both the JSON and the TypeScript.
macro_rules! questions {
    ($($name:ident: $question:ty,)*) => {
        #[derive(Deserialize)]
        #[serde(tag = "ask")]
        #[expect(non_camel_case_types, reason = "they are spelled as in the JSON")]
        enum AnyQuestion {
            $($name(Box<$question>),)*
        }

        impl AnyQuestion {
            fn answer(self, session: &mut Session, notifier: &Notifier) -> serde_json::Result<String> {
                match self {
                    $(Self::$name(question) => serde_json::to_string(&question.answer(session, notifier)),)*
                }
            }
        }

        #[cfg(test)]
        fn declare_questions(protocol: &mut protocol::Protocol) {
            $(protocol.add_question::<$question, <$question as Question>::Reply>(stringify!($name));)*
        }
    };
}

questions! {
    configure: setup::Setup,
    catalogue: catalogue::AskCatalogue,
    identify: intake::Identify,
    read: reading::ReadFile,
    layout: editing::PrintLayout,
    set_cell: editing::SetCell,
    workings: workings::AskWorkings,
    standings: standings::AskStandings,
    starter: starter::AskStarter,
    explain: findings::Explain,
    outline: scripts::AskOutline,
    format: scripts::AskFormat,
    run: scripts::RunScript,
    enter: prompt::Enter,
    typing: prompt::AskTyping,
    complete: prompt::Complete,
}

impl Session {
    /// Adds a file, in place of any of that name.
    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.put(name, bytes);
    }

    /// Replaces a file's text, which is stored in the same way as the original.
    pub fn edit(&mut self, name: &str, text: &str) {
        self.files.edit(name, text);
    }

    /// Takes a file away.
    pub fn remove(&mut self, name: &str) {
        self.files.remove(name);
    }

    /// A file as it is to be downloaded.
    pub fn download(&self, name: &str) -> Option<Vec<u8>> {
        self.files.download(name)
    }

    /// The reply to a question. Meanwhile, `notify` is called with progress and with a script's output.
    pub fn ask(&mut self, question: &str, notify: impl Fn(&str) + 'static) -> serde_json::Result<String> {
        serde_json::from_str::<AnyQuestion>(question)?.answer(self, &Notifier(Rc::new(notify)))
    }
}
