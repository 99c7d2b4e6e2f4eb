//! Any bytes on the serial port: nothing panics, replies are whole lines of text, and what is left can be saved.
#![no_main]

use nightdrive::ornament::{Buttons, Settings};
use nightdrive::{Scene, Screen};
use nightdrive_console::{Console, Facts, Input, PACKET_BYTES, Port, Reset};

struct Cable<'a> {
    to_the_board: core::slice::Chunks<'a, u8>,
    from_the_board: Vec<u8>,
    is_spent: bool,
}

impl Port for Cable<'_> {
    fn read(&mut self, packet: &mut [u8; PACKET_BYTES]) -> Input {
        let bytes = self.to_the_board.next().unwrap_or_default();
        packet[..bytes.len()].copy_from_slice(bytes);
        self.is_spent = bytes.is_empty();
        Input::Bytes(bytes.len())
    }

    fn write(&mut self, packet: &[u8]) -> bool {
        self.from_the_board.extend(packet);
        true
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut ornament, mut options) = (nightdrive_fuzz::ornament(), nightdrive_fuzz::light_traffic());
    options.scene = Scene::Classic;
    ornament.start(Screen::new(64, 32).unwrap(), options, Settings::new(), Buttons::NONE);
    let facts = || Facts {
        board: "",
        chip: "",
        rtc: ("", ""),
        frame_rate: 0,
        uptime_seconds: 0,
        reset: Reset::PowerOn,
        panic: None,
    };
    let mut cable = Cable { to_the_board: bytes.chunks(PACKET_BYTES), from_the_board: Vec::new(), is_spent: false };
    let mut console = Console::new();
    while !cable.is_spent {
        console.serve(&mut cable, 0, &mut ornament, &facts);
    }
    for line in str::from_utf8(&cable.from_the_board).unwrap().split_inclusive("\r\n") {
        assert!(line.ends_with("\r\n") && (line == "ok\r\n" || line.starts_with("error: ") || line.contains(" = ")));
    }
    ornament.update(0, Buttons::NONE);
    ornament.frame();
    assert_eq!(Settings::from_bytes(ornament.settings().to_bytes().as_ref()), Ok(ornament.settings()));
});
