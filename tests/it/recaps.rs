//! What every command makes of a league's sheets: absentees, recap blocks and rosters.

use kata::Options;

use crate::support::{GAME, Shell, assert_digests, digest};

#[test]
fn a_game_that_was_not_bowled_is_no_entry() {
    let rows = [
        "Bo,a,ABS,",
        "Bo,a140,140a,280",
        "Bo,(140),(140),0",
        "Bo,blind,,",
        "Bo,v120,v,abs",
        "Vacant,120,120,240",
        "Vacant 2",
        "Bo (absent),140,140,280",
    ];
    for row in rows {
        let sheet = format!("Name,G1,G2,Total\nAna,150,160,310\n{row}");
        assert_eq!(digest(&sheet, Options::default()), "Ana=150 Ana=160", "{row}");
    }
    assert_digests(
        &Options::default(),
        &[
            ("Name,G1,G2\nAna,abs,160", "Ana=160"),
            ("Name,G1,Status\nAna,150,sub\nBo,140,Absent\nCy,,blind", "Ana=150"),
            ("Name,G1,G2,Status\nAna,150,160,A\nBo,140,130,A", "Ana=150 Ana=160 Bo=140 Bo=130"),
            ("Name,G1,Absent\nAna,150,no\nBo,140,x\nCy,130,late", "Ana=150 Cy=130 two_readings<late>"),
            ("Name,G1,G2,Status\nAna,150,160,A\nBo,140,140,A\nCy,130,130,absent", "Ana=150 Ana=160"),
            ("Name,G1,Present,Notes\nAna,150,yes,\nBo,140,no,\nCy,130,,blind", "Ana=150"),
            ("Name,G1,G2,Total\nAna,150,,310\nBo,99,98,197\nScratch,249,258,507", "Ana=150 wrong_claim<> Bo=99 Bo=98"),
            ("Name,G1\nAna,150\nBo,-140", "Ana=150 wrong_claim<-140>"),
            (&format!("Name,Rolls,Score\nAna,{GAME},167\nBo,absent,140\nCy,,a140\nTotal,,447"), "Ana=167"),
            (&format!("Ana: {GAME}\nBo: absent\nCy: = a140"), "Ana=167"),
            (
                "Ana B 150 160\nBo a140 a140\nCy abs 170\nDi: (140) (140)\nEd 140 140 (blind)\nFay a a",
                "Ana B=150 Ana B=160",
            ),
        ],
    );
}

#[test]
fn a_mistake_in_a_block_is_one_finding_where_it_began() {
    let block = "Owls,,Lane 1\nBowler,Hdcp,G1,G2,Total,Hdcp Total\nAna,60,150,161,311,431\nBo,45,a140,a140,280,370\n\
        Scratch,,290,301,591,\nHandicap,,105,105,210,\nTotal,,395,406,801,801\nPoints,,1,0,1,\n";
    let findings = |mistakes: &[(&str, &str)]| {
        let mistyped = mistakes.iter().fold(block.to_owned(), |block, (right, wrong)| block.replace(right, wrong));
        let digest = digest(format!("{block}\n{mistyped}\n{block}"), Options::default());
        digest.split(' ').filter(|part| part.contains('<')).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(findings(&[]), "");
    for (mistakes, place) in [
        (&[("150", "105")][..], "105"),
        (&[("311", "313")], "313"),
        (&[("311,431", "313,433"), ("591", "593"), ("801,801", "803,803")], "313"),
        (&[("431", "413")], "413"),
        (&[("431", "371")], "371"),
        (&[("Bo,45", "Bo,54")], "370"),
        (&[("290", "209")], "209"),
        (&[("290,301,591", "299,301,600"), ("395,406,801,801", "404,406,810,810")], "299"),
        (&[("105,105", "150,105")], "150"),
        (&[("105,105,210", "150,150,300"), ("395,406,801,801", "440,451,891,891")], "150"),
        (&[("406", "460")], "460"),
        (&[("395,406", "290,406")], "290"),
        (&[("801,801", "801,810")], "810"),
    ] {
        assert_eq!(findings(mistakes), format!("wrong_claim<{place}>"), "{mistakes:?}");
    }
}

#[test]
fn a_total_is_of_its_own_block_or_of_all() {
    let sheet = "Name,G1,G2\nAna,100,110\n\nName,G1,G2\nBo,120,130\nCy,90,95\nTotal,";
    let scored = "Ana=100 Ana=110 Bo=120 Bo=130 Cy=90 Cy=95";
    for (totals, finding) in [("210,225", ""), ("310,335", ""), ("210,335", " wrong_claim<210>")] {
        assert_eq!(digest(format!("{sheet}{totals}"), Options::default()), format!("{scored}{finding}"));
    }
}

#[test]
fn a_team_is_the_one_above_or_its_blocks_title() {
    for sheet in [
        "Team,Name,G1\nOwls,Ana,150\n,Bo,160\nFoxes,Cy,100\n",
        "Owls,Lane 1\nName,G1\nAna,150\nBo,160\n\nFoxes,Lane 2\nName,G1\nCy,100\n",
        "Name,G1\n\nOwls\nAna,150\nBo,160\n\nFoxes\nCy,100\n",
        "Owls,Lane 1,,Foxes,Lane 2\nName,G1,,Name,G1\nAna,150,,Cy,100\nBo,160,,,\n",
    ] {
        let ran =
            Shell::new().with("a.csv", sheet).run("kata report --strict --by team --format csv a.csv | cut -d, -f1,3");
        assert_eq!(ran.out, "name,pinfall\nOwls,310\nFoxes,100\n", "{sheet}{}", ran.err);
    }
}

#[test]
fn a_roster_holds_no_games() {
    let ran = Shell::new().with("a.csv", "Name,Entering Avg,Total\nAna,150,4500\n").run("kata check --strict a.csv");
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(ran.err.contains("a roster") && !ran.out.contains("scored"), "{ran:?}");
}

#[test]
fn a_title_with_a_lane_is_no_header_whatever_its_team_is_called() {
    let block = "Bowler,Avg,Hdcp,Game 1\nAna,150,20,160\nBo,140,30,130";
    for team in ["Owls", "Team A", "Team 1", "Team Alpha"] {
        assert_eq!(digest(format!("{team},,,Lane 1\n{block}"), Options::default()), "Ana=160 Bo=130", "{team}");
    }
}
