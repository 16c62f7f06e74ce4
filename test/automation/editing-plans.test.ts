import { expect, test } from "vitest";
import { documentOf } from "../../lib/board/saved-plan";
import { card, openBoard } from "../support/board";

const titled = (title) => ({ title, inputs: { who: {}, word: { default: "Hi" } }, cards: [card("a")] });

test("an edit of a saved plan is refused once another has been saved, even in the same instant", async () => {
  const { api } = await openBoard();
  const { savedAt: replaces } = await api.savePlan({ name: "greet", plan: titled("First") });
  const theirs = await api.savePlan({ name: "greet", plan: titled("Theirs"), replaces });
  await expect(api.savePlan({ name: "greet", plan: titled("Mine"), replaces })).rejects.toThrow("saved again");
  expect((await api.getPlan({ name: "greet" })).title).toBe("Theirs");

  await api.deletePlan({ name: "greet" });
  await expect(api.savePlan({ name: "greet", plan: titled("Mine"), replaces: theirs.savedAt })).rejects.toThrow(
    "deleted",
  );
});

test("a saved plan reads as a document that saves as the same plan, and a dry run saves nothing", async () => {
  const { api } = await openBoard();
  await api.savePlan({ name: "greet", plan: titled("First") });
  const saved = await api.getPlan({ name: "greet" });
  expect(await api.savePlan({ name: "greet", plan: titled("Tried"), dryRun: true })).toMatchObject({ replaced: true });
  expect(await api.getPlan({ name: "greet" })).toEqual(saved);
  await api.savePlan({ name: "greet", plan: JSON.parse(JSON.stringify(documentOf(saved))) });
  expect(await api.getPlan({ name: "greet" })).toEqual({ ...saved, savedAt: expect.any(Number) });
});
