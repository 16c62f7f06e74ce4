import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { MEGABYTE } from "../../lib/board/limits";
import { homeAt } from "../../lib/system/home";
import { tangle } from "./graphs.js";
import { openBoard } from "./in-process.js";
import { newDir } from "./measure.js";

const LARGE_LOGS = 3;
const LARGE_LOG_BYTES = 64 * MEGABYTE;

/** Runs one swarm to its end. Every run leaves a transcript, and a few leave a very large log. */
export async function makeHistory(cards) {
  let runs = 0;
  const board = await openBoard({
    work({ files }) {
      mkdirSync(files.dir, { recursive: true });
      writeFileSync(files.transcript, `${JSON.stringify({ at: Date.now(), kind: "stdout", text: "Done.\n" })}\n`);
      if (++runs <= LARGE_LOGS) writeFileSync(files.checkLog, randomBytes(LARGE_LOG_BYTES / 2).toString("hex"));
    },
  });
  const { id, status } = await board.submit(tangle(cards), { wait: 600 });
  await board.close();
  if (status !== "done") throw new Error(`The swarm that was to leave a history is ${status}.`);
  return {
    id,
    /** Gives a new home. The runs' files take long to copy, so only work that reads them asks for them. */
    copy({ files = false } = {}) {
      const home = homeAt(newDir());
      copyFileSync(board.home.database, home.database);
      if (files) execFileSync("cp", ["-R", board.home.runs, home.runs]);
      // Otherwise the server's first commits would wait for the copy to reach the disk.
      execFileSync("sync", ["--file-system", home.root]);
      return home.root;
    },
  };
}
