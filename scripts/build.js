// Builds the server, the typed client and the web app, or only the one named. What is up to date is left alone.
import { buildAll, builds } from "./support/builds.js";

await (builds[process.argv[2]] ?? buildAll)();
