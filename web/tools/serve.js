// Serves the folder given to this computer alone, on the first free port from 8000.
import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({ servedir: process.argv[2] ?? "../target/site", host: "127.0.0.1" });
console.log(`The page is at http://localhost:${port}/ until you press Ctrl+C`);
