//! Traces: what every frame of a run looked like, as JSON Lines or CSV.

mod read;
mod write;

pub(crate) use read::Fields;
pub use read::{TraceFrame, TraceReader};
pub(crate) use write::CSV_HEADER;
pub use write::TraceWriter;

use faxsprite_engine::ram::layout::RANDOM_POSITION;
use faxsprite_engine::{Event, figures};
use faxsprite_play::events::{event_details, event_name, points};
use faxsprite_play::{Session, Stop, button_names};
use serde::{Serialize, Serializer};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceFormat {
    /// A line for each frame.
    JsonLines,
    /// A row for each sprite of each frame.
    Csv,
}

impl TraceFormat {
    /// The format of a file with this extension, in any case.
    pub fn from_extension(extension: &str) -> Option<TraceFormat> {
        match extension.to_ascii_lowercase().as_str() {
            "jsonl" | "ndjson" | "json" => Some(TraceFormat::JsonLines),
            "csv" => Some(TraceFormat::Csv),
            _ => None,
        }
    }
}

/// The state after a frame, and what happened in it.
#[derive(Serialize)]
struct Record<'a> {
    frame: u32,
    area: u8,
    screen: u8,
    buttons: String,
    random: u8,
    hero: HeroRecord,
    sprites: Vec<SpriteRecord<'a>>,
    events: Vec<EventRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FaultRecord>,
    version: u32,
}

#[derive(Serialize)]
struct HeroRecord {
    x: u8,
    y: u8,
    facing: &'static str,
    health: f64,
    magic: u8,
    gold: u32,
    experience: u16,
    pose: u8,
}

#[derive(Serialize)]
struct SpriteRecord<'a> {
    slot: u8,
    id: u8,
    name: &'a str,
    x: u8,
    y: u8,
    facing: &'static str,
    health: u8,
    phase: u8,
    pose: Option<u8>,
    behaviour: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

struct EventRecord(Event);

#[derive(Serialize)]
struct FaultRecord {
    code: &'static str,
    slot: Option<u8>,
    address: u16,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

impl Record<'_> {
    fn of(session: &Session) -> Record<'_> {
        let (game, hero, screen) = (session.game(), session.hero(), session.screen());
        let poses = Vec::from_iter(figures::poses(session.ram(), game.data()));
        let sprites = session.sprites().map(|sprite| SpriteRecord {
            slot: sprite.slot.number(),
            id: sprite.id,
            name: sprite.name,
            x: sprite.x,
            y: sprite.y,
            facing: sprite.facing.name(),
            health: sprite.health,
            phase: sprite.phase,
            pose: poses
                .iter()
                .find(|pose| pose.slot == sprite.slot.number())
                .map(|pose| pose.number),
            behaviour: sprite.behaviour_name(),
            source: game.current_line(&sprite).map(|line| line.shared()),
        });
        let fault = match session.status() {
            Err(Stop::Fault(fault)) => Some(FaultRecord {
                code: fault.cause.code(),
                slot: fault.slot.map(|slot| slot.number()),
                address: fault.address,
                message: fault.cause.to_string(),
                source: game.fault_line(&fault).map(|line| line.shared()),
            }),
            _ => None,
        };
        Record {
            frame: session.frame(),
            area: screen.area,
            screen: screen.number,
            buttons: button_names(session.held()),
            random: session.ram()[RANDOM_POSITION],
            hero: HeroRecord {
                x: hero.x,
                y: hero.y,
                facing: hero.facing.name(),
                health: points(u16::from_be_bytes([hero.health, hero.health_fraction])),
                magic: hero.magic,
                gold: hero.gold,
                experience: hero.experience,
                pose: figures::hero_pose(session.ram()),
            },
            sprites: sprites.collect(),
            events: session.events().iter().copied().map(EventRecord).collect(),
            fault,
            version: VERSION,
        }
    }
}

impl Serialize for EventRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = [("type", event_name(self.0).into())];
        serializer.collect_map(name.into_iter().chain(event_details(self.0)))
    }
}
