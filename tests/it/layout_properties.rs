//! Seeded properties of layouts: a saved proposal changes nothing, a layout reads what it describes, and a sheet with
//! none is never wrong in silence.

use std::collections::BTreeMap;

use kata::{Item, Options, Reader, Severity};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use serde_json::{Value, json};

use crate::support::books::{Tab, WRITERS};
use crate::support::games::{game, running_totals, seeded};
use crate::support::sentences::samples;
use crate::support::{Shell, digest, findings};

const NAMES: [&str; 10] = ["Ana", "Bo Li", "Zoé", "Max", "TJ", "ANNE", "Lois Lane", "O'Neil", "Jean-Luc", "May"];
const WEEKS: [&str; 3] = ["Week 1", "Week 2", "Week 3"];
const DATES: [&str; 3] = ["2026-01-06", "2026-01-13", "2026-01-20"];
const GAMES: [&str; 3] = ["Game 1", "Game 2", "Game 3"];

/// The three keys of a game, as indexes into a [`Spot`].
const BOWLER: usize = 0;
const NIGHT: usize = 1;
const GAME: usize = 2;

/// Which bowler, night and game.
type Spot = [usize; 3];
/// The label and score of each entry.
type Results = Vec<(Option<String>, u64)>;

/// Where a sheet gives a key.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Column,
    Header,
    Title,
    Worksheet,
}

/// Each way to place the three keys, with no two in the header or in the worksheet's name.
fn placings() -> Vec<[Place; 3]> {
    let all = [Place::Column, Place::Header, Place::Title, Place::Worksheet];
    let is_single = |places: &[Place; 3], place| places.iter().filter(|&&own| own == place).count() < 2;
    let placings = (0..64).map(|number| [all[number % 4], all[number / 4 % 4], all[number / 16]]);
    placings.filter(|places| is_single(places, Place::Header) && is_single(places, Place::Worksheet)).collect()
}

/// Some bowlers' games over some nights, and the habits of whoever writes them down.
#[derive(Clone, Debug)]
struct Season {
    /// What each bowler, night and game is called in a header, a title or a worksheet's name.
    names: [Vec<&'static str>; 3],
    /// The marks and the score at each spot.
    games: Vec<(String, u64)>,
    has_dates: bool,
    has_marks: bool,
    /// The headers over the bowlers and over the scores.
    words: (&'static str, &'static str),
    delimiter: &'static str,
    /// Which of the [`WRITERS`] makes its workbooks.
    writer: usize,
}

fn season() -> impl Strategy<Value = Season> {
    let counts = (subsequence(&NAMES[..], 2..=4).prop_shuffle(), 2..=3usize, 2..=3usize);
    let words = (select(&["Name", "Bowler", "Player"][..]), select(&["Score", "Pins"][..]));
    let habits = (any::<bool>(), prop::bool::weighted(0.3), words, select(&[",", ";", "\t"][..]), 0..WRITERS.len());
    (counts, vec(game(), 36), habits).prop_map(|((bowlers, nights, count), games, habits)| {
        let (has_dates, has_marks, words, delimiter, writer) = habits;
        let nights = if has_dates { &DATES[..nights] } else { &WEEKS[..nights] };
        let games = games.iter().map(|(balls, frames)| (frames.join(" "), running_totals(balls)[9].into())).collect();
        let names = [bowlers, nights.to_vec(), GAMES[..count].to_vec()];
        Season { names, games, has_dates, has_marks, words, delimiter, writer }
    })
}

impl Season {
    /// `from`, with these keys given each of their values in turn.
    fn spots(&self, from: Spot, keys: &[usize]) -> Vec<Spot> {
        let Some((&key, others)) = keys.split_first() else { return vec![from] };
        let with = |value| std::array::from_fn(|own| if own == key { value } else { from[own] });
        (0..self.names[key].len()).flat_map(|value| self.spots(with(value), others)).collect()
    }

    fn all(&self) -> Vec<Spot> {
        self.spots([0; 3], &[NIGHT, BOWLER, GAME])
    }

    fn name(&self, key: usize, spot: Spot) -> &'static str {
        self.names[key][spot[key]]
    }

