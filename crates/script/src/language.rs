//! The words of the language: the engine's instructions, and our directives and constants.

use faxsprite_engine::isa::{
    ACTIONS, BEHAVIOURS, Behaviour, Flow, Kind, LAUNCH, Op, Operand, PLAIN_NAMES, SAY, SAY_TEXT,
    SETTABLE, SHOOT, START_BEHAVIOUR,
};
use faxsprite_engine::ram::layout;
use faxsprite_engine::tuning::Owner;
use std::sync::LazyLock;

/// `Shoot` with a speed is `Launch`, and `Say` with a text is `SayText`.
const LONG_FORMS: [(u8, u8); 2] = [(SHOOT, LAUNCH), (SAY, SAY_TEXT)];

/// What a mnemonic stands for.
#[derive(Clone, Copy)]
pub enum Instruction {
    Op(&'static Op),
    Behaviour(&'static Behaviour),
}

impl Instruction {
    pub fn all() -> impl Iterator<Item = Instruction> {
        let ops = Op::all().filter(|op| op.byte != START_BEHAVIOUR).map(Instruction::Op);
        ops.chain(BEHAVIOURS.iter().map(Instruction::Behaviour))
    }

    pub fn named(word: &str) -> Option<Instruction> {
        let plain = PLAIN_NAMES.iter().find(|(_, plain)| plain.eq_ignore_ascii_case(word));
        let word = plain.map_or(word, |&(old, _)| old);
        Instruction::all().find(|each| each.mnemonic().eq_ignore_ascii_case(word))
    }

    /// The instruction that this becomes when given extra operands, or itself if there is none.
    pub fn long_form(self) -> Instruction {
        let long = LONG_FORMS.iter().find(|&&(short, _)| self.opcode() == [short]);
        long.and_then(|&(_, long)| Op::decode(long)).map_or(self, Instruction::Op)
    }

    /// Its second name, if its mnemonic misleads.
    pub fn plain_name(self) -> Option<&'static str> {
        PLAIN_NAMES.iter().find(|&&(old, _)| old == self.mnemonic()).map(|&(_, plain)| plain)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.mnemonic()).chain(self.plain_name())
    }

    /// Which of its names `line` uses.
    pub fn name_in(self, line: &str) -> &'static str {
        let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let word = words.find(|word| !word.is_empty()).unwrap_or_default();
        self.names().find(|name| name.eq_ignore_ascii_case(word)).unwrap_or(self.mnemonic())
    }

    /// Whether it is a test of ours, which always goes on at one of two labels.
    pub fn is_branch(self) -> bool {
        matches!(self, Instruction::Op(Op { flow: Flow::Branch, .. }))
    }

    pub fn mnemonic(self) -> &'static str {
        match self {
            Instruction::Op(op) => op.mnemonic,
            Instruction::Behaviour(behaviour) => behaviour.mnemonic,
        }
    }

    pub fn operands(self) -> &'static [Operand] {
        match self {
            Instruction::Op(op) => op.operands,
            Instruction::Behaviour(behaviour) => behaviour.operands,
        }
    }

    pub fn doc(self) -> &'static str {
        match self {
            Instruction::Op(op) => op.doc,
            Instruction::Behaviour(behaviour) => behaviour.doc,
        }
    }

    /// The bytes before the operands.
    pub fn opcode(self) -> Vec<u8> {
        match self {
            Instruction::Op(op) => vec![op.byte],
            Instruction::Behaviour(behaviour) => vec![START_BEHAVIOUR, behaviour.id],
        }
    }

    /// Whether the script can ever go on at the bytes that follow.
    pub fn falls_through(self) -> bool {
        !matches!(
            self,
            Instruction::Op(Op {
                flow: Flow::Jump | Flow::Stay | Flow::Branch | Flow::Stop | Flow::Return,
                ..
            })
        )
    }

    /// The names that may follow it: its operands, and a `speed` for each pair that makes one.
    pub fn parameters(self) -> impl Iterator<Item = Parameter> {
        let (own, long) = (self.operands(), self.long_form().operands());
        let operands = own.iter().chain(long.iter().filter(move |it| !own.contains(it)));
        let speeds = operands.clone().filter_map(speed_for);
        operands.map(|operand| parameter(operand.name, operand.doc)).chain(speeds)
    }

    /// The mnemonic with its operands, as a line to fill in.
    pub fn usage(self) -> String {
        self.usage_as(self.mnemonic())
    }

    pub fn usage_as(self, name: &str) -> String {
        let written = self.operands().iter().filter(|each| {
            !matches!(
                each.kind,
                Kind::UnusedDuration | Kind::Counter | Kind::Block | Kind::Until | Kind::Goal
            )
        });
        written.fold(name.to_owned(), |line, operand| {
            let value = match operand.kind {
                Kind::Target => "@label",
                Kind::Sprite => "SPRITE",
                Kind::Animation | Kind::Item => "NAME",
                Kind::Aim => "hero",
                Kind::Guard => "front",
                Kind::Threat => "both",
                Kind::Switch => "off",
                Kind::Text => "\"...\"",
                Kind::Variable => "VAR_A",
                _ => "N",
            };
            format!("{line} {}={value}", operand.name)
        })
    }
}

