//! The built-in functions that read games, hands, tables and words.

use std::cell::RefCell;
use std::collections::HashMap;

use std::sync::Arc;

use super::options::options;
use super::{Call, files};
use crate::diagnostic::{Finding, Limit, Problem, Severity, Source};
use crate::letters::{self, Language, Rack, Table};
use crate::script::builtin::Arity;
use crate::script::compare::as_hand;
use crate::script::error::{ScriptError, WantedType};
use crate::script::runtime::{Flow, Stop};
use crate::script::value::Value;
use crate::sheet::{self, Entry, GameKind, Item, Options, Reader, Scored, read_entry, unify_line_ends};
use crate::syntax::Slice;

const TEXT: &str = "<text>";

/// Reports the findings about the text of argument `index` at that argument, and stops at an error.
fn report_at_argument<T>(call: &mut Call<'_, '_>, index: usize, value: Option<T>, findings: Vec<Finding>) -> Flow<T> {
    let is_valid = !findings.iter().any(Finding::is_error);
    for finding in findings.into_iter().filter(|finding| finding.severity() != Severity::Note) {
        let place = call.runtime.locate(ScriptError::InText { span: call.span(index) });
        call.runtime.report(finding.moved_to(place));
    }
    value.filter(|_| is_valid).ok_or(Stop)
}

fn located(text: &str, problems: impl IntoIterator<Item = impl Into<Problem>>) -> Vec<Finding> {
    let source = Source::new(TEXT, text, 1);
    problems.into_iter().map(|problem| source.locate(problem)).collect()
}

fn entry(text: &str, game: GameKind, options: &Options) -> (Option<Entry>, Vec<Finding>) {
    let text = unify_line_ends(text);
    let (entry, problems) = read_entry(Slice::new(&text), 1, game, options);
    (entry, located(&text, problems))
}

fn parse_entry(call: &mut Call<'_, '_>, game: GameKind) -> Flow {
    let (entry, findings) = entry(call.text(0)?, game, &options(call, 1)?.0);
    let entry = report_at_argument(call, 0, entry, findings)?;
    call.within(Value::entry(entry))
}

pub(super) fn bowling(call: &mut Call<'_, '_>) -> Flow {
    parse_entry(call, GameKind::Bowling)
}

pub(super) fn poker(call: &mut Call<'_, '_>) -> Flow {
    parse_entry(call, GameKind::Poker)
}

pub(super) fn table(call: &mut Call<'_, '_>) -> Flow {
    let outcome = sheet::table(call.text(0)?, &options(call, 1)?.0);
    report_at_argument(call, 0, outcome.value, outcome.findings).map(|table| Value::Table(table.into()))
}

pub(super) fn tiles(call: &mut Call<'_, '_>) -> Flow {
    thread_local! {
        /// People call `tiles` inside a loop over a word list.
        static TABLES: RefCell<HashMap<&'static str, Arc<Table>>> = RefCell::default();
    }
    let code = call.text(0)?;
    let Some(language) = Language::from_code(code) else {
        return Err(call.runtime.fail(ScriptError::UnknownLanguage { code: code.to_owned(), span: call.span(0) }));
    };
    Ok(Value::Table(
        TABLES
            .with_borrow_mut(|tables| tables.entry(language.code()).or_insert_with(|| language.table().into()).clone()),
    ))
}

fn word_value(call: &mut Call<'_, '_>, word: letters::Word) -> Flow {
    call.within(Value::entry(Entry::new(1, GameKind::Words, Scored::Word(word))))
}

pub(super) fn word(call: &mut Call<'_, '_>) -> Flow {
    let outcome = sheet::word(call.text(0)?, call.table(1)?);
    let word = report_at_argument(call, 0, outcome.value, outcome.findings)?;
    word_value(call, word)
}

