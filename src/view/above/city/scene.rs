//! The city, and the camera that flies over it.

use crate::math::units::{Metre, Metres, MetresPerSecond, One};
use crate::math::{Fixed, Time, Turns, Vec2, hash, lerp};
use crate::memory::Memory;
use crate::options::Options;
use crate::raster::Sketch;
use crate::screen::Screen;
use crate::view::above::Viewpoint;
use crate::view::above::aerial::{picture_size, share};
use crate::view::above::camera::Framing;
use crate::view::above::director::{Director, Subjects};
use crate::view::{Moment, budget};
use crate::world::city::{City, CitySnapshot, Drivers};
use crate::world::streets::physics::Motion;

pub struct CityScene<M: Memory> {
    pub city: City<M>,
    director: Director,
}

impl<M: Memory> CityScene<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self { city: City::empty(), director: Director::new(Vec2::ZERO) }
    }

    pub fn start(&mut self, options: &Options, time: Time) {
        self.city.start(options, time);
        let at = Vec2::new(metres!(-70) + metres!(140) * share(hash(options.seed, 0xc1), 0), metres!(120));
        self.director = Director::start(at, &self.city.snapshot(), options.seed);
    }

    pub fn tick(&mut self, options: &Options, time: Time, spread: fn(Drivers<'_>)) {
        self.city.tick(options, spread);
        self.director.tick(&self.city.snapshot(), options.seed, time);
    }

    pub fn draw(&self, sketch: &mut Sketch<'_>, viewpoint: Viewpoint, moment: &Moment<'_>) {
        let screen = sketch.screen();
        let moment = &moment.budgeted(screen, || budget::STREETS);
        let framing = viewpoint.framing(screen, moment).unwrap_or_else(|| framing(&self.director, screen, moment));
        super::draw(sketch, self.city.snapshot(), &framing, viewpoint.has_overlay(), moment);
    }
}

/// It looks across the river to the towers, and swings slowly from side to side.
fn framing(director: &Director, screen: Screen, moment: &Moment<'_>) -> Framing {
    // A line drawing needs several buildings in it to be read.
    let closeness = if moment.style.is_line_drawing() { Fixed::ZERO } else { director.closeness(moment.lag) };
    let size = picture_size(screen);
    // A larger screen shows more of the city, as well as showing it larger.
    let root: Fixed = size.sqrt();
    let breadth: Fixed =
        if moment.style.is_line_drawing() { fx!(0.7) } else { root.sqrt::<One>().max(root * fx!(0.88)) };
    let swing = (moment.time.phase(hertz!(1.0 / 256.0)) + Turns(hash(moment.options.seed, 0xc2))).sin();
    Framing {
        target: director.rig.place(moment.lag),
        heading: Turns::of(fx!(58.0 / 360.0)) + Turns::from_radians(swing * fx!(0.2)),
        // From close by it looks down more steeply, to see into the streets.
        pitch: Turns::from_radians(lerp(fx!(0.8), fx!(0.98), closeness)),
        distance: lerp(metres!(520), metres!(430), closeness) * breadth.max(Fixed::ONE),
        scale: lerp(pixels_per_metre!(0.92), pixels_per_metre!(1.1), closeness) * (size / breadth),
    }
}

impl Subjects for CitySnapshot<'_> {
    fn pace(&self) -> MetresPerSecond {
        mps!(5)
    }

    /// Along the river, on the other side of the middle bridge.
    fn sight(&self, camera: Vec2<Metre>, luck: u32) -> Vec2<Metre> {
        let east = metres!(90) + metres!(150) * share(luck, 0);
        Vec2::new(if camera.x > Metres::ZERO { -east } else { east }, metres!(70) + metres!(100) * share(luck, 1))
    }

    /// One that is not leaving town, so that the camera never strays far.
    fn pick_car(&self, camera: Vec2<Metre>) -> Option<u32> {
        let homeward = Vec2::new(Metres::ZERO, metres!(64)) - camera;
        let distance = |motion: &Motion| {
            let offset = self.plan.nearest_copy(motion.position, camera) - camera;
            offset.x.abs() + offset.y.abs()
        };
        let cars = (0..)
            .zip(self.cars)
            .filter(|(_, car)| car.motion.speed > mps!(6) && car.towards.to_lane(homeward).x > Metres::ZERO);
        cars.min_by_key(|(_, car)| distance(&car.motion)).map(|(number, _)| number)
    }

    fn car(&self, number: u32, camera: Vec2<Metre>) -> Option<Motion> {
        let motion = self.cars.get(number as usize)?.motion;
        Some(Motion { position: self.plan.nearest_copy(motion.position, camera), ..motion })
    }

    fn incident(&self) -> Option<Vec2<Metre>> {
        self.incident
    }
}
