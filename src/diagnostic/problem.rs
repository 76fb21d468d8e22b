use miette::Diagnostic;

use super::{Advice, Code, Setting, Severity};
use crate::syntax::Span;

/// An error enum of this crate: a miette diagnostic, plus what miette has no place for.
pub(crate) trait IntoProblem: Diagnostic {
    /// The edit that repairs it, when one is clearly right.
    fn fix(&self) -> Option<(Span, String)> {
        None
    }

    /// The bowling frame it is about.
    fn frame(&self) -> Option<u8> {
        None
    }

    /// What the text under its primary label should say, if that text is the mistake. Another repair may be as likely.
    fn right_value(&self) -> Option<String> {
        None
    }

    /// Other ways to read the input.
    /// They are not in its help, since the command line, REPL and page word them differently.
    fn advice(&self) -> Vec<Advice> {
        Vec::new()
    }
}

/// Text attached to a span: a label's words, or an edit's replacement.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub(crate) span: Span,
    pub(crate) text: String,
    /// The row and column in a workbook, which stand in for the line and column.
    pub(crate) cell: Option<(u64, u64)>,
}

/// Any [`IntoProblem`] as plain data, not yet tied to a file.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) code: Code,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) advice: Box<[Advice]>,
    pub(crate) right_value: Option<Box<str>>,
    /// The primary label comes first.
    pub(crate) labels: Vec<Note>,
    pub(crate) fix: Option<Note>,
    pub(crate) frame: Option<u8>,
    pub(crate) cell: Option<Box<str>>,
}

impl Problem {
    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Where the primary label starts, to put problems in source order.
    pub(crate) fn start(&self) -> usize {
        self.labels.first().map_or(0, |label| label.span.start())
    }

    /// For the few errors whose severity depends on where they are.
    pub(crate) fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }
}

/// Replaces an entry's `problems` with one error, if the entry is legal under the rules with these `names`.
pub(crate) fn suggest_other_rules(problems: &mut Vec<Problem>, names: &[&'static str]) {
    let Some(first) = problems.iter().find(|problem| problem.is_error()).filter(|_| !names.is_empty()) else { return };
    let rules =
        Advice::new("for rules under which it is legal as it stands", names.iter().map(|name| Setting::Rules(name)));
    let advice = [rules].into_iter().chain(first.advice.clone()).collect();
    *problems = vec![Problem { advice, fix: None, ..first.clone() }];
}

impl<E: IntoProblem> From<E> for Problem {
    fn from(error: E) -> Self {
        let mut labels: Vec<_> = error.labels().into_iter().flatten().collect();
        labels.sort_by_key(|label| !label.primary());
        let note = |label: &miette::LabeledSpan| Note {
            span: Span::new(label.offset(), label.offset() + label.len()),
            text: label.label().unwrap_or_default().to_owned(),
            cell: None,
        };
        let code = error.code().and_then(|code| Code::declared(&code.to_string()));
        Self {
            code: code.expect("a test holds each declared code to the list"),
            advice: error.advice().into(),
            right_value: error.right_value().map(Into::into),
            severity: match error.severity() {
                Some(miette::Severity::Advice) => Severity::Note,
                Some(miette::Severity::Warning) => Severity::Warning,
                Some(miette::Severity::Error) | None => Severity::Error,
            },
            message: error.to_string(),
            help: error.help().map(|help| help.to_string()),
            labels: labels.iter().map(note).collect(),
            fix: error.fix().map(|(span, text)| Note { span, text, cell: None }),
            frame: error.frame(),
            cell: None,
        }
    }
}
