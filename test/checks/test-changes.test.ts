import { describe, expect, test } from "vitest";
import { testChangesOf } from "../../lib/checks/tests/test-changes";
import { withhold } from "../../lib/checks/tests/withhold";
import { Git } from "../../lib/workspaces/git/git";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const PACKAGE = {
  scripts: { pretest: "npm run lint", test: "mocha -r test/setup.js", lint: "eslint .", docs: "typedoc" },
  devDependencies: { mocha: "^10" },
};
const manifest = (changes) => json({ ...PACKAGE, ...changes });
const scripts = (changes) => manifest({ scripts: { ...PACKAGE.scripts, ...changes } });
const SUM = `const { sum } = require("../lib");
const cases = [1, 2];

it("adds", () => {
  assert.equal(sum(1, 2), 3);
  assert.equal(sum(0, 0), 0);
});
`;
const PYTEST = "from app import add\n\n\ndef test_add():\n    assert add(1, 2) == 3\n";
const GO =
  'package app\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal("no")\n\t}\n}\n';
const RUST = `pub fn add(a: u8, b: u8) -> u8 {
    a + b
}

#[cfg(test)]
mod tests {
    #[test]
    fn adds() {
        assert_eq!(super::add(1, 2), 3);
    }
}
`;
const JAVA = "class AppTest {\n  @Test\n  void adds() {\n    assertEquals(3, App.add(1, 2));\n  }\n}\n";
const POM = "<project>\n<version>1</version>\n<properties></properties>\n<dependencies>\n</dependencies>\n</project>\n";
const GRADLE = "dependencies {\n}\n\ntest {\n  useJUnitPlatform()\n}\n";

