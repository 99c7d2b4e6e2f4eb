//! The land, the water and the roads; and bridges and tunnels, which are drawn a length at a time among the things.

use heapless::Vec;

use super::frustum::{Frustum, raised};
use super::things::{Thing, Things};
use super::{Street, rough_length};
use crate::map::OutlineKind;
use crate::math::units::{Metre, Metres, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2, lerp, ramp, smoothstep};
use crate::raster::{Colour, Fill, Oval, Profile, Tint};
use crate::scenery::Point;
use crate::scenery::seasons;
use crate::view::above::town::{PAVEMENT, Paver, Surfacing, is_buried, island, paint_of};
use crate::world::town::Car;
use crate::world::town::curve::{CurveBounds, Pose, Position, unit};
use crate::world::town::network::{self, Network, Node};

/// How high each layer of bridges is, and the steepest that one climbs on average.
const STOREY: Metres = metres!(5.2);
const STEEPEST: Fixed = fx!(0.11);
/// As in a map file. A program may give a higher layer, which is drawn as this.
const TOP_LAYER: i8 = 5;
/// A bridge or a tunnel is drawn in lengths of this.
const SPAN: Metres = metres!(6);
const PARAPET: Metres = metres!(1);
const TUNNEL_HEIGHT: Metres = metres!(5);
const KERB: Metres = metres!(0.22);
/// As shares of the picture's range: how far each of a road's coats is drawn, and its paint.
const COAT_RANGES: [Fraction; 3] = [fx!(0.6), fx!(0.3), fx!(0.85)];
const PAINT_RANGE: Fraction = fx!(0.4);

fn layer_height(layer: i8) -> Metres {
    STOREY * i32::from(layer.clamp(0, TOP_LAYER))
}

/// A junction is as high as its lowest arm.
fn node_height(node: &Node, network: Network<'_>) -> Metres {
    layer_height(node.arms.iter().map(|&lane| network.street(lane).layer).min().unwrap_or(0))
}

/// Of the road, `along` from its first mouth. A bridge rises towards its own layer between its two junctions.
#[inline(never)]
pub fn height(street: &network::Street, along: Metres, network: Network<'_>) -> Metres {
    if street.layer <= 0 {
        return Metres::ZERO;
    }
    let ends = street.ends.each_ref().map(|end| node_height(&network.nodes[usize::from(end.node)], network));
    let chord = lerp(ends[0], ends[1], smoothstep(ramp(along, Metres::ZERO, street.length.max(metres!(1)))));
    let hump = (layer_height(street.layer) - ends[0].max(ends[1])).min(street.length / 2 * STEEPEST);
    let ramp_length = (hump / STEEPEST).max(metres!(1));
    chord + hump * smoothstep(ramp(along.min(street.length - along), Metres::ZERO, ramp_length))
}

/// Of the road under `car`, when it was `back` from where it is.
pub fn height_of(car: &Car, network: Network<'_>, back: Metres) -> Metres {
    let (street, along) = (network.street(car.lane), car.along - back);
    height(street, if car.lane.end() == 0 { along } else { street.length - along }, network)
}

