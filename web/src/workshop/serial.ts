// Writes an image to an ESP32 through Web Serial. It has been tried only against a mock port.
import { md5 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { ESPLoader, Transport } from "esptool-js";

/** The boot loader's own rate. The chips' built-in USB ports ignore it, and run at full speed. */
const BAUD = 115_200;
/** Leaves the boot pin high, and pulses reset for 100 ms. */
const RESTART = "D0|R1|W100|R0";
/** After a write has failed, esptool-js keeps its lock on the port, and would wait for ever to close it. */
const CLOSING_MILLIS = 2000;

export async function flashOverSerial(
  port: SerialPort,
  chip: string,
  image: Uint8Array,
  onProgress: (share: number) => void,
): Promise<void> {
  const transport = new Transport(port);
  const silent = { clean() {}, write() {}, writeLine() {} };
  const loader = new ESPLoader({ transport, baudrate: BAUD, terminal: silent });
  try {
    await loader.main().catch(whyItDidNotAnswer);
    const found = loader.chip.CHIP_NAME;
    if (found !== chip) throw new Error(`That board has an ${found}, but this image is for an ${chip}.`);
    await loader
      .writeFlash({
        fileArray: [{ data: image, address: 0 }],
        flashMode: "keep",
        flashFreq: "keep",
        flashSize: "keep",
        // The owner's settings lie outside the image.
        eraseAll: false,
        compress: true,
        calculateMD5Hash: (bytes) => bytesToHex(md5(bytes)),
        reportProgress: (_file, written, total) => onProgress(written / total),
      })
      .catch(whyItWasNotWritten);
    // A board that restarts takes its USB port away, sometimes before this has finished.
    await loader.after("custom_reset", undefined, RESTART).catch(() => {});
  } finally {
    // A port that never opened, or was unplugged, cannot be closed, and the first error is the one to show.
    const closed = transport.disconnect().catch(() => {});
    await Promise.race([closed, new Promise((done) => setTimeout(done, CLOSING_MILLIS))]);
  }
}

function whyItDidNotAnswer(error: Error): never {
  if (/\bopen\b/i.test(error.message)) {
    throw new Error("The port could not be opened. Close any other program or tab that is using it, and try again.");
  }
  throw new Error("The board did not answer. Hold BOOT while you plug it in, and try again.");
}

function whyItWasNotWritten(error: Error): never {
  const cause = error.message.includes("MD5")
    ? "What the board holds differs from the image"
    : "The board stopped answering part of the way through";
  throw new Error(`${cause}, so it will not run yet. Check the cable, and flash it again.`);
}