pub(super) fn play(call: &mut Call<'_, '_>) -> Flow {
    let (text, letters, table) = (call.text(0)?, call.text(1)?, call.table(2)?);
    call.within(Limit::Line.check(text.len().max(letters.len())))?;
    let rack = Rack::read(Slice::new(letters), table)
        .or_else(|errors| report_at_argument(call, 1, None, located(letters, errors)))?;
    letters::read_word(Slice::new(text).trim(), table, Some(&rack))
        .map_or(Ok(Value::None), |word| word_value(call, word))
}

pub(super) fn winners(call: &mut Call<'_, '_>) -> Flow {
    let items = call.list(0)?;
    let hands = items
        .iter()
        .map(|item| as_hand(item).ok_or_else(|| call.refuse(0, item, WantedType::Hand)))
        .collect::<Flow<Vec<_>>>()?;
    let best = hands.iter().max();
    call.within(Value::list(
        items.iter().zip(&hands).filter(|(_, hand)| Some(*hand) == best).map(|(item, _)| item.clone()).collect(),
    ))
}

pub(super) fn odds(call: &mut Call<'_, '_>) -> Flow {
    let showdown = match call.value(0) {
        Value::Text(text) => {
            let (entry, findings) = entry(text, GameKind::Poker, &call.runtime.options.clone().odds(true));
            let entry = report_at_argument(call, 0, entry, findings)?;
            call.within(Value::entry(entry))?
        }
        other => other.clone(),
    };
    let scored = if let Value::Entry(entry) = &showdown { Some(entry.scored()) } else { None };
    let Some(Scored::Showdown(showdown)) = scored else { return Err(call.refuse(0, &showdown, WantedType::Showdown)) };
    call.within(Value::list(showdown.shares().iter().map(|&share| Value::Number(share.into())).collect()))
}

pub(super) fn diagnose(call: &mut Call<'_, '_>) -> Flow {
    const OF_TEXT: &str = "diagnose(game, text[, options])";
    let has_text = call.has(2) || (call.has(1) && !matches!(call.value(1), Value::Record(_)));
    let first = call.text(0)?;
    // A call that forgot its text must not be reported as a missing file.
    if !has_text && GameKind::ALL.iter().any(|game| game.name() == first) {
        Arity::of(OF_TEXT).check(OF_TEXT, 1, call.site).map_err(|error| call.runtime.fail(*error))?;
    }
    let findings = if has_text { findings_of_text(call)? } else { files::findings(call)? };
    call.within(Value::collect(
        findings.iter().map(|finding| from_json(serde_json::to_value(finding).unwrap_or_default())),
    ))
}

fn findings_of_text(call: &mut Call<'_, '_>) -> Flow<Vec<Finding>> {
    let (game, text, (options, _)) = (call.text(0)?, call.text(1)?, options(call, 2)?);
    let options = options
        .set("game", game)
        .map_err(|reason| call.runtime.fail(ScriptError::UnknownGame { reason, span: call.span(0) }))?;
    Ok(match options.game {
        // One line is one entry, however little it looks like one.
        Some(game @ (GameKind::Bowling | GameKind::Poker)) if !text.trim().contains('\n') => {
            entry(text, game, &options).1
        }
        _ => Reader::new(TEXT, text.as_bytes(), options)
            .filter_map(|item| if let Item::Finding(finding) = item { Some(finding) } else { None })
            .collect(),
    })
}

fn from_json(json: serde_json::Value) -> Result<Value, Limit> {
    match json {
        serde_json::Value::Null => Ok(Value::None),
        serde_json::Value::Bool(truth) => Ok(Value::Bool(truth)),
        serde_json::Value::Number(number) => Ok(number.as_u64().map(Value::whole).unwrap_or_default()),
        serde_json::Value::String(text) => Value::text(text),
        serde_json::Value::Array(items) => Value::collect(items.into_iter().map(from_json)),
        serde_json::Value::Object(fields) => Value::record(
            fields.into_iter().map(|(key, value)| Ok((key, from_json(value)?))).collect::<Result<Vec<_>, Limit>>()?,
        ),
    }
}
