import { call, complete } from "../../test/support/model-server";
import { repositoryIn } from "../../test/support/repository";
import { test as base, configFor } from "./agents";
import { suite } from "./project";

const AREAS =
  `cart checkout coupons invoices refunds shipping taxes wallet search reviews stock orders accounts sessions
  addresses currencies emails exports gifts imports labels loyalty payouts prices returns suppliers`.split(/\s+/);

const source = (area: string) => `import { cents } from "./money";

/** Adds up the ${area}. */
export function total(lines) {
  return lines.reduce((sum, line) => sum + cents(line.price), 0);
}
`;

const read = (path: string) => ({ calls: [call("read", { path })] });
const edit = (area: string) => ({
  calls: [call("edit", { path: `src/${area}.ts`, old: "line.price)", new: "line.price) * line.quantity" })],
});
const write = (path: string, content: string) => ({ calls: [call("write", { path, content })] });
const silence = new Promise(() => {});
const mended = (area: string) => complete(`The total of the ${area} now counts quantities. Rounding is unchanged.`);

/** What the agent of a card of the Build phase answers, turn by turn. It falls silent after its last reply. */
const BUILDERS: Record<string, (area: string) => object[]> = {
  coupons: (area) => [edit(area), write("test/money.test.js", suite("adds")), mended(area)],
  invoices: () => [{ calls: [call("fail", { reason: "The invoice totals come from a service that is not here." })] }],
  refunds: () => [{ calls: [call("ask", { question: "Should a partial refund round up or down?" })] }],
  orders: () => [
    {
      calls: [
        call("delegate", {
          tasks: ["history", "drafts", "totals", "emails"].map((part) => ({
            title: `Trace order ${part}`,
            prompt: "Trace it.",
            profile: "scout",
          })),
        }),
      ],
    },
  ],
  accounts: (area) => [edit(area), ...Array.from({ length: 6 }, () => read("src/money.ts"))],
  sessions: (area) => [{ ...edit(area), usage: { input: 90_000, output: 20_000 } }, write("docs/sessions.md", "# S\n")],
};
const atWork = (area: string) => [read(`src/${area}.ts`), edit(area)];
const finishing = (area: string) => [edit(area), mended(area)];

function reply({ card, turn }: { card: string; turn: number }) {
  const area = card.split(" ").at(-1) ?? "";
  const builder = BUILDERS[area] ?? (AREAS.indexOf(area) < 11 ? finishing : atWork);
  const finding = complete(`Found one total in the ${area} that ignores quantities.`, { data: { totals: 1 } });
  const replies = card.startsWith("Count") ? builder(area) : card.endsWith("emails") ? [] : [finding];
  return replies[turn] ? { usage: { input: 3000, output: 400 }, ...replies[turn] } : silence;
}

const cardsOf = (verb: string, areas: string[], more: (area: string) => object) =>
  areas.map((area) => ({
    key: `${verb.split(" ")[0]}-${area}`,
    title: `${verb} ${area}`,
    prompt: "Do.",
    ...more(area),
  }));

/** Sixty agent cards in a repository. They come to rest with children, a flag, a failure, a question and live runs. */
export const test = base.extend<{ night: object }>({
  config: ({ model }, use) => {
    const tools = ["read", "write", "delegate"];
    const config = JSON.parse(configFor(model.url, { tools, delegates: ["scout"] }));
    config.profiles.scout = { model: "local/small", tools: ["read"] };
    return use(JSON.stringify({ ...config, sandbox: false, limits: { workers: 12 } }));
  },
  night: ({ model, muster }, use) => {
    model.script = reply;
    const { dir } = repositoryIn(muster.dir, {
      ...Object.fromEntries(AREAS.map((area) => [`src/${area}.ts`, source(area)])),
      "src/money.ts": "export const cents = (amount) => Math.round(amount * 100);\n",
      "test/money.test.js": suite("adds", "rounds"),
    });
    const surveyed = AREAS.slice(0, 12);
    const build = (area: string) => ({
      after: surveyed.includes(area) ? [`Survey-${area}`] : [],
      ...(AREAS.indexOf(area) < 4 && { check: "node --test" }),
    });
    return use({
      title: "Count quantities in every total",
      goal: "Every total in the shop multiplies a price by its quantity.",
      dir,
      workspace: "worktree",
      profile: "agent",
      phases: [
        { name: "Survey", cards: cardsOf("Survey the", surveyed, () => ({ profile: "scout" })) },
        { name: "Build", cards: cardsOf("Count quantities in", AREAS, build) },
        { name: "Document", cards: cardsOf("Document the", AREAS.slice(0, 16), () => ({})) },
        { name: "Release", mode: "sequential", cards: cardsOf("Release the", AREAS.slice(0, 6), () => ({})) },
      ],
    });
  },
});
