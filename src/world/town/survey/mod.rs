//! A town that a computer has laid out, so that a board need neither work it out nor find RAM for it.
//!
//! A survey is a [`Header`], the streets, the nodes, the words in which a view has placed the scenery, and a checksum.
//! A map has one for each side of the road that it may be driven on. It is of use only to the release that wrote it:
//! any other finds the checksum wrong, and lays the map out for itself.

mod flat;

use bytemuck::checked::try_cast_slice;
use bytemuck::{Pod, Zeroable};

use self::flat::Flat;
use super::network::{Network, Node, Street};
use crate::options::Side;

/// Raise it whenever a street, a node or the scenery's words come to mean something else.
const REVISION: u32 = 1;
const FIRST_SUM: u32 = REVISION << 16 | (size_of::<Street>() << 8 | size_of::<Node>()) as u32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    side: u16,
    streets: u16,
    nodes: u16,
    scenery_words: u16,
}

#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub network: Network<'a>,
    pub scenery: &'a [u32],
}

/// `bytes` are a whole number of words.
fn add_to_sum(sum: u32, bytes: &[u8]) -> u32 {
    bytes.as_chunks().0.iter().fold(sum, |sum, &word| sum.rotate_left(5).wrapping_add(u32::from_le_bytes(word)))
}

impl<'a> Survey<'a> {
    /// The one for traffic that keeps to `side`, if it is whole and `bytes` start at a multiple of four.
    #[cold]
    pub fn find(mut bytes: &'a [u8], side: Side) -> Option<Self> {
        loop {
            let start = bytes;
            let mut take = |length: usize| bytes.split_off(..length);
            let header: &Header = bytemuck::try_from_bytes(take(size_of::<Header>())?).ok()?;
            let streets = take(usize::from(header.streets) * size_of::<Street>())?;
            let nodes = take(usize::from(header.nodes) * size_of::<Node>())?;
            let scenery = take(usize::from(header.scenery_words) * size_of::<u32>())?;
            let sum = take(size_of::<u32>())?;
            if header.side == side as u16 {
                let summed = &start[..start.len() - bytes.len() - sum.len()];
                let network = Network { streets: try_cast_slice(streets).ok()?, nodes: try_cast_slice(nodes).ok()? };
                let survey = Self { network, scenery: try_cast_slice(scenery).ok()? };
                return (add_to_sum(FIRST_SUM, summed).to_le_bytes() == sum).then_some(survey);
            }
        }
    }

    /// Gives `sink` a survey whose scenery is each of `scenery` in turn.
    pub fn write(network: Network<'_>, scenery: &[&[u32]], side: Side, sink: &mut dyn FnMut(&[u8])) {
        let mut sum = FIRST_SUM;
        let mut put = |bytes: &[u8]| {
            sum = add_to_sum(sum, bytes);
            sink(bytes);
        };
        let words = scenery.iter().copied().flatten();
        let [streets, nodes, scenery_words] =
            [network.streets.len(), network.nodes.len(), words.clone().count()].map(|count| count as u16);
        put(bytemuck::bytes_of(&Header { side: side as u16, streets, nodes, scenery_words }));
        let mut put_flat = |item: &dyn Flat| {
            let bytes = &mut [0; size_of::<Street>()][..size_of_val(item)];
            item.flatten(bytes);
            put(bytes);
        };
        network.streets.iter().for_each(|street| put_flat(street));
        network.nodes.iter().for_each(|node| put_flat(node));
        words.for_each(|word| put(&word.to_le_bytes()));
        sink(&sum.to_le_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{Map, Road};
    use crate::memory::testing::Heap;
    use crate::world::town::{Town, built_in};

    #[test]
    fn a_survey_comes_back_whole_or_not_at_all() {
        let odd = [Road::new([0.0, 0.0], [90.0, 9.0]).limit_kmh(50).one_way().layer(-2).tunnel()];
        for map in [built_in::BUILT_IN[0], Map::new(&odd, &[])] {
            let (mut town, mut bytes) = (Town::<Heap>::empty(), Vec::new());
            for side in [Side::Left, Side::Right] {
                town.lay_out(&map, side).unwrap();
                town.site.chart(Default::default());
                Survey::write(town.network(), &[&[7], &[8, 9]], side, &mut |piece| bytes.extend(piece));
            }
            let mut words: Vec<u32> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
            let survey = Survey::find(bytemuck::cast_slice(&words), Side::Right).unwrap();
            assert_eq!(format!("{:?}", survey.network), format!("{:?}", town.network()));
            assert_eq!(survey.scenery, [7, 8, 9]);
            for index in words.len() / 2..words.len() {
                words[index] ^= 0x100;
                assert!(Survey::find(bytemuck::cast_slice(&words), Side::Right).is_none(), "word {index}");
                words[index] ^= 0x100;
            }
        }
    }
}
