// Compresses part of the Node program again and again for a few seconds, and keeps the best time.
import { readFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { handOff } from "./card.js";

const MEASURE_MS = 4000;
const [format, level] = [process.argv[2], Number(process.argv[3])];
const sample = readFileSync(process.execPath).subarray(0, 4_000_000);
const compress = {
  gzip: () => gzipSync(sample, { level }),
  brotli: () => brotliCompressSync(sample, { params: { [constants.BROTLI_PARAM_QUALITY]: level } }),
}[format];

let percent = 0;
let speed = 0;
for (let round = 1; round === 1 || performance.now() < MEASURE_MS; round++) {
  const start = performance.now();
  percent = Number(((100 * compress().length) / sample.length).toFixed(1));
  const megabytesPerSecond = Number((sample.length / 1000 / (performance.now() - start)).toFixed(1));
  speed = Math.max(speed, megabytesPerSecond);
  console.log(`Round ${round}: ${megabytesPerSecond} MB/s`);
}
handOff(`Shrinks the sample to ${percent}% at ${speed} MB/s.`, { percent, speed });
