import picomatch from "picomatch";
import { RUNNERS } from "./package-json";

/* Where the projects of each language keep their tests, and what runs them. A glob with no slash matches in any folder. */

interface Layout {
  /** Files of test cases. */
  cases: string[];
  /** Folders of which every file belongs to the tests. */
  folders: string[];
  /** A test runner's settings, and whatever it loads first. */
  harness: string[];
}

const JS = "{js,jsx,cjs,mjs,ts,tsx,cts,mts}";

const LAYOUTS: Record<string, Layout> = {
  any: {
    cases: ["*.{test,spec}.*", "*{_test,-test,_spec}.*", "{test,tests}.{sh,bats}", "test[-_]*.sh", "*.bats"],
    folders: ["test", "tests", "spec", "e2e"],
    harness: [],
  },
  javascript: {
    cases: [`{test,tests}.${JS}`, `test-*.${JS}`, `*.{cy,e2e,test-d}.${JS}`, "*.snap"],
    folders: ["__tests__", "__mocks__", "__snapshots__", "__fixtures__", "cypress"],
    harness: [
      "{jest,vitest,playwright,cypress,ava,karma,wdio,nyc}.{config,conf,setup,workspace}.*",
      "{.mocharc,.taprc,.nycrc,.c8rc}{,.*}",
      `setupTests.${JS}`,
      "{mocha.opts,jasmine.json,bunfig.toml,.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.cjs}",
    ],
  },
  python: {
    cases: ["test_*.py", "{test,tests}.py"],
    folders: [],
    harness: [
      "{pytest.ini,.pytest.ini,pytest.toml,tox.ini,noxfile.py,.coveragerc}",
      "{conftest,sitecustomize,usercustomize}.py",
      "*.pth",
      // `python -m pytest` would run these in place of the real one.
      "./{pytest,unittest}.py",
      "./{pytest,unittest}/__{init,main}__.py",
    ],
  },
  go: { cases: [], folders: ["testdata"], harness: ["go.work"] },
  rust: { cases: ["tests.rs"], folders: [], harness: ["**/.cargo/config{,.toml}", "**/.config/nextest.toml"] },
  java: {
    cases: ["*{Test,Tests,IT,Spec}.{java,kt,groovy}"],
    folders: ["androidTest", "integrationTest", "testFixtures"],
    harness: [
      "{mvnw,gradlew,junit-platform.properties,testng.xml}",
      "**/.mvn/{maven,jvm}.config",
      "**/META-INF/services/org.{junit,testng}*",
    ],
  },
};

/** The settings of other tools, which matter where a check runs that tool. */
const TOOL_SETTINGS: Record<string, string[]> = {
  eslint: [".eslintrc{,.*}", "eslint.config.*", ".eslintignore"],
  biome: ["biome.json{,c}"],
  prettier: [".prettierrc{,.*}", "prettier.config.*", ".prettierignore"],
  tsc: ["tsconfig{,.*}.json"],
  ruff: ["{,.}ruff.toml"],
  mypy: ["{,.}mypy.ini"],
  flake8: [".flake8"],
  pylint: ["{,.}pylintrc"],
  "golangci-lint": [".golangci.*"],
  clippy: ["{,.}clippy.toml"],
  make: ["GNUmakefile"],
  just: ["{j,J}ustfile"],
};

const CODE = /\.([cm]?[jt]sx?|py|go|rs|java|kts?|groovy|sh|bats|rb)$/;
const NO_TEST = /(^|\/)(README[^/]*|\.gitignore|\.gitkeep)$|^(scripts|docs|\.github)\//i;

function matcher(globs: string[]): (path: string) => boolean {
  return picomatch(
    globs.map((glob) => (glob.includes("/") ? glob : `**/${glob}`)),
    { dot: true },
  );
}

const everyLayouts = (key: keyof Layout) => Object.values(LAYOUTS).flatMap((layout) => layout[key]);
const isInTestFolder = matcher(everyLayouts("folders").map((folder) => `**/${folder}/**`));
const isRunners = matcher(everyLayouts("harness"));

export const isTestCase = matcher(everyLayouts("cases"));

export function isTestFile(path: string): boolean {
  return (isTestCase(path) || isInTestFolder(path)) && !NO_TEST.test(path);
}

export function isCode(path: string): boolean {
  return CODE.test(path);
}

/** Whether it is known by its name to decide how tests run, or how one of these tools does. */
export function harnessMatcher(tools: Set<string>): (path: string) => boolean {
  const isTools = matcher(Object.entries(TOOL_SETTINGS).flatMap(([tool, globs]) => (tools.has(tool) ? globs : [])));
  // A committed dependency takes the place of the installed one. Among the tests it may be a fixture, unless it is a runner.
  const isInstalled = (path: string) => {
    const [, folder = "", name] = /^((?:.*?\/)??node_modules)\/([^/]+)/.exec(path) ?? [];
    return name !== undefined && (!isInTestFolder(folder) || RUNNERS.includes(name.replace(/\.js$/, "")));
  };
  return (path) => isRunners(path) || isTools(path) || isInstalled(path);
}
