//! One band's way through the display list, past all that is in other rows, hidden or not wanted.

use core::ops::Range;

use super::band::{Band, Patch};
use super::colour::WidePixel;
use super::kernels::{Filling, Kernels};
use super::lanes::with_vectors;
use super::list::Frame;
use super::record::{HEADING_WORDS, OverlapTest, Record, Records};
use super::shapes::{Backdrop, Filler};
use super::tiles::Covers;

/// Tiles are bits, counted across the screen.
struct Pass<'a, 'b> {
    /// The records before this place in the list show in these tiles, and so in these columns.
    until: usize,
    shown: u32,
    columns: Range<i32>,
    /// Whether some tiles within those columns do not show.
    has_gaps: bool,
    band: &'a mut Band<'b>,
    backdrop: &'a Backdrop,
    covers: &'a Covers,
    wanted: u32,
    test: OverlapTest,
    filler: Filler,
}

/// Paints at least the `wanted` tiles, which are counted across the screen.
#[inline(never)]
pub fn paint_band(frame: &Frame<'_>, band: &mut Band<'_>, wanted: u32, kernels: &Kernels) {
    let pass = &mut Pass::new(frame, band, wanted, kernels);
    let (backdrop, test) = (pass.backdrop, pass.test);
    pass.reach(0);
    pass.paint_sky(kernels);
    let mut start = 0;
    for group in &backdrop.groups {
        if test.overlaps(group.rows) {
            pass.paint_group(frame.words.get(..group.end).unwrap_or_default(), start);
        }
        start = group.end;
    }
}

/// Paints the records from one place in the list up to another. With no place to start `from`, the sky comes first.
#[cfg(feature = "detail")]
pub fn paint_span(frame: &Frame<'_>, band: &mut Band<'_>, from: Option<usize>, to: usize) {
    let pass = &mut Pass::new(frame, band, u32::MAX, &Kernels::PLAIN);
    if from.is_none() {
        pass.reach(0);
        pass.paint_sky(&Kernels::PLAIN);
    }
    let mut start = from.unwrap_or(0);
    for group in &frame.backdrop.groups {
        if pass.test.overlaps(group.rows) {
            pass.paint_group(&frame.words[..group.end.min(to)], start);
        }
        start = start.max(group.end);
    }
}

impl<'a, 'b> Pass<'a, 'b> {
    #[inline(always)]
    fn new(frame: &Frame<'a>, band: &'a mut Band<'b>, wanted: u32, kernels: &Kernels) -> Self {
        let (backdrop, rows) = (frame.backdrop, band.top..band.top + band.rows.len() as i32);
        let covers = match backdrop.covers.get(backdrop.grid.rows(rows.clone())) {
            Some([covers]) => covers,
            _ => &Covers::NONE,
        };
        let (test, filler) = (OverlapTest::new(rows), Filler { filling: Filling::EMPTY, kernel: kernels.fill });
        Self { until: 0, shown: 0, columns: 0..0, has_gaps: false, band, backdrop, covers, wanted, test, filler }
    }

    /// Works out what shows of the record at `place`, and of those that follow it as far as the next cover.
    #[inline(never)]
    fn reach(&mut self, place: usize) {
        let (grid, (hidden, until)) = (self.backdrop.grid, self.covers.hiding(place));
        (self.shown, self.until) = (self.wanted & !hidden, until);
        self.columns = grid.trim(self.band.left..self.band.right, self.shown);
        self.has_gaps = !self.columns.is_empty() && grid.touched(&self.columns) & !self.shown != 0;
    }

    #[inline(never)]
    fn paint_sky(&mut self, kernels: &Kernels) {
        let (backdrop, band) = (self.backdrop, &mut *self.band);
        let columns = (self.columns.start - band.left) as usize..(self.columns.end - band.left) as usize;
        for (y, row) in (band.top..).zip(&mut *band.rows).filter(|(y, _)| !backdrop.ground_rows.contains(y)) {
            if backdrop.screen.is_large() {
                let (sky, pixels) = (WidePixel::of(backdrop.sky.finely_at(y)), row.get_mut(columns.clone()));
                with_vectors!(band.vectors, |_vectors| pixels.unwrap_or_default().fill(sky));
            } else {
                let pixels = bytemuck::must_cast_slice_mut(row.get_mut(columns.clone()).unwrap_or_default());
                (kernels.clear)(pixels.as_chunks_mut().0, WidePixel::of(backdrop.sky.at(y)).0);
            }
        }
    }

    /// The records from `place` to the end of `words`. Most are only passed over.
    #[inline(never)]
    fn paint_group(&mut self, words: &[u32], place: usize) {
        let mut records = Records(words.get(place..).unwrap_or_default());
        while let Some(record) = records.next_in(self.test) {
            self.paint(&record, words.len() - records.0.len() - record.body.len() - HEADING_WORDS);
        }
    }

    /// Paints what shows of a record that is at `place`, and in the band's rows.
    #[inline(always)]
    fn paint(&mut self, record: &Record<'_>, place: usize) {
        if place >= self.until {
            self.reach(place);
        }
        let own = record.columns.range();
        let mut columns = own.start.max(self.columns.start)..own.end.min(self.columns.end);
        if self.has_gaps && !columns.is_empty() {
            columns = self.backdrop.grid.trim(columns, self.shown);
        }
        if columns.is_empty() {
            return;
        }
        let (band, rows) = (&mut *self.band, record.rows.range());
        let (top, end) = (rows.start.max(band.top), ((rows.end - band.top) as usize).min(band.rows.len()));
        if let Some(rows) = band.rows.get_mut((top - band.top) as usize..end) {
            let (origin, fine, vectors) = (band.left, band.fine, band.vectors);
            let patch = &mut Patch { rows, top, origin, left: columns.start, right: columns.end, fine, vectors };
            record.paint(patch, &mut self.filler, self.backdrop);
        }
    }
}