    /// In a column of weeks or of games, the number stands alone.
    fn cell(&self, key: usize, spot: Spot) -> &'static str {
        self.name(key, spot).trim_start_matches("Week ").trim_start_matches("Game ")
    }

    fn game(&self, spot: Spot) -> &(String, u64) {
        &self.games[spot[BOWLER] * 9 + spot[NIGHT] * 3 + spot[GAME]]
    }

    fn written(&self, spot: Spot) -> String {
        let (marks, score) = self.game(spot);
        if self.has_marks { marks.clone() } else { score.to_string() }
    }

    /// What the layout language calls a key.
    fn key(&self, key: usize) -> &'static str {
        ["bowler", if self.has_dates { "date" } else { "week" }, "game"][key]
    }

    fn header(&self, key: usize) -> &'static str {
        [self.words.0, if self.has_dates { "Date" } else { "Week" }, "Game"][key]
    }

    fn measure(&self) -> &'static str {
        if self.has_marks { "Rolls" } else { self.words.1 }
    }

    fn sorted_results(&self) -> Results {
        sorted(self.all().into_iter().map(|spot| (Some(self.name(BOWLER, spot).into()), self.game(spot).1)).collect())
    }

    fn pins_by_night(&self) -> BTreeMap<String, u64> {
        let mut nights = BTreeMap::new();
        for spot in self.all() {
            *nights.entry(self.cell(NIGHT, spot).to_owned()).or_default() += self.game(spot).1;
        }
        nights
    }

    /// A grid with each key in its place.
    fn grid(&self, places: [Place; 3]) -> Sheet {
        let [down, across, titled, paged] =
            [Place::Column, Place::Header, Place::Title, Place::Worksheet].map(|place| keys_in(place, places));
        let mut headers: Vec<_> = down.iter().map(|&key| self.header(key)).collect();
        match across.first() {
            Some(&key) => headers.extend(&self.names[key]),
            None => headers.push(self.measure()),
        }
        let row = |spot| {
            let keys = down.iter().map(|&key| self.cell(key, spot).to_owned());
            let games = self.spots(spot, &across).into_iter().map(|spot| self.written(spot));
            keys.chain(games).collect::<Vec<_>>().join(",")
        };
        let table = |spot| {
            let top = titled.iter().map(|&key| self.name(key, spot).to_owned()).chain([headers.join(",")]);
            top.chain(self.spots(spot, &down).into_iter().map(row)).collect::<Vec<_>>()
        };
        let page = |spot| {
            let tables: Vec<_> = self.spots(spot, &titled).into_iter().map(table).collect();
            (paged.first().map_or("", |&key| self.name(key, spot)), tables.join(&String::new()))
        };
        let pages = self.spots([0; 3], &paged).into_iter().map(page).collect();
        let form = if paged.is_empty() { Form::Text(self.delimiter) } else { Form::Workbook(self.writer) };
        headers.retain(|header| !NAMES.contains(header));
        Sheet { form, pages, headers }
    }

    /// The layout that describes that grid.
    fn layout(&self, places: [Place; 3]) -> String {
        let role = if self.has_marks { "marks" } else { "score" };
        let games = match keys_in(Place::Header, places)[..] {
            [key] => format!("\"{}\".. is {role}, {} from header", self.names[key][0], self.key(key)),
            _ => format!("\"{}\" is {role}", self.measure()),
        };
        let statement = |key: usize| match places[key] {
            Place::Column => format!("  \"{}\" is {}\n", self.header(key), self.key(key)),
            Place::Header => String::new(),
            Place::Title => format!("  {} from title\n", self.key(key)),
            Place::Worksheet => format!("  {} from sheet\n", self.key(key)),
        };
        format!("table\n{}  {games}\n", [BOWLER, NIGHT, GAME].map(statement).concat())
    }

    /// Lines as people type them, under a title for each night.
    fn typed(&self, link: &str, between: &str, has_totals: bool) -> Sheet {
        let lines = |spot| {
            let (name, spots) = (self.name(BOWLER, spot), self.spots(spot, &[GAME]));
            let series = if self.has_marks { spots.chunks(1) } else { spots.chunks(GAMES.len()) };
            let line = |spots: &[Spot]| {
                let games: Vec<_> = spots.iter().map(|&spot| self.written(spot)).collect();
                let total = format!(" = {}", spots.iter().map(|&spot| self.game(spot).1).sum::<u64>());
                format!("{name}{link}{}{}", games.join(between), if has_totals { &total } else { "" })
            };
            series.map(line).collect::<Vec<_>>()
        };
        let night = |spot| {
            let games = self.spots(spot, &[BOWLER]).into_iter().flat_map(lines);
            [self.name(NIGHT, spot).to_owned()].into_iter().chain(games).collect::<Vec<_>>()
        };
        let nights: Vec<_> = self.spots([0; 3], &[NIGHT]).into_iter().map(night).collect();
        Sheet { form: Form::Text(","), pages: vec![("", nights.join(&String::new()))], headers: Vec::new() }
    }

    /// An app's export, in one of five shapes.
    fn document(&self, shape: usize) -> Sheet {
        let (who, when, what) = (self.header(BOWLER), self.header(NIGHT), self.measure());
        let value = |spot| if self.has_marks { json!(self.game(spot).0) } else { json!(self.game(spot).1) };
        let list =
            |from, key, item: &dyn Fn(Spot) -> Value| Value::from_iter(self.spots(from, &[key]).into_iter().map(item));
        let flat = |spot| json!({who: self.name(BOWLER, spot), when: self.cell(NIGHT, spot), what: value(spot)});
        let games = |spot| list(spot, GAME, &|spot| json!({"id": 1000 + spot[GAME], what: value(spot)}));
        let nights = |bowlers: &dyn Fn(Spot) -> Value| {
            let night = |spot| json!({when: self.cell(NIGHT, spot), "bowlers": bowlers(spot)});
            format!("{:#}", json!({"league": "Tuesday trios", "sessions": list([0; 3], NIGHT, &night)}))
        };
        let text = match shape {
            0 => self.all().into_iter().map(|spot| format!("{}\n", flat(spot))).collect(),
            1 => format!("{:#}", Value::from_iter(self.all().into_iter().map(flat))),
            2 => {
                nights(&|spot| list(spot, BOWLER, &|spot| json!({who: self.name(BOWLER, spot), "games": games(spot)})))
            }
            3 => nights(&|spot| {
                list(spot, BOWLER, &|spot| json!({who: self.name(BOWLER, spot), "games": list(spot, GAME, &value)}))
            }),
            _ => nights(&|spot| {
                let bowlers = self.spots(spot, &[BOWLER]).into_iter();
                bowlers.map(|spot| (self.name(BOWLER, spot), list(spot, GAME, &value))).collect()
            }),
        };
        let headers =
            [who, when, what, "games"].into_iter().filter(|key| text.contains(&format!("\"{key}\""))).collect();
        Sheet { form: Form::Json, pages: vec![("", text.lines().map(str::to_owned).collect())], headers }
    }
}

