use crate::Folder;

const ESCAPE: u8 = 0x1B;

fn stdout(folder: &Folder, line: &str) -> String {
    let output = folder.faxsprite(line).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_command_has_examples_in_its_help() {
    let folder = Folder::new();
    let help = stdout(&folder, "--help");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()));
    assert!(names.contains(&"run") && help.contains("Examples:"), "{help}");
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = stdout(&folder, &format!("{name} --help"));
        let examples = help.split_once("Examples:").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("faxsprite {name}")), "{help}");
    }
}

#[test]
fn the_version_is_the_packages() {
    let version = stdout(&Folder::new(), "--version");
    assert_eq!(version.trim_end(), concat!("faxsprite ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_know_the_commands_and_flags() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = stdout(&folder, &format!("completions {shell}"));
        assert!(script.contains("extract") && script.contains("allow-hazards"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let folder = Folder::new();
    folder.write("failing.toml", b"version=1\ngame='starter'\nframes=1\nexpect={happens='fault'}");
    for (line, status) in [
        ("--help", 0),
        ("completions bash", 0),
        ("list sprites", 0),
        ("run --frames 2", 0),
        ("check --partial good.basm", 0),
        ("check --partial bad.basm", 1),
        ("test failing.toml", 141),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = folder.faxsprite(line).stdout(closed).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &*message), (Some(status), ""), "{line}");
    }
}

#[test]
fn a_pipe_gets_no_colour_unless_forced_and_no_color_wins() {
    let folder = Folder::new();
    for line in ["--help", "check bad.basm", "run --scripts bad.basm"] {
        let has_colour = |variables: &[&str]| {
            let output = folder
                .faxsprite(line)
                .envs(variables.iter().map(|name| (name, "1")))
                .output()
                .unwrap();
            [output.stdout, output.stderr].concat().contains(&ESCAPE)
        };
        assert!(!has_colour(&[]), "{line}");
        assert!(has_colour(&["CLICOLOR_FORCE"]), "{line}");
        assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]), "{line}");
    }
}

#[test]
fn a_pipe_gets_no_progress_bar() {
    let output = Folder::new().faxsprite("run --sprites-only --frames 5000").output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(!output.stdout.contains(&b'\r'));
}
