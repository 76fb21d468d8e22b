use super::{Holds, Play, Record, Row, Slot};
use crate::diagnostic::{Finding, Severity};
use crate::sheet::options::Options;
use crate::sheet::records::Records;

const GAMES: &str = "table\n\"Name\" is bowler\n\"G1\"..\"G2\" is score";

fn records<'r>(sheet: &'r [u8], layout: &str) -> Records<'r> {
    // Only a league is given the rows of points.
    Records::new("week3.csv", sheet, Options { is_for_league: true, ..Options::default() }.layout("layout", layout))
}

/// The records in brief: whose games each row has, what the other rows are, and the errors and warnings.
fn read(sheet: impl AsRef<[u8]>, layout: &str) -> Vec<String> {
    let code = |finding: &Finding| (finding.severity() != Severity::Note).then(|| format!("<{}>", finding.code()));
    let brief = |record| match record {
        Record::Row(mut row) => {
            let mut problems = std::mem::take(&mut row.problems);
            if let Holds::Games(games) = &mut row.holds {
                games.slots.iter_mut().for_each(|slot| problems.extend(std::mem::take(&mut slot.judged.problems)));
            }
            holds(&row).into_iter().chain(row.locate_all(problems).iter().filter_map(code)).collect()
        }
        Record::Finding(finding) | Record::Unreadable(finding) => Vec::from_iter(code(&finding)),
        Record::Table(table) => Vec::from_iter(table.map(|table| table.to_string())),
        Record::Section(_) => Vec::new(),
    };
    records(sheet.as_ref(), layout).flat_map(brief).collect()
}

fn holds(row: &Row) -> Option<String> {
    let play = |slot: &Slot| match slot.play() {
        Play::Bowled { score, .. } => score.to_string(),
        Play::Unbowled(_) => "absent".to_owned(),
        Play::Unreadable => "?".to_owned(),
    };
    match &row.holds {
        Holds::Games(games) => {
            let context = row.context.as_deref().cloned().unwrap_or_default();
            let week = context.week.map(|week| format!("week {week}").into());
            let keys: Vec<_> =
                [games.name.clone(), context.side.team, week, context.date].into_iter().flatten().collect();
            Some(format!("{}: {}", keys.join(", "), games.slots.iter().map(play).collect::<Vec<_>>().join(" ")))
        }
        Holds::Summary(summary, _) => Some(format!("{summary:?}")),
        Holds::LeftOut => Some("left out".to_owned()),
        _ => None,
    }
}

/// Which game of the night each is, from 0, and how it was played.
fn numbered(sheet: &str, layout: &str) -> Vec<(Option<usize>, Play)> {
    let games = |record| match record {
        Record::Row(row) => {
            row.games().iter().flat_map(|games| &games.slots).map(|slot| (slot.game, slot.play())).collect()
        }
        _ => Vec::new(),
    };
    records(sheet.as_bytes(), layout).flat_map(games).collect()
}

