//! Reads `.animation`, and the tags of the Aseprite JSON beside a sheet.

use super::{Encoder, Start};
use crate::Span;
use crate::aseprite::{self, Tag};
use crate::codes::{BAD_ART, BAD_VALUE, MISSING_OPERAND, NO_SUCH_ANIMATION, PAST_LIMIT};
use crate::diagnostic::quote;
use crate::encode::whole_number;
use crate::language::{DirectiveKind, Instruction};
use crate::syntax::{Arguments, StatementKind};
use crate::text::is_blank;
use faxsprite_engine::data::annex::MOST_POSES;
use faxsprite_engine::data::sequences::{MOST_STEPS, Sequence};
use faxsprite_engine::isa::PLAY;
use std::collections::BTreeMap;

/// The name of animation 0, which plays during a knock-back.
pub const HURT: &str = "hurt";
const USUAL_FRAMES: u8 = 8;

/// One of a kind's animations.
pub struct Animation {
    /// Its line, or the path of the sheet whose tag it is.
    pub span: Span,
    pub id: u8,
    pub sequence: Sequence,
}

/// What a first pass learns about animations, before their lines are encoded.
#[derive(Default)]
pub(super) struct Names {
    /// The number of each name. All kinds share them, so one routine can play `attack` for several.
    pub numbers: BTreeMap<String, u8>,
    /// By the path of each sheet that has a JSON: its number of cells and its tags, or what is wrong.
    sheets: BTreeMap<Span, Result<(usize, Vec<Tag>), String>>,
    /// The lines that take their poses from a tag: the span, kind, name, and whether it runs once.
    from_tags: Vec<(Span, u8, String, bool)>,
}

fn plain(name: &str) -> String {
    name.trim().replace([' ', '_'], "-").to_lowercase()
}

