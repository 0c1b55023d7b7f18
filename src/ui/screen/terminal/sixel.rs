//! Pixels as sixels. The commonest colours stay exact, so that the parts of a board meet with no seam.

use std::collections::HashMap;
use std::fmt::Write;

use tiny_skia::Pixmap;

/// All that a VT340 has, and so all that xterm has unless it is told otherwise.
const REGISTERS: usize = 16;
const BAND: usize = 6;

type Rgb = [u8; 3];

pub fn encode(pixels: &Pixmap) -> String {
    let (width, height) = (pixels.width() as usize, pixels.height());
    let colours = pixels.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]);
    let (palette, registers) = quantised(&Vec::from_iter(colours));
    let mut text = format!("\x1bP0;1q\"1;1;{width};{height}");
    for (register, rgb) in palette.iter().enumerate() {
        let [red, green, blue] = rgb.map(|it| (u32::from(it) * 100 + 127) / 255);
        let _ = write!(text, "#{register};2;{red};{green};{blue}");
    }
    for (index, band) in registers.chunks(width * BAND).enumerate() {
        let mut layers = vec![vec![0; width]; palette.len()];
        for (bit, row) in band.chunks(width).enumerate() {
            for (x, &register) in row.iter().enumerate() {
                layers[usize::from(register)][x] |= 1 << bit;
            }
        }
        text.extend((index > 0).then_some('-'));
        for (register, layer) in layers.iter().enumerate() {
            let Some(last) = layer.iter().rposition(|&it| it != 0) else { continue };
            let _ = write!(text, "#{register}");
            for run in layer[..=last].chunk_by(u8::eq) {
                let sixel = char::from(b'?' + run[0]);
                match run.len() {
                    short @ ..4 => text.extend(std::iter::repeat_n(sixel, short)),
                    long => drop(write!(text, "!{long}{sixel}")),
                }
            }
            text.push('$');
        }
    }
    text + "\x1b\\"
}

/// A palette, and each pixel's place in it. Each colour that is added is the one most missed so far.
fn quantised(pixels: &[Rgb]) -> (Vec<Rgb>, Vec<u8>) {
    let (mut numbers, mut shades, mut runs) = (HashMap::new(), Vec::new(), Vec::new());
    for run in pixels.chunk_by(Rgb::eq) {
        let number = *numbers.entry(run[0]).or_insert_with(|| {
            shades.push(Shade { rgb: run[0], count: 0, error: 1 << 18, register: 0 });
            shades.len() - 1
        });
        shades[number].count += run.len();
        runs.push((number, run.len()));
    }
    let mut palette = Vec::new();
    while palette.len() < REGISTERS
        && let Some(worst) =
            shades.iter().filter(|it| it.error > 0).max_by_key(|it| it.count * it.error)
    {
        let chosen = worst.rgb;
        for shade in &mut shades {
            let error =
                (0..3).map(|at| usize::from(chosen[at].abs_diff(shade.rgb[at])).pow(2)).sum();
            if error < shade.error {
                (shade.error, shade.register) = (error, palette.len() as u8);
            }
        }
        palette.push(chosen);
    }
    let run =
        |(number, length): (usize, usize)| std::iter::repeat_n(shades[number].register, length);
    (palette, runs.into_iter().flat_map(run).collect())
}

struct Shade {
    rgb: Rgb,
    count: usize,
    /// The square of the distance to the colour of its register.
    error: usize,
    register: u8,
}

#[cfg(test)]
mod tests {
    use tiny_skia::{Color, ColorU8};

    use super::*;

    #[test]
    fn a_band_is_six_rows_with_the_top_one_in_the_lowest_bit() {
        let mut pixels = Pixmap::new(5, 7).unwrap();
        pixels.fill(Color::WHITE);
        pixels.pixels_mut()[5] = ColorU8::from_rgba(255, 0, 0, 255).premultiply();
        assert_eq!(
            encode(&pixels),
            "\x1bP0;1q\"1;1;5;7#0;2;100;100;100#1;2;100;0;0#0|!4~$#1A$-#0!5@$\x1b\\"
        );
    }

    #[test]
    fn the_ground_stays_exact_among_many_colours() {
        let pixels = Vec::from_iter((0..=255).map(|it| [it; 3]).chain([[99, 98, 97]; 500]));
        let (palette, registers) = quantised(&pixels);
        let shown = Vec::from_iter(registers.iter().map(|&it| palette[usize::from(it)]));
        assert_eq!((palette.len(), shown[700]), (REGISTERS, [99, 98, 97]));
        assert!(shown.iter().zip(&pixels).all(|(it, own)| it[0].abs_diff(own[0]) <= 20));
    }
}
