//! What the machine tells its host: errors, failed assertions, and warnings of what is legal but hardly meant.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Flow, Machine, Stop};
use crate::diagnostic::{Finding, Limit, Note, Problem, Source};
use crate::script::ast::Operator;
use crate::script::difference::Difference;
use crate::script::error::{ScriptError, Wanted};
use crate::script::number::Number;
use crate::script::operators::{self, Operand};
use crate::script::routine::Place;
use crate::script::show::{Style, brief, shown};
use crate::script::value::Value;
use crate::script::vocabulary::Vocabulary;
use crate::syntax::Span;

/// The bytes of a failed assertion's remark that are shown.
const LONGEST_REMARK: usize = 500;

impl Machine<'_> {
    /// The source of the code that runs when there are this many frames.
    pub(super) fn source(&self, frames: usize) -> &Rc<Source<'static>> {
        frames.checked_sub(1).map_or(&self.script.source, |last| &self.frames[last].closure.function.source)
    }

    /// Locates a problem in the running code, and labels the latest call and the first.
    pub(in crate::script) fn locate(&self, problem: impl Into<Problem>) -> Finding {
        let (mut problem, source) = (problem.into(), self.source(self.frames.len()));
        let mut elsewhere = Vec::new();
        // The first frame is the script's own.
        let mut calls: SmallVec<[usize; 2]> =
            if self.frames.len() > 1 { [self.frames.len() - 1, 1].into() } else { SmallVec::new() };
        calls.dedup_by_key(|call| self.frames[*call].site);
        for call in calls {
            let label = Note { span: self.frames[call].site, text: "in this call".to_owned(), cell: None };
            if !Rc::ptr_eq(self.source(call), source) {
                elsewhere.push(self.source(call).locate(Problem { labels: vec![label], fix: None, ..problem.clone() }));
            } else if problem.labels.iter().all(|other| other.span != label.span) {
                problem.labels.push(label);
            }
        }
        elsewhere.into_iter().fold(source.locate(problem), Finding::showing)
    }

    pub(in crate::script) fn report(&mut self, finding: Finding) {
        self.has_failed |= finding.is_error();
        self.host.report(finding);
    }

    #[cold]
    pub(in crate::script) fn fail(&mut self, problem: impl Into<Problem>) -> Stop {
        self.report(self.locate(problem));
        Stop
    }

    #[inline]
    pub(in crate::script) fn within<T>(&mut self, result: Result<T, Limit>, span: Span) -> Flow<T> {
        result.map_err(|limit| self.fail(limit.at(span)))
    }

    #[cold]
    pub(in crate::script) fn wrong_type(
        &mut self,
        operation: &str,
        wanted: Wanted,
        (value, span): (&Value, Span),
    ) -> Stop {
        self.fail(operators::wrong_type(operation, wanted, value, span))
    }

    /// A failure is reported with the value of each side, and the script goes on.
    pub(super) fn fail_assertion(&mut self, operator: Option<Operator>, has_remark: bool, place: &Place) -> Flow<()> {
        let remark = has_remark.then(|| shown(&self.pop(), Style::Plain)).transpose();
        let remark = self.within(remark, place.operands.last().copied().unwrap_or(place.span))?;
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
        self.report(self.locate(error));
        Ok(())
    }

    /// A place in a loop is warned of once.
    fn warn(&mut self, span: Span, warning: impl FnOnce() -> ScriptError) {
        if self.warned.insert((Rc::as_ptr(self.source(self.frames.len())), span)) {
            self.report(self.locate(warning()));
        }
    }

    /// A column's `1` looks like the number, but `"1" == 1` is false, and `"95" > "100"` is true.
    pub(in crate::script) fn doubt_comparison(&mut self, operator: Operator, left: Operand<'_>, right: Operand<'_>) {
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let spelled = |text: &str| Number::parse(text.trim())?.ok();
        match (left, right) {
            ((Value::Text(name), span), (Value::Text(text), text_span))
            | ((Value::Text(text), text_span), (Value::Text(name), span))
                if let Some(vocabulary) = name.vocabulary.filter(|_| operator.compares()) =>
            {
                if is_equality && !vocabulary.has(text) {
                    self.warn(text_span, || ScriptError::NoSuchName {
                        text: text.to_string(),
                        vocabulary,
                        span: text_span,
                    });
                } else if !is_equality && vocabulary == Vocabulary::Category {
                    self.warn(span, || ScriptError::CategoryOrder { span });
                }
            }
            // The first items of two lists decide most of their order.
            ((Value::List(ones), span), (Value::List(others), other_span)) if operator.compares() && !is_equality => {
                if let (Some(one), Some(other)) = (ones.first(), others.first()) {
                    self.doubt_comparison(operator, (one, span), (other, other_span));
                }
            }
            ((text @ Value::Text(spelling), span), (Value::Number(_), number))
            | ((Value::Number(_), number), (text @ Value::Text(spelling), span))
                if is_equality && spelled(spelling).is_some() =>
            {
                self.warn(span, || ScriptError::TextAndNumber { text: brief(text), span, number });
            }
            ((Value::Text(one), span), (Value::Text(other), _)) if operator.compares() && !is_equality => {
                let as_numbers = spelled(one).and_then(|one| Some(one.cmp(&spelled(other)?)));
                if as_numbers.is_some_and(|order| order == other.as_str().cmp(one) && order.is_ne()) {
                    self.warn(span, || ScriptError::TextOrder { texts: [brief(left.0), brief(right.0)], span });
                }
            }
            _ => {}
        }
    }

    /// A key that gave `none`, where `whole` has it in another case, or is a row of a file with no such column.
    pub(super) fn doubt_key(&mut self, whole: &Value, key: &str, found: &Value, place: &Place) {
        let (Value::Record(fields), Value::None) = (whole, found) else { return };
        let lower = |text| str::chars(text).flat_map(char::to_lowercase);
        if fields.contains_key(key) {
            return;
        }
        let span = place.span;
        if let Some(real) = fields.keys().map(|real| real.as_str()).find(|real| lower(real).eq(lower(key))) {
            self.warn(span, || ScriptError::KeyCase { key: key.to_owned(), real: real.to_owned(), span });
        } else if let Some(file) = &fields.file
            && file.headers.get().is_some_and(|headers| !headers.contains(key))
        {
            self.warn(span, || ScriptError::UnknownColumn { key: key.to_owned(), file: file.clone(), span });
        }
    }
}
