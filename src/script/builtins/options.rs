//! The record of options that the functions for games and files take.

use std::sync::Arc;

use super::Call;
use crate::script::error::{ScriptError, WantedType};
use crate::script::runtime::Flow;
use crate::script::show::{Style, shown};
use crate::script::value::Value;
use crate::sheet::{Options, SavedLayout};

/// The current options, changed by the record at argument `index` if there is one,
/// and whether it says to skip bad entries.
pub(super) fn options(call: &mut Call<'_, '_>, index: usize) -> Flow<(Options, bool)> {
    options_over(Options { game: None, ..call.runtime.options.clone() }, call, index)
}

/// Like [`options()`], but starts from these `options`.
pub(super) fn options_over(mut options: Options, call: &mut Call<'_, '_>, index: usize) -> Flow<(Options, bool)> {
    let mut skip_bad = false;
    if !call.has(index) {
        return Ok((options, skip_bad));
    }
    let Value::Record(fields) = call.value(index) else {
        return Err(call.refuse(index, call.value(index), WantedType::Options));
    };
    let span = call.span(index);
    let mut fields: Vec<_> = fields.iter().collect();
    // A rack is read using the tiles, so those come first. A layout takes priority over columns.
    fields.sort_by_key(|(name, _)| ["layout", "rack", "table"].map(|late| name.as_str() == late));
    for (name, value) in fields {
        match (name.as_str(), value) {
            ("skip_bad", Value::Bool(truth)) => skip_bad = *truth,
            ("claims", Value::Bool(truth)) => options.ignores_wrong_claims = !truth,
            ("table", Value::Table(table)) => options.table = Some(table.clone()),
            ("layout", Value::Text(path)) => {
                options = Options { layout: Some(Arc::new(layout(call, path))), columns: None, ..options };
            }
            ("layout", Value::None) => options.layout = None,
            ("layout", _) => return Err(call.refuse(index, value, WantedType::LayoutOption)),
            ("skip_bad", _) => return Err(call.refuse(index, value, WantedType::SkipBadOption)),
            ("claims", _) => return Err(call.refuse(index, value, WantedType::ClaimsOption)),
            ("table", _) => return Err(call.refuse(index, value, WantedType::TableOption)),
            _ => {
                let text = call.within(shown(value, Style::Plain))?;
                let refused = |reason| call.runtime.fail(ScriptError::BadOption { reason, span });
                options = options.set(name, &text).map_err(refused)?;
                // Columns that the script gives take priority over the command line's layout.
                options.layout.take_if(|_| options.columns.is_some());
            }
        }
    }
    Ok((options, skip_bad))
}

/// The layout at `path`. A failure to open it is kept as an error of the layout.
fn layout(call: &mut Call<'_, '_>, path: &str) -> SavedLayout {
    SavedLayout::read(&name_of(call, path), call.runtime.host.open(path))
}

/// The name that findings use for the file at `path`.
pub(super) fn name_of(call: &Call<'_, '_>, path: &str) -> String {
    call.runtime.host.name_of(&path[..path.floor_char_boundary(4096)])
}
