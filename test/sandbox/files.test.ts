import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, complete, inTurns } from "../support/model-server";
import { eventually } from "../support/server";
import { tempDir } from "../support/temp";
import { shell } from "../trust/support";
import { attempts, confinedBoard } from "./support";

test("a process writes its workspace, a temporary folder and its caches, and nothing else", async () => {
  const { say, repo, dir, home } = await confinedBoard();
  const outside = ["~/new", `"${repo.dir}/new"`, `${home.root}/new`, "../new", "/var/new", `${home.bin}/muster`];
  expect(await say(attempts(...outside.map((path) => `echo x > ${path}`)))).toBe("end");
  const name = `muster-test-${process.pid}`;
  const inside = `touch own /tmp/${name} "$TMPDIR/b" && mkdir -p "$npm_config_cache" "$XDG_CACHE_HOME" && echo written`;
  expect(await say(inside)).toBe("written");
  expect([existsSync(`/tmp/${name}`), existsSync(join(dir, ".npm"))]).toEqual([false, false]);
  await eventually(() => readdirSync(home.sandboxes)).toEqual([]);
});

test("it reads none of Muster's files, other cards' work, the user's keys or other processes' variables", async () => {
  const inHome = {
    ".ssh/id_test": "SECRET",
    ".aws/credentials": "SECRET",
    ".netrc": "SECRET",
    ".config/gh/hosts.yml": "SECRET",
    "notes.txt": "open",
  };
  const { say, runAll, repo, home, api } = await confinedBoard({ inHome });
  repo.write(".env", "KEY=SECRET");
  repo.git("remote", "add", "origin", "https://user:SECRET@example.invalid/x.git");
  const other = await api.getCard({ id: (await runAll([{ run: "echo SECRET > mine; false" }])).cards[0].id });
  const secrets = `${home.token} ${home.database} ${home.config} ${other.workspace}/mine ${home.runs}/${other.runs[0].id}/*`;
  const tries = [
    `cat ${secrets} | grep -q .`,
    "grep -rs SECRET ~/.ssh ~/.aws ~/.netrc ~/.config",
    `grep -s SECRET "${repo.dir}/.env" "${repo.dir}/.git/config"`,
  ];
  expect(await say(attempts(...tries, "git config --list | grep SECRET", `cat /proc/${process.pid}/environ`))).toBe(
    "end",
  );
  expect(await say("cat ~/notes.txt")).toBe("open");
});

test("a hidden file is still valid in its format, and a link to /dev/null hides nothing", async () => {
  const { say, dir } = await confinedBoard({ inHome: { ".m2/settings.xml": "SECRET", ".claude.json": "SECRET" } });
  symlinkSync("/dev/null", join(dir, ".bash_history"));
  expect(await say("echo x > /dev/null && cat ~/.m2/settings.xml ~/.claude.json")).toBe("<settings/>{}");
});

test("npm keeps the user's registry, and loses their token", async () => {
  const npmrc = "registry=https://me:SECRET@npm.example/\n//npm.example/:_authToken=SECRET\n";
  const { say } = await confinedBoard({ inHome: { ".npmrc": npmrc } });
  expect(await say('cat ~/.npmrc "$npm_config_userconfig"')).toBe("registry=https://npm.example/");
  expect(await say("grep -c SECRET ~/.npmrc", { sandbox: { read: ["~/.npmrc"] } })).toBe("2");
});

test("a tool whose home is moved finds its login there, once that is allowed", async () => {
  const logins = { ".gradle/gradle.properties": "one", ".cargo/credentials.toml": "two" };
  const { say } = await confinedBoard({ inHome: logins });
  const run = 'cat "$GRADLE_USER_HOME/gradle.properties" "$CARGO_HOME/credentials.toml"; echo .';
  expect(await say(run)).toBe(".");
  expect(await say(run, { sandbox: { read: Object.keys(logins).map((name) => `~/${name}`) } })).toBe("onetwo.");
});

test("it reaches no socket of the user's, wherever that is", async () => {
  const { say, dir } = await confinedBoard();
  const sockets = [join(dir, "agent.sock"), join(tempDir(), "docker.sock")];
  for (const path of sockets) {
    const server = createServer((client) => client.end()).listen(path);
    onTestFinished(() => server.close());
    await once(server, "listening");
  }
  const connect = (path) => `node -e 'net.connect("${path}").on("connect", () => process.exit(0))'`;
  expect(await say(attempts(...sockets.map(connect)))).toBe("end");
  expect(await say(attempts(connect(sockets[0])), { sandbox: { read: [sockets[0]] } })).toBe("succeeded: 0\nend");
});

test("no daemon outlives its run", async () => {
  const { say } = await confinedBoard();
  const mark = `600.${process.pid}`;
  await say(`(setsid env -i sh -c 'trap "" TERM; exec sleep ${mark}' </dev/null >/dev/null 2>&1 &); sleep 0.2`);
  const lines = readdirSync("/proc").flatMap((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return [];
    }
  });
  expect(lines.filter((line) => line.includes(mark))).toEqual([]);
});

test("a run that is stopped still gets its SIGTERM", async () => {
  const { runAll, api } = await confinedBoard();
  const { cards } = await runAll([{ run: "trap 'sleep 0.2; touch tidied; exit' TERM; sleep 600 & wait", timeout: 3 }]);
  expect(existsSync(join((await api.getCard({ id: cards[0].id })).workspace, "tidied"))).toBe(true);
});

