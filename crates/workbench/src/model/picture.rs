//! The picture of the present moment.

use super::{Player, View};
use faxsprite_engine::ram::layout::{HERO_HEALTH, ID, MAGIC_POINTS, NONE, OAM};
use faxsprite_engine::{Ram, Slot, figures};
use faxsprite_picture::{Image, Options, STATUS_HEIGHT, WIDTH, draw, draw_over};
use faxsprite_play::{Change, Console, Edit, Session};

/// The width of the status bar's part that has the hero's health and magic.
const BARS_WIDTH: usize = 112;

/// Draws what the player shows. It keeps the last status bar that it had to ask a console for.
#[derive(Default)]
pub struct Painter(Option<([u8; 2], Vec<u8>)>);

impl Painter {
    pub fn draw_view(&mut self, player: &Player, options: &Options<'_>) -> Image {
        let View { session, mid_frame, .. } = player.view();
        self.draw(session, mid_frame.as_ref().map(|it| &it.ram), &player.recording().edits, options)
    }

    /// Draws a session after the `edits` so far. With the RAM of a stop inside its next frame, the
    /// sprites are still those of the last one.
    pub(super) fn draw(
        &mut self,
        session: &Session,
        mid_frame: Option<&Ram>,
        edits: &[Edit],
        options: &Options<'_>,
    ) -> Image {
        let (data, mut ram) = (session.game().data(), mid_frame.unwrap_or(session.ram()).clone());
        // No frame has drawn what a change has moved.
        let mut made = edits.iter().filter(|edit| edit.frame == session.frame());
        let is_changed = made.any(|edit| edit.within.is_none() || mid_frame.is_some());
        let is_drawn = !is_changed && mid_frame.is_none() && session.frame() > 0;
        let is_drawn = is_drawn || !session.is_between_frames();
        let bars = self.bars(session, &ram, edits);
        if is_drawn && bars.is_none() {
            return session.picture(options);
        }
        let mut portrait = session.portrait();
        if is_changed {
            portrait = ram.clone();
            figures::draw_sprites(&mut session.game().runner(), &mut portrait, data);
            figures::add_hero(&mut portrait, data);
        }
        *ram.bytes_mut::<256>(OAM) = *portrait.bytes_mut(OAM);
        let ours = |options| draw(data, &ram, session.loaded_graphics(), options);
        let Some(mut pixels) = session.console().and_then(|console| match is_drawn {
            true => Some(console.pixels()),
            false => next_picture(session.clone()),
        }) else {
            return ours(options);
        };
        // The status bar is the game's own.
        if !is_drawn {
            let field = WIDTH * STATUS_HEIGHT..;
            pixels[field.clone()].copy_from_slice(&ours(&Options::default()).pixels()[field]);
        }
        for (row, bars) in pixels.chunks_mut(WIDTH).zip(bars.unwrap_or_default().chunks(WIDTH)) {
            row[..BARS_WIDTH].copy_from_slice(&bars[..BARS_WIDTH]);
        }
        draw_over(pixels, data, &ram, options)
    }

    /// The game draws a bar only when it changes the value itself. While the hero has one that the
    /// user has typed, this is the status bar of a console that starts with it.
    fn bars(&mut self, session: &Session, ram: &Ram, edits: &[Edit]) -> Option<&[u8]> {
        let held = [HERO_HEALTH, MAGIC_POINTS].map(|byte| Change::Write(byte, ram[byte]));
        let is_typed =
            edits.iter().any(|it| it.frame <= session.frame() && held.contains(&it.change));
        session.console().filter(|_| is_typed && session.shows_play())?;
        let values = [ram[HERO_HEALTH], ram[MAGIC_POINTS]];
        if self.0.as_ref().is_none_or(|(known, _)| *known != values) {
            let pixels = next_picture(Session::from_ram(session.game(), ram.clone()));
            self.0 = pixels.map(|it| (values, it[..WIDTH * STATUS_HEIGHT].to_vec()));
        }
        Some(&self.0.as_ref()?.1)
    }
}

fn next_picture(mut session: Session) -> Option<Vec<u8>> {
    session.step(session.held()).ok().and(session.console()).map(Console::pixels)
}

/// RAM in which one sprite is drawn alone.
pub fn alone(view: &View, slot: Slot) -> Ram {
    let (mut ram, game) = (view.ram().clone(), view.session.game());
    Slot::all().filter(|&other| other != slot).for_each(|other| ram[ID.of(other)] = NONE);
    figures::draw_sprites(&mut game.runner(), &mut ram, game.data());
    ram
}
