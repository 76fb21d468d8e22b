//! JSON and JSON Lines, nested as programs write them.

use kata::{Item, Options, Reader, Severity};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::support::games::{game, running_totals, seeded};
use crate::support::{GAME, Shell, assert_digests, digest, findings};

/// `$G` stands for a game of 167, and `$X` for one of 300.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let expand = |sheet: &str| sheet.replace("$G", &format!("\"{GAME}\"")).replace("$X", "\"XXXXXXXXXXXX\"");
    let sheets: Vec<_> = cases.iter().map(|(sheet, _)| expand(sheet)).collect();
    let cases: Vec<_> = sheets.iter().zip(cases).map(|(sheet, (_, expected))| (sheet.as_str(), *expected)).collect();
    assert_digests(&Options::default(), &cases);
}

#[test]
fn metadata_is_no_entry() {
    check(&[
        (r#"{"players":["Ana","Bo"],"games":[{"name":"Ana","rolls":$X}]}"#, "Ana=300"),
        (r#"{"lanes":[7,8],"games":[{"name":"Ana","score":150}]}"#, "Ana=150"),
        (r#"{"open":[1,2,3,4,5,6],"games":[{"name":"Ana","score":150}]}"#, "Ana=150"),
        (r#"{"players":["Al","Bo","Cy","Di","Ed"],"Ana":$X}"#, "Ana=300"),
        (
            r#"{"count":150,"meta":{"total":42},"settings":{"frames":10},"games":[{"name":"Ana","score":150}]}"#,
            "Ana=150",
        ),
        (r#"{"players":[{"name":"Ana","age":40}],"games":[{"name":"Ana","score":150}]}"#, "Ana=150"),
        (r#"{"version":"1.0","time":"19:30","lane":7,"Ana":$X}"#, "Ana=300"),
        (r#"[{"name":"Ana","score":150,"tags":["new"],"opponent":{"name":"Bo","score":140}}]"#, "Ana=150"),
    ]);
}

#[test]
fn a_list_of_bare_scores_needs_a_key_like_the_others() {
    let lists = |a, b| format!(r#"{{"{a}":[{{"name":"Ana","score":150}}],"{b}":[{{"name":"Owls","score":290}}]}}"#);
    check(&[
        (&lists("games", "teams"), "Ana=150"),
        (&lists("games", "standings"), "Ana=150"),
        (&lists("week1", "week2"), "Ana=150 Owls=290"),
        (&lists("2026-01-06", "2026-01-13"), "Ana=150 Owls=290"),
        (&lists("games", "sides"), r#"Ana=150 two_readings<"sides"> Owls=290"#),
    ]);
    assert_eq!(findings(lists("games", "teams"), Options::default())[0].severity(), Severity::Note);
}

#[test]
fn no_member_vanishes_beside_named_entries() {
    check(&[
        (&format!(r#"{{"a":"Ana: {GAME}","b":"Jan: {GAME}"}}"#), "Ana=167 Jan=167"),
        (r#"{"Ana":{"rolls":$X,"score":29}}"#, "wrong_claim<29> Ana=300"),
        (r#"{"Ana":{"score":150},"Bo":{"pts":160}}"#, r#"Ana=150 skipped_line<Bo":{"pts":160>"#),
        (r#"{"Anna":[150,160],"Boris":170}"#, r#"Anna=150 Anna=160 skipped_line<"Boris">"#),
        (r#"{"Ana":$X,"Bo":3000}"#, r#"Ana=300 skipped_line<"Bo">"#),
        (r#"{"Ana":[150],"Kitty":[140],"Version":2,"Updated":"2026-01-06"}"#, "Ana=150 Kitty=140"),
        (r#"{"Ana":{"2026-01-06":150,"2026-01-13":"abs","2026-01-20":30}}"#, "Ana=150 Ana=30"),
        (r#"{"name":"Tuesday","scores":{"ana":150,"bo":25,"cy":"16O"}}"#, "ana=150 bo=25 wrong_claim<16O>"),
        (r#"{"name":"Tuesday","Ana":$X,"Bo":$G}"#, "Ana=300 Bo=167"),
        (r#"{"player1":"As Ks Qs Js 9s","player2":"2h 2d 5c 9d Kd"}"#, "player1=1 player2=5"),
        (r#"{"scores":{"Ana":150,"Bo":160,"Total":310}}"#, "Ana=150 Bo=160"),
        (r#"{"scores":{"Ana":150,"Lane":140}}"#, r#"Ana=150 skipped_line<"Lane">"#),
        (r#"{"Ana":{"Spring":[150],"Fall":[140]}}"#, "Ana=150 Ana=140"),
        (r#"{"Ana":[150],"Lane":[160]}"#, r#"Ana=150 skipped_line<"Lane">"#),
        (r#"{"name":"Ana","games":[150],"practice":[160,170]}"#, r#"Ana=150 skipped_line<"practice">"#),
    ]);
    for damaged in [
        r#"{"Ana":"XXXXXXXXXXXX","Bo":"XXXXXXXX"}"#,
        r#"{"Ana":"XXXXXXXXXXXX","Bo":[10,7]}"#,
        r#"{"Ana":"As Ks Qs Js Ts","Bo":"As Ks Qs"}"#,
    ] {
        let found = findings(damaged, Options::default());
        assert!(matches!(&found[..], [error] if error.severity() == Severity::Error), "{damaged}: {found:?}");
    }
}

#[test]
fn inner_records_inherit_the_keys_around_them() {
    check(&[
        (r#"{"name":"Ana","games":[{"score":150},{"rolls":$X}]}"#, "Ana=150 Ana=300"),
        (r#"{"name":"Ana","games":[$G,$X]}"#, "Ana=167 Ana=300"),
        (r#"[{"player":"Ana","games":[{"name":"Warm-up","score":150}]}]"#, "Ana=150"),
        (r#"{"name":"League","games":[{"first name":"Ana","last name":"Li","score":150}]}"#, "Ana Li=150"),
        (r#"[{"player":{"id":3,"name":"Ana"},"score":150}]"#, "Ana=150"),
        (r#"[{"name":"Ana","score":29,"game":{"rolls":$X}}]"#, "wrong_claim<29> Ana=300"),
        (r#"{"teams":[{"name":"Owls","total":310,"players":[{"name":"Ana","games":[150,160]}]}]}"#, "Ana=150 Ana=160"),
        (r#"{"Ana":[{"score":150}],"Max":[{"score":160}]}"#, "Ana=150 Max=160"),
        (r#"{"data":{"league":{"2026-01-06":{"Ana":{"score":150},"Bo":{"score":160}}}}}"#, "Ana=150 Bo=160"),
        (r#"[{"date":"2026-01-06","scores":{"Ana":150,"Bo":160}}]"#, "Ana=150 Bo=160"),
        (r#"{"Ana":{"2026-01-06":150,"2026-01-13":160}}"#, "Ana=150 Ana=160"),
        (r#"[{"name":"Ana","hands":["3 3 3 2 2","4 4 4 4 as"]}]"#, "Ana=50 Ana=200"),
    ]);
    let nights = r#"{"2026-01-06":{"teams":[{"name":"Owls","lane":7,"players":[{"name":"Ana","score":150}]}]}}"#;
    let Some(Item::Entry(entry)) = Reader::new("a.json", nights.as_bytes(), Options::default()).next() else {
        panic!()
    };
    let mut fields: Vec<_> = entry.fields().collect();
    fields.sort_unstable();
    assert_eq!(fields, [("date", "2026-01-06"), ("lane", "7"), ("team", "Owls")]);
}

#[test]
fn a_list_of_scores_is_that_many_games_and_a_list_of_balls_is_one() {
    check(&[
        (r#"{"Ana":[150,160],"Bo":[170]}"#, "Ana=150 Ana=160 Bo=170"),
        (r#"{"scores":[150]}"#, "150"),
        (r#"{"team":"Owls","scores":{"Al":150,"Bo":160}}"#, "Al=150 Bo=160"),
        (r#"[{"name":"Ana","games":[150],"high_games":[200,210]}]"#, "Ana=150"),
        (r#"[{"name":"Ana","score":150,"history":[120,130]}]"#, r#"Ana=150 skipped_line<"history">"#),
        (r#"{"name":"Ana","scores":[20,39,48,66,74,84,90,120,148,167]}"#, r#"unknown_layout<name":"Ana","scores>"#),
        ("[\n150,\n160\n]", "150 160"),
        ("[150, 98, 171]", "150 98 171"),
        ("[null, 98, 171]", "98 171"),
        ("[88,92,105,97,110,99]", "88 92 105 97 110 99"),
        ("[98, 87, 150]\n[140, 133]\n", "98 87 150 140 133"),
        ("[81,72,63,54,90,45,36,27,18,44]", "89"),
        (r#"{"name":"Ana","series":[[150,160],[170,180]]}"#, "Ana=150 Ana=160 Ana=170 Ana=180"),
        (r#"[{"name":"Ana","rounds":[150,null,160]},{"name":"Bo","rounds":[]}]"#, "Ana=150 Ana=160"),
        (
            r#"[{"name":"Ana","rounds":[150]},{"name":"Bo","score":99},{"name":"Cy","rolls":$X}]"#,
            "Ana=150 Bo=99 Cy=300",
        ),
        (r#"[{"name":"Ana","games":[150,160],"total":301}]"#, "Ana=150 Ana=160 wrong_claim<301>"),
        (r#"{"Ana":[10,10,10,10,10,10,10,10,10,10,10,10],"Bo":[81,72,63,54,90,45,36,27,18,44]}"#, "Ana=300 Bo=89"),
        (r#"{"name":"Ana","rolls":$G,"scores":[20,39,48,66,74,84,90,120,148,167]}"#, "Ana=167"),
    ]);
    let candlepin = Options::default().rules(kata::Rules::Candlepin);
    assert_digests(&candlepin, &[("[99, 108, 119]", "99 108 119")]);
    assert_digests(&candlepin.partial(true), &[("[123, 222, 201, 131, 240]", "26")]);
    let swedish = r#"[{"namn":"Ana","serier":[150,160]}]"#;
    let ran = Shell::new().with("a.json", swedish).run("kata score --total --columns player=namn,score=serier a.json");
    assert_eq!((ran.status, ran.out.as_str()), (0, "310\n"));
}

#[test]
fn names_are_found_or_missed_aloud() {
    check(&[
        (r#"{"user":{"name":"Ana"},"app":"Pins","games":[150,160]}"#, "Ana=150 Ana=160"),
        (r#"[{"name":{"first":"Ana","last":"Li"},"scores":[150]}]"#, "Ana Li=150"),
        (r#"{"Owls":{"Ana":[150],"Bo":[140]},"Foxes":{"Cy":[130]}}"#, "Ana=150 Bo=140 Cy=130"),
        (r#"{"home":{"name":"Ana","score":150},"away":{"name":"Bo","score":140}}"#, "Ana=150 Bo=140"),
        (r#"{"u1":{"displayName":"Ana","games":{"a8":{"score":150},"b9":{"score":160}}}}"#, "Ana=150 Ana=160"),
        (r#"[{"player1":"Ana","score1":150,"player2":"Bo","score2":160}]"#, "Ana=150 Bo=160"),
        (r#"{"games":[{"id":1,"bowler":{"id":120,"name":"Ana"},"score":150}]}"#, "Ana=150"),
        (r#"{"username":"admin","players":{"Ana":{"games":[150]},"Bo":{"games":[140]}}}"#, "Ana=150 Bo=140"),
        (r#"[{"name":"Ana","scores":{"g1":150,"g2":140}}]"#, "Ana=150 Ana=140"),
        (
            r#"{"name":"Ana","game1":[10,10,10,10,10,10,10,10,10,10,10,10],"game2":[9,0,9,0,9,0,9,0,9,0,9,0,9,0,9,0,9,0,9,0]}"#,
            "Ana=300 Ana=90",
        ),
        (r#"{"January":[150],"February":[140]}"#, "150 140"),
        (r#"[{"_score":1,"_source":{"player":"Ana","score":150}}]"#, "Ana=150"),
        (r#"[{"_name":"Ana","_score":150}]"#, "Ana=150"),
        (r#"[{"_score":1,"player":"Ana","score":150}]"#, "Ana=150"),
        (r#"{"name":"Ana","personalBest":{"score":279},"games":[{"score":150}]}"#, "Ana=150"),
        (r#"{"players":["Ana","Bo"],"scores":[150,160]}"#, r#"150 160 skipped_line<"players">"#),
    ]);
}

#[test]
fn a_layout_reads_rows_that_are_lists() {
    let layout = "row \"Name\" is skipped\ntable of \"values\" without header\nA is bowler\nB.. is score";
    let sheet = r#"{"range":"A1:C2","values":[["Name","G1","G2"],["Ana","150","160"]]}"#;
    assert_eq!(digest(sheet, Options::default().layout("a.layout", layout)), "Ana=150 Ana=160");
    let too_long = sheet.replace("]]", &format!("],[\"Bo\"{}]]", ",150".repeat(600)));
    assert!(digest(too_long, Options::default().layout("a.layout", layout)).starts_with("Ana=150 Ana=160 limit<"));
}

#[test]
fn rows_of_frames_or_balls_have_counts() {
    let frames = (1..=10)
        .map(|frame| json!({"name": "Ana", "frame": frame, "rolls": if frame == 2 { vec![10] } else { vec![9, 0] }}));
    let balls = (1..=9).flat_map(|frame| [(frame, 9), (frame, 0)]).chain([(10, 10), (10, 7), (10, 1)]);
    let balls = balls.map(|(frame, pins)| json!({"name": "Ana", "frame": frame, "pins": pins}));
    assert_eq!(digest(frames.collect::<Value>().to_string(), Options::default()), "Ana=100");
    assert_eq!(digest(balls.collect::<Value>().to_string(), Options::default()), "Ana=99");
}

#[test]
fn a_series_is_one_list() {
    let sheet = r#"{"Ana":{"2026-01-06":[100,200,200],"2026-01-13":[200,100,100]}}"#;
    let report = Shell::new().with("a.json", sheet).run("kata report --format json a.json").out;
    assert!(report.contains(r#""high_series":500"#), "{report}");
}

#[test]
fn new_keys_share_a_header() {
    let record = |index| format!(r#"{{"name":"Ana","score":150,"a{index}x":"","b{index}x":""}}"#);
    let lines = (0..500).map(record).collect::<Vec<_>>().join("\n");
    assert_eq!(digest(&lines, Options::default()), ["Ana=150"; 500].join(" "));
    let plan = Shell::new().with("a.jsonl", lines).run("kata inspect a.jsonl").out;
    assert!((1..20).contains(&plan.matches("table at line").count()), "{plan}");
}

/// A game's balls, frame by frame.
fn by_frame<'a>(mut balls: &'a [u32], marks: &[String]) -> Vec<&'a [u32]> {
    marks.iter().map(|frame| balls.split_off(..frame.len()).unwrap()).collect()
}

/// The same nights as a document and as JSON Lines.
fn both(nights: &[Value]) -> [String; 2] {
    let lines: Vec<_> = nights.iter().map(Value::to_string).collect();
    [format!("{:#}", json!({"title": "Tuesdays", "nights": nights})), lines.join("\n")]
}

fn night(player: Value) -> Value {
    json!({"date": "2026-01-06", "players": [player]})
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn lists_of_scores_come_back_and_a_mistake_is_found(nights in vec(vec(40..300u32, 1..5), 2..4)) {
        let write = |nights: &[Vec<u32>]| {
            both(&nights.iter().map(|scores| night(json!({"name": "Ana", "rounds": scores}))).collect::<Vec<_>>())
        };
        let expected: Vec<_> = nights.iter().flatten().map(|score| format!("Ana={score}")).collect();
        for sheet in write(&nights) {
            prop_assert_eq!(digest(sheet, Options::default()), expected.join(" "));
        }
        let mut mistyped = nights.clone();
        mistyped[0][0] = 1600;
        for sheet in write(&mistyped) {
            let found = digest(sheet, Options::default());
            prop_assert!(found.ends_with(&format!("<1600> {}", expected[1..].join(" "))), "{}", found);
        }
    }

    #[test]
    fn frame_records_come_back_and_a_mistake_is_found((balls, marks) in game(), mistake in any::<Index>(), style in 0..3) {
        let write = |totals: &[u32]| {
            let frame = |(index, balls): (usize, &&[u32])| match style {
                0 => json!({"rolls": balls, "score": totals[index]}),
                1 => json!({"frame": index + 1, "marks": marks[index], "runningTotal": totals[index]}),
                _ => json!({"ball1": balls[0], "ball2": balls.get(1), "ball3": balls.get(2), "total": totals[index]}),
            };
            let frames: Vec<_> = by_frame(&balls, &marks).iter().enumerate().map(frame).collect();
            both(&[night(json!({"name": "Ana", "frames": frames})), night(json!({"name": "Bo", "rolls": GAME}))])
        };
        let mut totals = running_totals(&balls);
        let expected = format!("Ana={} Bo=167", totals[9]);
        for sheet in write(&totals) {
            prop_assert_eq!(&digest(sheet, Options::default()), &expected);
        }
        totals[mistake.index(10)] = 299;
        for sheet in write(&totals) {
            let found = digest(sheet, Options::default());
            prop_assert!(found.ends_with(&format!("<299> {expected}")), "{}", found);
        }
    }
}

#[test]
fn a_name_full_of_signs_is_no_damaged_game() {
    let document = r#"[{"name": "4 µm, 5 ㎡, № 84", "scores": [150, 160]}]"#;
    assert_eq!(digest(document, Options::default()), "4 µm, 5 ㎡, № 84=150 4 µm, 5 ㎡, № 84=160");
}

#[test]
fn a_game_that_an_app_has_deleted_or_not_finished_does_not_count() {
    let marked = |key: &str, no: &str, yes: &str| {
        let json = format!(
            r#"[{{"name": "Ana", "score": 150, "{key}": {no}}}, {{"name": "Bo", "score": 87, "{key}": {yes}}}]"#
        );
        let csv = format!("Name,Score,{key}\nAna,150,{}\nBo,87,{yes}\n", no.replace("null", ""));
        [json, csv]
    };
    let counted = |sheet: &str, options: Options| {
        let scores = kata::Reader::new("a", sheet.as_bytes(), options).filter_map(|item| match item {
            kata::Item::Entry(entry) => Some(entry.score().to_string()),
            kata::Item::Finding(finding) => Some(finding.severity().to_string()),
            _ => None,
        });
        scores.collect::<Vec<_>>().join(" ")
    };
    for (key, no, yes, expected) in [
        ("deleted", "false", "true", "150 note"),
        ("isDeleted", "0", "1", "150 note"),
        ("deleted_at", "null", "\"2026-01-06T19:30:00Z\"", "150 note"),
        ("status", "\"completed\"", "\"deleted\"", "150 note"),
        ("status", "\"final\"", "\"in_progress\"", "150 warning"),
        ("in_progress", "false", "true", "150 warning"),
        ("completed", "true", "false", "150 warning"),
        ("completed", "3", "0", "150 87"),
    ] {
        for sheet in marked(key, no, yes) {
            assert_eq!(counted(&sheet, Options::default()), expected, "{sheet}");
        }
    }
    assert_eq!(counted(&marked("completed", "true", "false")[0], Options::default().partial(true)), "150 87");
}

#[test]
fn three_ball_frames_in_brackets_are_never_taken_for_scores() {
    let options = Options::default().rules(kata::Rules::Candlepin);
    assert_eq!(digest("[123, 201] # Ana", options.clone().partial(true)), "9");
    assert!(digest("[123, 201] # Ana", options.clone()).contains("unfinished"));
    assert!(digest("[123, 222, 211, 132, 240, 231, 213, 141, 192, 233]", options).contains("unmarked_spare"));
}
