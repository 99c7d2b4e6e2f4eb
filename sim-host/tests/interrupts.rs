//! Signals that come while a file is being written. It takes `/proc` to see when that is.
#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::{fs, path::Path, thread, time::Duration};

use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

/// Runs the simulator under `wrapper`, until it has a file open in `folder`.
fn start_writing(folder: &Path, wrapper: &str, words: &str) -> Child {
    let mut command = Command::new(wrapper);
    command.arg(env!("CARGO_BIN_EXE_nightdrive-sim")).args(words.split(' ')).current_dir(folder);
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let folder = folder.canonicalize().unwrap();
    loop {
        assert_eq!(child.try_wait().unwrap(), None, "{words}");
        let mut open = fs::read_dir(format!("/proc/{}/fd", child.id())).into_iter().flatten().flatten();
        if open.any(|file| file.path().read_link().is_ok_and(|path| path.parent().unwrap().starts_with(&folder))) {
            return child;
        }
        thread::sleep(Duration::from_millis(5));
    }
}

fn send(signal: i32, child: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
}

#[test]
fn an_interrupted_file_leaves_the_old_one_and_nothing_else() {
    let films = ["a.y4m", "a.gif", "a.png", "a.mp4"].map(|name| ("render", name));
    for (verb, name) in films.into_iter().chain([("music", "a.wav")]) {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join(name), "old").unwrap();
            let mut child = start_writing(folder.path(), "env", &format!("{verb} --seconds 80000 -o {name}"));
            send(signal, &child);
            assert_eq!(child.wait().unwrap().signal(), Some(signal), "{name}");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{name} after signal {signal}");
            assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"old");
        }
    }
}

#[test]
fn a_film_has_no_name_until_it_is_whole() {
    for name in ["a.y4m", "a.mp4"] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = start_writing(folder.path(), "env", &format!("render --seconds 80000 -o {name}"));
        send(SIGKILL, &child);
        child.wait().unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "{name}");
    }
}

#[test]
fn under_nohup_a_film_outlasts_its_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start_writing(folder.path(), "nohup", "render --seconds 5 -o a.y4m");
    send(SIGHUP, &child);
    assert!(child.wait().unwrap().success() && folder.path().join("a.y4m").exists());
}
