//! A finding on one line, for editors and for GitHub.

use std::fmt::{self, Display};

use super::workflow::without_old_commands;
use crate::diagnostic::{Finding, Severity, visible};

/// `file:line:column: severity[code]: message`, as compilers write it.
pub(crate) fn short(finding: &Finding) -> impl Display {
    fmt::from_fn(move |f| {
        let [(line, column), _] = finding.place();
        let file = visible(finding.file());
        write!(f, "{file}:{line}:{column}: {}[{}]: {}", finding.severity(), finding.code(), message(finding))
    })
}

/// A workflow command that has GitHub show the finding at its place.
pub(crate) fn annotation(finding: &Finding) -> String {
    let data = |text: &str| without_old_commands(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(&visible(text)).replace(':', "%3A").replace(',', "%2C");
    let level = match finding.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let [(line, column), (end_line, end_column)] = finding.place();
    // GitHub takes columns only within one line.
    let place = match line == end_line {
        true => format!("line={line},col={column},endLine={end_line},endColumn={end_column}"),
        false => format!("line={line},endLine={end_line}"),
    };
    let text = match finding.help() {
        Some(help) => format!("{}\nhelp: {help}", message(finding)),
        None => message(finding),
    };
    format!("::{level} file={},{place},title={}::{}", property(finding.file()), property(finding.code()), data(&text))
}

/// In a workbook a line and a column are not enough, so the message names the cell with its worksheet.
fn message(finding: &Finding) -> String {
    match finding.cell() {
        Some(cell) => format!("{finding} (cell {})", visible(cell)),
        None => finding.to_string(),
    }
}
