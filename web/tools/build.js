// `build.js FOLDER [FIRMWARE...]` bundles the page. `cargo xtask site` makes `generated/` first, and the firmware after.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { build } from "esbuild";
import { licences } from "./licences.js";

const [outdir = "../target/site", ...firmware] = process.argv.slice(2);

/** @satisfies {import("esbuild").BuildOptions} */
const COMMON = { bundle: true, minify: true, target: ["chrome110", "firefox121", "safari16.4"], logLevel: "warning" };

/**
 * A script that needs no other. Each of `constants` is written into it.
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
async function script(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const { outputFiles } = await build({ ...COMMON, entryPoints: [entry], define, format: "iife", write: false });
  return outputFiles.map(({ text }) => text).join("");
}

/**
 * @param {string} name
 * @param {string} text
 */
const write = (name, text) => fs.writeFileSync(path.join(outdir, name), text);

/** @param {string} painter */
async function wallpaper(painter) {
  /** @param {string | Buffer} contents */
  const packed = (contents) => deflateSync(contents, { level: 9 }).toString("base64");
  const [watch, towns] = ["watch", "towns"].map((name) => packed(fs.readFileSync(`generated/${name}_bg.wasm`)));
  const code = await script("src/wallpaper.ts", { EMBEDDED: { painter: packed(painter), watch, towns } });
  const page = fs.readFileSync("src/wallpaper.html", "utf8");
  return page.replace('<script src="wallpaper.ts">', () => `<script>${code}`);
}

/** It changes whenever a file does, which is how a browser learns to fetch the site again. */
async function serviceWorker() {
  const files = fs.readdirSync(outdir).filter((name) => !["firmware", "service-worker.js"].includes(name));
  const hash = createHash("sha256");
  for (const name of files) hash.update(fs.readFileSync(path.join(outdir, name)));
  return script("src/offline/service-worker.ts", { SITE: { version: hash.digest("hex"), files, firmware } });
}

await build({
  ...COMMON,
  entryPoints: ["src/index.html", "src/app.webmanifest", "src/icon*", "src/main.ts", "src/style.css"],
  loader: {
    ".html": "copy",
    ".webmanifest": "copy",
    ".png": "copy",
    ".svg": "copy",
    ".wasm": "file",
    ".woff2": "file",
  },
  outdir,
  splitting: true,
  format: "esm",
});
const painter = await script("src/workers/painter.ts");
write("painter.js", painter);
write("surveyor.js", await script("src/workers/surveyor.ts"));
write("wallpaper.html", await wallpaper(painter));
write("licences.txt", licences());
write("service-worker.js", await serviceWorker());
