use super::keys::Cost;
use super::*;

const LETTER: &[u8] = b"1. e4 e5";

fn sealed(letter: &[u8]) -> (Envelope, Key) {
    let (lock, key) = Lock::with_secret(b"secret").unwrap();
    let label = Label {
        id: [7; 16],
        game: "Game".to_owned(),
        options: Vec::new(),
        by_post: true,
        names: BySide::from_fn(|_| "BEGIN BOARDROOM SEALED GAME".to_owned()),
        stage: Stage::ToMove(Side::White),
        move_number: 2,
        locks: BySide { white: Some(lock), black: None },
        custody: Custody::Whole,
    };
    (Envelope::seal(label, letter, BySide::default()).unwrap(), key)
}

fn fault(text: &str) -> String {
    read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn it_survives_mail_and_forums() {
    let (envelope, key) = sealed(LETTER);
    let text = write(&envelope).unwrap();
    let mut older = envelope.clone();
    older.label.move_number = 1;
    let one_line: Vec<char> = text.replace('\n', " ").chars().collect();
    for mangled in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\n> > ").replace("-----", "—"),
        one_line.chunks(23).map(|line| String::from_iter(line) + "\n").collect(),
        format!("Dear Ann,\n{}\nYour move!\n{text}\nBye", write(&older).unwrap()),
        format!("{text}\nOn Monday you wrote:\n{}", write(&older).unwrap()),
        text.chars().flat_map(|c| [c, '\0']).collect(),
    ] {
        assert!(is_armoured(mangled.as_bytes()));
        assert_eq!(
            *read(mangled.as_bytes()).unwrap().open(&[(Side::White, &key)]).unwrap(),
            LETTER
        );
    }
}

#[test]
fn damage_and_tampering_are_refused_with_the_cause() {
    let (mut envelope, key) = sealed(LETTER);
    let text = write(&envelope).unwrap();
    let middle = text.len() / 2;
    assert!(fault(&text[..middle]).contains("cut short"));
    assert!(fault(&format!("{}AAAA{}", &text[..middle], &text[middle..])).contains("damaged"));

    let (_, stranger) = sealed(LETTER);
    assert!(envelope.open(&[]).is_err() && envelope.open(&[(Side::White, &stranger)]).is_err());
    envelope.label.stage = Stage::ToMove(Side::Black);
    assert!(envelope.open(&[(Side::White, &key)]).unwrap_err().to_string().contains("altered"));
}

#[test]
fn a_greedy_cost_is_refused_before_any_hashing() {
    for cost in [Cost { kibibytes: (1 << 20) + 1, passes: 1 }, Cost { kibibytes: 64, passes: 17 }] {
        let (mut envelope, _) = sealed(LETTER);
        envelope.label.locks.white.as_mut().unwrap().cost = Some(cost);
        assert!(
            fault(&write(&envelope).unwrap()).contains("past the limit of 1 GiB and 16 passes")
        );
    }
}

#[test]
fn its_size_does_not_tell_what_it_holds() {
    let noise: Vec<u8> = (0..40).flat_map(|index| digest(&[index])).collect();
    let length = |letter| write(&sealed(letter).0).unwrap().len();
    assert_eq!(length(LETTER), length(&noise));
}

#[test]
fn only_the_right_password_opens_a_lock() {
    let (lock, key) = Lock::with_password("pässword").unwrap();
    assert!(lock.open(b"password").unwrap().is_none());
    let again = lock.open("pässword".as_bytes()).unwrap().unwrap();
    assert_eq!(*again.unwrap(&lock.wrap(LETTER).unwrap()).unwrap(), LETTER);
    assert!(
        lock.has_signed(LETTER, &key.sign(LETTER)) && !lock.has_signed(b"1. d4", &key.sign(LETTER))
    );
}

#[test]
fn joint_custody_takes_both_keys_and_cannot_be_written_off() {
    let ((envelope, white), (lock, black)) = (sealed(LETTER), Lock::with_secret(b"other").unwrap());
    let mut label = Label { custody: Custody::Joint, ..envelope.label };
    label.locks.black = Some(lock);
    let text = write(&Envelope::seal(label, LETTER, BySide::default()).unwrap()).unwrap();
    let (mut envelope, keys) =
        (read(text.as_bytes()).unwrap(), [(Side::White, &white), (Side::Black, &black)]);
    assert_eq!(*envelope.open(&keys).unwrap(), LETTER);
    assert!(envelope.open(&keys[..1]).is_err() && envelope.open(&[keys[0]; 2]).is_err());
    envelope.label.custody = Custody::Whole;
    assert!(envelope.open(&keys[..1]).is_err() && envelope.open(&keys[1..]).is_err());
}
