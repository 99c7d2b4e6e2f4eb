// Invented towns that are too large for a board: street grids with a house in each block.

const BLOCK_METRES = 100;

function each<T>(count: number, make: (row: number, column: number) => T): T[] {
  return Array.from({ length: count * count }, (_, index) => make(Math.floor(index / count), index % count));
}

/** A map with `side` junctions each way, and a square of `houses` each way in each block. */
export function gridMap(side: number, houses = 1): string {
  const at = (east: number, north: number): string => `[${east * BLOCK_METRES}, ${north * BLOCK_METRES}]`;
  const road = (from: string, to: string): string => `[[road]]\nfrom = ${from}\nto = ${to}\n`;
  const roads = each(side, (line, step) =>
    step === 0 ? "" : road(at(line, step - 1), at(line, step)) + road(at(step - 1, line), at(step, line)),
  );
  const house = (x: number, y: number): string =>
    `[[building]]\noutline = [[${x}, ${y}], [${x + 5}, ${y}], [${x + 5}, ${y + 5}], [${x}, ${y + 5}]]\n`;
  const blocks = each(side - 1, (row, column) =>
    each(houses, (y, x) => house(column * BLOCK_METRES + 20 + x * 8, row * BLOCK_METRES + 20 + y * 8)).join(""),
  );
  return `version = 3\ncredit = "© Our own"\nkeep = "right"\n${roads.join("")}${blocks.join("")}`;
}

/** OpenStreetMap data with `side` junctions each way, 250 m apart, in the middle of the Atlantic. */
export function gridOsm(side: number): string {
  const DEGREES = 0.00225;
  const id = (row: number, column: number): number => 1 + row * side + column;
  const nodes = each(side, (row, column) => {
    const [lat, lon] = [1 + row * DEGREES, -28 + column * DEGREES].map((degrees) => degrees.toFixed(5));
    return `<node id="${id(row, column)}" lat="${lat}" lon="${lon}"/>`;
  });
  const steps = [...Array(side).keys()];
  const streets = steps.flatMap((line) => [steps.map((step) => id(line, step)), steps.map((step) => id(step, line))]);
  const ways = streets.map((street, index) => {
    const references = street.map((node) => `<nd ref="${node}"/>`).join("");
    return `<way id="${index + 1}">${references}<tag k="highway" v="residential"/></way>`;
  });
  return `<osm version="0.6">${nodes.join("")}${ways.join("")}</osm>`;
}
