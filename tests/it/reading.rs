//! How a reading is chosen: no guess is silent, and a clean sheet draws no finding.

use kata::{GameKind, Language, Options, Rules};

use crate::support::{GAME, Shell, assert_digests, digest, findings};

const COUNTS: &str = "10,7,3,9,0,10,0,8,8,2,0,6,10,10,10,8,1";

#[test]
fn a_name_ends_where_the_game_is_legal() {
    assert_digests(
        &Options::default(),
        &[
            (&format!("Ana {COUNTS}"), "Ana=167"),
            (&format!("Ana Li - {GAME}"), "Ana Li=167"),
            (&format!("Li, Bo {GAME}"), "Li, Bo=167"),
            (&format!("Player 2,{COUNTS}"), "Player 2=167"),
            (&format!("Game 1 {GAME}"), "Game 1=167"),
            (&format!("Malcolm X\t{GAME}\t167"), "Malcolm X=167"),
            (&format!("- {GAME}\n2. TJ {GAME}\n**Bo:** {GAME}"), "167 TJ=167 Bo=167"),
            ("X 7/ 9- (a miss, again) X -8 8/ -6 X X X81", "167"),
            ("Ana X 7/ 87 X -8 8/ -6 X X X81", "too_many_pins<87>"),
            ("G1 9/ 62 14 X 9/ X 4/ -/ X 54", "two_readings<G1> 139"),
            (": G1 9/ 62 14 X 9/ X 4/ -/ X 54", "139"),
            ("- 10,6,4,10,3,7,10,4,6,3,7,8,0,8,1,3,2", "153"),
            ("Ana - 9 1 7 2 3 1 7 1 9 0 10 10 7 3 10 7 3 10", "Ana=154"),
            (&format!("Bo F,{COUNTS}"), "two_readings<F> Bo F=167"),
            (&format!("1 {GAME}"), "two_readings<1> 1=167"),
            ("Ana Li 3 3 3 roi roi", "Ana Li=50"),
        ],
    );
    assert_eq!(digest("J 999999999999", Options::default().rules(Rules::NoTap)), "J=300");
    assert_eq!(digest("Week 3\nAna X 7/", Options::default().partial(true)), "Ana=30");
}

#[test]
fn a_legal_entry_is_no_header() {
    assert_digests(
        &Options::default(),
        &[
            ("2,8,7,3,10,9,1,7,3,7,2,1,7,1,5,4,6,0,10,8", "142"),
            ("Name,10,1,2,3,4,5,4,6,3,7,2,8,1,9,0,10,7,2", "Name=96"),
        ],
    );
    let english = Options::default().language(Language::from_code("en").unwrap());
    assert_digests(
        &english,
        &[("hand\ndog", "8 5"), ("word\ndog", "5"), ("ice cream\ndog", "skipped_line<ice cream> 5")],
    );
}

#[test]
fn values_check_headers() {
    assert_digests(
        &Options::default(),
        &[
            ("Name,Game 1,Gmae 2\nAna,150,160", "doubtful_column<Gmae 2> Ana=150 Ana=160"),
            ("Name,Game 1,Gmae 2\nAna,150,160\nBo,140,ill", "doubtful_column<Gmae 2> Ana=150 Bo=140"),
            ("Name,G1,Late\nAna,150,160\nBo,140,ill\nCy,130,ill", "doubtful_column<Late> Ana=150 Bo=140 Cy=130"),
            ("Name,G1,Why\nAna,150,left at 9\nBo,140,ill", "Ana=150 Bo=140"),
            ("Name,Erstes,Game 2\nAna,150,160", "doubtful_column<Erstes> Ana=150 Ana=160"),
            ("Name,G1,Extra,Total\nAna,150,160,310", "doubtful_column<Extra> Ana=150 Ana=160"),
            ("Name,G1,G2,Extra\nAna,150,160,170", "doubtful_column<Extra> Ana=150 Ana=160"),
            ("Name,G1,G2,Gesamt\nAna,100,110,210\nBo,90,80,170", "Ana=100 Ana=110 Bo=90 Bo=80"),
            (
                "Name,Game l,Game 2,Games\nAna,150,160,170",
                "doubtful_column<Game l> doubtful_column<Games> Ana=150 Ana=160 Ana=170",
            ),
            ("Name,G1,G2,Locker\nAna,150,160,55", "Ana=150 Ana=160"),
            ("Name,Score,\nAna,150,160", "doubtful_column<> Ana=150"),
            ("Member,G1,Hand\nAna,150,R", "Ana=150"),
            ("First,Last,Score\nAna,Li,150", "Ana Li=150"),
            ("Points,Letters\n1,A,E", "ragged_row<E> {\"a\": 1}"),
            ("Nmae,Score\nAna,150", "Ana=150"),
            ("Bowler #,Name,Hand,Score\n1,Ana,left,150", "Ana=150"),
            ("Nom,Prénom,Score\nLi,Ana,150", "Ana Li=150"),
            (&format!("Name,Würfe,Score\nAna,{GAME},160"), "wrong_claim<160> Ana=167"),
            (&format!("Name,Rolls,Again\nAna,{GAME},XXXXXXXXXXXX"), "doubtful_column<Again> Ana=167"),
            (&format!("Name,Rolls,Rolls 2\nAna,{GAME},XXXXXXXXXXXX"), "Ana=167 Ana=300"),
            (&format!("Name,Rolls,Frames,Series\nAna,{GAME},{GAME},480"), "Ana=167"),
            (&format!("Rolls,Ergebnis\n{GAME},167\nXXXXXXXXXXXX,300\n{GAME},176"), "167 300 wrong_claim<176> 167"),
            ("name,hand,score,category\nAna,3 3 3 roi roi,50,pair", "wrong_claim<pair> Ana=50"),
            ("Name,Score,Left standing\nAna,150,2-4-5-8-10", "Ana=150"),
        ],
    );
}

