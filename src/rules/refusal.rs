/// Why something was turned down, as a phrase for the person who asked.
///
/// Whatever returns a refusal has changed nothing. The text holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(reason: impl std::fmt::Display) -> Refusal {
        Refusal(crate::text::printable(&reason.to_string()).into_owned())
    }

    /// The system's own words, without its error number.
    pub(crate) fn from_io(error: std::io::Error) -> Refusal {
        let mut text = error.to_string();
        text.truncate(text.find(" (os error").unwrap_or(text.len()));
        text.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        Refusal::new(text)
    }

    /// Prefixes the place where the fault lies.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Refusal {
        Refusal::new(format_args!("{place}: {self}"))
    }
}

/// Returns from the enclosing function with a formatted [`Refusal`].
macro_rules! refuse {
    ($($reason:tt)*) => {
        return Err($crate::rules::Refusal::new(format_args!($($reason)*)).into())
    };
}
pub(crate) use refuse;
