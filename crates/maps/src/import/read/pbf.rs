//! The binary form, in which whole regions are given out.

use std::io::BufRead;

use osmpbf::{BlobDecode, BlobReader, Element, RelMemberType};

use super::refusal;
use crate::error::Error;
use crate::import::data::{Data, Id, Member, Relation, Way};
use crate::import::place::{LatLon, Projection};
use crate::import::tags::Tags;

/// About as many as the largest XML file has.
const MOST_NODES: usize = 10_000_000;
/// In metres. Nothing further than this from a centre that was asked for can shape the map.
const NEIGHBOURHOOD: f64 = 10_000.0;
const UNDERSTOOD: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];

pub fn read(input: &mut dyn BufRead, centre: Option<LatLon>) -> Result<Data, Error> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes).map_err(|error| refusal::unreadable(&error))?;
    let mut reader = Reader { data: Data::default(), around: centre.map(Projection::about) };
    let mut rest = bytes.as_slice();
    while !rest.is_empty() {
        let blob = BlobReader::new(&mut rest).next().ok_or_else(refusal::cut_short)?;
        let wrong = |error| if rest.is_empty() { refusal::cut_short() } else { refusal::damaged(error) };
        match blob.map_err(wrong)?.decode().map_err(wrong)? {
            BlobDecode::OsmHeader(header) => {
                if let Some(feature) =
                    header.required_features().iter().find(|name| !UNDERSTOOD.contains(&name.as_str()))
                {
                    return Err(Error::new(format_args!("this PBF file needs {feature:?}. Use an ordinary extract")));
                }
                let corners = header.bbox().map(|it| [LatLon::new(it.bottom, it.left), LatLon::new(it.top, it.right)]);
                reader.data.bounds = corners.and_then(|[low, high]| Some([low.ok()?, high.ok()?]));
            }
            BlobDecode::OsmData(block) => {
                block.elements().try_for_each(|element| reader.add(element)).map_err(refusal::damaged)?;
            }
            BlobDecode::Unknown(_) => {}
        }
        if reader.data.nodes.len() > MOST_NODES {
            return Err(Error::new(
                "the file has more than the limit of 10 million nodes. Give the town's centre, or export a smaller area",
            ));
        }
    }
    Ok(reader.data)
}

struct Reader {
    data: Data,
    around: Option<Projection>,
}

impl Reader {
    fn add(&mut self, element: Element<'_>) -> Result<(), Error> {
        match element {
            Element::Node(node) => self.add_node(node.id(), [node.nano_lat(), node.nano_lon()], node.tags())?,
            Element::DenseNode(node) => self.add_node(node.id(), [node.nano_lat(), node.nano_lon()], node.tags())?,
            // Nodes come first.
            Element::Way(way) if way.refs().any(|node| self.data.nodes.contains_key(&node)) => {
                self.data.add_way(way.id(), Way { nodes: way.refs().collect(), tags: way.tags().collect() });
            }
            Element::Way(_) => {}
            Element::Relation(relation) => {
                let members = relation.members().filter_map(|member| {
                    let kind = match member.member_type {
                        RelMemberType::Node => "node",
                        RelMemberType::Way => "way",
                        RelMemberType::Relation => "relation",
                    };
                    Member::new(kind, member.member_id, member.role().ok()?.into())
                });
                self.data.add_relation(
                    relation.id(),
                    Relation { members: members.collect(), tags: relation.tags().collect() },
                );
            }
        }
        Ok(())
    }

    fn add_node<'a>(
        &mut self,
        id: Id,
        nanodegrees: [i64; 2],
        tags: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<(), Error> {
        // Dividing gives the same bits as reading the decimal does.
        let [lat, lon] = nanodegrees.map(|number| number as f64 / 1e9);
        let place = LatLon::new(lat, lon)?;
        if self.around.is_none_or(|around| around.metres(place).to_vec2().length() < NEIGHBOURHOOD) {
            self.data.add_node(id, Some(place), tags.collect::<Tags>());
        }
        Ok(())
    }
}
