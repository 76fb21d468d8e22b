//! Seeded properties: the scorers agree with simple independent ones, and no text breaks a claim.

use crate::support::cards::{spelled, strength};
use crate::support::claims;
use crate::support::games::{game, joined, running_totals, seeded};
use kata::{GameKind, Options};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// Five cards as numbers below 52, with their spelling.
fn hand() -> impl Strategy<Value = (Vec<usize>, String)> {
    // A short deck makes the rare hands common.
    let deck = select(vec![52, 24, 12])
        .prop_flat_map(|size| subsequence((0..size).chain(48..52).take(52).collect::<Vec<usize>>(), 5));
    deck.prop_shuffle().prop_map(|cards| {
        let text = spelled(&cards);
        (cards, text)
    })
}

/// Text made of the notations' own pieces, which gets further than random characters do.
fn jumble() -> impl Strategy<Value = String> {
    let pieces = "X~7/~9-~10~0~(8)~S~*~ ~ ~\t~\n~\r~,~;~|~:~=~#~\"~'~(~)~[~]~{~}~\\~.~as~roi~Kd~ vs ~ on ~ de ~♠~\u{fe0f}~A~É~\u{301}~İ~\u{212a}~×~«~»~ points~blank~=>~\
        Total~player,rolls\n~Name,1,2,3,4,5,6,7,8,9,10\n~letter;points\n~{\"hand\":~mains ~let ~fn ~if ~print ~bowling ~map~+~\x1b~\u{202e}~\u{a0}~\u{feff}";
    let piece = prop_oneof![9 => select(pieces.split('~').collect::<Vec<_>>()).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

fn assert_claims(text: &str) {
    claims::bowling(text);
    claims::poker(text);
    claims::table(text);
    claims::word(text);
    claims::script(text).iter().for_each(claims::assert_renders);
    claims::render(text.as_bytes());
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn games_score_as_a_simple_scorer_says((balls, frames) in game()) {
        for text in [frames.concat(), frames.join(" "), joined(&balls, ",")] {
            let outcome = kata::bowling(&text, &Options::default());
            prop_assert!(outcome.findings().is_empty(), "{text}");
            prop_assert_eq!(outcome.value().unwrap().frames(), running_totals(&balls));
        }
    }

    #[test]
    fn one_mistake_in_the_totals_is_one_finding_at_its_frame(
        (balls, frames) in game(), frame in 0..10usize, by in 1..40u32, is_carried: bool,
    ) {
        let mut totals = running_totals(&balls);
        totals[frame..if is_carried { 10 } else { frame + 1 }].iter_mut().for_each(|total| *total += by);
        let outcome = kata::bowling(&format!("{} = {}", frames.join(" "), joined(&totals, " ")), &Options::default());
        let found: Vec<_> = outcome.findings().iter().map(|finding| (finding.code(), finding.frame())).collect();
        prop_assert_eq!(found, [("bowling::wrong_running_total", Some(frame as u8 + 1))]);
    }

    #[test]
    fn one_bad_frame_is_one_finding_at_that_frame(
        (balls, mut frames) in game(), frame in 0..9usize, bad in select(vec!["87", "5X", "//", "4"]),
    ) {
        // A line that starts so is a comment.
        prop_assume!((frame, bad) != (0, "//"));
        frames[frame] = bad.to_owned();
        let text = format!("{} = {}", frames.join(" "), joined(&running_totals(&balls), " "));
        let found: Vec<_> = kata::bowling(&text, &Options::default()).findings().iter().map(|finding| finding.frame()).collect();
        prop_assert_eq!(found, [Some(frame as u8 + 1)], "{}", text);
    }

    #[test]
    fn hands_rank_as_a_simple_ranker_says((a, a_text) in hand(), (b, b_text) in hand()) {
        let [ours, theirs] = [a_text, b_text].map(|text| kata::poker(&text, &Options::default()).into_result().unwrap());
        prop_assert_eq!(ours.score(), strength(&a).1);
        prop_assert_eq!(ours.cmp(&theirs), strength(&a).0.cmp(&strength(&b).0));
    }

    /// A line with nothing around its entry is not searched for parts. A comment has it searched.
    #[test]
    fn a_comment_changes_no_entry(
        before in select(vec!["", " ", "- ", "* ", "// ", "2. ", "2026-01-06 ", "Jack ", "Ana [Ah Kh] vs Bo [Qs Qd] on "]),
        (_, cards) in hand(),
        (_, frames) in game(),
    ) {
        let showdown = format!("Ana [As Ks] vs Bo [Qc Qh] on {cards}");
        for (game, entry) in [(GameKind::Poker, cards), (GameKind::Poker, showdown), (GameKind::Bowling, frames.concat())] {
            let read = |comment| {
                let line = format!("{before}{entry}{comment}");
                let layout = format!("lines hold {}", if game == GameKind::Poker { "cards" } else { "marks" });
                let options = Options::default().layout("layout", &layout);
                let entries = kata::Reader::new("sheet", line.as_bytes(), options).filter_map(|item| match item {
                    kata::Item::Entry(entry) => Some(serde_json::to_string(&entry).unwrap()),
                    _ => None,
                });
                entries.collect::<Vec<_>>()
            };
            prop_assert_eq!(read(""), read(" # late"), "{}{}", before, entry);
        }
    }

    #[test]
    fn no_text_breaks_a_claim(text in jumble()) {
        assert_claims(&text);
        let mut items = kata::Reader::new("sheet", text.as_bytes(), claims::sheet_options(text.as_bytes()));
        prop_assert!(items.next().is_some(), "read in silence");
    }

    #[test]
    fn no_bytes_break_a_claim(bytes in vec(any::<u8>(), 0..200)) {
        claims::render(&bytes);
    }
}

#[test]
fn what_fuzzing_found_stays_fixed() {
    let finds: Vec<String> = serde_json::from_str(&crate::support::read("tests/it/support/fuzz-finds.json")).unwrap();
    finds.iter().for_each(|text| assert_claims(text));
}
