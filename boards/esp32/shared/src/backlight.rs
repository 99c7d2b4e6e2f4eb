//! The backlight, on the LED controller.

use esp_hal::gpio::{AnyPin, DriveMode};
use esp_hal::ledc::channel::{self, Channel, ChannelHW, ChannelIFace};
use esp_hal::ledc::timer::{self, Timer, TimerIFace};
use esp_hal::ledc::{LSGlobalClkSource, Ledc, LowSpeed};
use esp_hal::peripherals::LEDC;
use esp_hal::time::Rate;
use nightdrive_firmware::Pulse;
use static_cell::StaticCell;

/// What the counter is fed on both chips.
const SOURCE_MHZ: u32 = 80;
const STEPS: u32 = 1024;

pub struct Backlight {
    counter: Timer<'static, LowSpeed>,
    channel: Channel<'static, LowSpeed>,
}

impl Backlight {
    /// It starts dark.
    pub fn new(block: LEDC<'static>, pin: AnyPin<'static>) -> Self {
        // A channel borrows its counter for good, so the period is changed through a second handle.
        static BORROWED: StaticCell<Timer<LowSpeed>> = StaticCell::new();
        let mut ledc = Ledc::new(block);
        ledc.set_global_slow_clock(LSGlobalClkSource::APBClk);
        let borrowed = BORROWED.init(ledc.timer(timer::Number::Timer0));
        set_period(borrowed, Pulse::of(0).period_nanos);
        let mut channel = ledc.channel(channel::Number::Channel0, pin);
        channel
            .configure(channel::config::Config { timer: borrowed, duty_pct: 0, drive_mode: DriveMode::PushPull })
            .unwrap();
        Self { counter: ledc.timer(timer::Number::Timer0), channel }
    }
}

fn set_period(counter: &mut Timer<'static, LowSpeed>, nanos: u32) {
    let configure = |counter: &mut Timer<'static, LowSpeed>, hertz: u32| {
        let (duty, clock_source) = (timer::config::Duty::Duty10Bit, timer::LSClockSource::APBClk);
        counter.configure(timer::config::Config { duty, clock_source, frequency: Rate::from_hz(hertz) }).unwrap();
    };
    // The HAL divides as if the counter were fed the APB's clock, which on the C6 is half of what it really gets.
    // It says what it assumes only once it has been configured.
    if !counter.is_configured() {
        configure(counter, 1000);
    }
    let assumed_mhz = counter.freq().map_or(SOURCE_MHZ, |rate| rate.as_mhz());
    configure(counter, 1_000_000_000 / nanos * assumed_mhz / SOURCE_MHZ);
}

impl nightdrive_firmware::Backlight for Backlight {
    fn set(&mut self, pulse: Pulse) {
        set_period(&mut self.counter, pulse.period_nanos);
        self.channel.set_duty_hw((pulse.high_nanos * STEPS).div_ceil(pulse.period_nanos));
    }
}
