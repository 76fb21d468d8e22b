//! Cards as numbers below 52, and a simple independent ranker.

pub(crate) fn spelled(cards: &[usize]) -> String {
    let spell = |card: &usize| format!("{}{} ", &"23456789TJQKA"[card / 4..][..1], &"shdc"[card % 4..][..1]);
    cards.iter().map(spell).collect()
}

/// Something that sorts as hands do, and the points.
pub(crate) fn strength(cards: &[usize]) -> ((u8, Vec<(usize, usize)>), u32) {
    let count = |rank| cards.iter().filter(|&card| card / 4 == rank).count();
    let mut groups: Vec<_> = (0..13).map(|rank| (count(rank), rank)).filter(|&(count, _)| count > 0).collect();
    groups.sort_by(|a, b| b.cmp(a));
    let is_wheel = groups.len() == 5 && (groups[0].1, groups[1].1) == (12, 3);
    let is_straight = is_wheel || (groups.len() == 5 && groups[0].1 - groups[4].1 == 4);
    let is_flush = cards.iter().all(|card| card % 4 == cards[0] % 4);
    let (class, points) = match (groups[0].0, groups[1].0) {
        _ if is_straight && is_flush => (8, 1),
        (4, _) => (7, 200),
        (3, 2) => (6, 50),
        _ if is_flush => (5, 1),
        _ if is_straight => (4, 1),
        (3, _) => (3, 20),
        (2, 2) => (2, 10),
        (2, _) => (1, 5),
        _ => (0, 1),
    };
    ((class, groups.split_off(usize::from(is_wheel))), points)
}
