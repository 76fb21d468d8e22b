//! The conversation with an editor: its stages, its open documents, and who answers what.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use gen_lsp_types::{
    CompletionOptions, DiagnosticSeverity, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DidSaveTextDocumentParams, ExecuteCommandOptions, InitializeResult, LogMessageParams,
    LspNotificationMethod as Notice, LspRequestMethod as Method, MessageType, PublishDiagnosticsParams,
    SemanticTokensOptions, ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use thiserror::Error;

use super::client::{Client, Fixes};
use super::document::OpenDocument;
use super::wire::Incoming;
use super::{completion, findings, formatting, hints, hover, names, tokens};
use crate::sheet::Options;

/// Edits this close together are handled as one batch. So are all edits that arrive during a check.
const PAUSE: Duration = Duration::from_millis(2);

#[derive(Debug, PartialEq)]
pub(crate) enum Shutdown {
    /// The editor asked for a shutdown first.
    Orderly,
    Abrupt,
}

#[derive(Clone, Copy, PartialEq)]
enum ServerStage {
    New,
    Serving,
    ShutDown,
}

#[derive(Debug, Error)]
enum RequestError {
    #[error("the first request must be `initialize`")]
    TooEarly,
    #[error("the server is already initialized")]
    Repeated,
    #[error("the server has been shut down")]
    TooLate,
    #[error("kata does not offer this method")]
    UnknownMethod,
    #[error("the parameters cannot be read: {0}")]
    Params(#[from] serde_json::Error),
    #[error("kata failed on this file, which is a bug in kata")]
    Bug,
}

impl RequestError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::TooEarly => ErrorCode::ServerNotInitialized,
            Self::Repeated | Self::TooLate => ErrorCode::InvalidRequest,
            Self::UnknownMethod => ErrorCode::MethodNotFound,
            Self::Params(_) => ErrorCode::InvalidParams,
            Self::Bug => ErrorCode::InternalError,
        }
    }
}

pub(super) struct Server<W> {
    output: W,
    options: Options,
    client: Client,
    /// How many requests the server has made.
    requests: i32,
    stage: ServerStage,
    documents: HashMap<Uri, OpenDocument>,
    /// The documents that were opened, changed or closed since their findings were last sent.
    stale: HashSet<Uri>,
}

impl<W: Write> Server<W> {
    pub(super) fn new(output: W, options: Options) -> Self {
        Self {
            output,
            options,
            client: Client::default(),
            requests: 0,
            stage: ServerStage::New,
            documents: HashMap::new(),
            stale: HashSet::new(),
        }
    }

    pub(super) fn run(mut self, inbox: &Receiver<Incoming>) -> io::Result<Shutdown> {
        while let Some(incoming) = self.next(inbox)? {
            match incoming {
                Ok(Message::Notification(notice)) if Notice::from(notice.method.as_str()) == Notice::Exit => break,
                Ok(Message::Notification(notice)) => self.take_notice(notice)?,
                Ok(Message::Request(request)) => self.respond(request)?,
                // Whether the editor made an edit makes no difference here.
                Ok(Message::Response(_)) => {}
                Err(malformed) => malformed.answer(&mut self.output)?,
            }
        }
        Ok(if self.stage == ServerStage::ShutDown { Shutdown::Orderly } else { Shutdown::Abrupt })
    }

    /// Waits for a message, and checks what has changed as soon as the editor pauses.
    fn next(&mut self, inbox: &Receiver<Incoming>) -> io::Result<Option<Incoming>> {
        if let Ok(incoming) = inbox.recv_timeout(PAUSE) {
            return Ok(Some(incoming));
        }
        self.publish()?;
        Ok(inbox.recv().ok())
    }

    fn publish(&mut self) -> io::Result<()> {
        for uri in std::mem::take(&mut self.stale) {
            let document = self.documents.get(&uri);
            let diagnostics = guarded(|| document.map(findings::diagnostics).unwrap_or_default())
                .unwrap_or_else(|bug| vec![findings::about_the_file(DiagnosticSeverity::Error, bug.to_string())]);
            let version = document.map(|document| document.version);
            self.notify(
                Notice::TextDocumentPublishDiagnostics,
                PublishDiagnosticsParams { uri, version, diagnostics },
            )?;
        }
        Ok(())
    }

    fn notify(&mut self, method: Notice<'_>, params: impl Serialize) -> io::Result<()> {
        Message::from(Notification::new(method.into(), params)).write(&mut self.output)
    }

    fn take_notice(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        if self.stage != ServerStage::Serving {
            return Ok(());
        }
        let Err(error) = self.synchronize(method.as_str().into(), params) else { return Ok(()) };
        let message = format!("`{method}` was ignored: {error}");
        self.notify(Notice::WindowLogMessage, LogMessageParams { kind: MessageType::Error, message })
    }

