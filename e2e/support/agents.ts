import { startModelServer } from "../../test/support/model-server";
import { test as base } from "./test";

interface Fixtures {
  /** A mock model behind the profile `agent`, which asks for `local/large` and falls back to `local/small`. */
  model: Awaited<ReturnType<typeof startModelServer>>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  model: async ({}, use) => {
    const model = await startModelServer(() => "No script was given.");
    await use(model);
    await model.close();
  },
  config: ({ model }, use) => use(configFor(model.url)),
});

export function configFor(url: string, agent: object = {}): string {
  const prices = { large: { input: 10, output: 50, cached: 1 }, small: { input: 2, output: 10, cached: 0.2 } };
  return JSON.stringify({
    endpoints: { local: { url, prices } },
    profiles: {
      agent: { model: "local/large", fallback: ["local/small"], tools: ["read", "shell"], attempts: 1, ...agent },
    },
  });
}

export function agentCard(title: string, more: object = {}) {
  return { title, prompt: `${title}.`, profile: "agent", ...more };
}
