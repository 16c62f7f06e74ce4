// Builds Muster, finds or installs Temporal, and measures runs on other machines.
import { builds } from "./support/builds.js";
import { requireLinux, runBundled } from "./support/bundled.js";
import { provideTemporal } from "./support/temporal.js";

requireLinux();
await builds.server();
provideTemporal();
await runBundled("bench/fleet.js");
