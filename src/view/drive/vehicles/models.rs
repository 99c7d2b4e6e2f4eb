//! The shape of each kind of vehicle, as flat faces in the order that they are drawn.
//!
//! All measurements are in centimetres: across from the centre line, up from the road, and along
//! from the rear bumper. Vehicles are symmetrical, so only the flank that faces the viewer is drawn.

use crate::world::vehicle::{Body, Kind};

/// What a face is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Paint,
    /// Paint in shadow.
    Crease,
    /// Paint that catches the light.
    Chrome,
    Glass,
    Rubber,
    /// An unlit tail lamp.
    Lens,
    /// Reflective yellow: number plates and markings.
    Yellow,
    /// Reflective blue.
    Blue,
    /// A window with a dim light behind it.
    Saloon,
}

/// Which way a face looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Rear,
    Front,
    Flank,
    Up,
}

/// A four-sided face. Each pair is for its lower edge, then its upper.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub facing: Facing,
    pub finish: Finish,
    /// It is left out below this many quarter pixels to the metre.
    pub detail: u8,
    pub heights: [i16; 2],
    /// The outer edge.
    pub across: [i16; 2],
    /// If not zero, there are two of it, each from here out to `across`.
    pub inner: i16,
    pub from: [i16; 2],
    pub to: [i16; 2],
}

const ALWAYS: u8 = 0;
const FAR: u8 = 14;
const MIDDLE: u8 = 30;
const CLOSE: u8 = 52;

const fn end(facing: Facing, finish: Finish, detail: u8, heights: [i16; 2], across: [i16; 2], along: [i16; 2]) -> Face {
    Face { facing, finish, detail, heights, across, inner: 0, from: along, to: along }
}

const fn rear(finish: Finish, detail: u8, heights: [i16; 2], across: [i16; 2], along: [i16; 2]) -> Face {
    end(Facing::Rear, finish, detail, heights, across, along)
}

const fn front(finish: Finish, detail: u8, heights: [i16; 2], across: [i16; 2], along: [i16; 2]) -> Face {
    end(Facing::Front, finish, detail, heights, across, along)
}

/// An upright rectangle on the very back.
const fn badge(finish: Finish, detail: u8, heights: [i16; 2], across: i16) -> Face {
    rear(finish, detail, heights, [across; 2], [0; 2])
}

const fn pair(inner: i16, face: Face) -> Face {
    Face { inner, ..face }
}

const fn flank(finish: Finish, detail: u8, heights: [i16; 2], across: [i16; 2], from: [i16; 2], to: [i16; 2]) -> Face {
    Face { facing: Facing::Flank, finish, detail, heights, across, inner: 0, from, to }
}

/// An upright rectangle on the flank.
const fn side(finish: Finish, detail: u8, heights: [i16; 2], across: i16, along: [i16; 2]) -> Face {
    flank(finish, detail, heights, [across; 2], [along[0]; 2], [along[1]; 2])
}

const fn wheel(detail: u8, diameter: i16, across: i16, axle: i16) -> Face {
    let (tread, hub) = (diameter / 4, diameter / 2);
    flank(Rubber, detail, [0, diameter * 3 / 4], [across; 2], [axle - tread, axle - hub], [axle + tread, axle + hub])
}

const fn deck(finish: Finish, detail: u8, height: i16, across: i16, along: [i16; 2]) -> Face {
    Face { facing: Facing::Up, ..flank(finish, detail, [height; 2], [across; 2], [along[0]; 2], [along[1]; 2]) }
}

use Finish::{Blue, Chrome, Crease, Glass, Lens, Paint, Rubber, Saloon, Yellow};

/// A car whose roof is `$roof` high. Its rear window rises from `$sill` to `$header` along it.
macro_rules! car {
    ($roof:literal, $sill:literal to $header:literal $(, $extra:expr)*) => {
        &[
            pair(58, rear(Rubber, FAR, [0, 40], [87; 2], [45; 2])),
            pair(58, front(Rubber, FAR, [0, 40], [87; 2], [395; 2])),
            deck(Chrome, MIDDLE, 96, 85, [6, 430]),
            flank(Paint, FAR, [24, 98], [90, 87], [0, 4], [450, 425]),
            wheel(MIDDLE, 66, 90, 85),
            wheel(MIDDLE, 66, 90, 360),
            flank(Paint, FAR, [92, $roof], [86, 64], [$sill, $header], [350, 270]),
            flank(Glass, MIDDLE, [100, $roof - 7], [83, 67], [$sill + 45, $header + 25], [325, 270]),
            rear(Paint, ALWAYS, [92, $roof], [85, 64], [$sill, $header]),
            rear(Glass, FAR, [103, $roof - 6], [72, 58], [$sill + 10, $header - 5]),
            badge(Paint, ALWAYS, [24, 97], 89),
            badge(Chrome, CLOSE, [93, 98], 84),
            badge(Crease, MIDDLE, [22, 44], 90),
            pair(50, badge(Lens, MIDDLE, [75, 89], 87)),
            badge(Yellow, FAR, [54, 66], 26),
            pair(90, rear(Crease, CLOSE, [98, 110], [106; 2], [300; 2])),
            front(Glass, ALWAYS, [92, $roof], [84, 64], [350, 270]),
            front(Paint, ALWAYS, [22, 90], [89; 2], [450; 2]),
            front(Rubber, MIDDLE, [34, 66], [44; 2], [450; 2]),
            $($extra,)*
        ]
    };
}

