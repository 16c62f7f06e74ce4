// Ranks the measurements by the time to compress a gigabyte and send it over a 100 Mbit/s line.
import { briefing, handOff } from "./card.js";

const LINE_SPEED = 12.5;

const ranking = briefing.inputs
  .filter(({ data }) => data)
  .map(({ from, data }) => {
    const seconds = Math.round(1000 / data.speed + (10 * data.percent) / LINE_SPEED);
    return { setting: from, ...data, seconds };
  })
  .sort((a, b) => a.seconds - b.seconds);

const rows = ranking.map((row) => `| ${row.setting} | ${row.percent}% | ${row.speed} MB/s | ${row.seconds} s |`);
const table = ["| Setting | Size | Speed | To deliver 1 GB |", "| --- | --: | --: | --: |", ...rows].join("\n");
handOff(`Ranked ${ranking.length} settings by the time to compress and send.\n\n${table}`, { ranking });
