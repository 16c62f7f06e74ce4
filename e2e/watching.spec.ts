import { complete } from "../test/support/model-server";
import { agentCard, configFor, test } from "./support/agents";
import { expectNoViolationInEitherTheme } from "./support/axe";
import { expect } from "./support/test";

test.use({
  config: ({ model }, use) => {
    const config = JSON.parse(configFor(model.url));
    for (const endpoint of Object.values(config.endpoints)) endpoint.requests = 1;
    return use(JSON.stringify(config));
  },
});

test("the gauges follow workers and an endpoint's requests", async ({ board, model, page }) => {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  model.script = () => released.then(() => complete("Done."));
  await board.open({ cards: ["Alpha", "Bravo", "Charlie"].map((title) => agentCard(title)) });
  const load = page.getByRole("region", { name: "Load" });
  await expect(load).toContainText(/Workers3 of 8.*Requests to \w+1 of 12 waiting/);
  await expectNoViolationInEitherTheme(page);
  release();
  await expect(load).toContainText(/Workers0 of 8.*Requests to \w+0 of 1$/);
});
