//! What the editor says that it can do.

use gen_lsp_types::{MarkupContent, MarkupKind};
use serde_json::Value;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Client {
    pub(super) hover: Markup,
    pub(super) completion: Markup,
    pub(super) fixes: Fixes,
    pub(super) knows_preferred_fixes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Markup {
    #[default]
    Plain,
    Markdown,
}

/// How a fix reaches the editor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Fixes {
    #[default]
    NotAtAll,
    /// As a command, which the server answers with the edit.
    AsCommands,
    AsActions,
}

impl Client {
    /// Reads the parameters of `initialize`. The editor cannot do anything that they do not mention.
    pub(super) fn of(params: &Value) -> Self {
        let (all, document) = (&params["capabilities"], &params["capabilities"]["textDocument"]);
        let fixes = if document["codeAction"]["codeActionLiteralSupport"].is_object() {
            Fixes::AsActions
        } else if all["workspace"]["applyEdit"] == true {
            Fixes::AsCommands
        } else {
            Fixes::NotAtAll
        };
        Self {
            hover: Markup::among(&document["hover"]["contentFormat"]),
            completion: Markup::among(&document["completion"]["completionItem"]["documentationFormat"]),
            fixes,
            knows_preferred_fixes: document["codeAction"]["isPreferredSupport"] == true,
        }
    }
}

impl Markup {
    /// The editor lists the one that it prefers first.
    fn among(formats: &Value) -> Self {
        if formats[0] == "markdown" { Self::Markdown } else { Self::Plain }
    }

    /// A block that nothing in `text` can close, so that a name never becomes a link or an image.
    pub(super) fn block(self, language: &str, text: &str) -> String {
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        match self {
            Self::Markdown => format!("{fence}{language}\n{}\n{fence}", text.trim_end()),
            Self::Plain => text.trim_end().to_owned(),
        }
    }

    pub(super) fn code(self, text: &str) -> String {
        if self == Self::Markdown { format!("`{text}`") } else { text.to_owned() }
    }

    pub(super) fn content(self, value: String) -> MarkupContent {
        MarkupContent { kind: if self == Self::Markdown { MarkupKind::Markdown } else { MarkupKind::PlainText }, value }
    }
}
