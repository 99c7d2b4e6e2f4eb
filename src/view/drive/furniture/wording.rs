//! What signs say.

use heapless::Vec;

use crate::options::{Message, Place, Weather};
use crate::view::drive::Drive;
use crate::view::drive::features::Feature;
use crate::world::route::Route;

/// Two lines, with `|` between them.
type Notice = &'static str;

const QUEUE: &[Notice] = &["QUEUE AHEAD|SLOW DOWN", "QUEUE|CAUTION", "CONGESTION|STAY IN LANE"];
const GENERAL: &[Notice] = &[
    "TIREDNESS KILLS|TAKE A BREAK",
    "KEEP YOUR|DISTANCE",
    "KEEP LEFT UNLESS|OVERTAKING",
    "CHECK YOUR|FUEL LEVEL",
    "MIRROR SIGNAL|MANOEUVRE",
    "THINK BIKE",
    "BELT UP|IN THE BACK",
    "TAKE YOUR|LITTER HOME",
    "ARRIVE LATE|ARRIVE WELL",
    "NO HURRY",
    "ROAD CLEAR|ALL THE WAY",
    "TWO SECONDS|APART",
    "PHONE OFF|EYES UP",
    "CHECK YOUR|TYRES",
    "NEARLY THERE",
    "LONG WAY|TO GO",
];
const NIGHT: &[Notice] = &["DIP YOUR|HEADLIGHTS", "STAY AWAKE|STAY ALIVE", "GOOD NIGHT|DRIVE SAFELY", "LIGHTS ON"];

fn warnings_of(place: Place) -> &'static [Notice] {
    match place {
        Place::Forest => &["DEER ON ROAD|NEXT 3 MILES", "FOREST AHEAD|FIRE RISK", "TIMBER LORRIES|TURNING"],
        Place::Skyline => &["CITY CENTRE|5 MINS", "CITY AHEAD|60 LIMIT", "PARK AND RIDE|OPEN"],
        Place::Tunnel => &["TUNNEL AHEAD|LIGHTS ON", "TUNNEL|STAY IN LANE", "TUNNEL OPEN"],
        Place::Bridge => &["BRIDGE AHEAD|SIDE WINDS", "BRIDGE OPEN|TO ALL TRAFFIC", "HIGH VEHICLES|TAKE CARE"],
        Place::Roadworks => &["ROADWORKS|LANE CLOSED", "WORKFORCE|IN ROAD", "ROADWORKS|50 LIMIT"],
        Place::Junction => &["JUNCTION AHEAD|GET IN LANE", "TRAFFIC|JOINING AHEAD"],
        Place::Industry => &["WORKS TRAFFIC|AHEAD", "FREIGHT|KEEP LEFT", "STEAM MAY|CROSS ROAD"],
        _ => &[],
    }
}

fn warnings_in(weather: Weather) -> &'static [Notice] {
    match weather {
        Weather::Rain => &["SPRAY|SLOW DOWN", "WET ROAD|KEEP BACK", "SURFACE WATER"],
        Weather::Fog => &["FOG|SLOW DOWN", "FOG PATCHES", "FOG|USE YOUR LAMPS"],
        Weather::Snow => &["SNOW|SLOW DOWN", "GRITTING|IN PROGRESS", "RISK OF ICE"],
        Weather::Storm => &["STORM|SLOW DOWN", "FLOODING|TAKE CARE", "STRONG WINDS"],
        _ => &[],
    }
}

/// What one matrix sign shows.
pub enum Words {
    Notice(Notice),
    Owners(Message),
    Time([u8; 5]),
}

impl Words {
    pub fn lines(&self) -> [&[u8]; 2] {
        match self {
            Self::Notice(notice) => {
                let mut lines = notice.as_bytes().split(|&letter| letter == b'|');
                [(); 2].map(|()| lines.next().unwrap_or_default())
            }
            Self::Owners(message) => message.lines(),
            Self::Time(digits) => [digits, &[]],
        }
    }
}

/// The owner's words, the time and a notice take turns. A queue is warned of at once.
#[inline(never)]
pub fn on_gantry(drive: &Drive<'_, '_>, feature: &Feature<'_>) -> Words {
    let options = drive.moment.options;
    let draw = feature.choice(0) as usize >> 8;
    if drive.queue_beyond(feature.depth) {
        return Words::Notice(QUEUE[draw % QUEUE.len()]);
    }
    let messages = options.signs.messages();
    let owners = messages.get(draw % messages.len().max(1)).map(|message| Words::Owners(*message));
    let time = options.clock_at(drive.moment.time).map(|clock| Words::Time(clock.digits()));
    let personal = match feature.number % 3 {
        0 => owners.or(time),
        1 => time.or(owners),
        _ => None,
    };
    personal.unwrap_or_else(|| {
        let next = Route::new(options).stretch_at(drive.camera.odometer.plus(feature.depth + metres!(1100))).place;
        let ahead = if next == feature.stretch.place { &[] } else { warnings_of(next) };
        let night = if drive.moment.climate.darkness > fx!(0.9) && draw & 0x300 == 0 { NIGHT } else { &[] };
        let notices = [ahead, warnings_in(drive.moment.climate.weather), night]
            .into_iter()
            .find(|notices| !notices.is_empty())
            .unwrap_or(GENERAL);
        Words::Notice(notices[draw % notices.len()])
    })
}

/// An invented name.
pub fn town(bits: u32) -> Vec<u8, 16> {
    const HEADS: [&str; 24] = [
        "Ald", "Brack", "Carn", "Dray", "Eller", "Fen", "Garth", "Hollin", "Ings", "Kes", "Lark", "Marl", "Nether",
        "Ox", "Pell", "Quar", "Raven", "Skel", "Thorn", "Ulver", "Vane", "Wex", "Yar", "Zel",
    ];
    const TAILS: [&str; 12] =
        ["bury", "wick", "thorpe", "mere", "dale", "stow", "combe", "holt", "mouth", "worth", "minster", "sea"];
    let (head, tail) =
        (HEADS[(bits & 0xfff) as usize % HEADS.len()], TAILS[(bits >> 12 & 0xfff) as usize % TAILS.len()]);
    head.bytes().chain(tail.bytes()).collect()
}

/// A name and a distance, which is further for a higher `rank`.
pub fn town_and_miles(bits: u32, rank: u32) -> Vec<u8, 16> {
    let mut line = town(bits);
    let miles = (rank * rank * 12 + (bits >> 27)) as u8;
    _ = line.extend_from_slice(&[b' ', b'0' + miles / 10, b'0' + miles % 10]);
    line
}
