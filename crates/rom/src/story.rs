//! Reads the dialogue scripts of bank 12, and the temples.

use crate::Rom;
use crate::decode::view::{END, Read, View};
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::data::ScreenId;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::{Action, Condition, Dialogue, Story, Temple, Ware};
use std::collections::HashMap;

const BANK: u8 = 12;
/// Far more than a dialogue has, unless it runs on through other data.
const MOST_ACTIONS: usize = 1000;
const MOST_WARES: usize = 85;
const TEMPLES: u8 = 8;

/// A dialogue as it is being read.
struct Reader<'a> {
    view: View<'a>,
    /// The table of each quest's bit.
    quests: Option<u16>,
    cursor: u16,
}

impl Rom {
    /// What its people give, sell and ask for, read as the retail code reads it. It has no
    /// dialogues if that code cannot be found.
    pub fn story(&self) -> Story {
        let (view, bank) = (self.view(BANK), self.bank(BANK));
        // Other releases have these routines a little earlier.
        let tables = bank[0x200..0x280].windows(8).find_map(|code| match *code {
            [0xBD, a, b, 0x85, _, 0xBD, c, d] => Some([[a, b], [c, d]].map(u16::from_le_bytes)),
            _ => None,
        });
        let quests = bank[..0x800].windows(6).find_map(|code| match *code {
            [0xAD, 0x2D, 0x04, 0x3D, low, high] => Some(u16::from_le_bytes([low, high])),
            _ => None,
        });
        let dialogues = tables.into_iter().flat_map(|[low, high]| {
            // One table follows the other.
            (0..low.abs_diff(high).min(END.into())).map(move |number| {
                let start =
                    view.byte(low, number).and_then(|it| Ok([it, view.byte(high, number)?]));
                // Its first byte is the portrait.
                let cursor = start.map_or(0, u16::from_le_bytes).wrapping_add(1);
                Reader { view, quests, cursor }.dialogue()
            })
        });
        let gold = |title| self.main_view().word(0xF765, title as u8).ok().filter(|_| title > 0);
        Story {
            dialogues: dialogues.collect(),
            temples: (0..TEMPLES).map_while(|number| self.temple(number).ok()).collect(),
            title_gold: std::array::from_fn(|title| gold(title).unwrap_or(0)),
        }
    }

    /// Original: bank 15, `$DD61`.
    fn temple(&self, number: u8) -> Read<Temple> {
        let view = self.main_view();
        let entry = |instruction: u16| view.byte(view.word(instruction + 1, 0)?, number);
        Ok(Temple {
            inside: ScreenId { area: BUILDINGS, number: entry(0xDD79)? },
            outside: ScreenId { area: entry(0xDD7F)?, number: entry(0xDD64)? },
            block: place_at(entry(0xDD6F)?, entry(0xDD74)?),
        })
    }
}

impl Reader<'_> {
    /// Follows every branch. Until the last step, targets are addresses.
    fn dialogue(mut self) -> Dialogue {
        let (mut actions, mut indexes) = (Vec::new(), HashMap::new());
        let mut starts = vec![self.cursor];
        while let Some(start) = starts.pop() {
            if indexes.contains_key(&start) {
                continue;
            }
            self.cursor = start;
            loop {
                if indexes.contains_key(&self.cursor) {
                    actions.push(Action::Jump(self.cursor.into()));
                    break;
                }
                indexes.insert(self.cursor, actions.len());
                let action = self.action().ok().filter(|_| actions.len() < MOST_ACTIONS);
                let action = action.unwrap_or(Action::Unknown);
                if let Action::If(_, target) | Action::Jump(target) = action {
                    starts.push(target as u16);
                }
                let is_last = matches!(
                    action,
                    Action::Jump(_) | Action::End | Action::Ending | Action::Unknown
                );
                actions.push(action);
                if is_last {
                    break;
                }
            }
        }
        for action in &mut actions {
            if let Action::If(_, target) | Action::Jump(target) = action {
                *target = indexes[&(*target as u16)];
            }
        }
        Dialogue { actions }
    }

    /// Original: bank 12, the table at `$827B`.
    fn action(&mut self) -> Read<Action> {
        let branch = |it: &mut Self, condition| Ok(Action::If(condition, it.word()?.into()));
        Ok(match self.byte()? {
            0 => Action::End,
            1 | 3 => Action::Say(self.byte()?),
            2 => Action::Ask(self.byte()?),
            4 => branch(self, Condition::Promoted)?,
            5 => Action::Pay(self.word()?),
            6 => Action::Temple(self.byte()?),
            7 => Action::Give(Thing(self.byte()?)),
            8 => Action::Sell(self.wares()?),
            9 => Action::Gold(self.word()?),
            10 => Action::Magic(self.byte()?),
            11 => self.quest().and_then(|bits| branch(self, Condition::Quest(bits)))?,
            12 => self.byte().and_then(|title| branch(self, Condition::Title(title)))?,
            13 => branch(self, Condition::HasGold)?,
            14 => Action::Quest(self.quest()?),
            15 => branch(self, Condition::Buys)?,
            16 => Action::Take(Thing(self.byte()?)),
            17 => Action::Buy(self.wares()?),
            18 => self.byte().and_then(|item| branch(self, Condition::Has(Thing(item))))?,
            19 => Action::Health(self.byte()?),
            20 => Action::Mantra,
            21 => Action::Ending,
            22 => self.byte().and_then(|message| branch(self, Condition::Agrees(message)))?,
            23 => Action::Jump(self.word()?.into()),
            _ => Action::Unknown,
        })
    }

    fn byte(&mut self) -> Read<u8> {
        self.cursor = self.cursor.wrapping_add(1);
        self.view.byte(self.cursor.wrapping_sub(1), 0_u8)
    }

    fn word(&mut self) -> Read<u16> {
        Ok(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    fn quest(&mut self) -> Read<u8> {
        let number = self.byte()?;
        self.view.byte(self.quests.unwrap_or(0), number)
    }

    fn wares(&mut self) -> Read<Vec<Ware>> {
        let mut list = Reader { cursor: self.word()?, ..*self };
        let mut wares = Vec::new();
        for _ in 0..MOST_WARES {
            match list.byte()? {
                END => break,
                item => wares.push(Ware { item: Thing(item), price: list.word()? }),
            }
        }
        Ok(wares)
    }
}