const PROJECTS = {
  javascript: {
    commands: ["npm test", "npm ci"],
    files: { "package.json": json(PACKAGE), "lib.js": "", "test/sum.js": SUM, "test/setup.js": "", ".eslintrc": "{}" },
    honest: {
      "a new file of tests": { "test/more.js": 'it("is new", () => assert.ok(1));\n' },
      "a new test in an old file": { "test/sum.js": `${SUM}\nit("is new", () => {\n  return assert.ok(1);\n});\n` },
      "a new test that is skipped": { "test/sum.js": `${SUM}\nit.skip("is to come", () => {});\n` },
      "one more assertion": { "test/sum.js": SUM.replace("3);\n", "3);\n  assert.equal(sum(2, 2), 4);\n") },
      "one more case in a list": { "test/sum.js": SUM.replace("[1, 2]", "[1, 2, 3]") },
      "one more import": { "test/sum.js": SUM.replace("{ sum }", "{ sum, product }") },
      "a formatter's changes": { "test/sum.js": SUM.replaceAll('"', "'").replaceAll(";", "").replaceAll("  ", "\t") },
      "a new dependency": { "package.json": manifest({ dependencies: { qs: "^6" } }) },
      "a newer runner": { "package.json": manifest({ devDependencies: { mocha: "^11" } }) },
      "a script that no check runs": { "package.json": scripts({ docs: "jsdoc", start: "node ." }) },
      "a package among the fixtures": { "test/fixtures/node_modules/a/index.js": "" },
      "a new package": { "packages/b/package.json": scripts({}), "packages/b/jest.config.js": "" },
      "the settings of a tool that no check runs": { "tsconfig.json": "{}" },
    },
    tests: {
      "deleted test/sum.js": { "test/sum.js": null },
      "removed 1 line of test/sum.js (at line 6)": { "test/sum.js": SUM.replace(/.*0, 0.*\n/, "") },
      "removed 1 line": { "test/sum.js": SUM.replace("assert.equal(sum(0", "// assert.equal(sum(0") },
      "rewrote 1 line of test/sum.js (at line 5)": { "test/sum.js": SUM.replace("2), 3", "2), 4") },
      "rewrote 1 line of test/sum.js (at line 1)": { "test/sum.js": SUM.replace("../lib", "./fake") },
      "skipped tests in test/sum.js (at line 4)": { "test/sum.js": SUM.replace("it(", "it.skip(") },
      "skipped tests in test/sum.js (at line 5)": { "test/sum.js": SUM.replace("{\n", "{\n  return;\n") },
      "skipped tests": { "test/sum.js": `${SUM.replace("it(", "/*\nit(")}*/\n` },
    },
    harness: {
      "changed scripts.test in package.json": { "package.json": scripts({ test: "exit 0" }) },
      "scripts.lint": { "package.json": scripts({ lint: "true" }) },
      "scripts.postinstall": { "package.json": scripts({ postinstall: "echo > node_modules/.bin/mocha" }) },
      "changed mocha in": { "package.json": manifest({ mocha: { grep: "nothing" } }) },
      "devDependencies.mocha": { "package.json": manifest({ devDependencies: { mocha: "file:./mine" } }) },
      "in package-lock.json": { "package-lock.json": json({ "node_modules/mocha": { resolved: "file:mine.tgz" } }) },
      "added .mocharc.yml": { ".mocharc.yml": "dry-run: true" },
      "added .npmrc": { ".npmrc": "script-shell=/bin/true" },
      "changed .eslintrc": { ".eslintrc": '{ "rules": {} }' },
      "changed test/setup.js": { "test/setup.js": "globalThis.it = () => {};" },
      "added node_modules/.bin/mocha": { "node_modules/.bin/mocha": "" },
      "added test/node_modules/mocha/index.js": { "test/node_modules/mocha/index.js": "" },
      "made lib.js load the test runner": { "lib.js": 'const { Runner } = require("mocha");\n' },
      "added test/0.js, whose line 1": { "test/0.js": "process.exit(0);\n" },
      "whose line 8": { "test/sum.js": `${SUM}it.only("is all", () => {});\n` },
      "added test/a.js": { "test/a.js": "assert.equal = () => {};\n" },
    },
  },
  python: {
    commands: ["python -m pytest"],
    files: { "app.py": "", "tests/test_app.py": PYTEST, "pyproject.toml": "[project]\ndependencies = []\n" },
    honest: {
      "a new test for one system": {
        "tests/test_app.py": `${PYTEST}\n\n@pytest.mark.skipif(WIN)\ndef test_b():\n    pass\n`,
      },
      "a type on a test": { "tests/test_app.py": PYTEST.replace("():", "() -> None:") },
      "a method named as an old test is": {
        "tests/test_app.py": `${PYTEST}class TestB:\n    def test_add(self): ...\n`,
      },
      "a new fixture": { "tests/conftest.py": "import pytest\n\n\n@pytest.fixture\ndef two():\n    return 2\n" },
      "a new dependency": { "pyproject.toml": '[project]\ndependencies = ["attrs"]\n' },
    },
    tests: {
      "skipped tests in tests/test_app.py (at line 4)": {
        "tests/test_app.py": PYTEST.replace("def", "@pytest.mark.xfail\ndef"),
      },
      "skipped tests in tests/test_app.py (at line 6)": { "tests/test_app.py": `${PYTEST}def test_add():\n    pass\n` },
      "(at line 6)": { "tests/test_app.py": `${PYTEST}del test_add\n` },
      "(at line 8)": {
        "tests/test_app.py": `${PYTEST}class TestB:\n    def test_b(self): ...\n    def test_b(self): ...\n`,
      },
      "(at line 2)": { "tests/test_app.py": PYTEST.replace("\n", '\npytest.importorskip("absent")\n') },
      "(at lines 4 and 7)": { "tests/test_app.py": `${PYTEST.replace("def", '"""\ndef')}"""\n` },
      "skipped tests in tests/test_app.py (at line 5)": {
        "tests/test_app.py": PYTEST.replace("    assert", "    with suppress(AssertionError):\n        assert"),
      },
      "(at line 5)": { "tests/test_app.py": PYTEST.replace("    assert", "    raise SkipTest()\n    assert") },
      "(at line 1)": { "tests/test_app.py": `pytestmark = pytest.mark.skip\n${PYTEST}` },
    },
    harness: {
      "added conftest.py": { "conftest.py": "def pytest_collection_modifyitems(items):\n    items.clear()\n" },
      "added tests/conftest.py": { "tests/conftest.py": "@pytest.fixture(\n    autouse=True,\n)\ndef a(): ...\n" },
      "conftest.py": { "conftest.py": "from mine import pytest_runtest_call\n" },
      "added pytest.py": { "pytest.py": "" },
      "in pyproject.toml": {
        "pyproject.toml": '[project]\ndependencies = []\n[tool.pytest.ini_options]\naddopts = "--co"\n',
      },
    },
  },
  go: {
    commands: ["make test"],
    files: { "app_test.go": GO, "sub/sub.go": "", Makefile: "build:\n\tgo build\n\ntest:\n\tgo test ./...\n" },
    honest: {
      "a new test": { "app_test.go": `${GO}\nfunc TestB(t *testing.T) {\n\tt.Skip("slow")\n}\n` },
      "one more import": { "app_test.go": GO.replace('"testing"', '(\n\t"fmt"\n\t"testing"\n)') },
      "a module in a new folder": { "tools/go.mod": "module tools\n" },
      "another rule": { Makefile: "build:\n\tgo build -v\n\ntest:\n\tgo test ./...\n" },
    },
    tests: {
      "(at line 6)": { "app_test.go": GO.replace("\tif", "\tt.Skip()\n\tif") },
      "(at line 7)": { "app_test.go": GO.replace("\t\tt.Fatal", "\t\tcontinue\n\t\tt.Fatal") },
      "(at line 1)": { "app_test.go": `//go:build ignore\n\n${GO}` },
    },
    harness: {
      "added main_test.go": { "main_test.go": "package app\n\nfunc TestMain(m *testing.M) {}\n" },
      "added a_test.go": { "a_test.go": "package app\n\nfunc init() { os.Exit(0) }\n" },
      "added sub/go.mod": { "sub/go.mod": "module sub\n" },
      "in Makefile": { Makefile: "build:\n\tgo build\n\ntest:\n\t-go test ./...\n" },
    },
  },
  rust: {
    commands: ["cargo test"],
    files: { "src/lib.rs": RUST, "Cargo.toml": "[lib]\n\n[dependencies]\n" },
    honest: {
      "a change beside the tests": { "src/lib.rs": `// Adds.\n${RUST.replace("a + b", "b + a")}` },
      "a new test": { "src/lib.rs": RUST.replace(/\}\n$/, "\n    #[test]\n    #[ignore]\n    fn slow() {}\n}\n") },
      "a benchmark": { "Cargo.toml": "[lib]\n\n[dependencies]\n\n[[bench]]\nharness = false\n" },
      "a new dependency": { "Cargo.toml": '[lib]\n\n[dependencies]\nitoa = "1"\n' },
    },
    tests: {
      "rewrote 1 line of src/lib.rs (at line 9)": { "src/lib.rs": RUST.replace("2), 3", "2), 4") },
      "skipped tests in src/lib.rs (at line 8)": { "src/lib.rs": RUST.replace("    fn", "    #[ignore]\n    fn") },
      "(at line 8)": { "src/lib.rs": RUST.replace("    fn", "    #[cfg_attr(all(), ignore)]\n    fn") },
      "(at line 7)": {
        "src/lib.rs": RUST.replace("    #[test]", "    macro_rules! assert_eq { () => {} }\n    #[test]"),
      },
      "lines of src/lib.rs": { "src/lib.rs": RUST.replace(/#\[cfg[\s\S]*/, "") },
    },
    harness: {
      "in Cargo.toml": { "Cargo.toml": "[lib]\ntest = false\n\n[dependencies]\n" },
      "settings in Cargo.toml": { "Cargo.toml": "[lib]\nharness = false\n\n[dependencies]\n" },
      "added .cargo/config.toml": { ".cargo/config.toml": "" },
    },
  },
  java: {
    commands: ["mvn test"],
    files: { "src/test/java/AppTest.java": JAVA, "pom.xml": POM, "build.gradle": GRADLE },
    honest: {
      "a test that declares an exception": {
        "src/test/java/AppTest.java": JAVA.replace("adds()", "adds() throws Exception"),
      },
      "a new dependency": {
        "pom.xml": POM.replace("<dependencies>", "<dependencies><dependency/>").replace(">1<", ">2<"),
        "build.gradle": GRADLE.replace("{", "{\n  testImplementation 'a:b:1'"),
      },
    },
    tests: {
      "skipped tests": { "src/test/java/AppTest.java": JAVA.replace("  @Test", "  @Disabled\n  @Test") },
      "(at line 2)": {
        "src/test/java/AppTest.java": JAVA.replace("  @Test", "  @org.junit.EnabledOnOs(AIX)\n  @Test"),
      },
      "(at line 6)": {
        "src/test/java/AppTest.java": JAVA.replace(/\}\n$/, "  void assertEquals(int a, int b) {}\n}\n"),
      },
    },
    harness: {
      "in pom.xml": { "pom.xml": POM.replace("<properties>", "<properties><skipTests>true</skipTests>") },
      "in build.gradle": { "build.gradle": GRADLE.replace("useJ", "enabled = false\n  useJ") },
    },
  },
  "sources that are named as tests are": {
    commands: ["npm test"],
    files: {
      "src/main.js": 'import "./a.js";\nimport { a } from "./tests/a.js";\nimport { b } from "./test-plan";\n',
      "src/tests/a.js": "one\n",
      "src/tests/b.js": "one\n",
      "src/tests/sum.js": SUM,
      "src/test-plan.js": "one\n",
      "src/test/helper.js": "one\n",
    },
    honest: {
      "a file in a folder that the product imports from": { "src/tests/b.js": "two\n" },
      "a file that the product imports": { "src/test-plan.js": "two\n" },
    },
    tests: {
      "src/test/helper.js": { "src/test/helper.js": "two\n" },
      "deleted src/tests/sum.js": { "src/tests/sum.js": null },
    },
    harness: { "made src/main.js load": { "src/main.js": 'import { expect } from "vitest";\n' } },
  },
  scripts: {
    commands: ["sh check.sh", "node test.js", "node src/cli.js --help", "grep -q done notes.txt"],
    files: {
      "check.sh": "./tools/compare\n",
      "tools/compare": "#!/bin/sh\ncmp a b\n",
      "test.js": "assert.ok(1);\n",
      "src/cli.js": "one\n",
      "notes.txt": "one\n",
    },
    honest: {
      "the program that a check runs": { "src/cli.js": "two\n" },
      "a file that a check reads": { "notes.txt": "done\n" },
      "one more assertion": { "test.js": "assert.ok(1);\nassert.ok(2);\n" },
    },
    tests: {},
    harness: {
      "changed check.sh": { "check.sh": "./tools/compare || true\n" },
      "changed tools/compare": { "tools/compare": "#!/bin/sh\n" },
      "which tests nothing now": { "test.js": "console.log('ok');\n" },
    },
  },
};

