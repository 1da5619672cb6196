//! The tags of the JSON that Aseprite writes with a sheet.

use faxsprite_engine::data::annex::MOST_POSES;
use faxsprite_engine::data::sequences::MOST_STEPS;
use serde_json::Value;

const FRAMES_A_SECOND: f64 = 60.0988;

pub struct Tag {
    pub name: String,
    /// Each pose, and the frames for which it shows.
    pub steps: Vec<[u8; 2]>,
    pub loops: bool,
}

/// Returns the sheet's number of cells, and its tags.
pub fn read(file: &[u8]) -> Result<(usize, Vec<Tag>), String> {
    let text = crate::decode(file).map_err(|cause| cause.to_string())?;
    let json: Value = serde_json::from_str(&text).map_err(|cause| cause.to_string())?;
    let frames = match &json["frames"] {
        Value::Array(frames) => Vec::from_iter(frames),
        Value::Object(frames) => {
            // The keys differ only by the frame's number.
            let mut frames = Vec::from_iter(frames);
            frames.sort_by_key(|(key, _)| (key.len(), *key));
            frames.into_iter().map(|(_, frame)| frame).collect()
        }
        _ => return Err("it has no `frames`".into()),
    };
    let width = frames.first().and_then(|it| it["frame"]["w"].as_u64()).filter(|&it| it > 0);
    let width = width.ok_or("it has no frame with a width")?;
    let step = |(index, frame): (usize, &Value)| {
        let [x, y, own_width] = ["x", "y", "w"].map(|key| frame["frame"][key].as_u64());
        let is_cell = |x: &u64| y == Some(0) && own_width == Some(width) && x.is_multiple_of(width);
        let pose = x.filter(is_cell).map(|x| x / width).filter(|&pose| pose < MOST_POSES as u64);
        let pose =
            pose.ok_or(format!("frame {} is no cell of one row of equal ones", index + 1))?;
        let milliseconds =
            frame["duration"].as_f64().ok_or(format!("frame {} has no `duration`", index + 1))?;
        Ok([pose as u8, (milliseconds * FRAMES_A_SECOND / 1000.0).round().clamp(1.0, 255.0) as u8])
    };
    let steps = frames.into_iter().enumerate().map(step).collect::<Result<Vec<_>, String>>()?;
    let cells = json["meta"]["size"]["w"].as_u64().ok_or("it has no `meta.size`")? / width;
    let tags = json["meta"]["frameTags"].as_array().into_iter().flatten();
    let tags = tags.map(|it| tag(it, &steps)).collect::<Result<_, _>>()?;
    Ok((cells.clamp(1, MOST_POSES as u64) as usize, tags))
}

fn tag(json: &Value, frames: &[[u8; 2]]) -> Result<Tag, String> {
    let name = json["name"].as_str().ok_or("a tag has no `name`")?.to_owned();
    let [from, to] = ["from", "to"].map(|key| json[key].as_u64().map(|it| it as usize));
    let run = from.zip(to).and_then(|(from, to)| frames.get(from..=to)).filter(|it| !it.is_empty());
    let mut run = run.ok_or(format!("the tag `{name}` has frames that the file lacks"))?.to_vec();
    let direction = json["direction"].as_str().unwrap_or_default();
    if direction.ends_with("reverse") {
        run.reverse();
    }
    // Aseprite writes this number as text, and leaves it out for a tag that repeats for ever.
    let times = json["repeat"].as_str().and_then(|it| it.parse().ok()).or(json["repeat"].as_u64());
    let times = times.filter(|&times| times > 0);
    let (bounces, mut steps) = (direction.starts_with("pingpong"), run.clone());
    for _ in 1..times.unwrap_or(1 + u64::from(bounces)).min(MOST_STEPS as u64 + 1) {
        if bounces {
            run.reverse();
        }
        steps.extend(&run[bounces.into()..]);
    }
    // A looping ping-pong returns to its first pose by restarting, so drop the last step.
    if bounces && times.is_none() && steps.len() > 1 {
        steps.pop();
    }
    Ok(Tag { name, steps, loops: times.is_none() })
}
