//! A journey played on a clock that the caller moves.

use nightdrive::{Engine, Frame, Memory, Options, Sample};

use crate::journey::Journey;

pub struct Player<M: Memory> {
    engine: Box<Engine<M>>,
}

impl<M: Memory> Player<M> {
    pub fn new(journey: &Journey, options: Options) -> Self {
        let mut engine = Box::new(Engine::new());
        engine.start(journey.screen(), options);
        Self { engine }
    }

    pub fn advance_to(&mut self, micros: u64) {
        self.engine.advance_to(micros);
    }

    pub fn frame(&mut self) -> Frame<'_> {
        self.engine.frame()
    }

    pub fn vehicles(&self, visit: impl FnMut(Sample)) {
        self.engine.vehicles(visit);
    }
}