/// A name that takes a value.
#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub doc: &'static str,
}

const fn parameter(name: &'static str, doc: &'static str) -> Parameter {
    Parameter { name, doc }
}

/// The names that may follow an owner in a `.tune`.
pub fn tunable_parameters(owner: &Owner) -> Vec<Parameter> {
    owner.tunables.iter().map(|tunable| parameter(tunable.name, tunable.doc)).collect()
}

/// The `speed` parameter that replaces this fraction operand and the whole pixels after it.
pub fn speed_for(fraction: &Operand) -> Option<Parameter> {
    (fraction.kind == Kind::SpeedFraction).then(|| match fraction.name.ends_with("_y") {
        false => {
            parameter("speed", "Pixels a frame, such as 1.5, in place of `pixels` and `blocks`.")
        }
        true => {
            parameter("speed_y", "Vertical pixels a frame, in place of `pixels_y` and `blocks_y`.")
        }
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DirectiveKind {
    Define,
    Entrypoint,
    Include,
    Byte,
    Org,
    Stats,
    Hitbox,
    Tune,
    Sprite,
    Place,
    Remove,
    Clear,
    Art,
    Animation,
    Reserve,
}

pub struct Directive {
    pub kind: DirectiveKind,
    pub name: &'static str,
    pub usage: &'static str,
    pub parameters: &'static [Parameter],
    pub doc: &'static str,
}

impl Directive {
    pub fn named(word: &str) -> Option<&'static Directive> {
        DIRECTIVES.iter().find(|each| each.name.eq_ignore_ascii_case(word))
    }

    pub fn names_a_sprite(&self) -> bool {
        matches!(
            self.kind,
            DirectiveKind::Entrypoint
                | DirectiveKind::Stats
                | DirectiveKind::Hitbox
                | DirectiveKind::Sprite
                | DirectiveKind::Art
                | DirectiveKind::Animation
        )
    }

    /// Whether a screen comes first, and then a sprite.
    pub fn names_a_screen(&self) -> bool {
        matches!(self.kind, DirectiveKind::Place | DirectiveKind::Remove)
    }
}

/// The parameters of `.sprite`. From the third on, they are also those of `.stats`.
static KIND_PARAMETERS: [Parameter; 13] = [
    parameter("like", "The kind that it copies, without this file's changes to that kind."),
    parameter(
        "name",
        "Its name: letters, digits and hyphens. It can be used anywhere in the file.",
    ),
    parameter("health", "Its health when placed, 0 to 255. It dies below 0, not at 0."),
    parameter("damage", "The health that its touch takes from the hero, before armour, 0 to 255."),
    parameter("experience", "The experience for killing it, 0 to 255."),
    parameter(
        "drop",
        "What it leaves: `coin GOLD`, `bread HEALTH`, `none`, or an entry of the drop table (coins 0 to 47, bread 48 to 63).",
    ),
    parameter(
        "category",
        "What it is to the hero: `monster`, `boss`, `person`, `item`, `shot`, `reward`, `trigger` or `effect`.",
    ),
    parameter("size", "Its size class against walls and spells, 0 to 6."),
    parameter("thunder", "Its resistance to Thunder: `none`, `half` or `immune`."),
    parameter("fire", "Its resistance to Fire."),
    parameter("death", "Its resistance to Death."),
    parameter("tilte", "Its resistance to Tilte."),
    parameter("deluge", "Its resistance to Deluge, which only a seed with spell immunities has."),
];

pub static DIRECTIVES: &[Directive] = &[
    Directive {
        kind: DirectiveKind::Define,
        name: "define",
        usage: "define NAME VALUE",
        parameters: &[],
        doc: "Names a value. The name is case-sensitive, and may be used above its definition.",
    },
    Directive {
        kind: DirectiveKind::Entrypoint,
        name: ".entrypoint",
        usage: ".entrypoint SPRITE",
        parameters: &[parameter(
            "address",
            "A fixed address to start at instead, in code that the file does not hold.",
        )],
        doc: "Starts a sprite's script at the next instruction. It emits nothing, so the code above can fall through it.",
    },
    Directive {
        kind: DirectiveKind::Stats,
        name: ".stats",
        usage: ".stats SPRITE health=N damage=N experience=N drop=N",
        parameters: KIND_PARAMETERS.split_at(2).1,
        doc: "Sets a sprite's numbers. Those left out stay as they are. `health`, `damage` and `experience` also take a percentage of the ROM's, such as `150%`.",
    },
    Directive {
        kind: DirectiveKind::Hitbox,
        name: ".hitbox",
        usage: ".hitbox SPRITE x=N y=N width=N height=N",
        parameters: &[
            parameter("x", "Pixels from the sprite's left to the box's, 0 if left out."),
            parameter("y", "Pixels from the sprite's top to the box's, 0 if left out."),
            parameter("width", "The box's width, in pixels."),
            parameter("height", "The box's height, in pixels."),
            parameter(
                "target_width",
                "Its width against the weapon, from the sprite's left; `x + width` if left out.",
            ),
            parameter(
                "target_height",
                "Its height against the weapon, from the sprite's top; `y + height` if left out.",
            ),
        ],
        doc: "Sets the box in which a sprite touches the hero and his shield, and its size against the weapon.",
    },
    Directive {
        kind: DirectiveKind::Sprite,
        name: ".sprite",
        usage: ".sprite like=SPRITE name=NAME",
        parameters: &KIND_PARAMETERS,
        doc: "Makes a new kind: a copy of another, with its picture, animation, boxes, numbers and script. An `.entrypoint` gives it a script of its own. It gets a free id, unless one stands before `like`.",
    },
    Directive {
        kind: DirectiveKind::Place,
        name: ".place",
        usage: ".place SCREEN SPRITE x=N y=N",
        parameters: &[
            parameter("x", "Pixels from the screen's left to the sprite's, a multiple of 16."),
            parameter(
                "y",
                "Pixels from below the status bar to the sprite's top, a multiple of 16.",
            ),
            parameter("dialogue", "What a person or a trigger says, 0 to 254."),
        ],
        doc: "Adds a sprite to those that start on a screen, such as `1:2` or `trunk:2`.",
    },
    Directive {
        kind: DirectiveKind::Remove,
        name: ".remove",
        usage: ".remove SCREEN SPRITE x=N y=N",
        parameters: &[
            parameter("x", "Only those at this x."),
            parameter("y", "Only those at this y."),
        ],
        doc: "Takes all sprites of a kind off a screen. All of these lines apply before any `.place`.",
    },
    Directive {
        kind: DirectiveKind::Clear,
        name: ".clear",
        usage: ".clear SCREEN",
        parameters: &[],
        doc: "Takes all monsters and bosses off a screen, as `.remove` does. People and items stay.",
    },
    Directive {
        kind: DirectiveKind::Reserve,
        name: ".reserve",
        usage: ".reserve BANK:$FIRST-$LAST",
        parameters: &[],
        doc: "Keeps the build out of these bytes, such as `14:$BE00-$BEFF`, or out of a whole bank, for another tool that is to use them.",
    },
    Directive {
        kind: DirectiveKind::Art,
        name: ".art",
        usage: ".art SPRITE \"FILE.png\"",
        parameters: &[
            parameter(
                "origin_x",
                "Pixels from a cell's left to the sprite's position. If left out, larger cells grow to both sides.",
            ),
            parameter(
                "origin_y",
                "Pixels from a cell's top to the sprite's position. If left out, larger cells grow upwards.",
            ),
            parameter(
                "pivot_x",
                "Pixels from a cell's left to the line about which it turns. If left out, new cells turn about their middle.",
            ),
            parameter(
                "poses",
                "The number of cells, if that is not the number of poses of its animation.",
            ),
        ],
        doc: "Gives a sprite the poses of a sheet, laid out as `faxsprite export` writes it: one row of equal cells that face left, on a transparent ground.",
    },
    Directive {
        kind: DirectiveKind::Animation,
        name: ".animation",
        usage: ".animation SPRITE NAME poses=N,N,... ticks=N",
        parameters: &[
            parameter(
                "poses",
                "The cells of its sheet to show in turn, from 0; `2-5` is a range. If left out, they come from the tag of that name in the Aseprite JSON beside the sheet.",
            ),
            parameter(
                "ticks",
                "The frames for which each shows: one number, or one for each. 8 if left out.",
            ),
            parameter("once", "Takes no value. The last pose then stays; otherwise it loops."),
        ],
        doc: "Gives a sprite an animation for `Play`. A kind that has any shows only those, and starts with its first. One named `hurt` shows during each knock-back.",
    },
    Directive {
        kind: DirectiveKind::Tune,
        name: ".tune",
        usage: ".tune OWNER NAME=VALUE ...",
        parameters: &[],
        doc: "Sets constants of the game's code: of a built-in behaviour, a shot or the hero, as in `.tune king-grieve shot_interval=8 speed=1.5`. `faxsprite list tunables` shows them all.",
    },
    Directive {
        kind: DirectiveKind::Include,
        name: ".include",
        usage: ".include \"FILE\"",
        parameters: &[],
        doc: "Reads another file here. Its path starts at this file's folder, with `/` or `\\`.",
    },
    Directive {
        kind: DirectiveKind::Byte,
        name: ".byte",
        usage: ".byte N, N, ...",
        parameters: &[],
        doc: "Emits bytes as they are. They are checked like any other code.",
    },
    Directive {
        kind: DirectiveKind::Org,
        name: ".org",
        usage: ".org ADDRESS",
        parameters: &[],
        doc: "Puts the code that follows at a fixed address: from $8000 on, or one that `extract` gives for the annex. The linker does not move it.",
    },
];

/// A built-in name. A file's own `define` of it wins.
pub struct Constant {
    pub name: String,
    pub value: u16,
    /// The kind of operand that it is for.
    pub kind: Kind,
    pub doc: &'static str,
}

impl Constant {
    /// Its value as a script would have it.
    pub fn written(&self) -> String {
        if self.kind == Kind::Ram { format!("${:04X}", self.value) } else { self.value.to_string() }
    }

    /// Whether it is for an opcode that we add.
    pub fn is_added(&self) -> bool {
        matches!(self.kind, Kind::Field | Kind::Side | Kind::Quests | Kind::Variable)
    }

    pub fn named(word: &str) -> Option<&'static Constant> {
        CONSTANTS.iter().find(|each| each.name.eq_ignore_ascii_case(word))
    }
}

pub static CONSTANTS: LazyLock<Vec<Constant>> = LazyLock::new(|| {
    let mut all = Vec::new();
    let mut add = |kind, name: &str, value, doc| {
        all.push(Constant { name: name.to_owned(), value, kind, doc });
    };
    add(Kind::Axis, "DIR_X", 0, "The distance across.");
    add(Kind::Axis, "DIR_Y", 1, "The distance up or down.");
    for action in &ACTIONS {
        add(Kind::Action, action.name, action.id.into(), action.doc);
    }
    for mode in 0..Kind::HopMode.choices().unwrap_or_default() {
        add(Kind::HopMode, &format!("HOPMODE_{mode}"), mode.into(), "A shape of `Behavior_Hop`.");
    }
    add(Kind::Ram, "RAM_SPRITE_X_POS", layout::X.0, "The sprite's x, in pixels.");
    add(Kind::Ram, "RAM_SPRITE_Y_POS", layout::Y.0, "The sprite's y, in pixels.");
    add(
        Kind::Ram,
        "RAM_SPRITE_FLAGS",
        layout::FLAGS.0,
        "The sprite's flags: 1 faces right, 16 is hidden, 128 heads down.",
    );
    add(
        Kind::Ram,
        "RAM_SPRITE_HIT_COUNTER",
        layout::STUN.0,
        "The frames left of a knock-back, during which the script stands still.",
    );
    add(
        Kind::Ram,
        "RAM_SPRITE_VALUES",
        layout::VALUE.0,
        "A person's dialogue, or the worth of a coin or bread.",
    );
    for (number, &(name, _, doc)) in (0..).zip(&SETTABLE) {
        add(Kind::Field, name, number, doc);
    }
    add(Kind::Side, "LEFT", 0, "For `Face`.");
    add(Kind::Side, "RIGHT", 1, "For `Face`.");
    for (number, name) in (0..).zip(["VAR_A", "VAR_B", "VAR_C"]) {
        add(Kind::Variable, name, number, "One of a sprite's variables.");
    }
    for (name, bit, doc) in [
        ("QUEST_FORTRESS_SPRING", layout::FORTRESS_SPRING_FLOWS, "The fortress spring flows."),
        ("QUEST_SKY_SPRING", layout::SKY_SPRING_FLOWS, "The sky spring flows."),
        ("QUEST_JOKER_SPRING", layout::JOKER_SPRING_FLOWS, "The joker spring flows."),
        ("QUEST_WING_BOOTS", layout::WON_WING_BOOTS, "The boss's wing boots are won."),
        ("QUEST_MATTOCK", layout::WON_MATTOCK, "The boss's mattock is won."),
        ("QUEST_MASCON_PATH", layout::MASCON_PATH_OPEN, "The path to Mascon is open."),
    ] {
        add(Kind::Quests, name, bit.1.into(), doc);
    }
    all
});
