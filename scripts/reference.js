// Writes docs/reference again from the descriptions in the code. scripts/reference/pages.ts lists the pages.
import { runBundled } from "./support/bundled.js";

await runBundled("scripts/reference/main.ts");