    fn synchronize(&mut self, method: Notice<'_>, params: Value) -> Result<(), RequestError> {
        match method {
            Notice::TextDocumentDidOpen => {
                let DidOpenTextDocumentParams { text_document } = from_value(params)?;
                let document = OpenDocument::open(text_document, self.options.clone(), self.client);
                self.stale.insert(document.uri.clone());
                self.documents.insert(document.uri.clone(), document);
            }
            Notice::TextDocumentDidChange => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                if let Some(document) = self.documents.get_mut(&text_document.text_document_identifier.uri) {
                    document.change(text_document.version, content_changes);
                    self.stale.insert(document.uri.clone());
                }
            }
            Notice::TextDocumentDidSave => {
                let DidSaveTextDocumentParams { text_document, .. } = from_value(params)?;
                if self.documents.get(&text_document.uri).is_some_and(|saved| saved.is_layout() || saved.is_script()) {
                    let sheets =
                        self.documents.iter_mut().filter_map(|(uri, other)| other.reread().then(|| uri.clone()));
                    self.stale.extend(sheets);
                }
            }
            Notice::TextDocumentDidClose => {
                let DidCloseTextDocumentParams { text_document } = from_value(params)?;
                if let Some(document) = self.documents.remove(&text_document.uri) {
                    self.stale.insert(document.uri);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        // A response is never sent before the findings that it goes with.
        self.publish()?;
        if self.stage == ServerStage::Serving
            && method == "workspace/executeCommand"
            && params["command"] == findings::FIX
        {
            self.requests += 1;
            let edit = json!({"edit": params["arguments"][0]});
            Message::from(Request::new(self.requests.into(), "workspace/applyEdit".to_owned(), edit))
                .write(&mut self.output)?;
            return Message::from(Response::new_ok(id, Value::Null)).write(&mut self.output);
        }
        let response = match self.answer(method.as_str().into(), params) {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(error) => Response::new_err(id, error.code() as i32, error.to_string()),
        };
        Message::from(response).write(&mut self.output)
    }

    fn answer(&mut self, method: Method<'_>, params: Value) -> Result<Value, RequestError> {
        match (self.stage, method) {
            (ServerStage::New, Method::Initialize) => {
                self.stage = ServerStage::Serving;
                self.client = Client::of(&params);
                Ok(json!(introduction(self.client)))
            }
            (ServerStage::New, _) => Err(RequestError::TooEarly),
            (ServerStage::ShutDown, _) => Err(RequestError::TooLate),
            (_, Method::Initialize) => Err(RequestError::Repeated),
            (_, Method::Shutdown) => {
                self.stage = ServerStage::ShutDown;
                Ok(Value::Null)
            }
            (_, Method::TextDocumentCodeAction) => self.ask(params, findings::quick_fixes),
            (_, Method::TextDocumentHover) => self.ask(params, hover::hover),
            (_, Method::TextDocumentInlayHint) => self.ask(params, hints::hints),
            (_, Method::TextDocumentCompletion) => self.ask(params, completion::complete),
            (_, Method::TextDocumentDefinition) => self.ask(params, names::definition),
            (_, Method::TextDocumentReferences) => self.ask(params, names::references),
            (_, Method::TextDocumentFormatting) => self.ask(params, formatting::format),
            (_, Method::TextDocumentSemanticTokensFull) => self.ask(params, tokens::tokens),
            _ => Err(RequestError::UnknownMethod),
        }
    }

    /// Answers a request about one document. A document that is not open has no result.
    fn ask<P: DeserializeOwned, R: Serialize>(
        &self,
        params: Value,
        question: fn(&OpenDocument, &P) -> Option<R>,
    ) -> Result<Value, RequestError> {
        let document = params["textDocument"]["uri"].as_str().and_then(|uri| self.documents.get(&uri.into()));
        let params = from_value(params)?;
        guarded(|| json!(document.and_then(|document| question(document, &params))))
    }
}

/// Catches panics, so that a bug triggered by one half-typed file does not stop the server.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, RequestError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| RequestError::Bug)
}

fn introduction(client: Client) -> InitializeResult {
    // With the whole text in each change, one lost message cannot leave the server with a permanently wrong copy.
    let change = Some(TextDocumentSyncKind::Full);
    let sync =
        TextDocumentSyncOptions { open_close: Some(true), change, save: Some(true.into()), ..Default::default() };
    let completion = CompletionOptions { trigger_characters: Some(vec![".".to_owned()]), ..Default::default() };
    let tokens = SemanticTokensOptions { legend: tokens::legend(), full: Some(true.into()), ..Default::default() };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some((client.fixes != Fixes::NotAtAll).into()),
        execute_command_provider: (client.fixes == Fixes::AsCommands)
            .then(|| ExecuteCommandOptions { commands: vec![findings::FIX.to_owned()], ..Default::default() }),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        completion_provider: Some(completion),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        semantic_tokens_provider: Some(tokens.into()),
        ..Default::default()
    };
    let server = ServerInfo { name: "kata".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(server) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_edits_is_checked_once() {
        let (sender, inbox) = std::sync::mpsc::channel();
        let send = |message: Value| sender.send(Ok(from_value(message).unwrap())).unwrap();
        send(json!({"id": 1, "method": "initialize"}));
        let item = json!({"uri": "a", "languageId": "text", "version": 0, "text": ""});
        send(json!({"method": "textDocument/didOpen", "params": {"textDocument": item}}));
        for version in 1..=11 {
            let changes = json!([{"text": "X".repeat(version)}]);
            let params = json!({"textDocument": {"uri": "a", "version": version}, "contentChanges": changes});
            send(json!({"method": "textDocument/didChange", "params": params}));
        }
        drop(sender);

        let mut output = Vec::new();
        assert_eq!(Server::new(&mut output, Options::default()).run(&inbox).unwrap(), Shutdown::Abrupt);
        let output = String::from_utf8(output).unwrap();
        assert_eq!(output.matches("publishDiagnostics").count(), 1);
        assert!(output.contains(r#""version":11"#) && output.contains("bowling::unfinished"), "{output}");
    }
}
