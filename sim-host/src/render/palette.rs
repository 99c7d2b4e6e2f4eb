//! A palette fitted to one film. General-purpose quantisers spend their entries on the dark
//! background and lose the small bright lamps, which are the whole point here.

use nightdrive_host::rgb;

const REFINEMENTS: usize = 8;

/// A colour in a space where equal steps look about equal on a screen: the darks are spread out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shade([f32; 3]);

impl Shade {
    pub fn of(rgb565: u16) -> Self {
        Self(rgb(rgb565).map(|level| (f32::from(level) + 24.0).sqrt()))
    }

    /// The squared distance, with green counting most.
    pub fn difference(self, other: Self) -> f32 {
        let [r, g, b] = [0, 1, 2].map(|channel| self.0[channel] - other.0[channel]);
        3.0 * r * r + 4.0 * g * g + 2.0 * b * b
    }
}

/// A colour that the film uses.
struct Use {
    rgb565: u16,
    shade: Shade,
    weight: f32,
}

pub struct GifPalette {
    /// RGB565. Each really occurs in the film, so black stays black and the dither stays clean.
    pub colours: Vec<u16>,
    /// The nearest entry to each RGB565 value that the film uses.
    pub nearest: Vec<u8>,
}

impl GifPalette {
    /// At most `size` colours, given how often each RGB565 value occurs.
    pub fn fit(counts: &[u64], size: usize) -> Self {
        // The square root stops a large dull area from outvoting a small vivid one.
        let uses: Vec<_> = (0..=u16::MAX)
            .zip(counts)
            .filter(|&(_, &count)| count > 0)
            .map(|(rgb565, &count)| Use { rgb565, shade: Shade::of(rgb565), weight: (count as f32).sqrt() })
            .collect();
        let mut centres = spread(&uses, size);
        for _ in 0..REFINEMENTS {
            settle(&mut centres, &uses);
        }
        let used: Vec<_> = uses.iter().map(|colour| colour.shade).collect();
        let chosen: Vec<_> = centres.iter().map(|&centre| nearest(&used, centre)).collect();
        let shades: Vec<_> = chosen.iter().map(|&index| used[index]).collect();

        let mut table = vec![0; counts.len()];
        for colour in &uses {
            table[usize::from(colour.rgb565)] = nearest(&shades, colour.shade) as u8;
        }
        Self { colours: chosen.iter().map(|&index| uses[index].rgb565).collect(), nearest: table }
    }
}

/// Picks first guesses one at a time, each where the weighted error is then worst.
fn spread(uses: &[Use], size: usize) -> Vec<Shade> {
    let mut errors = vec![f32::MAX; uses.len()];
    let mut centres = Vec::new();
    while centres.len() < size.min(uses.len()) {
        let worst = index_of_least(errors.iter().map(|error| -error));
        let centre = uses[worst].shade;
        for (error, colour) in errors.iter_mut().zip(uses) {
            *error = error.min(colour.weight * colour.shade.difference(centre));
        }
        centres.push(centre);
    }
    centres
}

/// One round of k-means: each centre moves to the middle of the colours nearest to it.
fn settle(centres: &mut [Shade], uses: &[Use]) {
    let mut sums = vec![([0.0; 3], 0.0); centres.len()];
    for colour in uses {
        let (sum, weight) = &mut sums[nearest(centres, colour.shade)];
        *sum = [0, 1, 2].map(|channel| sum[channel] + colour.weight * colour.shade.0[channel]);
        *weight += colour.weight;
    }
    for (centre, (sum, weight)) in centres.iter_mut().zip(sums).filter(|(_, (_, weight))| *weight > 0.0) {
        *centre = Shade(sum.map(|total| total / weight));
    }
}

fn nearest(shades: &[Shade], target: Shade) -> usize {
    index_of_least(shades.iter().map(|shade| shade.difference(target)))
}

fn index_of_least(values: impl Iterator<Item = f32>) -> usize {
    values.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(palette: &GifPalette, colour: u16) -> u16 {
        palette.colours[usize::from(palette.nearest[usize::from(colour)])]
    }

    #[test]
    fn a_film_with_few_colours_keeps_them_all() {
        let used = (0..=u16::MAX).step_by(331);
        let mut counts = vec![0; 1 << 16];
        used.clone().for_each(|colour| counts[usize::from(colour)] = 1 + u64::from(colour));
        let palette = GifPalette::fit(&counts, 255);
        assert!(used.into_iter().all(|colour| shown(&palette, colour) == colour));
    }

    #[test]
    fn a_rare_lamp_and_true_black_survive_among_common_darks() {
        const BLUE_LAMP: u16 = 0x001f;
        let mut counts: Vec<_> =
            (0..=u16::MAX).map(|c| if rgb(c).iter().all(|&level| level < 60) { 10_000 } else { 0 }).collect();
        counts[0] = 5_000_000;
        counts[usize::from(BLUE_LAMP)] = 20;
        let palette = GifPalette::fit(&counts, 255);
        assert_eq!([0, BLUE_LAMP].map(|colour| shown(&palette, colour)), [0, BLUE_LAMP]);
    }
}
