//! A small editor that drives the server.

use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Output, Stdio};

/// A file that is only in the editor.
pub const MAIN: &str = "file:///no/such/folder/main.basm";

pub struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    last_id: i32,
    diagnostics: HashMap<String, Vec<Value>>,
    /// What else the server has sent unasked.
    pub unasked: Vec<Value>,
}

impl Editor {
    pub fn spawn() -> Editor {
        let mut server = Command::new(env!("CARGO_BIN_EXE_faxsprite"))
            .args(["lsp", "--stdio", "--clientProcessId=1"])
            .env_remove("FAXANADU_ROM")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Editor { server, output, last_id: 0, diagnostics: HashMap::new(), unasked: Vec::new() }
    }

    pub fn start(params: Value) -> Editor {
        let mut editor = Editor::spawn();
        editor.request("initialize", params).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn with(text: &str) -> Editor {
        let mut editor = Editor::start(json!({ "capabilities": {} }));
        editor.open(MAIN, text);
        editor
    }

    pub fn write(&mut self, bytes: &str) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.write(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The result, or the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.last_id += 1;
        let id = self.last_id;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string(),
        );
        let response = self.response();
        assert_eq!(response["id"], id);
        response.get("result").cloned().ok_or_else(|| response["error"].clone())
    }

    pub fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has gone");
        }
        let length = header.trim_end().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
        serde_json::from_reader((&mut self.output).take(length)).unwrap()
    }

    pub fn response(&mut self) -> Value {
        loop {
            let message = self.receive();
            match message["method"].as_str() {
                None => return message,
                Some("textDocument/publishDiagnostics") => {
                    let list = message["params"]["diagnostics"].as_array().unwrap().clone();
                    self.diagnostics.insert(text(&message["params"]["uri"]).into(), list);
                }
                Some(_) => self.unasked.push(message),
            }
        }
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "basm", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "version": 2 });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", params);
    }

    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    /// Asks about a line and column. Every method ignores the parameters that it has no use for.
    pub fn ask(&mut self, method: &str, uri: &str, at: (u32, u32)) -> Value {
        let mut params = place(uri, at);
        params["context"] = json!({ "includeDeclaration": true, "triggerKind": 1 });
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }

    /// Each edit as `file range new-text`, or the reason for refusing.
    pub fn rename(&mut self, uri: &str, at: (u32, u32), name: &str) -> Result<Vec<String>, String> {
        let mut params = place(uri, at);
        params["newName"] = name.into();
        let edit = self.request("textDocument/rename", params);
        let edit = edit.map_err(|error| text(&error["message"]).to_owned())?;
        let mut lines = Vec::new();
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let file = uri.rsplit('/').next().unwrap();
            lines.extend(each(edits, |edit| {
                format!("{file} {} {}", range(edit), text(&edit["newText"]))
            }));
        }
        lines.sort();
        Ok(lines)
    }

    pub fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        // The server publishes what is due before it answers anything.
        self.request("$/anything", Value::Null).unwrap_err();
        self.diagnostics.get(uri).cloned().unwrap_or_default()
    }

    /// Each as `range code`.
    pub fn problems(&mut self, uri: &str) -> Vec<String> {
        each(&self.diagnostics(uri).into(), |it| format!("{} {}", range(it), text(&it["code"])))
    }

    /// Waits with the input still open, unless the test has hung up.
    pub fn wait(mut self) -> Output {
        let _input = self.server.stdin.take();
        self.server.wait_with_output().unwrap()
    }

    pub fn hang_up(&mut self) {
        self.server.stdin = None;
    }
}

pub fn place(uri: &str, (line, character): (u32, u32)) -> Value {
    json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn each(list: &Value, show: impl Fn(&Value) -> String) -> Vec<String> {
    list.as_array().unwrap().iter().map(show).collect()
}

/// The `range` field, as `line:start-end`.
pub fn range(owner: &Value) -> String {
    let (start, end) = (&owner["range"]["start"], &owner["range"]["end"]);
    assert_eq!(start["line"], end["line"]);
    format!("{}:{}-{}", start["line"], start["character"], end["character"])
}

pub fn uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}
