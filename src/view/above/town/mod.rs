//! The town from a little above its roofs: first the ground, then each layer of roads with its lamplight
//! and its cars, and then all that stands, from far to near.

mod clearance;
mod credit;
mod fixtures;
mod houses;
mod land;
mod landmarks;
mod markings;
mod opening;
mod outlines;
mod paving;
mod placement;
mod plots;
mod porch;
mod roads;
mod scene;
mod snapshot;
mod standing;
mod survey;
#[cfg(test)]
mod tests;
mod tunnels;
mod vicinity;
mod woods;

pub use self::clearance::GroundArea;
pub use self::fixtures::Fixture;
pub use self::houses::{EAVES, HOUSE_HEIGHT, LAWN, ROOFS, WALLS};
pub use self::paving::{Paver, Surfacing};
use self::placement::Frontage;
pub use self::placement::Landmark;
use self::plots::Plot;
pub use self::plots::{House, PAVEMENT, PLOT_REACH, plot_count};
pub use self::roads::{island, junction_lamp};
pub use self::scene::TownScene;
pub use self::snapshot::{Address, TownSnapshot, paint_of};
pub use self::tunnels::is_buried;
pub use self::vicinity::Vicinity;
pub use self::woods::each_square;
use super::aerial::{Aerial, Air};
use super::camera::Framing;
use super::vehicles::{BEAM_REACH, PlacedVehicle};
use crate::map::Ground;
use crate::math::units::Metres;
use crate::math::{Fraction, Vec2};
use crate::memory::Memory;
use crate::raster::{Colour, Oval, Profile, Sketch, Tint};
use crate::view::Moment;
use crate::world::town::curve::{CurveBounds, Position};
use crate::world::town::network::{Network, Street};

const AIR: Air = Air { glow: Colour::hex(0x080400), haziness: Fraction::ZERO };
/// The side of the square of air in which weather is drawn.
const WEATHER_SPAN: Metres = metres!(105);
/// What gardens have in place of a lawn, in the desert.
const GRAVEL: Colour = Colour::hex(0xb0987c);
pub const LAMP_HEIGHT: Metres = metres!(6);
const LAMP_REACH: Metres = metres!(13.5);
const LAMPLIGHT: Colour = Colour::hex(0xe89838);

struct TownView<'a, 'b> {
    aerial: Aerial<'a, 'b>,
    town: TownSnapshot<'a>,
    network: Network<'a>,
    /// A box round the ground that shows.
    shown: CurveBounds,
    /// The colours of open ground and of gardens.
    ground: Colour,
    lawn: Colour,
}

/// The `overlay` marks each driver's nearest point and target.
#[inline(never)]
fn draw<M: Memory>(
    sketch: &mut Sketch<'_>,
    town: TownSnapshot<'_>,
    framing: &Framing,
    overlay: bool,
    moment: &Moment<'_>,
) {
    let aerial = Aerial::new(sketch, framing, &AIR, moment);
    let [low, high] = aerial.camera.bounds(Metres::ZERO);
    let (network, shown) = (town.terrain.network, CurveBounds { low, high });
    let town = TownSnapshot { near: &Vicinity::of(shown, network), ..town };
    let usual = if M::HAS_VIEWS { town.terrain.land.usual() } else { Ground::Grass };
    let lawn = if usual == Ground::Desert { GRAVEL } else { LAWN };
    let mut view = TownView { aerial, town, network, shown, ground: Colour::hex(paint_of(usual)), lawn };
    let porch = town.placement.porch.filter(|_| M::HAS_VIEWS);

    view.aerial.land(view.grass());
    view.tree_shadows();
    if M::HAS_VIEWS && !moment.style.is_line_drawing() {
        view.land_uses();
    }
    view.parks_and_water();
    let layers = view
        .streets_near(PLOT_REACH)
        .fold(0..=0, |all, (_, street)| street.layer.min(*all.start())..=street.layer.max(*all.end()));
    for layer in layers {
        if layer == 0 {
            view.gardens();
        }
        view.roads(layer);
        view.markings(layer);
        if layer == 0 {
            view.building_shadows();
        }
        view.lamplight(layer);
        if let Some(porch) = porch.filter(|_| layer == 0) {
            view.porch_pool(porch);
        }
        view.cars(layer, BEAM_REACH + metres!(6), Aerial::light_road);
        view.cars(layer, metres!(12), Aerial::vehicle);
    }
    view.aerial.splashes(WEATHER_SPAN);
    view.standing();
    if let Some(porch) = porch {
        view.porch_light(porch);
    }
    view.aerial.fog_banks(WEATHER_SPAN);
    view.aerial.precipitation(WEATHER_SPAN);
    if overlay {
        view.overlay();
    }
}

