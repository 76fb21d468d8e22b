//! Every word that kata knows in a sheet: in headers, titles, labels and keys.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::meaning::{Fact, Meaning as M};
use crate::sheet::entry::GameKind::{Bowling, Poker, Words};
use crate::syntax::text::{is_letter, plain};

/// The kinds of word that kata knows. A word may be of several kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KnownWord {
    /// All of a header, with its spaces taken out and `#` for its number.
    Header(M),
    Term(Term),
    /// A term that is recognised even when mistyped. Other terms are too close to names, as `serie` is to `Serge`.
    Common,
    /// A term that is also a person's name.
    AlsoName,
    /// A header for the name of anything, and not only of a player.
    AnyName,
    /// Marks a label as a total, even if its other words are unknown.
    Total,
    /// Says that a sum is without handicap.
    Scratch,
    With,
    /// Names a row of a match's points.
    Won,
    /// A whole label for the outcome of each game.
    Outcome,
    /// A whole label for the running totals under some marks.
    Running,
    /// Makes an average the one that a bowler joins the league with.
    Entering,
    /// A number after it is part of a name or a title.
    Numbering,
    /// Stands before the number of a frame.
    Frame,
    /// Stands before the number of a ball.
    Ball,
    Pins,
    /// A number written as a word. Its place in the list gives its value.
    Counting,
    Ordinal,
    /// Its place in the list gives its number.
    Month,
    /// A month that is also a first name.
    MonthOrName,
    /// A weekday, or another word that may appear in a date, such as `of`.
    BesideDate,
    Blind,
    Vacancy,
    Forfeit,
    /// An abbreviation of "forfeit". It counts only where marks are not possible.
    ShortForfeit,
    /// Stands in place of games that are still to come.
    Postponed,
    /// Stands for the missing opponent in a league with an odd number of teams.
    Bye,
    /// Like `Bye`, unless a real team has this name.
    MayBeBye,
    Substitute,
    /// Says that an unlikely score is right.
    Checked,
    /// A whole header in a table with no games.
    Listed(Fact),
    Yes,
    No,
    /// Says that somebody bowled.
    Bowled,
    Folded,
    /// Stands for a missing value.
    Missing,
    Roster,
    /// Names a worksheet that repeats another.
    Copy,
    /// Names a worksheet or a title that is not a person.
    Thing,
    /// A key that holds games.
    Games,
    /// A key for a collection, which does not say what the items are.
    Container,
    /// A key that holds facts about the file.
    AboutFile,
}

/// What a word means in a longer header, in a title, or where a name should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Sum,
    Team,
    Handicap,
    Average,
    /// Selects some games out of many, as `high` and `low` do.
    Best,
    Standing,
    Money,
    /// A word that may accompany any other term, and adds no meaning.
    Filler,
}

use KnownWord::Header as H;
use KnownWord::Term as T;

