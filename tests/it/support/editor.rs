//! An editor's side of the protocol, which shares no code with the server.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::KATA;

/// Has one document open at a time.
pub(crate) struct Editor {
    server: Child,
    answers: BufReader<ChildStdout>,
    uri: String,
    text: String,
    version: u32,
    pub(crate) capabilities: Value,
}

impl Editor {
    pub(crate) fn uninitialized(options: &[&str]) -> Self {
        let mut command = Command::new(KATA);
        let mut server = command.arg("lsp").args(options).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        Self { server, answers, uri: String::new(), text: String::new(), version: 0, capabilities: Value::Null }
    }

    /// One that shows Markdown and code actions.
    pub(crate) fn new(options: &[&str]) -> Self {
        let actions = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}, "isPreferredSupport": true});
        let completion = json!({"completionItem": {"documentationFormat": ["markdown"]}});
        let document =
            json!({"hover": {"contentFormat": ["markdown"]}, "completion": completion, "codeAction": actions});
        Self::able_to(&json!({"textDocument": document}), options)
    }

    pub(crate) fn able_to(capabilities: &Value, options: &[&str]) -> Self {
        let mut editor = Self::uninitialized(options);
        let params = json!({"processId": null, "rootUri": null, "capabilities": capabilities});
        let mut answer = editor.request("initialize", params);
        editor.capabilities = answer["result"]["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    pub(crate) fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub(crate) fn send(&mut self, body: impl AsRef<[u8]>) {
        self.write(format!("Content-Length: {}\r\n\r\n", body.as_ref().len()));
        self.write(body);
    }

    pub(crate) fn receive(&mut self) -> Value {
        let header: Vec<_> = self.answers.by_ref().lines().map(Result::unwrap).take(2).collect();
        let length = header.first().expect("the server has ended").strip_prefix("Content-Length: ").unwrap();
        serde_json::from_reader(self.answers.by_ref().take(length.parse().unwrap())).unwrap()
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// The whole response, which must be the next message.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}).to_string());
        let response = self.receive();
        assert_eq!(response["id"], method, "{response}");
        response
    }

    /// The result of a request about the document.
    pub(crate) fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri});
        let response = self.request(&format!("textDocument/{method}"), params);
        response.get("result").unwrap_or_else(|| panic!("{response} for {:?}", self.text)).clone()
    }

    /// Gives its diagnostics.
    pub(crate) fn open(&mut self, uri: &str, text: &str) -> Vec<Value> {
        (self.uri, self.text, self.version) = (uri.to_owned(), text.to_owned(), 0);
        let item = json!({"uri": uri, "languageId": "plaintext", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        self.diagnostics()
    }

    /// Makes `TextEdit`s that are in order, and gives the new diagnostics.
    pub(crate) fn apply(&mut self, edits: &Value) -> Vec<Value> {
        let mut changes = Vec::new();
        for edit in edits.as_array().unwrap().iter().rev() {
            self.text.replace_range(self.bytes(&edit["range"]), edit["newText"].as_str().unwrap());
            changes.push(json!({"range": edit["range"], "text": edit["newText"]}));
        }
        self.change(changes.into())
    }

    pub(crate) fn replace(&mut self, text: &str) -> Vec<Value> {
        self.text = text.to_owned();
        self.change(json!([{"text": text}]))
    }

    fn change(&mut self, changes: Value) -> Vec<Value> {
        self.version += 1;
        let document = json!({"uri": self.uri, "version": self.version});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
        self.diagnostics()
    }

    fn diagnostics(&mut self) -> Vec<Value> {
        let message = self.receive();
        assert_eq!(message["method"], "textDocument/publishDiagnostics", "{message}");
        assert_eq!(
            (&message["params"]["uri"], &message["params"]["version"]),
            (&json!(self.uri), &json!(self.version))
        );
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The position of the first text that is `before` and `after` it.
    pub(crate) fn between(&self, before: &str, after: &str) -> Value {
        let text = &self.text[..self.text.find(&[before, after].concat()).unwrap() + before.len()];
        let character = text.rsplit('\n').next().unwrap().encode_utf16().count();
        json!({"line": text.matches('\n').count(), "character": character})
    }

    pub(crate) fn under(&self, range: &Value) -> &str {
        &self.text[self.bytes(range)]
    }

    fn bytes(&self, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let [line, character] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
            let start: usize = self.text.split_inclusive('\n').take(line).map(str::len).sum();
            let units: Vec<_> = self.text[start..].encode_utf16().take(character).collect();
            start + String::from_utf16(&units).unwrap().len()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    /// Waits for the exit status, with the server's input still open.
    pub(crate) fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        let _input = self.server.stdin.take();
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