const SALOON: &[Face] = car!(142, 60 to 135);
const HATCHBACK: &[Face] = car!(148, 4 to 60);
const ESTATE: &[Face] = car!(164, 2 to 30);
const POLICE: &[Face] = car!(
    150, 2 to 35,
    side(Yellow, FAR, [48, 90], 90, [20, 420]),
    side(Blue, MIDDLE, [48, 90], 90, [90, 170]),
    side(Blue, MIDDLE, [48, 90], 90, [260, 340]),
    badge(Yellow, FAR, [30, 48], 86),
    pair(25, badge(Lens, MIDDLE, [30, 48], 55)),
    rear(Blue, FAR, [150, 160], [55; 2], [180; 2])
);

const VAN: &[Face] = &[
    pair(66, rear(Rubber, FAR, [0, 45], [96; 2], [70; 2])),
    pair(66, front(Rubber, FAR, [0, 45], [96; 2], [500; 2])),
    side(Paint, FAR, [32, 128], 100, [0, 560]),
    flank(Paint, FAR, [122, 240], [100, 90], [0; 2], [510, 420]),
    flank(Glass, MIDDLE, [135, 200], [99, 94], [370; 2], [480, 430]),
    wheel(MIDDLE, 72, 100, 110),
    wheel(MIDDLE, 72, 100, 460),
    rear(Paint, ALWAYS, [122, 240], [100, 90], [0; 2]),
    badge(Paint, ALWAYS, [32, 128], 100),
    pair(9, badge(Glass, FAR, [150, 205], 76)),
    badge(Crease, MIDDLE, [50, 232], 2),
    badge(Rubber, FAR, [30, 52], 101),
    pair(80, badge(Lens, MIDDLE, [80, 130], 96)),
    badge(Yellow, FAR, [62, 74], 26),
    front(Paint, ALWAYS, [122, 240], [100, 90], [510, 420]),
    front(Glass, FAR, [132, 205], [90, 84], [502, 447]),
    front(Paint, ALWAYS, [30, 124], [100; 2], [560; 2]),
];

const COACH: &[Face] = &[
    pair(65, rear(Rubber, FAR, [0, 55], [124; 2], [230; 2])),
    pair(65, front(Rubber, FAR, [0, 55], [124; 2], [1050; 2])),
    side(Paint, ALWAYS, [36, 360], 127, [0, 1250]),
    side(Glass, FAR, [205, 325], 127, [40, 1235]),
    side(Saloon, FAR, [228, 305], 127, [70, 330]),
    side(Saloon, FAR, [228, 305], 127, [360, 620]),
    side(Saloon, FAR, [228, 305], 127, [650, 910]),
    side(Saloon, FAR, [228, 305], 127, [940, 1150]),
    side(Chrome, MIDDLE, [160, 172], 127, [0, 1250]),
    wheel(FAR, 104, 127, 290),
    wheel(FAR, 104, 127, 990),
    rear(Paint, ALWAYS, [330, 360], [127, 114], [0; 2]),
    badge(Paint, ALWAYS, [36, 335], 127),
    rear(Glass, FAR, [225, 328], [110, 104], [0; 2]),
    badge(Saloon, MIDDLE, [296, 318], 50),
    badge(Crease, MIDDLE, [110, 175], 72),
    badge(Rubber, FAR, [34, 62], 127),
    pair(96, badge(Lens, MIDDLE, [90, 165], 116)),
    badge(Yellow, FAR, [74, 86], 26),
    front(Paint, ALWAYS, [34, 360], [127; 2], [1250; 2]),
    front(Glass, FAR, [140, 315], [116; 2], [1250; 2]),
    front(Saloon, FAR, [320, 345], [80; 2], [1250; 2]),
];

