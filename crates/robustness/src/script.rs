//! Scripts, both ways: any text is assembled, checked and asked about, and any bytes are extracted.

use crate::{STARTER, Target, noise, prefixed, words_of};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::{SCRIPT_POINTERS, SCRIPT_REGION_1};
use faxsprite_script::{Assembly, FileId, NoIncludes, Options, assemble, decode};
use faxsprite_script::{extract, extract_sprite};

pub const TARGET: Target = Target { name: "script", run, seeds, words };

/// What follows this in an input is the text of every included file.
const INCLUDED: char = '\x0C';
const QUERIES: usize = 3;

const EXTENSIONS: &str = "\
[defines]
define SLOW (1 + 2) * $10 >> 1
[bscript]
.include \"more.basm\"
.stats slime health=SLOW damage=3 drop=none
.hitbox slime x=-2 width=16 height=16
.tune bihoruda x_period=64 x_speed=1/2 y_speed=bytes_0401
.tune pakukame minion=slime
.entrypoint slime
@top:
Behavior_WalkForward ticks=FAST speed=1.5 ; \u{1F987}
AddValue ram=$00C2 value=-1
.byte 4, %11
Jump @top
.sprite 37 like=slime name=imp drop=coin 9
.place 0:1 imp x=32 y=48
.animation imp walk poses=0, 1 ticks=4,9 once
.animation imp hurt poses=1
.entrypoint imp
StayDead 3
OnDeath @last
OnHealthBelow 4 @again
@again:
Call @throw
IfChance percent=30 false=@rest
Shoot sprite=10 x=-4 y=8
@rest:
Behavior_Wait 9
Repeat times=3 addr=@again
Vanish
@throw:
Play walk
Guard front
Shoot sprite=84 speed=1.5 speed_y=-2 gravity=1/8 aim=hero
Leap height=30 distance=-8
Return
@last:
Give key-a
End
.org $BE00
.entrypoint 9
End
\x0Cdefine FAST SLOW / 2\r\n";

pub fn run(input: &[u8]) {
    match input {
        [0xFF, bytes @ ..] => extract_bytes(bytes),
        [choices, bytes @ ..] => decode(bytes).map_or((), |text| assemble_text(*choices, &text)),
        [] => {}
    }
}

fn assemble_text(choices: u8, text: &str) {
    let chosen = |bit: u8| choices >> bit & 1 == 1;
    let (main, included) = text.split_once(INCLUDED).unwrap_or((text, ""));
    let options = Options {
        partial: !chosen(0),
        allow_hazards: chosen(1),
        overwrite: chosen(2),
        ..if chosen(3) { Options::default() } else { Options::over(&STARTER) }
    };
    let assembly = assemble("main.basm", main, &mut |_: &str| Ok(included.into()), &options);
    assert_eq!(assembly.has_errors(), assembly.diagnostics.iter().any(|each| each.is_error()));
    assert_eq!(assembly.render(chosen(4)).is_empty(), assembly.diagnostics.is_empty());
    assembly.to_json();
    ask_as_editor(&assembly, choices);
    if let Some(program) = &assembly.program {
        program.listing(&assembly.sources);
        program.mesen_labels(usize::from);
        program.fceux_labels();
        let mut tables = STARTER.tables.clone();
        program.apply(&mut tables);
        if choices >> 5 == 0b111 {
            extract_and_rebuild(&tables);
        }
    }
}

