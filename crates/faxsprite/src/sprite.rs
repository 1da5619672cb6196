use crate::{Category, Facing, Rect, Session};
use faxsprite_engine::{Slot, hitbox};

/// A sprite on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sprite<'a> {
    /// Which of the eight places it has, 0 to 7.
    pub slot: u8,
    /// Its kind.
    pub id: u8,
    /// The name of its kind. Empty if that has none.
    pub name: &'a str,
    /// What it is to the hero.
    pub category: Category,
    /// Its left side.
    pub x: u8,
    /// Its top.
    pub y: u8,
    /// The way that it looks, and walks.
    pub facing: Facing,
    /// It dies below 0, not at 0.
    pub health: u8,
    /// How far its script has come, which picks its animation.
    pub phase: u8,
    /// It is not drawn, and neither hits nor is hit.
    pub hidden: bool,
    /// A weapon or spell is pushing it, and its script waits.
    pub knocked_back: bool,
    /// What touches the hero and his shield.
    pub body: Rect,
}

impl Session {
    /// The sprites in the order in which they run, from slot 7 down.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite<'_>> {
        Slot::all().filter_map(|slot| self.sprite(slot.number()))
    }

    /// The sprite in a slot, if there is one.
    #[inline]
    pub fn sprite(&self, slot: u8) -> Option<Sprite<'_>> {
        let view = self.inner.sprite(Slot::new(slot)?)?;
        Some(Sprite {
            slot,
            id: view.id,
            name: view.name,
            category: view.category.unwrap_or(Category::Effect),
            x: view.x,
            y: view.y,
            facing: view.facing,
            health: view.health,
            phase: view.phase,
            hidden: view.hidden,
            knocked_back: view.knocked_back,
            body: hitbox::body(self.inner.ram(), self.data(), view.slot),
        })
    }
}
