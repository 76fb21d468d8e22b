//! The functions that read files, which the host opens.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::Call;
use super::options::{name_of, options_over};
use crate::diagnostic::{Code, Finding, InputError, Limit, Severity, Source};
use crate::script::error::{ScriptError, WantedType};
use crate::script::runtime::{Flow, Stop};
use crate::script::show::{Style, shown};
use crate::script::value::Value;
use crate::sheet::{
    GridItem, GridOptions, Item, LoadedFile, Options, Reader, by_name_and_number, read_document, read_grid,
};

/// The file that the first argument names, with its name for findings.
fn open(call: &mut Call<'_, '_>) -> Flow<(String, Box<dyn Read>)> {
    let path = call.text(0)?;
    let name = name_of(call, path);
    match call.runtime.host.open(path) {
        Ok(file) => Ok((name, file)),
        Err(error) => Err(call.runtime.fail(InputError::unreadable(&name, &error, Some(call.span(0))))),
    }
}

/// The options for the sheet at `path`, which may have a layout beside it.
fn with_layout(call: &mut Call<'_, '_>, path: &str, options: Options) -> Options {
    options.with_layout_beside(Path::new(path), |layout| {
        call.runtime.host.open_beside(path, &layout.file_name().unwrap_or_default().to_string_lossy())
    })
}

/// The options for the sheet that the first argument names, and whether to skip its bad entries.
fn options(call: &mut Call<'_, '_>) -> Flow<(Options, bool)> {
    let (path, usual) = (call.text(0)?, Options { game: None, ..call.runtime.options.clone() });
    options_over(call.runtime.host.options_for(path, usual), call, 1)
}

fn stop(call: &mut Call<'_, '_>, finding: Finding) -> Stop {
    call.runtime.report(finding);
    Stop
}

pub(super) fn load(call: &mut Call<'_, '_>) -> Flow {
    let (options, skip_bad) = options(call)?;
    let ignores_wrong_claims = options.ignores_wrong_claims;
    let (name, file) = open(call)?;
    let path = call.text(0)?;
    let mut items = Reader::new(&name, file, with_layout(call, path, options)).peekable();
    let file = Arc::new(LoadedFile { name, headers: OnceLock::new() });
    let mut headers = BTreeSet::new();
    let mut entries = Vec::new();
    let mut tables = Vec::new();
    let mut has_failed = false;
    while let Some(mut item) = items.next() {
        call.runtime.tick()?;
        // A script never sees the totals, so it cannot judge them.
        let is_wrong_total = |finding: &Finding| finding.kind() == Code::SheetWrongClaim;
        if ignores_wrong_claims && !matches!(items.peek(), Some(Item::Rejected)) {
            item = match item {
                Item::Finding(finding) if is_wrong_total(&finding) => Item::Finding(finding.into_warning()),
                other => other,
            };
        }
        match item {
            Item::Entry(entry) if entry.has_error() && !ignores_wrong_claims => {}
            Item::Entry(entry) => {
                call.within(Limit::List.check(entries.len() + 1))?;
                add_headers(&mut headers, entry.fields().map(|(header, _)| header));
                entries.push(call.within(Value::entry(entry.in_file(&file)))?);
            }
            Item::Table(read) => tables.push(Value::Table(read.into())),
            Item::Finding(finding) if skip_bad && finding.is_entry_error() => {}
            Item::Finding(finding) if finding.severity() != Severity::Note => {
                has_failed |= finding.is_error();
                call.runtime.report(finding);
            }
            Item::Rejected => has_failed |= ignores_wrong_claims && !skip_bad,
            Item::Finding(_) => {}
        }
    }
    file.headers.get_or_init(|| headers);
    match &tables[..] {
        _ if has_failed => Err(Stop),
        [] => call.within(Value::list(entries)),
        [table] => Ok(table.clone()),
        _ => call.within(Value::list(tables)),
    }
}

