import { join } from "node:path";
import { repositoryIn } from "../../test/support/repository";
import { test as base, configFor } from "./agents";
import { until } from "./muster";

const CART = `export interface Item {
  name: string;
  price: number;
  quantity: number;
}

export function total(items: Item[]): number {
  return items.reduce((sum, item) => sum + item.price, 0);
}
`;

const critic = {
  command: `echo '{"summary": "It reads well.", "data": {"verdict": "approve"}}' > "$MUSTER_HANDOFF"`,
};

/** A real git repository, and beside `agent` the profile `critic`, which approves whatever it reviews. */
export const test = base.extend<{ project: ReturnType<typeof repositoryIn> }>({
  config: ({ model }, use) => {
    const config = JSON.parse(configFor(model.url));
    return use(JSON.stringify({ ...config, profiles: { ...config.profiles, critic } }));
  },
  project: ({ muster }, use) =>
    use(
      repositoryIn(muster.dir, {
        "README.md": "# Shop\n",
        "src/cart.ts": CART,
        "src/util/money.ts": "export const cents = (amount: number) => Math.round(amount * 100);\n",
        "src/legacy.ts": "export {};\n",
      }),
    ),
});

/** A worker that edits, renames, deletes and adds files. Once it is sent back, it writes down what it was told. */
export const cartCard = {
  key: "cart",
  title: "Count quantities in the total",
  run: `if grep -q quantity, src/cart.ts; then
  node -p 'JSON.parse(fs.readFileSync(process.env.MUSTER_BRIEFING)).feedback.join()' > src/told.txt
  echo '// Rounded.' >> src/cart.ts
else
  sed 's/item.price,/item.price * item.quantity,/' src/cart.ts > next && mv next src/cart.ts
  mv src/util/money.ts src/util/currency.ts
  rm src/legacy.ts
  printf '\\0\\1' > src/logo.png
  seq -f 'rate %g' 5000 > src/rates.txt
fi
echo 'The total now multiplies each price by its quantity.'`,
  check: "grep -c quantity src/cart.ts",
  owns: ["src"],
  review: true,
};

/** The text of a test file, with one passing test for each name. */
export const suite = (...names: string[]) =>
  ['const { test } = require("node:test");', ...names.map((name) => `test("${name}", () => {});`), ""].join("\n");

/** "Market" conflicts with "Store", and ends once the test releases "merged". */
export function conflictingCards(dir: string) {
  const [begun, merged] = [join(dir, "begun"), join(dir, "merged")];
  return [
    { title: "Store", run: `${until(begun)}; echo '# Store' > README.md` },
    { title: "Market", run: `touch ${begun}; ${until(merged)}; echo '# Market' > README.md` },
  ];
}