fn keys_in(place: Place, places: [Place; 3]) -> Vec<usize> {
    [NIGHT, BOWLER, GAME].into_iter().filter(|&key| places[key] == place).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// With this in place of each comma.
    Text(&'static str),
    Json,
    /// Made by this one of the [`WRITERS`].
    Workbook(usize),
}

#[derive(Clone, Debug)]
struct Sheet {
    form: Form,
    /// The name and the lines of each worksheet. Text has one.
    pages: Vec<(&'static str, Vec<String>)>,
    /// Its headers or keys, except those that are bowlers' names.
    headers: Vec<&'static str>,
}

impl Sheet {
    fn bytes(&self) -> Vec<u8> {
        let Form::Workbook(writer) = self.form else { return self.to_string().into_bytes() };
        WRITERS[writer].1(&self.pages.iter().map(|(name, lines)| Tab::new(name, &lines.join("\n"))).collect::<Vec<_>>())
    }

    /// With one change, on the worksheet that `page` picks. JSON takes only a typo, and typed lines take none.
    fn with(&self, change: &Change, page: Index) -> Self {
        let mut sheet = self.clone();
        let lines = &mut page.get_mut(&mut sheet.pages).1;
        match *change {
            Change::Typo(..) if self.headers.is_empty() => {}
            Change::Typo(header, row, mistake) => {
                let header = header.get(&self.headers);
                let typo = mistake.made_in(header);
                if self.form == Form::Json {
                    lines
                        .iter_mut()
                        .for_each(|line| *line = line.replace(&format!("\"{header}\""), &format!("\"{typo}\"")));
                } else {
                    let mut rows: Vec<_> =
                        lines.iter_mut().filter(|line| line.split(',').any(|cell| cell == *header)).collect();
                    let line = row.get_mut(&mut rows);
                    **line = line
                        .split(',')
                        .map(|cell| if cell == *header { &typo } else { cell })
                        .collect::<Vec<_>>()
                        .join(",");
                }
            }
            _ if self.form == Form::Json => {}
            Change::Title(text, has_gap) => {
                drop(lines.splice(..0, [text].into_iter().chain(has_gap.then_some("")).map(String::from)))
            }
            Change::Footer(text, has_gap) => {
                lines.extend(has_gap.then_some("").into_iter().chain([text]).map(String::from))
            }
            Change::Remark(text, at) => lines.insert(at.index(lines.len()), text.to_owned()),
        }
        sheet
    }
}

impl std::fmt::Display for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (name, lines) in &self.pages {
            if let Form::Workbook(writer) = self.form {
                writeln!(f, "[{} worksheet {name}]", WRITERS[writer].0)?;
            }
            let delimiter = if let Form::Text(delimiter) = self.form { delimiter } else { "," };
            lines.iter().try_for_each(|line| writeln!(f, "{}", line.replace(',', delimiter)))?;
        }
        Ok(())
    }
}

