//! Which games were bowled on the same night, and the order of the nights.
//!
//! Rows are sorted into [`SeasonPage`]s as they are read. The pages are joined into nights once all rows are read.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::rc::Rc;

use compact_str::CompactString;

use super::dates::{self, Day, DayNumber, DayReading, WEEK};
use super::page::{PageId, PageKind, SeasonPage, share_bowlers};
use super::place::Sitting;
use super::place::{EntryPlace, Sheet};
use super::plans;
use crate::sheet::{Context, date_in_name, week_in_name};
use crate::syntax::number;

/// The longest break that a season can have, in days.
const LONGEST_BREAK: u64 = 200;

/// The week and the day, or the sheet if there is neither.
type SittingKey = (Option<u64>, Option<Day>, Option<Rc<Sheet>>);

#[derive(Debug, Default)]
pub(super) struct Calendar {
    pub(super) pages: Vec<SeasonPage>,
    by_sheet: HashMap<(Rc<Sheet>, PageKind, Sitting), PageId>,
    sittings: HashMap<SittingKey, Sitting>,
    /// The latest page, with its week and its date as they were written.
    last: Option<(PageId, [Option<CompactString>; 2])>,
}

#[derive(Debug)]
pub(super) struct CalendarNight {
    /// The week number that is written, or else the previous night's number plus one.
    pub(super) week: u64,
    pub(super) is_numbered: bool,
    /// As it is written, without a time.
    pub(super) date: Option<CompactString>,
    pub(super) pages: Vec<PageId>,
    pub(super) day: Option<DayNumber>,
}

/// A summary of one night, for the list of nights.
#[cfg_attr(not(feature = "web"), expect(dead_code, reason = "only the page lists them"))]
pub(crate) struct NightOutline {
    pub(crate) week: u64,
    pub(crate) date: Option<CompactString>,
    /// Whether its week or date decides its position. Otherwise the order of the sheets does.
    pub(crate) is_fixed: bool,
    pub(crate) sheets: Vec<Rc<Sheet>>,
}

/// Why the order of the nights may be wrong. Each has the pages that show it.
#[derive(Clone, Copy, Debug)]
pub(super) enum OrderDoubt {
    DayOrMonth([PageId; 2]),
    NoDate(PageId),
    FarApart([PageId; 2]),
    SameWeek(PageId, u64),
}

/// The nights of a season in the order played, with those that are only planned.
#[derive(Debug, Default)]
pub(super) struct Nights {
    pub(super) list: Vec<CalendarNight>,
    pub(super) doubt: Option<OrderDoubt>,
}

