//! The language server, driven over its protocol.

use serde_json::{Value, json};

use crate::support::editor::Editor;
use crate::support::{GAME, Shell, read};

const SHEET: &str = "file:///week.txt";
const SCRIPT: &str = "file:///night.kata";

/// Each diagnostic's code, with the text under it.
fn brief(editor: &Editor, diagnostics: &[Value]) -> Vec<String> {
    diagnostics
        .iter()
        .map(|each| format!("{} {}", each["code"].as_str().unwrap(), editor.under(&each["range"])))
        .collect()
}

fn everywhere() -> Value {
    json!({"start": {"line": 0, "character": 0}, "end": {"line": 1_000_000, "character": 0}})
}

fn at(editor: &mut Editor, method: &str, before: &str, after: &str) -> Value {
    let position = editor.between(before, after);
    editor.ask(method, json!({"position": position, "context": {"includeDeclaration": true, "triggerKind": 1}}))
}

fn hover(editor: &mut Editor, on: &str) -> String {
    at(editor, "hover", "", on)["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

fn fixes(editor: &mut Editor, range: &Value) -> Vec<Value> {
    editor.ask("codeAction", json!({"range": range, "context": {"diagnostics": []}})).as_array().unwrap().clone()
}

/// The document as it looks with its hints.
fn with_hints(editor: &mut Editor) -> String {
    let mut text = editor.text().to_owned();
    for hint in editor.ask("inlayHint", json!({"range": everywhere()})).as_array().unwrap().iter().rev() {
        let before = editor.under(&json!({"start": everywhere()["start"], "end": hint["position"]}));
        text.insert_str(before.len(), &format!(" {}", hint["label"].as_str().unwrap()));
    }
    text
}

#[test]
fn a_mistake_is_underlined_and_fixed_in_every_format() {
    let sheets = [
        ("a.txt", format!("🎳 Ana: {GAME} = 176\n𝒵oé: {GAME} = 167\n")),
        ("a.csv", format!("player,rolls,score\nBo,{GAME},167\n🎳 Ana,{GAME},176\n")),
        ("a.md", format!("| player | rolls | score |\n|-|-|-|\n| 🎳 Ana | {GAME} | 176 |\n")),
        ("a.json", format!("[{{\"player\": \"🎳 Ana\", \"rolls\": \"{GAME}\", \"score\": 176}}\n]\n")),
    ];
    let mut editor = Editor::new(&["--stdio"]);
    for (name, sheet) in sheets {
        for sheet in [sheet.clone(), format!("\u{feff}{}", sheet.replace('\n', "\r\n"))] {
            let uri = format!("file:///C%3a/Chlo%c3%A9 s/{name}");
            let found = editor.open(&uri, &sheet);
            assert_eq!(brief(&editor, &found), ["sheet::wrong_claim 176"], "{sheet}");
            let fix = &fixes(&mut editor, &found[0]["range"])[0];
            assert_eq!((&fix["title"], &fix["diagnostics"][0]), (&json!("Change `176` to `167`"), &found[0]));
            assert_eq!(editor.apply(&fix["edit"]["changes"][&uri]), [Value::Null; 0]);
            assert_eq!(editor.text(), sheet.replace("176", "167"));
        }
    }
}

#[test]
fn a_diagnostic_has_its_severity_help_and_related_labels() {
    let mut editor = Editor::new(&[]);
    let found = editor.open(SHEET, "𝒵oé: As A♠ Kd 2c 3c\n");
    assert_eq!(brief(&editor, &found), ["poker::duplicate_card A♠"]);
    assert!(found[0]["message"].as_str().unwrap().starts_with("A♠ is dealt twice\nhelp: "));
    let related = &found[0]["relatedInformation"][0];
    assert_eq!((editor.under(&related["location"]["range"]), &related["message"]), ("As", &json!("one is here")));
    assert_eq!((&found[0]["severity"], &related["location"]["uri"]), (&json!(1), &json!(SHEET)));
    assert_eq!(editor.replace(&GAME.replace("7/", "73"))[0]["severity"], 2);

    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": SHEET}}));
    assert_eq!(editor.receive()["params"], json!({"uri": SHEET, "diagnostics": []}));
}

#[test]
fn fixes_are_for_the_cursor_or_else_its_line() {
    let mut editor = Editor::new(&[]);
    editor.open(SHEET, &format!("player,rolls,score\nAna,{GAME},176\nBo,{GAME},167\n"));
    for (name, offered) in [("Ana", 1), ("Bo", 0)] {
        let cursor = editor.between("", name);
        assert_eq!(fixes(&mut editor, &json!({"start": cursor, "end": cursor})).len(), offered);
    }
    let only_imports = json!({"diagnostics": [], "only": ["source.organizeImports"]});
    assert_eq!(editor.ask("codeAction", json!({"range": everywhere(), "context": only_imports})), Value::Null);

    let found = editor.open(SCRIPT, "let total = 1\nprint totl + total + ttal\n");
    let offered = fixes(&mut editor, &found[1]["range"]);
    assert_eq!((offered.len(), &offered[0]["title"]), (1, &json!("Change `ttal` to `total`")));
}

#[test]
fn hints_give_true_scores_and_leave_bare_ones_alone() {
    let mut editor = Editor::new(&[]);
    for shown in [
        format!("🎳 Ana: {GAME} = 176 → 167\r\n# 🎳\r\nBo: XXXXXXXXXXXX → 300"),
        "player,game 1,game 2\nAna,150,160\n".to_owned(),
        format!("player,game 1,game 2\nAna,{GAME},XXXXXXXXXXXX → 167, 300\n"),
        format!("[\n{{\"rolls\": \"{GAME}\"}}, → 167\n{{\"rolls\": \"XXXXXXXXXXXX\"}} → 300\n]"),
        "Ana: As Kd vs Bo: Ks Qh on Kc 7d 2h 9s 4c → Ana wins\n".to_owned(),
    ] {
        let without_hint = |line: &str| match line.split_once(" → ") {
            Some((entry, _)) => [entry, &line[line.trim_end().len()..]].concat(),
            None => line.to_owned(),
        };
        editor.open(SHEET, &shown.split_inclusive('\n').map(without_hint).collect::<String>());
        assert_eq!(with_hints(&mut editor), shown);
    }
    editor.open(SHEET, &format!("{GAME}\n").repeat(9));
    let range = json!({"start": {"line": 2, "character": 0}, "end": {"line": 4, "character": 99}});
    assert_eq!(editor.ask("inlayHint", json!({"range": range})).as_array().unwrap().len(), 3);
}

#[test]
fn hover_shows_the_working_and_keeps_a_name_text() {
    let mut editor = Editor::new(&[]);
    editor.open(SHEET, &format!("player,rolls\n\"```![x](y)\",{GAME}\n"));
    let card = hover(&mut editor, "7/");
    assert!(card.starts_with("````text\n```![x](y): ") && card.contains("│ 120 │ 148 │   167 │"), "{card}");
    assert_eq!(hover(&mut editor, "player"), "");
    editor.open(SHEET, "🂡: 3 3 3 roi roi\n");
    assert!(hover(&mut editor, "roi").contains("full house"));
}

#[test]
fn an_editor_is_sent_only_what_it_can_show() {
    let mistake = format!("Ana: {GAME} = 176\n");
    let mut plain = Editor::able_to(&json!({}), &[]);
    let found = plain.open(SHEET, &mistake);
    let card = at(&mut plain, "hover", "", "7/")["contents"].take();
    assert_eq!(card["kind"], "plaintext");
    assert!(card["value"].as_str().unwrap().starts_with("Ana: "), "{card}");
    assert_eq!(plain.capabilities["codeActionProvider"], false);
    let asked = json!({"range": found[0]["range"], "context": {"diagnostics": []}});
    assert_eq!(plain.ask("codeAction", asked), Value::Null);

    let mut older = Editor::able_to(&json!({"workspace": {"applyEdit": true}}), &[]);
    let found = older.open(SHEET, &mistake);
    let command = fixes(&mut older, &found[0]["range"]).remove(0);
    assert_eq!(command["command"], older.capabilities["executeCommandProvider"]["commands"][0]);
    older.send(json!({"jsonrpc": "2.0", "id": 1, "method": "workspace/executeCommand", "params": command}).to_string());
    let (edit, answer) = (older.receive(), older.receive());
    assert_eq!((&edit["method"], &answer["id"]), (&json!("workspace/applyEdit"), &json!(1)));
    older.send(json!({"jsonrpc": "2.0", "id": edit["id"], "result": {"applied": true}}).to_string());
    assert_eq!(older.apply(&edit["params"]["edit"]["changes"][SHEET]), [Value::Null; 0]);
    assert_eq!(older.text(), mistake.replace("176", "167"));
}

#[test]
fn a_script_knows_the_names_that_it_imports() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.kata"), "let basis = 210\n").unwrap();
    let mut editor = Editor::new(&[]);
    let uri = format!("file://{}/night.kata", folder.path().display());
    let found = editor.open(&uri, "import \"rules.kata\"\nprint(basis + bonus)\n");
    assert_eq!(brief(&editor, &found), ["script::unknown_name bonus"]);
}

#[test]
fn the_reading_options_apply() {
    let mut editor = Editor::new(&["--lang", "en"]);
    editor.open(SHEET, "quiz\n");
    assert_eq!(with_hints(&mut editor), "quiz → 22\n");
    assert!(hover(&mut editor, "quiz").contains("q 10 + u 1 + i 1 + z 10"));
    let mut editor = Editor::new(&["--partial", "--game", "bowling"]);
    assert!(editor.open(SHEET, "X 7\n").is_empty());
    assert_eq!(with_hints(&mut editor), "X 7 → 24 so far\n");
    assert_eq!(Shell::new().run("kata lsp --table -").status, 2);
}

#[test]
fn a_new_file_and_a_readme_are_no_mistakes() {
    let mut editor = Editor::new(&[]);
    let prose = "Dear Bo,\nthanks for the notes.\n";
    assert!(editor.open(SHEET, "\n").is_empty());
    assert!(editor.open("file:///README.md", prose).is_empty());
    let found = editor.open("file:///d/Chlo%C3%A9.txt", prose);
    assert!(found.last().unwrap()["message"].as_str().unwrap().starts_with("Chloé.txt has no entries"));
}

#[test]
fn a_flood_of_findings_is_cut_short_and_keeps_its_errors() {
    let warned = format!("{}\n", GAME.replace("7/", "73"));
    let found = Editor::new(&[]).open(SHEET, &format!("{}{GAME} = 176\n", warned.repeat(1004)));
    assert_eq!((found.len(), &found[0]["code"]), (1001, &json!("sheet::wrong_claim")));
    assert!(found[1000]["message"].as_str().unwrap().starts_with("5 more findings not shown"));
}

#[test]
fn a_script_is_checked_and_never_run() {
    let mut editor = Editor::new(&[]);
    assert!(editor.open(SCRIPT, "print load(\"missing.txt\")\nassert 1 / 0 == 2\n").is_empty());
    let found = editor.replace("\u{feff}print \"🎳\" + totl\r\nprint [\"🎳\", poker \"3 3 3 roi rio\"]\r\n");
    assert_eq!(brief(&editor, &found), ["script::unknown_name totl", "poker::unknown_card rio"]);
}

#[test]
fn a_script_has_hovers_and_hints() {
    let mut editor = Editor::new(&[]);
    let script = format!("fn twice(n) = n * 2\r\nprint [\"🎳\", bowling \"{GAME}\", twice(floor(1.5))]\r\n");
    editor.open(SCRIPT, &script);
    assert!(hover(&mut editor, "7/").contains("│   167 │"));
    assert!(hover(&mut editor, "floor").contains("floor(x)\n```\nthe nearest whole number"));
    assert!(hover(&mut editor, "twice(floor").contains("twice(n)"));
    assert_eq!(hover(&mut editor, "print"), "");
    assert_eq!(with_hints(&mut editor), script.replace("X81\"", "X81\" → 167"));
}

#[test]
fn a_name_leads_to_its_own_definition_and_uses() {
    let mut editor = Editor::new(&[]);
    editor.open(SCRIPT, "let n = 1\r\nfn f(n) = n + 1\r\nprint \"🎳 {n}\" + \"{f(n)}\"\r\n");
    let definition = at(&mut editor, "definition", "🎳 {", "n");
    assert_eq!((&definition["uri"], &definition["range"]["start"]), (&json!(SCRIPT), &editor.between("let ", "n")));
    assert_eq!(at(&mut editor, "definition", "= n", " +")["range"]["start"], editor.between("fn f(", "n"));

    let references = at(&mut editor, "references", "let ", "n");
    let starts: Vec<_> = references.as_array().unwrap().iter().map(|each| each["range"]["start"].clone()).collect();
    assert_eq!(starts, ["let ", "🎳 {", "{f("].map(|before| editor.between(before, "n")));
    let uses = json!({"position": starts[0], "context": {"includeDeclaration": false}});
    assert_eq!(editor.ask("references", uses).as_array().unwrap().len(), 2);
}

#[test]
fn completion_offers_what_is_in_reach() {
    let mut editor = Editor::new(&[]);
    editor.open(SCRIPT, "let pins = 1 # why\nfn f(inner) = inner\nprint \"🎳 text\" + pi\nlet later = pins.\n");
    let mut offered = |before| {
        let items = at(&mut editor, "completion", before, "").as_array().cloned().unwrap_or_default();
        let is_offered = |label: &&str| items.iter().any(|item| item["label"] == *label);
        ["pins", "inner", "later", "f", "sum", "if", "score"].into_iter().filter(is_offered).collect::<Vec<_>>()
    };
    assert_eq!(offered("+ pi"), ["pins", "f", "sum", "if"]);
    assert_eq!(offered("= inn"), ["pins", "inner", "f", "sum", "if"]);
    assert_eq!(offered("pins."), ["f", "sum", "score"]);
    assert_eq!([offered("# why"), offered("🎳 te")], [[""; 0]; 2]);
}

#[test]
fn formatting_keeps_the_line_ends_and_leaves_broken_scripts_alone() {
    let mut editor = Editor::new(&[]);
    let format =
        |editor: &mut Editor| editor.ask("formatting", json!({"options": {"tabSize": 8, "insertSpaces": false}}));
    editor.open(SCRIPT, "\u{feff}let   a=1\r\nprint [a,\"🎳\"]");
    let edits = format(&mut editor);
    editor.apply(&edits);
    assert_eq!(editor.text(), "\u{feff}let a = 1\r\nprint [a, \"🎳\"]\r\n");
    assert_eq!(format(&mut editor), json!([]));
    editor.replace("let   a = (");
    assert_eq!(format(&mut editor), Value::Null);
    editor.open(SHEET, "1+1");
    assert_eq!(format(&mut editor), Value::Null);
}

#[test]
fn semantic_tokens_count_utf_16_and_stay_on_their_lines() {
    let mut editor = Editor::new(&[]);
    editor.open(SCRIPT, "# 🎳\r\nprint \"\"\"🎳\r\nb\"\"\" + abs(12)\r\n");
    let data: Vec<u64> = serde_json::from_value(editor.ask("semanticTokens/full", json!({}))["data"].take()).unwrap();
    let (mut line, mut start, mut tokens) = (0, 0, Vec::new());
    for token in data.chunks(5) {
        line += token[0];
        start = if token[0] == 0 { start + token[1] } else { token[1] };
        let range =
            json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": start + token[2]}});
        let kind = &editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"][token[3] as usize];
        tokens.push(format!("{}/{} {}", kind.as_str().unwrap(), token[4], editor.under(&range)));
    }
    tokens.retain(|token| !token.starts_with("operator"));
    let texts = ["string/0 \"\"\"🎳", "string/0 b\"\"\""];
    assert_eq!(tokens, ["comment/0 # 🎳", "keyword/0 print", texts[0], texts[1], "function/1 abs", "number/0 12"]);
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::new(&[]);
    let bad_bodies = [
        ("{\"id\": 1, ", json!(null), -32700),
        ("", json!(null), -32700),
        (&"[".repeat(10_000), json!(null), -32700),
        ("[\"exit\"]", json!(null), -32600),
        (r#"{"id": 2}"#, json!(2), -32600),
        (r#"{"id": 2.5, "method": "shutdown"}"#, json!(2.5), -32600),
        (r#"{"id": 3, "method": "kata/run"}"#, json!(3), -32601),
        (r#"{"id": 4, "method": "textDocument/hover"}"#, json!(4), -32602),
        (r#"{"id": 5, "method": "textDocument/hover", "params": {"textDocument": 7}}"#, json!(5), -32602),
    ];
    for (body, id, code) in bad_bodies {
        editor.send(body);
        let response = editor.receive();
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)), "{body}");
    }
    editor.notify("textDocument/didOpen", json!({"textDocument": {}}));
    assert_eq!(editor.receive()["method"], "window/logMessage");
    editor.send(b"\xff\xfe");
    assert_eq!(editor.receive()["error"]["code"], -32700);

    editor.notify("$/cancelRequest", json!({"id": 9}));
    editor.notify("textDocument/didChange", json!({"textDocument": {"uri": "x", "version": 1}, "contentChanges": []}));
    editor.write("no header\n\nContent-Length: many\r\n\r\n{\"id\": 6}");
    assert_eq!(editor.ask("hover", json!({"position": everywhere()["start"]})), Value::Null, "nothing is open");
    assert_eq!(editor.open(SHEET, "XXXXXXXXXXX").len(), 1);
}

#[test]
fn a_half_typed_file_answers_every_request_anywhere() {
    let mut editor = Editor::new(&[]);
    let script = format!("fn f(𝒵) = \"🎳 {{𝒵.len()}}\" # 🎳\r\n{}", read("examples/standings.kata"));
    for (uri, whole) in [(SCRIPT, script), (SHEET, read("examples/league.csv"))] {
        editor.open(uri, "");
        for (typed, (end, _)) in whole.char_indices().enumerate().filter(|(typed, _)| typed < &30 || typed % 29 == 0) {
            assert!(editor.replace(&whole[..end]).iter().all(|each| each["code"].is_string()), "{}", &whole[..end]);
            let near = json!({"line": whole[..end].matches('\n').count(), "character": typed % 23});
            for position in [near, everywhere()["end"].take()] {
                let params = json!({
                    "position": position,
                    "range": {"start": position, "end": {"line": 3, "character": 0}},
                    "context": {"includeDeclaration": true, "triggerKind": 1, "diagnostics": []},
                    "options": {"tabSize": 2, "insertSpaces": true},
                });
                let methods =
                    "hover inlayHint codeAction completion definition references formatting semanticTokens/full";
                for method in methods.split(' ') {
                    editor.ask(method, params.clone());
                }
            }
        }
    }
}

#[test]
fn the_server_keeps_to_the_protocol_s_stages() {
    let mut editor = Editor::uninitialized(&[]);
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    assert_eq!(editor.request("initialize", json!({"capabilities": {}}))["result"]["serverInfo"]["name"], "kata");
    assert_eq!(editor.request("initialize", json!({"capabilities": {}}))["error"]["code"], -32600);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::new(&[]).exit(), Some(1));
    assert_eq!(Shell::new().run(r"printf 'Content-Length: 99999999999999999\r\n\r\n{' | kata lsp").status, 1);
}

#[test]
fn an_edit_gives_what_opening_the_new_text_would() {
    let texts = [
        "Name,G1,G2,Total\nAna,150,160,311\nTotal,150,160,310\n",
        "Name,G1,G2,Total\nBo,100,100,200\nAna,150,160,311\nTotal,150,160,310\n",
        "Name,G1,G2,Lane\nBo,100,100,200\nAna,150,160,311\nTotal,150,160,310\n",
        "Name,G1,G2,Total\n\nAna,150,160,311\nAna,150,160,311\n",
    ];
    let (mut editing, mut opening) = (Editor::new(&[]), Editor::new(&[]));
    editing.open("file:///a.csv", "");
    for text in texts {
        let found = editing.replace(text);
        assert!(!found.is_empty());
        assert_eq!(found, opening.open("file:///a.csv", text), "{text}");
    }
}
