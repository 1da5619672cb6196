use crate::{HANGING, mangled, open};
use expect_test::expect;
use faxsprite_formats::{Scene, TraceFormat, TraceFrame, TraceReader, TraceWriter};
use faxsprite_play::Session;

pub const FIGHT: &str = "screen = 'arena'\nsprites = ['slime@72,160', 'bat@200,40']\nbuttons = 'b 2, wait 58'\nhero.weapon = 3";

pub fn trace_of((scene, mut session): (Scene, Session), format: TraceFormat) -> String {
    let mut writer = TraceWriter::new(format, Vec::new()).unwrap();
    while session.frame() < scene.recording.length() && session.status().is_ok() {
        _ = scene.recording.advance(&mut session);
        writer.write(&session).unwrap();
    }
    String::from_utf8(writer.into_inner()).unwrap()
}

fn read(text: &str) -> Result<Vec<TraceFrame>, String> {
    TraceReader::new(text).and_then(Iterator::collect).map_err(|mistake| mistake.message)
}

#[test]
fn json_has_a_line_for_each_frame_and_ends_with_the_fault() {
    let trace = trace_of(open(HANGING), TraceFormat::JsonLines);
    let lines: Vec<&str> = trace.lines().collect();
    assert_eq!(lines.len(), 11);
    expect![[r#"{"frame":1,"area":0,"screen":1,"buttons":"","random":0,"hero":{"x":48,"y":144,"facing":"right","health":80.0,"magic":80,"gold":0,"experience":0,"pose":0},"sprites":[{"slot":7,"id":4,"name":"slime","x":160,"y":160,"facing":"left","health":8,"phase":1,"pose":0,"behaviour":"Wait","source":"test.toml:10"}],"events":[],"version":1}"#]].assert_eq(lines[0]);
    let last: serde_json::Value = serde_json::from_str(lines[10]).unwrap();
    assert_eq!(
        [&last["fault"]["code"], &last["fault"]["source"]],
        ["never_yields", "test.toml:12"]
    );
}

#[test]
fn csv_has_a_row_for_each_sprite_or_one_for_none() {
    let empty = trace_of(open("screen = 'arena'\nframes = 1"), TraceFormat::Csv);
    expect![[r#"
        frame,slot,id,name,x,y,facing,health,phase,behaviour,source,area,screen,buttons,random,hero_x,hero_y,hero_facing,hero_health,hero_magic,hero_gold,hero_experience,events,fault,version,pose,hero_pose
        1,,,,,,,,,,,0,1,,0,48,144,right,80,80,0,0,,,1,,0
    "#]].assert_eq(&empty);
    let fight = trace_of(open(FIGHT), TraceFormat::Csv);
    assert_eq!(fight.lines().filter(|row| row.starts_with("1,")).count(), 2);
    assert!(fight.contains("sprite_died slot=7 id=4"));
    assert!(fight.lines().all(|row| row.matches(',').count() == 26));
}

#[test]
fn a_name_is_never_a_formula() {
    let (scene, session) = open(FIGHT);
    let game = session.game().with_changes(|data| data.sprite_names[4] = "=1+1,\"x\"".into());
    let session = Session::from_snapshot(&game, session.snapshot());
    let trace = trace_of((scene, session), TraceFormat::Csv);
    assert!(trace.contains(",4,\"'=1+1,\"\"x\"\"\",72,"), "{trace}");
    assert_eq!(read(&trace).unwrap().len(), 60);
}

#[test]
fn every_way_to_write_a_frame_reads_the_same() {
    let clean = read("frame,slot,x,hero_x\n1,7,120,9\n1,6,8,9\n2,,,9").unwrap();
    for text in [
        "sep=;\r\nMy engine\r\n\r\nFrame; Slot ;X;Hero X;\r\n# go\r\n1;7;$78;9,0;\r\n;;;\r\n1;6;\"8\";;\r\n2;;;9\r\n",
        "heroX\tx\tframe\tslot\n9\t8.0\t1\t6\n9\t0x78\t1\t7\n9\t\t2",
        r#"{"frame":1,"hero":{"x":9},"sprites":[{"slot":7,"x":120},null,{"slot":6,"x":"8"},{"slot":0,"id":255}]}
           {"frame":2,"hero_x":9,"sprites":[]}"#,
        r#"// from my engine
           [ { "frame": 1, "hero_x": 9,
               "sprites": [{"slot":7,"x":120},{"slot":6,"x":8}] },
             { "frame": 2, "hero_x": 9, "sprites": [] } ]"#,
    ] {
        assert_eq!(read(text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_bad_trace_is_refused_at_its_line() {
    let texts = [
        " ",
        "a,b\n1,2",
        "frame,x,x\n",
        "frame,x\n1,2",
        "frame,slot\n1,8",
        "frame,slot\n#REF!,7",
        "frame,slot\n1,7\n1,7",
        "frame,slot\n2,7\n1,7",
        "frame,slot\n1,7,3",
        "frame,slot,hero_x\n1,7,3\n1,6,4",
        "{\"frame\":1}\n\n{\"frame\":2,",
        "{\"frame\":1}\n{\"frame\":-2}",
        "{\"frame\":1,\"version\":2}",
    ];
    expect![[r#"
        it is empty
        it starts with `a,b`, and is neither JSON Lines nor CSV with a `frame` column and at least one more
        there are two columns called `x`
        line 2: a sprite has no `slot`
        line 2: a slot is 0 to 7, not `8`
        line 2: `#REF!` is no frame number
        line 3: frame 1 has slot 7 twice
        line 3: frame 1 comes after frame 2
        line 2: this row has 3 cells, and the header 2
        line 3: frame 1 has both 3 and 4 for `hero_x`
        line 3: this is not JSON: EOF while parsing a value
        line 2: `-2` is no frame number
        line 1: this is version 2 of the format, and we read version 1"#]]
    .assert_eq(&texts.map(|text| read(text).unwrap_err()).join("\n"));
}

#[test]
fn no_mangled_trace_panics() {
    let mut random = fastrand::Rng::with_seed(5);
    for format in [TraceFormat::Csv, TraceFormat::JsonLines] {
        let trace = trace_of(open(&format!("frames = 3\n{FIGHT}")), format);
        let mut is_refused =
            |_: &u32| read(&String::from_utf8_lossy(&mangled(&trace, &mut random))).is_err();
        assert!((1..500).contains(&(0..500).filter(&mut is_refused).count()));
    }
}
