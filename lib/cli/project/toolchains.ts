/** How a kind of project is usually set up and checked. */
interface Toolchain {
  /** Any of these at the repository's root is the sign of it. */
  signs: string[];
  setup?: string;
  check?: string;
  /** Its checks are the scripts in package.json, and this runs one. */
  runScript?: string;
  /** Its check is proposed only where one of `PYTEST_SIGNS` is found. */
  needsPytest?: true;
}

/** For each language, its toolchains. The first that has a sign is taken, so a lockfile comes before a manifest. */
export const TOOLCHAINS: Toolchain[][] = [
  [
    { signs: ["pnpm-lock.yaml"], setup: "pnpm install --frozen-lockfile", runScript: "pnpm run" },
    { signs: ["bun.lock", "bun.lockb"], setup: "bun install --frozen-lockfile", runScript: "bun run" },
    { signs: [".yarnrc.yml"], setup: "yarn install --immutable", runScript: "yarn run" },
    { signs: ["yarn.lock"], setup: "yarn install --frozen-lockfile", runScript: "yarn run" },
    { signs: ["package-lock.json", "npm-shrinkwrap.json"], setup: "npm ci", runScript: "npm run" },
    { signs: ["package.json"], setup: "npm install --no-package-lock", runScript: "npm run" },
  ],
  [
    { signs: ["uv.lock"], setup: "uv sync --locked", check: "uv run pytest", needsPytest: true },
    { signs: ["poetry.lock"], setup: "poetry install", check: "poetry run pytest", needsPytest: true },
    pip("requirements-dev.txt", "-r requirements-dev.txt"),
    pip("requirements.txt", "-r requirements.txt"),
    pip("pyproject.toml", "-e ."),
    pip("setup.py", "-e ."),
  ],
  [
    { signs: ["Cargo.lock"], setup: "cargo fetch --locked", check: "cargo test --locked" },
    { signs: ["Cargo.toml"], check: "cargo test" },
  ],
  [{ signs: ["go.mod"], setup: "go mod download", check: "go test ./..." }],
  [
    { signs: ["mvnw"], check: "./mvnw -B test" },
    { signs: ["pom.xml"], check: "mvn -B test" },
    { signs: ["gradlew"], check: "./gradlew test" },
    { signs: ["build.gradle", "build.gradle.kts"], check: "gradle test" },
  ],
];

export const PYTEST_SIGNS = ["tests", "test", "pytest.ini", "conftest.py"];

/** The scripts besides `test` that are offered to cards by name. */
export const NAMED_SCRIPTS = ["lint", "typecheck", "build"];

/** What `npm init` writes for a project with no tests. */
export const PLACEHOLDER_SCRIPT = /no test specified/i;

/** An audit asks a registry, so it fails offline, and its verdict can change while the code does not. */
export const AUDIT = /(?:^|\s)(?:audit|aud|audit-ci|snyk)(?:\s|$)/;

function pip(sign: string, wanted: string): Toolchain {
  const setup = `python3 -m venv .venv && .venv/bin/pip install ${wanted} pytest`;
  return { signs: [sign], setup, check: ".venv/bin/python -m pytest", needsPytest: true };
}
