import { readdirSync } from "node:fs";

/** The folders of lib/, each of which may import only from those before it. */
const CORE = [
  "board",
  "system",
  "config",
  "plan",
  "scheduler",
  "store",
  "contract",
  "gateway",
  "sandbox",
  "workspaces",
  "checks",
  "operations",
  "runners",
  "fleet",
  "dispatcher",
];
const LAYERS = [...CORE, "features", "mcp", "server", "cli"];

/** The other features that each one builds on. Any feature that is not named on the right can be deleted by itself. */
const FEATURE_NEEDS = {
  experiments: ["reports", "templates"],
  github: ["import-tasks", "reports"],
  "import-profiles": ["setup"],
  reports: ["forecast"],
  "saved-plans": ["forecast", "github"],
  schedules: ["saved-plans"],
  trash: ["saved-plans", "schedules", "templates"],
};

const anyOf = (folders) => `^lib/(${folders.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });
const FEATURES = readdirSync(new URL("lib/features", import.meta.url)).filter((name) => !name.endsWith(".ts"));
const features = (names) => `^lib/features/(${names.join("|")})/`;
const NODE = { dependencyTypes: ["core"] };

export default {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid("no-missing-modules", {}, { couldNotResolve: true }),
    forbid("every-folder-has-a-layer", { path: "^lib/", pathNot: anyOf(LAYERS) }, {}),
    forbid("the-core-imports-no-feature", { path: anyOf(CORE) }, { path: anyOf(["features"]) }),
    ...FEATURES.map((name) =>
      forbid(
        `${name}-imports-only-the-features-that-it-needs`,
        { path: features([name]) },
        { path: anyOf(["features"]), pathNot: features([name, ...(FEATURE_NEEDS[name] ?? [])]) },
      ),
    ),
    ...LAYERS.slice(0, -1).map((layer, index) =>
      forbid(
        `${layer}-imports-only-earlier-layers`,
        { path: anyOf([layer]) },
        { path: anyOf(LAYERS.slice(index + 1)) },
      ),
    ),
    forbid("only-the-store-imports-db", { pathNot: "^(db|lib/store)/" }, { path: "^db/" }),
    forbid("db-imports-only-the-model", { path: "^db/" }, { path: "^lib/", pathNot: anyOf(["board"]) }),
    forbid("pure-code-uses-no-node-api", { path: anyOf(["board", "scheduler", "contract"]) }, NODE),
    forbid("the-scheduler-is-pure", { path: anyOf(["scheduler"]) }, { path: anyOf(["system"]) }),
    forbid(
      "the-browser-gets-only-the-model-and-the-contract",
      { path: "^(app|components|lib/contract)/" },
      { path: "^lib/", pathNot: anyOf(["board", "contract"]) },
    ),
    forbid("the-server-knows-no-components", { path: "^(db|lib)/" }, { path: "^(app|components)/" }),
    forbid("components-know-no-pages", { path: "^components/" }, { path: "^app/" }),
    forbid(
      "ui-knows-no-product",
      { path: "^components/ui/" },
      { path: "^(lib|components)/", pathNot: "^components/ui/" },
    ),
    forbid(
      "data-knows-no-view",
      { path: "^components/data/" },
      { path: "^components/", pathNot: "^components/(data|ui)/" },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
