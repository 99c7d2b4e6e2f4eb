// Bundles the page into the folder given. `cargo xtask site` runs this once it has made `generated/`.
import fs from "node:fs";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "../target/site";

await build({
  entryPoints: ["src/index.html", "src/icon.svg", "src/main.ts", "src/style.css"],
  loader: { ".html": "copy", ".svg": "copy", ".wasm": "file", ".woff2": "file" },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  target: ["chrome110", "firefox115", "safari16.4"],
  logLevel: "warning",
});

/** What the page carries of other people's, and the file that holds each licence. */
const licences = {
  Nightdrive: "../LICENSE-MIT",
  "The Overpass typeface": "node_modules/@fontsource-variable/overpass/LICENSE",
  "esptool-js": "node_modules/esptool-js/LICENSE",
  pako: "node_modules/pako/LICENSE",
};
const texts = Object.entries(licences).map(([name, file]) => `== ${name}\n\n${fs.readFileSync(file, "utf8")}`);
fs.writeFileSync(`${outdir}/licences.txt`, texts.join("\n\n"));
