//! Following a game on a site, which may play on where our rules would call a draw.

use super::permission::Denial;
use super::{Report, Table};
use crate::record::save_format::termination;
use crate::record::time_text::LONGEST;
use crate::rules::Reason;

/// What the site has made of any ending that the board shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Undecided,
    Agreed,
}

impl Table {
    fn site(&self) -> Option<Site> {
        self.distant.as_ref()?.site
    }

    /// Whether an ending that the board shows has yet to count.
    pub(super) fn awaits_site(&self) -> bool {
        self.site() == Some(Site::Undecided) && !self.node().is_ending()
    }

    pub(super) fn lack_of_help(&self) -> Denial {
        if self.site().is_some() { Denial::NoHelpOnSite } else { Denial::NoHelp }
    }

    /// Where the site gives the board's result and no cause of its own, the board gives the reason.
    pub(super) fn follow_site(&mut self, report: &Report) {
        let has_no_cause = |reason: &str| {
            [Reason::Agreement, Reason::Recorded].iter().any(|it| it.to_string() == reason)
        };
        let result =
            report.ending.as_ref().filter(|it| has_no_cause(&it.reason)).map(|it| it.winner);
        let overlooked = self.node().outcome().filter(|_| self.outcome().is_none());
        let agreed = overlooked.filter(|it| Some(it.winner) == result).map(|it| it.reason);
        let Some(distant) = &mut self.distant else { return };
        distant.distance.patience =
            report.patience.unwrap_or(distant.distance.patience).min(LONGEST);
        if let Some(reason) = agreed {
            distant.site = Some(Site::Agreed);
            // Also a change to the game, so that it is saved.
            self.set_tag("Termination", termination(reason));
            self.tell_ending();
        }
    }
}
