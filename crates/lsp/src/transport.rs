//! Cuts the input into messages. `lsp_server`'s own reader would end the session at the first
//! malformed one, and would believe any length.

use faxsprite_script::SOURCE_LIMIT;
use lsp_server::{ErrorCode, Message};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{self, BufRead, Read, Write};

/// JSON escapes can take six bytes for each byte of a script.
const MESSAGE_LIMIT: u64 = 8 * SOURCE_LIMIT as u64;
const HEADER_LIMIT: u64 = 1024;

/// What came in place of a message.
pub struct Malformed {
    id: Value,
    code: ErrorCode,
    cause: String,
}

impl Malformed {
    /// Its id may be null, which an [`lsp_server::Response`] cannot hold.
    pub fn answer(self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.cause });
        let text = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
        output.flush()
    }
}

/// `None` at the end of the input. After an error, where the next message starts is unknown.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, Malformed>>> {
    let Some(length) = read_headers(input)? else { return Ok(None) };
    let mut body = input.take(length);
    if length > MESSAGE_LIMIT {
        io::copy(&mut body, &mut io::sink())?;
        let cause = format!("a message may have {MESSAGE_LIMIT} bytes");
        return Ok(Some(Err(Malformed { id: Value::Null, code: ErrorCode::ParseError, cause })));
    }
    let mut bytes = Vec::new();
    body.read_to_end(&mut bytes)?;
    Ok(Some(parse(&bytes)))
}

fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.take(HEADER_LIMIT).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.trim_end().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok();
            }
            Some(_) => {}
            None if line.trim_end().is_empty() && length.is_some() => return Ok(length),
            None => return Err(invalid("a message has no valid Content-Length header".into())),
        }
    }
}

fn parse(bytes: &[u8]) -> Result<Message, Malformed> {
    let value: Value = serde_json::from_slice(bytes).map_err(|cause| Malformed {
        id: Value::Null,
        code: ErrorCode::ParseError,
        cause: format!("this is not JSON: {cause}"),
    })?;
    match (Message::deserialize(&value), value.get("id")) {
        (Ok(Message::Notification(_)), Some(_)) | (Err(_), _) => Err(Malformed {
            id: value.get("id").cloned().unwrap_or_default(),
            code: ErrorCode::InvalidRequest,
            cause: "a request needs a `method`, and an `id` that is an integer or a string".into(),
        }),
        (Ok(message), _) => Ok(message),
    }
}