/// An editor slices the text by every span that it is given.
fn ask_as_editor(assembly: &Assembly, seed: u8) {
    let (file, sources) = (FileId::MAIN, &assembly.sources);
    let mut spans = Vec::from_iter(assembly.tokens.iter().map(|token| token.span));
    for pair in spans.windows(2).filter(|pair| pair[0].file == pair[1].file) {
        assert!(pair[0].end <= pair[1].start, "tokens overlap");
    }
    for symbol in &assembly.symbols {
        for &span in symbol.references.iter().chain([&symbol.definition]) {
            assert_eq!(sources[span], symbol.name, "a rename would change other text");
        }
    }
    for problem in &assembly.diagnostics {
        spans.extend(problem.related.iter().map(|&(span, _)| span).chain(problem.span));
    }
    let text = sources[file].text();
    let mut random = fastrand::Rng::with_seed(seed.into());
    for _ in 0..QUERIES {
        let offset = text.floor_char_boundary(random.usize(..=text.len()));
        spans.extend(assembly.hover(file, offset).map(|hover| hover.span));
        spans.extend(assembly.completions(file, offset).first().map(|offer| offer.replaces));
    }
    for span in spans {
        assert!(sources[span.file].text().get(span.range()).is_some(), "{span:?} is no text");
    }
}

/// The first bytes move four entrypoints, and the rest are laid over the scripts.
fn extract_bytes(bytes: &[u8]) {
    let Some((pointers, code)) = bytes.split_first_chunk::<12>() else { return };
    let mut tables = STARTER.tables.clone();
    tables.bytes_mut(SCRIPT_REGION_1).iter_mut().zip(code).for_each(|(to, &from)| *to = from);
    for &[id, low, high] in pointers.as_chunks().0 {
        let address = SCRIPT_REGION_1.address.wrapping_add(u16::from_le_bytes([low, high]));
        tables.bytes_mut(SCRIPT_POINTERS).as_chunks_mut().0[usize::from(id % 101)] =
            address.to_le_bytes();
    }
    extract_sprite(&tables, &STARTER.sprite_names, pointers[0] % 101);
    extract_and_rebuild(&tables);
}

fn extract_and_rebuild(tables: &Tables) {
    let text = extract(tables, &STARTER.sprite_names);
    let options = Options { base: Some(tables), allow_hazards: true, ..Options::default() };
    let assembly = assemble("extracted.basm", &text, &mut NoIncludes, &options);
    let Some(program) = &assembly.program else {
        let mut errors = assembly.clone();
        errors.diagnostics.retain(|each| each.is_error());
        panic!("what was extracted does not build:\n{}", errors.render(false));
    };
    let mut rebuilt = tables.clone();
    program.apply(&mut rebuilt);
    assert!(rebuilt == *tables, "what was extracted builds other bytes");
}

fn seeds() -> Vec<Vec<u8>> {
    let creatures =
        faxsprite_starter::SCRIPTS.split("\n\n").filter(|part| part.contains("\n.entry"));
    let mut seeds =
        Vec::from_iter((0..).zip(creatures).map(|(n, text)| prefixed(n % 64 * 2, text)));
    seeds.extend([0, 2, 0xE2].map(|choices| prefixed(choices, EXTENSIONS)));
    seeds.push(prefixed(0, Vec::from_iter(EXTENSIONS.encode_utf16().flat_map(u16::to_le_bytes))));
    let whole = String::from_iter((0..101).map(|id| format!(".entrypoint {id}\n"))) + "End";
    seeds.push(prefixed(9, whole));
    seeds.push(prefixed(0xFF, [&[0; 12], &STARTER.tables.bytes(SCRIPT_REGION_1)[..100]].concat()));
    seeds.push(prefixed(0xFF, noise(0, 40)));
    seeds
}

fn words() -> Vec<String> {
    let start = assemble("", "", &mut NoIncludes, &Options::default());
    let mut words = words_of(
        "ticks= pixels= blocks= speed= speed_y= addr= true= false= ram= value= address= poses= once , gravity= aim= homing= var= @top @top: \
         ( ) << >> * / - | $FFFF 0x7FFFFFFF 9223372036854775807 255.999 ACTION_CAST_MAGIC \u{2212}",
    );
    words.extend(
        start.completions(FileId::MAIN, 0).into_iter().map(|each| format!("\n{} ", each.text)),
    );
    words
}
