//! Standard output and standard error: findings in each format, and the exit status that they add up to.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use clap::ColorChoice;
use miette::{GraphicalReportHandler, GraphicalTheme};
use serde::Serialize;

use super::args::{FindingArgs, Format};
use super::progress::Progress;
use super::{COULD_NOT_RUN, FAULTY_INPUT};
use crate::diagnostic::{Finding, InputError, Severity, count, visible};

const DEFAULT_MOST_SHOWN: u64 = 50;
/// Messages wrap here, or at the edge of a narrower terminal.
const WIDTH: usize = 120;

pub(super) struct Console {
    pub(super) out: BufWriter<Stdout>,
    pub(super) format: Format,
    pub(super) progress: Progress,
    pub(super) errors: u64,
    pub(super) warnings: u64,
    color: ColorChoice,
    strict: bool,
    /// 0 for all.
    most_shown: u64,
    shown: u64,
    hidden: u64,
    could_not_read: bool,
}

impl Console {
    pub(super) fn new(color: ColorChoice) -> Self {
        Self {
            out: BufWriter::with_capacity(64 << 10, io::stdout()),
            format: Format::Text,
            progress: Progress::default(),
            errors: 0,
            warnings: 0,
            color,
            strict: false,
            most_shown: 0,
            shown: 0,
            hidden: 0,
            could_not_read: false,
        }
    }

    pub(super) fn configure(&mut self, format: Format, args: &FindingArgs) {
        (self.format, self.strict) = (format, args.strict);
        self.most_shown = match format {
            Format::Json => 0,
            Format::Text => args.max_errors.unwrap_or(DEFAULT_MOST_SHOWN),
            Format::Short | Format::Github => args.max_errors.unwrap_or(0),
        };
    }

    pub(super) fn status(&self) -> u8 {
        if self.could_not_read {
            COULD_NOT_RUN
        } else if self.errors > 0 || (self.strict && self.warnings > 0) {
            FAULTY_INPUT
        } else {
            0
        }
    }

    pub(super) fn forget_findings(&mut self) {
        (self.errors, self.warnings, self.could_not_read) = (0, 0, false);
    }

    pub(super) fn has_color(&self, stream: &impl IsTerminal) -> bool {
        match self.color {
            ColorChoice::Auto => {
                let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
                !is_refused && stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
            }
            choice => choice == ColorChoice::Always,
        }
    }

    pub(super) fn json(&mut self, record: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, record)?;
        self.out.write_all(b"\n")
    }

    /// A line for the person at the terminal, which is no result.
    pub(super) fn remark(&mut self, text: &str) {
        let _ = self.out.flush();
        self.to_stderr(&format!("{}\n", visible(text)));
    }

    fn to_stderr(&self, text: &str) {
        // With standard error gone, there is nowhere left to complain.
        let _ = self.progress.suspend(|| io::stderr().write_all(text.as_bytes()));
    }

    pub(super) fn report(&mut self, finding: &Finding) -> io::Result<()> {
        self.errors += u64::from(finding.is_error());
        self.warnings += u64::from(finding.severity() == Severity::Warning);
        self.could_not_read |= finding.code() == InputError::UNREADABLE;
        // The first error is shown even after a page of lesser findings.
        if self.most_shown > 0 && self.shown >= self.most_shown && !(finding.is_error() && self.errors == 1) {
            self.hidden += 1;
            return Ok(());
        }
        self.shown += 1;
        let text = match self.format {
            Format::Json => return self.json(finding),
            Format::Github => return writeln!(self.out, "{}", annotation(finding)),
            Format::Short => short(finding),
            Format::Text => self.render(finding),
        };
        // Results that came before it are shown before it.
        self.out.flush()?;
        self.to_stderr(&text);
        Ok(())
    }

    fn render(&self, finding: &Finding) -> String {
        let theme =
            if self.has_color(&io::stderr()) { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let columns = terminal_size::terminal_size_of(io::stderr())
            .map_or(WIDTH, |(width, _)| usize::from(width.0).clamp(40, WIDTH));
        let handler =
            GraphicalReportHandler::new_themed(theme).with_links(false).with_context_lines(0).with_width(columns);
        let handler = handler
            .with_break_words(false)
            .with_word_splitter(textwrap::WordSplitter::NoHyphenation)
            .with_word_separator(textwrap::WordSeparator::AsciiSpace);
        let mut text = String::new();
        match handler.render_report(&mut text, finding) {
            Ok(()) => text + "\n",
            Err(_) => short(finding),
        }
    }

    /// Says how many findings were not shown, and writes out what is buffered.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.progress.clear();
        self.out.flush()?;
        if self.hidden > 0 {
            self.remark(&format!("{} not shown; --max-errors 0 shows all", count(self.hidden, "more finding")));
        }
        (self.shown, self.hidden) = (0, 0);
        Ok(())
    }
}

fn short(finding: &Finding) -> String {
    let [(line, column), _] = finding.place();
    format!("{}:{line}:{column}: {}[{}]: {finding}\n", visible(finding.file()), finding.severity(), finding.code())
}

/// A GitHub Actions workflow command.
fn annotation(finding: &Finding) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(&visible(text)).replace(':', "%3A").replace(',', "%2C");
    let [(line, column), (end_line, end_column)] = finding.place();
    let level = if finding.severity() == Severity::Note { "notice".to_owned() } else { finding.severity().to_string() };
    let message = finding.help().map_or(finding.to_string(), |help| format!("{finding}\nhelp: {help}"));
    let (file, title) = (property(finding.file()), property(finding.code()));
    format!(
        "::{level} file={file},line={line},col={column},endLine={end_line},endColumn={end_column},title={title}::{}",
        data(&message)
    )
}

/// A CSV row in which no cell would run as a formula in a spreadsheet.
pub(super) fn write_csv_row<'a>(
    writer: &mut csv::Writer<impl Write>,
    cells: impl IntoIterator<Item = &'a str>,
) -> io::Result<()> {
    // The csv crate's own conversion would hide a closed pipe.
    let cause = |error: csv::Error| match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error.to_string()),
        _ => error.into(),
    };
    for cell in cells {
        let cell = visible(cell);
        let is_formula = cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t']);
        if is_formula { writer.write_field(format!("'{cell}")) } else { writer.write_field(&*cell) }.map_err(cause)?;
    }
    writer.write_record(None::<&[u8]>).map_err(cause)
}

/// Whole rows as CSV text.
pub(super) fn csv_text(rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        write_csv_row(&mut writer, row.iter().map(String::as_str))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}
