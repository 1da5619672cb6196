//! What the user did, frame by frame. It is the document; every state is worked out from it.

use faxsprite_engine::{Buttons, Sink, Span};
use faxsprite_formats::Scene;
use faxsprite_play::{Change, Edit, Inputs, Session};

/// The longest recording: two hours.
pub const FRAME_LIMIT: u32 = 2 * 60 * 60 * 60;

/// The buttons of each frame, and the changes made by hand between frames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    buttons: Vec<Buttons>,
    /// In the order of their frames.
    edits: Vec<Edit>,
    sprites_only: bool,
}

impl Recording {
    /// Moves the buttons and edits out of a scene, which keeps only how it starts.
    pub fn take_from(scene: &mut Scene) -> Recording {
        let frames = scene
            .recording
            .frames
            .take()
            .unwrap_or(scene.recording.buttons.frames())
            .min(FRAME_LIMIT);
        let inputs = std::mem::take(&mut scene.recording.buttons);
        Recording {
            buttons: (1..=frames).map(|frame| inputs.at(frame)).collect(),
            edits: std::mem::take(&mut scene.recording.edits).to_vec(),
            sprites_only: scene.recording.start.sprites_only,
        }
    }

    pub fn put_into(&self, scene: &mut Scene) {
        scene.recording.buttons =
            if self.is_idle() { Inputs::default() } else { self.buttons.iter().copied().collect() };
        scene.recording.frames = Some(self.frames());
        scene.recording.edits = Default::default();
        scene.recording.edits.extend(self.edits.iter().cloned());
    }

    /// The number of frames recorded.
    pub fn frames(&self) -> u32 {
        self.buttons.len() as u32
    }

    /// The buttons held during the frame that follows `frame`. Past the end, none are.
    #[inline]
    pub fn buttons(&self, frame: u32) -> Buttons {
        self.buttons.get(frame as usize).copied().unwrap_or_default()
    }

    /// Whether no button is ever held.
    pub fn is_idle(&self) -> bool {
        self.buttons.iter().all(|&held| held == Buttons::NONE)
    }

    /// The edits made after the frames from `first` up to, but without, `end`.
    #[inline]
    pub fn edits_in(&self, first: u32, end: u32) -> &[Edit] {
        let earlier = &self.edits[..self.edits.partition_point(|edit| edit.frame < end)];
        &earlier[earlier.partition_point(|edit| edit.frame < first)..]
    }

    #[inline]
    pub fn edits_at(&self, frame: u32) -> &[Edit] {
        self.edits_in(frame, frame + 1)
    }

    /// Makes the edits that belong to the moment at which `session` stands.
    #[inline]
    pub fn apply_edits(&self, session: &mut Session) {
        self.edits_at(session.frame()).iter().for_each(|edit| edit.change.apply(session));
    }

    /// Plays the next frame. The session says if that has ended it.
    #[inline]
    pub fn step(&self, session: &mut Session) {
        let held = self.buttons(session.frame());
        _ = if self.sprites_only { session.step_sprites(held) } else { session.step(held) };
    }

    pub fn step_watched(&self, session: &mut Session, watcher: &mut dyn Sink) {
        let span = if self.sprites_only { Span::SpritePass } else { Span::WholeFrame };
        _ = session.step_watched(span, self.buttons(session.frame()), watcher);
    }

    /// Makes the edits of this moment, and plays the next frame.
    #[inline]
    pub fn play(&self, session: &mut Session) {
        self.apply_edits(session);
        self.step(session);
    }

    pub(super) fn push(&mut self, held: Buttons) {
        self.buttons.push(held);
    }

    /// Adds an edit. A write takes the place of the same moment's last write to that byte, so that
    /// a drag leaves one edit and not hundreds.
    pub(super) fn edit(&mut self, frame: u32, change: Change) {
        let end = self.edits.partition_point(|edit| edit.frame <= frame);
        let target =
            |change: &Change| if let Change::Write(byte, _) = change { Some(*byte) } else { None };
        let latest = self.edits[..end].iter_mut().rev();
        let mut writes =
            latest.take_while(|edit| edit.frame == frame && target(&edit.change).is_some());
        match writes.find(|edit| target(&edit.change) == target(&change)) {
            Some(edit) => edit.change = change,
            None => self.edits.insert(end, Edit::new(frame, change)),
        }
    }

    pub(super) fn remove_edits_at(&mut self, frame: u32) {
        self.edits.retain(|edit| edit.frame != frame);
    }

    /// Forgets all that came after `frame`.
    pub(super) fn truncate(&mut self, frame: u32) {
        self.buttons.truncate(frame as usize);
        self.edits.truncate(self.edits.partition_point(|edit| edit.frame <= frame));
    }

    pub(super) fn bytes_used(&self) -> usize {
        self.buttons.capacity() + self.edits.capacity() * size_of::<Edit>()
    }
}