fn grid() -> impl Strategy<Value = Sheet> {
    let placings = placings().into_iter().filter(|places| !places.contains(&Place::Worksheet));
    (season(), select(placings.collect::<Vec<_>>())).prop_map(|(season, places)| season.grid(places))
}

fn workbook() -> impl Strategy<Value = Sheet> {
    let placings = placings().into_iter().filter(|places| places.contains(&Place::Worksheet));
    (season(), select(placings.collect::<Vec<_>>())).prop_map(|(season, places)| season.grid(places))
}

fn typed() -> impl Strategy<Value = Sheet> {
    (season(), select(&[": ", " ", " - "][..]), select(&[" ", ", ", "/", "-"][..]), any::<bool>())
        .prop_map(|(season, link, between, has_totals)| season.typed(link, between, has_totals))
}

fn document() -> impl Strategy<Value = Sheet> {
    (season(), 0..5usize).prop_map(|(season, shape)| season.document(shape))
}

/// One character dropped, added, changed, or swapped with the one before.
#[derive(Clone, Copy, Debug)]
struct Mistake(Index, usize, char);

impl Mistake {
    fn made_in(self, text: &str) -> String {
        let Self(at, kind, typed) = self;
        let mut characters: Vec<_> = text.chars().collect();
        let at = at.index(characters.len());
        match kind {
            0 => drop(characters.remove(at)),
            1 => characters.insert(at, typed),
            2 => characters[at] = typed,
            _ => characters.swap(at, at.saturating_sub(1)),
        }
        characters.into_iter().collect()
    }
}

