import { expect, type Page } from "@playwright/test";

export const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("button", { name });
export const node = (page: Page, title: string) => page.locator("[data-graph-card]").filter({ hasText: title });
export const arrows = (page: Page) => page.locator(".react-flow__edge");
export const lanes = (page: Page) => page.getByRole("list", { name: "Timeline" }).getByRole("button");
export const column = (page: Page, phase: string) => page.getByRole("region", { name: phase, exact: true });
export const cardsIn = (page: Page, phase: string) => column(page, phase).getByRole("listitem");

export async function link(page: Page, from: string, to: string) {
  await node(page, from).locator("..").getByTitle("Drag to a card").hover();
  await page.mouse.down();
  await node(page, to).hover({ force: true, position: { x: 90, y: 20 } });
  await node(page, to).hover({ force: true });
  await page.mouse.up();
}

/** A straight arrow has no height, so Playwright would not call it visible. */
export async function clickArrow(page: Page) {
  const { x, y } = await arrows(page)
    .locator("path")
    .first()
    .evaluate((path) => path.getBoundingClientRect().toJSON());
  await page.mouse.click(x + 15, y);
}

export async function pasteInto(page: Page, phase: string, text: string) {
  await page.getByLabel(`Add a card to ${phase}`).evaluate((input, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function dragToPhase(page: Page, title: string, phase: string) {
  const card = page.getByRole("listitem").filter({ hasText: title });
  await card.hover({ position: { x: 20, y: 20 } });
  await page.mouse.down();
  await card.hover({ position: { x: 60, y: 30 }, force: true });
  await page.getByLabel(`Add a card to ${phase}`).hover({ force: true });
  await expect(column(page, phase)).toHaveClass(/border-accent/);
  await page.mouse.up();
}

export async function moveUpByKeyboard(page: Page, title: string, above: string) {
  await page.getByRole("button", { name: `Move ${title}` }).press("Space");
  await expect(page.getByText(`Over ${title}.`)).toBeAttached();
  // dnd-kit starts to listen for keys in a timer, and timers fire in order.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.keyboard.press("ArrowUp");
  await expect(page.getByText(`Over ${above}.`)).toBeAttached();
  await page.keyboard.press("Space");
}

export async function command(page: Page, name: string) {
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("dialog").getByRole("combobox").fill(name);
  await page.getByRole("option", { name }).first().click();
}

/** Keeps the page's requests to an address from the server, until the function that it gives is called. */
export async function holdBack(page: Page, address: string | RegExp) {
  let letThrough = () => {};
  const held = new Promise<void>((resolve) => {
    letThrough = resolve;
  });
  await page.route(address, (route) => held.then(() => route.continue()));
  return letThrough;
}
