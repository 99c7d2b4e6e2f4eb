//! The protocol from a computer's side, against a whole ornament.

use std::collections::VecDeque;

use nightdrive::board::{Stm32f411Pools, WithoutTown};
use nightdrive::ornament::{Buttons, Ornament, Overrides, Setting, Settings, default_options};
use nightdrive::{Scene, Screen, Weather};
use nightdrive_console::{Console, Facts, Input, LINE_BYTES, PACKET_BYTES, Place, Port, Request, Reset, SENT_BYTES};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

const FRAME_MICROS: u64 = 16_600;
const SECOND_MICROS: u64 = 1_000_000;

#[derive(Default)]
struct Cable {
    to_the_board: VecDeque<u8>,
    from_the_board: Vec<u8>,
    is_ignored: bool,
    closing: Option<Input>,
    /// In this frame.
    packets: u32,
}

impl Port for Cable {
    fn read(&mut self, packet: &mut [u8; PACKET_BYTES]) -> Input {
        self.packets += 1;
        match packet.iter_mut().map_while(|byte| self.to_the_board.pop_front().map(|sent| *byte = sent)).count() {
            0 => self.closing.take().unwrap_or(Input::Nothing),
            count => Input::Bytes(count),
        }
    }

    fn write(&mut self, packet: &[u8]) -> bool {
        assert!((1..=SENT_BYTES).contains(&packet.len()));
        self.packets += 1;
        self.from_the_board.extend(if self.is_ignored { &[] } else { packet });
        !self.is_ignored
    }
}

struct Board {
    ornament: Box<Ornament>,
    console: Console,
    cable: Cable,
    micros: u64,
    saves: Vec<Settings>,
    requests: Vec<Request>,
}

impl Board {
    /// Its image is the quickest scene to simulate, in fog, and sleeps after a minute.
    fn new() -> Self {
        let (mut ornament, mut defaults) = (Box::new(Ornament::new()), Overrides::new());
        [("scene", "classic"), ("weather", "fog"), ("sleep", "1")]
            .iter()
            .for_each(|(key, value)| defaults.set(key, value).unwrap());
        ornament.set_defaults(defaults);
        let saved = Settings::new().with_defaults(defaults);
        ornament.start(Screen::new(64, 32).unwrap(), default_options(), saved, Buttons::NONE);
        let (console, cable) = Default::default();
        Self { ornament, console, cable, micros: 0, saves: Vec::new(), requests: Vec::new() }
    }

    fn frame(&mut self, micros: u64) {
        self.micros += micros;
        self.ornament.update(self.micros, Buttons::NONE);
        self.saves.extend(self.ornament.take_unsaved());
        let facts = || Facts {
            board: "A board",
            chip: "RP2040",
            rtc: ("none", ""),
            frame_rate: 599,
            uptime_seconds: 12,
            reset: Reset::Panic,
            panic: Some(Place::Calls([0x1000_0234, 0x2000_1000, 0, 0])),
        };
        self.cable.packets = 0;
        self.requests.extend(self.console.serve(&mut self.cable, self.micros, &mut self.ornament, &facts));
        assert!(self.cable.packets <= 1);
    }

    /// All that comes back within a second of the last byte.
    fn send(&mut self, bytes: impl AsRef<[u8]>) -> String {
        self.cable.to_the_board.extend(bytes.as_ref());
        while !self.cable.to_the_board.is_empty() {
            self.frame(FRAME_MICROS);
        }
        (0..60).for_each(|_| self.frame(FRAME_MICROS));
        String::from_utf8(std::mem::take(&mut self.cable.from_the_board)).unwrap().replace("\r\n", "\n")
    }

    fn ask(&mut self, line: &str) -> String {
        self.send(format!("{line}\n"))
    }
}