/// The known words, in lower case and without accents. Of two headers with one meaning, the one listed first is used.
const KNOWN: &[(KnownWord, &str)] = &[
    (H(M::Name), "player bowler joueur joueuse playername bowlername nomdujoueur player# bowler# name# joueur#"),
    (H(M::Name), "spieler spielerin spieler# jugador jugadora giocatore giocatrice speler jogador jogadora"),
    (H(M::Name), "name nom label fullname nomprenom nombre nome naam athlete participant competitor"),
    (H(M::FirstName), "firstname first givenname forename prenom vorname voornaam"),
    (H(M::LastName), "lastname last surname familyname nomdefamille nachname apellido apellidos cognome achternaam"),
    (H(M::LastName), "sobrenome"),
    (H(M::Name), "user username displayname profile"),
    (H(M::Name), "playerid bowlerid userid"),
    (H(M::Score), "score scores scratch scratchscore rawscore puntuacion puntaje punteggio pontuacao"),
    (H(M::Score), "totalscore finalscore scorefinal scoretotal gamescore"),
    (H(M::Total), "total totals gesamt summe totale totaal"),
    (H(M::Series), "series serie"),
    (H(M::HandicapTotal), "handicaptotal"),
    (H(M::Claim), "claim"),
    (H(M::Input), "input entree"),
    (H(M::Expected), "expected expectedscore expectedresult expectedoutput expectedanswer answer"),
    (H(M::Expected), "attendu scoreattendu resultatattendu sortieattendue reponse reponseattendue"),
    (H(M::Result), "result output outcome winner resultat sortie gagnant vainqueur"),
    (H(M::MayBeScore), "ergebnis resultado risultato resultaat uitslag"),
    (H(M::Points), "points point pts value valeur punkte puntos punti punten pontos punkty"),
    (H(M::Category), "category combinaison"),
    (H(M::Game(0)), "game# games# g# gm# partie# ligne# l# line# string# game#score #game #partie #string #line"),
    (H(M::Game(0)), "spiel# #spiel sp# juego# partida# linea# partita# gioco# spel# jogo# linha#"),
    (H(M::NumberedScore(0)), "score# total# pins#"),
    (H(M::RunningTotal(0)), "runningtotal# scoreframe# totalframe# framescore# cumul#"),
    (H(M::Roll(1)), "roll# ball# throw# shot# lancer# boule# #roll #ball #throw firstball secondball thirdball"),
    (H(M::Roll(1)), "wurf# #wurf tiro# bola# lancio# worp#"),
    (H(M::GameNumber), "game gameno gamenumber gameid partie spiel juego partida partita spel jogo"),
    (H(M::FrameNumber), "frame frameno framenumber"),
    (H(M::Entry(Bowling, 1)), "rolls lancers marks throws rolls# lancers# marks# wurfe tiros lanci worpen"),
    (H(M::Entry(Bowling, 1)), "frames balls"),
    (H(M::Entry(Poker, 1)), "hand main cards cartes holecards showdown hand# main# karten mano cartas carte kaarten"),
    (H(M::Board), "board community communitycards tableau"),
    (H(M::Entry(Words, 1)), "word mot wort palabra parola woord palavra"),
    (H(M::Letter), "letter lettre tile"),
    (H(M::Letters), "letters lettres"),
    (H(M::Count), "count nombre quantity quantite"),
    (H(M::Language), "language lang langue locale"),
    (H(M::Handicap), "handicap hdcp hcp hdc hcap hc hdcppergame handicappergame vorgabe"),
    (H(M::Date), "date day jour datetime timestamp datum fecha data"),
    (H(M::Week), "week wk semaine weekno weeknumber woche spieltag semana jornada settimana giornata speeldag rodada"),
    (H(M::Team), "team equipe teamname mannschaft equipo squadra ploeg equipa"),
    (H(M::Team), "teamno teamnumber"),
    (H(M::Opponent), "opponent opponents opp vs versus against adversaire opposingteam opponentteam contre"),
    (H(M::Opponent), "gegner rival oponente avversario tegenstander adversario"),
    (H(M::Status), "status gamestatus statut attendance estado stato"),
    (H(M::Absent), "absent abs absentee blind isabsent isblind abwesend ausente assente afwezig"),
    (H(M::Present), "present attended anwesend presente aanwezig"),
    (H(M::Deleted), "deleted isdeleted deletedat deletedon removed isremoved void voided isvoid cancelled canceled"),
    (H(M::Finished), "finished isfinished complete iscomplete completed iscompleted"),
    (H(M::Unfinished), "unfinished incomplete isincomplete inprogress isinprogress abandoned isabandoned"),
    (H(M::Average), "average avg ave moyenne moy currentaverage currentavg"),
    (H(M::Average), "schnitt durchschnitt promedio media gemiddelde gem"),
    (H(M::EnteringAverage), "enteringaverage entering book"),
    (H(M::Fact(Fact::EnteringGames)), "enteringgames enteringgms startinggames previousgames priorgames"),
    (H(M::Fact(Fact::EnteringPins)), "enteringpins enteringpinfall startingpins previouspins priorpins"),
    (H(M::Fact(Fact::EnteringWon)), "enteringwon enteringwins enteringpoints startingwon previouswon"),
    (H(M::Fact(Fact::EnteringLost)), "enteringlost enteringlosses startinglost previouslost"),
    (H(M::Fact(Fact::Division)), "division div"),
    (H(M::Fact(Fact::Division)), "sex gender mf sexe geschlecht sexo sesso geslacht"),
    (H(M::Statistic), "games parties gms gp spiele juegos partidas partite spellen jogos"),
    (H(M::Lane), "lane lanes ln piste pistes laneno lanenumber bahn bahnen pista baan"),
    (H(M::Other), "alley pair age id no nr number rank place position pos seat table store roll throw shot"),
    (H(M::Other), "strikes spares splits opens fouls weight ball speed season year time league notes comment"),
    (H(M::Other), "school club center centre location venue house oil pattern locker"),
    (H(M::Other), "dob born birthday birthdate dateofbirth joined phone email"),
    (H(M::Other), "platz rang alter edad puesto eta posizione leeftijd plaats idade posicao"),
    (T(Term::Sum), "total totals totaux subtotal tot sum somme scratch pinfall pins quilles series serie overall"),
    (T(Term::Sum), "gesamt summe suma totale totaal"),
    (T(Term::Team), "team equipe mannschaft equipo squadra ploeg equipa"),
    (T(Term::Handicap), "handicap handicaps hdcp hcp hdc hcap hc vorgabe"),
    (T(Term::Average), "average averages avg ave mean median moyenne moyennes moy"),
    (T(Term::Average), "schnitt durchschnitt promedio media gemiddelde gemiddeld mittelwert srednia ø"),
    (T(Term::Best), "high highs highest hi best low lowest max min top records meilleur meilleure"),
    (T(Term::Best), "bestleistung hochste mejor maximo migliore hoogste melhor"),
    (T(Term::Standing), "standings summary ranking rankings leaderboard stats statistics classement awards teams"),
    (T(Term::Standing), "points pts won lost wins losses played bonus difference diff target goal goals"),
    (T(Term::Standing), "punkte puntos punti punten pontos rangliste clasificacion classifica classificacao"),
    (T(Term::Money), "dues fee fees paid owed owing balance payments amount cost price prize prizes fund money"),
    (T(Term::Money), "jackpot raffle cotisation cotisations beitrag cuota quota contributie"),
    (T(Term::Filler), "grand sub sous general with w plus incl avec de du of the and net gross final league season"),
    (T(Term::Filler), "knocked down"),
    (T(Term::Filler), "game games score scores individual men women s bowler player partie parties weekly mit con met"),
    (KnownWord::Common, "total totals subtotal scratch handicap average averages moyenne points standings summary"),
    (KnownWord::Common, "team dues paid high"),
    (KnownWord::AlsoName, "max min best high low hi top won lost wins price fee money ave moy tot bonus pins pinfall"),
    (KnownWord::AlsoName, "series suma mejor maximo migliore melhor"),
    (KnownWord::AnyName, "name nom label nombre nome naam user username profile"),
    (KnownWord::Total, "total totals totaux subtotal sum somme overall gesamt summe totale totaal"),
    (KnownWord::Scratch, "scratch"),
    (KnownWord::With, "with w avec mit con met"),
    (KnownWord::Won, "points point pts won wins earned gagnes punkte puntos punti punten pontos"),
    (KnownWord::Outcome, "wl wlt winloss wonlost winlose result results totalpoints pointstotal totalpts"),
    (KnownWord::Running, "score scores running runningtotal cumulative cumul"),
    (KnownWord::Entering, "entering entry enter ent starting start initial book entree depart initiale"),
    (KnownWord::Numbering, "game player bowler team lane lanes week wk round match set table hand seat no line string"),
    (KnownWord::Numbering, "session night day page division group partie joueur equipe piste semaine ligne manche"),
    (KnownWord::Numbering, "spiel spieler woche spieltag bahn juego partida jugador equipo semana jornada pista"),
    (KnownWord::Numbering, "partita giocatore squadra settimana giornata spel speler baan jogo jogador rodada"),
    (KnownWord::Frame, "f fr frm frame tour carreau score"),
    (KnownWord::Ball, "t b r l ball roll throw shot try lancer boule wurf bonus fill extra"),
    (KnownWord::Pins, "pins pinfall knocked quilles"),
    (KnownWord::Counting, "one two three four five six seven eight nine ten"),
    (KnownWord::Counting, "first second third"),
    (KnownWord::Ordinal, "st nd rd th ere er eme e"),
    (KnownWord::Month, "january february march april may june july august september october november december"),
    (KnownWord::Month, "jan feb mar apr may jun jul aug sep oct nov dec"),
    (KnownWord::Month, "janv fevr mars avr mai juin juil aou sept okt nov dez"),
    (KnownWord::Month, "ene fev mrt abr mai jun jul aug sept oct nov dic"),
    (KnownWord::Month, "januar februar marz april mai juni juli august september oktober november dezember"),
    (KnownWord::Month, "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"),
    (KnownWord::Month, "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"),
    (KnownWord::Month, "januari februari maart april mei juni juli augustus september oktober november december"),
    (KnownWord::Month, "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"),
    (KnownWord::MonthOrName, "april abril avril june juni juli julio"),
    (KnownWord::BesideDate, "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs"),
    (KnownWord::BesideDate, "fri sat sun lundi mardi mercredi jeudi vendredi samedi dimanche at of le"),
    (KnownWord::Blind, "a abs absent absente absentee b blind abwesend ausente assente afwezig"),
    (KnownWord::Vacancy, "v vac vacant vacante vacancy"),
    (KnownWord::Forfeit, "forfeit forfeits forfeited forfait"),
    (KnownWord::Checked, "checked ok confirmed"),
    (KnownWord::ShortForfeit, "ff"),
    (KnownWord::Postponed, "postponed ppd bye"),
    (KnownWord::Bye, "bye exempt freilos"),
    (KnownWord::MayBeBye, "none vacant blind ghost dummy phantom forfeit"),
    (KnownWord::Substitute, "sub subs substitute substitutes spare spares remplacant remplacante remplacants"),
    (
        KnownWord::Listed(Fact::Games),
        "games gms gp gamesplayed gamesbowled parties spiele juegos partidas partite jogos",
    ),
    (KnownWord::Listed(Fact::Won), "won w wins pointswon ptswon gagnes"),
    (KnownWord::Listed(Fact::Lost), "lost l losses pointslost ptslost perdus"),
    (KnownWord::Listed(Fact::TeamNumber), "no nr num number id"),
    (KnownWord::Yes, "y yes x 1 1.0 true oui vrai ja si sim wahr * ✓ ✔ ☑"),
    (KnownWord::No, "n no non 0 0.0 false faux nein nee nao falsch ☐"),
    (KnownWord::Bowled, "- – present sub"),
    (KnownWord::Folded, "fold folds folded mucks mucked"),
    (KnownWord::Missing, "na n/a nan null none"),
    (KnownWord::Roster, "roster rosters"),
    (KnownWord::Copy, "backup copy old template archive lookup lookups"),
    (
        KnownWord::Thing,
        "sheet feuille feuil tabelle blad hoja foglio planilha log results resultats bowling practice home",
    ),
    (
        KnownWord::Thing,
        "away spring summer fall autumn winter card scorecard export tournament lanes bowl center centre",
    ),
    (KnownWord::Games, "game games score scores round rounds series result results line lines string strings scratch"),
    (KnownWord::Games, "partie parties manche manches resultats spiele juegos partidas partite spellen jogos"),
    (KnownWord::Container, "data item items record records rows entry entries list values cases input log history"),
    (KnownWord::Container, "session sessions night nights match matches event events members roster days dates weeks"),
    (KnownWord::Container, "league leagues season seasons"),
    (KnownWord::AboutFile, "meta metadata info settings config options pagination"),
];

