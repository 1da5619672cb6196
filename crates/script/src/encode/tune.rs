//! `.tune`, which sets constants of the game's code.

use super::Encoder;
use crate::codes::{
    BAD_VALUE, DUPLICATE_OPERAND, MISSING_OPERAND, OVERWRITES_PATCH, PAST_TABLE, TUNES_EDITED_CODE,
    UNKNOWN_OWNER,
};
use crate::diagnostic::quote;
use crate::syntax::{Arguments, StatementKind};
use crate::{Span, owners_in_script};
use faxsprite_engine::data::{Tables, annex};
use faxsprite_engine::tuning::{self, OWNERS, Owner, Refusal, Tunable, Unit, Value};
use faxsprite_rom::code::{Edits, Routine};

struct Setting {
    tunable: &'static Tunable,
    value: Value,
    span: Span,
}

impl Encoder<'_> {
    /// Sets all of a file's constants together, since some are computed from others.
    pub(super) fn tune_all(&mut self) {
        let mut settings = Vec::new();
        for statement in &self.tree.statements {
            if let StatementKind::Tune { owner, ref arguments } = statement.kind {
                self.read_line(statement.span, owner, arguments, &mut settings);
            }
        }
        if settings.is_empty() {
            return;
        }
        let base = self.options.base.cloned().unwrap_or_else(Tables::blank);
        let mut tuned = base.clone();
        // A constant can name a kind that this file makes.
        let ends = self.module.world.kinds.iter().map(|kind| kind.id + 1);
        tuned.write(annex::HEADER.address, &annex::MARK);
        tuned.write(annex::LOOK_IDS.address, &[0, ends.fold(base.kind_count(), u8::max)]);
        let values = Vec::from_iter(settings.iter().map(|it| (it.tunable, it.value.clone())));
        for refusal in tuning::apply(&mut tuned, &values).err().unwrap_or_default() {
            let setting = settings.iter().find(|setting| setting.tunable == refusal.tunable);
            self.refuse(setting.map(|setting| setting.span), &refusal, &base);
        }
        self.mind_patches(&settings, &base, &tuned);
        self.module.tuned = settings.len();
        self.module.world.moves_art |= self.options.game.is_some()
            && settings.iter().any(|it| it.tunable.unit() == Unit::Sprite)
            && base.look_ids().any(|id| base.has_own_art(id));
        for Setting { tunable, span, .. } in settings {
            let bytes = tunable.addresses().into_iter().map(|at| (at, (tuned.at(at), span)));
            self.module.stats.extend(bytes);
        }
    }

    fn read_line(
        &mut self,
        line: Span,
        owner: Span,
        arguments: &Arguments,
        all: &mut Vec<Setting>,
    ) {
        let Some(owner) = Owner::named(&self.sources[owner]) else {
            return self.report_unknown_owner(owner);
        };
        if arguments.list.is_empty() && !arguments.faulty {
            let example =
                format!("write `.tune {} {}=VALUE`, say", owner.name, owner.tunables[0].name);
            self.report.add(MISSING_OPERAND.at(line, "this `.tune` sets nothing").help(example));
        }
        for argument in &arguments.list {
            let (span, Some(tunable)) = (argument.value, owner.tunable(argument.name)) else {
                continue;
            };
            if let Some(first) = all.iter().find(|setting| setting.tunable == tunable) {
                let message = format!("`{}` of {} is given twice", tunable.name, owner.name);
                let problem = DUPLICATE_OPERAND.at(span, message).help("remove one");
                self.report.add(problem.related(first.span, "only the first counts"));
            } else if let Some(value) = self.tuned_value(tunable, span) {
                all.push(Setting { tunable, value, span });
            }
        }
    }

    fn tuned_value(&mut self, tunable: &Tunable, span: Span) -> Option<Value> {
        let (text, is_sprite) = (&self.sources[span], tunable.unit() == Unit::Sprite);
        if let Some(value) = Value::from_bytes_word(text) {
            if let Value::Bytes(bytes) = &value
                && let Some(length) = tunable.overruns(bytes)
            {
                let message = format!("`{}` picks one of only {length}", tunable.name);
                self.report.add(
                    PAST_TABLE
                        .at(span, message)
                        .note("the console would take the rest from other data")
                        .help(format!("give a number from 0 to {}", length - 1)),
                );
            }
            return Some(value);
        }
        if is_sprite {
            let id = self.sprite(span, false)?;
            let now = self.options.base.map(|base| tunable.read(base));
            let is_new = self.module.world.kinds.iter().any(|kind| kind.id == id);
            let exists = is_new || self.options.name_of(id).is_some();
            if !exists && now != Some(Value::Number(id.into())) {
                let problem = BAD_VALUE.at(span, format!("this game has no sprite {id}"));
                self.report.add(problem.help("give one that `faxsprite list sprites` shows"));
            }
            return Some(Value::Number(id.into()));
        }
        let number = self.evaluate(span)?.number;
        // In binary, `0.1 * 15` just misses 1.5.
        let nearest = (number * 256.0).round() / 256.0;
        Some(Value::Number(if (number - nearest).abs() < 1e-9 { nearest } else { number }))
    }

    fn refuse(&mut self, span: Option<Span>, refusal: &Refusal, base: &Tables) {
        let tunable = refusal.tunable;
        let help = match refusal.because_of {
            Some(other) => format!("take that, or tune `{}` as well", other.name),
            None => format!("it takes {}", tunable.allowed(base)),
        };
        self.report.add(BAD_VALUE.at(span, refusal.to_string()).help(help));
    }

    fn mind_patches(&mut self, settings: &[Setting], base: &Tables, tuned: &Tables) {
        if !tuning::holds_code(base) {
            return;
        }
        let (displaced, edits) = (tuning::displaced(base), Edits::of(base));
        for &Setting { tunable, span, .. } in settings.iter().filter(|it| it.tunable.usa.is_some())
        {
            let changed = tunable.addresses().into_iter().filter(|&at| base.at(at) != tuned.at(at));
            for address in changed {
                let routine = Routine::at(address).map_or("the game", |routine| routine.name);
                let is_gone = displaced.iter().any(|it| it.addresses().contains(&address));
                if is_gone && !self.options.overwrite {
                    let message = format!(
                        "this ROM has other code at ${address:04X}, where `{}` was",
                        tunable.name
                    );
                    let problem = OVERWRITES_PATCH.at(span, message);
                    let cause = format!(
                        "a patch has rewritten that part of {routine}, or this is another release"
                    );
                    self.report
                        .add(problem.note(cause).help("remove this, or build without that patch"));
                } else if edits.touch(address..address + 1) {
                    let message = format!(
                        "this ROM's code for {routine} is edited, and may not use ${address:04X} as the game does"
                    );
                    self.report.add(
                        TUNES_EDITED_CODE
                            .at(span, message)
                            .help("run it, and see that it has the effect"),
                    );
                }
            }
        }
    }

    fn report_unknown_owner(&mut self, span: Span) {
        let typed = &self.sources[span];
        let problem = UNKNOWN_OWNER.at(span, format!("{} has no constants", quote(typed)));
        let problem = problem.help("`faxsprite list tunables` shows the names that do");
        let sprite = self.options.sprite(typed);
        let used = sprite.zip(self.options.base).map(|(id, base)| owners_in_script(base, id));
        self.report.add(match (sprite, used.as_deref()) {
            (None, _) => problem.suggest(typed, OWNERS.iter().map(|owner| owner.name)),
            (_, None) => problem,
            (_, Some([])) => problem.help("its numbers are in its script, which `faxsprite extract --sprite` writes out"),
            (_, Some([owner, ..])) => problem.help(format!(
                "write `.tune {}`: its script runs that behaviour, and all that do share the constants",
                owner.name
            )),
        });
    }
}
