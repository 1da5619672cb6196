//! The protocol's lifecycle, and the routing of each message.

use crate::features::diagnostics::Published;
use crate::features::{self, highlighting, navigation, rename, words};
use crate::settings::Settings;
use crate::workspace::{Document, Workspace};
use crate::{path, transport};
use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{MessageType, ShowMessageParams};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;

/// How many messages may wait while the scripts are being assembled.
const BACKLOG: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked for a shutdown first. The protocol wants exit status 0 for this alone.
    Orderly,
    Abrupt,
}

/// Talks to one editor until it says `exit` or closes the input.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<Ending> {
    let (sender, inbox) = mpsc::sync_channel(BACKLOG);
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        std::iter::from_fn(|| transport::read(&mut input).transpose())
            .try_for_each(|incoming| sender.send(incoming).ok())
    });
    let mut server = Server {
        output,
        stage: Stage::Starting,
        workspace: Workspace::default(),
        published: Published::default(),
        can_watch_files: false,
    };
    loop {
        // A burst of typing is assembled once, when it is over.
        let incoming = match inbox.try_recv() {
            Ok(incoming) => Some(incoming),
            Err(_) => server.catch_up().map(|()| inbox.recv().ok())?,
        };
        match incoming.transpose()? {
            None => break,
            Some(Ok(Message::Notification(each))) if each.method == notice::Exit::METHOD => break,
            Some(Ok(Message::Notification(each))) => server.notification(each)?,
            Some(Ok(Message::Request(each))) => server.request(each)?,
            Some(Ok(Message::Response(_))) => {}
            Some(Err(malformed)) => malformed.answer(&mut server.output)?,
        }
    }
    Ok(if server.stage == Stage::ShutDown { Ending::Orderly } else { Ending::Abrupt })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

struct Server<W> {
    output: W,
    stage: Stage,
    workspace: Workspace,
    published: Published,
    can_watch_files: bool,
}

type Answer = Result<Value, ResponseError>;

impl<W: Write> Server<W> {
    fn request(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        if method == request::Rename::METHOD {
            // Edits to files that are not open must fit what is on the disk now.
            self.workspace.forget();
        }
        self.catch_up()?;
        let response_result = match (self.stage, &*method) {
            (Stage::Starting, request::Initialize::METHOD) => Ok(self.initialize(&params)?),
            (Stage::Starting, _) => refuse(ErrorCode::ServerNotInitialized, "initialize first"),
            (Stage::Running, request::Initialize::METHOD) => {
                refuse(ErrorCode::InvalidRequest, "the server is already initialized")
            }
            (Stage::Running, request::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, _) => route(&self.workspace, &method, params),
            (Stage::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has shut down"),
        };
        Message::from(Response { id, response_result }).write(&mut self.output)
    }

    /// Reads only the fields that we need, so that an oddity elsewhere cannot fail the request.
    fn initialize(&mut self, params: &Value) -> io::Result<Value> {
        self.stage = Stage::Running;
        let folders = match params["workspaceFolders"].as_array() {
            Some(folders) => folders.iter().map(|folder| &folder["uri"]).collect(),
            None => vec![&params["rootUri"]],
        };
        let uris = folders.into_iter().filter_map(|uri| path::mend(uri.as_str()?).parse().ok());
        self.workspace.folders = uris.map(|uri| path::from_uri(&uri).into()).collect();
        let watching = &params["capabilities"]["workspace"]["didChangeWatchedFiles"];
        self.can_watch_files = watching["dynamicRegistration"] == true;
        self.configure(&params["initializationOptions"])?;
        Ok(json!({
            "capabilities": features::capabilities(),
            "serverInfo": { "name": "faxsprite", "version": env!("CARGO_PKG_VERSION") },
        }))
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match &*method {
            _ if self.stage != Stage::Running => Ok(()),
            notice::Initialized::METHOD if self.can_watch_files => self.watch_files(),
            notice::DidChangeConfiguration::METHOD => self.configure(&params["settings"]),
            _ => match synchronise(&mut self.workspace, &method, params) {
                Ok(()) => Ok(()),
                Err(cause) => self.warn(format!("cannot read {method}: {cause}")),
            },
        }
    }

    fn watch_files(&mut self) -> io::Result<()> {
        let registration = json!({
            "id": "scripts",
            "method": notice::DidChangeWatchedFiles::METHOD,
            "registerOptions": { "watchers": [{ "globPattern": "**/*.{basm,asm,png,nes,ips,bps}" }] },
        });
        let params = json!({ "registrations": [registration] });
        let request = Request::new(0.into(), request::RegisterCapability::METHOD.into(), params);
        Message::from(request).write(&mut self.output)
    }

    fn configure(&mut self, value: &Value) -> io::Result<()> {
        match Settings::read(value) {
            Some(Ok(settings)) => {
                self.workspace.settings = settings;
                self.workspace.forget();
            }
            Some(Err(cause)) => self.warn(format!("the settings are ignored: {cause}"))?,
            None => {}
        }
        Ok(())
    }

    fn catch_up(&mut self) -> io::Result<()> {
        if self.stage == Stage::Running {
            if let Err(cause) = self.workspace.refresh() {
                self.warn(format!("scripts are checked without the ROM: {cause}"))?;
            }
            for params in self.published.update(&self.workspace) {
                self.notify::<notice::PublishDiagnostics>(params)?;
            }
        }
        Ok(())
    }

    fn warn(&mut self, message: String) -> io::Result<()> {
        self.notify::<notice::ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message })
    }

    fn notify<N: notice::Notification>(&mut self, params: N::Params) -> io::Result<()> {
        Message::from(Notification::new(N::METHOD.into(), params)).write(&mut self.output)
    }
}