const LORRY: &[Face] = &[
    front(Paint, ALWAYS, [118, 400], [127; 2], [1380; 2]),
    side(Rubber, FAR, [62, 122], 55, [60, 1500]),
    flank(Crease, FAR, [40, 345], [124; 2], [1410; 2], [1650, 1630]),
    side(Glass, MIDDLE, [205, 280], 124, [1530, 1615]),
    wheel(FAR, 104, 126, 1540),
    wheel(FAR, 104, 126, 1230),
    side(Crease, MIDDLE, [52, 68], 126, [560, 1080]),
    wheel(FAR, 104, 126, 460),
    wheel(FAR, 104, 126, 330),
    wheel(FAR, 104, 126, 200),
    pair(62, rear(Rubber, ALWAYS, [0, 120], [125; 2], [140; 2])),
    side(Paint, ALWAYS, [118, 400], 127, [0, 1380]),
    side(Chrome, MIDDLE, [386, 400], 127, [0, 1380]),
    side(Crease, MIDDLE, [118, 140], 127, [0, 1380]),
    side(Chrome, FAR, [235, 300], 127, [260, 1100]),
    badge(Crease, ALWAYS, [112, 400], 127),
    pair(3, badge(Paint, FAR, [132, 388], 119)),
    pair(38, badge(Chrome, CLOSE, [126, 388], 42)),
    pair(80, badge(Chrome, CLOSE, [126, 388], 84)),
    badge(Rubber, FAR, [76, 114], 124),
    badge(Crease, MIDDLE, [44, 56], 118),
    pair(62, badge(Yellow, MIDDLE, [136, 150], 114)),
    pair(78, badge(Lens, MIDDLE, [87, 103], 120)),
    badge(Yellow, FAR, [86, 98], 26),
    front(Paint, ALWAYS, [38, 350], [124; 2], [1650, 1630]),
    front(Glass, FAR, [200, 285], [112; 2], [1640; 2]),
    front(Rubber, FAR, [70, 175], [72; 2], [1650; 2]),
];

/// The car on its back shows no light at all.
const RECOVERY: &[Face] = &[
    flank(Paint, FAR, [45, 270], [112; 2], [640; 2], [850, 800]),
    rear(Paint, ALWAYS, [90, 270], [112; 2], [640; 2]),
    side(Rubber, FAR, [50, 95], 60, [30, 640]),
    wheel(FAR, 88, 118, 740),
    wheel(FAR, 88, 118, 210),
    pair(62, rear(Rubber, FAR, [0, 90], [116; 2], [160; 2])),
    side(Paint, FAR, [88, 108], 120, [0, 630]),
    side(Glass, FAR, [126, 200], 89, [70, 520]),
    flank(Glass, FAR, [196, 250], [85, 64], [90, 160], [420, 340]),
    pair(58, rear(Rubber, FAR, [106, 140], [87; 2], [110; 2])),
    rear(Glass, ALWAYS, [196, 250], [85, 64], [90, 160]),
    rear(Glass, ALWAYS, [126, 200], [89; 2], [70; 2]),
    pair(50, rear(Lens, MIDDLE, [176, 190], [87; 2], [70; 2])),
    rear(Yellow, FAR, [150, 162], [26; 2], [70; 2]),
    badge(Paint, ALWAYS, [66, 108], 120),
    badge(Yellow, FAR, [72, 84], 26),
    front(Paint, ALWAYS, [40, 270], [112; 2], [850, 800]),
    front(Glass, FAR, [165, 245], [100; 2], [820, 805]),
];

const MOTORBIKE: &[Face] = &[
    wheel(FAR, 62, 8, 175),
    flank(Paint, FAR, [35, 100], [20; 2], [50, 10], [150, 185]),
    flank(Crease, FAR, [85, 138], [24; 2], [45, 75], [95, 125]),
    pair(20, rear(Rubber, MIDDLE, [108, 116], [40; 2], [140; 2])),
    rear(Crease, ALWAYS, [85, 138], [20, 27], [45, 75]),
    rear(Chrome, FAR, [136, 160], [13, 10], [90; 2]),
    rear(Rubber, FAR, [35, 90], [30, 22], [60; 2]),
    badge(Rubber, ALWAYS, [0, 70], 9),
    badge(Yellow, MIDDLE, [58, 72], 11),
    front(Crease, ALWAYS, [50, 158], [26, 14], [185, 110]),
    front(Rubber, FAR, [0, 65], [8; 2], [205; 2]),
];

pub fn faces(body: Body) -> &'static [Face] {
    match body.kind {
        Kind::Car => [SALOON, HATCHBACK, HATCHBACK, ESTATE][usize::from(body.style >> 4) % 4],
        Kind::Van => VAN,
        Kind::Coach => COACH,
        Kind::Motorbike => MOTORBIKE,
        Kind::Lorry => LORRY,
        Kind::Police => POLICE,
        Kind::Recovery => RECOVERY,
    }
}
