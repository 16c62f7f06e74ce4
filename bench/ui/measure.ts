import { expect, test } from "../../e2e/support/test";

test.use({ config: "limits: { workers: 50 }" });

/** Their lengths differ, so that they do not all end at once. */
const sleepers = (count, seconds) =>
  Array.from({ length: count }, (_, index) => ({
    key: `c${index}`,
    title: `Card ${index}`,
    run: `sleep ${(seconds * (0.5 + ((index * 37) % 100) / 100)).toFixed(2)}`,
  }));

test("a swarm of 120 cards, with 8 workers", async ({ board, muster, page }) => {
  const { id } = await board.open({ workers: 8, cards: sleepers(120, 2) }, { draft: true });
  await muster.api.startSwarm({ id });
  report("From a change to the screen", await delays(page, muster, id));
});

test("a swarm of 10,000 cards, with 50 workers", async ({ board, muster, page }) => {
  const { id } = await muster.api.createSwarm({ plan: { cards: sleepers(10_000, 8) }, cwd: muster.dir, brief: true });
  await expect.poll(async () => (await muster.api.getStatus({})).workers.busy).toBe(50);
  await board.visit(`/swarm?id=${id}`);
  const usableAt = await page.waitForFunction(() => document.querySelector("[data-card]") && performance.now());
  report("From navigation to the first cards", [await usableAt.jsonValue()]);
  report("From a change to the screen", await delays(page, muster, id));
  await board.cards("Queued").first().hover();
  report("A frame, while scrolling", await frames(page, () => page.mouse.wheel(0, 120)));
});

test("moving a card in a swarm of 10,000", async ({ board, muster, page }) => {
  const cards = sleepers(10_000, 8);
  const phases = ["First", "Second"].map((name, index) => ({
    name,
    cards: cards.slice(index * 5000, index * 5000 + 5000),
  }));
  const { id } = await muster.api.createSwarm({ plan: { phases }, cwd: muster.dir, brief: true, draft: true });
  await board.visit(`/swarm?id=${id}&view=plan`);
  // Until the forecast is ready, working it out takes one of the cores.
  await expect(page.getByRole("region", { name: "Forecast" }).getByRole("button")).toBeVisible();
  const [shown, stored] = [[], []];
  for (let index = 0; index < 10; index++) {
    const title = `Card ${index}`;
    await page.locator("[data-phase]").getByText(title, { exact: true }).hover();
    await page.mouse.down();
    const target = await page
      .locator("[data-phase]")
      .last()
      .getByText(/^Card \d+$/)
      .nth(1)
      .boundingBox();
    await page.mouse.move(target.x + 10, target.y + 5, { steps: 8 });
    const watching = page.evaluate(async (title) => {
      await new Promise((resolve) => addEventListener("mouseup", resolve, { once: true, capture: true }));
      const dropped = performance.now();
      const column = [...document.querySelectorAll("[data-phase]")].at(-1);
      const hasIt = () => [...column.querySelectorAll("span")].some(({ textContent }) => textContent === title);
      do await new Promise(requestAnimationFrame);
      while (!hasIt());
      return performance.now() - dropped;
    }, title);
    await page.waitForTimeout(1500);
    const [began, answered] = [Date.now(), page.waitForResponse(/\/move$/).then((response) => response.finished())];
    await page.mouse.up();
    await answered;
    stored.push(Date.now() - began);
    shown.push(await watching);
    await page.waitForTimeout(1500);
  }
  report("From the drop to the screen", shown);
  report("From the drop to the server's answer", stored);
});

test("a graph of 1,300 cards", async ({ board, page }) => {
  const cards = sleepers(1300, 1).map((card, index) => ({ ...card, after: index < 8 ? [] : [`c${index - 8}`] }));
  const phases = Array.from({ length: 13 }, (_, index) => ({ cards: cards.slice(index * 100, index * 100 + 100) }));
  await board.open({ phases }, { draft: true });
  const asked = Date.now();
  await page.keyboard.press("3");
  await page.locator("[data-graph-card]").first().waitFor();
  report("From the key to the first nodes", [Date.now() - asked]);
  await page.mouse.move(700, 600);
  report("A frame, while panning", await frames(page, () => page.mouse.wheel(40, 0)));
});

/** For 30 seconds: from the moment in each `card.done` event to the frame in which the Done column counts it. */
async function delays(page, muster, swarm) {
  const sightings = await page.evaluate(async () => {
    const seen = [];
    for (const end = Date.now() + 30_000; Date.now() < end; ) {
      await new Promise(requestAnimationFrame);
      const done = Number(document.querySelector("h2[data-column=done]").textContent.replace(/\D/g, ""));
      if (done !== seen.at(-1)?.done) seen.push({ done, at: Date.now() });
    }
    return seen;
  });
  const { events } = await muster.api.listEvents({ swarm, type: ["card.done"], limit: 1000 });
  return events.flatMap(({ at }, index) => {
    const sighting = at >= sightings[0].at && sightings.find(({ done }) => done > index);
    return sighting ? sighting.at - at : [];
  });
}

/** The times between frames, for 5 seconds in which `move` is repeated. */
async function frames(page, move) {
  let measuring = true;
  const measured = page
    .evaluate(async () => {
      const times = [await new Promise(requestAnimationFrame)];
      while (times.at(-1) - times[0] < 5000) times.push(await new Promise(requestAnimationFrame));
      return times.slice(1).map((time, index) => time - times[index]);
    })
    .finally(() => {
      measuring = false;
    });
  while (measuring) await move();
  return measured;
}

function report(what, milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share) => `${Math.round(sorted[Math.ceil(sorted.length * share) - 1])} ms`;
  const spread = `median ${at(0.5)}, 95th percentile ${at(0.95)}, of ${sorted.length}`;
  console.log(`      ${what}: ${sorted.length === 1 ? at(1) : spread}`);
}
