use crate::editor::{Editor, MAIN, place};
use serde_json::{Value, json};

#[test]
fn shutdown_then_exit_is_status_0() {
    let mut editor = Editor::with("");
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    let late = editor.request("textDocument/hover", place(MAIN, (0, 0)));
    assert_eq!(late.unwrap_err()["code"], -32600);
    editor.notify("exit", Value::Null);
    let output = editor.wait();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn leaving_without_shutdown_is_status_1() {
    let mut editor = Editor::with("");
    editor.notify("exit", Value::Null);
    assert_eq!(editor.wait().status.code(), Some(1));

    let mut editor = Editor::with("");
    editor.hang_up();
    assert_eq!(editor.wait().status.code(), Some(1));
}

#[test]
fn initialize_comes_first_and_once() {
    let mut editor = Editor::spawn();
    let early = editor.request("textDocument/hover", place(MAIN, (0, 0)));
    assert_eq!(early.unwrap_err()["code"], -32002);
    let result = editor.request("initialize", json!({ "capabilities": {} })).unwrap();
    assert_eq!(result["capabilities"]["renameProvider"]["prepareProvider"], true);
    assert_eq!(editor.request("initialize", json!({})).unwrap_err()["code"], -32600);
}

#[test]
fn bad_messages_get_errors_and_the_session_goes_on() {
    let mut editor = Editor::with("End");
    for (body, id, code) in [
        ("{ not json", Value::Null, -32700),
        ("[]", Value::Null, -32600),
        (r#"{"id":"a"}"#, "a".into(), -32600),
        (r#"{"id":1.5,"method":"shutdown"}"#, 1.5.into(), -32600),
        (r#"{"id":"b","method":"textDocument/dance"}"#, "b".into(), -32601),
        (r#"{"id":"c","method":"textDocument/hover","params":{"position":3}}"#, "c".into(), -32602),
    ] {
        editor.send(body);
        let response = editor.response();
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &code.into()), "{body}");
    }
    editor.notify("$/cancelRequest", json!({ "id": 1 }));
    editor.notify("textDocument/didOpen", json!({}));
    assert!(editor.ask("hover", MAIN, (0, 0)).is_object());
    assert_eq!(editor.unasked.len(), 1, "{:?}", editor.unasked);
    assert_eq!(editor.unasked[0]["method"], "window/showMessage");
}

#[test]
fn a_broken_header_ends_the_session_with_its_cause() {
    let mut editor = Editor::spawn();
    editor.write("Content-Length: many\r\n\r\n");
    let output = editor.wait();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Content-Length"));
}

#[test]
fn an_oversized_message_is_refused() {
    let mut editor = Editor::spawn();
    editor.write("Content-Length: 99999999999999\r\n\r\n{}");
    editor.hang_up();
    assert_eq!(editor.response()["error"]["code"], -32700);
}

#[test]
fn places_that_do_not_exist_have_no_answer() {
    let mut editor = Editor::with("End\n");
    for method in ["hover", "definition"] {
        assert_eq!(editor.ask(method, MAIN, (u32::MAX, u32::MAX)), Value::Null);
        assert_eq!(editor.ask(method, "file:///not/open.basm", (0, 0)), Value::Null);
    }
}

#[test]
fn diagnostics_come_unasked_with_their_version() {
    let message = Editor::with("Dance").receive();
    assert_eq!(message["method"], "textDocument/publishDiagnostics");
    assert_eq!(
        (&message["params"]["uri"], &message["params"]["version"]),
        (&MAIN.into(), &1.into())
    );
}
