//! The set-up and the changes to memory, in words.

use super::Workbench;
use super::starters::{Starter, own_starters, starters};
use faxsprite_engine::ram::layout::{HERO_X, HERO_Y, ID, NONE, X, Y};
use faxsprite_engine::{Event, Slot};
use faxsprite_play::{Change, Edit, SpriteSetup, event_sprite};

impl Workbench {
    /// One of the start's `sprites`, as the list of changes has it.
    pub fn describe_added(&self, index: usize) -> String {
        let start = &self.player.recording().start;
        let SpriteSetup { name, x, y, slot, .. } = &start.sprites[index];
        let own = |slot| own_starters(start, self.game()).into_iter().find(|it| it.slot == slot);
        let removed = slot.and_then(own).map(|it| format!(", in place of the removed {}", it.name));
        format!("{name} at {x}, {y}{}", removed.unwrap_or_default())
    }

    /// Edits that were made together, as the list of changes has them.
    pub fn describe_edits(&self, edits: &[Edit]) -> String {
        let plain = || Vec::from_iter(edits.iter().map(|it| it.change.to_string())).join(", ");
        let changes = Vec::from_iter(edits.iter().map(|it| &it.change));
        let [&Change::Write(first, value), ..] = changes[..] else { return plain() };
        let slot = super::refit::column_of(first).map(|(_, slot)| slot);
        if let Some(Starter { name, at: (x, y), .. }) = self.removed_by(&edits[0]) {
            return format!("{name} at {x}, {y} is removed");
        }
        let who = match slot {
            Some(slot) => self.name_at(slot, edits[0].shows_at()),
            None => (first == HERO_X).then(|| "the hero".into()),
        };
        let place = slot.map_or((HERO_X, HERO_Y), |slot| (X.of(slot), Y.of(slot)));
        match (who, &changes[1..]) {
            (Some(who), &[&Change::Write(second, y)]) if (first, second) == place => {
                format!("{who} is moved to {value}, {y}")
            }
            (Some(who), _) => format!("{who}: {}", plain()),
            (None, _) => plain(),
        }
    }

    /// What an exported ROM lacks of that, and how to have it there.
    pub(super) fn advice_on_changes(&self) -> Option<String> {
        let (recording, screen) = (self.player.recording(), self.player.run().start().screen());
        let (start, edits) = (&recording.start, &recording.edits);
        if start.sprites.is_empty() && edits.is_empty() {
            return None;
        }
        let mut advice =
            vec!["What the Changes tab lists is in no exported ROM or patch.".to_owned()];
        let own = own_starters(start, self.game());
        let is_replaced = |it: &Starter| start.sprites.iter().any(|new| new.slot == Some(it.slot));
        let removed = edits.iter().filter_map(|edit| self.removed_by(edit));
        // A saved moment has its sprites wherever they had got to.
        for sprite in
            removed.chain(own.into_iter().filter(is_replaced)).filter(|_| start.ram.is_none())
        {
            let name = &sprite.name;
            advice.push(match self.line_that_places(screen, &sprite) {
                Some(line) => {
                    let line = self.name_of(line.place(self.documents()[line.document].text()));
                    format!("To leave {name} out, delete its .place at {line}.")
                }
                None => format!("To leave {name} out, write: {}", self.removal(screen, &sprite)),
            });
        }
        let is_drag = |edit: &Edit| matches!(edit.change, Change::Write(byte, _) if Slot::all().any(|it| X.of(it) == byte));
        if !start.sprites.is_empty() || edits.iter().any(is_drag) {
            advice.insert(
                1,
                "For a sprite that you added or dragged, use Keep here in the script.".into(),
            );
        }
        Some(advice.join(" "))
    }

    /// The sprite that an edit takes out of the set-up.
    fn removed_by(&self, edit: &Edit) -> Option<Starter> {
        let is_removal = |slot: &Slot| *edit == Edit::new(0, Change::Write(ID.of(*slot), NONE));
        let slot = Slot::all().find(is_removal).filter(|_| self.has_set_up())?;
        starters(&self.player.recording().start, self.game()).into_iter().find(|it| it.slot == slot)
    }

    /// The sprite in a slot at some frame, if the start or an event has named it since the hero
    /// came to its screen.
    fn name_at(&self, slot: Slot, frame: u32) -> Option<String> {
        let run = self.player.run();
        let arrival = run.history().entries(frame).last().map(|entry| entry.0);
        let mut events = run.history().events_in(arrival.unwrap_or(0), frame).iter().rev();
        let named = events.find_map(|logged| match logged.event {
            Event::SpriteDied { slot: its, .. } if its == slot => Some(None),
            event => event_sprite(event).filter(|it| it.0 == slot).map(|(_, id)| Some(id)),
        });
        let first = run.start().sprite(slot).filter(|_| arrival.is_none() && self.has_set_up());
        let id =
            named.unwrap_or(first.map(|it| it.id)).filter(|_| frame <= run.history().frames())?;
        Some(format!("{} (slot {slot})", self.game().sprite_name(id)))
    }
}
