//! From the AST to [`code`](super::code), with every mistake that can be known before the script runs.

use std::collections::HashMap;
use std::rc::Rc;

use super::ast::{Block, Expr, Kind, Lambda, Script, Statement, StatementKind, Suffix, TextPart};
use super::builtins::{self, Arity, BUILTINS};
use super::code::{Function, Node, Op, Slot, Step};
use super::error::{ScriptError, syntax_problem};
use super::number::{ArithmeticError, Number};
use super::parse;
use super::scope::{Binding, Globals, Scope};
use super::value::Value;
use crate::diagnostic::{Limit, Problem, Source, closest};
use crate::sheet::{GameKind, Options, read_entry, read_table};
use crate::syntax::with_stack;
use crate::syntax::{Slice, Span};

/// "Did you mean" looks at this many names, so that a script full of slips is still checked in linear time.
const NAMES_SEARCHED: usize = 200;

/// A whole script, resolved.
pub(super) struct Program {
    /// Sets the top-level functions first, so that they may call each other from anywhere.
    pub(super) body: Node,
    pub(super) locals: usize,
    /// Whether it ends with an expression, whose value it has.
    pub(super) has_value: bool,
    pub(super) global_count: usize,
    pub(super) definitions: Vec<(String, Binding)>,
    pub(super) problems: Vec<Problem>,
}

struct Resolver<'a> {
    source: &'a Rc<Source<'static>>,
    options: &'a Options,
    scope: Scope<'a>,
    problems: Vec<Problem>,
}

pub(super) fn compile(
    source: &Rc<Source<'static>>,
    globals: &Globals,
    global_count: usize,
    options: &Options,
) -> Program {
    let text = Slice::new(source.text());
    let Script { statements, errors, .. } = parse::script(text);
    let problems = errors.into_iter().map(|error| syntax_problem(text, error)).collect();
    let mut resolver = Resolver { source, options, scope: Scope::new(globals, global_count), problems };
    let body = Node { op: Op::Block(resolver.top_level(&statements)), span: text.span() };
    let Resolver { mut scope, mut problems, .. } = resolver;
    problems.sort_by_key(Problem::start);
    Program {
        body,
        has_value: matches!(statements.last(), Some(Statement { kind: StatementKind::Expr(_), .. })),
        global_count: scope.global_count,
        definitions: scope.definitions(),
        locals: scope.close_function().locals,
        problems,
    }
}

fn signature(name: &str, lambda: &Lambda<'_>) -> (String, usize) {
    let parameters: Vec<_> = lambda.parameters.iter().map(|parameter| parameter.text).collect();
    (format!("{name}({})", parameters.join(", ")), parameters.len())
}

