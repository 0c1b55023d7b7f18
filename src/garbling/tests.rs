use super::transfer::Chooser;
use super::*;

const SALT: Salt = Salt([1; 16]);

/// How many bits two bytes share, how many either has, and the garbler's lowest two bits' AND.
fn circuit() -> Circuit<u8, u8, 3> {
    Circuit::build(|garbler: &mut Inputs<u8>, evaluator: &mut Inputs<u8>| {
        let (a, b) = (garbler.word::<8>(|&it| it.into()), evaluator.word::<8>(|&it| it.into()));
        [
            count((0..8).map(|at| a[at] & b[at])),
            count((0..8).map(|at| b[at] | a[at])),
            vec![a[0] & a[1], Bit::TRUE],
        ]
    })
}

fn computed(a: u8, b: u8) -> ([OutputKey; 3], [Vec<Label>; 3]) {
    let (circuit, seed, chooser) =
        (circuit(), Seed([a; 32]).within(&[b]), Chooser(Seed([b; 32]).within(&[a, 0])));
    let (offset, correction) =
        (Label::offset(&seed), chooser.correction(&circuit.evaluators.bits_of(&b)));
    let (answer, zeros) = chooser.request(8).answer(&correction, offset, &seed, SALT).unwrap();
    let (tables, keys) = garble(&circuit, &a, &zeros, offset, SALT).unwrap();
    let inputs = chooser.receive(&answer, 8, SALT).unwrap();
    assert!(evaluate(&circuit, &tables[1..], &inputs, SALT).is_none());
    (keys, evaluate(&circuit, &tables, &inputs, SALT).unwrap())
}

#[test]
fn a_garbled_circuit_gives_what_it_does_in_the_clear() {
    for (a, b) in (0..=255_u8).step_by(5).map(|a| (a, a.wrapping_mul(37))).chain([(255, 255)]) {
        let expected =
            [(a & b).count_ones().into(), (a | b).count_ones().into(), 2 | u128::from(a & 3 == 3)];
        assert_eq!(circuit().in_the_clear(&[(a, b)]), [expected]);
        let (keys, labels) = computed(a, b);
        for ((key, labels), value) in keys.iter().zip(&labels).zip(expected) {
            assert_eq!(key.read(labels), Some(value));
            assert_eq!(key.decoder(SALT).read(labels, SALT), Some(value));
            assert_eq!(key.share() ^ colours(labels), value);
        }
    }
}

#[test]
fn a_label_that_was_not_computed_does_not_decode() {
    let ([key, ..], [mut labels, ..]) = computed(3, 7);
    assert_eq!(key.read(&labels[1..]), None);
    labels.swap(0, 1);
    assert_eq!((key.read(&labels), key.decoder(SALT).read(&labels, SALT)), (None, None));
}

#[test]
fn one_row_opens_and_neither_its_place_nor_a_colour_tells_which() {
    let (mut places, mut shares) =
        (std::collections::BTreeSet::new(), std::collections::BTreeSet::new());
    for b in (3..=255).step_by(4) {
        let ([key, ..], [labels, ..]) = computed(3, b);
        let rows =
            |values: &[u8]| key.rows(values.iter().map(|&it| (it.into(), vec![it])), SALT).unwrap();
        assert_eq!(rows(&[0, 1, 2, 3]).open(&labels, SALT), Some(vec![2]));
        assert_eq!(rows(&[0, 1, 3]).open(&labels, SALT), None);
        let (all, own) = (format!("{:?}", rows(&[0, 1, 2, 3])), format!("{:?}", rows(&[2])));
        let before = &all[..all.find(&own["Rows([".len()..own.len() - 2]).unwrap()];
        places.insert(before.matches(']').count());
        shares.insert(colours(&labels) & 3);
    }
    assert_eq!((places.len(), shares.len()), (4, 4));
}

#[test]
fn a_request_that_is_not_on_the_curve_is_not_answered() {
    let request: transfer::Request =
        postcard::from_bytes(&[&[1][..], &[255; 32]].concat()).unwrap();
    assert!(!request.is_sound(1, &[0]) && Chooser(Seed([0; 32])).request(1).is_sound(1, &[0]));
    assert!(request.answer(&[0], Label::default(), &Seed([0; 32]), SALT).is_none());
}
