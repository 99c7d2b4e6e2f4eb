//! The square root of a whole number.

/// Rounded down. The standard one is quicker, but takes 750 bytes.
#[inline]
pub fn whole_root(square: u32) -> u32 {
    if cfg!(feature = "small-flash") { root_by_bits(square) } else { square.isqrt() }
}

fn root_by_bits(square: u32) -> u32 {
    let highest = (square | 1).ilog2() / 2;
    (0..=highest).rev().fold(0, |root, bit| if (root | 1u32 << bit).pow(2) <= square { root | 1 << bit } else { root })
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_ways_agree() {
        assert!((0..5000).chain([u32::MAX]).all(|square| super::root_by_bits(square) == square.isqrt()));
    }
}
