//! What the world gives the synthesiser to follow.

use super::simulation::{Simulation, World};
use crate::math::units::{Metres, MetresPerSecond, Seconds};
use crate::math::{Fraction, Time, Turns, ramp};
use crate::memory::Memory;
use crate::options::Scene;
use crate::sound::{Cues, mood_time};
use crate::world::climate::Climate;
use crate::world::lamps::{Switches, blinking};
use crate::world::motorway::{Motorway, Vehicle};
use crate::world::route::Route;
use crate::world::route::sights::{Sight, SightKind};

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
        let wiper =
            self.windscreen.progress(Seconds::ZERO).map_or(Fraction::ZERO, |sweep| Turns::of(sweep).sin().abs());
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
            cues.wiper = wiper;
            cues.blink = viewer.switches.indicator().is_some() && blinking(viewer.body, self.shown);
            cues.hear_sight(motorway);
        }
        if let Some(rider) = self.rider() {
            (cues.rain, cues.pace, cues.wiper) = (climate.rain, rider.speed().abs() / mph!(70), wiper);
            cues.blink = rider.switches.indicator().is_some() && blinking(rider.body, self.shown);
        }
        cues
    }
}

impl Cues {
    /// Police on a call run silent, or there would be a siren every few minutes.
    fn hear_sight<M: Memory>(&mut self, motorway: &Motorway<M>) {
        /// Fireworks are this far off, at the speed of sound.
        const DELAY: Seconds = seconds!(1.2);
        const BANG: Seconds = seconds!(0.7);
        const EARSHOT: Metres = metres!(420);
        const SPEED_OF_SOUND: MetresPerSecond = mps!(340);
        let Some(planned) = motorway.planned_sight() else { return };
        let sight = planned.seen_from(motorway.travelled(), self.now);
        match sight.kind {
            SightKind::Fireworks => {
                let heard = Sight { elapsed: sight.elapsed - DELAY, ..sight }.shells().map(|(_, age)| age);
                let latest = heard.filter(|&age| age >= Seconds::ZERO).min();
                self.bang = latest.map_or(Fraction::ZERO, |age| ramp(age, BANG, Seconds::ZERO).squared());
            }
            SightKind::PoliceChase if sight.elapsed.abs() < seconds!(90) => {
                let is_chasing = |it: &&Vehicle| it.switches.has(Switches::LIGHT_BAR) && it.speed() > mps!(1);
                let speed = motorway.viewer().speed();
                let ahead = |police: &Vehicle| police.centre(Seconds::ZERO, speed).y;
                if let Some(police) = motorway.ours().iter().filter(is_chasing).min_by_key(|it| ahead(it).abs()) {
                    let y = ahead(police);
                    self.siren = ramp(y.max(-y * 4), EARSHOT, Metres::ZERO).squared();
                    self.doppler = (speed - police.speed()) / SPEED_OF_SOUND * (y / (y.abs() + metres!(6)));
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::memory::testing::Heap;
    use crate::{Engine, Options, Place, Screen, TimeOfDay, Traffic, Weather, itinerary};

    use super::*;

    /// The cues, ten times a second, for the minute round the first such sight.
    fn round(name: &str) -> Vec<Cues> {
        let (time, weather, traffic) = (TimeOfDay::Night, Weather::Dry, Traffic::Quiet);
        let mut options = Options { place: Place::Country, time, weather, traffic, ..Options::new() };
        options.start_micros = itinerary(options, 400_000).find(|row| row.name == name).unwrap().micros - 30_000_000;
        let mut engine = Box::new(Engine::<Heap>::new());
        engine.start(Screen::new(64, 48).unwrap(), options);
        let cues_at = |tenth: u64| {
            engine.advance_to(tenth * 100_000);
            engine.cues()
        };
        (0..600).map(cues_at).collect()
    }

    #[test]
    fn fireworks_bang_and_a_chase_goes_by_with_its_siren() {
        let bangs = round("fireworks").windows(2).filter(|pair| pair[1].bang > pair[0].bang).count();
        assert!((45..68).contains(&bangs), "{bangs}");
        let chase = round("police-chase");
        assert!(chase[0].siren == fx!(0) && chase.iter().any(|cues| cues.siren > fx!(0.9)));
        assert!(
            chase.iter().any(|cues| cues.doppler > fx!(0.01)) && chase.iter().any(|cues| cues.doppler < fx!(-0.01))
        );
        assert!(round("deer").iter().all(|cues| cues.siren + cues.bang == fx!(0)));
    }
}
