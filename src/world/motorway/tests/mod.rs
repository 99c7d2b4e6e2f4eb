//! The traffic as a whole, judged from outside.

mod survey;

use self::survey::{Journey, Survey};
use crate::options::Traffic;

#[test]
fn tune() {
    for (traffic, n) in [(Traffic::Quiet, 400), (Traffic::Normal, 400), (Traffic::Rush, 400), (Traffic::Normal, 24)] {
        let mut s = Survey::default();
        for seed in 0..2 {
            s.watch(&mut Journey::new(seed, traffic, n), 1800);
        }
        s.print(&format!("{traffic} {n}"));
    }
}
