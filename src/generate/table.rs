//! Legacy tables, as JSON objects from points to letters.

use std::collections::BTreeMap;

use super::{Cases, Dice};

const POINTS: [u32; 7] = [1, 2, 3, 4, 5, 8, 10];

type Groups = BTreeMap<u32, Vec<char>>;

pub(super) struct Tables;

fn groups(dice: &mut Dice) -> Groups {
    let mut groups = Groups::new();
    let count = 2 + dice.below(11);
    for letter in dice.draw(('A'..='Z').collect(), count) {
        groups.entry(dice.pick(&POINTS)).or_default().push(letter);
    }
    groups
}

fn written(groups: &Groups) -> String {
    let group = |(points, letters): (&u32, &Vec<char>)| {
        let letters: Vec<_> = letters.iter().map(|letter| format!("\"{letter}\"")).collect();
        format!("\"{points}\": [{}]", letters.join(", "))
    };
    format!("{{{}}}", groups.iter().map(group).collect::<Vec<_>>().join(", "))
}

impl Cases for Tables {
    fn edges(&self) -> Vec<String> {
        let edges: [&[(u32, &str)]; 5] = [
            &[(1, "A")],
            &[(1, "AEIOU")],
            &[(1, "ZE"), (2, "DA")],
            &[(2, "G"), (10, "Q")],
            &[(1, "AEIOULNRST"), (2, "DG"), (3, "BCMP"), (4, "FHVWY"), (5, "K"), (8, "JX"), (10, "QZ")],
        ];
        let groups =
            |edge: &[(u32, &str)]| edge.iter().map(|&(points, letters)| (points, letters.chars().collect())).collect();
        edges.map(|edge| written(&groups(edge))).into()
    }

    fn legal(&self, dice: &mut Dice) -> String {
        written(&groups(dice))
    }

    /// One letter is given two values.
    fn with_mistake(&self, dice: &mut Dice) -> String {
        let mut groups = groups(dice);
        let letter = dice.pick(&groups.values().flatten().copied().collect::<Vec<_>>());
        groups.entry(dice.pick(&POINTS)).or_default().push(letter);
        written(&groups)
    }
}
