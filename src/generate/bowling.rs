//! Games under any rulebook, which says what each ball can knock down.

use super::{Cases, Dice};
use crate::bowling::{FRAMES, Game, Rules};

pub(super) struct GameMaker(pub(super) Rules);

/// How a rack is bowled.
#[derive(Clone, Copy)]
enum RackStyle {
    Gutter,
    Strike,
    Spare,
    /// All the pins fall to the second ball.
    MissAndSpare,
    /// As many as can fall without a strike, and no more.
    NearMiss,
    /// The last pins fall to a third ball, where there is one.
    Late,
}

impl RackStyle {
    /// Picks from `counts` how many pins a ball knocks down, after `thrown` earlier balls.
    fn pick(self, thrown: usize, counts: &[u8]) -> u8 {
        let last = counts.len() - 1;
        counts[match (self, thrown) {
            (Self::Gutter, _) | (Self::MissAndSpare, 0) | (Self::NearMiss, 1..) => 0,
            (Self::Spare, 0) | (Self::Late, ..2) => last / 2,
            (Self::NearMiss, 0) => last - 1,
            _ => last,
        }]
    }
}

impl Cases for GameMaker {
    fn edges(&self) -> Vec<String> {
        let plans: [fn(usize) -> RackStyle; 11] = [
            |_| RackStyle::Gutter,
            |_| RackStyle::Strike,
            |_| RackStyle::NearMiss,
            |_| RackStyle::Spare,
            |frame| if frame == FRAMES { RackStyle::Strike } else { RackStyle::Gutter },
            |frame| if frame == FRAMES { RackStyle::Spare } else { RackStyle::Gutter },
            |frame| if frame == FRAMES { RackStyle::NearMiss } else { RackStyle::Strike },
            |frame| if frame % 2 == 1 { RackStyle::Strike } else { RackStyle::Spare },
            |_| RackStyle::MissAndSpare,
            |frame| if frame == FRAMES - 1 { RackStyle::Strike } else { RackStyle::NearMiss },
            |_| RackStyle::Late,
        ];
        let bowl = |plan: fn(usize) -> RackStyle| {
            Game::bowled(self.0, |frame, thrown, counts| plan(frame).pick(thrown, counts))
        };
        plans.map(|plan| bowl(plan).to_string()).into()
    }

    fn legal(&self, dice: &mut Dice) -> String {
        // The best of three picks makes strikes and spares about as common as in a league.
        Game::bowled(self.0, |_, _, counts| (0..3).map(|_| dice.pick(counts)).max().unwrap_or(0)).to_string()
    }

    fn with_mistake(&self, dice: &mut Dice) -> String {
        let game = self.legal(dice);
        let mut frames: Vec<_> = game.split(' ').collect();
        match dice.below(4) {
            0 => frames.truncate(FRAMES - 1),
            1 => frames.push(dice.pick(&["X", "5", "-"])),
            // A first frame that is not marks may be read as a name.
            _ => frames[1 + dice.below(FRAMES - 2)] = dice.pick(&["98", "89", "/5", "5X", "7", "7?"]),
        }
        frames.join(" ")
    }

    fn in_kata_style(&self, text: String) -> String {
        text.replace(' ', "")
    }
}
