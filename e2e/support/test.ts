import { test as base, expect } from "@playwright/test";
import { BoardPage } from "./board-page";
import { Muster } from "./muster";

interface Fixtures {
  /** The text of config.yaml. */
  config: string;
  /** What the server has in its environment, besides the usual. */
  variables: Record<string, string>;
  muster: Muster;
  board: BoardPage;
}

export const test = base.extend<Fixtures>({
  config: ["", { option: true }],
  variables: [{}, { option: true }],

  muster: async ({ config, variables }, use) => {
    const muster = new Muster(variables);
    if (config) muster.configure(config);
    await muster.start();
    await use(muster);
    await muster.remove();
  },

  // Every test also proves that the page threw nothing and asked no other server for anything.
  board: async ({ page, muster }, use) => {
    const surprises: string[] = [];
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("request", (request) => request.url().startsWith(muster.url) || surprises.push(request.url()));
    await use(new BoardPage(page, muster));
    expect(surprises).toEqual([]);
  },
});

export { expect };
