//! `import` and `map` as a user runs them.

mod common;

use std::fs;

use common::{command, succeeds};

const ISLAND: &str = include_str!("../../crates/maps/samples/island.osm");

#[test]
fn an_imported_town_passes_its_check_and_runs_on_a_board() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("home.osm"), ISLAND).unwrap();
    let report =
        succeeds(folder.path(), "import home.osm -o home.toml --centre 50,-30 --radius 250 --board pico-display-2");
    assert!(report.contains("within 250 m of 50,-30") && report.contains("Dropped:"), "{report}");
    assert!(succeeds(folder.path(), "map home.toml").contains("it fits a board"));
    assert!(succeeds(folder.path(), "trace --map home.toml --board pico-display-2 --seconds 0").lines().count() > 10);
}

#[test]
fn bad_input_is_named_and_leaves_the_output_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("home.osm"), ISLAND).unwrap();
    fs::write(path("half.osm"), &ISLAND[..ISLAND.len() / 2]).unwrap();
    fs::write(path("old.toml"), "precious").unwrap();
    fs::File::create(path("huge.osm")).unwrap().set_len((1 << 30) + 1).unwrap();
    let cases = [
        ("import half.osm -o old.toml", "half.osm: the file is cut short"),
        ("import huge.osm -o old.toml", "limit of 1 GiB"),
        ("import none.osm -o old.toml", "cannot read none.osm"),
        ("import home.osm -o old.toml --centre -33.9,151.2", "no public roads within"),
        ("import home.osm -o old.toml --centre 91,0", "latitude from -90 to 90"),
        ("import home.osm -o old.toml --radius -5", "from 50 to 1900"),
        ("import home.osm -o ./home.osm", "would overwrite"),
        ("map home.osm", "nightdrive-sim import"),
        ("render --map home.osm -o a.png", "nightdrive-sim import"),
        ("render --map huge.osm -o a.png", "error: huge.osm: the map is larger than the limit"),
    ];
    for (words, cause) in cases {
        let output = command(folder.path(), words).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)) && message.contains(cause), "{words}: {message}");
    }
    assert_eq!(fs::read_to_string(path("old.toml")).unwrap(), "precious");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_map_that_is_replaced_is_kept_beside_it_and_never_over_an_earlier_copy() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("home.osm"), ISLAND).unwrap();
    let import = || succeeds(folder.path(), "import home.osm -o home.toml");
    assert!(!import().contains("backup") && !import().contains("backup"), "there is nothing to lose");
    let imported = read("home.toml");
    let copies = ["home.backup-001.toml", "home.backup-002.toml"];
    for copy in copies {
        fs::write(folder.path().join("home.toml"), format!("{imported}# {copy}")).unwrap();
        assert!(import().contains(copy));
    }
    assert_eq!(copies.map(read), copies.map(|copy| format!("{imported}# {copy}")));
    assert_eq!(read("home.toml"), imported);
}