impl Street<'_, '_, '_> {
    pub(super) fn is_underground(&self) -> bool {
        self.network.street(self.rider.lane).is_tunnel
    }

    /// A convex face, in colours for its top and its foot.
    #[inline(never)]
    pub(super) fn face(&mut self, corners: &[Point], colours: [Colour; 2], opacity: Fraction) {
        let projected = &mut Vec::new();
        self.frustum.face(corners, projected);
        self.drive.sketch.polygon(projected, &Fill::shaded(colours, opacity));
    }

    /// How `paint` looks on the ground, before haze. `snow` is the share of the snow that lies on it.
    fn on_the_ground(&self, paint: u32, snow: Fraction) -> Colour {
        let air = &self.drive.atmosphere;
        let paint = seasons::ground(Colour::hex(paint), self.drive.moment.climate.season());
        let paint = paint.lerp(Colour::hex(0xf0f4ff), air.snow_cover * snow);
        let light = air.light + Colour::hex(0x40301c).times(self.drive.lamps.level);
        paint.under(light).times(Fraction::ONE - self.drive.wet / 4)
    }

    /// Its pavement, its kerb and its tarmac.
    fn coats(&self) -> [Surfacing; 3] {
        let ink = |colour: Colour, ink: Colour| self.drive.style.ink(colour, ink);
        [
            Surfacing { margin: PAVEMENT, colour: ink(self.on_the_ground(0x908878, fx!(0.8)), Colour::BLACK) },
            Surfacing { margin: KERB, colour: ink(self.on_the_ground(0xd0c8b8, fx!(0.8)), Colour::WHITE) },
            Surfacing { margin: Metres::ZERO, colour: ink(self.on_the_ground(0x585858, fx!(0.3)), Colour::BLACK) },
        ]
    }

    #[inline(never)]
    pub(super) fn ground(&mut self, things: &mut Things) {
        let (corner, horizon) = (self.drive.sketch.screen().corner(), self.frustum.vanishing.y.round());
        let land = self.drive.style.ink(self.on_the_ground(self.town.usual_ground(), fx!(0.9)), Colour::BLACK);
        let far = horizon + (self.drive.optics.unit * 8).ceil();
        let [haze, middle] =
            [self.frustum.range * 3, self.frustum.range / 3].map(|depth| self.drive.hazed(land, depth));
        self.drive.sketch.block(
            Vec2::new(Pixels::ZERO, horizon),
            Vec2::new(corner.x, far),
            [haze, middle],
            Fraction::ONE,
        );
        self.drive.sketch.block(Vec2::new(Pixels::ZERO, far), corner, [middle, land], Fraction::ONE);
        self.parks_and_water();
        #[cfg(feature = "detail")]
        self.drive.sketch.start_paving();

        let (network, range) = (self.network, self.frustum.range);
        let shown = self.frustum.bounds(range);
        let streets = self.town.streets_near(shown, metres!(8));
        let nodes = self.town.nodes_near().filter(|(_, node)| {
            CurveBounds::around(node.at, metres!(40)).gap(shown) < Metres::ZERO && !node.arms.is_empty()
        });
        let mut near = (Vec::<u16, 64>::new(), Vec::<u16, 64>::new());
        for (index, street) in streets {
            if street.layer > 0 || street.is_tunnel {
                self.gather_spans(things, index, street);
            }
            _ = near.0.push(index);
        }
        for (index, node) in nodes {
            let place = self.frustum.locate(node.at);
            if self.frustum.outside(place) > metres!(40) {
            } else if node_height(node, network) > Metres::ZERO {
                things.add_anyway(rough_length(place) + metres!(20), Thing::RaisedJunction(index));
            } else {
                _ = near.1.push(index);
            }
        }
        for (number, coat) in self.coats().into_iter().enumerate() {
            // From further off, a pavement is less than a row, and a kerb less than a pixel.
            let share = if self.drive.style.is_line_drawing() { Fraction::ONE } else { COAT_RANGES[number] };
            self.frustum.range = range * share;
            for street in near.0.iter().map(|&index| &network.streets[usize::from(index)]) {
                let ([from, to], length) = (street.mouths(), street.curve.length());
                let is_level = |end: usize| {
                    node_height(&network.nodes[usize::from(street.ends[end].node)], network) == Metres::ZERO
                };
                if street.layer <= 0 {
                    self.paver().ribbon(street, [Metres::ZERO, length], coat);
                } else {
                    let spans = [[Metres::ZERO, from], [to, length]].into_iter().enumerate();
                    spans.filter(|span| is_level(span.0)).for_each(|(_, span)| self.paver().ribbon(street, span, coat));
                }
            }
            near.1.iter().for_each(|&index| self.paver().junction(&network.nodes[usize::from(index)], network, coat));
        }
        self.frustum.range = range * PAINT_RANGE;
        let (seed, time) = (self.town.placement.seed, self.drive.moment.time);
        for street in
            near.0.iter().map(|&index| &network.streets[usize::from(index)]).filter(|street| street.layer <= 0)
        {
            self.paver().markings(street, network, seed, time);
        }
        #[cfg(feature = "detail")]
        self.drive.pave_the_level(self.frustum.eye.at, self.frustum.eye.ahead);
        self.frustum.range = range;
        for node in near.1.iter().map(|&index| &network.nodes[usize::from(index)]) {
            if let Some(radius) = island(node, network) {
                self.disc(node.at, radius, self.coats()[1].colour);
                self.disc(node.at, radius - metres!(0.5), land);
            }
        }
        self.lamplight();
    }

    fn paver(&mut self) -> &mut (dyn Paver + '_) {
        self
    }

    #[inline(never)]
    fn parks_and_water(&mut self) {
        let sky = self.drive.atmosphere.sky;
        let water = self.drive.style.ink(sky[1].lerp(sky[2], fx!(0.5)).times(fx!(0.8)), Colour::hex(0x303030));
        let park = self.drive.style.ink(self.on_the_ground(0x4c7838, fx!(0.9)), Colour::BLACK);
        self.town.each_area(self.frustum.bounds(self.frustum.range * 2), &mut |area| {
            let colour = match area.outline.kind {
                OutlineKind::Water => water,
                OutlineKind::Park => park,
                _ => match area.outline.ground().filter(|_| !self.drive.style.is_line_drawing()) {
                    Some(ground) => self.on_the_ground(paint_of(ground), fx!(0.9)),
                    None => return,
                },
            };
            area.outline.quads().for_each(|quad| self.patch(&quad.map(|corner| area.place(corner)), colour));
        });
    }

    /// Pools under the lamps, and our own beam.
    #[inline(never)]
    fn lamplight(&mut self) {
        let (night, snow) = (self.drive.lamps.level, self.drive.atmosphere.snow_cover);
        let gain = night * (fx!(0.27) - self.drive.wet / 12 + snow / 8);
        for index in 0..self.lanterns.len() {
            let place = self.lanterns[index];
            if self.frustum.outside(place) < metres!(10) {
                let gain = gain.roughly_times(Frustum::presence(place.y, self.frustum.range.min(metres!(90))));
                self.drive.wash(
                    place.x,
                    [place.y - metres!(11), place.y + metres!(11)],
                    metres!(9),
                    Tint::Sodium,
                    gain,
                );
            }
        }
        if self.has_beam() {
            // It points where the car does, which is not quite where the head does.
            let ahead = self.frustum.turn(Vec2::towards(self.rider.rewound(self.drive.moment.lag).heading));
            let gain = self.drive.beam_level * (fx!(0.2) - self.drive.wet / 16);
            self.drive.wash(
                ahead.x * metres!(9) + metres!(0.3),
                [metres!(4), metres!(30)],
                metres!(2.6),
                Tint::Warm,
                gain,
            );
        }
    }

    fn gather_spans(&mut self, things: &mut Things, index: u16, street: &network::Street) {
        let buried = street.ends.iter().all(|end| is_buried(&self.network.nodes[usize::from(end.node)], self.network));
        let whole = [Metres::ZERO, street.curve.length()];
        // From above the ground, only the first few lengths of a tunnel can be seen, and a buried one not at all.
        let (span, is_outside) =
            (if street.is_tunnel && buried { whole } else { street.mouths() }, !self.is_underground());
        if street.is_tunnel && buried && is_outside || street.is_link && !street.is_tunnel {
            return;
        }
        let frustum = self.frustum;
        self.paver().along(&street.curve, span, SPAN, SPAN * 2, &mut |_, pose, along| {
            let distance = [pose.at, pose.onward(SPAN).at].map(|end| rough_length(frustum.locate(end)));
            things.add_anyway(distance[0].max(distance[1]) + metres!(4), Thing::Span { street: index, along });
        });
    }

    /// One length of a bridge or of a tunnel.
    #[inline(never)]
    pub(super) fn span(&mut self, street: &network::Street, along: Metres) {
        let [first, last] = street.mouths();
        let end = if street.is_tunnel { street.curve.length() } else { last };
        let alongs = [along, (along + SPAN).min(end)];
        let poses = [street.curve.pose(alongs[0]), street.curve.pose(alongs[1]).onward(metres!(0.1))];
        let heights = alongs.map(|along| height(street, along - first, self.network));
        let edge = street.half_width() + PAVEMENT;
        let sides = [edge, -edge].map(|left| poses.map(|pose| self.frustum.locate(pose.beside(left).at)));
        let depth = sides[0][0].y.max(Metres::ZERO);
        let presence = Frustum::presence(depth, self.frustum.range);
        let upright = |[a, b]: [Vec2<Metre>; 2], [foot, top]: [Metres; 2]| {
            [
                raised(a, heights[0] + foot),
                raised(a, heights[0] + top),
                raised(b, heights[1] + top),
                raised(b, heights[1] + foot),
            ]
        };
        let level = |up: Metres| {
            let [[a, b], [d, c]] = sides;
            [
                raised(a, heights[0] + up),
                raised(b, heights[1] + up),
                raised(c, heights[1] + up),
                raised(d, heights[0] + up),
            ]
        };
        let [near, far] =
            if rough_length(sides[0][0]) < rough_length(sides[1][0]) { sides } else { [sides[1], sides[0]] };
        let stone = Colour::hex(0xa09888).under(self.light_at(near[0]));
        let ink = |street: &Self, colour: Colour, ink: u32| {
            street.drive.style.ink(street.drive.hazed(colour, depth), Colour::hex(ink))
        };
        if street.is_tunnel {
            // Every other length is a little lighter, so that they can be seen to pass.
            let shade = fx!(0.85) + fx!(0.15) * (along.count_of(SPAN) % 2);
            let [roof, wall, foot] =
                [0x38280e, 0x886434, 0x40301a].map(|paint| ink(self, Colour::hex(paint).times(shade), 0));
            let is_inside = poses[0].locate(self.frustum.eye.at).y.abs() < edge || self.is_underground();
            self.face(&level(TUNNEL_HEIGHT), [roof; 2], presence);
            self.face(&upright(far, [Metres::ZERO, TUNNEL_HEIGHT]), [wall, foot], presence);
            let outside = [ink(self, stone.times(fx!(0.6)), 0); 2];
            self.face(
                &upright(near, [Metres::ZERO, TUNNEL_HEIGHT]),
                if is_inside { [wall, foot] } else { outside },
                presence,
            );
            let lamp = sides[0][0].lerp(sides[1][0], fx!(0.5));
            if is_inside
                && along.count_of(SPAN) % 2 == 0
                && self.frustum.outside(lamp) < Metres::ZERO
                && lamp.y > metres!(3)
            {
                let (at, scale) =
                    (self.frustum.project(raised(lamp, TUNNEL_HEIGHT - metres!(0.2))), self.frustum.scale(lamp.y));
                self.drive.sketch.glow(
                    Oval::upright(at, scale * metres!(0.7), scale * metres!(0.3)),
                    Profile::Halo,
                    Tint::Sodium,
                    presence * 2,
                );
            }
            return;
        }
        let parapet = [ink(self, stone, 0x707070), ink(self, stone.times(fx!(0.5)), 0x404040)];
        self.face(&upright(far, [metres!(-0.9), PARAPET]), parapet, presence);
        if heights[0].min(heights[1]) > self.frustum.height {
            self.face(&level(metres!(-0.9)), [ink(self, stone.times(fx!(0.25)), 0); 2], presence);
        }
        if heights[0].min(heights[1]) < self.frustum.height + depth / 8 {
            self.slope = (heights[0], (heights[1] - heights[0]) / (alongs[1] - alongs[0]).max(metres!(0.1)), poses[0]);
            for coat in self.coats() {
                self.paver().ribbon(street, alongs, coat);
            }
            if !street.one_way {
                self.paint(poses[0], poses[0].onward(SPAN / 3), metres!(0.16));
            }
            self.slope = (Metres::ZERO, Fixed::ZERO, poses[0]);
        }
        self.face(&upright(near, [metres!(-0.9), PARAPET]), parapet, presence);
    }

    #[inline(never)]
    pub(super) fn raised_junction(&mut self, node: &Node) {
        let network = self.network;
        self.slope.0 = node_height(node, network);
        let underside = Surfacing { margin: PAVEMENT, colour: self.on_the_ground(0x303030, Fraction::ZERO) };
        let coats = if self.slope.0 > self.frustum.height { &[underside][..] } else { &self.coats() };
        for &coat in coats {
            for &lane in &node.arms {
                let (street, [from, to]) = (network.street(lane), network.street(lane).mouths());
                self.paver().ribbon(
                    street,
                    if lane.end() == 0 { [Metres::ZERO, from] } else { [to, street.curve.length()] },
                    coat,
                );
            }
            self.paver().junction(node, network, coat);
        }
        self.slope.0 = Metres::ZERO;
    }

    fn on_the_slope(&self, place: Position) -> Point {
        let (height, gradient, line) = self.slope;
        raised(
            self.frustum.locate(place),
            if gradient == Fixed::ZERO { height } else { height + line.locate(place).x * gradient },
        )
    }

    /// Hazed by its depth, and faded as it comes into range.
    #[inline(never)]
    fn lay(&mut self, corners: &[Point], colour: Colour, opacity: Fraction) {
        let (near, far) = corners
            .iter()
            .fold((Metres::MAX, Metres::MIN), |(near, far), corner| (near.min(corner[1]), far.max(corner[1])));
        if far > Metres::ZERO && near < self.frustum.range {
            let colours =
                [far.min(self.frustum.range), near.max(Metres::ZERO)].map(|depth| self.drive.hazed(colour, depth));
            self.face(corners, colours, opacity.roughly_times(Frustum::presence(near, self.frustum.range)));
        }
    }
}

