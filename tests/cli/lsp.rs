//! `sandtable lsp`, talked to as an editor would.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

struct Client {
    sandbox: Sandbox,
    server: Child,
    answers: BufReader<ChildStdout>,
    /// The text of each open file, and the diagnostics of each file, by name.
    texts: BTreeMap<String, String>,
    shown: BTreeMap<String, Value>,
}

impl Client {
    fn start() -> Self {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("lsp");
        let mut server = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("a server");
        let answers = BufReader::new(server.stdout.take().expect("its output"));
        let mut client = Self {
            sandbox,
            server,
            answers,
            texts: BTreeMap::new(),
            shown: BTreeMap::new(),
        };
        client.ask("initialize", json!({ "capabilities": {} }));
        client.tell("initialized", json!({}));
        client
    }

    fn send(&mut self, message: Message) {
        message
            .write(self.server.stdin.as_mut().expect("its input"))
            .expect("a listening server");
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    /// The result, or the error's message.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.to_owned(), params).into());
        loop {
            match Message::read(&mut self.answers)
                .expect("a message")
                .expect("a live server")
            {
                Message::Response(answer) => {
                    return answer
                        .response_result
                        .unwrap_or_else(|error| error.message.into());
                }
                Message::Notification(news) => {
                    _ = self.shown.insert(
                        self.name(&news.params["uri"]),
                        news.params["diagnostics"].clone(),
                    )
                }
                Message::Request(_) => {}
            }
        }
    }

    fn uri(&self, file: &str) -> String {
        let folder = self.sandbox.path("").canonicalize().expect("the sandbox");
        format!("file://{}/{}", folder.display(), file.replace(' ', "%20"))
    }

    fn name(&self, uri: &Value) -> String {
        uri.as_str()
            .unwrap_or_default()
            .replace(&self.uri(""), "")
            .replace("%20", " ")
    }

