//! The syntax trees, and the values that the library gives.

use kata::parse::{self, Kind, Node};
use kata::{
    Card, Category, Code, FrameKind, Game, Hand, HostValue, Interpreter, Item, League, Options, Rank, Reader, Showdown,
    Suit, Table,
};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::support::claims::assert_nests_and_covers;
use crate::support::grammar::is_production;
use crate::support::sentences::{samples, sentences};
use crate::support::{GAME, Shell, read};

const MISTAKES: [&str; 14] = ["", " ", "\n", "\r\n", "é", "(", ")", "\"", "=", ":", "{", "]", " // ", "\"\"\""];

/// Random sentences of a grammar, each also with a few mistakes.
fn texts(grammar: &str) -> Vec<String> {
    let mut runner = TestRunner::deterministic();
    let mistakes = prop::collection::vec((any::<Index>(), select(&MISTAKES[..])), 1..4);
    let with_mistakes = |sentence: String| {
        let mut characters: Vec<_> = sentence.chars().chain([' ']).map(String::from).collect();
        for (place, mistake) in mistakes.new_tree(&mut runner).unwrap().current() {
            *place.get_mut(&mut characters) = mistake.to_owned();
        }
        [sentence, characters.concat()]
    };
    sentences(grammar).take(samples(200)).flat_map(with_mistakes).collect()
}

#[track_caller]
fn assert_sound(root: &Node<'_>, text: &str) {
    assert_nests_and_covers(root, text);
    assert_eq!(root.walk().map(Node::kind).find(|kind| !is_production(kind.name())), None);
}

#[test]
fn spans_nest_and_cover_the_text() {
    let options = Options::default();
    for grammar in ["bowling", "poker", "sheet", "table", "script", "layout"] {
        for text in &texts(grammar) {
            assert_sound(parse::bowling(text, &options).root(), text);
            assert_sound(parse::hand(text, &options).root(), text);
            assert_sound(parse::table(text, &options).root(), text);
            assert_sound(&parse::script(text, &options), text);
            assert_sound(&parse::layout(text), text);
        }
    }
}

#[test]
fn a_tree_gives_what_its_text_does() {
    fn digest<T: std::fmt::Display>(outcome: kata::Outcome<T>) -> (Option<String>, Value) {
        (outcome.value().map(T::to_string), json!(outcome.findings()))
    }
    let options = Options::default();
    let texts = ["bowling", "sheet", "poker"].into_iter().flat_map(texts).filter(|text| !text.contains('\r'));
    for text in texts {
        assert_eq!(
            digest(parse::bowling(&text, &options).evaluate()),
            digest(kata::bowling(&text, &options)),
            "{text}"
        );
        assert_eq!(digest(parse::hand(&text, &options).evaluate()), digest(kata::poker(&text, &options)), "{text}");
        assert_eq!(
            digest(parse::showdown(&text, &options).evaluate()),
            digest(kata::showdown(&text, &options)),
            "{text}"
        );
    }
    let legacy = read("examples/legacy.txt");
    assert_eq!(parse::table(&legacy, &options).evaluate().into_value().unwrap(), legacy.parse().unwrap());
}

