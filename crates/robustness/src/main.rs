//! `fuzz-seeds TARGET FOLDER` writes a target's seeds into `FOLDER`, and its words to `FOLDER.dict`.

use faxsprite_robustness::TARGETS;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, name, folder] = &Vec::from_iter(env::args())[..] else {
        return Err("give a target and a folder".into());
    };
    let target = TARGETS.iter().find(|each| each.name == name).ok_or("there is no such target")?;
    let corpus = Path::new(folder);
    fs::create_dir_all(corpus)?;
    for (number, seed) in (target.seeds)().iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed)?;
    }
    // libFuzzer refuses an empty file.
    let mut dictionary = format!("# Words for the {name} target.\n");
    for word in (target.words)().iter().filter(|word| !word.is_empty()) {
        let escaped = String::from_iter(word.bytes().map(|byte| format!("\\x{byte:02X}")));
        dictionary += &format!("\"{escaped}\"\n");
    }
    Ok(fs::write(corpus.with_extension("dict"), dictionary)?)
}