#[derive(PartialEq, Eq, Hash)]
enum NightKey<'a> {
    Week(u64),
    Day(DayNumber),
    Other(&'a Day),
    Sheet(&'a Sheet),
}

impl Calendar {
    /// The page of a row that stands at `place`.
    pub(super) fn page(&mut self, place: &EntryPlace, context: Option<&Context>, kind: PageKind) -> PageId {
        let written = context.map_or([&None; 2], |context| [&context.week, &context.date]);
        let is_here = |page: PageId| self.pages[page].place.sheet == place.sheet && self.pages[page].kind == kind;
        let above = self.last.as_ref().filter(|(page, _)| is_here(*page));
        if let Some((page, _)) = above.filter(|(_, last)| last.each_ref() == written) {
            return *page;
        }
        let week = written[0].as_deref().and_then(week_number);
        let of_week = written[0].as_ref().filter(|_| week.is_none());
        let dated = written[1].as_ref().or(of_week).map(|date| match (Day::of(date), above) {
            // A time with no date belongs to the same day as the rows above.
            (None, Some(&(page, _))) => (self.pages[page].day.clone(), self.pages[page].date.clone()),
            (day, _) => (day, Some(dates::without_time(date).into())),
        });
        let (day, date) = dated.filter(|(day, _)| day.is_some()).unwrap_or_default();
        let undated = (week.is_none() && day.is_none()).then(|| place.sheet.clone());
        let next = Sitting(self.sittings.len());
        let sitting = *self.sittings.entry((week, day.clone(), undated)).or_insert(next);
        let page = *self.by_sheet.entry((place.sheet.clone(), kind, sitting)).or_insert_with(|| {
            self.pages.push(SeasonPage { week, day, date, ..SeasonPage::new(place.clone(), kind, sitting) });
            self.pages.len() - 1
        });
        self.last = Some((page, written.map(Clone::clone)));
        page
    }

    /// The page of a row of a schedule. One with neither a week nor a date is a night of its own.
    pub(super) fn plan(&mut self, place: &EntryPlace, context: Context, kind: PageKind) -> PageId {
        if context.week.is_some() || context.date.is_some() {
            return self.page(place, Some(&context), kind);
        }
        self.pages.push(SeasonPage::new(place.clone(), kind, Sitting::default()));
        self.pages.len() - 1
    }

    pub(super) fn settle(&mut self) -> Nights {
        self.read_weeks_from_sheet_names();
        let readings = self.readings();
        let days = &readings[0];
        self.drop_repeated_weeks(days);
        plans::number(&mut self.pages, days);
        let mut list = self.join(days);
        sort_among_themselves(&mut list, |night| night.day);
        self.join_neighbours(&mut list);
        sort_among_themselves(&mut list, |night| night.is_numbered.then_some(night.week));
        self.number(&mut list);
        let doubt = self.doubt(&list, &readings);
        self.add_plans(&mut list);
        Nights { list, doubt }
    }

    /// The pages of games, grouped by a key, in the order in which the keys first appear.
    fn grouped<'a, K: Hash + Eq>(&'a self, key: impl Fn(PageId, &'a SeasonPage) -> Option<K>) -> Vec<Vec<PageId>> {
        let (mut groups, mut places) = (Vec::<Vec<PageId>>::new(), HashMap::new());
        for (id, page) in self.pages.iter().enumerate().filter(|(_, page)| page.kind == PageKind::Games) {
            let Some(key) = key(id, page) else { continue };
            let place = *places.entry(key).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(id);
        }
        groups
    }

    /// A worksheet or a file that holds one night may be named after it, as `week10.csv` is.
    fn read_weeks_from_sheet_names(&mut self) {
        for pages in self.grouped(|_, page| Some(&page.place.sheet)) {
            if let Some(name) = self.pages[pages[0]].place.sheet.worksheet.clone() {
                self.name_after(&name, &pages);
            }
        }
        for pages in self.grouped(|_, page| Some(&page.place.sheet.file)) {
            let sheet = self.pages[pages[0]].place.sheet.clone();
            self.name_after(&sheet.file_stem(), &pages);
        }
    }

    fn name_after(&mut self, name: &str, pages: &[PageId]) {
        let all = || pages.iter().map(|&page| &self.pages[page]);
        let weeks: HashSet<_> = all().map(|page| page.week).collect();
        if weeks.len() > 1 || share_bowlers(all()) {
            return;
        }
        let date = date_in_name(name).filter(|_| all().all(|page| page.day.is_none()));
        for &page in pages {
            let page = &mut self.pages[page];
            page.week = page.week.or(week_in_name(name));
            if let Some(date) = &date {
                (page.day, page.date) = (Day::of(date), Some(date.into()));
            }
        }
    }

    /// For each way to read the dates, the day of each page.
    fn readings(&self) -> Vec<DayReading> {
        let date = |page: &SeasonPage| if let Some(Day::Date(date)) = page.day { Some(date) } else { None };
        let by_page = |days: DayReading| {
            let mut days = days.into_iter();
            self.pages.iter().map(|page| date(page).and_then(|_| days.next()?)).collect()
        };
        dates::readings(&self.pages.iter().filter_map(date).collect::<Vec<_>>()).into_iter().map(by_page).collect()
    }

    /// Ignores a week number that the same bowlers have on days far apart, as under the title `Scores to week 8`.
    fn drop_repeated_weeks(&mut self, days: &DayReading) {
        for pages in self.grouped(|id, page| days[id].and(page.week)) {
            let own = || pages.iter().filter_map(|&page| days[page]);
            let is_long = own().min().zip(own().max()).is_some_and(|(first, last)| first.abs_diff(last) >= WEEK);
            if is_long && share_bowlers(pages.iter().map(|&page| &self.pages[page])) {
                pages.into_iter().for_each(|page| self.pages[page].week = None);
            }
        }
    }

    /// Joins pages into nights by week, or else by date, or else by sheet.
    /// A sheet with no week, date or games is a blank form.
    fn join(&self, days: &DayReading) -> Vec<CalendarNight> {
        let groups = self.grouped(|id, page| {
            let written = page.week.map(NightKey::Week).or(days[id].map(NightKey::Day));
            let sheet = page.has_games.then_some(NightKey::Sheet(&page.place.sheet));
            written.or(page.day.as_ref().map(NightKey::Other)).or(sheet)
        });
        let night = |pages: Vec<PageId>| {
            let week = self.pages[pages[0]].week;
            // A few bowlers may have bowled on another day, so take the date that has the most scores.
            let dated = pages.iter().copied().filter(|&page| self.pages[page].date.is_some());
            let main = dated.rev().max_by_key(|&page| self.pages[page].scores.len());
            let date = main.and_then(|page| self.pages[page].date.clone());
            CalendarNight {
                week: week.unwrap_or(0),
                is_numbered: week.is_some(),
                date,
                day: main.and_then(|page| days[page]),
                pages,
            }
        };
        groups.into_iter().map(night).collect()
    }

    /// Joins teams that bowl a few days before or after the others to that night, if only one night lacks them.
    fn join_neighbours(&self, nights: &mut Vec<CalendarNight>) {
        let teams = |night: &CalendarNight| -> HashSet<_> {
            night.pages.iter().flat_map(|&page| self.pages[page].teams()).collect()
        };
        let lacks = |other: &CalendarNight, night: &CalendarNight| {
            let is_near = other.day.zip(night.day).is_some_and(|(one, other)| one.abs_diff(other) < WEEK);
            is_near && !other.is_numbered && !night.is_numbered && {
                let (own, others) = (teams(night), teams(other));
                !own.is_empty() && own.len() <= others.len() && own.is_disjoint(&others)
            }
        };
        let mut later = std::mem::take(nights).into_iter().peekable();
        while let Some(night) = later.next() {
            match (
                nights.last_mut().filter(|last| lacks(last, &night)),
                later.peek_mut().filter(|next| lacks(next, &night)),
            ) {
                (Some(other), None) | (None, Some(other)) => other.pages.extend(night.pages),
                _ => nights.push(night),
            }
        }
    }

    /// Numbers the nights, skipping the weeks in which a schedule has no matches.
    fn number(&self, nights: &mut [CalendarNight]) {
        let free: HashSet<_> =
            self.pages.iter().filter(|page| page.kind == PageKind::NoMatches).filter_map(|page| page.week).collect();
        let mut week = 0;
        for night in nights {
            week = if night.is_numbered {
                night.week
            } else {
                (week + 1..).find(|week| !free.contains(week)).unwrap_or(0)
            };
            night.week = week;
        }
    }

    fn doubt(&self, nights: &[CalendarNight], readings: &[DayReading]) -> Option<OrderDoubt> {
        let pairs = || nights.windows(2).map(|pair| [&pair[0], &pair[1]]);
        let by_date = || pairs().filter(|pair| pair.iter().all(|night| !night.is_numbered && night.day.is_some()));
        let pages = || by_date().map(|pair| pair.map(|night| night.pages[0]));
        let is_turned = |&[one, next]: &[PageId; 2]| readings.iter().any(|days| days[next] < days[one]);
        let is_far = |&[one, next]: &[PageId; 2]| {
            readings[0][one].zip(readings[0][next]).is_some_and(|(one, next)| one.abs_diff(next) > LONGEST_BREAK)
        };
        let is_unread = |night: &&CalendarNight| {
            let has_digits = night.date.as_ref().is_some_and(|date| date.contains(|c: char| c.is_ascii_digit()));
            has_digits && night.day.is_none() && !night.is_numbered
        };
        let unread = nights.iter().find(is_unread).filter(|_| nights.iter().any(|night| night.day.is_some()));
        let same_week = pairs().find(|[one, next]| one.week >= next.week);
        unread
            .map(|night| OrderDoubt::NoDate(night.pages[0]))
            .or_else(|| pages().find(is_turned).map(OrderDoubt::DayOrMonth))
            .or_else(|| pages().find(is_far).map(OrderDoubt::FarApart))
            .or(same_week.map(|[_, next]| OrderDoubt::SameWeek(next.pages[0], next.week)))
    }

    fn add_plans(&self, nights: &mut Vec<CalendarNight>) {
        let mut places: HashMap<_, _> = nights.iter().map(|night| night.week).zip(0..).collect();
        let played = nights.len();
        for (id, page) in self.pages.iter().enumerate().filter(|(_, page)| page.kind != PageKind::Games) {
            let Some(week) = page.week else { continue };
            let place = *places.entry(week).or_insert_with(|| {
                nights.push(CalendarNight { week, is_numbered: true, date: None, pages: Vec::new(), day: None });
                nights.len() - 1
            });
            nights[place].pages.push(id);
            nights[place].date = page.date.clone().or(nights[place].date.take());
        }
        if nights.len() > played {
            nights.sort_by_key(|night| night.week);
        }
    }
}

impl Nights {
    /// A summary of each night that has games.
    pub(super) fn outline(&self, pages: &[SeasonPage]) -> Vec<NightOutline> {
        let outline = |night: &CalendarNight| {
            let with_games = night.pages.iter().map(|&page| &pages[page]).filter(|page| page.has_games);
            let mut sheets: Vec<_> = with_games.map(|page| page.place.sheet.clone()).collect();
            sheets.dedup();
            let is_fixed = night.is_numbered || night.day.is_some();
            NightOutline { week: night.week, date: night.date.clone(), is_fixed, sheets }
        };
        self.list.iter().map(outline).filter(|night| !night.sheets.is_empty()).collect()
    }

    /// For each page, the index of its night in the list.
    pub(super) fn by_page(&self) -> HashMap<PageId, usize> {
        self.list
            .iter()
            .zip(0..)
            .flat_map(|(night, place)| night.pages.iter().map(move |&page| (page, place)))
            .collect()
    }
}

/// `3`, `3.0`, `Week 3` or `3rd`.
fn week_number(text: &str) -> Option<u64> {
    let bare = || week_in_name(&format!("week {}", text.trim_start_matches(['s', 'S']))).filter(|_| text.len() <= 4);
    number(text)
        .filter(|&week| week < 1000)
        .or_else(|| week_in_name(text))
        .or_else(|| bare().filter(|_| !text.contains(['/', '-'])))
}

/// Sorts the nights that have a key, and leaves the others where they are.
fn sort_among_themselves<K: Ord>(nights: &mut Vec<CalendarNight>, key: impl Fn(&CalendarNight) -> Option<K>) {
    let has_key: Vec<_> = nights.iter().map(|night| key(night).is_some()).collect();
    let (mut keyed, others): (Vec<_>, Vec<_>) = nights.drain(..).partition(|night| key(night).is_some());
    keyed.sort_by_key(&key);
    let (mut keyed, mut others) = (keyed.into_iter(), others.into_iter());
    nights.extend(has_key.into_iter().filter_map(|has_key| if has_key { keyed.next() } else { others.next() }));
}