/// Each leaf that is not a symbol, as `kind:text`.
fn leaves(root: &Node<'_>) -> String {
    let leaves = root.walk().filter(|node| node.children().is_empty() && node.kind() != Kind::Symbol);
    leaves.map(|node| format!("{}:{}", node.kind(), node.text())).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_part_has_its_kind() {
    let options = Options::default();
    let game = |text| leaves(parse::bowling(text, &options).root());
    assert_eq!(
        game("[19:30] Bo: X 7O (so close) = 1 + 2 = 3 # a"),
        "stamp:19:30 label:Bo mark:X mark:7 unknown:O remark:(so close) step:1 + 2 claim:3 comment:# a"
    );
    assert_eq!(game("Bo: X = abc"), "label:Bo mark:X unknown:abc");
    assert!(game("Ana 10,10,10,10,10,10,10,10,10,10,10,10").starts_with("label:Ana count:10 count:10"));
    let poker = |text| leaves(parse::showdown(text, &options).root());
    assert_eq!(
        poker("Final: Ana Ah Kx vs Bo: QQ on 2 3 4 = Bo"),
        "title:Final label:Ana card:Ah unknown:Kx label:Bo card:Q card:Q card:2 card:3 card:4 claim:Bo"
    );
    assert_eq!(poker("Board: 2c 3c 4c\nAna: Ah Kh"), "label:Board card:2c card:3c card:4c label:Ana card:Ah card:Kh");
    assert_eq!(leaves(parse::table("1 point: A, E\n2: D, 5", &options).root()), "points:1 tile:A tile:E unknown:5");
    assert_eq!(leaves(&parse::script("let a = b.c(1)\n1 +", &options)), "name:a name:b name:c number:1 unknown:1 +");
    assert_eq!(leaves(&parse::script("poker \"2 x\"", &options)), "card:2 unknown:x");
    assert_eq!(
        leaves(&parse::layout("table\nB.. is score, week 1\nA is bolwer")),
        "table-start:table letters:B role:score number:1 unknown:A is bolwer"
    );
    let cards: Vec<_> = parse::hand("as Kd", &options).root().walk().filter_map(Node::card).collect();
    assert_eq!(cards, [Card::new(Rank::ACE, Some(Suit::Spades)), Card::new(Rank::KING, Some(Suit::Diamonds))]);
}

#[test]
fn the_command_counts_characters_and_fails_on_what_it_cannot_read() {
    let shell = Shell::new();
    let tree: Value = serde_json::from_str(&shell.run("kata parse Zoé: 7♠ 7♥ 2♠ 3♠ 4♠ --format json").out).unwrap();
    assert_eq!((&tree["kind"], &tree["end"]), (&json!("line"), &json!(19)));
    assert_eq!(
        tree["children"][2]["children"][1],
        json!({"kind": "card", "start": 8, "end": 10, "text": "7♥", "children": []})
    );
    for (command, root, status) in [
        ("kata parse X 7/ 87", "line", 0),
        ("kata parse --as bowling 'X 7O'", "line", 1),
        ("kata parse '1 + x'", "script", 0),
        ("kata parse '1 +'", "script", 1),
        ("kata parse < examples/legacy.txt", "table", 0),
        ("kata parse < examples/bowling.txt", "sheet", 0),
        ("kata parse < examples/standings.kata", "script", 0),
        ("tr '\\n' '\\r' < examples/standings.kata | kata parse", "script", 0),
        ("kata layout examples/season.csv | kata parse", "layout", 0),
        ("kata parse --as table hello", "table", 1),
        ("echo ':ast AK vs QQ' | kata", "line", 0),
    ] {
        let ran = shell.run(command);
        assert_eq!((ran.out.split(' ').next(), ran.status), (Some(root), status), "{command}");
    }
}

#[test]
fn eval_has_json() {
    let json = |text: &str| {
        serde_json::from_str::<Value>(&Shell::new().run(&format!("kata eval --format json '{text}'")).out).unwrap()
    };
    assert_eq!(json("9-9-9-9-9-9-9-9-9-9-")["balls"].as_array().unwrap()[..2], [9, 0]);
    assert_eq!(json("3 3 3 roi roi")["cards"], json!(["3", "3", "3", "K", "K"]));
    assert_eq!(json("[1 / 4, {a: none}]"), json!({"type": "value", "value": [0.25, {"a": null}]}));
    assert_eq!(json("1 / 0")["code"], "script::arithmetic");
}

fn deck() -> Vec<Card> {
    Rank::all().flat_map(|rank| Suit::ALL.map(|suit| Card::new(rank, Some(suit)))).collect()
}

fn spaced(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() })]

    #[test]
    fn cards_parse_back(cards in subsequence(deck(), 9).prop_shuffle(), board in select(&[0, 3, 4, 5][..])) {
        let hand: Hand = spaced(&cards[..5]).parse().unwrap();
        let again: Hand = hand.to_string().parse().unwrap();
        prop_assert_eq!((again.played(), again.category()), (&cards[..5], hand.category().to_string().parse().unwrap()));

        let on = if board > 0 { format!(" on {}", spaced(&cards[4..4 + board])) } else { String::new() };
        let showdown: Showdown = format!("Ana Li: {} vs {}{on}", spaced(&cards[..2]), spaced(&cards[2..4])).parse().unwrap();
        prop_assert_eq!((showdown.hands()[1].hole(), showdown.board()), (&cards[2..4], &cards[4..4 + board]));
        prop_assert_eq!(format!("{showdown:#}").parse::<Showdown>().unwrap(), showdown);
    }

    #[test]
    fn a_game_parses_back(firsts in prop::collection::vec((0..=10u32, 0..=10u32, any::<bool>()), 9)) {
        let frame = |&(first, second, is_split): &(u32, u32, bool)| match (first, second.min(10 - first)) {
            (10, _) => "X".to_owned(),
            (_, second) => {
                let split = if is_split && first > 0 { "S" } else { "" };
                format!("{split}{first}{}", if first + second == 10 { "/".to_owned() } else { second.to_string() }).replace('0', "-")
            }
        };
        let game: Game = format!("{} XX7", firsts.iter().map(frame).collect::<Vec<_>>().join(" ")).parse().unwrap();
        prop_assert_eq!(game.scorecard().iter().map(|frame| frame.score()).sum::<u32>(), game.score());
        prop_assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
    }

    #[test]
    fn a_table_parses_back(tiles in prop::collection::btree_map("[a-zé]", 0..100u32, 1..20)) {
        let table: Table = json!(tiles).to_string().parse().unwrap();
        prop_assert_eq!(json!(table), json!(tiles));
        prop_assert_eq!(table.to_string().parse::<Table>().unwrap(), table);
    }
}