impl<'a> Resolver<'a> {
    fn top_level(&mut self, statements: &[Statement<'a>]) -> Vec<Node> {
        let mut slots = Vec::new();
        // Backwards, so that above two functions of one name, the first is in force.
        for statement in statements.iter().rev() {
            if let StatementKind::Function(name, lambda) = &statement.kind {
                slots.push(self.bind(*name, true, Some(signature(name.text, lambda))));
            }
        }
        let (mut functions, mut others) = (Vec::new(), Vec::new());
        for statement in statements {
            if let StatementKind::Function(name, lambda) = &statement.kind
                && let Some(slot) = slots.pop()
            {
                self.scope.bind(name.text, slot, Some(signature(name.text, lambda)));
                functions
                    .push(Node { op: Op::Set(slot, Box::new(self.function(*name, lambda, false))), span: name.span() });
            } else {
                others.push(self.statement(statement, true));
            }
        }
        functions.extend(others);
        functions
    }

    fn bind(&mut self, name: Slice<'a>, is_global: bool, function: Option<(String, usize)>) -> Slot {
        let slot = self.scope.new_slot(is_global);
        self.scope.bind(name.text, slot, function);
        slot
    }

    fn statement(&mut self, statement: &Statement<'a>, is_global: bool) -> Node {
        let op = match &statement.kind {
            StatementKind::Expr(value) => return self.expression(value),
            StatementKind::Let(name, value) => {
                let function = if let Kind::Lambda(lambda) = &value.ungrouped().kind {
                    Some(signature(name.text, lambda))
                } else {
                    None
                };
                let value = self.boxed(value);
                Op::Set(self.bind(*name, is_global, function), value)
            }
            StatementKind::Function(name, lambda) => {
                let function = Box::new(self.function(*name, lambda, true));
                Op::Set(self.bind(*name, is_global, Some(signature(name.text, lambda))), function)
            }
            StatementKind::Print(value) => Op::Print(value.as_ref().map(|value| self.boxed(value))),
            StatementKind::Assert(test, message) => {
                Op::Assert(self.boxed(test), message.as_ref().map(|message| self.boxed(message)))
            }
            StatementKind::For(name, list, body) => {
                let (list, mark) = (self.boxed(list), self.scope.mark());
                let op = Op::For(self.bind(*name, false, None), list, Box::new(self.block(body)));
                self.scope.leave(mark);
                op
            }
            StatementKind::Broken(name) => {
                name.map(|name| self.bind(name, is_global, None));
                Op::Constant(Value::None)
            }
        };
        Node { op, span: Span::default() }
    }

    fn block(&mut self, block: &Block<'a>) -> Node {
        let mark = self.scope.mark();
        let nodes: Vec<_> =
            with_stack(|| block.statements.iter().map(|statement| self.statement(statement, false)).collect());
        self.scope.leave(mark);
        Node { span: nodes.last().map(|node| node.span).unwrap_or_default(), op: Op::Block(nodes) }
    }

    fn function(&mut self, name: Slice<'a>, lambda: &Lambda<'a>, names_itself: bool) -> Node {
        let (mark, (signature, parameters)) = (self.scope.mark(), signature(name.text, lambda));
        self.scope.open_function();
        if names_itself {
            self.scope.bind(name.text, Slot::Own, Some((signature.clone(), parameters)));
        }
        self.check_repeats(
            lambda
                .parameters
                .iter()
                .map(|parameter| (parameter.text, parameter.span()))
                .filter(|(name, _)| *name != "_"),
        );
        for parameter in &lambda.parameters {
            self.bind(*parameter, false, None);
        }
        let body = self.expression(&lambda.body);
        self.scope.leave(mark);
        let frame = self.scope.close_function();
        let function = Function {
            signature,
            parameters,
            locals: frame.locals,
            captures: frame.captures,
            body,
            source: self.source.clone(),
        };
        Node { op: Op::Closure(Rc::new(function)), span: lambda.body.span }
    }

    fn boxed(&mut self, expression: &Expr<'a>) -> Box<Node> {
        Box::new(self.expression(expression))
    }

    fn all(&mut self, expressions: &[Expr<'a>]) -> Vec<Node> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn expression(&mut self, expression: &Expr<'a>) -> Node {
        Node { op: with_stack(|| self.operation(&expression.kind, expression.span)), span: expression.span }
    }

    fn operation(&mut self, kind: &Kind<'a>, span: Span) -> Op {
        match kind {
            Kind::None => Op::Constant(Value::None),
            Kind::Bool(truth) => Op::Constant(Value::Bool(*truth)),
            Kind::Number(text) => {
                let number = Number::parse(text).unwrap_or(Err(ArithmeticError::Overflow));
                self.constant(number.map(Value::Number).map_err(|error| ScriptError::Arithmetic { error, span }.into()))
            }
            Kind::Text(parts) => self.text(parts, span),
            Kind::Literal(game, text) => self.literal(*game, *text),
            Kind::Name(name) => self.name(name, span),
            Kind::List(items) => Op::List(self.all(items)),
            Kind::Record(fields) => {
                self.check_repeats(fields.iter().filter_map(|(key, _)| Some((key.plain()?, key.span))));
                let fields = fields.iter().map(|(key, value)| {
                    (Node { op: self.text(&key.parts, key.span), span: key.span }, self.expression(value))
                });
                Op::Record(fields.collect())
            }
            Kind::Group(inner) => self.operation(&inner.ungrouped().kind, span),
            Kind::Lambda(lambda) => self.function(Slice::default(), lambda, false).op,
            Kind::If(branches, otherwise) => Op::If(
                branches.iter().map(|(test, body)| (self.expression(test), self.block(body))).collect(),
                otherwise.as_ref().map(|body| Box::new(self.block(body))),
            ),
            Kind::Block(block) => self.block(block).op,
            Kind::Not(operand) => Op::Not(self.boxed(operand)),
            Kind::Negate(operand) => Op::Negate(self.boxed(operand)),
            Kind::Chain(first, others) => Op::Chain(
                self.boxed(first),
                others.iter().map(|(operator, next)| (*operator, self.expression(next))).collect(),
            ),
            Kind::Suffixed(first, suffixes) => {
                if let (Kind::Name(name), Some((Suffix::Call(arguments), call))) =
                    (&first.ungrouped().kind, suffixes.first())
                {
                    self.check_arity(name, arguments.len(), *call);
                }
                Op::Steps(
                    self.boxed(first),
                    suffixes.iter().map(|(suffix, so_far)| (self.step(suffix, *so_far), *so_far)).collect(),
                )
            }
        }
    }

    fn step(&mut self, suffix: &Suffix<'a>, so_far: Span) -> Step {
        match suffix {
            Suffix::Call(arguments) => Step::Call(self.all(arguments)),
            Suffix::Method(name, arguments) => {
                self.check_arity(name.text, 1 + arguments.len(), Span::new(name.span().start(), so_far.end()));
                Step::Method(Node { op: self.name(name.text, name.span()), span: name.span() }, self.all(arguments))
            }
            Suffix::Field(name) => Step::Field(name.text.into(), name.span()),
            Suffix::Index(index) => Step::Index(self.expression(index)),
        }
    }

    fn text(&mut self, parts: &[TextPart<'a>], span: Span) -> Op {
        let plain = |resolver: &mut Self, text: &str| {
            resolver.constant(Value::text(text).map_err(|limit| limit.at(span).into()))
        };
        let part = |resolver: &mut Self, part: &TextPart<'a>| match part {
            TextPart::Plain(text) => Node { op: plain(resolver, text), span },
            TextPart::Hole(value) => resolver.expression(value),
        };
        match parts {
            [TextPart::Plain(text)] => plain(self, text),
            _ => Op::Join(parts.iter().map(|each| part(self, each)).collect()),
        }
    }

    /// A literal goes through the grammar that sheets use, as a slice of the script, so its spans are the script's.
    fn literal(&mut self, game: GameKind, text: Slice<'a>) -> Op {
        let (value, problems) = if game == GameKind::Table {
            let (table, problems) = read_table(text, self.options);
            (table.map(|table| Ok(Value::Table(table.into()))), problems)
        } else {
            let (entry, problems) = read_entry(text, self.source.position(text.span().start()).0, game, self.options);
            (entry.map(Value::entry), problems)
        };
        self.problems.extend(problems);
        self.constant(value.unwrap_or(Ok(Value::None)).map_err(|limit: Limit| limit.at(text.span()).into()))
    }

    fn constant(&mut self, value: Result<Value, Problem>) -> Op {
        Op::Constant(value.map_err(|problem| self.problems.push(problem)).unwrap_or_default())
    }

    fn name(&mut self, name: &str, span: Span) -> Op {
        if let Some(binding) = self.scope.find(name) {
            return Op::Get(binding.slot);
        }
        let known = || {
            self.scope
                .names()
                .take(NAMES_SEARCHED)
                .chain(BUILTINS.iter().map(|builtin| builtin.name()))
                .chain(parse::KEYWORDS)
        };
        let unknown = || ScriptError::UnknownName {
            name: name.to_owned(),
            closest: closest(name, known()).map(str::to_owned),
            span,
        };
        let builtin = builtins::find(name).map(Value::Builtin).ok_or_else(|| unknown().into());
        self.constant(builtin)
    }

    fn check_arity(&mut self, name: &str, given: usize, span: Span) {
        let checked = match self.scope.find(name) {
            Some(binding) => {
                binding.function.map(|(signature, count)| Arity::exactly(count).check(&signature, given, span))
            }
            None => builtins::find(name).map(|builtin| builtin.arity.check(builtin.signature, given, span)),
        };
        self.problems.extend(checked.and_then(Result::err).map(|error| Problem::from(*error)));
    }

    fn check_repeats<'n>(&mut self, names: impl Iterator<Item = (&'n str, Span)>) {
        let mut seen = HashMap::new();
        for (name, span) in names {
            if let Some(first) = seen.insert(name, span) {
                self.problems.push(ScriptError::Repeated { name: name.to_owned(), first, span }.into());
            }
        }
    }
}
