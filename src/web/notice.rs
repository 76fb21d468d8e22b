//! What a script or the prompt says before its reply.

use serde::Serialize;

use super::findings::ShownFinding;
use super::workings::ShownWorking;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Notice {
    /// One or more whole lines, without the last line end.
    Print {
        text: String,
    },
    Working {
        working: ShownWorking,
    },
    /// `line` is the text before the finding's place, at it, and after it.
    Finding {
        finding: Box<ShownFinding>,
        line: Option<[String; 3]>,
    },
    Error {
        text: String,
    },
}
