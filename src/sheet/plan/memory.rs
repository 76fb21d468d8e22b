//! The verdicts of an earlier reading. The judge is pure, so after an edit only the units that changed need it.

use std::collections::HashMap;
use std::rc::Rc;

use crate::sheet::judge::Verdict;
use crate::sheet::layout::Plan;
use crate::sheet::unit::{Contents, Unit};

/// For readings of one input under the same options.
#[derive(Default)]
pub(crate) struct Memory {
    /// A number for each plan, by all that it says.
    plans: HashMap<String, usize>,
    current: Option<(Rc<Plan>, usize)>,
    /// Each with the last reading that asked for it.
    verdicts: HashMap<(usize, Contents), (Verdict, u64)>,
    reading: u64,
}

impl Memory {
    /// Starts another reading, and forgets what the last one did not ask for.
    #[cfg(feature = "lsp")]
    pub(crate) fn turn(&mut self) {
        self.verdicts.retain(|_, (_, reading)| *reading == self.reading);
        self.reading += 1;
    }

    pub(super) fn recall(&mut self, unit: &Unit, plan: &Rc<Plan>, judge: impl FnOnce() -> Verdict) -> Verdict {
        let key = (self.number_of(plan), unit.contents());
        let (verdict, reading) = self.verdicts.entry(key).or_insert_with(|| (judge(), 0));
        *reading = self.reading;
        verdict.clone()
    }

    fn number_of(&mut self, plan: &Rc<Plan>) -> usize {
        match &self.current {
            Some((current, number)) if Rc::ptr_eq(current, plan) => *number,
            _ => {
                let next = self.plans.len();
                let number = *self.plans.entry(format!("{plan:?}")).or_insert(next);
                self.current = Some((plan.clone(), number));
                number
            }
        }
    }
}
