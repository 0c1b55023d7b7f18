/// Why something was turned down, as a phrase for the person who asked.
///
/// Whatever returns a refusal has changed nothing, except that a referee records an illegal try.
/// The text holds no control characters, and its wording may change.
///
/// ```
/// let mut table = boardroom::Table::new("chess")?;
/// let before = table.status();
/// let refusal = table.command("e5").unwrap_err();
/// assert_eq!(refusal.to_string(), "the pawn on e2 cannot reach e5");
/// assert_eq!(table.status(), before);
/// # Ok::<(), boardroom::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Refusal {
    text: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Plain,
    /// The input could mean several things.
    Ambiguous,
    /// A referee says these words to the player alone, and records nothing.
    Called(&'static str),
    /// A referee has turned a try down, and recorded that.
    Ruled,
    /// It holds only until the turn passes.
    Untimely,
}

impl Refusal {
    pub(crate) fn new(reason: impl std::fmt::Display) -> Refusal {
        Refusal {
            text: crate::text::printable(&reason.to_string()).into_owned(),
            kind: Kind::Plain,
        }
    }

    pub(crate) fn ambiguous(reason: impl std::fmt::Display) -> Refusal {
        Refusal { kind: Kind::Ambiguous, ..Refusal::new(reason) }
    }

    pub(crate) fn called(words: &'static str, reason: impl std::fmt::Display) -> Refusal {
        Refusal { kind: Kind::Called(words), ..Refusal::new(format_args!("{words}: {reason}")) }
    }

    pub(crate) fn ruled(words: &str) -> Refusal {
        Refusal { kind: Kind::Ruled, ..Refusal::new(words) }
    }

    pub(crate) fn untimely(reason: impl std::fmt::Display) -> Refusal {
        Refusal { kind: Kind::Untimely, ..Refusal::new(reason) }
    }

    pub(crate) fn is_untimely(&self) -> bool {
        self.kind == Kind::Untimely
    }

    pub(crate) fn is_ambiguity(&self) -> bool {
        self.kind == Kind::Ambiguous
    }

    /// Whether an event has already told of it.
    pub(crate) fn is_ruling(&self) -> bool {
        self.kind == Kind::Ruled
    }

    /// The referee's words, if it is a call that no log holds.
    pub(crate) fn call(&self) -> Option<&'static str> {
        if let Kind::Called(words) = self.kind { Some(words) } else { None }
    }

    pub(crate) fn from_io(error: std::io::Error) -> Refusal {
        Refusal::new(crate::text::system_words(&error))
    }

    /// The same refusal, of one item among several.
    pub(crate) fn about(self, item: impl std::fmt::Display) -> Refusal {
        Refusal { kind: self.kind, ..self.within(item) }
    }

    /// Prefixes the place where the fault lies.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Refusal {
        Refusal::new(format_args!("{place}: {self}"))
    }
}

pub fn require_short(line: &str) -> Result<(), Refusal> {
    use crate::text::MAX_LINE_BYTES;
    if line.len() > MAX_LINE_BYTES {
        refuse!("the line is past the limit of {} MiB", MAX_LINE_BYTES >> 20);
    }
    Ok(())
}

/// Returns from the enclosing function with a formatted [`Refusal`].
macro_rules! refuse {
    ($($reason:tt)*) => {
        return Err($crate::rules::Refusal::new(format_args!($($reason)*)).into())
    };
}
pub(crate) use refuse;
