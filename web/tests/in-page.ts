// Functions that run in the page, in either browser. They can use nothing from outside themselves.

/** The canvas that is showing, once the last change has been drawn on it. */
export async function settledCanvas(): Promise<HTMLCanvasElement> {
  for (;;) {
    // Two frames, so that a change of size has been noticed.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const canvases = [...document.querySelectorAll<HTMLCanvasElement>("canvas[data-seconds][aria-busy=false]")];
    const shown = canvases.find((canvas) => canvas.offsetParent !== null);
    if (shown && !document.querySelector(".working:not(:empty)")) return shown;
  }
}

/** How many of the canvas's pixels differ from those of a PNG in Base64, or -1 if their sizes do. */
export async function pixelsUnlike(canvas: HTMLCanvasElement, png: string): Promise<number> {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
  if (image.width !== canvas.width || image.height !== canvas.height) return -1;
  const [wanted, shown] = [image, canvas].map((source) => {
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(source, 0, 0);
    return new Uint32Array(context?.getImageData(0, 0, image.width, image.height).data.buffer as ArrayBuffer);
  }) as [Uint32Array, Uint32Array];
  return wanted.filter((pixel, index) => pixel !== shown[index]).length;
}
