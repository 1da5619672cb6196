use crate::{Buttons, Error, ErrorKind};
use faxsprite_play::Inputs;

/// Reads buttons over time as a scene writes them, and gives each stretch with its frames.
///
/// ```
/// use faxsprite::{Buttons, parse_buttons};
///
/// let steps = parse_buttons("right+a 12, (b, wait 14) x5")?;
/// assert_eq!(steps[..2], [(Buttons::RIGHT | Buttons::A, 12), (Buttons::B, 1)]);
/// # Ok::<(), faxsprite::Error>(())
/// ```
pub fn parse_buttons(text: &str) -> Result<Vec<(Buttons, u32)>, Error> {
    let inputs = text.parse::<Inputs>().map_err(|cause| Error::new(ErrorKind::Invalid, cause))?;
    Ok(inputs.runs().collect())
}
