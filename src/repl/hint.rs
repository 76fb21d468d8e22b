use crate::bowling;
use crate::sheet::{GameKind, Options};
use crate::syntax::Slice;

/// The progress so far of a game that is being typed.
pub(crate) fn game_hint(line: &str, options: &Options) -> Option<String> {
    let marks =
        line.rsplit(':').next().filter(|marks| !line.starts_with(':') && bowling::is_marks_in(marks, options.rules))?;
    // Digits alone are more often a number or a hand.
    let is_plainly_bowling =
        marks.contains(['X', '/', '-']) || marks.len() > 10 || (marks.contains('x') && marks.len() > 1);
    if !options.game.map_or(is_plainly_bowling, |game| game == GameKind::Bowling) {
        return None;
    }
    match bowling::read(Slice::new(marks), options.rules, true).finish() {
        (Some(game), _) => Some(match game.next_frame() {
            Some(frame) => format!("frame {frame}: {} so far, {} possible", game.score(), game.best_possible()),
            None => format!("game over: {}", game.score()),
        }),
        (None, problems) if marks.contains(['X', 'x']) => problems.into_iter().next().map(|problem| problem.message),
        (None, _) => None,
    }
}
