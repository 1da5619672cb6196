//! Walks a file and those that it includes.

use super::{Picture, Statement, StatementKind, Tree, line};
use crate::codes::{BAD_ART, BAD_INCLUDE, PAST_LIMIT, Report};
use crate::diagnostic::quote;
use crate::language::{DirectiveKind, Instruction};
use crate::{Diagnostic, FileId, SOURCE_LIMIT, Sources, Span, decode};
use faxsprite_engine::data::MOST_KINDS;
use faxsprite_engine::isa::PLAY;

/// How deeply includes may nest.
pub const INCLUDE_DEPTH_LIMIT: usize = 16;
/// How many files one script may include.
pub const INCLUDE_LIMIT: usize = 256;

/// Fetches included files. A closure with the signature of `load` implements it.
pub trait Loader {
    /// The bytes of a file, or a sentence that says why not. `path` is already joined to the
    /// including file's folder. Read no more than [`SOURCE_LIMIT`] bytes.
    fn load(&mut self, path: &str) -> Result<Vec<u8>, String>;
}

impl<F: FnMut(&str) -> Result<Vec<u8>, String>> Loader for F {
    fn load(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self(path)
    }
}

/// Refuses every include.
pub struct NoIncludes;

impl Loader for NoIncludes {
    fn load(&mut self, _: &str) -> Result<Vec<u8>, String> {
        Err("there is no folder to read it from".to_owned())
    }
}

/// Parses the main file of `sources`, and adds to them what it includes.
pub fn parse(sources: &mut Sources, loader: &mut dyn Loader, report: &mut Report) -> Tree {
    let size = sources[FileId::MAIN].text().len();
    let mut walk = Walk {
        sources,
        loader,
        report,
        tree: Tree::default(),
        open: Vec::new(),
        size,
        attempts: 0,
        pictures: 0,
    };
    if size > SOURCE_LIMIT {
        walk.refuse(too_large(None));
    } else {
        walk.file(FileId::MAIN);
        walk.find_tags();
    }
    walk.tree
}

struct Walk<'a> {
    sources: &'a mut Sources,
    loader: &'a mut dyn Loader,
    report: &'a mut Report,
    tree: Tree,
    /// The files being read, outermost first.
    open: Vec<FileId>,
    size: usize,
    attempts: usize,
    pictures: usize,
}

impl Walk<'_> {
    fn file(&mut self, file: FileId) {
        self.open.push(file);
        for number in 1..=self.sources[file].line_count() {
            let tokens = &mut self.tree.tokens;
            line::parse(self.sources, file, number, tokens, self.report)
                .for_each(|it| self.take(it));
        }
        self.open.pop();
    }

    fn take(&mut self, mut statement: Statement) {
        match statement.kind {
            StatementKind::Include(path) => match self.load(path) {
                Ok(included) => return self.file(included),
                Err(problem) => {
                    self.refuse(*problem);
                    statement.kind = StatementKind::Broken;
                }
            },
            StatementKind::Sprite { directive, other: Some(path), .. }
                if directive.kind == DirectiveKind::Art =>
            {
                self.picture(path);
            }
            _ => {}
        }
        self.tree.statements.push(statement);
    }

    fn find_tags(&mut self) {
        let is_about_animations = |statement: &Statement| match statement.kind {
            StatementKind::Instruction(Instruction::Op(op), _) => op.byte == PLAY,
            StatementKind::Sprite { directive, .. } => directive.kind == DirectiveKind::Animation,
            _ => false,
        };
        if self.tree.statements.iter().any(is_about_animations) {
            for picture in &mut self.tree.pictures {
                let stem = picture.path.rsplit_once('.').map_or(&*picture.path, |(stem, _)| stem);
                let path = format!("{stem}.json");
                picture.json = self.loader.load(&path).ok().map(|bytes| (path, bytes));
            }
        }
    }

    fn picture(&mut self, span: Span) {
        // Each sheet belongs to one kind, so more sheets than kinds is an error.
        self.pictures += 1;
        if self.pictures > usize::from(MOST_KINDS) {
            return self.report.add(
                PAST_LIMIT
                    .at(span, "there are more sheets than sprites")
                    .help("give each sprite one"),
            );
        }
        let path = join(self.sources[span.file].name(), &self.sources[span]);
        match self.loader.load(&path) {
            Ok(bytes) => {
                self.tree.pictures.push(Picture { span, path, bytes: bytes.into(), json: None })
            }
            Err(cause) => self.report.add(
                BAD_ART
                    .at(span, format!("cannot read {}", quote(&self.sources[span])))
                    .note(cause)
                    .help("a path starts at the folder of the file that names it"),
            ),
        }
    }

    fn refuse(&mut self, problem: Diagnostic) {
        self.report.add(problem);
        self.tree.incomplete = true;
    }

    fn load(&mut self, span: Span) -> Result<FileId, Box<Diagnostic>> {
        let path = join(self.sources[span.file].name(), &self.sources[span]);
        self.attempts += 1;
        if self.open.len() > INCLUDE_DEPTH_LIMIT || self.attempts > INCLUDE_LIMIT {
            let message = format!(
                "a script may have {INCLUDE_LIMIT} includes, nested {INCLUDE_DEPTH_LIMIT} deep"
            );
            return Err(PAST_LIMIT
                .at(span, message)
                .help("look for a file that includes itself")
                .into());
        }
        if self.size > SOURCE_LIMIT {
            return Err(too_large(Some(span)).into());
        }
        let names = || self.open.iter().map(|&file| self.sources[file].name());
        if let Some(first) = names().position(|name| parts(name) == parts(&path)) {
            let cycle: Vec<&str> = names().skip(first).chain([path.as_str()]).collect();
            let problem =
                BAD_INCLUDE.at(span, format!("{} includes itself", quote(&self.sources[span])));
            return Err(problem
                .note(format!("the cycle is {}", cycle.join(" -> ")))
                .help("remove this line")
                .into());
        }
        let bytes = self.loader.load(&path);
        let text = bytes
            .and_then(|bytes| decode(&bytes).map_err(|cause| cause.to_string()))
            .map_err(|cause| {
                BAD_INCLUDE
                    .at(span, format!("cannot include {}", quote(&self.sources[span])))
                    .note(cause)
                    .help("a path starts at the folder of the file that includes it")
            })?;
        self.size += text.len();
        if self.size > SOURCE_LIMIT {
            return Err(too_large(Some(span)).into());
        }
        Ok(self.sources.add(path, text))
    }
}

fn too_large(span: Option<Span>) -> Diagnostic {
    PAST_LIMIT.at(span, format!("a script and its includes may have {SOURCE_LIMIT} bytes"))
}

fn join(including: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    if path.starts_with('/') || path.get(1..3) == Some(":/") {
        return path;
    }
    let folder = including.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    format!("{}{path}", &including[..folder])
}

/// A path without its `.` and `..`, to tell whether two name one file.
fn parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts
}