/// Every kind that a lower-case word has, each with its rank.
fn meanings(word: &str) -> &'static [(usize, KnownWord)] {
    static BY_WORD: LazyLock<HashMap<&str, Vec<(usize, KnownWord)>>> = LazyLock::new(|| {
        let mut by_word = HashMap::<_, Vec<_>>::default();
        all().for_each(|(rank, kind, word)| by_word.entry(word).or_default().push((rank, kind)));
        by_word
    });
    BY_WORD.get(word).map_or(&[], Vec::as_slice)
}

fn all() -> impl Iterator<Item = (usize, KnownWord, &'static str)> {
    let rows = KNOWN.iter().enumerate();
    rows.flat_map(|(rank, &(kind, words))| words.split(' ').map(move |word| (rank, kind, word)))
}

impl KnownWord {
    /// Every kind that `word` has, in upper or lower case.
    pub(super) fn kinds_of(word: &str) -> impl Iterator<Item = Self> + use<> {
        /// No known word is longer than this, in bytes.
        const LONGEST: usize = 24;
        let known = if word.len() <= LONGEST { meanings(&plain(word)) } else { &[] };
        known.iter().map(|&(_, kind)| kind)
    }

    /// Whether `word`, in upper or lower case, is of this kind.
    pub(crate) fn has(self, word: &str) -> bool {
        Self::kinds_of(word).any(|kind| kind == self)
    }
}

