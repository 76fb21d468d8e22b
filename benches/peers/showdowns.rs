//! The peer for showdowns: reads `Ana: As Kd vs Bo: Ks Qh on …` with aya_poker, and prints how often each seat wins.
//! A line with no board is played on every board.

use aya_poker::base::{CARDS, Card, Hand};
use aya_poker::poker_rank;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("usage: showdown-peer FILE")?)?;
    let mut wins = [0; 2];
    for line in text.lines() {
        let cards = |text: &str| text.rsplit(": ").next()?.parse::<Hand>().ok();
        let (seats, board) = line.split_once(" on ").unwrap_or((line, ""));
        let (first, second) = seats.split_once(" vs ").ok_or("no showdown")?;
        let [Some(first), Some(second), Some(board)] = [first, second, board].map(cards) else {
            return Err(format!("not cards: {line}").into());
        };
        let is_unseen = |card: &_| [first, second, board].iter().all(|hand| !hand.contains(card));
        let deck = if board.len() < 5 { CARDS.into_iter().filter(is_unseen).collect() } else { Vec::new() };
        let mut hands = [first, second];
        hands.iter_mut().for_each(|hand| hand.extend(board.iter()));
        play(hands, &deck, &mut wins);
    }
    println!("{wins:?}");
    Ok(())
}

fn play(hands: [Hand; 2], deck: &[Card], wins: &mut [u64; 2]) {
    if hands[0].len() == 7 {
        let [first, second] = hands.each_ref().map(poker_rank);
        wins[0] += u64::from(first > second);
        wins[1] += u64::from(second > first);
        return;
    }
    for (at, card) in deck.iter().enumerate() {
        let mut dealt = hands;
        dealt.iter_mut().for_each(|hand| hand.insert_unchecked(card));
        play(dealt, &deck[at + 1..], wins);
    }
}
