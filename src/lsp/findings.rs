//! Findings as diagnostics, and their fixes as code actions.

use std::collections::HashMap;

use gen_lsp_types::{
    Code, CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Command, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, Location, Range, TextEdit, WorkspaceEdit,
};

use serde_json::json;

use super::client::Fixes;
use super::document::OpenDocument;
use crate::diagnostic::{Finding, Label, Severity, count};
use crate::render::margin;

/// The command that makes an edit, for an editor that takes no code actions.
pub(super) const FIX: &str = "kata.fix";

/// More would only slow the editor down at each key.
const MOST_SHOWN: usize = 1000;

pub(super) fn diagnostics(document: &OpenDocument) -> Vec<Diagnostic> {
    let mut findings: Vec<_> = document.findings().iter().collect();
    let hidden = findings.len().saturating_sub(MOST_SHOWN);
    if hidden > 0 {
        findings.sort_by_key(|finding| !finding.is_error());
    }
    let mut shown: Vec<_> = findings.iter().take(MOST_SHOWN).map(|finding| diagnostic(document, finding)).collect();
    if hidden > 0 {
        let message =
            format!("{} not shown; `kata check --max-errors 0` shows all", count(hidden as u64, "more finding"));
        shown.push(about_the_file(DiagnosticSeverity::Information, message));
    }
    shown
}

/// A message with no place of its own, which is shown at the top of the file.
pub(super) fn about_the_file(severity: DiagnosticSeverity, message: String) -> Diagnostic {
    let source = Some("kata".to_owned());
    Diagnostic { severity: Some(severity), source, message: message.into(), ..Diagnostic::default() }
}

fn diagnostic(document: &OpenDocument, finding: &Finding) -> Diagnostic {
    let severity = match finding.severity() {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Note => DiagnosticSeverity::Information,
    };
    let message = match finding.help() {
        Some(help) => format!("{finding}\nhelp: {help}"),
        None => finding.to_string(),
    };
    let code = Some(Code::String(finding.code().to_owned()));
    if finding.file() != document.name {
        // Its labels point into the sheet's layout, or into a file that the script imports.
        let [(line, column), _] = finding.place();
        return Diagnostic {
            code,
            ..about_the_file(severity, format!("{}:{line}:{column}: {message}", finding.file()))
        };
    }
    let relate = |label: &Label| DiagnosticRelatedInformation {
        location: Location { uri: document.uri.clone(), range: range(document, label) },
        message: label.text().to_owned(),
    };
    let related: Vec<_> = finding.labels().iter().skip(1).map(relate).collect();
    Diagnostic {
        range: place(document, finding),
        code,
        related_information: Some(related).filter(|related| !related.is_empty()),
        ..about_the_file(severity, message)
    }
}

/// The fixes for the findings at the cursor or, if there are none, on its line.
pub(super) fn quick_fixes(document: &OpenDocument, params: &CodeActionParams) -> Option<Vec<CodeActionResponse>> {
    if params.context.only.as_ref().is_some_and(|kinds| !kinds.contains(&CodeActionKind::QuickFix)) {
        return None;
    }
    let Range { start, end } = params.range;
    let fixable =
        document.findings().iter().filter(|finding| !finding.fix().is_empty() && finding.file() == document.name);
    let mut near: Vec<_> = fixable.map(|finding| (place(document, finding), finding)).collect();
    near.retain(|(place, _)| place.start.line <= end.line && start.line <= place.end.line);
    let is_at_cursor = |(place, _): &(Range, _)| place.start <= end && start <= place.end;
    if near.iter().any(is_at_cursor) {
        near.retain(is_at_cursor);
    }
    let fixes = near.into_iter().take(MOST_SHOWN).map(|(_, finding)| quick_fix(document, finding));
    match document.client.fixes {
        Fixes::AsActions => Some(fixes.map(Into::into).collect()),
        Fixes::AsCommands => Some(fixes.map(|fix| as_command(fix).into()).collect()),
        Fixes::NotAtAll => None,
    }
}

fn as_command(CodeAction { title, edit, .. }: CodeAction) -> Command {
    Command { title, command: FIX.to_owned(), arguments: Some(vec![json!(edit)]), ..Command::default() }
}

fn quick_fix(document: &OpenDocument, finding: &Finding) -> CodeAction {
    let edit = |label: &Label| TextEdit {
        range: range(document, label),
        new_text: document.text.with_own_line_ends(label.text()),
    };
    let changes = HashMap::from([(document.uri.clone(), finding.fix().iter().map(edit).collect())]);
    CodeAction {
        title: finding.fix().iter().map(|edit| title(document, edit)).collect::<Vec<_>>().join("; "),
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostic(document, finding)]),
        is_preferred: document.client.knows_preferred_fixes.then_some(true),
        edit: Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }),
        ..CodeAction::default()
    }
}

fn title(document: &OpenDocument, edit: &Label) -> String {
    margin::fix_title(&document.text.body()[document.text.span_of(edit).range()], edit.text())
}

fn place(document: &OpenDocument, finding: &Finding) -> Range {
    finding.labels().first().map(|label| range(document, label)).unwrap_or_default()
}

fn range(document: &OpenDocument, label: &Label) -> Range {
    document.text.range(document.text.span_of(label))
}