pub(crate) fn is_known(word: &str) -> bool {
    !meanings(word).is_empty()
}

/// What a header means, with the rank of each meaning. `pattern` is spelled as [`KnownWord::Header`] says.
pub(super) fn headers(pattern: &str) -> impl Iterator<Item = (usize, M)> + use<> {
    meanings(pattern)
        .iter()
        .filter_map(|&(rank, kind)| if let H(meaning) = kind { Some((rank, meaning)) } else { None })
}

pub(super) fn all_headers() -> impl Iterator<Item = (M, &'static str)> {
    all().filter_map(|(_, kind, pattern)| if let H(meaning) = kind { Some((meaning, pattern)) } else { None })
}

/// The value of `two` or `second`.
pub(crate) fn counted(word: &str) -> Option<usize> {
    place_in(KnownWord::Counting, word)
}

/// The number of a month whose name is in lower case.
pub(super) fn month(word: &str) -> Option<usize> {
    place_in(KnownWord::Month, word)
}

fn place_in(wanted: KnownWord, word: &str) -> Option<usize> {
    let &(rank, _) = meanings(word).iter().find(|&&(_, kind)| kind == wanted)?;
    Some(KNOWN[rank].1.split(' ').position(|known| known == word)? + 1)
}

impl Term {
    pub(crate) fn of(word: &str) -> Option<Self> {
        meanings(word).iter().find_map(|&(_, kind)| if let T(term) = kind { Some(term) } else { None })
    }

