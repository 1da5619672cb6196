//! A scene's frame 0, with each flaw of its set-up at its place in the file.

use super::Scene;
use super::problem::{Code, PROBLEM_LIMIT, Problem, Role};
use faxsprite_engine::Ram;
use faxsprite_play::{Flaw, FlawKind, Game, NoFiles, Report, Session, StartState};
use std::collections::BTreeMap;

impl Scene {
    /// Frame 0 on a game that is loaded already, as that of [`open`](Self::open) is. It reads no
    /// file, ignores the scene's game, patches, scripts and engine, and takes microseconds.
    pub fn start(&self, game: &Game) -> Result<Session, Report> {
        let mut report = Report::default();
        let dump = self.load_dump(&mut NoFiles, &mut report);
        self.set_up(game, dump, &mut report).filter(|_| !report.has_errors()).ok_or(report)
    }

    pub(super) fn set_up(
        &self,
        game: &Game,
        dump: Option<Ram>,
        report: &mut Report,
    ) -> Option<Session> {
        let mut dropped = Vec::new();
        let lacks_dump = match &self.recording.start.ram {
            Some(StartState::File(_) | StartState::Ram(_)) => dump.is_none(),
            Some(StartState::Movie(start)) => start.movie().is_none() && report.has_errors(),
            Some(StartState::PowerOn) | None => false,
        };
        let session = (!lacks_dump).then(|| self.recording.set_up(game, dump, &mut dropped));
        let session = session.and_then(|it| it.map_err(|flaw| self.add_flaw(report, flaw)).ok());
        self.check_names(game, report);
        dropped.into_iter().for_each(|flaw| self.add_flaw(report, flaw));
        session
    }

    pub(super) fn add_flaw(&self, report: &mut Report, Flaw { kind, mistake }: Flaw) {
        let (start, origin) = (&self.recording.start, &self.origin);
        let (code, span) = match kind {
            FlawKind::UnknownScreen => {
                let typed = start.screen.as_deref().unwrap_or_default();
                (Code::UnknownName, origin.places(Role::Screen, typed).first().cloned())
            }
            FlawKind::BadRoom(offset) => {
                let room = start.room.as_deref().unwrap_or_default();
                let end = offset + room[offset..].chars().next().map_or(0, char::len_utf8);
                (Code::Room, origin.start_of(room).map(|start| start + offset..start + end))
            }
            FlawKind::SpriteDropped(name) => {
                let span = name.and_then(|name| origin.places(Role::Sprite, &name).last().cloned());
                (Code::SpriteDropped, span)
            }
            FlawKind::NoStart => {
                let place = |text| origin.start_of(text).map(|at| at..at + str::len(text));
                (Code::NoStart, start.typed_mantra().and_then(place))
            }
            FlawKind::TooManyTiles => (Code::TooManyTiles, None),
            FlawKind::NoPicture(name) => {
                (Code::NoPicture, origin.places(Role::Sprite, &name).last().cloned())
            }
            FlawKind::HeroInWall => (Code::HeroInWall, None),
            FlawKind::NoEffect => (Code::NoEffect, None),
        };
        origin.add(report, Problem { code, span, mistake });
    }

    fn check_names(&self, game: &Game, report: &mut Report) {
        let expected =
            self.expectations.iter().filter_map(|expectation| expectation.sprite.as_ref());
        let names = self.recording.sprite_names().chain(expected);
        let unknown = names.filter_map(|name| Some((name, game.find_sprite(name).err()?)));
        for (name, mistake) in unknown.take(PROBLEM_LIMIT).collect::<BTreeMap<_, _>>() {
            let places = self.origin.places(Role::Sprite, name).iter().take(PROBLEM_LIMIT);
            for span in places.clone().cloned().map(Some).chain((places.len() == 0).then_some(None))
            {
                let mistake = mistake.clone();
                self.origin.add(report, Problem { code: Code::UnknownName, span, mistake });
            }
        }
    }
}
