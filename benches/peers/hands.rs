//! The poker peer: parses and ranks each line of a file with aya_poker, and prints the sum of kata's points.

use aya_poker::base::Hand;
use aya_poker::{PokerRankCategory, poker_rank};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("usage: aya-peer FILE")?)?;
    let mut total = 0u64;
    for line in text.lines() {
        let hand: Hand = line.parse().map_err(|_| format!("not a hand: {line}"))?;
        total += match poker_rank(&hand).rank_category() {
            PokerRankCategory::FourOfAKind => 200,
            PokerRankCategory::FullHouse => 50,
            PokerRankCategory::ThreeOfAKind => 20,
            PokerRankCategory::TwoPair => 10,
            PokerRankCategory::Pair => 5,
            _ => 1,
        };
    }
    println!("{total}");
    Ok(())
}
