//! From the AST to [`code`](super::code), with every mistake that can be known before the script runs.

mod broken;
mod effects;
mod lookup;
pub(super) mod names;
mod unused;

use std::collections::HashMap;
use std::rc::Rc;

use lookup::CallSite;
use names::{Declaration, NameRole, ResolvedNames};
pub(super) use unused::NameLifetime;

use super::ast::{CodeBlock, Expr, ExprKind, Lambda, Script, Statement, StatementKind, Suffix, TextPart};
use super::code::{CodeNode, Function, Op, Step};
use super::error::ScriptError;
use super::number::{ArithmeticError, Number};
use super::scope::{Binding, Globals, KnownValue, NameSlot, Scope};
use super::syntax_problem::syntax_problem;
use super::value::Value;
use crate::diagnostic::{Limit, Problem, Source};
use crate::sheet::{GameKind, Options, read_entry, read_table};
use crate::syntax::with_stack;
use crate::syntax::{Slice, Span};

/// A whole script, resolved.
pub(super) struct Program {
    /// Sets the top-level functions first, so that they may call each other from anywhere.
    pub(super) body: CodeNode,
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
    names: ResolvedNames,
    /// Where the innermost block, function or loop ends.
    scope_end: usize,
    problems: Vec<Problem>,
}

pub(super) fn compile<'a>(
    source: &'a Rc<Source<'static>>,
    Script { statements, errors, .. }: Script<'a>,
    globals: &'a Globals,
    global_count: usize,
    options: &'a Options,
    lifetime: NameLifetime,
) -> Program {
    let text = Slice::new(source.text());
    let mut resolver = Resolver::new(source, Scope::new(globals, global_count), options);
    resolver.problems.extend(errors.into_iter().map(|error| syntax_problem(text, error)));
    let body = CodeNode { op: Op::Block(resolver.top_level(&statements)), span: text.span() };
    let Resolver { mut scope, names, mut problems, .. } = resolver;
    problems.extend(unused::warnings(text, &statements, &names, &problems, lifetime));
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

/// What each name refers to in the `statements` of a script, without any earlier scripts.
pub(super) fn names<'a>(
    source: &'a Rc<Source<'static>>,
    statements: &[Statement<'a>],
    options: &'a Options,
) -> ResolvedNames {
    let globals = Globals::new();
    let mut resolver = Resolver::new(source, Scope::new(&globals, 0), options);
    resolver.top_level(statements);
    resolver.names
}

fn signature(name: &str, lambda: &Lambda<'_>) -> String {
    let parameters: Vec<_> = lambda.parameters.iter().map(|parameter| parameter.text).collect();
    format!("{name}({})", parameters.join(", "))
}

fn known_function(name: &str, lambda: &Lambda<'_>) -> KnownValue {
    KnownValue::Function { signature: signature(name, lambda), parameters: lambda.parameters.len() }
}

impl<'a> Resolver<'a> {
    fn new(source: &'a Rc<Source<'static>>, scope: Scope<'a>, options: &'a Options) -> Self {
        Self {
            source,
            options,
            scope,
            names: ResolvedNames::default(),
            scope_end: source.text().len(),
            problems: Vec::new(),
        }
    }

    fn top_level(&mut self, statements: &[Statement<'a>]) -> Vec<CodeNode> {
        let mut slots = Vec::new();
        // Backwards, so that code above two functions with the same name sees the first one.
        for statement in statements.iter().rev() {
            if let StatementKind::Function(name, lambda) = &statement.kind {
                slots.push(self.declare(*name, NameRole::Function, known_function(name.text, lambda), 0, true));
            }
        }
        let (mut functions, mut others) = (Vec::new(), Vec::new());
        for statement in statements {
            if let StatementKind::Function(name, lambda) = &statement.kind
                && let Some(slot) = slots.pop()
            {
                self.scope.bind(*name, slot, known_function(name.text, lambda));
                functions.push(CodeNode {
                    op: Op::Set(slot, Box::new(self.function(*name, lambda, false))),
                    span: name.span(),
                });
            } else {
                others.push(self.statement(statement, true));
            }
        }
        functions.extend(others);
        functions
    }

    /// Binds `name` to a new slot, and records that it is visible from the offset `from` to the end of the scope.
    fn declare(
        &mut self,
        name: Slice<'a>,
        role: NameRole,
        known_value: KnownValue,
        from: usize,
        is_global: bool,
    ) -> NameSlot {
        let declaration = Declaration {
            role,
            signature: if let KnownValue::Function { signature, .. } = &known_value {
                Some(signature.clone())
            } else {
                None
            },
            visible: Span::new(from, self.scope_end),
            hides: self.scope.peek(name.text).map(lookup::meaning),
        };
        self.names.declarations.insert(name.span(), declaration);
        let slot = self.scope.new_slot(is_global);
        self.scope.bind(name, slot, known_value);
        slot
    }

    /// Runs `resolve` in a scope of its own, which ends where `span` does.
    fn scoped<T>(&mut self, span: Span, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scope.mark();
        let outer_end = std::mem::replace(&mut self.scope_end, span.end());
        let resolved = resolve(self);
        self.scope_end = outer_end;
        self.scope.leave(mark);
        resolved
    }

    fn statement(&mut self, statement: &Statement<'a>, is_global: bool) -> CodeNode {
        let op = match &statement.kind {
            // The files that are imported have run before.
            StatementKind::Import(_) => Op::Constant(Value::None),
            StatementKind::Expr(value) => return self.expression(value),
            StatementKind::Let(name, value) => {
                let known_value = self.known_value(name.text, value);
                let value = self.boxed(value);
                Op::Set(self.declare(*name, NameRole::Let, known_value, statement.span.end(), is_global), value)
            }
            StatementKind::Function(name, lambda) => {
                let function = Box::new(self.function(*name, lambda, true));
                let known_value = known_function(name.text, lambda);
                Op::Set(self.declare(*name, NameRole::Function, known_value, name.span().end(), is_global), function)
            }
            StatementKind::Print(value) => Op::Print(value.as_ref().map(|value| self.boxed(value))),
            StatementKind::Assert(test, message) => {
                Op::Assert(self.boxed(test), message.as_ref().map(|message| self.boxed(message)))
            }
            StatementKind::For(name, list, body) => {
                let list = self.boxed(list);
                self.scoped(body.span, |resolver| {
                    let item = resolver.declare(*name, NameRole::Other, KnownValue::Unknown, body.span.start(), false);
                    Op::For(item, list, Box::new(resolver.block(body)))
                })
            }
            StatementKind::Broken(name) => {
                self.broken(statement.span, *name, is_global);

                Op::Constant(Value::None)
            }
        };
        CodeNode { op, span: Span::default() }
    }

    fn block(&mut self, block: &CodeBlock<'a>) -> CodeNode {
        let nodes: Vec<_> = self.scoped(block.span, |resolver| {
            with_stack(|| block.statements.iter().map(|statement| resolver.statement(statement, false)).collect())
        });
        CodeNode { span: nodes.last().map(|node| node.span).unwrap_or_default(), op: Op::Block(nodes) }
    }

    fn function(&mut self, name: Slice<'a>, lambda: &Lambda<'a>, names_itself: bool) -> CodeNode {
        self.check_repeats(
            lambda
                .parameters
                .iter()
                .map(|parameter| (parameter.text, parameter.span()))
                .filter(|(name, _)| *name != "_"),
        );
        self.scope.open_function();
        let body = self.scoped(lambda.body.span, |resolver| {
            if names_itself {
                resolver.scope.bind(name, NameSlot::Own, known_function(name.text, lambda));
            }
            for parameter in &lambda.parameters {
                resolver.declare(*parameter, NameRole::Parameter, KnownValue::Unknown, parameter.span().end(), false);
            }
            resolver.expression(&lambda.body)
        });
        let frame = self.scope.close_function();
        let function = Function {
            signature: signature(name.text, lambda),
            parameters: lambda.parameters.len(),
            locals: frame.locals,
            captures: frame.captures,
            body,
            source: self.source.clone(),
        };
        CodeNode { op: Op::Closure(Rc::new(function)), span: lambda.body.span }
    }

    fn boxed(&mut self, expression: &Expr<'a>) -> Box<CodeNode> {
        Box::new(self.expression(expression))
    }

    fn all(&mut self, expressions: &[Expr<'a>]) -> Vec<CodeNode> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn expression(&mut self, expression: &Expr<'a>) -> CodeNode {
        CodeNode { op: with_stack(|| self.operation(&expression.kind, expression.span)), span: expression.span }
    }

    fn operation(&mut self, kind: &ExprKind<'a>, span: Span) -> Op {
        match kind {
            ExprKind::None => Op::Constant(Value::None),
            ExprKind::Bool(truth) => Op::Constant(Value::Bool(*truth)),
            ExprKind::Number(text) => {
                let number = Number::parse(text).unwrap_or(Err(ArithmeticError::Overflow));
                self.constant(number.map(Value::Number).map_err(|error| ScriptError::Arithmetic { error, span }.into()))
            }
            ExprKind::Text(parts) => self.text(parts, span),
            ExprKind::Literal(game, text) => self.literal(*game, *text),
            ExprKind::Name(name) => self.name(name, span, None),
            ExprKind::List(items) => Op::List(self.all(items)),
            ExprKind::Record(fields) => {
                self.check_repeats(fields.iter().filter_map(|(key, _)| Some((key.plain()?, key.span))));
                let fields = fields.iter().map(|(key, value)| {
                    (CodeNode { op: self.text(&key.parts, key.span), span: key.span }, self.expression(value))
                });
                Op::Record(fields.collect())
            }
            ExprKind::Group(inner) => self.operation(&inner.kind, inner.span),
            ExprKind::Lambda(lambda) => self.function(Slice::default(), lambda, false).op,
            ExprKind::If(branches, otherwise) => Op::If(
                branches.iter().map(|(test, body)| (self.expression(test), self.block(body))).collect(),
                otherwise.as_ref().map(|body| Box::new(self.block(body))),
            ),
            ExprKind::Block(block) => self.block(block).op,
            ExprKind::Not(operand) => Op::Not(self.boxed(operand)),
            ExprKind::Negate(operand) => Op::Negate(self.boxed(operand)),
            ExprKind::Chain(first, others) => Op::Chain(
                self.boxed(first),
                others.iter().map(|(operator, next)| (*operator, self.expression(next))).collect(),
            ),
            ExprKind::Suffixed(first, suffixes) => {
                let start = match (&first.ungrouped().kind, suffixes.first()) {
                    (ExprKind::Name(name), Some((Suffix::Call(arguments), call))) => {
                        let called = CallSite { arguments: arguments.len(), span: *call };
                        CodeNode { op: self.name(name, first.ungrouped().span, Some(called)), span: first.span }
                    }
                    _ => self.expression(first),
                };
                Op::Steps(
                    Box::new(start),
                    suffixes.iter().map(|(suffix, so_far)| (self.step(suffix, *so_far), *so_far)).collect(),
                )
            }
        }
    }

    fn step(&mut self, suffix: &Suffix<'a>, so_far: Span) -> Step {
        match suffix {
            Suffix::Call(arguments) => Step::Call(self.all(arguments)),
            Suffix::Method(name, arguments) => {
                let called =
                    CallSite { arguments: 1 + arguments.len(), span: Span::new(name.span().start(), so_far.end()) };
                let function = CodeNode { op: self.name(name.text, name.span(), Some(called)), span: name.span() };
                Step::Method(function, self.all(arguments))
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
            TextPart::Plain(text) => CodeNode { op: plain(resolver, text), span },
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

    fn check_repeats<'n>(&mut self, names: impl Iterator<Item = (&'n str, Span)>) {
        let mut seen = HashMap::new();
        for (name, span) in names {
            if let Some(first) = seen.insert(name, span) {
                self.problems.push(ScriptError::Repeated { name: name.to_owned(), first, span }.into());
            }
        }
    }
}
