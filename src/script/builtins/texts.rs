use unicode_width::UnicodeWidthStr;

use super::Call;
use crate::diagnostic::Limit;
use crate::script::error::WantedType;
use crate::script::runtime::Flow;
use crate::script::show::{Bounded, Style, shown};
use crate::script::tabulate;
use crate::script::value::Value;
use crate::syntax;

/// More decimal places would overflow during the calculation.
const MOST_PLACES: u32 = 30;

pub(super) fn join(call: &mut Call<'_, '_>) -> Flow {
    let items = call.list(0)?;
    let separator = if call.has(1) { call.text(1).map(|_| Some(call.value(1)))? } else { None };
    let mut text = Bounded::new();
    let mut parts =
        items.iter().enumerate().flat_map(|(index, item)| separator.filter(|_| index > 0).into_iter().chain([item]));
    let joined = parts.try_for_each(|part| text.add(part, Style::Plain));
    call.within(joined.and_then(|()| Value::text(text.text)))
}

pub(super) fn split(call: &mut Call<'_, '_>) -> Flow {
    let text = call.text(0)?;
    let parts = match call.has(1).then(|| call.text(1)).transpose()? {
        None => Value::collect(text.split_whitespace().map(Value::text)),
        Some("") => Value::collect(text.matches(|_| true).map(Value::text)),
        Some(separator) => Value::collect(text.split(separator).map(Value::text)),
    };
    call.within(parts)
}

pub(super) fn replace(call: &mut Call<'_, '_>) -> Flow {
    let (text, from, to) = (call.text(0)?, call.text(1)?, call.text(2)?);
    let added = text.matches(from).count().saturating_mul(to.len().saturating_sub(from.len()));
    call.within(Limit::Text.check(text.len().saturating_add(added)).and_then(|()| Value::text(text.replace(from, to))))
}

pub(super) fn fixed(call: &mut Call<'_, '_>) -> Flow {
    let (number, places) = (call.number(0)?, call.whole(1)?);
    let Some(places) = u32::try_from(places).ok().filter(|&places| places <= MOST_PLACES) else {
        return Err(call.refuse(1, call.value(1), WantedType::Places));
    };
    call.within(Value::text(number.fixed(places).0))
}

pub(super) fn pad(call: &mut Call<'_, '_>) -> Flow {
    let (value, width) = (call.value(0), call.whole(1)?);
    let text =
        call.within(Limit::Text.check(width.unsigned_abs() as usize).and_then(|()| shown(value, Style::Plain)))?;
    let spaces = " ".repeat((width.unsigned_abs() as usize).saturating_sub(text.width()));
    let is_flush_right = matches!(value, Value::Number(_) | Value::Entry(_)) == (width >= 0);
    call.within(Value::text(if is_flush_right { spaces + &text } else { text + &spaces }))
}

pub(super) fn trim(call: &mut Call<'_, '_>) -> Flow {
    let text = call.text(0)?;
    call.within(Value::text(syntax::text::trim(text)))
}

pub(super) fn starts_with(call: &mut Call<'_, '_>) -> Flow {
    Ok(Value::Bool(call.text(0)?.starts_with(call.text(1)?)))
}

pub(super) fn ends_with(call: &mut Call<'_, '_>) -> Flow {
    Ok(Value::Bool(call.text(0)?.ends_with(call.text(1)?)))
}

pub(super) fn tabulate(call: &mut Call<'_, '_>) -> Flow {
    let records =
        call.list(0)?.iter().map(|item| item.as_record().ok_or_else(|| call.refuse(0, item, WantedType::Record)));
    let records = records.collect::<Flow<Vec<_>>>()?;
    call.within(tabulate::tabulate(&records, usize::MAX).and_then(Value::text))
}

pub(super) fn lower(call: &mut Call<'_, '_>) -> Flow {
    let text = call.text(0)?;
    call.within(Value::text(text.to_lowercase()))
}

pub(super) fn upper(call: &mut Call<'_, '_>) -> Flow {
    let text = call.text(0)?;
    call.within(Value::text(text.to_uppercase()))
}

pub(super) fn json(call: &mut Call<'_, '_>) -> Flow {
    call.within(shown(call.value(0), Style::Json).and_then(Value::text))
}
