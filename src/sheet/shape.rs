//! Tells from the start of an input what shape it has, and picks the feed for it.

use std::io::Read;

use super::decode::{Input, Trouble};
use super::detect::Survey;
use super::error::SheetError;
use super::ledger::Ledger;
use super::reader::Feed;
use super::text::{Lines, TableFeed};
use super::{GameKind, document, grid};
use crate::diagnostic::{Problem, Source};
use crate::letters;
use crate::syntax::Slice;

type Opened<'r> = Option<Box<dyn Feed + 'r>>;

/// The feed for `reader`, or `None` with the reason booked.
pub(super) fn open<'r>(reader: Box<dyn Read + 'r>, ledger: &mut Ledger) -> Opened<'r> {
    pick(reader, ledger).unwrap_or_else(|trouble| {
        ledger.reject(trouble.finding(&ledger.file));
        None
    })
}

fn pick<'r>(reader: Box<dyn Read + 'r>, ledger: &mut Ledger) -> Result<Opened<'r>, Trouble> {
    let mut input = Input::open(reader)?;
    if grid::is_workbook(&input) {
        return Ok(grid::open_workbook(input.all_bytes()?, ledger));
    }
    let mut input = input.into_text()?;
    let head = input.head();
    let options = &ledger.options;
    if options.game == Some(GameKind::Words) && options.table.is_none() {
        ledger.reject_input(SheetError::NoTiles { file: ledger.file.to_string() });
        return Ok(None);
    }
    if document::starts_json_lines(&head) && !letters::starts_table(&head) {
        return Ok(Some(Box::new(grid::JsonLines::new(input, &head))));
    }
    if document::starts_document(&head) {
        let source = Source::new(ledger.file.to_string(), input.all_text()?, 1);
        let may_be_table =
            ledger.options.game.is_none_or(|game| game == GameKind::Table) && ledger.options.columns.is_none();
        let is_table = may_be_table && letters::starts_table(&head);
        let (feed, game) = match is_table {
            true => (Some(Box::new(TableFeed::new(source, ledger)) as Box<dyn Feed>), Some(GameKind::Table)),
            false => document::open(source, ledger),
        };
        ledger.check_encoding(&mut input, game);
        return Ok(feed);
    }
    if let Some(delimiter) = grid::delimiter(&head, options) {
        return Ok(Some(Box::new(grid::Delimited::new(input, delimiter))));
    }
    let survey = Survey::of(head.lines(), options);
    let refusal = match (survey.game(options), grid::unknown_layout(Slice::new(&head), &survey, options)) {
        (_, Some(error)) => error,
        (Ok(GameKind::Table), _) => {
            let source = Source::new(ledger.file.to_string(), input.all_text()?, 1);
            ledger.check_encoding(&mut input, Some(GameKind::Table));
            return Ok(Some(Box::new(TableFeed::new(source, ledger))));
        }
        (Ok(game), _) => return Ok(Some(Box::new(Lines { input, game }))),
        (Err(tie), _) => {
            let first = survey.first.and_then(|index| head.lines().nth(index));
            tie.error(first.map(|line| Slice::new(&head).part(line).trim().span()))
        }
    };
    ledger.reject(Source::new(&*ledger.file, head.as_str(), 1).locate(Problem::from(refusal)));
    Ok(None)
}