#[test]
fn every_setting_is_set_and_read_back_and_an_empty_value_is_the_images() {
    let mut board = Board::new();
    for setting in Setting::ALL.iter().filter(|&&setting| setting != Setting::Scene) {
        let value = setting.values().text(setting.values().offered().last().unwrap());
        assert_eq!(board.ask(&format!("set {}={value}", setting.key())), "ok\n");
        assert!(board.ask("get").lines().any(|line| line == format!("{} = {value}", setting.key())), "{setting:?}");
    }
    assert_eq!(
        board.ask("set weather= brightness=\nget weather\nget brightness"),
        "ok\nweather = fog\nok\nbrightness = 8\nok\n"
    );
}

#[test]
fn a_night_in_march_loses_its_hour() {
    let mut board = Board::new();
    assert_eq!(board.ask("get utc\nget date\nget clock"), "utc = \nok\ndate = \nok\nclock = \nok\n");
    assert!(board.ask("set date=2027-03-28").starts_with("error: the clock is not set"));
    assert_eq!(board.ask("set date=2027-03-28 clock=1:59 AM zone=CET-1CEST,M3.5.0,M10.5.0/3"), "ok\n");
    assert_eq!(board.ask("get utc\nget clock"), "utc = 1806195541\nok\nclock = 01:59\nok\n");
    board.frame(60 * SECOND_MICROS);
    assert_eq!(board.ask("get date\nget clock"), "date = 2027-03-28\nok\nclock = 03:00\nok\n");
    assert_eq!(board.ask("set utc=1800000000 zone=JST-9\nget clock"), "ok\nclock = 17:00\nok\n");
}

#[test]
fn a_time_that_today_skips_can_be_set_for_another_day() {
    let mut board = Board::new();
    board.ask("set zone=CET-1CEST,M3.5.0,M10.5.0/3 date=2027-03-28 clock=12:00");
    assert_eq!(board.ask("set date=2027-06-01 clock=2:30\nget clock"), "ok\nclock = 02:30\nok\n");
    assert_eq!(board.ask("set date=2027-06-09\nget clock\nget date"), "ok\nclock = 02:30\nok\ndate = 2027-06-09\nok\n");
}

#[test]
fn the_zone_the_place_and_a_destination_read_back_and_can_be_taken_away() {
    let mut board = Board::new();
    for (key, value) in [("zone", "<+09>-9"), ("where", "-33.87,151.21"), ("destination", "Home")] {
        assert_eq!(board.ask(&format!("set {key}={value}\nget {key}")), format!("ok\n{key} = {value}\nok\n"));
        assert_eq!(board.ask(&format!("get sign\nset {key}=\nget {key}")), format!("sign = \nok\nok\n{key} = \nok\n"));
    }
}

#[test]
fn signs_are_replaced_or_added_by_kind_and_keep_their_words() {
    let (mut board, longest) = (Board::new(), "お".repeat(80));
    let sent = format!("set sign=Old\nset sign-on=12-25=a=b\nset calm=on sign=x=1 weather=rain\nadd sign={longest}");
    assert_eq!(board.ask(&sent), "ok\n".repeat(4));
    assert_eq!(board.ask("get sign"), format!("sign = x=1 weather=rain\nsign = {longest}\nok\n"));
    assert_eq!(board.ask("set sign=\nget sign\nget sign-on"), "ok\nsign = \nok\nsign-on = 12-25=a=b\nok\n");
    board.ask("save");
    assert_eq!(board.saves.last().unwrap().personal.signs, Some(board.ornament.options().signs));
}

#[test]
fn a_line_reads_the_same_however_it_is_typed() {
    let typed: [&[u8]; _] = [
        b"set weather=rain\r",
        b"\r\n  SET  Weather = rain \r\n",
        b"\xef\xbb\xbfset weather=rain\n",
        b"set weather=r\xc3\xa9\x7fx\x08ain\n",
        b"bootloa\x03set weather=rain\n",
    ];
    for line in typed {
        let mut board = Board::new();
        assert_eq!((board.send(line), board.ornament.options().weather), ("ok\n".into(), Weather::Rain));
    }
}