    /// Opens a file with a text of its own, and returns the position of the `|` in that, or else of its start.
    fn open(&mut self, file: &str, text: &str) -> Value {
        let before = text
            .split('|')
            .next()
            .filter(|_| text.contains('|'))
            .unwrap_or_default();
        let column = before
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .encode_utf16()
            .count();
        let text = text.replace('|', "");
        let item =
            json!({ "uri": self.uri(file), "languageId": "toml", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": item }));
        self.texts.insert(file.to_owned(), text);
        json!({ "textDocument": { "uri": self.uri(file) }, "position": { "line": before.matches('\n').count(), "character": column } })
    }

    /// Opens a file of the sandbox with one text replaced.
    fn open_with(&mut self, file: &str, old: &str, new: &str) -> Value {
        let text = self.sandbox.text(file);
        assert!(text.contains(old), "{old}");
        self.open(file, &text.replacen(old, new, 1))
    }

    fn problems(&mut self, file: &str) -> Value {
        self.ask("sandtable/nothing", json!({}));
        self.shown[file].clone()
    }

    fn completions(&mut self, at: Value) -> Vec<String> {
        let list = self.ask("textDocument/completion", at);
        let items = list["items"].as_array().into_iter().flatten();
        items
            .filter_map(|item| Some(item["textEdit"]["newText"].as_str()?.to_owned()))
            .collect()
    }

    /// Each location as `file:line`, counted from 1.
    fn places(&mut self, method: &str, mut at: Value) -> Vec<String> {
        at["context"] = json!({ "includeDeclaration": true });
        let found = self.ask(method, at);
        let place = |place: &Value| {
            format!(
                "{}:{}",
                self.name(&place["uri"]),
                number(&place["range"]["start"]["line"]) + 1
            )
        };
        found.as_array().into_iter().flatten().map(place).collect()
    }

    /// Makes an edit, and saves each file that it changes.
    fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"]
            .as_object()
            .unwrap_or_else(|| panic!("{edit}"))
        {
            let file = self.name(&json!(uri));
            let old = self
                .texts
                .get(&file)
                .cloned()
                .unwrap_or_else(|| self.sandbox.text(&file));
            let mut text = Vec::from_iter(old.encode_utf16());
            let offset = |at: &Value| {
                let lines = old.split_inclusive('\n').take(number(&at["line"]));
                lines.map(|line| line.encode_utf16().count()).sum::<usize>()
                    + number(&at["character"])
            };
            for edit in edits.as_array().into_iter().flatten().rev() {
                let new = edit["newText"].as_str().unwrap_or_default().encode_utf16();
                text.splice(
                    offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
                    new,
                );
            }
            let text = String::from_utf16_lossy(&text);
            self.sandbox.write(&file, &text);
            self.open(&file, &text);
        }
    }

    fn fix(&mut self, at: &Value, title: &str) {
        let range = json!({ "start": at["position"], "end": at["position"] });
        let fixes = self.ask("textDocument/codeAction", json!({ "textDocument": at["textDocument"], "range": range, "context": { "diagnostics": [] } }));
        let fix = fixes
            .as_array()
            .into_iter()
            .flatten()
            .find(|fix| fix["title"] == title);
        self.apply(&fix.unwrap_or_else(|| panic!("{fixes}"))["edit"]);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or_default() as usize
}

const FORCES: &str = "stoke-lane/forces.toml";

#[test]
fn a_mistake_in_unsaved_text_is_placed_in_utf16_and_goes_with_a_keystroke() {
    let mut client = Client::start();
    client.sandbox.modify("my mod", "'../stoke-lane'", &[]);
    let file = "my mod/forces.toml";
    let at = client.open(
        file,
        "[units]\r\nbluecoats = { name = '𝔅lau ⚔', formation = |'garison' }\r\n",
    );
    let shown = client.problems(file);
    assert_eq!(shown[0]["code"], "unknown-reference");
    assert_eq!(
        (&shown[0]["range"]["start"], &at["position"]["character"]),
        (&at["position"], &json!(44))
    );
    let within = json!({ "line": 1, "character": 48 });
    let typed = json!([{ "range": { "start": within, "end": within }, "text": "r" }]);
    client.tell("textDocument/didChange", json!({ "textDocument": { "uri": client.uri(file), "version": 2 }, "contentChanges": typed }));
    assert_eq!(client.problems(file), json!([]));
    client.ask("shutdown", Value::Null);
    client.tell("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn a_mod_is_checked_against_the_unsaved_text_of_its_base() {
    let mut client = Client::start();
    let file = "stoke-lane-thorny/forces.toml";
    client.open_with(file, "", "");
    client.open(
        FORCES,
        &client.sandbox.text(FORCES).replace("garrison", "town"),
    );
    assert_eq!(client.problems(file)[0]["code"], "unknown-reference");
    client.tell(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": client.uri(FORCES) } }),
    );
    assert_eq!(client.problems(file), json!([]));
}

#[test]
fn a_hint_is_a_quick_fix_and_a_warning_can_be_allowed_for_its_entry() {
    let mut client = Client::start();
    let good = client.sandbox.text(FORCES);
    for (old, new, title) in [
        ("\"irregular\"", "|\"iregular\"", "Change to `irregular`"),
        ("commander =", "|comander =", "Change to `commander`"),
    ] {
        let at = client.open_with(FORCES, old, new);
        client.fix(&at, title);
        assert_eq!(client.sandbox.text(FORCES), good);
    }
    let at = client.open(
        FORCES,
        &format!("{good}[units.|saker]\nformation = 'garrison'\ntype = 'guns'\n"),
    );
    client.fix(&at, "Allow `unplaced-unit` for `forces.units.saker`");
    assert_eq!(client.problems(FORCES), json!([]));
}

#[test]
fn keys_values_ids_and_paths_are_completed_in_half_typed_text() {
    let mut client = Client::start();
    let mut offered = |file: &str, text: &str| {
        let at = client.open(&format!("stoke-lane-fog/{file}.toml"), text);
        client.completions(at)
    };
    assert_eq!(
        offered("forces", "[units.new]\nformation = |"),
        ["\"oxford-army\"", "\"first-tertia\"", "\"garrison\""]
    );
    assert!(offered("forces", "[units.new]\nstr|").contains(&"strength".to_owned()));
    assert_eq!(offered("forces", "[units.|")[..2], ["bluecoats", "clubmen"]);
    assert_eq!(
        offered("rules", "area_rule = \"|"),
        ["\"inside\"", "\"whole-move\""]
    );
    assert!(
        offered("rules", "terrain.hedge.penalty_cm = { | }").contains(&"cuirassiers".to_owned())
    );
    assert!(offered("tests/a", "[tests.a]\nexpect.units.|").contains(&"redcoats".to_owned()));
    for (file, text, word) in [
        ("tests/a", "[tests.a]\nexpect.winner = '|'", "\"draw\""),
        (
            "tests/a",
            "[tests.a]\nexpect.events = [{ kind = '|' }]",
            "\"melee\"",
        ),
        (
            "scenario",
            "format = 1\nextends = 'example:|'",
            "\"example:naseby\"",
        ),
    ] {
        assert!(offered(file, text).contains(&word.to_owned()), "{text}");
    }
    let heading = "format = 1\nextends = '../stoke-lane'\n";
    assert!(
        offered("scenario", &format!("{heading}remove = ['map.features.|']"))
            .contains(&"\"map.features.barn\"".to_owned())
    );
    assert!(
        offered(
            "scenario",
            &format!("{heading}[events.a.set]\n'rules.types.cavalry.|'")
        )
        .contains(&"\"rules.types.cavalry.move\"".to_owned())
    );
}

#[test]
fn a_hover_gives_the_unit_the_range_the_default_and_the_inherited_value() {
    let mut client = Client::start();
    client
        .sandbox
        .replace("stoke-lane/rules.toml", "move = 24", "move = 22");
    let at = client.open_with("stoke-lane-fog/rules.toml", "move", "mo|ve");
    let hover = client.ask("textDocument/hover", at)["contents"]["value"].to_string();
    for part in [
        "Takes: 0 to ",
        " cm",
        "Default: 24",
        "Inherited: 22, from stoke-lane",
    ] {
        assert!(hover.contains(part), "{hover}");
    }
}

#[test]
fn a_definition_is_found_through_the_layers_and_in_an_example() {
    let mut client = Client::start();
    let at = client.open_with("stoke-lane-thorny/forces.toml", "garrison", "gar|rison");
    assert_eq!(
        client.places("textDocument/definition", at),
        ["stoke-lane/forces.toml:10"]
    );
    let at = client.open_with("stoke-lane-both/scenario.toml", "-fog", "-|fog");
    assert_eq!(
        client.places("textDocument/definition", at),
        ["stoke-lane-fog/scenario.toml:1"]
    );
    client.sandbox.modify("wet", "'example:naseby'", &[]);
    let at = client.open("wet/forces.toml", "[formations.mine]\nside = '|royalist'");
    let found = client.places("textDocument/definition", at);
    let (file, line) = found[0]
        .trim_start_matches("file://")
        .rsplit_once(':')
        .unwrap();
    assert_eq!(
        std::fs::read_to_string(file)
            .unwrap()
            .lines()
            .nth(line.parse::<usize>().unwrap() - 1),
        Some("[sides.royalist]")
    );
}

#[test]
fn references_and_a_rename_reach_every_file_and_test() {
    let mut client = Client::start();
    client.sandbox.replace(
        "stoke-lane/scenario.toml",
        "turns = 3",
        "turns = 3\nallow = ['unplaced-unit: forces.units.clubmen']",
    );
    let mut at = client.open_with("stoke-lane/orders.toml", "clubmen", "club|men");
    let files = client.places("textDocument/references", at.clone());
    let files = Vec::from_iter(
        files
            .iter()
            .filter_map(|place| Some(place.split_once(':')?.0.trim_start_matches("stoke-lane/"))),
    );
    assert_eq!(
        files,
        [
            "forces.toml",
            "orders.toml",
            "scenario.toml",
            "tests/obstacles.toml"
        ]
    );
    let before = Vec::from_iter(
        files
            .iter()
            .map(|file| client.sandbox.text(&format!("stoke-lane/{file}"))),
    );
    for (id, refusal) in [("redcoats", "exists already"), ("a b", "as in `a-b`")] {
        at["newName"] = id.into();
        assert!(
            client
                .ask("textDocument/rename", at.clone())
                .to_string()
                .contains(refusal)
        );
    }
    at["newName"] = "levy".into();
    let edit = client.ask("textDocument/rename", at);
    client.apply(&edit);
    for (file, before) in files.iter().zip(before) {
        assert_eq!(
            client.sandbox.text(&format!("stoke-lane/{file}")),
            before.replace("clubmen", "levy")
        );
    }
    let at = client.open_with("stoke-lane-thorny/forces.toml", "garrison", "gar|rison");
    assert!(
        client
            .ask("textDocument/prepareRename", at)
            .to_string()
            .contains("rename it there")
    );
}

#[test]
fn an_outline_has_the_entries_and_other_toml_is_left_alone() {
    let mut client = Client::start();
    let at = client.open_with(FORCES, "", "");
    let outline = client.ask("textDocument/documentSymbol", at);
    let unit = &outline[1]["children"][2];
    assert_eq!(
        [&outline[1]["name"], &unit["name"], &unit["detail"]],
        ["units", "lifeguard", "Lifeguard of Horse"]
    );
    let at = client.open("Cargo.toml", "[package]\nna|me = 3");
    assert_eq!(client.ask("textDocument/hover", at), Value::Null);
    assert!(!client.shown.contains_key("Cargo.toml"));
}

#[test]
fn a_base_that_another_program_changes_is_read_again() {
    let (mut client, file) = (Client::start(), "stoke-lane-thorny/scenario.toml");
    let at = client.open(file, &client.sandbox.text(file));
    client.ask("textDocument/hover", at);
    assert_eq!(client.shown[file], json!([]));
    client.sandbox.replace(
        "stoke-lane/forces.toml",
        "units.trained-band",
        "units.militia",
    );
    // Nothing more is asked, so the next message is the server's own news.
    let is_about_it = |message: &Message| matches!(message, Message::Notification(news) if news.params.to_string().contains("nothing-to-remove"));
    assert!(
        std::iter::from_fn(|| Message::read(&mut client.answers).unwrap())
            .any(|message| is_about_it(&message))
    );
}
