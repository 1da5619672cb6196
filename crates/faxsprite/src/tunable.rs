use crate::{Error, ErrorKind, Game};
use faxsprite_engine::tuning::{self, Allowed, OWNERS, Owner, Value};
use faxsprite_script::diagnostic::closest;

/// A constant of the game's code: a speed, time, distance or count of a built-in behaviour, a shot
/// or the hero.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tunable {
    /// Whose it is, such as `king-grieve` or `hero`.
    pub owner: &'static str,
    /// Such as `shot_interval`.
    pub name: &'static str,
    /// What it is, and its unit.
    pub description: String,
    /// `None` where a hack has left bytes that no allowed value gives.
    pub value: Option<f64>,
    /// The least value that it can take, while all other constants keep theirs.
    pub min: f64,
    /// The most.
    pub max: f64,
    /// It takes every multiple of this between them: 1 or 1/256. It is 0 if it has `choices`.
    pub step: f64,
    /// The only values that it takes, in rising order. Empty if it has a `step`.
    pub choices: Vec<f64>,
}

/// The constants that a script sets with `.tune`.
impl Game {
    /// Every constant, owner by owner.
    pub fn tunables(&self) -> impl Iterator<Item = Tunable> {
        tuning::all().map(|tunable| self.describe(tunable))
    }

    /// One constant, by its owner and name in any case.
    pub fn tunable(&self, owner: &str, name: &str) -> Result<Tunable, Error> {
        Ok(self.describe(find(owner, name)?))
    }

    /// Sets a constant, and leaves all others at their values. The error for a value that the
    /// game's code cannot hold names the nearest ones.
    ///
    /// ```
    /// let mut game = faxsprite::Game::starter();
    /// game.tune("king-grieve", "shot_interval", 8.0)?;
    /// assert_eq!(game.tunable("king-grieve", "shot_interval")?.value, Some(8.0));
    ///
    /// let refusal = game.tune("king-grieve", "shot_interval", 10.0).unwrap_err();
    /// assert!(refusal.to_string().ends_with("the nearest values are 8 and 16"));
    /// # Ok::<(), faxsprite::Error>(())
    /// ```
    pub fn tune(&mut self, owner: &str, name: &str, value: f64) -> Result<(), Error> {
        let (tunable, data) = (find(owner, name)?, self.inner.data());
        let invalid = |message: String| Error::new(ErrorKind::Invalid, message);
        if tuning::displaced(&data.tables).contains(&tunable) {
            return Err(invalid(format!("this ROM has other code where `{name}` of {owner} was")));
        }
        let mut tables = data.tables.clone();
        tunable.set(&mut tables, Value::Number(value)).map_err(|it| invalid(it.to_string()))?;
        if tunable.allowed_in(data).nearest(value) != [value] {
            return Err(Error::new(ErrorKind::NotFound, format!("the game has no sprite {value}")));
        }
        self.inner.data_mut().tables = tables;
        Ok(())
    }

    fn describe(&self, tunable: &'static tuning::Tunable) -> Tunable {
        let data = self.inner.data();
        let value = match tunable.read(&data.tables) {
            Value::Number(number) => Some(number),
            Value::Bytes(_) => None,
        };
        let (min, max, step, choices) = match tunable.allowed_in(data) {
            Allowed::Range { min, max, step } => (min, max, step, Vec::new()),
            Allowed::Choices(choices) => {
                let [min, max] = [choices.first(), choices.last()].map(|end| *end.unwrap_or(&0.0));
                (min, max, 0.0, choices)
            }
        };
        let (owner, name, description) = (tunable.owner, tunable.name, tunable.description());
        Tunable { owner, name, description, value, min, max, step, choices }
    }
}

fn find(owner: &str, name: &str) -> Result<&'static tuning::Tunable, Error> {
    let missing = |what: String, meant: Option<&str>| {
        let guess = meant.map(|meant| format!("; did you mean `{meant}`?"));
        Error::new(ErrorKind::NotFound, what + &guess.unwrap_or_default())
    };
    let owner = Owner::named(owner).ok_or_else(|| {
        missing(
            format!("`{owner}` has no constants"),
            closest(owner, OWNERS.iter().map(|it| it.name)),
        )
    })?;
    owner.tunable(name).ok_or_else(|| {
        let names = owner.tunables.iter().map(|it| it.name);
        missing(format!("{} has no constant `{name}`", owner.name), closest(name, names))
    })
}