#[derive(Clone, Debug)]
enum Change {
    /// With whether an empty row separates it from the rest.
    Title(&'static str, bool),
    Footer(&'static str, bool),
    /// Above this line.
    Remark(&'static str, Index),
    /// In which header, and in which of the rows that have it.
    Typo(Index, Index, Mistake),
}

fn title() -> impl Strategy<Value = Change> {
    let texts =
        &["Tuesday league", "Lucky Strikes", "Season 2025/26", "Scores", "Lanes 11-12", "Sunset Bowl,120 Main St"];
    (select(&texts[..]), any::<bool>()).prop_map(|(text, has_gap)| Change::Title(text, has_gap))
}

fn footer() -> impl Strategy<Value = Change> {
    let texts = &["Page 1 of 2", "Printed 2026-01-21", "Next week we start at 7", "Thanks,Sam", "Call 555-0134", "End"];
    (select(&texts[..]), any::<bool>()).prop_map(|(text, has_gap)| Change::Footer(text, has_gap))
}

fn remark() -> impl Strategy<Value = Change> {
    let texts = &[
        "# checked by Sam",
        "The lane broke down in game 2",
        "(bowled a day late)",
        "Note: dues are 120 this year",
        "What a night!",
    ];
    (select(&texts[..]), any::<Index>()).prop_map(|(text, at)| Change::Remark(text, at))
}

fn typo() -> impl Strategy<Value = Change> {
    let mistake = (any::<Index>(), 0..4usize, select("aegmnost124 ".chars().collect::<Vec<_>>()));
    (any::<(Index, Index)>(), mistake)
        .prop_map(|((header, row), (at, kind, typed))| Change::Typo(header, row, Mistake(at, kind, typed)))
}

/// One of `sheets`, with up to two changes.
fn untidy(sheets: impl Strategy<Value = Sheet>) -> impl Strategy<Value = Sheet> {
    let additions = vec((prop_oneof![title(), footer(), remark()], any::<Index>()), 0..2);
    (sheets, additions, prop::option::weighted(0.3, (typo(), any::<Index>()))).prop_map(|(sheet, additions, typo)| {
        additions.iter().chain(&typo).fold(sheet, |sheet, (change, page)| sheet.with(change, *page))
    })
}

/// The line, label and score of each entry.
fn entries(sheet: &[u8], options: Options) -> Vec<(u64, Option<String>, u64)> {
    let entry = |item| match item {
        Item::Entry(entry) => Some((entry.line(), entry.label().map(str::to_owned), entry.score())),
        _ => None,
    };
    Reader::new("sheet", sheet, options).filter_map(entry).collect()
}

/// The results of a sheet, or `None` if it draws an error or a warning.
fn silent_result(sheet: &[u8], options: Options) -> Option<Results> {
    let result = |item| match item {
        Item::Entry(entry) => Some(Some((entry.label().map(str::to_owned), entry.score()))),
        Item::Finding(finding) if finding.severity() != Severity::Note => Some(None),
        _ => None,
    };
    Reader::new("sheet", sheet, options).filter_map(result).collect()
}

fn sorted(mut results: Results) -> Results {
    results.sort();
    results
}

/// The pinfall of each night, as `kata report` gives it. An entry does not show its night.
fn reported_nights(shell: &Shell, key: &str) -> BTreeMap<String, u64> {
    let out = shell.run(&format!("kata report --format json --by {key} sheet")).out;
    let records = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let night =
        |record: Value| (record["name"].as_str().unwrap_or_default().to_owned(), record["pinfall"].as_u64().unwrap());
    records.filter(|record| record["type"] == "standing").map(night).collect()
}

/// Fails with the count of the faults, and the shortest of them.
#[track_caller]
fn assert_none(mut faults: Vec<String>) {
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults[..faults.len().min(5)].join("\n\n"));
}

#[track_caller]
fn assert_round_trips(sheets: &[Sheet]) {
    let (mut faults, mut read) = (Vec::new(), 0);
    for sheet in sheets {
        let bytes = sheet.bytes();
        let proposal = Shell::new().with("sheet", &bytes).run("kata layout sheet").out;
        let saved = Options::default().layout("sheet.layout", &proposal);
        let guessed = entries(&bytes, Options::default());
        let is_mistaken = findings(&bytes, saved.clone()).iter().any(|finding| finding.code().starts_with("layout::"));
        read += usize::from(!guessed.is_empty());
        if proposal.is_empty() || is_mistaken || entries(&bytes, saved.clone()) != guessed {
            let [before, after] = [Options::default(), saved].map(|options| digest(&bytes, options));
            faults.push(format!("{sheet}gives {before}\nbut   {after}\nby\n{proposal}"));
        }
    }
    assert_none(faults);
    assert!(read * 2 > sheets.len(), "only {read} of {} sheets have entries", sheets.len());
}

#[track_caller]
fn assert_no_silent_change(cases: &[(Sheet, Change, Index)]) {
    let (mut faults, mut compared) = (Vec::new(), 0);
    for (sheet, change, page) in cases {
        let changed = sheet.with(change, *page);
        let [before, after] = [sheet, &changed].map(Sheet::bytes);
        let Some(result) = silent_result(&after, Options::default()) else { continue };
        compared += 1;
        if !entries(&before, Options::default()).into_iter().map(|(_, label, score)| (label, score)).eq(result) {
            let [before, after] = [before, after].map(|bytes| digest(bytes, Options::default()));
            faults.push(format!("{changed}gives {after}\nnot   {before}"));
        }
    }
    assert_none(faults);
    assert!(compared * 10 > cases.len(), "only {compared} of {} sheets are read in silence", cases.len());
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn saving_the_proposal_for_a_grid_changes_no_entry(sheets in vec(untidy(grid()), samples(150))) {
        assert_round_trips(&sheets);
    }

    #[test]
    fn saving_the_proposal_for_a_workbook_changes_no_entry(sheets in vec(untidy(workbook()), samples(100))) {
        assert_round_trips(&sheets);
    }

    #[test]
    fn saving_the_proposal_for_typed_lines_changes_no_entry(sheets in vec(untidy(typed()), samples(100))) {
        assert_round_trips(&sheets);
    }

    #[test]
    fn saving_the_proposal_for_json_changes_no_entry(sheets in vec(untidy(document()), samples(100))) {
        assert_round_trips(&sheets);
    }

    #[test]
    fn games_are_read_back_by_their_layout_wherever_their_keys_stand(seasons in vec(season(), samples(4) * placings().len())) {
        let mut faults = Vec::new();
        for (season, places) in seasons.iter().zip(placings().into_iter().cycle()) {
            let (sheet, layout) = (season.grid(places), season.layout(places));
            let (bytes, options) = (sheet.bytes(), Options::default().layout("sheet.layout", &layout));
            if silent_result(&bytes, options.clone()).map(sorted) != Some(season.sorted_results()) {
                faults.push(format!("{sheet}gives {}\nby\n{layout}", digest(&bytes, options)));
                continue;
            }
            let nights = reported_nights(&Shell::new().with("sheet", bytes).with("sheet.layout", &layout), season.key(NIGHT));
            if nights != season.pins_by_night() {
                faults.push(format!("{sheet}gives the nights {nights:?}\nby\n{layout}"));
            }
        }
        assert_none(faults);
    }

    #[test]
    fn without_a_layout_games_are_right_or_spoken_of(seasons in vec(season(), samples(6) * placings().len())) {
        let (mut faults, mut silent) = (Vec::new(), 0);
        for (season, places) in seasons.iter().zip(placings().into_iter().cycle()) {
            let sheet = season.grid(places);
            let bytes = sheet.bytes();
            let Some(result) = silent_result(&bytes, Options::default()) else { continue };
            silent += 1;
            if sorted(result) != season.sorted_results() {
                faults.push(format!("{sheet}gives {}", digest(&bytes, Options::default())));
                continue;
            }
            let nights = reported_nights(&Shell::new().with("sheet", bytes), season.key(NIGHT));
            // With no week or date, each worksheet is a night, and there is no key to group by.
            let is_by_worksheet = places[NIGHT] == Place::Worksheet && nights.is_empty();
            if nights != season.pins_by_night() && !is_by_worksheet {
                faults.push(format!("{sheet}gives the nights {nights:?}"));
            }
        }
        assert_none(faults);
        prop_assert!(silent * 4 > seasons.len(), "only {silent} sheets are read in silence");
    }

    #[test]
    fn a_title_changes_no_result_in_silence(cases in vec((prop_oneof![grid(), workbook(), typed()], title(), any::<Index>()), samples(400))) {
        assert_no_silent_change(&cases);
    }

    #[test]
    fn a_footer_changes_no_result_in_silence(cases in vec((prop_oneof![grid(), workbook(), typed()], footer(), any::<Index>()), samples(400))) {
        assert_no_silent_change(&cases);
    }

    #[test]
    fn a_remark_changes_no_result_in_silence(cases in vec((prop_oneof![grid(), workbook(), typed()], remark(), any::<Index>()), samples(400))) {
        assert_no_silent_change(&cases);
    }

    #[test]
    fn a_header_typo_changes_no_result_in_silence(cases in vec((prop_oneof![grid(), workbook(), document()], typo(), any::<Index>()), samples(600))) {
        assert_no_silent_change(&cases);
    }
}
