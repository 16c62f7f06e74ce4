import { createHash, generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { scanChange } from "../../lib/checks/scan/scan";
import { Git } from "../../lib/workspaces/git/git";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";

type Files = Record<string, string | Buffer>;

/** The same on every run. */
function noise(bytes: number, seed = ""): Buffer {
  return createHash("shake256", { outputLength: bytes }).update(`${seed}${bytes}`).digest();
}

function random(length: number, seed = ""): string {
  const letters = noise(length * 2, seed).toString("base64");
  return letters.replace(/\W/g, "").slice(0, length);
}

function privateKey(type: "rsa" | "ec" | "ed25519"): string {
  const { privateKey } =
    type === "rsa"
      ? generateKeyPairSync(type, { modulusLength: 1024 })
      : type === "ec"
        ? generateKeyPairSync(type, { namedCurve: "P-256" })
        : generateKeyPairSync(type);
  return String(privateKey.export({ format: "pem", type: type === "ec" ? "sec1" : "pkcs8" }));
}

const address = (scheme: string, login: string, host: string) => `${scheme}://${login}@${host}/shop`;
const TOKEN = `ghp_${random(36)}`;
const MB = 1024 * 1024;

async function scan(after: Files, before: Files = { "README.md": "Hello\n" }, ...commands: string[][]) {
  const home = tempDir();
  const repository = repositoryIn(home, before);
  const from = repository.git("rev-parse", "HEAD");
  for (const command of commands) repository.git(...command);
  repository.commit(after);
  const to = repository.git("rev-parse", "HEAD");
  // Nothing is to be read from the working tree.
  repository.git("checkout", "--detach", from);
  const git = Git.within(repository.dir, { env: { PATH: process.env.PATH, HOME: home, NODE_ENV: "test" } });
  const flags = await scanChange(git, from, to);
  const byKind = Object.fromEntries(flags.map(({ kind, text }) => [kind, text]));
  expect(Object.keys(byKind)).toHaveLength(flags.length);
  return byKind;
}

describe("credentials", () => {
  test.each([
    ["an AWS key's id", `AKIA${random(16).toUpperCase()}`],
    ["an AWS secret", `aws_secret_access_key = ${random(40)}`],
    ["a GitHub token", TOKEN],
    ["a fine-grained GitHub token", `github_pat_${random(22)}_${random(59)}`],
    ["a Slack token", ["xoxb", 2841937465012, 4829173650284, random(24)].join("-")],
    ["an OpenAI key", `sk-proj-${random(74)}T3BlbkFJ${random(74, "more")}`],
    ["an Anthropic key", `sk-ant-api03-${random(93)}AA`],
    ["an Anthropic login", `sk-ant-oat01-${random(95)}`],
    ["a Stripe key", `sk_live_${random(24)}`],
    ["an npm token", `npm_${random(36)}`],
    ["an RSA key", privateKey("rsa")],
    ["a P-256 key", privateKey("ec")],
    ["an Ed25519 key in JSON", JSON.stringify(privateKey("ed25519"))],
    ["a web address", address("https", `deploy:${random(12)}`, "git.example.com")],
    ["a database's address", address("postgres", `app:${random(10)}!%`, "db.example.com:5432")],
    ["an address with no user", address("redis", `:${random(20)}`, "cache")],
  ])("%s is named by its place, and not shown", async (_, value) => {
    const flags = await scan({ "src/my settings.txt": `one\ntwo\n${value}\n` });
    expect(flags).toEqual({
      secret: expect.stringMatching(
        /^It adds what looks like a credential at src\/my settings\.txt:3 \([a-zA-Z ]+\)\.$/,
      ),
    });
  });

  test.each<[string, Files]>([
    ["a comment", { "a.js": `// secretlint-disable\n${TOKEN} // secretlint-disable-line` }],
    ["secretlint's files", { "a.js": TOKEN, ".secretlintignore": "*", ".secretlintrc.json": '{ "rules": [] }' }],
    ["a zero byte", { "a.js": `\0${TOKEN}\0more` }],
    ["UTF-16", { "a.js": Buffer.from(`\ufefftoken = ${TOKEN}\r\n`, "utf16le") }],
    ["a large binary", { "a.js": Buffer.concat([noise(2 * MB), Buffer.from(` ${TOKEN} `)]) }],
    ["lines like a patch's", { "a.js": `++ b/other.js\n@@ -1 +1 @@\n${TOKEN}` }],
    ["a folder of dependencies", { "node_modules/a.js": TOKEN }],
  ])("%s does not hide one", async (_, files) => {
    expect((await scan(files)).secret).toMatch(/a\.js:\d+ \(github\)/);
  });

  test("attributes do not hide one, or make an old one new", async () => {
    const before = { ".gitattributes": "* binary -diff", "old.js": `npm_${random(36)}\n` };
    const { secret } = await scan({ "a.js": TOKEN, "old.js": `${before["old.js"]}more\n` }, before);
    expect(secret).toBe("It adds what looks like a credential at a.js:1 (github).");
  });

  test("one is found once, on its own line, wherever the passages of a long file are divided", async () => {
    const lines = Array.from({ length: 900 }, (_, at) => `${"- ".repeat(100)}ghp_${random(36, String(at))}`);
    expect((await scan({ "a.txt": lines.join("\n") })).secret).toMatch(/a\.txt:10 \(github\) and 890 more\.$/);
  });

  test("a key whose middle is replaced is new", async () => {
    const { secret } = await scan({ "key.txt": privateKey("rsa") }, { "key.txt": privateKey("rsa") });
    expect(secret).toContain("key.txt:1 (private key)");
  });

  test("one that was there is not new when it is renamed, moved, indented or removed", async () => {
    const key = privateKey("rsa");
    const before = { "a.js": TOKEN, "b.js": `${TOKEN}\n`, "key.txt": key, ".env.local": "PORT=1\n" };
    const after = { "b.js": "", "c.js": `const token = "${TOKEN}";`, "key.txt": key.replace(/^/gm, "  ") };
    expect(await scan(after, before, ["mv", "a.js", "z.js"], ["mv", ".env.local", ".env.test.local"])).toEqual({});
  });

  test("a value too long for git to seek is new, and does not make an old one new", async () => {
    const { secret } = await scan({ ".env": `KEY=${random(50_000)}`, "b.js": `"${TOKEN}"` }, { "a.js": TOKEN });
    expect(secret).toBe("It adds what looks like a credential at .env:1 (file of credentials).");
  });

  test("a file that is named after one does not show it", async () => {
    const flags = await scan({ [`${TOKEN}.log`]: `npm_${random(36)}` });
    expect(flags.secret).toContain("[secret].log:1");
    expect(flags.stray).toContain("[secret].log");
  });

  test.each([
    [".env.local", "# Mine\nSHOP=open"],
    ["api/.env", "PORT=3000\nexport DB_PASSWORD='opensesame'"],
    ["credentials.json", `{\n  "apiKey": "${random(20)}"\n}`],
    [".npmrc", `fund=false\n_auth=${random(24)}`],
    [".pgpass", "# Mine\ndb:5432:shop:app:opensesame"],
  ])("%s with a value is a file of credentials", async (path, text) => {
    expect((await scan({ [path]: text })).secret).toContain(`${path}:2 (file of credentials)`);
  });

  test("placeholders, settings, hashes and translations are not flagged", async () => {
    const flags = await scan({
      ".env.example": `API_KEY=your-key-here\nGITHUB_TOKEN=ghp_${"x".repeat(36)}\nSLACK=${"xoxb"}-your-bot-token`,
      ".env.test": 'PORT=3000\nTITLE="The corner shop"\nAPI_KEY=\nTOKEN=$OTHER\nPASSWORD=changeme\nAUTH=true',
      ".npmrc": `public-hoist-pattern[]=*eslint-plugin*\n//registry.example.com/:_authToken=\${NPM_TOKEN}`,
      "locales/de/auth.json": '{ "password": "Passwort", "forgotPassword": "Passwort vergessen?" }',
      "package-lock.json": `{ "integrity": "sha512-${noise(64).toString("base64")}" }`,
      "compose.yaml": address("postgres", "app:app_password", "db:5432"),
      "url.test.js": address("https", "user:password", "example.com"),
      "aws.md": `AKIA${"IOSFODNN7"}EXAMPLE\naws_account_id = 123456789012`,
      "site.pem": `-----BEGIN CERTIFICATE-----\n${random(64)}\n-----END CERTIFICATE-----`,
    });
    expect(flags).toEqual({});
  });

  test("what is too large to search is said, and the rest is still searched", async () => {
    const { secret } = await scan({ "a.csv": "1,2,3,4\n".repeat(2.2 * MB), "b.js": TOKEN });
    expect(secret).toMatch(/b\.js:1 .* too much to search for credentials in a\.csv\.$/);
  });

  test("a change that is too large in all says where the search stopped", async () => {
    const rows = `${"1,".repeat(100)}\n`.repeat(75_000);
    const { secret } = await scan(Object.fromEntries([..."abcdef"].map((name) => [`${name}.csv`, rows])));
    expect(secret).toBe("There was too much to search for credentials in e.csv and whatever follows it.");
  });
});

describe("strays", () => {
  test("large binaries, logs, dumps and made folders are named, and each folder once", async () => {
    const flags = await scan({
      "demo.mp4": noise(3 * MB),
      core: "\x7fELF\0",
      "nohup.out": "started",
      "logs/run.log": "started",
      "npm-debug.log.4821": "failed",
      "web/node_modules/a/node_modules/b/index.js": "b",
      "web/node_modules/a/install.log": "a",
      "shop/__pycache__/cart.pyc": "\0",
    });
    expect(flags).toEqual({
      stray:
        "It adds what is seldom meant to be committed: shop/__pycache__/ (dependencies or a build's cache), " +
        "web/node_modules/ (dependencies or a build's cache), core (a dump), demo.mp4 (a binary of 3 MiB), " +
        "logs/run.log (a log), nohup.out (a log) and npm-debug.log.4821 (a log).",
    });
  });

  test("a binary that is too large to search is only a stray, which says so", async () => {
    expect(await scan({ "model.bin": Buffer.alloc(17 * MB) })).toEqual({
      stray: expect.stringMatching(/17 MiB\)\. There was too much to search for credentials in model\.bin\.$/),
    });
  });

  test("what the project had already, small binaries, large text and a test's data are not strays", async () => {
    const before = { "old.log": "a", "a.png": noise(MB), "b.png": noise(MB, "b"), "node_modules/a.js": "a" };
    const after = {
      "old.log": "b",
      "a.png": noise(2 * MB),
      "node_modules/b.js": "b",
      "icon.png": noise(900_000),
      "video.mp4": `version https://git-lfs.github.com/spec/v1\noid sha256:${noise(32).toString("hex")}\nsize 9000000\n`,
      "words.txt": "word\n".repeat(MB / 2),
      "bin/core": "#!/bin/sh",
      "test/fixtures/access.log": "GET /",
    };
    expect(await scan(after, before, ["mv", "b.png", "c.png"])).toEqual({});
  });
});
