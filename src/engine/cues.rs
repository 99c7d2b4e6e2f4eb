//! What the world gives the synthesiser to follow.

use super::simulation::{Simulation, World};
use crate::math::units::Seconds;
use crate::math::{Fraction, Time, Turns, ramp};
use crate::memory::Memory;
use crate::options::Scene;
use crate::sound::{Cues, mood_time};
use crate::world::climate::Climate;
use crate::world::lamps::blinking;
use crate::world::route::Route;

impl<M: Memory> Simulation<M> {
    /// What can be heard in the car, with the sound off.
    #[inline(never)]
    pub fn cues(&self) -> Cues {
        let options = &self.options;
        let climate = self.climate(self.shown, options);
        let mood = mood_time(options.seed, self.shown);
        let on_motorway = matches!(options.scene, Scene::Drive | Scene::Overhead | Scene::Tour);
        let mut cues = Cues {
            seed: options.seed,
            start: Time::from_micros(options.start_micros),
            now: self.shown,
            place: on_motorway.then(|| Route::new(options).stretch_at(Route::nominal_odometer(mood)).place),
            daylight: Fraction::ONE - Climate::at(mood, options).darkness,
            hour: options.clock_at(mood).map(|clock| clock.hour()),
            pace: fx!(0.5),
            strike: climate.strike,
            wind: climate.storm,
            snow: climate.snow_cover,
            ..Cues::default()
        };
        if let (World::Motorway(motorway), Scene::Drive) = (&self.world, self.scene) {
            let viewer = motorway.viewer();
            cues.enclosure = self.shelter();
            let Climate { rain, snow_cover, storm, .. } = climate.sheltered(cues.enclosure);
            cues.rain = rain;
            cues.snow = snow_cover;
            cues.wind = storm;
            cues.pace = viewer.speed() / mph!(70);
            cues.passing =
                motorway.distance_to_a_lorry().map_or(Fraction::ZERO, |gap| ramp(gap, metres!(15), metres!(3)));
            cues.wiper =
                self.windscreen.progress(Seconds::ZERO).map_or(Fraction::ZERO, |sweep| Turns::of(sweep).sin().abs());
            cues.blink = viewer.switches.indicator().is_some() && blinking(viewer.body, self.shown);
        }
        cues
    }
}