impl Encoder<'_> {
    pub(super) fn name_animations(&mut self) {
        let described =
            self.tree.pictures.iter().filter_map(|it| Some((it.span, it.json.as_ref()?)));
        self.animations.sheets =
            described.map(|(span, (_, json))| (span, aseprite::read(json))).collect();
        let written = self.tree.statements.iter().filter_map(|statement| match statement.kind {
            StatementKind::Sprite { directive, other: Some(name), .. }
                if directive.kind == DirectiveKind::Animation =>
            {
                Some(&self.sources[name])
            }
            _ => None,
        });
        let tags = self.animations.sheets.values().flatten().flat_map(|(_, tags)| tags);
        let names = Vec::from_iter(written.chain(tags.map(|tag| tag.name.as_str())).map(plain));
        let as_number =
            |name: &str| u8::try_from(whole_number(name)?).ok().filter(|&it| it < u8::MAX);
        let taken = Vec::from_iter(names.iter().filter_map(|name| as_number(name)));
        let mut free = (1..u8::MAX).filter(|number| !taken.contains(number));
        let numbers = &mut self.animations.numbers;
        for name in names {
            if !numbers.contains_key(&name) {
                let number =
                    if name == HURT { Some(0) } else { as_number(&name).or_else(|| free.next()) };
                numbers.extend(number.map(|number| (name, number)));
            }
        }
    }

    pub(super) fn animation_named(&mut self, span: Span) -> Option<u8> {
        let (text, numbers) = (&self.sources[span], &self.animations.numbers);
        let known = numbers.get(&plain(text)).copied();
        let number = known.or_else(|| u8::try_from(whole_number(text)?).ok());
        if number.is_none() && self.should_report_missing_names() {
            self.report.add(
                NO_SUCH_ANIMATION
                    .at(span, format!("no animation is named {}", quote(text)))
                    .help("write `.animation SPRITE NAME poses=0,1`, or give a tag of that name to the Aseprite JSON beside its sheet")
                    .suggest(text, numbers.keys().map(String::as_str)),
            );
        }
        number
    }

    pub(super) fn animation(
        &mut self,
        span: Span,
        name: Span,
        id: u8,
        arguments: &Arguments,
    ) -> Option<()> {
        let (name, loops) = (plain(&self.sources[name]), arguments.get("once").is_none());
        let Some(&number) = self.animations.numbers.get(&name) else {
            self.report
                .add(PAST_LIMIT.at(span, "a file's animations can have 254 different names"));
            return None;
        };
        if let Some(first) =
            self.module.animations.iter().find(|it| (it.id, it.sequence.number) == (id, number))
        {
            self.report_twice(span, first.span);
            return None;
        }
        let poses =
            arguments.get("poses").map(|text| self.list(text, 0, MOST_POSES as i64 - 1, "a pose"));
        let ticks = arguments.get("ticks");
        let frames = ticks
            .map_or(Some(vec![USUAL_FRAMES]), |text| self.list(text, 1, 255, "a pose's frames"));
        let steps = match (poses, frames) {
            (None, _) if ticks.is_none() && !arguments.faulty => {
                self.animations.from_tags.push((span, id, name, !loops));
                Vec::new()
            }
            (None, _) if !arguments.faulty => {
                self.report.add(
                    MISSING_OPERAND
                        .at(span, "`ticks` needs `poses`")
                        .help("add them, as in `poses=0,1`"),
                );
                Vec::new()
            }
            (Some(Some(poses)), Some(frames))
                if frames.len() == 1 || frames.len() == poses.len() =>
            {
                poses.into_iter().zip(frames.into_iter().cycle()).map(<[u8; 2]>::from).collect()
            }
            (Some(Some(poses)), Some(frames)) => {
                let message = format!(
                    "there are {} poses, and {} numbers of frames",
                    poses.len(),
                    frames.len()
                );
                self.report.add(
                    BAD_VALUE.at(ticks, message).help("give one number for all, or one for each"),
                );
                Vec::new()
            }
            _ => Vec::new(),
        };
        let sequence = Sequence { number, steps, loops, is_hurt: number == 0 };
        self.module.animations.push(Animation { span, id, sequence });
        Some(())
    }

    /// Values with commas between them. Two plain numbers with a dash are a range, in either order.
    fn list(&mut self, all: Span, low: i64, high: i64, what: &str) -> Option<Vec<u8>> {
        let (text, mut start, mut values) = (&self.sources[all], 0, Vec::new());
        for part in text.split(',') {
            let first = start + part.len() - part.trim_start_matches(is_blank).len();
            let span = all.part(first..first + part.trim_matches(is_blank).len());
            let is_plain = |text: &str| text.trim_matches(is_blank).parse::<u32>().is_ok();
            match self.sources[span].split_once('-') {
                Some((from, to)) if is_plain(from) && is_plain(to) => {
                    let ends = [0..from.len(), from.len() + 1..from.len() + 1 + to.len()];
                    let [from, to] = ends.map(|end| self.within(span.part(end), low, high, what));
                    let (from, to) = (from?.0 as u8, to?.0 as u8);
                    match from <= to {
                        true => values.extend(from..=to),
                        false => values.extend((to..=from).rev()),
                    }
                }
                _ => values.push(self.within(span, low, high, what)?.0 as u8),
            }
            start += part.len() + 1;
        }
        Some(values)
    }

    /// Gives the tags of a sheet to a kind that has an `.animation` or a `Play`. Others keep their
    /// model's animation, though `export` writes such a JSON beside every sheet.
    pub(super) fn settle_animations(&mut self) {
        for index in 0..self.module.world.arts.len() {
            let (id, path) = (self.module.world.arts[index].id, self.module.world.arts[index].path);
            match self.animations.sheets.remove(&path).filter(|_| self.is_animated(id)) {
                Some(Ok((cells, tags))) => {
                    self.module.world.arts[index].poses.get_or_insert(cells);
                    tags.into_iter().for_each(|tag| self.take_tag(path, id, tag));
                }
                Some(Err(cause)) => {
                    self.animations.from_tags.retain(|line| line.1 != id);
                    let problem =
                        BAD_ART.at(path, "cannot read the JSON beside this sheet").note(cause);
                    self.report.add(problem.help("export it from Aseprite as a horizontal strip with tags, and do not trim the cells"));
                }
                None => {}
            }
        }
        for (span, _, name, _) in std::mem::take(&mut self.animations.from_tags) {
            let message = format!(
                "this gives no poses, and no JSON beside its sheet has a tag {}",
                quote(&name)
            );
            self.report.add(MISSING_OPERAND.at(span, message).help("add them, as in `poses=0,1`"));
        }
        let names = self.animations.numbers.iter().map(|(name, &number)| (number, name.clone()));
        self.module.animation_names = names.collect();
        // A kind starts with its first animation, so `hurt` goes last.
        self.module.animations.sort_by_key(|it| (it.id, it.sequence.is_hurt));
        for own in self.module.animations.chunk_by(|one, other| one.id == other.id) {
            let (who, last) = (self.options.describe(own[0].id), &own[own.len() - 1]);
            let steps: usize = own.iter().map(|it| it.sequence.steps.len()).sum();
            if steps > MOST_STEPS {
                let message = format!(
                    "the animations of {who} have {steps} steps, and can have {MOST_STEPS}"
                );
                self.report.add(
                    PAST_LIMIT
                        .at(last.span, message)
                        .help("show a pose for longer in place of listing it again"),
                );
            } else if own[0].sequence.is_hurt {
                let problem = NO_SUCH_ANIMATION
                    .at(last.span, format!("{who} has nothing to show while it is not hurt"));
                self.report.add(
                    problem
                        .note("a kind that has animations shows only those")
                        .help("give it another"),
                );
            }
        }
    }

    fn is_animated(&self, id: u8) -> bool {
        let module = &self.module;
        let plays = |index: usize| matches!(module.items[index].instruction, Some(Instruction::Op(op)) if op.byte == PLAY);
        module.animations.iter().any(|it| it.id == id)
            || matches!(module.entries.get(&id).map(|entry| entry.start),
                Some(Start::Item(first)) if module.reached_from(first, |_| true).any(plays))
    }

    fn take_tag(&mut self, span: Span, id: u8, Tag { name, steps, loops }: Tag) {
        let name = plain(&name);
        let Some(&number) = self.animations.numbers.get(&name) else { return };
        let sequence = Sequence { number, steps, loops, is_hurt: number == 0 };
        let asked = self
            .animations
            .from_tags
            .extract_if(.., |line| (line.1, &line.2) == (id, &name))
            .last();
        let written = self
            .module
            .animations
            .iter_mut()
            .find(|it| (it.id, it.sequence.number) == (id, number));
        match (written, asked) {
            (Some(line), Some((.., is_once))) => {
                line.sequence = Sequence { loops: loops && !is_once, ..sequence }
            }
            (Some(_), None) => {}
            (None, _) => self.module.animations.push(Animation { span, id, sequence }),
        }
    }
}
