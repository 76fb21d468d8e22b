//! What a header says that its column holds.

use crate::sheet::GameKind;
use crate::syntax::tokens::plain;

/// Frames, balls and games count from 1. A `rank` puts the likelier of two headers first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Label {
        rank: u8,
    },
    Claim {
        rank: u8,
    },
    /// A claim beside entries, and a tile's worth in a table; never scores alone.
    Points,
    Category,
    Ball {
        frame: usize,
        ball: usize,
    },
    Frame(usize),
    RunningTotal(usize),
    /// `Score1`: a running total beside frames, and else a game.
    NumberedScore(usize),
    Game(usize),
    /// `Roll 7`: numbered through the game, so it may or may not leave a gap after a strike.
    Roll,
    Entry {
        game: GameKind,
        rank: u8,
    },
    Letters {
        plural: bool,
    },
    Count,
    Handicap,
    Blank,
    Other,
}

/// The words and numbers of a header, however it is cased and spaced: `Frame1Ball1` and `frame_1 ball 1` are alike.
pub(super) fn tokens(header: &str) -> Vec<String> {
    let header = plain(header.strip_suffix(".0").unwrap_or(header));
    let mut tokens: Vec<String> = Vec::new();
    let mut last = None;
    for c in header.chars().take(64) {
        let kind = c.is_alphanumeric().then(|| c.is_ascii_digit());
        // Words are joined, so that `player name` and `PlayerName` are alike. Numbers stay apart.
        match (kind, tokens.last_mut()) {
            (None, _) => {}
            (Some(is_digit), Some(token)) if kind == last || (!is_digit && token.ends_with(char::is_alphabetic)) => {
                token.push(c)
            }
            _ => tokens.push(c.to_string()),
        }
        last = kind;
    }
    tokens
}

/// Whether a column with this header holds the entries' labels.
pub(crate) fn is_label_header(header: &str) -> bool {
    matches!(Role::of(header), Role::Label { .. })
}

impl Role {
    pub(super) fn of(header: &str) -> Self {
        let tokens = tokens(header);
        let mut words: Vec<&str> = tokens.iter().map(String::as_str).collect();
        let is_frame_word = |word: &str| matches!(word, "f" | "fr" | "frm" | "frame" | "tour" | "carreau");
        if words.len() > 1 && is_frame_word(words[0]) {
            words.remove(0);
        }
        let number = |word: &str| word.parse::<usize>().ok().filter(|&number| number > 0);
        match words[..] {
            [] if header.is_empty() => Some(Self::Blank),
            [frame, ref rest @ ..] if number(frame).is_some() => {
                number(frame).and_then(|frame| Self::in_frame(frame, rest))
            }
            [word] => Self::named(word),
            ["score" | "total", n] => number(n).map(Self::NumberedScore),
            ["score", frame, ball] => number(frame).and_then(|frame| Self::in_frame(frame, &[ball])),
            ["runningtotal" | "scoreframe" | "totalframe" | "framescore" | "cumul", frame] => {
                number(frame).map(Self::RunningTotal)
            }
            ["game" | "g" | "gm" | "partie" | "ligne", n] | ["game", n, "score"] => number(n).map(Self::Game),
            ["roll" | "ball" | "throw" | "lancer", n] => number(n).map(|_| Self::Roll),
            _ => None,
        }
        .unwrap_or(Self::Other)
    }

    /// A header that starts with a frame's number, by the `rest` of it.
    fn in_frame(frame: usize, rest: &[&str]) -> Option<Self> {
        let ball = match *rest {
            _ if frame > 10 => return None,
            [] | ["st" | "nd" | "rd" | "th" | "stframe" | "ndframe" | "rdframe" | "thframe"] => {
                return Some(Self::Frame(frame));
            }
            ["score" | "total" | "runningtotal" | "cumul"] => return Some(Self::RunningTotal(frame)),
            [ball]
            | ["t" | "b" | "r" | "l" | "ball" | "roll" | "throw" | "shot" | "try" | "lancer" | "boule", ball] => ball,
            _ => return None,
        };
        let ball = ["1", "2", "3", "a", "b", "c"].iter().position(|&name| name == ball)? % 3 + 1;
        Some(Self::Ball { frame, ball })
    }

    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "player" | "bowler" | "joueur" | "joueuse" | "playername" | "bowlername" | "nomdujoueur" => {
                Self::Label { rank: 0 }
            }
            "name" | "nom" | "label" | "fullname" => Self::Label { rank: 1 },
            "score" | "scratch" | "scratchscore" => Self::Claim { rank: 0 },
            "totalscore" | "finalscore" | "scorefinal" | "scoretotal" | "gamescore" => Self::Claim { rank: 1 },
            "total" | "series" | "serie" => Self::Claim { rank: 2 },
            "points" | "point" | "pts" | "value" | "valeur" => Self::Points,
            "category" | "combinaison" => Self::Category,
            "rolls" | "lancers" | "marks" | "throws" => Self::Entry { game: GameKind::Bowling, rank: 0 },
            "frames" | "balls" => Self::Entry { game: GameKind::Bowling, rank: 1 },
            "hand" | "main" | "cards" | "cartes" | "showdown" => Self::Entry { game: GameKind::Poker, rank: 2 },
            "word" | "mot" => Self::Entry { game: GameKind::Words, rank: 3 },
            "letter" | "lettre" | "tile" => Self::Letters { plural: false },
            "letters" | "lettres" => Self::Letters { plural: true },
            "count" | "nombre" | "quantity" | "quantite" => Self::Count,
            "handicap" | "hdcp" | "hcp" => Self::Handicap,
            _ => return None,
        })
    }
}
