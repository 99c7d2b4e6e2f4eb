//! Finds a board on USB, and talks to it.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use nightdrive_console::{LINE_BYTES, PRODUCT, VERSION};
use serialport::{SerialPort, SerialPortInfo, SerialPortType};

/// Any rate but the 1200 that asks for the boot loader.
const BAUD: u32 = 115_200;
/// Long enough for an emulated board, which runs many times slower than a real one.
const PATIENCE: Duration = Duration::from_secs(15);
/// The longest is a row of a screenshot.
const LONGEST_REPLY_LINE: u64 = 4096;
/// The port that an ESP32 has in hardware, which cannot be given our name.
const ESPRESSIF_IDS: (u16, u16) = (0x303a, 0x1001);

/// The lines of a reply, each as its key and its value.
pub type Pairs = Vec<(String, String)>;

pub struct Board {
    path: String,
    port: BufReader<Box<dyn SerialPort>>,
}

impl Board {
    /// The one at `path`, or else the only one that is plugged in.
    pub fn open(path: Option<&str>) -> Result<Self> {
        let path = match path {
            Some(path) => path.into(),
            // A computer with no serial ports at all may fail to list them.
            None => only_one(&serialport::available_ports().unwrap_or_default())?,
        };
        ensure!(!Path::new(&path).is_file(), "{path} is a file, and not a serial port");
        let port = serialport::new(&path, BAUD).timeout(PATIENCE).open().map_err(|error| {
            let is_forbidden = error.kind() == serialport::ErrorKind::Io(ErrorKind::PermissionDenied);
            let hint =
                if is_forbidden { ". On Linux, join the group that owns it, which is usually dialout" } else { "" };
            anyhow!("cannot open {path}: {error}{hint}")
        })?;
        let mut board = Self { path, port: BufReader::new(port) };
        board.fall_into_step()?;
        Ok(board)
    }

    /// Cancels any half a line, and passes over whatever was meant for the last program.
    fn fall_into_step(&mut self) -> Result<()> {
        let (word, began) = (SystemTime::UNIX_EPOCH.elapsed()?.as_nanos().to_string(), Instant::now());
        self.send(&format!("\x03ping {word}"))?;
        while !self.read_line()?.ends_with(&format!("ping = {word}")) {
            ensure!(began.elapsed() < PATIENCE, "what is on {} does not talk like Nightdrive", self.path);
        }
        self.read_reply().map(drop)
    }

    /// Refuses a board whose commands may mean something else.
    pub fn check_version(&mut self) -> Result<Pairs> {
        let info = self.ask("info")?;
        let version = value(&info, "protocol");
        ensure!(version == VERSION.to_string(), "the board speaks protocol {version}, and this program {VERSION}");
        Ok(info)
    }

    pub fn ask(&mut self, command: &str) -> Result<Pairs> {
        ensure!(command.len() <= LINE_BYTES, "a command can have up to {LINE_BYTES} bytes");
        self.send(command)?;
        self.read_reply()
    }

    fn send(&mut self, line: &str) -> Result<()> {
        let written = self.port.get_mut().write_all(format!("{line}\n").as_bytes());
        written.map_err(|error| anyhow!("cannot write to {}: {error}", self.path))
    }

    fn read_reply(&mut self) -> Result<Pairs> {
        let mut pairs = Vec::new();
        loop {
            let line = self.read_line()?;
            if line == "ok" {
                return Ok(pairs);
            } else if let Some(cause) = line.strip_prefix("error: ") {
                bail!("the board refused: {cause}");
            }
            let (key, value) = line.split_once(" =").with_context(|| format!("the board said {line:?}"))?;
            pairs.push((key.into(), value.trim_start().into()));
        }
    }

    fn read_line(&mut self) -> Result<String> {
        let mut line = Vec::new();
        match self.port.by_ref().take(LONGEST_REPLY_LINE).read_until(b'\n', &mut line) {
            Ok(1..) => Ok(String::from_utf8_lossy(line.trim_ascii_end()).into()),
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                bail!("{} does not answer. Is it running this release of Nightdrive?", self.path)
            }
            _ => bail!("the board on {} has gone", self.path),
        }
    }
}

/// It is empty if there is none.
pub fn value<'a>(pairs: &'a Pairs, key: &str) -> &'a str {
    pairs.iter().find(|(known, _)| known == key).map_or("", |(_, value)| value)
}

/// An ESP32 might be running anything, so it is taken only if no board has our name.
fn only_one(ports: &[SerialPortInfo]) -> Result<String> {
    let matching = |is_wanted: &dyn Fn(&serialport::UsbPortInfo) -> bool| -> Vec<&str> {
        let wanted =
            ports.iter().filter(|port| matches!(&port.port_type, SerialPortType::UsbPort(usb) if is_wanted(usb)));
        // macOS lists each twice.
        wanted.map(|port| port.port_name.as_str()).filter(|name| !name.starts_with("/dev/tty.")).collect()
    };
    let named = matching(&|usb| usb.product.as_deref() == Some(PRODUCT));
    let found = if named.is_empty() { matching(&|usb| (usb.vid, usb.pid) == ESPRESSIF_IDS) } else { named };
    match found[..] {
        [path] => Ok(path.into()),
        [] => bail!("no board was found. Plug one in with a cable that carries data, or name its port with --port"),
        _ => bail!("there are several boards: choose one with --port: {}", found.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn port(name: &str, (vid, pid): (u16, u16), product: &str) -> SerialPortInfo {
        let product = Some(product.into());
        let usb = serialport::UsbPortInfo { vid, pid, serial_number: None, manufacturer: None, product };
        SerialPortInfo { port_name: name.into(), port_type: SerialPortType::UsbPort(usb) }
    }

    #[test]
    fn only_our_own_board_is_chosen_and_never_one_of_several() {
        let [ours, second] = ["/dev/cu.a", "/dev/cu.b"].map(|name| port(name, (0x2e8a, 10), PRODUCT));
        let (other, esp32) = (port("/dev/cu.c", (0x2e8a, 10), "Pico"), port("/dev/cu.d", ESPRESSIF_IDS, "JTAG"));
        let twin = port("/dev/tty.a", (0x2e8a, 10), PRODUCT);
        assert_eq!(only_one(&[other.clone(), esp32.clone(), ours.clone(), twin]).unwrap(), "/dev/cu.a");
        assert_eq!(only_one(&[other.clone(), esp32]).unwrap(), "/dev/cu.d");
        assert!(only_one(&[other]).unwrap_err().to_string().contains("no board"));
        assert!(only_one(&[ours, second]).unwrap_err().to_string().ends_with("/dev/cu.a, /dev/cu.b"));
    }
}