#[test]
fn a_refusal_names_the_cause_and_changes_nothing() {
    let overlong = format!("set weather=rain{}", " ".repeat(LINE_BYTES));
    let cases = [
        ("rain", "`help`"),
        ("set weather", "KEY=VALUE"),
        ("set calm=on colour=red", "no such key"),
        ("set calm=on weather=hail", "weather: expected one of: auto dry rain"),
        ("set clock=21:30 zone=Europe/Berlin", "POSIX"),
        ("set utc=0", "2020"),
        ("set utc=4102444800", "2099"),
        ("set clock=1:00 date=2099-12-31", "2099"),
        ("set where=91,0", "degrees"),
        ("ping 0123456789abcdef0123456789abcdef0", "`help`"),
        ("set clock=1:00 date=1999-01-01", "2020"),
        ("set calm=on sign=愛", "'愛'"),
        ("set sign-on=02-30=Never", "no year"),
        ("add weather=rain", "only signs"),
        (&overlong, "300 bytes"),
    ];
    let mut board = Board::new();
    let before = board.ask("get");
    for (line, cause) in cases {
        let reply = board.ask(line);
        assert!(reply.starts_with("error: ") && reply.contains(cause) && reply.lines().count() == 1, "{reply}");
        assert_eq!(board.ask("get"), before, "{line}");
    }
    assert!(board.send(b"set sign=\xe9\n").contains("UTF-8"));
}

#[test]
fn info_has_what_a_bug_report_needs() {
    let info = Board::new().ask("info");
    let wanted = ["protocol = 1", "board = A board", "fps = 59.9", "uptime = 12", "reset = panic"];
    assert!(
        wanted.iter().all(|line| info.contains(line)) && info.ends_with("panic = 0x10000234 0x20001000\nok\n"),
        "{info}"
    );
}

#[test]
fn each_command_that_help_lists_does_its_job() {
    let mut board = Board::new();
    let commands = ["info", "get", "set", "add", "save", "test", "screenshot", "bootloader", "ping", "ok"];
    assert!(board.ask("help").lines().map(|line| line.split(' ').next().unwrap()).eq(commands));

    board.ask("set calm=on");
    assert!(board.saves.is_empty() && board.ask("save") == "ok\n" && board.saves.len() == 1);

    let shapes = board.ornament.frame().shapes_used();
    assert!(board.ask("test") == "ok\n" && board.ornament.frame().shapes_used() < shapes / 2);

    assert_eq!((board.ask("screenshot"), board.requests.pop()), (String::new(), Some(Request::Screenshot)));
    (0..4 * 61).for_each(|_| board.frame(SECOND_MICROS / 4));
    assert_eq!(board.ask("screenshot"), "error: the panel is asleep\n");
}

#[test]
fn the_boot_loader_starts_once_the_reply_has_gone_or_at_1200_baud() {
    let mut board = Board::new();
    board.cable.is_ignored = true;
    board.cable.to_the_board.extend(b"bootloader\n");
    (0..5).for_each(|_| board.frame(FRAME_MICROS));
    assert!(board.requests.is_empty());
    (board.cable.is_ignored, board.cable.closing) = (false, Some(Input::BootLoader));
    assert_eq!((board.send(""), board.requests), ("ok\n".into(), vec![Request::BootLoader; 2]));
}

#[test]
fn a_screenshot_is_lines_of_hexadecimal() {
    let (mut board, mut clock) = (Board::new(), || 0);
    let mut screenshot = board.console.screenshot(&mut board.cable, &mut clock);
    screenshot.header(64, 32, 7).unwrap();
    screenshot.row(16, 3, &mut [0x01af; 20].into_iter()).unwrap();
    screenshot.finish().unwrap();
    assert_eq!(board.send(""), format!("size = 64x32\nmicros = 7\npixels = 16 3 {}\nok\n", "01af".repeat(20)));
}

#[test]
fn what_an_image_has_no_flash_for_is_refused() {
    let (mut ornament, mut console) = (Box::new(Ornament::<WithoutTown<Stm32f411Pools>>::new()), Console::new());
    let mut cable = Cable::default();
    cable.to_the_board.extend(b"set scene=town\nset view=cabin\nset scene=overhead view=road\n");
    (0..9).for_each(|frame| _ = console.serve(&mut cable, frame, &mut ornament, &|| unreachable!()));
    let refusal = "error: this image had no flash left for that\r\n";
    assert_eq!(String::from_utf8(cable.from_the_board).unwrap(), refusal.repeat(2) + "ok\r\n");
}

