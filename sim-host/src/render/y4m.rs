//! Uncompressed video, for ffmpeg and most players.

use std::io::Write;

use anyhow::Result;
use y4m::{Colorspace, Frame, Ratio};

use super::Film;
use crate::picture::rgb;

pub fn write(film: &Film<'_>, file: impl Write) -> Result<()> {
    // Full-resolution chroma, since a far tail lamp is a single red pixel.
    let mut encoder =
        y4m::encode(film.size().width as usize, film.size().height as usize, Ratio::new(film.fps as usize, 1))
            .with_colorspace(Colorspace::C444)
            .write_header(file)?;
    let table: Vec<_> = (0..=u16::MAX).map(|pixel| ycbcr(rgb(pixel))).collect();
    film.play(|picture| {
        let plane = |channel: usize| picture.pixels().iter().map(|&pixel| table[usize::from(pixel)][channel]).collect();
        let [y, cb, cr]: [Vec<u8>; 3] = [0, 1, 2].map(plane);
        Ok(encoder.write_frame(&Frame::new([&y, &cb, &cr], None))?)
    })
}

/// BT.601 in the studio range, which players assume.
fn ycbcr(colour: [u8; 3]) -> [u8; 3] {
    let [r, g, b] = colour.map(i32::from);
    let channel = |sum: i32, offset: i32| (((sum + 128) >> 8) + offset) as u8;
    [
        channel(66 * r + 129 * g + 25 * b, 16),
        channel(-38 * r - 74 * g + 112 * b, 128),
        channel(112 * r - 94 * g - 18 * b, 128),
    ]
}

#[cfg(test)]
mod tests {
    use super::ycbcr;

    #[test]
    fn black_white_and_blue_have_their_standard_values() {
        assert_eq!([[0; 3], [255; 3], [0, 0, 255]].map(ycbcr), [[16, 128, 128], [235, 128, 128], [41, 240, 110]]);
    }
}