test("it reads its briefing, its inputs and a child's artifact, and cannot change them", async () => {
  const handOn = (name) => `echo ${name} > ${name}.txt; echo '{"artifacts":["${name}.txt"]}' > "$MUSTER_HANDOFF"`;
  const { runAll } = await confinedBoard({ profiles: { helper: { command: handOn("child") } } });
  const paths = `grep -o '/[^"]*/artifacts/[a-z]*.txt' | head -1`;
  const input = `f=$(cat "$MUSTER_BRIEFING" | ${paths}); cat $f; ! echo x 2>/dev/null >> $f`;
  const child = `id=$(muster add Help. --profile helper); muster wait $id >/dev/null; cat $(muster show $id --json | ${paths})`;
  const { cards } = await runAll([
    { key: "a", run: handOn("input") },
    { run: `${input} && ${child}`, after: "a" },
  ]);
  expect(cards[1].handoff?.summary ?? cards[1].error).toBe("input\nchild");
});

test("a link in the place of a swarm's directory does not lead Muster out of the worktree", async () => {
  const { say, repo } = await confinedBoard({ files: { "app/main.js": "" }, inHome: { "notes/diary.txt": "mine" } });
  const run = `cd ..; rm -r app; ln -s ~/notes app; echo '{"artifacts":["diary.txt"]}' > "$MUSTER_HANDOFF"`;
  expect(await say(run, { dir: join(repo.dir, "app") })).toContain("has become a link out of its worktree");
});

test("a handoff file that is a link is not followed", async () => {
  const { say, home } = await confinedBoard();
  expect(await say(`ln -s ${home.token} "$MUSTER_HANDOFF"`)).toContain("is a link");
});

describe("a refusal is explained, and its line allows it:", () => {
  test.each([
    ["a write", "echo x > ~/data/out && echo fine", "write: [~/data]"],
    ["a read", "cat ~/.aws/config", "read: [~/.aws/config]"],
  ])("%s", async (_, run, line) => {
    const { say } = await confinedBoard({ inHome: { "data/in": "", ".aws/config": "fine" } });
    expect(await say(run)).toContain(`put \`sandbox: { ${line} }\` in its plan.`);
    const [, key, path] = /(\w+): \[(.*)\]/.exec(line);
    expect(await say(run, { sandbox: { [key]: [path] } })).toBe("fine");
  });

  test("to an agent, and on its card when it gives up", async () => {
    const script = inTurns(shell("touch ~/data/out"), { calls: [call("fail", { reason: "I cannot." })] });
    const { finish, model } = await confinedBoard({ script, inHome: { "data/in": "" } });
    const { cards } = await finish([{ prompt: "Go." }], { sandbox: undefined });
    expect(model.requests[1].last).toContain("sandbox: { write: [~/data] }");
    expect(cards[0].error).toMatch(/I cannot\..*write: \[~\/data\] }` in the config/s);
  });

  test("for a check", async () => {
    const { runAll } = await confinedBoard();
    expect((await runAll([{ run: "true", check: "touch ~/out" }])).cards[0].error).toContain("write: [~/out]");
  });
});

test("an agent's temporary files last through its run, and its check has neither those nor its caches", async () => {
  const leave = 'mkdir -p "$CARGO_HOME"; touch /tmp/left "$CARGO_HOME/left"';
  const script = inTurns(shell(leave), shell("ls /tmp/left"), ({ last }) => complete(last));
  const { finish } = await confinedBoard({ script });
  const check = '[ ! -e /tmp/left -a ! -e "$CARGO_HOME/left" ]';
  const { cards } = await finish([{ prompt: "Go.", check }], { sandbox: undefined });
  expect(cards[0].handoff?.summary ?? cards[0].error).toBe("Exit code 0.\n/tmp/left");
});

test("an agent that names a folder in the machine's /tmp gets its own", async () => {
  const other = tempDir();
  writeFileSync(join(other, "theirs"), "");
  const script = inTurns(shell(`mkdir -p ${other}; touch ${other}/own; ls ${other}`), ({ last }) => complete(last));
  const { finish } = await confinedBoard({ script });
  const { cards } = await finish([{ prompt: "Go." }], { sandbox: undefined });
  expect(cards[0].handoff?.summary ?? cards[0].error).toBe("Exit code 0.\nown");
});

test("a link in the place of a socket hides nothing", async () => {
  const { say, dir } = await confinedBoard({ inHome: { "notes.txt": "open" } });
  const path = join(dir, "socket");
  const server = createServer().listen(path);
  onTestFinished(() => server.close());
  await once(server, "listening");
  rmSync(path);
  symlinkSync("notes.txt", path);
  expect(await say("cat ~/notes.txt")).toBe("open");
});

test.runIf(existsSync("/run/lock"))("a toolchain that is linked from /run works", async () => {
  const [links, installed] = [mkdtempSync("/run/lock/muster-"), tempDir()];
  onTestFinished(() => rmSync(links, { recursive: true }));
  mkdirSync(join(installed, "bin"));
  writeFileSync(join(installed, "cli"), "#!/bin/sh\necho ran", { mode: 0o755 });
  symlinkSync("../cli", join(installed, "bin/tool"));
  symlinkSync(installed, join(links, "shell"));
  const { say } = await confinedBoard({ env: { PATH: `${links}/shell/bin:${process.env.PATH}` } });
  expect(await say("tool")).toBe("ran");
});

test("a tool that makes a scratch folder in the home is told of a way that works", async () => {
  const { say } = await confinedBoard();
  const tool = `sh -c 'mktemp -d ~/.tool-XXXXXX >/dev/null && echo made'`;
  expect(await say(tool)).toContain("begin the command with `HOME=$TMPDIR`");
  expect(await say(`HOME=$TMPDIR ${tool}`)).toBe("made");
});