impl<'a, 'b> TownView<'a, 'b> {
    fn grass(&self) -> Colour {
        self.aerial.lighting.ground(self.ground, fx!(0.9))
    }

    /// The streets that may come within `margin` of showing, and their numbers.
    fn streets_near(&self, margin: Metres) -> impl Iterator<Item = (u16, &'a Street)> + use<'a> {
        self.town.streets_near(self.shown, margin)
    }

    fn plot(&self, address: Address) -> Plot {
        self.town.plot(address)
    }

    /// Visits the plots within `margin` of showing whose bits are set in the word that `pick` takes from their frontage.
    #[inline(never)]
    fn each_plot(
        &mut self,
        margin: Metres,
        pick: fn(&Frontage) -> u32,
        visit: &mut dyn FnMut(&mut Self, Address, &Plot),
    ) {
        let (town, camera) = (self.town, self.aerial.camera);
        let outside = &|place| camera.outside(place);
        town.each_plot_near(self.shown, margin, outside, pick, &mut |address, plot| visit(self, address, plot));
    }

    /// What the street lamps of `layer` throw on the ground.
    fn lamplight(&mut self, layer: i8) {
        if self.aerial.lamps.level == Fraction::ZERO {
            return;
        }
        self.each_plot(LAMP_REACH + metres!(8), |frontage| frontage.lamps, &mut |view, address, plot| {
            if view.network.streets[usize::from(address.street)].layer == layer {
                let post = plot.lamp_post(address.number.into());
                view.lamp_pool(post.lerp(plot.pose.at, fx!(0.3)));
            }
        });
        for node in self.nodes_near().filter(|_| layer == 0) {
            if let Some(post) = roads::junction_lamp(node, self.network) {
                self.lamp_pool(post);
            }
        }
    }

    #[inline(never)]
    fn lamp_pool(&mut self, place: Position) {
        let aerial = &mut self.aerial;
        let level = aerial.lamps.level;
        aerial.add_local_light(place, LAMPLIGHT.times(level));
        if aerial.camera.outside(place) < LAMP_REACH {
            // It multiplies what is there, so it must be weaker where the sky or snow has made that bright.
            let brightness = fx!(2.8) - aerial.moment.climate.darkness * fx!(1.8)
                + (aerial.lighting.snow_cover >> 1)
                + (aerial.lighting.murk >> 2);
            let centre = aerial.camera.project(place, Metres::ZERO);
            let across = LAMP_REACH.roughly_times(aerial.spread()) * centre.scale;
            aerial.sketch.flood(
                centre.at,
                Vec2::new(across, across * aerial.camera.pitch.y),
                level / brightness.squared(),
            );
        }
        aerial.reflection(
            place,
            Vec2::new(metres!(1.3), metres!(9)),
            Tint::Sodium,
            level * aerial.lighting.wet * fx!(0.45),
        );
    }

    /// Visits the cars on `layer` that are within `reach` of showing.
    #[inline(never)]
    fn cars(&mut self, layer: i8, reach: Metres, visit: fn(&mut Aerial<'a, 'b>, &PlacedVehicle)) {
        for car in self.town.cars {
            let street = self.network.street(car.lane);
            // Its nose reaches the next street before it has left this one.
            let next = car.exit().filter(|_| car.along > street.length - metres!(4));
            let own_layer = next.map_or(street.layer, |exit| self.network.street(exit).layer.max(street.layer));
            // A portal is drawn on the ground, and its cars must not be under it.
            let own_layer = if street.is_tunnel { own_layer.max(0) } else { own_layer };
            if own_layer != layer || self.aerial.camera.outside(car.position()) >= reach {
                continue;
            }
            let opacity = car.opacity().min(tunnels::daylight(car, self.network));
            if opacity > Fraction::ZERO {
                let placed = self.aerial.place(car.body, car.switches, car.rewound(self.aerial.moment.lag));
                visit(&mut self.aerial, &PlacedVehicle { opacity, ..placed });
            }
        }
    }

    fn overlay(&mut self) {
        for car in self.town.cars.iter().filter(|car| !car.is_ghost()) {
            for (place, tint) in [(car.nearest_point(self.network), Tint::Cool), (car.target, Tint::Green)] {
                if self.aerial.camera.outside(place) < Metres::ZERO {
                    let at = self.aerial.camera.project(place, Metres::ZERO).at;
                    self.aerial.sketch.glow(Oval::round(at, pixels!(3)), Profile::Ring, tint, fx!(1.2));
                }
            }
        }
    }
}
