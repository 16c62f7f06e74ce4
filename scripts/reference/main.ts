import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { FOLDER, render } from "./page";
import { PAGES } from "./pages";

const texts = PAGES.map((page) => ({ path: `${FOLDER}/${page.file}`, text: render(page) }));

// Every page is rendered first, so that a fault in one leaves the folder as it was.
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const { path, text } of texts) writeFileSync(path, text);
console.log(`Wrote ${texts.length} pages to ${FOLDER}.`);
