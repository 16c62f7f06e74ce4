// Builds the simulation and runs it. test/simulation/main.ts lists the arguments.
import { runBundled } from "./support/bundled.js";

await runBundled("test/simulation/main.ts");