#[test]
fn a_range_runs_between_headers_or_letters_or_to_the_end() {
    let sheet = "Who,Early,Mid,Late,Dues\nAna,150,160,170,20\n";
    for (columns, games) in [
        (r#""Early".."Late""#, "Ana: 150 160 170"),
        (r#""Late".."Early""#, "Ana: 150 160 170"),
        (r#""Early", "Late""#, "Ana: 150 170"),
        ("B..C", "Ana: 150 160"),
        (r#""Mid".."#, "Ana: 160 170 20"),
        ("\"Dues\" is skipped\nB..", "Ana: 150 160 170"),
    ] {
        assert_eq!(read(sheet, &format!("table\n\"Who\" is bowler\n{columns} is score")), [games], "{columns}");
    }
}

#[test]
fn a_table_starts_at_each_row_that_has_its_headers() {
    let sheet = "Tuesday league\nName,G1,G2\nAna,150,160\n\nShoe,g1,g2,NAME\n9,110,120,Bo\n";
    assert_eq!(read(sheet, GAMES), ["Ana: 150 160", "Bo: 110 120"]);
}

#[test]
fn a_table_without_a_header_starts_at_once() {
    let layout = "table without header\nA, B is bowler\nC.. is score";
    assert_eq!(read("Ana,Li,150\nBo,Wu,110,120\n", layout), ["Ana Li: 150", "Bo Wu: 110 120"]);
}

#[test]
fn an_empty_key_cell_repeats_the_one_above() {
    let layout = "table\n\"W\" is week\n\"Side\" is team\n\"Who\" is bowler\n\"Got\" is score";
    assert_eq!(
        read("W,Side,Who,Got\n1,Owls,Ana,150\n,,,160\n2,,Bo,110\n", layout),
        ["Ana, Owls, week 1: 150", "Ana, Owls, week 1: 160", "Bo, Owls, week 2: 110"]
    );
}

#[test]
fn a_key_comes_from_the_header() {
    assert_eq!(
        read("Date,Ana,Bo\n2026-01-06,150,110\n", "table\n\"Date\" is date\nB.. is score, bowler from header"),
        ["Ana, 2026-01-06: 150", "Bo, 2026-01-06: 110"]
    );
    assert_eq!(
        read("Name,Week 4,Week 5,Dues\nAna,150,160,20\n", "table\n\"Name\" is bowler\nB.. is score, week from header"),
        ["Ana, week 4: 150", "Ana, week 5: 160"]
    );
}

#[test]
fn a_key_comes_from_the_title_above() {
    let sheet = "Owls\nName,G1,G2\nAna,150,160\n\nPin Pals\nName,G1,G2\nBo,110,120\n";
    assert_eq!(read(sheet, &format!("{GAMES}\nteam from title")), ["Ana, Owls: 150 160", "Bo, Pin Pals: 110 120"]);
    let layout = "table\n\"G1\", \"G2\" is score\nbowler from title";
    assert_eq!(read("Ana\nG1,G2\n150,160\n\nBo\nG1,G2\n110,120\n", layout), ["Ana: 150 160", "Bo: 110 120"]);
}

#[test]
fn a_title_applies_rightwards_until_the_next() {
    let sheet = ",Week 1,,Week 2,\nName,G1,G2,G1,G2\nAna,150,160,170,180\n";
    let layout = "table\n\"Name\" is bowler\nB.. is score, week from title";
    assert_eq!(read(sheet, layout), ["Ana, week 1: 150 160", "Ana, week 2: 170 180"]);
}

#[test]
fn a_key_comes_from_the_file_or_is_given() {
    let layout = format!("{GAMES}\nweek from file\nteam \"Owls\"");
    assert_eq!(read("Name,G1,G2\nAna,150,160\n", &layout), ["Ana, Owls, week 3: 150 160"]);
}

#[cfg(feature = "xlsx")]
#[test]
fn a_key_comes_from_the_worksheet_unless_that_is_skipped() {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, first) in [("Week 1", 150), ("Dues", 20), ("Week 2", 170)] {
        let tab = book.add_worksheet().set_name(name).unwrap();
        tab.write_row(0, 0, ["Name", "G1", "G2"]).unwrap().write(1, 0, "Ana").unwrap();
        tab.write_row(1, 1, [first, first + 10]).unwrap();
    }
    assert_eq!(
        read(book.save_to_buffer().unwrap(), &format!("skip sheet \"Dues\"\n{GAMES}\nweek from sheet")),
        ["Ana, week 1: 150 160", "left out", "left out", "Ana, week 2: 170 180"]
    );
}

#[test]
fn a_game_s_number_comes_from_its_column_its_header_or_its_title() {
    let bowled = |game, score| (Some(game), Play::Bowled { score, has_marks: false });
    for (sheet, statements) in [
        ("Name,No,Got\nAna,2,150\nAna,1,160\n", "\"No\" is game\n\"Got\" is score"),
        ("Name,Game 2,Game 1\nAna,150,160\n", "B.. is score, game from header"),
        ("Game 2\nName,Got\nAna,150\n\nGame 1\nName,Got\nAna,160\n", "\"Got\" is score\ngame from title"),
    ] {
        let mut games = numbered(sheet, &format!("table\n\"Name\" is bowler\n{statements}"));
        games.sort_by_key(|(game, _)| *game);
        assert_eq!(games, [bowled(0, 160), bowled(1, 150)], "{statements}");
    }
}

#[test]
fn blocks_side_by_side_have_their_own_bowlers_and_share_the_rest() {
    let layout = r#"table
        "Team" is team
        "Player 1" is bowler, block 1
        "Pins 1" is score, block 1
        "Player 2" is bowler, block 2
        "Pins 2" is score, block 2"#;
    assert_eq!(
        read("Team,Player 1,Pins 1,Player 2,Pins 2\nOwls,Ana,150,Bo,110\nBats,Cy,160,Di,120\n", layout),
        ["Ana, Owls: 150", "Bo, Owls: 110", "Cy, Bats: 160", "Di, Bats: 120"]
    );
}

#[test]
fn a_score_beside_marks_is_a_claim() {
    let layout = "table\n\"Who\" is bowler\n\"Threw\" is marks\n\"Got\" is score";
    let sheet = "Who,Threw,Got\nAna,XXXXXXXXXXXX,300\nBo,9-9-9-9-9-9-9-9-9-9-,99\n";
    assert_eq!(read(sheet, layout), ["Ana: 300", "Bo: 90", "<sheet::wrong_claim>"]);
}

#[test]
fn rules_say_what_a_row_or_a_cell_is() {
    let rules = r#"absent "zzz"
        row "Overall" is total
        row "Extra" is handicap
        row "Won" is points
        row "Pacer" is skipped
        row "Total" is bowler"#;
    let sheet =
        "Name,G1,G2\nAna,150,160\nPacer,99,99\nTotal,110,120\nOverall,260,280\nExtra,9,9\nWon,1,0\nBo,zzz,130\n";
    assert_eq!(
        read(sheet, &format!("{rules}\n{GAMES}")),
        ["Ana: 150 160", "left out", "Total: 110 120", "Totals", "Handicaps", "Points", "Bo: absent 130"]
    );
}

#[test]
fn a_row_of_totals_is_checked() {
    let sheet = "Name,G1,G2\nAna,150,160\nBo,110,120\nOverall,260,281\n";
    let layout = format!("row \"Overall\" is total\n{GAMES}");
    assert_eq!(read(sheet, &layout), ["Ana: 150 160", "Bo: 110 120", "Totals", "<sheet::wrong_claim>"]);
}

#[test]
fn numbers_that_no_table_covers_give_one_warning() {
    let sheet = "Cy,130,140\nDi,135,145\n\nName,G1,G2\nAna,150,160\n";
    assert_eq!(read(sheet, GAMES), ["<sheet::skipped_line>", "Ana: 150 160"]);
}

#[test]
fn a_layout_that_is_mistaken_or_does_not_match_reads_nothing() {
    assert_eq!(read("Name,G1,G2\nAna,150,160\n", &format!("{GAMES}\nweek from tilte")), ["<layout::syntax>"]);
    assert_eq!(read("Name,G1,G3\nAna,150,160\n", GAMES), ["<layout::no_match>"]);
    assert_eq!(read(r#"{"rows": [{"got": 150}]}"#, "table of \"games\"\n\"got\" is score"), ["<layout::no_match>"]);
}

#[test]
fn a_path_leads_to_records_that_inherit_the_keys_around_them() {
    let document = r#"{"sessions": [
        {"on": "2026-01-06", "games": [{"who": "Ana", "got": 150}, {"who": "Bo", "got": 110}]},
        {"on": "2026-01-13", "who": "Cy", "games": [{"got": 160, "id": 7}]}
    ]}"#;
    let layout = "table of \"sessions.games\"\n\"who\" is bowler\n\"on\" is date\n\"got\" is score";
    assert_eq!(read(document, layout), ["Ana, 2026-01-06: 150", "Bo, 2026-01-06: 110", "Cy, 2026-01-13: 160"]);
}

#[test]
fn typed_lines_hold_what_the_layout_says() {
    assert_eq!(read("Ana 50 60 110\n", "lines hold scores"), ["Ana: 50 60 110"]);
    assert_eq!(read("Ana 50 60 110\n", "lines hold scores then total"), ["Ana: 50 60"]);
}

#[test]
fn the_separator_and_the_encoding_are_obeyed() {
    let layout = format!("separator \"!\"\nencoding \"windows-1251\"\n{GAMES}");
    assert_eq!(read(b"Name!G1!G2\n\xc0\xed\xff!150!160\n", &layout), ["Аня: 150 160"]);
}

#[test]
fn a_column_that_the_layout_did_not_foresee_give_one_warning() {
    let warnings = |sheet, layout| read(sheet, layout).iter().filter(|own| *own == "<sheet::doubtful_column>").count();
    assert_eq!(warnings("Name,G1,G2,G3\nAna,150,160,170\n", GAMES), 0);
    assert_eq!(warnings("Name,Week 1,Makeup\nAna,150,160\n", "table\n\"Week 1\".. is score, week from header"), 1);
    assert_eq!(warnings("Date,Ana,Avg\n2026-01-06,150,120\n", "table\n\"Ana\".. is score, bowler from header"), 1);
}

#[test]
fn a_typed_line_may_have_a_date_for_a_name_and_a_shorter_tail() {
    assert_eq!(read("Cy 140 130 270\n", "lines hold scores then total then average"), ["Cy: 140 130"]);
    let dated = read("- 2026-01-06: 150, 160\n", "lines hold scores");
    assert_eq!(dated, read("2026-01-06: 150, 160\n", "lines hold scores"));
}

#[test]
fn balls_may_be_numbered_through_the_game() {
    let headers: Vec<_> = (1..=21).map(|ball| format!("Roll {ball}")).collect();
    let sheet = format!("Name,{},Score\nAna,10,,7,3,9,0,10,,0,8,8,2,0,6,10,,10,,10,8,1,167", headers.join(","));
    assert_eq!(read(&sheet, "table\nA is bowler\nB..V is marks, ball from header\nW is score"), ["Ana: 167"]);
    assert!(read(&sheet, "table\nB, D is marks, ball from header").contains(&"<sheet::unknown_layout>".to_owned()));
}

#[test]
fn a_total_under_frames_is_its_bowlers() {
    let frames: String = (1..=10).map(|frame| format!("{frame},9-,8-\n")).collect();
    let layout = "table\n\"Frame\" is frame\nB.. is marks, bowler from header";
    assert_eq!(read(format!("Frame,Ana,Bo\n{frames}Total,90,80"), layout), ["Ana: 90", "Bo: 80", "Totals"]);
}
