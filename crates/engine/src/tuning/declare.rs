//! The form in which an owner lists its constants.

/// Declares an [`Owner`](super::Owner), and a constant of the engine for each part of each of its rows.
///
/// A row is `NAME: part(addresses) = its value in the USA game, "what it is";`, where `part` is a
/// function of [`part`](super::part). Each `& NAME: part(..)` adds a copy or a dependent byte, and a last
/// `, MIN..=MAX` narrows what is allowed. A row that starts with `@` names entries of a table,
/// which the engine reads through that table. A row comes after the one that it is reckoned from.
macro_rules! tunables {
    (@handle speed) => { $crate::tuning::operand::Fixed };
    (@handle health) => { $crate::tuning::operand::Fixed };
    (@handle wave) => { $crate::tuning::operand::Wave };
    (@handle free_wave) => { $crate::tuning::operand::Wave };
    (@handle slow_wave) => { $crate::tuning::operand::Wave };
    (@handle $other:ident) => { $crate::tuning::operand::Operand };
    (@limits) => { None };
    (@limits $min:literal $max:literal) => { Some(($min, $max)) };
    (
        $item:ident $owner:literal $behaviours:tt $account:literal;
        $(
            $name:ident: $part:ident $at:tt $(& $copy:ident: $copy_part:ident $copy_at:tt)*
            = $usa:expr, $doc:literal $(, $min:literal..=$max:literal)?;
        )*
        $(@ $entry:ident: $($entry_part:ident $entry_at:tt)&+, $entry_doc:literal;)*
    ) => {
        $(
            #[doc = $doc]
            pub(crate) const $name: tunables!(@handle $part) = ($crate::tuning::part::$part $at).0;
            $(pub(crate) const $copy: tunables!(@handle $copy_part) =
                ($crate::tuning::part::$copy_part $copy_at).0;)*
        )*
        #[doc = $account]
        pub(crate) static $item: $crate::tuning::Owner = $crate::tuning::Owner {
            name: $owner,
            behaviours: &$behaviours,
            doc: $account,
            tunables: &[
                $($crate::tuning::Tunable {
                    owner: $owner,
                    name: $crate::tuning::part::text(
                        &const { $crate::tuning::part::lower::<{ stringify!($name).len() }>(stringify!($name)) },
                    ),
                    doc: $doc,
                    parts: &[
                        ($crate::tuning::part::$part $at).1,
                        $(($crate::tuning::part::$copy_part $copy_at).1),*
                    ],
                    usa: Some($usa as f64),
                    limits: tunables!(@limits $($min $max)?),
                },)*
                $($crate::tuning::Tunable {
                    owner: $owner,
                    name: stringify!($entry),
                    doc: $entry_doc,
                    parts: &[$(($crate::tuning::part::$entry_part $entry_at).1),+],
                    usa: None,
                    limits: None,
                },)*
            ],
        };
    };
}
pub(crate) use tunables;
