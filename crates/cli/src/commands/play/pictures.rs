//! The flags that say how a picture looks.

use faxsprite_picture::{Image, MAX_SCALE, Options, Overlays, PathOverlay};
use faxsprite_play::Session;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Overlay {
    Hitboxes,
    Solids,
    Paths,
    Labels,
    All,
}

#[derive(clap::Args)]
pub struct LookArgs {
    /// What to draw over the picture; separate several with commas
    #[arg(
        long,
        value_name = "KINDS",
        value_delimiter = ',',
        ignore_case = true,
        alias = "overlays"
    )]
    overlay: Vec<Overlay>,

    /// Picture pixels to one of the console's
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_SCALE)))]
    pub scale: u8,

    /// Draw only eight hardware sprites on a line, as the console does, so that a crowd flickers
    #[arg(long)]
    sprite_limit: bool,
}

impl LookArgs {
    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlay.contains(&overlay) || self.overlay.contains(&Overlay::All)
    }

    pub fn draw(&self, session: &Session, paths: PathOverlay<'_>) -> Image {
        let overlays = Overlays {
            hitboxes: self.shows(Overlay::Hitboxes),
            solids: self.shows(Overlay::Solids),
            labels: self.shows(Overlay::Labels),
        };
        let options =
            Options { scale: self.scale, sprite_limit: self.sprite_limit, overlays, paths };
        session.picture(&options)
    }
}
