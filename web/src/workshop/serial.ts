// Writes an image to an ESP32 through Web Serial. It has been tried only against a mock port.
import { ESPLoader, Transport } from "esptool-js";

/** The boot loader's own rate. The chips' built-in USB ports ignore it, and run at full speed. */
const BAUD = 115_200;
/** Leaves the boot pin high, and pulses reset for 100 ms. */
const RESTART = "D0|R1|W100|R0";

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
    await loader.main();
    const found = loader.chip.CHIP_NAME;
    if (found !== chip) throw new Error(`that board has an ${found}, but this image is for an ${chip}`);
    await loader.writeFlash({
      fileArray: [{ data: image, address: 0 }],
      flashMode: "keep",
      flashFreq: "keep",
      flashSize: "keep",
      // The owner's settings lie outside the image.
      eraseAll: false,
      compress: true,
      reportProgress: (_file, written, total) => onProgress(written / total),
    });
    await loader.after("custom_reset", undefined, RESTART);
  } finally {
    // A port that never opened, or was unplugged, cannot be closed, and the first error is the one to show.
    await transport.disconnect().catch(() => {});
  }
}
