use crate::game::check_sprite;
use crate::{Category, Error, ErrorKind, Game, Rect};
use faxsprite_engine::data::tables::*;

/// The numbers of a kind of sprite. Take them from [`Game::stats`], change some, and give them to
/// [`Game::set_stats`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// What it is to the hero.
    pub category: Category,
    /// Its health when placed. It dies below 0, not at 0.
    pub health: u8,
    /// The health that its touch takes from the hero, before armour.
    pub damage: u8,
    /// What the hero gains by killing it.
    pub experience: u8,
    /// What touches the hero and his shield, from the sprite's place.
    pub body: Rect,
    /// The width of what his weapon hits, from the sprite's place.
    pub target_width: u8,
    /// The height of that.
    pub target_height: u8,
}

/// The tables that have an entry for each kind of sprite, with the size of one.
const BY_SPRITE: [(Table, usize); 12] = [
    (FIRST_FRAMES, 1),
    (TILE_COUNTS, 1),
    (SCRIPT_POINTERS, 2),
    (BODY_BOXES, 4),
    (TARGET_SIZES, 2),
    (SIZES, 1),
    (CATEGORIES, 1),
    (FULL_HEALTHS, 1),
    (EXPERIENCE_REWARDS, 1),
    (DROPS, 1),
    (DAMAGES, 1),
    (RESISTANCES, 1),
];
const LONGEST_NAME: usize = 64;

/// Sprites of your own.
impl Game {
    /// Makes `id` a copy of the kind `like` under a new name, with the same script, stats, size,
    /// drop, animation and art. The game must be [native](Self::is_native).
    ///
    /// A name is a letter and up to 63 more letters, digits and hyphens, in lower case. Take an id
    /// that [has no name](Self::sprite_name), or that of a plain monster: the engine's code treats
    /// shots, items, effects and some bosses by their ids.
    ///
    /// ```
    /// let mut game = faxsprite::Game::starter();
    /// game.copy_sprite(game.find_sprite("beetle")?, 20, "scarab")?;
    /// game.add_scripts("scarab.basm", ".entrypoint scarab\nBehavior_WalkForward ticks=0 speed=3\nEnd")?;
    ///
    /// let mut stats = game.stats(20)?;
    /// stats.health = 60;
    /// game.set_stats(20, &stats)?;
    /// # assert_eq!(game.stats(20)?.health, 60);
    /// # Ok::<(), faxsprite::Error>(())
    /// ```
    pub fn copy_sprite(&mut self, like: u8, id: u8, name: &str) -> Result<(), Error> {
        self.require_native("add a kind of sprite")?;
        check_sprite(like).and(check_sprite(id))?;
        self.check_name(id, name)?;
        let (like, id) = (usize::from(like), usize::from(id));
        self.change(|data| {
            for (table, size) in BY_SPRITE {
                let model = entry(&data.tables, table, like, size).to_vec();
                set_entry(&mut data.tables, table, id, &model);
            }
            data.animations[id] = data.animations[like];
            let tiles = data.art.sprites.get(like).cloned().unwrap_or_default();
            if let Some(own) = data.art.sprites.get_mut(id) {
                *own = tiles;
            }
            data.sprite_names[id] = name.into();
        });
        Ok(())
    }

    /// The numbers of a kind of sprite.
    pub fn stats(&self, id: u8) -> Result<Stats, Error> {
        check_sprite(id)?;
        let data = self.inner.data();
        let [target_width, target_height] = data.tables.pair(TARGET_SIZES, id);
        let body = entry(&data.tables, BODY_BOXES, id.into(), 4);
        Ok(Stats {
            category: Category::of(data.category(id)),
            health: data.tables.get(FULL_HEALTHS, id),
            damage: data.tables.get(DAMAGES, id),
            experience: data.tables.get(EXPERIENCE_REWARDS, id),
            body: Rect { x: body[0], y: body[1], width: body[2], height: body[3] },
            target_width,
            target_height,
        })
    }

    /// Replaces the numbers of a kind of sprite. Sprite 100 keeps its damage and experience, since
    /// the game's tables for those end before it.
    pub fn set_stats(&mut self, id: u8, stats: &Stats) -> Result<(), Error> {
        check_sprite(id)?;
        let Rect { x, y, width, height } = stats.body;
        let entries: [(Table, &[u8]); 6] = [
            (CATEGORIES, &[stats.category as u8]),
            (FULL_HEALTHS, &[stats.health]),
            (DAMAGES, &[stats.damage]),
            (EXPERIENCE_REWARDS, &[stats.experience]),
            (BODY_BOXES, &[x, y, width, height]),
            (TARGET_SIZES, &[stats.target_width, stats.target_height]),
        ];
        self.change(|data| {
            for (table, bytes) in entries {
                set_entry(&mut data.tables, table, id.into(), bytes);
            }
        });
        Ok(())
    }

    fn check_name(&self, id: u8, name: &str) -> Result<(), Error> {
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        let is_name = name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.len() <= LONGEST_NAME
            && name.bytes().all(is_plain);
        let message = match self.inner.find_sprite(name) {
            _ if !is_name => format!(
                "a sprite's name starts with a letter, and has at most {LONGEST_NAME} lower-case \
                 letters, digits and hyphens"
            ),
            Ok(owner) if owner != id => format!("sprite {owner} is named `{name}` already"),
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Invalid, message))
    }
}

/// Empty if the table ends before it.
fn entry(tables: &Tables, table: Table, id: usize, size: usize) -> &[u8] {
    tables.bytes(table).chunks(size).nth(id).unwrap_or_default()
}

fn set_entry(tables: &mut Tables, table: Table, id: usize, bytes: &[u8]) {
    let places = tables.bytes_mut(table).iter_mut().skip(id * bytes.len());
    places.zip(bytes).for_each(|(place, &byte)| *place = byte);
}
