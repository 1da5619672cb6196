//! Loads the movie that a scene starts in.

use super::Scene;
use super::problem::{Code, Role};
use crate::MovieFile;
use faxsprite_play::{BadValue, Game, Loader, Recording, Report};
use faxsprite_rom::Rom;

impl Scene {
    /// `unpatched` is the user's ROM. A movie made for it is accepted on a patched or scripted
    /// copy, so that one can see what a change does to a run.
    pub(super) fn load_movie(
        &self,
        game: &Game,
        unpatched: Option<&Rom>,
        files: &mut dyn Loader,
        report: &mut Report,
    ) {
        let Some(start) = self.recording.start.movie() else { return };
        let place = (Role::File, start.file.as_str());
        let Some(built) = game.built_rom() else {
            let mistake =
                BadValue::new("a movie plays on a ROM, and this runs on the starter pack");
            let mistake = mistake.hint(faxsprite_play::Hint::UseRom);
            return self.origin.add_at(report, Code::NeedsRom, place, mistake);
        };
        let read = |bytes: &[u8]| {
            let mut file = MovieFile::read(bytes)?;
            file.check_rom(&built, game.rom().into_iter().chain(unpatched))?;
            Ok(file)
        };
        let Some(mut file) = self.load_file(&start.file, files, report, read) else { return };
        let Recording { buttons, frames, .. } = &self.recording;
        let goes_on = start.frame().is_some_and(|frame| frame < file.movie.frames());
        let plays_rest = goes_on && buttons.frames() == 0 && *frames != Some(0);
        if plays_rest && !game.engine().plays_whole_game() {
            let warning =
                "its buttons are timed for the console, and this engine skips waits and lag";
            file.sync_warnings.push(warning.into());
        }
        for warning in file.sync_warnings {
            let message = format!("{} may lose sync: {warning}", start.file);
            self.origin.add_at(report, Code::MayLoseSync, place, BadValue::new(message));
        }
        start.load(file.movie);
    }
}
