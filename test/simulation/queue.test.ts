import { afterEach, expect, test, vi } from "vitest";
import { MergeQueue } from "../../lib/dispatcher/merge-queue/merge-queue";
import { Ticket } from "../../lib/dispatcher/merge-queue/ticket";
import { plant } from "./plant";
import { simulateQueue } from "./queue";

afterEach(() => vi.restoreAllMocks());

async function play(count) {
  const endings = new Set();
  for (let seed = 1; seed <= count; seed++) {
    const kinds = await simulateQueue(seed).catch((error) => {
      throw new Error(`${error.message} See it with \`npm run simulate -- --replay ${seed}\`.`, { cause: error });
    });
    for (const kind of kinds) endings.add(kind);
  }
  return [...endings].sort();
}

test("every rule of the merge queue holds on 1,000 seeds, in which entries end in every way", async () => {
  expect(await play(1000)).toEqual(["conflicted", "failed", "merged", "outrun", "thrown"]);
});

const BUGS = {
  // One that is stopped stays until its turn comes.
  settled: () => plant(Ticket, "hold", (real) => real() && (() => {})),
  // One that is stopped leaves while the branch is moving.
  branch: () =>
    plant(Ticket, "ask", function (real, work) {
      // Only `ask` holds it, and so nothing holds those in whose name the branch is not moved.
      this.hold = () => Ticket.prototype.hold.call(this);
      const result = real(work);
      this.hold = () => () => {};
      return result;
    }),
  // One check answers for all the others.
  checked: () =>
    plant(MergeQueue, "merge", (real, entry) =>
      real({ ...entry, checks: entry.checks.map((check) => ({ ...check, key: "" })) }),
    ),
  // A conflict with one that has not landed is taken for a conflict with the branch.
  blame: () =>
    plant(Ticket, "ask", async function (real, work) {
      const result = await real(work);
      if (Array.isArray(result)) this.end({ kind: "conflicted", files: result });
      return result;
    }),
  // They are merged one at a time.
  cost: () => plant(MergeQueue, "nextBatch", (real) => real().slice(0, 1)),
};

test.each(Object.keys(BUGS))('a bug planted in the rule "%s" is found', async (rule) => {
  BUGS[rule]();
  await expect(play(200)).rejects.toThrow(`The rule "${rule}" is broken`);
});