fn synchronise(workspace: &mut Workspace, method: &str, params: Value) -> serde_json::Result<()> {
    match method {
        notice::DidOpenTextDocument::METHOD => {
            let opened: lsp_types::DidOpenTextDocumentParams = read_params(params)?;
            let lsp_types::TextDocumentItem { uri, version, text, .. } = opened.text_document;
            workspace.open(Document { uri, version, text });
        }
        notice::DidChangeTextDocument::METHOD => {
            let mut edit: lsp_types::DidChangeTextDocumentParams = read_params(params)?;
            let lsp_types::VersionedTextDocumentIdentifier { uri, version } = edit.text_document;
            if let Some(whole) = edit.content_changes.pop() {
                workspace.change(Document { uri, version, text: whole.text });
            }
        }
        notice::DidCloseTextDocument::METHOD => {
            let closed: lsp_types::DidCloseTextDocumentParams = read_params(params)?;
            workspace.close(&closed.text_document.uri);
        }
        notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => {
            workspace.forget();
        }
        _ => {}
    }
    Ok(())
}

fn route(workspace: &Workspace, method: &str, params: Value) -> Answer {
    let call = Call { workspace, params };
    match method {
        request::HoverRequest::METHOD => call.look_up(words::hover),
        request::Completion::METHOD => call.look_up(words::complete),
        request::GotoDefinition::METHOD => call.look_up(navigation::definition),
        request::References::METHOD => call.look_up(navigation::references),
        request::DocumentSymbolRequest::METHOD => call.look_up(navigation::outline),
        request::SemanticTokensFullRequest::METHOD => call.look_up(highlighting::tokens),
        request::PrepareRenameRequest::METHOD => call.attempt(rename::prepare),
        request::Rename::METHOD => call.attempt(rename::rename),
        _ => refuse(ErrorCode::MethodNotFound, format!("there is no method {method}")),
    }
}

struct Call<'a> {
    workspace: &'a Workspace,
    params: Value,
}

impl Call<'_> {
    fn look_up<P: DeserializeOwned, R: Serialize>(self, feature: fn(&Workspace, P) -> R) -> Answer {
        self.attempt(|workspace, params| Ok(feature(workspace, params)))
    }

    fn attempt<P: DeserializeOwned, R: Serialize>(
        self,
        feature: impl FnOnce(&Workspace, P) -> Result<R, String>,
    ) -> Answer {
        match read_params(self.params).map(|params| feature(self.workspace, params)) {
            Ok(Ok(result)) => Ok(json!(result)),
            Ok(Err(reason)) => refuse(ErrorCode::RequestFailed, reason),
            Err(cause) => refuse(ErrorCode::InvalidParams, cause.to_string()),
        }
    }
}

fn read_params<P: DeserializeOwned>(mut params: Value) -> serde_json::Result<P> {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = path::mend(uri);
    }
    serde_json::from_value(params)
}

fn refuse(code: ErrorCode, message: impl Into<String>) -> Answer {
    Err(ResponseError { code: code as i32, message: message.into(), data: None })
}
