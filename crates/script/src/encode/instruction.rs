//! The bytes of an instruction.

use super::{Encoder, Item};
use crate::codes::{
    BAD_VALUE, MISSING_OPERAND, NOTHING_FOLLOWS, TARGET_WITHOUT_AT, UNDEFINED_CONSTANT,
    UNDEFINED_LABEL, VALUE_WRAPS,
};
use crate::diagnostic::{closest, quote};
use crate::language::{CONSTANTS, Constant, Instruction, speed_for};
use crate::syntax::Arguments;
use crate::{Span, SymbolKind};
use faxsprite_engine::isa::{Kind, LAUNCH, Operand};
use faxsprite_engine::names::same_name;

impl Encoder<'_> {
    pub(super) fn instruction(
        &mut self,
        span: Span,
        instruction: Instruction,
        arguments: &Arguments,
    ) -> Item {
        let mut item = Item {
            instruction: Some(instruction),
            name: instruction.name_in(&self.sources[span]),
            bytes: instruction.opcode(),
            is_broken: arguments.faulty,
            ..Item::new(span)
        };
        let mut missing = Vec::new();
        let has_a_label = ["true", "false"].iter().any(|name| arguments.get(name).is_some());
        let mut operands = instruction.operands().iter();
        while let Some(operand) = operands.next() {
            let (offset, mut size) = (item.bytes.len(), operand.kind.size());
            let speed = speed_for(operand).and_then(|speed| arguments.get(speed.name));
            let text = speed.or(arguments.get(operand.name));
            let value = match (text, operand.kind) {
                (Some(text), _) if speed.is_some() => {
                    size = 2;
                    let replaced = [Some(operand), operands.next()];
                    let also = replaced.iter().flatten().find_map(|each| arguments.get(each.name));
                    self.speed(text, also)
                }
                (Some(text), Kind::Target) => self.target(text).map(|target| {
                    item.targets.push((offset, target));
                    0
                }),
                (Some(text), Kind::Text) => self.text(text),
                (Some(text), _) if self.is_misplaced(text, instruction, operand) => None,
                (Some(text), Kind::Sprite | Kind::Goal) => self.sprite(text, false).map(u16::from),
                (Some(text), Kind::Animation) => self.animation_named(text).map(u16::from),
                (Some(text), _) if self.is_unknown_constant(text, operand) => None,
                (Some(text), kind) if !kind.words().is_empty() => self.word(text, operand),
                (Some(text), kind) if let Some(steps) = kind.steps_in_one() => {
                    self.fraction(text, operand, steps.into())
                }
                (Some(text), _) => self.operand(text, operand),
                (None, kind) if kind.is_optional() => Some(0),
                (None, Kind::Target) if instruction.is_branch() && has_a_label => {
                    self.next_line(span).map(|next| {
                        item.targets.push((offset, next));
                        0
                    })
                }
                (None, _) => {
                    missing.push(format!("`{}`", operand.name));
                    None
                }
            };
            item.operands.extend(text.map(|text| (offset, text)));
            item.is_broken |= value.is_none();
            item.bytes.extend(&value.unwrap_or(0).to_le_bytes()[..size.into()]);
        }
        if !missing.is_empty() && !arguments.faulty {
            let mut message = format!("`{}` needs {}", item.name, missing.join(", "));
            if instruction.is_branch() {
                message = message.replace("`true`, `false`", "`true` or `false`");
            }
            let help = format!("write `{}`", instruction.usage_as(item.name));
            self.report.add(MISSING_OPERAND.at(span, message).help(help));
        }
        if !item.is_broken && matches!(instruction, Instruction::Op(op) if op.byte == LAUNCH) {
            self.check_launch(&item, arguments);
        }
        item
    }

    /// Reports a built-in constant meant for another kind of operand, and returns whether it was
    /// one. The opcodes and constants of Echoes of Eolis may be mixed, as that tool allows.
    fn is_misplaced(&mut self, span: Span, instruction: Instruction, operand: &Operand) -> bool {
        let text = &self.sources[span];
        let is_ours = matches!(instruction, Instruction::Op(op) if op.is_added());
        let is_misplaced = Constant::named(text).is_some_and(|constant| {
            constant.kind != operand.kind && (is_ours || constant.is_added())
        }) && operand.kind != Kind::Animation
            && !matches!(operand.kind, Kind::Sprite | Kind::Goal)
            && !self.constants.contains_key(text);
        if is_misplaced {
            let meant = CONSTANTS.iter().find(|constant| constant.kind == operand.kind);
            let help = meant
                .map_or("give a number".into(), |it| format!("give one such as `{}`", it.name));
            let message = format!("{} is no value for `{}`", quote(text), operand.name);
            self.report.add(BAD_VALUE.at(span, message).help(help));
        }
        is_misplaced
    }

    /// Whether it is a lone name that nothing defines, where the operand has constants of its own.
    fn is_unknown_constant(&mut self, span: Span, operand: &Operand) -> bool {
        let text = &self.sources[span];
        let own = CONSTANTS.iter().filter(|it| it.kind == operand.kind);
        let own = Vec::from_iter(own.map(|it| it.name.as_str()));
        let is_unknown = matches!(operand.kind, Kind::Field | Kind::Variable | Kind::Quests)
            && text.chars().all(|it| it.is_alphabetic() || it == '_')
            && Constant::named(text).is_none()
            && !self.constants.contains_key(text)
            && self.should_report_missing_names();
        if is_unknown {
            let problem = UNDEFINED_CONSTANT.at(span, format!("{} is not defined", quote(text)));
            let problem = problem.help(format!("give one of `{}`", own.join("`, `")));
            self.report.add(problem.suggest(text, own));
        }
        is_unknown
    }

    fn check_launch(&mut self, item: &Item, arguments: &Arguments) {
        let [.., speed, _, _, aim, homing] = item.bytes[..] else { return };
        if (aim != 0 || homing != 0) && speed as i8 <= 0 {
            let name = if aim != 0 { "aim" } else { "homing" };
            let problem =
                BAD_VALUE.at(arguments.get(name), format!("`{name}` needs a `speed` above 0"));
            self.report.add(problem.help("give one, such as `speed=2`"));
        }
    }

    /// An operand given as one of its kind's keywords, or as a number.
    fn word(&mut self, span: Span, operand: &Operand) -> Option<u16> {
        let (text, words) = (&self.sources[span], operand.kind.words());
        let is_name = text.starts_with(char::is_alphabetic)
            && text.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
        let first = text.split('-').next().unwrap_or(text);
        if !is_name || self.constants.contains_key(first) || Constant::named(first).is_some() {
            return self.operand(span, operand);
        }
        if let Some(&(_, value)) = words.iter().find(|(word, _)| same_name(word, text)) {
            return Some(value.into());
        }
        let words = Vec::from_iter(words.iter().map(|(word, _)| word.as_str()));
        self.report.add(
            BAD_VALUE
                .at(span, format!("`{}` cannot be {}", operand.name, quote(text)))
                .help(format!("give one of `{}`", words.join("`, `")))
                .suggest(text, words.iter().copied()),
        );
        None
    }

    /// A fixed-point operand in units of `1 / steps`, rounded to the nearest.
    fn fraction(&mut self, span: Span, operand: &Operand, steps: f64) -> Option<u16> {
        let number = self.evaluate(span)?.number;
        let (value, low) = ((number * steps).round(), f64::from(operand.kind.least()));
        let end = if operand.kind == Kind::Gravity { 256.0 } else { 128.0 };
        let (message, help) = if value == 0.0 && number != 0.0 {
            (format!("{number} rounds to 0"), format!("the least is `1/{steps}`"))
        } else if !(low..end).contains(&value) {
            let range = format!("from {} to below {}", low / steps, end / steps);
            (format!("`{}` cannot be {number}", operand.name), format!("give a value {range}"))
        } else {
            return Some(u16::from(value as i16 as u8));
        };
        self.report.add(BAD_VALUE.at(span, message).help(help));
        None
    }

    /// The item that a test falls through to when one of its labels is omitted.
    fn next_line(&mut self, span: Span) -> Option<usize> {
        let next = self.module.items.len() + 1;
        if next == self.item_count {
            let problem =
                NOTHING_FOLLOWS.at(span, "this test can fall through, and nothing follows");
            self.report
                .add(problem.help("give both `true` and `false`, or add the next instruction"));
        }
        (next < self.item_count).then_some(next)
    }

    pub(super) fn bytes(&mut self, span: Span, values: &[Span]) -> Item {
        let mut item = Item::new(span);
        for &text in values {
            let value = self.operand(text, &Operand { name: ".byte", kind: Kind::Amount, doc: "" });
            item.operands.push((item.bytes.len(), text));
            item.is_broken |= value.is_none();
            item.bytes.push(value.unwrap_or(0) as u8);
        }
        item
    }

    fn operand(&mut self, span: Span, operand: &Operand) -> Option<u16> {
        let value = self.integer(span)?;
        let high = (1 << (8 * operand.kind.size())) - 1;
        let low = i64::from(operand.kind.least());
        let kept = value & high;
        // A value that fits but is invalid is left to the lints, which also see `.byte`.
        if !(low.min(0)..=high).contains(&value) {
            let high = operand.kind.choices().map_or(high, |count| i64::from(count) - 1);
            let effect = match (operand.kind, kept) {
                (Kind::Duration, 0) => ", which means for ever",
                _ => "",
            };
            let help = match operand.kind {
                Kind::Duration if value > 0 => {
                    "repeat the instruction to go on for longer than 255 frames".to_owned()
                }
                Kind::SpeedFraction if value > 0 => {
                    "give the whole speed in pixels a frame, as in `speed=1.5`".to_owned()
                }
                _ => format!("give a value from {low} to {high}"),
            };
            self.report.add(
                VALUE_WRAPS
                    .at(
                        span,
                        format!(
                            "{value} does not fit `{}`, which holds {low} to {high}",
                            operand.name
                        ),
                    )
                    .note(format!("the console would see {kept}{effect}"))
                    .help(help),
            );
        }
        Some(kept as u16)
    }

    /// A speed in 1/256 pixel a frame. `also` is a conflicting `pixels` or `blocks` operand.
    fn speed(&mut self, span: Span, also: Option<Span>) -> Option<u16> {
        let pixels = self.evaluate(span)?.number;
        let speed = (pixels * 256.0).round();
        let problem = if let Some(also) = also {
            BAD_VALUE
                .at(also, "the speed is given in two ways")
                .help("keep `speed`, or `pixels` and `blocks`")
        } else if !(0.0..=f64::from(u16::MAX)).contains(&speed) {
            BAD_VALUE
                .at(span, format!("a speed is from 0 to below 256, not {pixels}"))
                .help("a sprite moves the way it faces; turn it with `Action ACTION_FLIP_X`, or back off with `Leap height=8 distance=-24`")
        } else if speed == 0.0 && pixels != 0.0 {
            BAD_VALUE
                .at(span, format!("a speed of {pixels} rounds to 0"))
                .help("the slowest is `1/256`")
        } else {
            return Some(speed as u16);
        };
        self.report.add(problem);
        None
    }

    fn target(&mut self, span: Span) -> Option<usize> {
        let text = &self.sources[span];
        // Echoes of Eolis drops the first character, whatever it is.
        let name = &text[text.chars().next()?.len_utf8()..];
        let Some(&(symbol, item)) = self.labels.get(name) else {
            if self.should_report_missing_names() {
                let meant = closest(text.trim_start_matches('@'), self.names_of(SymbolKind::Label));
                let help = meant.map_or_else(
                    || "a target is `@name`, and its label is a line with `@name:`".to_owned(),
                    |meant| format!("did you mean `@{meant}`?"),
                );
                let problem =
                    UNDEFINED_LABEL.at(span, format!("there is no label {}", quote(text)));
                self.report.add(problem.help(help));
            }
            return None;
        };
        self.symbols[symbol].references.push(Span { start: span.end - name.len(), ..span });
        if !text.starts_with('@') {
            let read_as = quote(&format!("@{name}"));
            let problem =
                TARGET_WITHOUT_AT.at(span, format!("{} is read as {read_as}", quote(text)));
            self.report.add(problem.help("start a target with `@`"));
        }
        if item == self.item_count {
            self.report.add(
                NOTHING_FOLLOWS
                    .at(self.symbols[symbol].definition, "no instruction follows this label")
                    .help("add one, such as `End`")
                    .related(span, "it is used here"),
            );
            return None;
        }
        Some(item)
    }
}