#[test]
fn half_a_line_is_forgotten_when_the_port_closes_or_falls_silent() {
    let mut board = Board::new();
    board.cable.closing = Some(Input::Closed);
    board.send("set sign=Hel");
    assert_eq!(board.ask("ping 1"), "ping = 1\nok\n");
    board.send("set sign=Hel");
    board.frame(31 * SECOND_MICROS);
    assert_eq!(board.ask("ping 2"), "ping = 2\nok\n");
    assert!(board.ornament.options().signs.is_empty());
}

#[test]
fn a_computer_that_never_reads_is_still_obeyed() {
    let mut board = Board::new();
    board.cable.is_ignored = true;
    board.ask("get\ninfo\nset weather=rain\nbootloader");
    assert_eq!((board.ornament.options().weather, &board.requests[..]), (Weather::Rain, &[Request::BootLoader][..]));
    let mut clock = 0..;
    assert!(board.console.screenshot(&mut board.cable, &mut || clock.next().unwrap()).header(64, 32, 0).is_err());
    assert_eq!(clock.start, 1, "it waited again");
    board.cable.is_ignored = false;
    assert_eq!(board.ask("ping 1"), "ping = 1\nok\n");

    // Now that it has listened, it is waited for again.
    board.cable.is_ignored = true;
    board.cable.to_the_board.extend(b"ping 2\n");
    (0..5).for_each(|_| board.frame(FRAME_MICROS));
    board.cable.is_ignored = false;
    assert_eq!(board.send(""), "ping = 2\nok\n");
}

#[test]
fn a_terminal_that_echoes_the_replies_soon_falls_quiet() {
    let mut board = Board::new();
    let before = board.ask("get");
    assert_eq!(board.ask("ok\nerror: no\nsign = x"), "");
    let mut reply = board.ask("set sign=bootloader\nget sign\ninfo\nhelp\nnonsense\nset sign=");
    for _ in 0..3 {
        reply = board.send(&reply) + &board.send("");
    }
    assert_eq!((reply, board.ask("get"), board.requests), (String::new(), before, vec![]));
}

#[test]
fn a_script_that_runs_every_second_does_not_wear_the_flash() {
    let saves_in_three_hours = |command: &dyn Fn(u64) -> String| {
        let mut board = Board::new();
        for second in 0..3 * 3600 {
            board.cable.to_the_board.extend(command(second).bytes());
            (0..4).for_each(|_| board.frame(SECOND_MICROS / 4));
        }
        (0..4 * 600).for_each(|_| board.frame(SECOND_MICROS / 4));
        assert_eq!(board.saves.last(), Some(&board.ornament.settings()));
        board.saves.len()
    };
    assert_eq!(saves_in_three_hours(&|_| "set weather=rain\nsave\n".into()), 1);
    for save in ["", "save\n"] {
        let saves = saves_in_three_hours(&|second| format!("set sign={second}\n{save}"));
        assert!((60..=60 + 19).contains(&saves), "{saves}");
    }
}

#[test]
fn junk_changes_no_setting_and_every_reply_is_text() {
    let words = [
        "set ", "get ", "add ", "ping ", "=", " ", "\n", "\r", "\x7f", "-", ",", ":", "é", "\0", "0", "99", "utc",
        "date",
    ];
    let (mut board, mut random) = (Board::new(), Xoshiro128PlusPlus::seed_from_u64(1));
    for _ in 0..40_000 {
        match random.next_u32() as usize % (words.len() + 1) {
            index if index < words.len() => board.cable.to_the_board.extend(words[index].bytes()),
            _ => board.cable.to_the_board.push_back(random.next_u32() as u8),
        }
    }
    assert!(board.send("\x03ping end\n").ends_with("ping = end\nok\n"));
    assert!(board.saves.is_empty() && board.requests.is_empty() && board.ornament.options().scene == Scene::Classic);
}
