// Builds Muster, finds or installs Temporal, and measures runs on other machines.
import { builds } from "./support/builds.js";
import { runBundled } from "./support/bundled.js";
import { provideTemporal } from "./support/temporal.js";

await builds.server();
provideTemporal();
await runBundled("bench/fleet.js");
