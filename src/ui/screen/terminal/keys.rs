//! Reads what a terminal sends: keys, clicks, pastes, and its answers to questions.

use crossterm::event::{Event, KeyCode};

const ESCAPE: u8 = 0x1b;
const INTERRUPT: u8 = 0x03;

/// A longer sequence is dropped, and a longer paste is cut.
const MAX_SEQUENCE_BYTES: usize = 32;
const MAX_ANSWER_BYTES: usize = 256;
const PASTE_ENDS: (&[u8], &[u8]) = (b"\x1b[200~", b"\x1b[201~");
/// How each kind of answer starts and ends.
const ANSWERS: [(&[u8], &[u8]); 4] =
    [(b"\x1b_G", b"\x1b\\"), (b"\x1bP>|", b"\x1b\\"), (b"\x1b[6;", b"t"), (b"\x1b[?", b"c")];

#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    Event(Event),
    Answer(String),
}

pub struct Keys {
    max_paste_bytes: usize,
    /// The start of a sequence.
    pending: Vec<u8>,
}

impl Keys {
    pub fn new(max_paste_bytes: usize) -> Keys {
        Keys { max_paste_bytes, pending: Vec::new() }
    }

    pub fn read(&mut self, bytes: &[u8]) -> Vec<Heard> {
        let mut heard = Vec::new();
        for (index, &byte) in bytes.iter().enumerate() {
            let pending = &mut self.pending;
            // Outside a paste or a string these begin afresh, whatever was left unfinished.
            let is_open =
                [PASTE_ENDS.0, ANSWERS[0].0, ANSWERS[1].0].iter().any(|it| pending.starts_with(it));
            if [ESCAPE, INTERRUPT].contains(&byte) && !is_open {
                heard.extend(
                    (pending[..] == [ESCAPE])
                        .then(|| Heard::Event(Event::Key(KeyCode::Esc.into()))),
                );
                pending.clear();
            }
            pending.push(byte);
            let is_paste = pending.starts_with(PASTE_ENDS.0);
            if is_paste && pending.len() > self.max_paste_bytes {
                // Only its end matters now, so that the rest is not taken for keys.
                pending.remove(self.max_paste_bytes - PASTE_ENDS.1.len());
            }
            // Escape, or a key with Alt, is the start of an answer only if the rest of that follows at once.
            let rest = &bytes[index + 1..];
            let is_begun = |(start, _): &(&[u8], _)| {
                start
                    .strip_prefix(&pending[..])
                    .is_some_and(|it| !it.is_empty() && rest.starts_with(it))
            };
            if (pending[..] == [ESCAPE] && !rest.is_empty()) || ANSWERS.iter().any(is_begun) {
                continue;
            }
            let answer = ANSWERS.iter().find(|(start, _)| pending.starts_with(start));
            let is_string = answer.is_some() && pending[1] != b'[';
            if answer.is_some_and(|(_, end)| pending.ends_with(end)) {
                heard.push(Heard::Answer(String::from_utf8_lossy(pending).into_owned()));
            } else if is_string && pending.len() <= MAX_ANSWER_BYTES {
                continue;
            } else {
                let most = if answer.is_some() { MAX_ANSWER_BYTES } else { MAX_SEQUENCE_BYTES };
                match terminput::Event::parse_from(pending) {
                    Ok(None) if is_paste || pending.len() <= most => continue,
                    Ok(Some(event)) => {
                        heard.extend(terminput_crossterm::to_crossterm(event).map(Heard::Event));
                    }
                    _ => {}
                }
            }
            pending.clear();
        }
        heard
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;

    const MAX_PASTE_BYTES: usize = 1000;

    fn heard(packets: &[&[u8]]) -> Vec<Heard> {
        let mut keys = Keys::new(MAX_PASTE_BYTES);
        packets.iter().flat_map(|packet| keys.read(packet)).collect()
    }

    fn key(code: KeyCode) -> Heard {
        Heard::Event(Event::Key(code.into()))
    }

    #[test]
    fn keys_are_whole_wherever_a_packet_ends() {
        let keys = [KeyCode::Up, KeyCode::Char('é'), KeyCode::Esc, KeyCode::Enter];
        assert_eq!(heard(&[b"\x1b[", b"A\xc3", b"\xa9\x1b", b"\r"]), keys.map(key));
    }

    #[test]
    fn escape_is_a_key_of_its_own_before_another_sequence() {
        let keys = [KeyCode::Esc, KeyCode::Esc, KeyCode::Down, KeyCode::Up];
        assert_eq!(heard(&[b"\x1b\x1b\x1b[B", b"\x1b[", b"\x1b[A"]), keys.map(key));
        let interrupt = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
        assert_eq!(heard(&[b"\x1b[", b"\x03"]), [Heard::Event(Event::Key(interrupt))]);
    }

    #[test]
    fn answers_are_told_from_the_keys_among_them() {
        let attributes = "\x1b[?64;1;2;4;6;9;15;16;17;18;21;22;28c";
        let answers =
            ["\x1b_Gi=1;OK\x1b\\", "\x1bP>|XTerm(379)\x1b\\", "\x1b[6;20;10t", attributes];
        for answer in answers {
            let (start, end) = answer.as_bytes().split_at(5);
            assert_eq!(
                heard(&[b"e", start, end, b"4"]),
                [key(KeyCode::Char('e')), Heard::Answer(answer.into()), key(KeyCode::Char('4'))]
            );
        }
        let like_answers = [
            KeyEvent::new(KeyCode::PageDown, KeyModifiers::CONTROL),
            KeyEvent::new(KeyCode::Char('_'), KeyModifiers::ALT),
        ];
        assert_eq!(
            heard(&[b"\x1b[6;5~\x1b_"]),
            like_answers.map(|it| Heard::Event(Event::Key(it)))
        );
    }

    #[test]
    fn the_rest_of_a_long_paste_is_not_taken_for_keys() {
        let found = heard(&[PASTE_ENDS.0, &b":resign\r".repeat(2000), PASTE_ENDS.1]);
        assert!(
            matches!(&found[..], [Heard::Event(Event::Paste(it))] if it.len() < MAX_PASTE_BYTES)
        );
    }

    #[test]
    fn a_key_is_heard_after_any_noise() {
        let pieces: [&[u8]; 18] = [
            b"\x1b", b"\x1b[", b"\x1b[<", b"\x1b[M", b"0", b"1", b"32", b"99999", b";", b":", b"M",
            b"R", b"u", b"~", b" ", b"\xff", b"\x1b_G", b"?",
        ];
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..5000 {
            let noise =
                Vec::from_iter((0..8).flat_map(|_| pieces.choose(&mut rng).unwrap().to_vec()));
            let last = heard(&[&noise, &[b'~'; MAX_ANSWER_BYTES], b"e"]).pop();
            assert_eq!(last, Some(key(KeyCode::Char('e'))), "{noise:?}");
        }
    }
}
