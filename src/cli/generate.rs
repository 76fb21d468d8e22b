//! `kata generate`

use super::args::{CaseFormat, CaseStyle, GenerateArgs};
use super::console::Console;
use super::settings::set;
use super::{Abort, Done};
use crate::generate::CaseRequest;
use crate::render::cases::{CaseForm, CaseList};
use crate::sheet::{GameKind, Options};

pub(super) fn run(args: &GenerateArgs, console: &mut Console) -> Done {
    let options = set(set(Options::default(), "game", Some(&args.game))?, "rules", args.rules.as_deref())?;
    let game = options.game.unwrap_or(GameKind::Bowling);
    let game_of_rules = if options.variant.name().is_some() { GameKind::Poker } else { GameKind::Bowling };
    if let Some(rules) = args.rules.as_ref().filter(|_| game != game_of_rules) {
        return Err(Abort::Usage(format!("--rules {rules} is for {game_of_rules}, and not for {game}")));
    }
    let is_kata_style = args.style == CaseStyle::Kata;
    if let Some(rules) = options.variant.name().filter(|_| is_kata_style) {
        return Err(Abort::Usage(format!("--style kata writes no suits, but --rules {rules} needs them")));
    }
    let count = u64::from(args.count);
    let illegal = (count * u64::from(args.illegal) + 50) / 100;
    let form = match args.format {
        CaseFormat::Text => CaseForm::Text,
        CaseFormat::Csv => CaseForm::Csv,
        CaseFormat::Json => CaseForm::JsonLines,
    };
    let request = CaseRequest { game, options, count, illegal, seed: args.seed, is_kata_style };
    Ok(CaseList { form, has_answers: !args.no_answers }.write(&mut console.out, request.cases())?)
}
