//! Grids of any shape, from real header words and cell values. Most start as a layout that kata knows.

use crate::choices::Choices;

pub(crate) type Grid = Vec<Vec<&'static str>>;

const HEADERS: &str = "Bowler,Game 1,Game 2,Game 3,Total~Bowler,Avg,Hdcp,Game 1,Game 2,Game 3,Total~\
    Week,Date,Team,Lane,Bowler,Status,Hdcp,G1,G2,Series,Hdcp Total,Points~Name,1,2,3,4,5,6,7,8,9,10,Total~\
    Name,1a,1b,2a,2b,3a,3b,4a,4b,5a,5b,6a,6b,7a,7b,8a,8b,9a,9b,10a,10b,10c,Score~Date,Team,Bowler,Rolls,Score~\
    Name,1,,2,,3,,4,,5,,6,,7,,8,,9,,10,,,Total~Name,Game,Frame,Ball 1,Ball 2,Ball 3,Score~Name,Frame,Roll,Pins~\
    Bowler,G1,G2,,Bowler,G1,G2~Name,Wk1 G1,Wk1 G2,Wk1 Total,Wk2 G1,Wk2 G2,Wk2 Total~,Week 1,,,Week 2,,~\
    Name,6 Jan,13 Jan,Average~Team,Bowler,Entering Avg~First name,Last name,Opponent,Absent,Score~\
    Name,Hand,Category,Score~Hand 1,Hand 2,Board,Winner~Hero,Villain,Board~Input,Expected~Word,Score~\
    Letter,Points,Count~Language,Letters,Value~Team,Won,Lost,Points~Name,Dues,Paid";
const OTHER_HEADERS: &str = "~Name~Score~Total~Gmae 2~Game 4~Notes~Frame1Score~Score1~1c~Joueur~Lancers~Main~#~No.~\
    High game~Present~Week~Date~Lane~Handicap~Result~Line 1~1st~Scratch~Points~Board~Rolls~Count";

const NAMES: &str = "Ana Li~Bo~Chloé~ana li~Anna Li~Dev~~\"~Vacant~Bo (absent)~Total~Scratch~Handicap~Points~Average~\
    Team Owls~Max~W/L~Total with handicap~# note";
const SCORES: &str = "150~160~310~140~130~270~290~580~0~300~301~~abs~a145~(145)~v120~15O~150.0~1,234~-~-150~#N/A~W~\
    99999999999999999999~1.5E+02";
const SMALL: &str = "1~2~3~4~5~6~7~8~9~10~0~~11~20~52~0.5~-1~½";
const FRAMES: &str = "X~9-~7/~81~--~X81~XXX~9/X~~10~7 / 2~7 3~S8/~87~9~F7~721~H32~13/~5-May~45782~20~39~'-8~X?";
const BALLS: &str = "9~0~10~~X~/~-~7~3~F~S8~11~9.0";
const GAMES: &str = "X 7/ 9- X -8 8/ -6 X X X81~XXXXXXXXXXXX~9-9-9-9-9-9-9-9-9-9-~X 7/ 87 X -8 8/ -6 X X X81~X 7/~~abs~\
    [10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1]~721 631 540 8/ 333 9-1 811 451 8/ 720";
const CARDS: &str = "3 3 3 roi roi~As Kd 7h 7c 2s~Ah Jc~Ks Kd~4d 9s Jh 2c 9d~4d 9s Jh~AK~Ks Kx~~AhKhQdJd~\
    A: 22345 vs B: 33456~Ah Jc on 4d 9s Jh";
const ANSWERS: &str = "167~50~error~tie~2~Hero~full house~W~~yes~blind~{\"a\": 1}";
const LETTERS: &str = "A~D, G~ch~É~blank~?~quiz~AEIOU~~en~French~{\"1\": [\"A\"]}";
const DATES: &str = "2026-01-06~2026-01-13~6/1/26~1/13~6 Jan~~46028~2026-13-45~19:30";
const TEAMS: &str = "Owls~Foxes~~Herons~Stoats~1~BYE";
const TITLES: &str = "Tuesday league: week 3~Week 2~Owls~Lane 1~Lane 2~Lanes 3-4~High games~Standings~2026-01-06~---~\
    # comment~Owls vs Foxes~Board: 4d 9s Jh~Ana: Ah Jc~Total: 300~Ana: 150 160";
const ALL: [&str; 12] = [NAMES, SCORES, SMALL, FRAMES, BALLS, GAMES, CARDS, ANSWERS, LETTERS, DATES, TEAMS, TITLES];

/// Up to three tables, each with titles, a header and rows, any of which may be missing.
pub(crate) fn grid(choices: &mut Choices<'_>) -> Grid {
    let mut grid = Grid::new();
    let mut header = header(choices);
    for _ in 0..=choices.below(3) {
        if choices.one_in(3) {
            header = self::header(choices);
        }
        for _ in 0..choices.below(3) {
            grid.push(
                (0..choices.below(5)).map(|_| if choices.one_in(3) { "" } else { choices.among(TITLES) }).collect(),
            );
        }
        if !choices.one_in(12) {
            grid.push(header.clone());
        }
        grid.extend((0..choices.below(12)).map(|_| row(&header, choices)));
    }
    let margin = [0, 0, 0, 0, 0, 1, 3, 30][choices.below(8)];
    grid.iter_mut().for_each(|row| drop(row.splice(..0, vec![""; margin])));
    grid
}

fn header(choices: &mut Choices<'_>) -> Vec<&'static str> {
    let mut header: Vec<_> = choices.among(HEADERS).split(',').collect();
    for _ in 0..choices.below(4) {
        let at = choices.below(header.len());
        match choices.below(4) {
            0 => header.insert(at, choices.among(OTHER_HEADERS)),
            1 => header[at] = choices.among(OTHER_HEADERS),
            2 => header.swap(0, at),
            _ => header.truncate(at + 1),
        }
    }
    header
}

fn row(header: &[&str], choices: &mut Choices<'_>) -> Vec<&'static str> {
    let width = if choices.one_in(8) { choices.below(header.len() + 3) } else { header.len() };
    let cell = |column: usize| {
        let usual = header.get(column).filter(|_| !choices.one_in(24)).map(|header| values_under(header));
        let values = usual.unwrap_or_else(|| ALL[choices.below(ALL.len())]);
        choices.among(values)
    };
    (0..width).map(cell).collect()
}

fn values_under(header: &str) -> &'static str {
    match header {
        "Name" | "Bowler" | "Joueur" | "First name" | "Last name" => NAMES,
        "Team" | "Opponent" => TEAMS,
        "Date" => DATES,
        "Rolls" | "Lancers" | "Input" => GAMES,
        "Hand" | "Hand 1" | "Hand 2" | "Main" | "Hero" | "Villain" | "Board" => CARDS,
        "Expected" | "Result" | "Winner" | "Category" | "Status" | "Absent" | "Present" | "Notes" => ANSWERS,
        "Letter" | "Letters" | "Word" | "Language" => LETTERS,
        "Week" | "Lane" | "Game" | "Frame" | "Roll" | "Hdcp" | "Points" | "Count" | "Value" | "Won" | "Lost" => SMALL,
        "" | "Pins" | "Ball 1" | "Ball 2" | "Ball 3" => BALLS,
        _ if header.parse::<u8>().is_ok() => FRAMES,
        _ if header.len() < 4 && header.ends_with(['a', 'b', 'c']) => BALLS,
        _ => SCORES,
    }
}
