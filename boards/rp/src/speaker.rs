//! Sound by PWM. A timer's interrupt synthesises into a ring, and the DMA plays from it.

use core::cell::Cell;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU32, Ordering, compiler_fence};

use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use nightdrive::sound::{Cues, SAMPLE_RATE, Synth};

use crate::chip::TIMER;
use crate::hal::pac::{self, interrupt};
use crate::pins::Pins;
use crate::pwm::{Slices, set_level};

#[cfg(feature = "rp2040")]
const ALARM: pac::Interrupt = pac::Interrupt::TIMER_IRQ_1;
#[cfg(feature = "rp2350")]
const ALARM: pac::Interrupt = pac::Interrupt::TIMER0_IRQ_1;
/// Once a frame or so. Each refill evicts the views from the flash cache, and holds up whatever this core was painting.
const REFILL_MICROS: u32 = 16_000;

/// Each sample lasts this many whole pulses, which puts the carrier above hearing without any beating.
const PULSES: u32 = 40_000_u32.div_ceil(SAMPLE_RATE);
const CHANNEL: usize = 1;
/// Twice as long as the usual flash erase, during which nothing can be synthesised.
const SAMPLES: usize = 2048;
const CHUNK: usize = 64;
/// A little more than is played between refills. An empty ring fills over several frames, so that none stutters.
const MOST_CHUNKS: usize = (SAMPLE_RATE * REFILL_MICROS / 1_000_000) as usize / CHUNK + 2;

/// Pulse widths waiting to be played. The DMA wraps its address by itself, so they are aligned to their size.
#[repr(C, align(4096))]
struct SoundRing([u16; SAMPLES]);

// In a region of its own, where its alignment wastes nothing.
#[unsafe(link_section = ".sound")]
static mut RING: MaybeUninit<SoundRing> = MaybeUninit::uninit();
/// The length of a pulse's period, which follows the cores' clock.
static PULSE_CYCLES: AtomicU32 = AtomicU32::new(0);
static CUES: Mutex<Cell<Option<Cues>>> = Mutex::new(Cell::new(None));

/// The main loop's end.
pub struct Speaker(());

impl Speaker {
    /// The DMA and the timer must be out of reset.
    pub fn new(slices: &mut Slices, pins: &mut Pins, pin: u8) -> Self {
        let period = (slices.cpu_mhz * 1_000_000 + SAMPLE_RATE * PULSES / 2) / (SAMPLE_RATE * PULSES);
        PULSE_CYCLES.store(period, Ordering::Relaxed);
        let slice = slices.drive(pins, pin, period);
        set_level(slice, pulse_width(0, period));
        let channel = dma().ch(CHANNEL);
        // SAFETY: the channel can only ever read the ring and write the slice's level.
        unsafe {
            dma().timer0().write(|w| w.x().bits(1).y().bits((PULSES * period) as u16));
            channel.ch_read_addr().write(|w| w.bits(&raw const RING as u32));
            channel.ch_write_addr().write(|w| w.bits(slice.cc().as_ptr() as u32));
            channel.ch_al1_ctrl().write(|w| {
                w.data_size().size_halfword().incr_read().set_bit();
                w.ring_size().bits(size_of::<SoundRing>().ilog2() as u8);
                w.treq_sel().timer0().chain_to().bits(CHANNEL as u8).en().set_bit()
            });
        }
        // SAFETY: no critical section depends on the mask or the priority, which is below the panel's.
        unsafe {
            (*TIMER::PTR).inte().modify(|_, w| w.alarm_1().set_bit());
            cortex_m::Peripherals::steal().NVIC.set_priority(ALARM, 0x80);
            NVIC::unmask(ALARM);
        }
        NVIC::pend(ALARM);
        Self(())
    }
}

impl nightdrive_firmware::Speaker for Speaker {
    fn cue(&mut self, cues: Cues) {
        critical_section::with(|held| CUES.borrow(held).set(Some(cues)));
    }
}

#[cfg(feature = "rp2040")]
#[interrupt]
fn TIMER_IRQ_1() {
    static mut PLAYER: Player = Player::SILENT;
    PLAYER.refill();
}

#[cfg(feature = "rp2350")]
#[interrupt]
fn TIMER0_IRQ_1() {
    static mut PLAYER: Player = Player::SILENT;
    PLAYER.refill();
}

/// The interrupt's end.
struct Player {
    synth: Synth,
    next: usize,
}

impl Player {
    const SILENT: Self = Self { synth: Synth::new(), next: 0 };

    fn refill(&mut self) {
        // SAFETY: both writes affect only this alarm, and any time is valid.
        unsafe {
            let timer = &*TIMER::PTR;
            timer.intr().write(|w| w.alarm_1().clear_bit_by_one());
            timer.alarm1().write(|w| w.bits(timer.timerawl().read().bits().wrapping_add(REFILL_MICROS)));
        }
        if let Some(cues) = critical_section::with(|held| CUES.borrow(held).take()) {
            self.synth.cue(cues);
        }
        if self.synth.is_silent() {
            return;
        }
        let period = PULSE_CYCLES.load(Ordering::Relaxed);
        let mut samples = [0; CHUNK];
        for _ in 0..((SAMPLES - 1 - self.waiting()) / CHUNK).min(MOST_CHUNKS) {
            self.synth.fill(&mut samples);
            let widths = samples.map(|sample| pulse_width(sample, period));
            // SAFETY: `next` is a multiple of the chunk's length within the ring, and the DMA is not reading there.
            unsafe { (&raw mut RING).cast::<u16>().add(self.next).cast::<[u16; CHUNK]>().write(widths) };
            self.next = (self.next + CHUNK) % SAMPLES;
        }
        self.play();
    }

    /// One slot is always left empty, so that a full ring differs from an empty one.
    fn waiting(&self) -> usize {
        let playing = dma().ch(CHANNEL).ch_read_addr().read().bits() as usize / size_of::<u16>();
        self.next.wrapping_sub(playing) % SAMPLES
    }

    fn play(&self) {
        compiler_fence(Ordering::Release);
        // The channel is only ever told of samples that exist, so a long stall is a pause and not a buzz. A running
        // channel's count cannot be raised: it is stopped and started again, well within one sample.
        cortex_m::interrupt::free(|_| {
            let channel = dma().ch(CHANNEL);
            // SAFETY: as in `new`. It is disabled while it aborts, as erratum RP2350-E5 asks.
            unsafe {
                channel.ch_al1_ctrl().modify(|_, w| w.en().clear_bit());
                dma().chan_abort().write(|w| w.bits(1 << CHANNEL));
                while channel.ch_al1_ctrl().read().busy().bit_is_set() {}
                channel.ch_al1_ctrl().modify(|_, w| w.en().set_bit());
                channel.ch_al1_trans_count_trig().write(|w| w.bits(self.waiting() as u32));
            }
        });
    }
}

fn pulse_width(sample: i16, period_cycles: u32) -> u16 {
    (((i32::from(sample) + 0x8000) as u32 * period_cycles) >> 16) as u16
}

fn dma() -> &'static pac::dma::RegisterBlock {
    // SAFETY: this module touches only its own channel.
    unsafe { &*pac::DMA::PTR }
}
