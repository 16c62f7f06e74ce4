import { expect, type Locator, type Page } from "@playwright/test";
import type { Muster } from "./muster";

type Column = "Draft" | "Queued" | "Running" | "Needs you" | "Done";

/** The web app, as a person finds things in it. */
export class BoardPage {
  constructor(
    private readonly page: Page,
    private readonly muster: Muster,
  ) {}

  get status() {
    return this.page.locator("main > header").getByRole("status");
  }

  get panel() {
    return this.page.getByRole("complementary", { name: "Card" });
  }

  async visit(path: string) {
    const address = new URL(path, this.muster.url);
    address.searchParams.set("token", this.muster.token);
    await this.page.goto(address.href);
    await expect(this.page.getByRole("heading", { level: 1 })).toBeVisible();
  }

  /** Submits a plan, as an object or as YAML, and opens its swarm. */
  async open(plan: object | string, options: { draft?: boolean; base?: string } = {}) {
    const { dir, api } = this.muster;
    const swarm = await api.createSwarm({ plan, base: dir, cwd: dir, ...options });
    await this.visit(`/swarm?id=${swarm.id}`);
    await expect(this.status).toBeVisible();
    return swarm;
  }

  /** Chooses an item from the menu in the page's header. */
  async chooseAction(name: string) {
    await this.page.getByRole("button", { name: "More actions" }).click();
    await this.page.getByRole("menuitem", { name }).click();
  }

  column(name: Column) {
    return this.page.getByRole("list", { name, exact: true });
  }

  cards(column: Column) {
    return this.column(column).locator("[data-card]");
  }

  card(title: string, column?: Column) {
    const cards = column ? this.cards(column) : this.page.locator("[data-card]");
    return cards.filter({ has: this.page.getByText(title, { exact: true }) });
  }

  heading(column: Column) {
    return this.page.getByRole("main").getByRole("heading", { name: new RegExp(`^${column}`), level: 2 });
  }

  /** The heading of some children in a column, which folds them. */
  childGroup(name: string, column: Column) {
    return this.column(column).getByRole("button", { name, exact: true });
  }

  section(name: string) {
    return this.panel.getByRole("region", { name, exact: true });
  }

  /** What the held card says that letting go would do. */
  get dropHint() {
    return this.page.getByRole("tooltip");
  }

  /** Picks a card up with the mouse and holds it over the target. */
  async carry(title: string, target: Locator) {
    await this.card(title).hover({ position: { x: 20, y: 20 } });
    await this.page.mouse.down();
    await this.card(title).hover({ position: { x: 40, y: 30 }, force: true });
    await expect(this.card(title)).toHaveAttribute("aria-pressed", "true");
    await target.hover({ force: true });
  }

  async drag(title: string, target: Locator, hint: string) {
    await this.carry(title, target);
    await expect(this.dropHint).toHaveText(hint);
    await this.page.mouse.up();
  }

  async pickUpByKeyboard(title: string) {
    await this.card(title).press("Space");
    await expect(this.page.getByText("In its own place.")).toBeAttached();
    // dnd-kit starts to listen for keys in a timer, and timers fire in order.
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  }
}
