// A card of audit.yaml: ranks the source files of a folder by length.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => ({ name, lines: readFileSync(join(folder, name), "utf8").split("\n").length - 1 }))
  .sort((a, b) => b.lines - a.lines);

console.log(`Measured ${files.length} files.`);
writeFileSync("ranking.txt", files.map(({ name, lines }) => `${lines} ${name}`).join("\n"));

const longest = files.slice(0, 3).map(({ name, lines }) => `- \`${name}\`, ${lines} lines`);
const handoff = {
  summary: `No file is longer than **${files[0].lines} lines**.\n\n${longest.join("\n")}`,
  data: { files: files.length, medianLines: files[files.length >> 1].lines },
  artifacts: ["ranking.txt"],
};
writeFileSync(process.env.MUSTER_HANDOFF, JSON.stringify(handoff));
