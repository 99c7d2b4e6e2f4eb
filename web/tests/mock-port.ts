// An ESP32's serial boot loader, as far as flashing needs it, behind a mock of Web Serial.
// The protocol is in Espressif's esptool manual, under "Serial Protocol".

export interface MockBoard {
  /** Where the image was written, and its bytes as sent: zlib-compressed. */
  address?: number;
  compressed: number[];
  /** The length whose checksum was asked for. */
  checked?: number;
  /** The commands and the changes of the reset line, in order. */
  log: string[];
}

export type Trouble = "none picked" | "forbidden" | "in use" | "corrupts" | "unplugged";

interface Setup {
  /** 5 for a C3, and 13 for a C6. */
  chipId: number;
  /** What it gives as the MD5 of its flash, which a browser has no means to work out. */
  md5?: number[];
  trouble?: Trouble;
}

/** Runs in the page, so it can use nothing from outside itself. */
export function installMockPort({ chipId, md5 = Array(16).fill(0), trouble }: Setup): void {
  const [END, ESCAPE, ESCAPED_END, ESCAPED_ESCAPE] = [0xc0, 0xdb, 0xdc, 0xdd];
  const [MEM_END, SYNC, DEFLATE_BEGIN, DEFLATE_DATA, DEFLATE_END, SECURITY_INFO] = [0x06, 0x08, 0x10, 0x11, 0x12, 0x14];
  const FLASH_MD5 = 0x13;
  const board: MockBoard = { compressed: [], log: [] };
  let output: ReadableStreamDefaultController<Uint8Array>;
  let packet: number[] = [];
  let escaped = false;

  const send = (bytes: number[]): void => output.enqueue(Uint8Array.of(END, ...bytes, END));

  function obey(request: Uint8Array): void {
    const view = new DataView(request.buffer);
    const command = view.getUint8(1);
    const reply = (data: number[] = [], value = 0, failed = 0): void =>
      send([1, command, data.length + 2, 0, value, 0, 0, 0, ...data, failed, 0]);

    if (command === SYNC) {
      for (let repeat = 0; repeat < 8; repeat++) reply([], 1);
    } else if (command === SECURITY_INFO) {
      reply([...Array(12).fill(0), chipId, 0, 0, 0, 0, 0, 0, 0]);
    } else if (command === FLASH_MD5) {
      board.checked = view.getUint32(12, true);
      reply(md5);
    } else if (command === DEFLATE_DATA) {
      if (trouble === "unplugged") throw new DOMException("The device has been lost.", "NetworkError");
      const block = request.subarray(24);
      const intact = block.reduce((sum, byte) => sum ^ byte, 0xef) === view.getUint8(4);
      if (intact) board.compressed.push(...block);
      reply([], 0, Number(!intact));
    } else {
      reply();
    }
    if (command === MEM_END) send([...new TextEncoder().encode("OHAI")]);
    if (command === DEFLATE_BEGIN) board.address = view.getUint32(20, true);
    if (command === DEFLATE_END) board.log.push("written");
  }

  function receive(byte: number): void {
    if (byte === END) {
      if (packet.length > 0) obey(Uint8Array.from(packet));
      packet = [];
    } else if (byte !== ESCAPE) {
      packet.push(escaped ? ({ [ESCAPED_END]: END, [ESCAPED_ESCAPE]: ESCAPE }[byte] ?? byte) : byte);
    }
    escaped = byte === ESCAPE;
  }

  function refuse(method: string, cause: string, name: string): never {
    throw new DOMException(`Failed to execute '${method}' on 'Serial': ${cause}`, name);
  }

  let inReset = false;
  const port = {
    readable: null as ReadableStream<Uint8Array> | null,
    writable: null as WritableStream<Uint8Array> | null,
    getInfo: () => ({ usbVendorId: 0x303a, usbProductId: 0x1001 }),
    async open() {
      if (trouble === "in use") refuse("open", "Failed to open serial port.", "NetworkError");
      port.readable = new ReadableStream({
        start(controller) {
          output = controller;
        },
        cancel() {
          port.readable = null;
        },
      });
      port.writable = new WritableStream({ write: (bytes) => bytes.forEach(receive) });
    },
    async setSignals({ requestToSend = inReset }: SerialOutputSignals) {
      if (inReset && !requestToSend) board.log.push("reset");
      inReset = requestToSend;
    },
    async close() {
      board.log.push("closed");
    },
  };
  async function requestPort(): Promise<typeof port> {
    if (trouble === "none picked") refuse("requestPort", "No port selected by the user.", "NotFoundError");
    if (trouble === "forbidden") refuse("requestPort", "Access is disallowed by policy.", "SecurityError");
    return port;
  }
  Object.defineProperty(navigator, "serial", { value: { requestPort }, configurable: true });
  Object.assign(window, { board });
}
