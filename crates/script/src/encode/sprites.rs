//! The directives that name a sprite: its entrypoint, stats and hitbox.

use super::number::whole_number;
use super::{Encoder, Entry, Start};
use crate::Span;
use crate::codes::{
    BAD_VALUE, DUPLICATE_ENTRYPOINT, DUPLICATE_OPERAND, IGNORED_ENTRYPOINT, MISSING_ENTRYPOINT,
    MISSING_OPERAND, UNKNOWN_SPRITE,
};
use crate::diagnostic::quote;
use crate::language::{Directive, DirectiveKind};
use crate::syntax::{Argument, Arguments};
use faxsprite_engine::data::{SPRITE_KINDS, tables};
use faxsprite_engine::ram::layout::NONE;

impl Encoder<'_> {
    pub(super) fn sprite_directive(
        &mut self,
        line: Span,
        directive: &Directive,
        sprite: Span,
        arguments: &Arguments,
    ) {
        let Some(id) = self.sprite(sprite, directive.kind == DirectiveKind::Entrypoint) else {
            return;
        };
        let needed: &[&str] = match directive.kind {
            DirectiveKind::Entrypoint => return self.entrypoint(line, id, arguments),
            DirectiveKind::Hitbox => {
                self.hitbox(line, id, arguments);
                &["width", "height"]
            }
            _ => {
                arguments.list.iter().for_each(|argument| self.stat(id, argument));
                &[]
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
                let id = self.options.sprite_named(text);
                if id.is_none() && self.should_report_missing_names() {
                    self.report.add(
                        UNKNOWN_SPRITE
                            .at(span, format!("no sprite is named {}", quote(text)))
                            .help("give a number from 0 to 100, or a name that `faxsprite list sprites` shows")
                            .suggest(text, self.options.named_sprites().map(|(_, name)| name)),
                    );
                }
                return id;
            }
        };
        let id = u8::try_from(number).ok().filter(|&id| id < SPRITE_KINDS);
        if id.is_none() {
            let code = if is_entrypoint { IGNORED_ENTRYPOINT } else { UNKNOWN_SPRITE };
            let problem = code.at(span, format!("there is no sprite {number}"));
            self.report
                .add(problem.note("the line has no effect").help("give a number from 0 to 100"));
        }
        id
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
        self.report.add(
            MISSING_ENTRYPOINT.at(None, message).note("a whole file replaces the scripts of all 101 sprites").help(
                format!("add `.entrypoint {}` above a script, or use --partial to leave the other sprites as they are", missing[0]),
            ),
        );
    }

    fn stat(&mut self, id: u8, &Argument { name, value: span }: &Argument) {
        let table = match name {
            "health" => tables::FULL_HEALTHS,
            "damage" => tables::DAMAGES,
            "experience" => tables::EXPERIENCE_REWARDS,
            _ => tables::DROPS,
        };
        if u16::from(id) >= table.len {
            return self.report.add(
                BAD_VALUE
                    .at(span, format!("{} cannot have `{name}`", self.options.describe(id)))
                    .note("the game's table ends before it, so this would change sprite 0 in the next table")
                    .help("remove it"),
            );
        }
        let value = if table != tables::DROPS {
            self.within(span, 0, 255, &format!("a sprite's {name}")).map(|(value, _)| value)
        } else if self.sources[span].eq_ignore_ascii_case("none") {
            Some(NONE.into())
        } else {
            self.within(span, 0, i64::from(tables::DROP_VALUES.len) - 1, "a drop")
                .map(|(value, _)| value)
        };
        if let Some(value) = value {
            self.set(table.address + u16::from(id), value, span);
        }
    }

    fn hitbox(&mut self, line: Span, id: u8, arguments: &Arguments) {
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
            let first = table.address + u16::from(id) * values.len() as u16;
            (first..).zip(values).for_each(|(address, &value)| self.set(address, value, line));
        }
    }

    fn set(&mut self, address: u16, value: i64, span: Span) {
        let &mut (_, first) = self.module.stats.entry(address).or_insert((value as u8, span));
        if first != span {
            let problem = DUPLICATE_OPERAND.at(span, "this is given twice for one sprite");
            self.report.add(problem.help("remove one").related(first, "only the first counts"));
        }
    }
}