    /// The term that `word` is a typo for. Short terms resemble too many names, so for them only swapped letters count.
    pub(crate) fn near(word: &str) -> Option<Self> {
        static COMMON: LazyLock<Vec<&str>> =
            LazyLock::new(|| all().filter(|&(_, kind, _)| kind == KnownWord::Common).map(|(.., word)| word).collect());
        let is_near = |known: &&&str| {
            let is_close =
                word.len() > 3 && known.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(known, word) == 1;
            is_close && (known.len() > 4 || strsim::levenshtein(known, word) == 2)
        };
        COMMON.iter().find(is_near).and_then(|known| Self::of(known))
    }
}

/// Whether a word is an initial, or a term that is also a person's name.
pub(crate) fn is_also_name(word: &str) -> bool {
    word.chars().count() == 1 || KnownWord::AlsoName.has(word)
}

pub(crate) fn is_numbering(word: &str) -> bool {
    KnownWord::Numbering.has(word.trim_end_matches(['.', ':']))
}

/// The words and numbers of some text, however it is cased and spaced: `Frame1Ball1` and `frame_1 ball 1` are alike.
pub(crate) fn words(text: &str) -> Vec<String> {
    /// No header or summary is longer than this.
    const LONGEST: usize = 64;
    let text = &text[..text.floor_char_boundary(4 * LONGEST)];
    let text = text.strip_suffix(".0").unwrap_or(text);
    let text = if text.contains('/') { &text.replace("H/C", "hc").replace("h/c", "hc") } else { text };
    let mut spaced = String::with_capacity(2 * text.len());
    let mut last = ' ';
    for c in text.chars().take(LONGEST) {
        let is_new_word = c.is_ascii_digit() != last.is_ascii_digit() || (c.is_uppercase() && last.is_lowercase());
        if is_new_word {
            spaced.push(' ');
        }
        spaced.push(if is_letter(c) || c.is_ascii_digit() { c } else { ' ' });
        last = c;
    }
    plain(&spaced).split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_is_written_as_it_is_looked_up() {
        for (_, kind, word) in all() {
            assert!(plain(word) == word && kind.has(word), "{word}");
        }
    }

    #[test]
    fn a_typo_for_a_term_is_near_it_and_a_name_is_not() {
        assert_eq!(["totl", "taem", "teal", "serge"].map(Term::near), [Some(Term::Sum), Some(Term::Team), None, None]);
    }
}