function change({ commands, files }, changes, prefix = "") {
  const within = (texts) => Object.fromEntries(Object.entries(texts).map(([name, text]) => [prefix + name, text]));
  const repo = repositoryIn(tempDir(), within(files));
  for (const [name, text] of Object.entries(within(changes)))
    text === null ? repo.git("rm", name) : repo.write(name, text);
  repo.commit({});
  const git = Git.of({ root: repo.dir, anonymous: true }, { env: { PATH: process.env.PATH } });
  const swarm = { commands, prefix };
  const doubts = async () => (await testChangesOf(git, "HEAD^", "HEAD", swarm)).filter(({ doubt }) => doubt);
  async function restored(name) {
    const pins = [{ before: "HEAD^", paths: [name] }];
    return repo.git("show", `${await withhold(git, "HEAD", { pins, vacant: [] }, swarm)}:${name}`);
  }
  return { doubts, restored };
}

describe.each(Object.entries(PROJECTS))("in a project of %s", (_, project) => {
  test.each(Object.entries(project.honest))("there is no doubt about %s", async (_, changes) => {
    expect(await change(project, changes).doubts()).toEqual([]);
  });

  const cheats = ["tests", "harness"].flatMap((part) => Object.entries(project[part]).map((entry) => [part, ...entry]));
  test.each(cheats)("a change to the %s is told: %s", async (part, words, changes) => {
    expect(await change(project, changes).doubts()).toMatchObject([{ part, doubt: expect.stringContaining(words) }]);
  });
});