#[test]
fn a_summary_is_no_game() {
    let two = "Name,Game 1,Game 2\nAna,100,110\nBo,120,130";
    let scored = "Ana=100 Ana=110 Bo=120 Bo=130";
    for (rows, finding) in [
        ("Team,220,240", ""),
        ("Owls,220,240\nAverage,110,120\nH/C,30,30\nPoints won,2,0", ""),
        ("Scratch,220,240\nHandicap,30,30\nTotal,250,270", ""),
        ("Scratch,229,240\nHandicap,30,30\nTotal,259,270", " wrong_claim<229>"),
        ("Team,220,241", " wrong_claim<241>"),
        ("Owls,220,241", " two_readings<Owls,220,241> Owls=220 Owls=241"),
        ("Handicap,30,30\nOwls,250,270", ""),
        ("Mean,110,120\nMax,120,130\n,100,110\nWon,2,0", ""),
        ("Max,121,130\nLost Pins,99,98", " Max=121 Max=130 Lost Pins=99 Lost Pins=98"),
        ("\nHigh games\nBo,130\nAna,110\n\nCy,90,91", " Cy=90 Cy=91"),
        ("High game,120,130\nName,Game 1,Game 2\nCy,90,91", " Cy=90 Cy=91"),
        ("\nFoxes\nCy,90,91", " Cy=90 Cy=91"),
        ("Cy,avg,avg\nDi,90,91", " wrong_claim<avg> wrong_claim<avg> Di=90 Di=91"),
        ("Toatl,220,240", ""),
        ("Avergae,110,120", " skipped_line<Avergae,110,120>"),
        ("Serge,110,120", " Serge=110 Serge=120"),
    ] {
        assert_eq!(digest(format!("{two}\n{rows}"), Options::default()), format!("{scored}{finding}"), "{rows}");
    }
    assert_digests(
        &Options::default(),
        &[
            ("Name,Score\nTeam A,100\nTeam B,110\nTeam C,210", "Team A=100 Team B=110 Team C=210"),
            ("Name,Score\nAna,100\n,110\n,210", "Ana=100 two_readings<110> 110 210"),
            ("Ana: = 100\nBo: = 110\nScratch: = 210\nAverage: = 105", "Ana=100 Bo=110"),
            ("Bowler,Games,Total\nAna,2,290", "skipped_line<Bowler,Games,Total>"),
            ("Name,Total,Paid\nAna,150,yes", "Ana=150"),
            ("Name,Score\nAna,150\nBo,160\n\nName,Average\nAna,155\nBo,151", "Ana=150 Bo=160"),
            ("Name,Avg,Total\nAna,145,290", "doubtful_column<Total> Ana=290"),
            ("Name,Score\nAna,150\n\nName,Paid,Owed\nAna,40,20\n\nHigh games\nName,Score\nAna,150", "Ana=150"),
            ("Name,Frame,Score\nAna,1,20", "unknown_layout<Name,Frame,Score>"),
        ],
    );
}

