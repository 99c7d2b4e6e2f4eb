//! `frame-rates`: every view, place, weather and scene on an emulated Pico, for the worst of several seeds.

use anyhow::{Context, Result, ensure};
use nightdrive::{Place, Scene, View, Weather};
use nightdrive_boards::Chip;
use rayon::prelude::*;
use xshell::Shell;

use crate::emulator::{self, Report, Run};
use crate::firmware::Program;

#[derive(clap::Args)]
pub struct Request {
    /// Only these scenes
    #[arg(long, value_delimiter = ',')]
    scene: Vec<Scene>,
    /// These views, in the scenes that have views
    #[arg(long, value_delimiter = ',', default_value = "cabin")]
    view: Vec<View>,
    /// Only these places, in the scenes that have places
    #[arg(long, value_delimiter = ',')]
    place: Vec<Place>,
    /// Only these weathers
    #[arg(long, value_delimiter = ',')]
    weather: Vec<Weather>,
    /// Try the seeds from 1 to this
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// How many frames to measure for each seed
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(2..))]
    frames: u32,
    /// Other options for every row, such as `time=day traffic=quiet`
    #[arg(value_name = "NAME=VALUE")]
    others: Vec<String>,
}

/// It is night, with music. Wet weather comes with the rush hour, which makes it the harder case.
pub fn run(sh: &Shell, request: &Request) -> Result<()> {
    let rows = request.rows();
    ensure!(!rows.is_empty(), "no scene has those places and weathers");
    emulator::install(sh)?;
    let program = Program::build(sh, Chip::Rp2040)?;
    println!("| Scene | View | Place | Weather | Worst fps | Its seed | Cores idle | Wire busy | Slowest frame, ms |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for (scene, view, place, weather) in rows {
        let traffic = if weather == Weather::Dry { "normal" } else { "rush" };
        let words = format!("scene={scene} view={view} place={place} weather={weather} traffic={traffic}");
        // The town opens on a chart, which costs next to nothing.
        let start = if scene == Scene::Town { 20 } else { 0 };
        let words = format!("{words} at={start} time=night volume=medium hints=off");
        let measure = |seed: u32| -> Result<(u32, Report)> {
            let words = format!("{words} {} seed={seed}", request.others.join(" "));
            let image = emulator::pico_image(&program, &words, &format!("rate-{seed}"))?;
            let run = Run { frames: Some(request.frames), seconds: f64::from(u16::MAX), ..Run::default() };
            Ok((seed, run.on(&image).context(words)?))
        };
        let reports: Vec<_> =
            (1..request.seeds + 1).into_par_iter().with_max_len(1).map(measure).collect::<Result<_>>()?;
        let slowest_ms = reports.iter().map(|(_, report)| report.slowest_ms).fold(0.0, f64::max);
        let (seed, worst) = reports.iter().min_by(|a, b| a.1.fps.total_cmp(&b.1.fps)).context("there is a seed")?;
        let view = if view == View::Auto { "" } else { view.name() };
        let place = if place == Place::Auto { "" } else { place.name() };
        println!(
            "| {scene} | {view} | {place} | {weather} | {:.1} | {seed} | {} | {slowest_ms:.1} |",
            worst.fps,
            worst.shares()
        );
    }
    Ok(())
}

impl Request {
    fn rows(&self) -> Vec<(Scene, View, Place, Weather)> {
        fn chosen<T: Copy + PartialEq>(asked: &[T], all: &[T], mixture: T) -> Vec<T> {
            if asked.is_empty() {
                all.iter().copied().filter(|&each| each != mixture).collect()
            } else {
                asked.to_vec()
            }
        }
        let mut rows = Vec::new();
        for scene in chosen(&self.scene, Scene::ALL, Scene::Tour) {
            let places = match scene {
                Scene::Drive | Scene::Overhead => chosen(&self.place, Place::ALL, Place::Auto),
                _ if self.place.is_empty() => vec![Place::Auto],
                _ => vec![],
            };
            let mut weathers = chosen(&self.weather, Weather::ALL, Weather::Auto);
            weathers.retain(|&weather| scene != Scene::Classic || weather == Weather::Dry);
            let views = if matches!(scene, Scene::Drive | Scene::Street) { &self.view[..] } else { &[View::Auto] };
            for (&view, &place) in views.iter().flat_map(|view| places.iter().map(move |place| (view, place))) {
                rows.extend(weathers.iter().map(|&weather| (scene, view, place, weather)));
            }
        }
        rows
    }
}
