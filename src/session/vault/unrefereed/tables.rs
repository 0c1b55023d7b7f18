//! What a table shows of a game with no referee: one player's half and, after the audit, the whole.

use super::audit::Cheat;
use super::{Finding, Unrefereed};
use crate::games::unrefereed::{Deed, Honest, Party, whole_game};
use crate::rules::{BySide, Outcome, Reason, Refusal, Side};
use crate::seal::Stage;
use crate::session::vault::safe::{Safe, table_for};
use crate::table::{Actor, Event, Lists, Table};

const AUDIT_TAG: &str = "Audit";

impl Unrefereed {
    /// The start, with the names that are signed in place of the `names` that are not.
    pub(super) fn bare_table(&self, game: &str, names: &BySide<String>) -> Result<Table, Refusal> {
        let names = BySide::from_fn(|side| {
            self.dossier.claim(side).map_or(&names[side], |it| &it.name).clone()
        });
        let terms = &self.dossier.transcript.terms;
        let mut table = table_for(game, terms.setup(), &names)?;
        table.set_tag("Date", crate::text::printable(&terms.date));
        table.play_by_post();
        Ok(table)
    }

    fn table_like(&self, old: &Table) -> Result<Table, Refusal> {
        let mut table =
            self.bare_table(old.rulebook().title, &BySide::from_fn(|side| old.name(side)))?;
        Side::BOTH.into_iter().for_each(|side| table.restore_guesses(side, &old.guesses(side)));
        Ok(table)
    }

    pub(super) fn show_half(
        &self,
        party: &Party,
        side: Side,
        table: &mut Table,
    ) -> Result<(), Refusal> {
        *table = self.table_like(table)?;
        table.retell(party.game());
        let sent = party.last_list().filter(|_| party.awaits_verdict());
        table.take_lists(Lists { sent, calls_heard: party.calls_before_list });
        self.end_by_deed(table);

        let (entries, last) =
            (self.dossier.transcript.entries.len(), self.dossier.transcript.last());
        // A list from the other player has turned an offer down.
        let stands = |&offerer: &Side| {
            let Some((claim, signed)) = &self.dossier.parts[offerer] else { return false };
            claim.offers_draw
                && (signed.letters() == entries || last == Some((!offerer, Deed::Returns)))
        };
        let offerer = [!side, side].into_iter().find(stands);
        table.set_draw_offer(offerer.filter(|_| matches!(self.stage(), Stage::ToMove(_))));
        table.take_events();
        Ok(())
    }

    pub fn conclude(
        &mut self,
        safe: &Safe,
        honest: Honest,
        table: &mut Table,
    ) -> Result<(), Refusal> {
        let Some(audit) = self.audit.take() else { return Ok(()) };
        let table_after = |letters| {
            let mut whole = self.table_like(table)?;
            whole.retell(whole_game(&audit.transcript, &audit.disclosures, Honest(letters))?);
            Ok::<_, Refusal>(whole)
        };
        let false_letter = (honest.0 < audit.letters()).then_some((honest.0, Cheat::FalseLetter));
        let finding = match false_letter
            .or(self.dossier.second_letter(&safe.locks).map(|it| (it, Cheat::SecondLetter)))
        {
            Some((index, how)) => {
                let move_number = table_after(index)?.public_view().move_number().unwrap_or(1);
                Finding::Cheated { side: audit.transcript.author(index), move_number, how }
            }
            None => Finding::Verified,
        };
        let mut whole = table_after(honest.0)?;
        match finding {
            _ if whole.outcome().is_some() => {}
            Finding::Cheated { side, how: Cheat::FalseLetter, .. } => {
                whole.forfeit(side, &Refusal::new(format_args!("{side} cheated")));
            }
            _ => self.end_by_deed(&mut whole),
        }
        whole.set_tag(AUDIT_TAG, finding);
        whole.take_lists(Lists {
            sent: None,
            calls_heard: self.party.as_ref().map_or(0, |it| it.calls_before_list),
        });
        whole.acknowledge_for_both();
        whole.admit(table.admitted());
        whole.take_events();

        let ending =
            whole.outcome().filter(|&it| table.outcome() != Some(it)).cloned().map(Event::Ended);
        let verdict = match finding {
            Finding::Verified => Event::Told("The audit has verified every turn.".to_owned()),
            _ => Event::Warning(format!("the audit finds that {finding}")),
        };
        ending
            .into_iter()
            .chain([verdict, Event::Board])
            .for_each(|event| whole.tell(Actor::Keyboard, event));
        (*table, self.finding) = (whole, Some(finding));
        Ok(())
    }

    /// The result, with the player's own half of the moves as a comment.
    pub fn unverified_record(&self, half: &Table) -> Result<String, Refusal> {
        let mut table = self.table_like(half)?;
        table.sum_up(half);
        table.set_tag(AUDIT_TAG, Finding::Unverified);
        Ok(table.export())
    }

    /// An ending that the calls do not tell of.
    fn end_by_deed(&self, table: &mut Table) {
        let forfeit = |winner: Side, why: &str| {
            Outcome::new(
                Some(winner),
                Reason::Forfeit,
                format!("{why}, and the audit is to say who is at fault"),
            )
        };
        match self.dossier.transcript.last() {
            _ if table.outcome().is_some() => {}
            Some((side, Deed::Resigns)) => table.resign(side),
            Some((_, Deed::AgreesToDraw)) => table.agree_draw(),
            Some((side, Deed::Protests)) => {
                table.end_with(forfeit(side, &format!("{side} could not decode {}'s file", !side)));
            }
            Some((side, Deed::Concludes)) => table
                .end_with(forfeit(!side, &format!("{side}'s file ends a game that is not over"))),
            _ => {}
        }
    }
}

/// What to say of the letter that has been read, before the referee's calls.
pub fn news(party: &Party, side: Side, duty: Option<Deed>) -> impl Iterator<Item = String> {
    let played = party.played.zip(party.last_list()).map(|(played, list)| {
        match list.numbered().find(|&(number, _)| number == Some(played)) {
            Some((_, info)) => format!(
                "Your try {played}, {}, was played.",
                crate::text::first_word(&info.notation).0
            ),
            None => "None of your tries was legal, so no move was made.".to_owned(),
        }
    });
    let returned = (duty == Some(Deed::Returns))
        .then(|| format!("{} made no legal try, so the file goes back with no move made.", !side));
    played.into_iter().chain(returned)
}