impl Paver for Street<'_, '_, '_> {
    fn outside(&self, place: Position) -> Metres {
        self.frustum.outside(self.frustum.locate(place))
    }

    fn lap(&self) -> Metres {
        metres!(0.3)
    }

    fn is_line_drawing(&self) -> bool {
        false
    }

    fn patch(&mut self, corners: &[Position; 4], colour: Colour) {
        self.lay(&corners.map(|corner| self.on_the_slope(corner)), colour, Fraction::ONE);
    }

    fn disc(&mut self, centre: Position, radius: Metres, colour: Colour) {
        const SIDES: u32 = 16;
        // In halves, since cutting one to the picture adds corners.
        for half in [0, SIDES / 2].into_iter().filter(|_| radius > Metres::ZERO) {
            let corner =
                |number: u32| centre + Vec2::towards(Turns((u32::MAX / SIDES).wrapping_mul(half + number))) * radius;
            let corners: [Point; SIDES as usize / 2 + 1] =
                core::array::from_fn(|number| self.on_the_slope(corner(number as u32)));
            self.lay(&corners, colour, Fraction::ONE);
        }
    }

    fn is_yellow(&self) -> bool {
        self.town.streets.is_yellow
    }

    fn paint_in(&mut self, from: Pose, to: Pose, width: Metres, tint: Colour) {
        let side = unit(to.at - from.at).left() * (width * fx!(0.4));
        let white = self.drive.style.ink(
            (self.on_the_ground(0xffffff, Fraction::ZERO) + Colour::hex(0x383020).times(self.drive.lamps.level))
                .under(tint),
            Colour::WHITE,
        );
        let corners =
            [from.at + side, to.at + side, to.at - side, from.at - side].map(|corner| self.on_the_slope(corner));
        self.lay(&corners, white, Fraction::ONE - self.drive.atmosphere.snow_cover * fx!(0.7));
    }
}
