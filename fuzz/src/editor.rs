//! An editor that opens any text, edits it, and asks every question about it.

use serde_json::{Value, json};

use crate::choices::Choices;

/// So many bytes at the start of the input are choices, and the rest is the text.
const CHOICES: usize = 8;
const QUESTIONS: [&str; 8] =
    ["codeAction", "hover", "inlayHint", "completion", "definition", "references", "formatting", "semanticTokens/full"];

/// Every request is answered without an error, and every range lies in the text.
pub fn editor(input: &[u8]) {
    let Some((choices, text)) = input.split_at_checked(CHOICES) else { return };
    let (mut choices, text) = (Choices(choices), String::from_utf8_lossy(text));
    let uri = choices.among("file:///a.kata~file:///a.txt~file:///a.csv");
    let begun = &text[..text.floor_char_boundary(choices.below(text.len()))];
    let position = json!({"line": choices.below(8), "character": choices.below(64)});
    let document = json!({"uri": uri, "languageId": "text", "version": 1, "text": begun});
    let change = json!({"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": text}]});
    let params = json!({
        "textDocument": {"uri": uri},
        "position": position,
        "range": {"start": {"line": 0, "character": 0}, "end": {"line": choices.below(256), "character": 0}},
        "context": {"diagnostics": [], "includeDeclaration": true, "triggerKind": 1},
        "options": {"tabSize": 2, "insertSpaces": true},
    });
    let ask =
        |id: u64, question: &str| json!({"id": id, "method": format!("textDocument/{question}"), "params": params});

    let capabilities = json!({"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}});
    let mut messages = vec![json!({"id": 0, "method": "initialize", "params": {"capabilities": capabilities}})];
    messages.push(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
    messages.push(ask(1, "hover"));
    messages.push(json!({"method": "textDocument/didChange", "params": change}));
    messages.extend(QUESTIONS.map(|question| ask(2, question)));
    let answers = talk(&messages);

    assert_eq!(answers.iter().filter(|answer| answer.get("result").is_some()).count(), 2 + QUESTIONS.len());
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lengths: Vec<_> = text.split('\n').map(|line| line.encode_utf16().count() as u64).collect();
    let is_after_edit = |answer: &&Value| answer["id"] == 2 || answer["params"]["version"] == 2;
    assert!(answers.iter().filter(is_after_edit).count() >= QUESTIONS.len());
    answers.iter().filter(is_after_edit).for_each(|answer| assert_inside(answer, &lengths));
}

fn talk(messages: &[Value]) -> Vec<Value> {
    let framed = |message: &Value| format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len());
    let output =
        String::from_utf8(kata::fuzzing::serve(messages.iter().map(framed).collect::<String>().into())).unwrap();
    let mut rest = output.as_str();
    let mut answers = Vec::new();
    while let Some((header, after)) = rest.split_once("\r\n\r\n") {
        let (body, after) = after.split_at(header.trim_start_matches("Content-Length: ").parse().unwrap());
        answers.push(serde_json::from_str(body).unwrap());
        rest = after;
    }
    answers
}

fn assert_inside(value: &Value, lengths: &[u64]) {
    if let (Some(line), Some(character)) = (value["line"].as_u64(), value["character"].as_u64()) {
        assert!(lengths.get(line as usize).is_some_and(|&length| character <= length), "{value} is outside the text");
    }
    let parts =
        value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|fields| fields.values()));
    parts.for_each(|part| assert_inside(part, lengths));
}
