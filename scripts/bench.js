// Builds Muster and the benchmark, and runs it. Arguments choose its parts: `npm run bench -- empty submit`.
import { builds } from "./support/builds.js";
import { requireLinux, runBundled } from "./support/bundled.js";

requireLinux();
await builds.server();
await runBundled("bench/speed/main.js", ["bullmq"]);
