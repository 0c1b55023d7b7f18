//! The pieces and discs of a picture, each in a square with a side of 100.

use std::sync::LazyLock;

use tiny_skia::Path;

use super::{Stroke, circle, path};
use crate::rules::{Figure, Shape, Side};
use crate::store::settings::Set;
use crate::ui::screen::look::{Look, mixed};

pub const SIDE: f32 = 100.0;
const OUTLINE: f32 = 3.0;

/// Its parts from back to front, its knobs as centre and radius, and the lines that are carved in it.
type Drawing = (&'static [&'static str], &'static [[f32; 3]], Option<&'static str>);

const BASE: &str = "M23 89v-4q0-7 8-7h38q8 0 8 7v4Z";
const BAND: &str = "M31 68h38l-1 10H32Z";

/// In the order of [`Shape::CHESSMEN`].
#[rustfmt::skip]
const STAUNTON: [Drawing; 6] = [
    (&[
        "M46.5 7h7v7h7v7h-7v12h-7V21h-7v-7h7Z",
        "M32 70C28 59 15 55 15 43C15 29 37 26 50 45C63 26 85 29 85 43C85 55 72 59 68 70Z",
        "M50 29C59 29 61 37 58 45L50 68L42 45C39 37 41 29 50 29Z",
        BAND, BASE,
    ], &[], None),
    (
        &["M31 70L15 31L33 51L32 21L44 48L50 16L56 48L68 21L67 51L85 31L69 70Z", BAND, BASE],
        &[[15.0, 29.0, 4.5], [32.0, 19.0, 4.5], [50.0, 14.0, 4.5], [68.0, 19.0, 4.5], [85.0, 29.0, 4.5]],
        None,
    ),
    (&["M35 38L32 78h36L65 38Z", "M26 15h11v8h7.5v-8h11v8H63v-8h11v17l-8 7H34l-8-7Z", BASE], &[], None),
    (&[
        "M42 62C42 69 38 74 32 79h36C62 74 58 69 58 62Z",
        "M50 18C38 28 32 36 32 45C32 52 36 56 40 60h20C64 56 68 52 68 45C68 36 62 28 50 18Z",
        "M38 58h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7Z",
        BASE,
    ], &[[50.0, 14.0, 5.0]], Some("M58 32L49 45")),
    (&[
        "M32 79C32 66 46 61 48 47C44 50 40 51 36 52C32 54 31 60 26 60C21 60 15 56 15 51\
         C15 46 23 37 27 30C29 26 32 23 36 21L36 10L46 18C68 16 81 38 73 79Z",
        BASE,
    ], &[], Some("M34 34l2-2M22 51l1-1M54 27C65 32 68 48 66 68")),
    (&[
        "M43 50C43 63 39 72 33 79h34C61 72 57 63 57 50Z",
        "M38 33a12 12 0 1 0 24 0a12 12 0 1 0-24 0Z",
        "M39 44h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7Z",
        "M27 89v-4q0-7 8-7h30q8 0 8 7v4Z",
    ], &[], None),
];

#[rustfmt::skip]
const MODERN: [Drawing; 6] = [
    (&["M44 10h12v10h11v12H56v12H44V32H33V20h11Z", "M19 44h62L69 86H31Z"], &[], Some("M37 74h26")),
    (&["M14 26L35 50L50 16L65 50L86 26L71 86H29Z"], &[], Some("M35 74h30")),
    (&["M25 20h12v10h7V20h12v10h7V20h12v22h-7v44H32V42h-7Z"], &[], None),
    (&["M50 12L73 46L58 68L70 86H30L42 68L27 46Z"], &[], Some("M50 36v18M41 45h18")),
    (&["M46 14L76 36V86H32L50 52L26 58L17 46L42 26Z"], &[], Some("M43 37l1-1")),
    (&["M50 46L70 86H30Z"], &[[50.0, 42.0, 13.0]], None),
];

struct Outlines {
    parts: Vec<Path>,
    carving: Option<Path>,
}

fn outlines((parts, knobs, carving): Drawing) -> Outlines {
    let knobs = knobs.iter().map(|&[x, y, radius]| circle(x, y, radius));
    Outlines {
        parts: parts.iter().map(|it| path(it)).chain(knobs).collect(),
        carving: carving.map(path),
    }
}

/// `paint` is applied to each colour, to make a shadow of the figure.
pub fn strokes(figure: Figure, look: &Look, paint: impl Fn(u32) -> u32) -> Vec<Stroke> {
    static SETS: LazyLock<[[Outlines; 6]; 2]> =
        LazyLock::new(|| [STAUNTON, MODERN].map(|set| set.map(outlines)));
    let inks = look.board().figures;
    let (light, dark) = (inks.white.rgb, inks.black.rgb);
    // The dark side is lightened, so that its outlines show.
    let (body, carving) = match figure.side {
        Side::White => (light, dark),
        Side::Black => (mixed(dark, light, 0.14), mixed(dark, light, 0.8)),
    };
    let Some(index) = Shape::CHESSMEN.iter().position(|&it| it == figure.shape) else {
        let rim = if figure.side == Side::White { mixed(light, dark, 0.45) } else { dark };
        let mut disc = vec![
            Stroke::fill(circle(51.0, 53.0, 41.0), 0).faded(0.25),
            Stroke::fill(circle(50.0, 50.0, 41.0), paint(rim)),
            Stroke::fill(circle(50.0, 49.5, 39.0), paint(body)),
        ];
        let groove = Stroke::line(circle(50.0, 49.5, 27.0), 2.0, mixed(body, carving, 0.2));
        disc.extend((figure.shape == Shape::Stone).then_some(groove));
        return disc;
    };
    let outlines = &SETS[usize::from(look.set == Set::Modern)][index];
    let parts = outlines.parts.iter().flat_map(|part| {
        [Stroke::fill(part.clone(), paint(body)), Stroke::line(part.clone(), OUTLINE, paint(dark))]
    });
    parts
        .chain(outlines.carving.clone().map(|it| Stroke::line(it, OUTLINE, paint(carving))))
        .collect()
}
