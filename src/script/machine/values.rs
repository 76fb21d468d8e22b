//! The instructions that make values, take them apart, and show them.

use std::collections::HashMap;
use std::rc::Rc;

use super::Machine;
use crate::diagnostic::Limit;
use crate::script::ast::Operator;
use crate::script::difference::Difference;
use crate::script::error::ScriptError;
use crate::script::number::Number;
use crate::script::routine::{InstructionPlace, Routine};
use crate::script::runtime::{Flow, Stop};
use crate::script::show::{Bounded, Style, brief, shown};
use crate::script::value::Value;
use crate::script::{fields, operators};

/// The bytes of a failed assertion's remark that are shown.
const LONGEST_REMARK: usize = 500;

impl Machine<'_> {
    fn push_within(&mut self, value: Result<Value, Limit>, place: &InstructionPlace) -> Flow<()> {
        let value = self.runtime.within(value, place.span)?;
        self.stack.push(value);
        Ok(())
    }

    /// Applies the operator to the top value and `right`, in place.
    /// False unless the value and the result are small numbers.
    pub(super) fn apply_to_small(&mut self, operator: Operator, right: i64) -> bool {
        let Some(top @ &mut Value::Number(Number::Small(left))) = self.stack.last_mut() else { return false };
        // A small number owns nothing, so it needs no dropping.
        operators::apply_to_small(operator, left, right)
            .map(|value| std::mem::forget(std::mem::replace(top, value)))
            .is_some()
    }

    /// Applies the operator to the top value and `right`, whatever their types.
    pub(super) fn apply(&mut self, operator: Operator, right: &Value, place: &InstructionPlace) -> Flow<()> {
        // Joining or comparing anything but numbers may take long.
        if !matches!(right, Value::Number(_)) {
            self.runtime.poll()?;
        }
        let left = self.pop();
        self.runtime.warn_of_comparison(operator, (&left, place.operands[0]), (right, place.operands[1]));
        let value = operators::apply(operator, (left, place.operands[0]), (right, place.operands[1]))
            .map_err(|problem| self.runtime.fail(*problem))?;
        self.stack.push(value);
        Ok(())
    }

    /// Whether the comparison of the top two values is true. If it is false, they stay on the stack.
    pub(super) fn compare(&mut self, operator: Operator, place: &InstructionPlace) -> Flow<bool> {
        let (right, left) = (self.pop(), self.pop());
        self.stack.push(left.clone());
        self.apply(operator, &right, place)?;
        let holds = matches!(self.pop(), Value::Bool(true));
        if !holds {
            self.stack.extend([left, right]);
        }
        Ok(holds)
    }

    pub(super) fn join(&mut self, place: &InstructionPlace) -> Flow<()> {
        let mut text = Bounded::new();
        let joined = self.pop_several(place.operands.len()).iter().try_for_each(|part| text.add(part, Style::Plain));
        self.push_within(joined.and_then(|()| Value::text(text.text)), place)
    }

    pub(super) fn list(&mut self, place: &InstructionPlace) -> Flow<()> {
        let items = self.pop_several(place.operands.len());
        self.push_within(Value::list(items), place)
    }

    pub(super) fn record(&mut self, place: &InstructionPlace) -> Flow<()> {
        let operands = self.pop_several(place.operands.len());
        let mut fields = Vec::new();
        let mut places = HashMap::new();
        for (pair, &span) in operands.chunks(2).zip(place.operands.iter().step_by(2)) {
            let [Value::Text(key), value] = pair else { return Err(Stop) };
            // Keys with interpolations may turn out to be equal.
            if let Some(first) = places.insert(key.as_str(), span) {
                return Err(self.runtime.fail(ScriptError::Repeated { name: key.to_string(), first, span }));
            }
            fields.push((key.as_str(), value.clone()));
        }
        self.push_within(Value::record(fields), place)
    }

    pub(super) fn closure(&mut self, routine: &Rc<Routine<Value>>, base: usize, place: &InstructionPlace) -> Flow<()> {
        let captured = routine.captures.iter().map(|&slot| self.get(slot, base).unwrap_or_default()).collect();
        self.push_within(Value::function(routine.clone(), captured), place)
    }

    pub(super) fn field(&mut self, name: &str, place: &InstructionPlace) -> Flow<()> {
        let whole = self.pop();
        let value = fields::field(&whole, name, place.span).map_err(|problem| self.runtime.fail(*problem))?;
        self.runtime.warn_of_key(&whole, name, &value, place.span);
        self.stack.push(value);
        Ok(())
    }

    pub(super) fn index(&mut self, place: &InstructionPlace) -> Flow<()> {
        let (index, whole) = (self.pop(), self.pop());
        let value = fields::index((&whole, place.operands[0]), (&index, place.span))
            .map_err(|problem| self.runtime.fail(*problem))?;
        if let Value::Text(name) = &index {
            self.runtime.warn_of_key(&whole, name, &value, place.span);
        }
        self.stack.push(value);
        Ok(())
    }

    pub(super) fn print(&mut self, place: &InstructionPlace) -> Flow<()> {
        let text = if place.operands.is_empty() { Ok(String::new()) } else { shown(&self.pop(), Style::Plain) };
        let text = self.runtime.within(text, place.span)?;
        self.runtime.host.print(&text).map_err(|_| Stop)
    }

    /// A failure is reported with the value of each side, and the script goes on.
    pub(super) fn fail_assertion(
        &mut self,
        operator: Option<Operator>,
        has_remark: bool,
        place: &InstructionPlace,
    ) -> Flow<()> {
        let remark = has_remark.then(|| shown(&self.pop(), Style::Plain)).transpose();
        let remark = self.runtime.within(remark, place.operands.last().copied().unwrap_or(place.span))?;
        let remark = remark.map(|remark| remark[..remark.floor_char_boundary(LONGEST_REMARK)].to_owned());
        let error = match operator {
            Some(operator) => {
                let (right, left) = (self.pop(), self.pop());
                let difference = Difference::between(&left, &right);
                let (span, right_span) = (place.operands[0], place.operands[1]);
                ScriptError::Comparison {
                    remark,
                    left: brief(&left),
                    operator,
                    right: brief(&right),
                    difference,
                    span,
                    right_span,
                }
            }
            None => ScriptError::Assertion { remark, span: place.span },
        };
        self.runtime.report(self.runtime.locate(error));
        Ok(())
    }
}
