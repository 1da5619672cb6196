//! The flags for a scene's `[hero]`.

use anyhow::Context;
use faxsprite_play::{HeroSetup, parse_point};

#[derive(clap::Args)]
#[command(next_help_heading = "Hero")]
pub struct HeroArgs {
    /// His top left corner, in pixels [default: a place on a floor]
    #[arg(long, value_name = "X,Y", value_parser = parse_point)]
    hero: Option<(u8, u8)>,

    /// left or right
    #[arg(long, value_name = "SIDE")]
    facing: Option<String>,

    /// dagger, long-sword, giant-blade, dragon-slayer or none
    #[arg(long, value_name = "NAME")]
    weapon: Option<String>,

    /// leather, studded-mail, full-plate or battle-suit
    #[arg(long, value_name = "NAME", alias = "armor")]
    armour: Option<String>,

    /// small, large, magic, battle-helmet or none
    #[arg(long, value_name = "NAME")]
    shield: Option<String>,

    /// deluge, thunder, fire, death, tilte or none
    #[arg(long, value_name = "NAME")]
    spell: Option<String>,

    /// The selected item: mattock, hour-glass, wing-boots, red-potion, a key such as key-a, or none
    #[arg(long, value_name = "NAME")]
    item: Option<String>,

    /// Special items, such as elixir,pendant
    #[arg(long, value_name = "NAMES")]
    carries: Option<String>,

    /// Time left of the ointment
    #[arg(long, value_name = "SECONDS")]
    ointment: Option<String>,

    /// Time left of the glove
    #[arg(long, value_name = "SECONDS")]
    glove: Option<String>,

    /// Time left of the wing boots
    #[arg(long, value_name = "SECONDS")]
    wing_boots: Option<String>,

    /// Time left of the hour glass
    #[arg(long, value_name = "SECONDS")]
    hour_glass: Option<String>,

    /// 0 to 80 [default: 80]
    #[arg(long, value_name = "N")]
    health: Option<String>,

    /// 0 to 80 [default: 80]
    #[arg(long, value_name = "N")]
    magic: Option<String>,

    /// 0 to 15; a higher one speeds up sooner
    #[arg(long, value_name = "N")]
    title: Option<String>,

    /// His gold
    #[arg(long, value_name = "N")]
    gold: Option<String>,

    /// His experience
    #[arg(long, value_name = "N")]
    experience: Option<String>,
}

impl HeroArgs {
    pub fn override_in(&self, hero: &mut HeroSetup) -> anyhow::Result<()> {
        if let Some((x, y)) = self.hero {
            (hero.x, hero.y) = (Some(x), Some(y));
        }
        let settings = [
            ("facing", &self.facing),
            ("weapon", &self.weapon),
            ("armour", &self.armour),
            ("shield", &self.shield),
            ("spell", &self.spell),
            ("item", &self.item),
            ("carries", &self.carries),
            ("ointment", &self.ointment),
            ("glove", &self.glove),
            ("wing-boots", &self.wing_boots),
            ("hour-glass", &self.hour_glass),
            ("health", &self.health),
            ("magic", &self.magic),
            ("title", &self.title),
            ("gold", &self.gold),
            ("experience", &self.experience),
        ];
        for (key, text) in settings {
            if let Some(text) = text {
                hero.set(key, text).with_context(|| format!("--{key}"))?;
            }
        }
        Ok(())
    }
}
