// A worker that runs what stands in [[double brackets]] in the last thing that it was told, and keeps a record of that.
import { execSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";

const { card, feedback } = JSON.parse(readFileSync(process.env.MUSTER_BRIEFING, "utf8"));
const text = feedback.at(-1) ?? card.prompt ?? "";
appendFileSync(`${process.env.HOME}/told`, `${JSON.stringify({ key: card.key, text })}\n`);
for (const [, command] of text.matchAll(/\[\[(.*?)\]\]/g)) execSync(command, { stdio: "inherit" });
