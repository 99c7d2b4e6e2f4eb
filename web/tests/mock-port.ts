// An ESP32's serial boot loader, as far as flashing needs it, behind a mock of Web Serial.
// The protocol is in Espressif's esptool manual, under "Serial Protocol".

export interface MockBoard {
  /** Where the image was written, and its bytes as sent: zlib-compressed. */
  address?: number;
  compressed: number[];
  /** The commands and the changes of the reset line, in order. */
  log: string[];
}

/** Runs in the page, so it can use nothing from outside itself. `chipId` is 5 for a C3 and 13 for a C6. */
export function installMockPort(chipId: number): void {
  const [END, ESCAPE, ESCAPED_END, ESCAPED_ESCAPE] = [0xc0, 0xdb, 0xdc, 0xdd];
  const [MEM_END, SYNC, DEFLATE_BEGIN, DEFLATE_DATA, DEFLATE_END, SECURITY_INFO] = [0x06, 0x08, 0x10, 0x11, 0x12, 0x14];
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
    } else if (command === DEFLATE_DATA) {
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

  let inReset = false;
  const port = {
    readable: null as ReadableStream<Uint8Array> | null,
    writable: null as WritableStream<Uint8Array> | null,
    getInfo: () => ({ usbVendorId: 0x303a, usbProductId: 0x1001 }),
    async open() {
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
  Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port } });
  Object.assign(window, { board });
}