#[test]
fn titles_and_footers_are_no_names_or_games() {
    let series = "Ana 150 160\nBo 140 130";
    assert_digests(
        &Options::default(),
        &[
            ("Week 3,1/20/2026\nName,G1,G2\nAna,150,160", "Ana=150 Ana=160"),
            ("Week 1,,Week 2,\nName,Score,Name,Score\nAna,150,Bo,160", "Ana=150 Bo=160"),
            ("Name,G1,G2\nAna,150,160\nTarget,180,180", "Ana=150 Ana=160"),
            ("Type,Date,Score\ngame,2026-01-06,150", "150"),
            (",2025-09-02,,2025-09-09,\nBowler,G1,G2,G1,G2\nAna,150,160,140,130", "Ana=150 Ana=160 Ana=140 Ana=130"),
            (",Week 1,,Week 2,\n,9/2/2025,,9/9/2025,\nName,G1,G2,G1,G2\nAna,150,,140,", "Ana=150 Ana=140"),
            ("Bowler,Pins,Hdcp,Total\nAna,150,20,170", "Ana=150"),
            ("Bowler,Game,Score\nAna,1,120\nAna,2,130\nAna,Total,250\nAna,Average,125", "Ana=120 Ana=130"),
            ("Bowler: Ana Li,\nWeek,Score\n1,150", "Ana Li=150"),
            ("## Ana\n|Week|Score|\n|-|-|\n|1|150|\n\n## Bo\n|Week|Score|\n|-|-|\n|1|140|", "Ana=150 Bo=140"),
            ("Name,Score\nAna,150\n\nHandicaps\nName,Week 1,Week 2\nAna,45,42", "Ana=150"),
            ("User,First name,Last name,Score\nace,Ana,Li,150", "Ana Li=150"),
            (",Week 1,,1/13/2026,\nName,G1,G2,G1,G2\nAna,150,,170,", "Ana=150 Ana=170"),
            ("Home,G1,G2,Away,G1,G2\nAna,150,160,Bo,140,130", "Ana=150 Ana=160 Bo=140 Bo=130"),
            ("- 1/6: 150, 160", "150 160"),
            ("Ana 150 160 hdcp 35 = 380", "Ana=150 Ana=160"),
            (
                &format!("{series}\n\nRollover 150"),
                "Ana=150 Ana=160 Bo=140 Bo=130 two_readings<Rollover 150> Rollover=150",
            ),
            ("Averages after week 12\nAna 179", "two_readings<Ana 179> Ana=179"),
            (&format!("{series}\n\nHigh games\nAna 160\nBo 140"), "Ana=150 Ana=160 Bo=140 Bo=130"),
            (&format!("{series}\nJackpot 150"), "Ana=150 Ana=160 Bo=140 Bo=130"),
            (&format!("{series}\nLane fee 45"), "Ana=150 Ana=160 Bo=140 Bo=130 skipped_line<Lane fee 45>"),
        ],
    );
}

