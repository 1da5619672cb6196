//! The directives that name a sprite: its entrypoint, stats and hitbox.

use super::number::whole_number;
use super::{Encoder, Entry, Start};
use crate::codes::{
    DUPLICATE_ENTRYPOINT, IGNORED_ENTRYPOINT, MISSING_ENTRYPOINT, MISSING_OPERAND, UNKNOWN_SPRITE,
};
use crate::diagnostic::Hint;
use crate::diagnostic::quote;
use crate::language::{Directive, DirectiveKind};
use crate::syntax::Arguments;
use crate::{Options, Span};
use faxsprite_engine::data::tables;
use faxsprite_engine::names::same_name;

impl Encoder<'_> {
    pub(super) fn sprite_directive(
        &mut self,
        line: Span,
        directive: &Directive,
        sprite: Span,
        other: Option<Span>,
        arguments: &Arguments,
    ) {
        let Some(id) = self.sprite(sprite, directive.kind == DirectiveKind::Entrypoint) else {
            return;
        };
        let other = other.unwrap_or(line);
        let needed: &[&str] = match directive.kind {
            DirectiveKind::Entrypoint => return self.entrypoint(line, id, arguments),
            DirectiveKind::Remove => {
                return self.remove(line, other, id, arguments).unwrap_or_default();
            }
            DirectiveKind::Art => return self.art(line, other, id, arguments).unwrap_or_default(),
            DirectiveKind::Animation => {
                return self.animation(line, other, id, arguments).unwrap_or_default();
            }
            DirectiveKind::Place => {
                self.place(line, other, id, arguments);
                &["x", "y"]
            }
            DirectiveKind::Hitbox => {
                self.hitbox(line, id, arguments);
                &["width", "height"]
            }
            kind => {
                let stats = arguments.list.iter().filter(|it| !matches!(it.name, "like" | "name"));
                stats.for_each(|argument| self.stat(id, argument));
                if kind == DirectiveKind::Sprite { &["like"] } else { &[] }
            }
        };
        let lacks =
            arguments.list.is_empty() || needed.iter().any(|name| arguments.get(name).is_none());
        if lacks && !arguments.faulty {
            let problem =
                MISSING_OPERAND.at(line, format!("this `{}` is incomplete", directive.name));
            self.report.add(problem.help(format!("write `{}`", directive.usage)));
        }
    }

    pub(super) fn sprite(&mut self, span: Span, is_entrypoint: bool) -> Option<u8> {
        let text = &self.sources[span];
        let number = match whole_number(text) {
            Some(number) => number,
            None if self.constants.contains_key(text) => self.integer(span)?,
            None => {
                let id = self.sprite_named(text);
                if id.is_none() && self.should_report_missing_names() {
                    let new_names = self.module.world.kinds.iter().map(|kind| kind.name.as_str());
                    self.report.add(
                        UNKNOWN_SPRITE
                            .at(span, format!("no sprite is named {}", quote(text)))
                            .help("give a number from 0 to 100, or a name that `faxsprite list sprites` shows")
                            .suggest(text, new_names.chain(self.options.named_sprites().map(|(_, name)| name))),
                    );
                }
                return id;
            }
        };
        let id = u8::try_from(number).ok().filter(|&id| self.has_kind(id));
        if id.is_none() {
            let message = format!("there is no sprite {number}");
            let problem = match is_entrypoint {
                true => IGNORED_ENTRYPOINT.at(span, message).note("the line has no effect"),
                false => UNKNOWN_SPRITE.at(span, message),
            };
            self.report.add(problem.help("give a number from 0 to 100"));
        }
        id
    }

    fn sprite_named(&mut self, name: &str) -> Option<u8> {
        let world = &mut self.module.world;
        if let Some(kind) = world.kinds.iter().find(|kind| same_name(&kind.name, name)) {
            return Some(kind.id);
        }
        Options { other_game: None, ..*self.options }
            .sprite_named(name)
            .or_else(|| self.options.sprite_named(name).inspect(|_| world.is_for_other_game = true))
    }

    fn entrypoint(&mut self, span: Span, id: u8, arguments: &Arguments) {
        if let Some(first) = self.module.entries.get(&id) {
            return self.report.add(
                DUPLICATE_ENTRYPOINT
                    .at(span, format!("{} has two entrypoints", self.options.describe(id)))
                    .note("it starts at the first, and never here")
                    .help("remove one")
                    .related(first.span, "the first is here"),
            );
        }
        let address =
            arguments.get("address").and_then(|text| self.within(text, 0, 0xFFFF, "an address"));
        let start = address.map_or(Start::Item(self.module.items.len()), |(address, _)| {
            Start::Address(address as u16)
        });
        self.module.entries.insert(id, Entry { span, start });
    }

    pub(super) fn report_missing_entries(&mut self, missing: &[u8]) {
        const LISTED: usize = 8;
        if self.options.partial {
            if self.module.entries.is_empty()
                && self.module.stats.is_empty()
                && self.module.animations.is_empty()
                && self.module.world.is_empty()
                && !self.report.has_errors()
            {
                let problem =
                    MISSING_ENTRYPOINT.at(None, "the file names no sprite, so it changes nothing");
                self.report.add(problem.help("start a script with `.entrypoint SPRITE`"));
            }
            return;
        }
        let message = match missing {
            [] => return,
            [id] => format!("{} has no entrypoint", self.options.describe(*id)),
            _ => {
                let first: Vec<String> = missing.iter().take(LISTED).map(u8::to_string).collect();
                let more = if missing.len() > LISTED { ", ..." } else { "" };
                format!("{} sprites have no entrypoint: {}{more}", missing.len(), first.join(", "))
            }
        };
        let problem = MISSING_ENTRYPOINT
            .at(None, message)
            .note("unless it is partial, a file replaces the scripts of all 101 sprites")
            .help(format!("add `.entrypoint {}` above a script", missing[0]));
        self.report.add(problem.hint(Hint::Partial));
    }

    fn hitbox(&mut self, line: Span, id: u8, arguments: &Arguments) {
        self.module.world.with_stats.insert(id);
        let mut read = |name, low| {
            let (value, _) =
                self.within(arguments.get(name)?, low, 255, &format!("a hitbox's `{name}`"))?;
            Some(value)
        };
        let body = [("x", -128), ("y", -128), ("width", 0), ("height", 0)]
            .map(|(name, low)| read(name, low).unwrap_or(0));
        let [x, y, width, height] = body;
        let far_side = |offset: i64, length: i64| (i64::from(offset as i8) + length).clamp(0, 255);
        let target = [("target_width", far_side(x, width)), ("target_height", far_side(y, height))]
            .map(|(name, default)| read(name, 0).unwrap_or(default));
        for (table, values) in
            [(tables::BODY_BOXES, &body[..]), (tables::TARGET_SIZES, &target[..])]
        {
            let Some(first) = table.entry_of(id) else { continue };
            (first..).zip(values).for_each(|(address, &value)| self.set(address, value, line));
        }
    }
}
