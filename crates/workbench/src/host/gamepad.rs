//! Gamepads. The lower face button jumps, and those beside it attack.

use faxsprite_engine::Buttons;

/// How far a stick must lean, from 0 to 1, to count as pressed.
const DEAD_ZONE: f32 = 0.5;

/// The control pad's buttons for a stick, whose y grows downwards.
fn directions(x: f32, y: f32) -> Buttons {
    let ways = [(-x, Buttons::LEFT), (x, Buttons::RIGHT), (-y, Buttons::UP), (y, Buttons::DOWN)];
    let pressed = ways.into_iter().filter(|&(lean, _)| lean > DEAD_ZONE);
    pressed.fold(Buttons::NONE, |all, (_, button)| all | button)
}

#[cfg(target_os = "linux")]
pub use joystick::Gamepads;
#[cfg(not(target_os = "linux"))]
pub use library::Gamepads;

#[cfg(not(target_os = "linux"))]
mod library {
    use faxsprite_engine::Buttons;
    use gilrs::{Axis, Button, Gilrs};

    const BUTTONS: [(Button, Buttons); 9] = [
        (Button::South, Buttons::A),
        (Button::West, Buttons::B),
        (Button::East, Buttons::B),
        (Button::Start, Buttons::START),
        (Button::Select, Buttons::SELECT),
        (Button::DPadLeft, Buttons::LEFT),
        (Button::DPadRight, Buttons::RIGHT),
        (Button::DPadUp, Buttons::UP),
        (Button::DPadDown, Buttons::DOWN),
    ];

    pub struct Gamepads(Option<Gilrs>);

    impl Default for Gamepads {
        fn default() -> Gamepads {
            Gamepads(Gilrs::new().ok())
        }
    }

    impl Gamepads {
        pub fn held(&mut self) -> Buttons {
            let Some(pads) = &mut self.0 else { return Buttons::NONE };
            while pads.next_event().is_some() {}
            pads.gamepads().fold(Buttons::NONE, |all, (_, pad)| {
                let stick =
                    super::directions(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
                let pressed = BUTTONS.iter().filter(|&&(its, _)| pad.is_pressed(its));
                pressed.fold(all | stick, |all, &(_, button)| all | button)
            })
        }
    }
}

/// On Linux, gilrs would make every build need udev's headers. The kernel's joystick devices need
/// nothing.
#[cfg(target_os = "linux")]
mod joystick {
    use faxsprite_engine::Buttons;
    use std::fs::File;
    use std::io::Read;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU8, Ordering};
    use std::time::{Duration, Instant};

    const SEARCH_INTERVAL: Duration = Duration::from_secs(2);
    /// The kinds of event. The top bit marks those that tell the first state.
    const BUTTON: u8 = 1;
    const AXIS: u8 = 2;
    /// The left stick's axes, and the control pad's.
    const STICKS: [(usize, usize); 2] = [(0, 1), (6, 7)];

    /// The buttons by their numbers, as an Xbox pad has them.
    const FACES: [Buttons; 8] = {
        let (b, none) = (Buttons::B, Buttons::NONE);
        [Buttons::A, b, b, b, none, none, Buttons::SELECT, Buttons::START]
    };

    /// What each of the first devices holds. While one is open, a thread shares its entry.
    #[derive(Default)]
    pub struct Gamepads {
        pads: [Arc<AtomicU8>; 4],
        searched: Option<Instant>,
    }

    impl Gamepads {
        pub fn held(&mut self) -> Buttons {
            if self.searched.is_none_or(|time| time.elapsed() > SEARCH_INTERVAL) {
                self.searched = Some(Instant::now());
                let unused =
                    self.pads.iter().enumerate().filter(|(_, it)| Arc::strong_count(it) == 1);
                for (number, pad) in unused {
                    if let Ok(device) = File::open(format!("/dev/input/js{number}")) {
                        let pad = pad.clone();
                        std::thread::spawn(move || {
                            follow(device, |held| pad.store(held.0, Ordering::Relaxed))
                        });
                    }
                }
            }
            Buttons(self.pads.iter().fold(0, |all, pad| all | pad.load(Ordering::Relaxed)))
        }
    }

    /// Reports what is held after each event, and nothing once the device is gone.
    fn follow(mut device: impl Read, mut report: impl FnMut(Buttons)) {
        let (mut event, mut axes, mut faces) = ([0; 8], [0.0; 8], [false; FACES.len()]);
        while device.read_exact(&mut event).is_ok() {
            let [.., low, high, kind, number] = event;
            let (value, number) = (i16::from_ne_bytes([low, high]), usize::from(number));
            match kind & 0x7F {
                BUTTON if number < faces.len() => faces[number] = value != 0,
                AXIS if number < axes.len() => {
                    axes[number] = f32::from(value) / f32::from(i16::MAX)
                }
                _ => {}
            }
            let pressed = FACES.into_iter().zip(faces);
            let sticks = STICKS.map(|(x, y)| super::directions(axes[x], axes[y]));
            let all =
                pressed.filter_map(|(button, is_down)| is_down.then_some(button)).chain(sticks);
            report(all.fold(Buttons::NONE, |all, button| all | button));
        }
        report(Buttons::NONE);
    }

    #[test]
    fn a_device_is_followed_until_it_is_unplugged() {
        let events = [
            (AXIS | 0x80, 2, i16::MIN),
            (AXIS, 0, 30_000),
            (BUTTON, 0, 1),
            (AXIS, 0, 900),
            (AXIS, 7, i16::MIN),
            (BUTTON, 7, 1),
        ];
        let bytes = events.map(|(kind, number, value)| {
            let [low, high] = value.to_ne_bytes();
            [0, 0, 0, 0, low, high, kind, number]
        });
        let mut seen = Vec::new();
        follow(bytes.as_flattened(), |held| seen.push(faxsprite_play::button_names(held)));
        assert_eq!(seen, ["", "right", "right+a", "a", "up+a", "up+start+a", ""]);
    }
}
