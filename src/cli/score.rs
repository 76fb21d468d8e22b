//! `kata score`

use std::io::{self, IsTerminal};

use super::args::ScoreArgs;
use super::console::Console;
use super::files::Visited;
use super::{Abort, Done, files};
use crate::render::entry::Detail;
use crate::render::omissions::{Counted, Omissions};
use crate::render::scores::ScoreList;
use crate::render::summary::Summary;
use crate::sheet::{Item, Options};

pub(super) fn run(args: &ScoreArgs, console: &mut Console) -> Done {
    console.configure(args.format.of_findings(), &args.findings);
    console.progress.is_off = !args.total && io::stdout().is_terminal();
    if let Some(script) = args.paths.iter().find(|path| files::is_script(path)) {
        return Err(Abort::Usage(format!("{0} is a script; use `kata run {0}`", files::name(script))));
    }
    let options = Options { without_fields: true, ..args.game.options(&args.grid, console)? };
    let detail = if args.details { Detail::Working } else { Detail::Score };
    let list = ScoreList { form: args.format.of_results(), detail: (!args.total).then_some(detail) };

    list.write_start(&mut console.out)?;
    let (summary, omissions) = list_files(args, &options, list, console)?;
    console.finish()?;
    list.write_end(&mut console.out, &summary, console.findings)?;
    console.finish()?;
    if let Some(omissions) = omissions.describe(Counted::Entries) {
        console.remark(&format!("note: {omissions}; `kata check` shows why"));
    }
    if options.odds && summary.has_no_showdowns() {
        console.remark(super::eval::NO_ODDS);
    }
    if summary.is_all_left_out() {
        console.remark("no total: every entry has errors");
        return Err(Abort::Reported);
    }
    if let Some(reason) = list.missing_total(&summary) {
        console.remark(&format!("no total: {reason}"));
    }
    Ok(())
}

fn list_files(
    args: &ScoreArgs,
    options: &Options,
    list: ScoreList,
    console: &mut Console,
) -> io::Result<(Summary, Omissions)> {
    let mut omissions = Omissions::default();
    let mut summary = Summary::default();
    let mut visited = Visited::default();
    for path in files::or_stdin(&args.paths) {
        if visited.is_repeated(&path, console)? {
            continue;
        }
        let Some(mut reader) = files::reader(&path, options, console)? else {
            summary.add_unread();
            continue;
        };
        let file = files::name(&path);
        if args.paths.len() > 1 {
            list.write_heading(&mut console.out, &file)?;
        }
        for item in reader.by_ref() {
            if args.skip_bad && is_bad(&item) {
                if let Item::Finding(finding) = &item {
                    omissions.errors += 1;
                    console.pass_over(finding);
                } else {
                    omissions.entries += 1;
                    summary.leave_out();
                }
                continue;
            }
            summary.add(&item);
            match &item {
                Item::Finding(finding) => console.report(finding)?,
                _ => list.write_item(&mut console.out, &item, &file)?,
            }
        }
        summary.add_absences(reader.absences());
    }
    Ok((summary, omissions))
}

/// Whether it is an entry with an error, or such an error.
fn is_bad(item: &Item) -> bool {
    match item {
        Item::Finding(finding) => finding.is_entry_error(),
        Item::Entry(entry) => entry.has_error(),
        Item::Rejected => true,
        Item::Table(_) => false,
    }
}