#[test]
fn every_card_and_category_parses_back() {
    for card in deck() {
        let parts = (card.rank().to_string().parse().unwrap(), card.suit().unwrap().to_string().parse().unwrap());
        assert_eq!([card.to_string().parse().unwrap(), Card::new(parts.0, Some(parts.1))], [card; 2]);
    }
    assert_eq!(Category::ALL.map(|category| category.to_string().parse::<Category>().unwrap()), Category::ALL);
}

#[test]
fn an_error_is_a_whole_report() {
    let error = "X 7/ 87 X -8 8/ -6 X 9O X81".parse::<Game>().unwrap_err();
    assert_eq!(
        error.findings().iter().map(|finding| finding.kind()).collect::<Vec<_>>(),
        [Code::BowlingTooManyPins, Code::BowlingUnknownMark]
    );
    let report = format!("{:?}", miette::Report::new(error));
    assert!(
        ["frame 3 knocks down 15 pins", "is not a bowling mark", "X 7/ 87"].iter().all(|part| report.contains(part))
    );
    assert_eq!(
        "2 3 4 5 6".parse::<Showdown>().unwrap_err().to_string(),
        "this is a hand, which is not what was asked for"
    );
    assert_eq!("".parse::<Table>().unwrap_err().kind(), Code::SheetEmpty);
    assert_eq!("Kx".parse::<Card>().unwrap_err().kind(), Code::PokerUnknownCard);
}

#[test]
fn a_scorecard_has_typed_frames() {
    let frames = "X 7S/ 9- X -8 8/ -6 X X X81".parse::<Game>().unwrap().scorecard();
    assert_eq!(
        frames.iter().take(3).map(|frame| frame.kind()).collect::<Vec<_>>(),
        [FrameKind::Strike, FrameKind::Spare, FrameKind::Open]
    );
    assert_eq!(
        json!(frames[1]),
        json!({"number": 2, "marks": "⑦/", "balls": [7, 3], "kind": "spare", "split": true, "score": 19, "total": 39})
    );
}

#[test]
fn an_entry_has_its_night_and_team() {
    let sheet = "Week,Date,Team,Bowler,Score\n3,2026-01-06,Owls,Ana,150\n";
    let Some(Item::Entry(entry)) = Reader::new("a.csv", sheet.as_bytes(), Options::default()).next() else { panic!() };
    assert_eq!([entry.week(), entry.date(), entry.team()], [Some("3"), Some("2026-01-06"), Some("Owls")]);
}

#[test]
fn a_league_has_the_standings_of_the_command() {
    let ran = Shell::new().run("kata league --format json --handicap 90 --base 200 --points 2,0.5 examples/season.csv");
    let printed: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let league = League::new(Options::default()).handicap(90, 200).points(2.0, 0.5);
    let standings =
        league.sheet("season.csv", read("examples/season.csv").as_bytes()).standings().into_value().unwrap();
    let own: Vec<_> = standings
        .teams()
        .iter()
        .map(|team| json!(team))
        .chain(standings.bowlers().iter().map(|bowler| json!(bowler)))
        .collect();
    assert_eq!(own.len(), 6);
    for (own, printed) in own.iter().zip(printed.iter().filter(|record| record["type"] != "diagnostic")) {
        for (key, value) in own.as_object().unwrap() {
            assert!(
                *value == printed[key] || value.as_f64().is_some_and(|own| printed[key].as_f64() == Some(own)),
                "{key}: {own} {printed}"
            );
        }
    }
}

#[test]
fn a_host_binds_values() {
    struct Strict;
    impl kata::Host for Strict {
        fn print(&mut self, _: &str) -> std::io::Result<()> {
            Ok(())
        }
        fn report(&mut self, finding: kata::Finding) {
            panic!("{finding}");
        }
    }
    let mut interpreter = Interpreter::new(Options::default());
    interpreter.bind("rule", HostValue::record([("base", 200.into()), ("share", 0.9.into())])).unwrap();
    interpreter.bind("games", vec![GAME.parse::<Game>().unwrap()]).unwrap();
    let answer = interpreter.run("a.kata", "(rule.base - games[0].score) * rule.share * 10", &mut Strict).unwrap();
    assert_eq!(answer.unwrap().as_i64(), Some(297));
    assert_eq!(interpreter.bind("for", 1).unwrap_err().kind(), Code::ScriptSyntax);
}