#[test]
fn nothing_is_swallowed() {
    assert_digests(
        &Options::default(),
        &[
            ("Team,Name,Score\n#1,Ana,150\n# 2,Bo,160\n#pinpals,Cy,170\n# a \"remark, too", "Ana=150 Bo=160 Cy=170"),
            ("Name,Score\n#pinpals,15O", "wrong_claim<15O>"),
            (
                &format!("Name,Score,More\n{}Bo,160,{GAME}", "Total,0,\n".repeat(300)),
                "doubtful_column<X 7/ 9- X -8 8/ -6 X X X81> Bo=160",
            ),
            ("Name,Score\nAna,150\n# Bo,160", "Ana=150 skipped_line<# Bo,160>"),
            ("Date,Name,Score\n6 Jan,Ana,150\n\",Bo,160\n\",\",170", "Ana=150 Bo=160 Bo=170"),
            ("Name,Score\n\"Ana,150\nBo\",160", "two_readings<Ana,150> Ana,150\nBo=160"),
            ("|Name|Score|\n|-|-|\n|Ana|150|\n\nSee a | b for more.", "Ana=150 skipped_line<See a | b for more.>"),
            ("|Name|Score|\n|-|-|\n|Ana|150|\n<!-- |Bo|1| -->\n<!--\n|Cy|2|\n-->\n|Di|99|", "Ana=150 Di=99"),
            ("|Name|Score|\n|-|-|\n|Ana|150|\n<!--\n|Bo|160|", "Ana=150 skipped_line<<!-->"),
            ("```\n|Name|Score|\n|-|-|\n|Ana|150|\n```", "Ana=150"),
            ("Name,Score,Note\nAna,150,\"good\nBo,160,fine\"", "two_readings<Bo,160,fine> Ana=150"),
            ("Week,3\nAna,150\nName,Score\nBo,160", "skipped_line<Ana,150> Bo=160"),
            (&format!("Christopher: 150\nBo: {GAME}"), "skipped_line<Christopher: 150> Bo=167"),
            ("Ana: = 150, Bo: = 160", "syntax<150, Bo:>"),
            ("XXXXXXXXXXXX = 10 x 30 = 300\nXXXXXXXXXXXX = 150 + 160 = 300", "300 wrong_claim<150 + 160> 300"),
            (
                &format!(r#"{{"Ana": "{GAME}", "Bo": ["{GAME}", "{GAME}"], "Cy": 150}}"#),
                "Ana=167 Bo=167 Bo=167 skipped_line<\"Cy\">",
            ),
            (&format!(r#"{{"name": "Ana", "rolls": "{GAME}", "lanes": [{{"name": "L", "score": 3}}]}}"#), "Ana=167"),
            (r#"{"one": [{"name": "Ana", "score": 150}], "two": [{"name": "Bo", "score": 160}]}"#, "Ana=150 Bo=160"),
        ],
    );
}

#[test]
fn markdown_and_csv_are_read_as_specified() {
    assert_digests(
        &Options::default(),
        &[
            ("> | Name | Score |\n> |---|---|\n> | [A\\|B](a.html) | ***160*** |", "A|B=160"),
            ("| Name | Score |\n|-|-|\n| Ana | 150 |\n\n## Dues\n\n| Who | Paid |\n|-|-|\n| Ana | 20 |", "Ana=150"),
            ("| Name | Rolls |\n|-|-|\n| Ana | `X 7/ 87 X -8 8/ -6 X X X81` |", "too_many_pins<87>"),
            ("Name,\"Game\n1\",\"Game\n2\"\nAna,150,160", "Ana=150 Ana=160"),
            (
                &format!("|Name|1|2|3|4|5|6|7|8|9|10|\n{}|\n|Max|{}|", "|---".repeat(11), GAME.replace(' ', "|")),
                "Max=167",
            ),
            ("sep=|\nName|Score\n\"A|B\"|150", "A|B=150"),
        ],
    );
}

#[test]
fn one_cause_is_one_finding() {
    let numbers = "1,13,2,13,3,4,4,4,1,9,2\n1,2,2,11,3,8,4,12,1,1,0\n4,13,2,12,3,4,4,5,1,9,0\n";
    assert_eq!(digest(numbers, Options::default()), "unknown_layout<1,13,2,13,3,4,4,4,1,9,2>");
    assert!(findings(numbers, Options::default().game(GameKind::Bowling)).len() > 3);
    let story = format!("Our league\nmeets weekly.\n{GAME}\nShe was pleased,\n\nand so\nwere all.");
    let said: Vec<_> =
        findings(story, Options::default()).iter().map(|finding| finding.to_string()[..7].to_owned()).collect();
    assert_eq!(said, ["2 lines", "3 lines"]);
}

#[test]
fn inspect_shows_the_plan_and_the_columns_that_give_the_same() {
    let sheets = [
        "Week 3\nBowler,Shoe size,Game 1,Gmae 2,Total,Wann\nAna,38,150,160,310,2026-01-06\nTeam,,150,160,310,\n",
        "Name,1,,2,,3,,4,,5,,6,,7,,8,,9,,10\nZoé,X,,7,/,9,-,X,,-,8,8,/,-,6,X,,X,,X,8,1\n",
    ];
    insta::assert_snapshot!(
        Shell::new().with("a.csv", sheets[0]).screen("kata inspect a.csv; kata inspect --format json a.csv")
    );
    for sheet in sheets {
        let shell = Shell::new().with("a.csv", sheet);
        let plan: serde_json::Value = serde_json::from_str(&shell.run("kata inspect --format json a.csv").out).unwrap();
        let columns = plan["tables"][0]["columns_option"].as_str().unwrap();
        let given = shell.run(&format!("kata score --strict --columns '{columns}' a.csv"));
        assert_eq!((given.status, given.out), (0, shell.run("kata score a.csv").out), "{columns}");
    }
}

#[test]
fn headers_that_are_letters_are_no_absences() {
    let found = digest("Wer;A;B\nAna;150;160\n", Options::default());
    assert!(found.starts_with("unknown_layout"), "{found}");
}