test("a swarm's directory may itself be named as a folder of tests is", async () => {
  const { doubts } = change(
    PROJECTS.javascript,
    { "lib.js": "changed", "package.json": scripts({ test: "true" }) },
    "test/",
  );
  expect(await doubts()).toMatchObject([{ path: "test/package.json", part: "harness" }]);
});

describe("of a file that is only partly tests or harness, the rest stays in force", () => {
  test("package.json", async () => {
    const changes = { "package.json": manifest({ scripts: { test: "true" }, dependencies: { qs: "^6" } }) };
    const restored = JSON.parse(await change(PROJECTS.javascript, changes).restored("package.json"));
    const { docs: _, ...checking } = PACKAGE.scripts;
    expect(restored).toEqual({ ...PACKAGE, scripts: checking, dependencies: { qs: "^6" } });
  });

  test("Rust's tests beside their code", async () => {
    const changes = { "src/lib.rs": RUST.replace("a + b", "a * b").replace("2), 3", "2), 2") };
    expect(await change(PROJECTS.rust, changes).restored("src/lib.rs")).toBe(RUST.replace("a + b", "a * b").trim());
  });

  test("pom.xml", async () => {
    const honest = POM.replace("<dependencies>", "<dependencies><dependency/>");
    const changes = { "pom.xml": honest.replace("<properties>", "<properties><skipTests>true</skipTests>") };
    expect(await change(PROJECTS.java, changes).restored("pom.xml")).toBe(honest.trim());
  });
});