fn add_headers<'a>(known: &mut BTreeSet<String>, headers: impl Iterator<Item = &'a str>) {
    for header in headers {
        if !known.contains(header) {
            known.insert(header.to_owned());
        }
    }
}

pub(super) fn files(call: &mut Call<'_, '_>) -> Flow {
    let folder = call.text(0)?;
    let mut names = call.runtime.host.list(folder).map_err(|error| {
        call.runtime.fail(InputError::unreadable(&name_of(call, folder), &error, Some(call.span(0))))
    })?;
    // A spreadsheet program keeps a file named `~$…` beside each workbook that is open.
    names.retain(|name| !name.starts_with('.') && !name.starts_with("~$"));
    names.sort_by_cached_key(|name| (by_name_and_number(Path::new(name)), name.clone()));
    let folder = if folder.is_empty() || folder.ends_with('/') { folder.to_owned() } else { format!("{folder}/") };
    call.within(Value::collect(
        names.iter().map(|name| Value::text(format!("{}{name}", folder.trim_start_matches("./")))),
    ))
}

/// The findings of the sheet that the first argument names. A failure to open it is a finding too.
pub(super) fn findings(call: &mut Call<'_, '_>) -> Flow<Vec<Finding>> {
    let path = call.text(0)?;
    let (options, _) = options(call)?;
    let name = name_of(call, path);
    let file = match call.runtime.host.open(path) {
        Ok(file) => file,
        Err(error) => return Ok(vec![Source::whole_input(&name, InputError::unreadable(&name, &error, None))]),
    };
    let mut findings = Vec::new();
    for item in Reader::new(&name, file, with_layout(call, path, options)) {
        call.runtime.tick()?;
        if let Item::Finding(finding) = item {
            call.within(Limit::List.check(findings.len() + 1))?;
            findings.push(finding);
        }
    }
    Ok(findings)
}

pub(super) fn lines(call: &mut Call<'_, '_>) -> Flow {
    let (name, file) = open(call)?;
    let text = read_document(&name, file).map_err(|finding| stop(call, finding))?;
    call.within(Value::collect(text.lines().map(Value::text)))
}

pub(super) fn rows(call: &mut Call<'_, '_>) -> Flow {
    let options = grid_options(call)?;
    let (name, file) = open(call)?;
    let mut records = Vec::new();
    let mut has_failed = false;
    let loaded = Arc::new(LoadedFile { name: name.clone(), headers: OnceLock::new() });
    let mut headers = BTreeSet::new();
    for item in read_grid(&name, file, &options).map_err(|finding| stop(call, finding))? {
        call.runtime.tick()?;
        match item {
            GridItem::Record(cells) => {
                call.within(Limit::List.check(records.len() + 1))?;
                add_headers(&mut headers, cells.iter().map(|(header, _)| header.as_str()));
                let fields = cells.into_iter().map(|(header, text)| Ok((header, Value::text(text)?)));
                records.push(call.within(
                    fields.collect::<Result<Vec<_>, _>>().and_then(|fields| Value::row(fields, Some(&loaded))),
                )?);
            }
            GridItem::Finding(finding) => {
                has_failed |= finding.is_error();
                call.runtime.report(finding);
            }
        }
    }
    loaded.headers.get_or_init(|| headers);
    if has_failed { Err(Stop) } else { call.within(Value::list(records)) }
}

fn grid_options(call: &mut Call<'_, '_>) -> Flow<GridOptions> {
    let mut options = GridOptions::default();
    options.sheet.clone_from(&call.runtime.options.worksheet);
    if !call.has(1) {
        return Ok(options);
    }
    let Value::Record(fields) = call.value(1) else { return Err(call.refuse(1, call.value(1), WantedType::Options)) };
    let span = call.span(1);
    for (name, value) in fields.iter() {
        let text = call.within(shown(value, Style::Plain))?;
        options.set(name, &text).map_err(|reason| call.runtime.fail(ScriptError::BadGridOption { reason, span }))?;
    }
    Ok(options)
}
