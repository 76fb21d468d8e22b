//! Data as programs print it.

use crate::support::grammar;
use kata::GameKind;

#[test]
fn sentences_of_the_data_grammar_parse() {
    grammar::assert_sentences_parse("data", grammar::as_game(GameKind::Poker), |finding| {
        finding.code() == "sheet::syntax" && !finding.to_string().contains("each key once")
    });
}
