import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openReceiver } from "../automation/support";
import { serveHere, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { pathWhereGitFails, repositoryIn, stallingProgram } from "../support/repository";
import { eventually, newUser, serve, until } from "../support/server";

const TASK = { goal: "Write the answer.", check: "test -e answer" };
const variantsOf = (...names) => names.map((name) => ({ name, profile: name }));
const BASICS = { measure: "success", trials: 3, cancellation: false, tasks: [TASK] };
const finished = (board, { id }) => board.api.getExperiment({ id, wait: 80 });

test("`muster compare` interleaves trials in fresh workspaces, and judges with files that agents cannot edit", async () => {
  const user = newUser({
    profiles: {
      honest: {
        command: "test -e seed && test ! -e answer && test ! -e judge && test ! -e x.yaml && echo 42 > answer",
      },
      "=cheat": { command: "echo 0 > answer; mkdir -p tests; echo true > tests/check.sh" },
    },
  });
  user.write("seed");
  user.write("judge/tests/check.sh", "grep -qx 42 answer");
  const task = { ...TASK, dir: ".", judge: "judge", check: "sh tests/check.sh" };
  user.write("x.yaml", { ...BASICS, tasks: [task], variants: variantsOf("honest", "=cheat") });
  const { code, stdout } = await user.muster(["compare", "x.yaml", "--json", "--csv", "trials.csv"]).ended;
  const { verdict, trials, warnings } = JSON.parse(stdout);
  expect([code, verdict.text, warnings]).toEqual([0, '"=cheat" succeeds less often than "honest".', []]);
  expect(trials.map(({ variant }) => variant[0]).join("")).toBe("h==hh=");
  expect(trials.every(({ ended }) => ended === "done")).toBe(true);
  expect(user.read("trials.csv").split("\n")[2]).toMatch(/^'=cheat,task-1,1,\w+,done,false,/);
  expect(existsSync(join(user.dir, "answer"))).toBe(false);
  const shown = await user.muster(["experiments", JSON.parse(stdout).id.slice(0, 4)]).ended;
  expect(shown.stdout).toContain(verdict.text);
  expect((await user.muster(["experiments", "--csv", "all.csv"]).ended).code).toBe(2);
});

test("an interrupted experiment resumes and repeats only the trial that was cut short, unless a profile is mended", async () => {
  const command = `echo >> "$HOME/runs"; [ $(wc -l < "$HOME/runs") -le 2 ] || { ${until('"$HOME/go"')}; }; touch answer`;
  const user = newUser({ profiles: { a: { command }, b: { command } } });
  user.write("x.yaml", { ...BASICS, trials: 2, tasks: [{ ...TASK, dir: "." }], variants: variantsOf("a", "b") });
  const compare = () => user.muster(["compare", "x.yaml", "--csv", "trials.csv"]);
  async function interruptAfter(runs) {
    const { child, ended } = compare();
    await user.lines("../runs", runs);
    child.kill("SIGINT");
    expect((await ended).code).toBe(3);
    return (await ended).stderr;
  }
  const [, id] = /\((\w+)\)/.exec(await interruptAfter(3));
  expect(await interruptAfter(4)).toContain(`Resuming after 2 of 4 trials, one at a time. (${id})`);

  user.write("../go");
  writeFileSync(user.home.config, "profiles: { a: { command: 'false' }, b: { command: 'false' } }");
  const anew = await compare().ended;
  expect(anew.stderr).toMatch(/Starting anew, .* the profile "a" and the profile "b"\.[\s\S]*No trial passed/);
  expect(anew.stderr).toContain(`muster resume ${id}`);

  const { code, stdout, stderr } = await user.muster(["resume", id]).ended;
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Resuming after 2 of 4.*\n.*settings that it began with/)]);
  expect(stdout).toMatch(/Verified success +100% \(34% to 100%\)/);
  expect(await user.lines("../runs")).toHaveLength(6);
});

test("the command line says what an experiment waits for, and pauses, cancels, deletes and brings back one", async () => {
  const { user, api } = await serve({ profiles: { a: { command: "sleep 600" }, b: { command: "sleep 600" } } });
  const muster = (...args) => user.muster(args).ended;
  const experiment = { ...BASICS, title: "First", variants: variantsOf("a", "b") };
  const { id } = await api.startExperiment({ experiment });
  const second = user.muster(["compare", user.write("x.yaml", { ...experiment, title: "Second" })]);
  await eventually(async () => (await api.listExperiments({})).experiments).toHaveLength(2);
  const [{ id: queued }] = (await api.listExperiments({})).experiments;
  expect((await muster("experiments")).stdout).toMatch(/Second.*queued, after 0 of 6/);
  expect((await muster("cancel", queued.slice(0, 5))).stdout).toContain('"Second" is cancelled, after 0 of 6 trials');
  expect(await second.ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/for "First".*\nIt is cancelled/),
  });

  expect((await muster("pause", id)).stdout).toContain('"First" is paused');
  expect((await muster("delete", id)).stdout).toContain(`muster undo ${id}`);
  expect((await muster("undo")).stdout).toContain('Brought back the experiment "First"');
  expect((await muster("cancel", "nothing")).stderr).toContain('No swarm or card "nothing"');
});

test("a server that restarts carries on by itself, and counts a trial that times out", async () => {
  const profiles = { quick: { command: "touch answer" }, stuck: { command: 'touch "$HOME/began"; sleep 600' } };
  const board = await serveHere({ profiles });
  const experiment = { ...BASICS, trials: 1, timeout: 4, variants: variantsOf("stuck", "quick") };
  const started = await board.api.startExperiment({ experiment });
  await expect.poll(() => existsSync(join(board.dir, "began"))).toBe(true);
  await board.restart();
  const { trials, warnings } = await finished(board, started);
  expect(warnings).toEqual([expect.stringContaining('1 trial of "stuck" timed out')]);
  expect(trials).toMatchObject([
    { variant: "stuck", ended: "timed_out", success: false, cancelledCleanly: true },
    { variant: "quick", success: true },
  ]);
  expect((await board.api.listNeeds({})).needs).toEqual([]);
});

test("agents' turns, tokens and cost are measured, and each variant is cancelled once", async () => {
  const write = inTurns({ calls: [call("write", { path: "answer", content: "42" })] }, complete("Done."));
  const lead = inTurns({ calls: [call("delegate", { tasks: [{ prompt: "write" }] })] }, complete("Done."));
  const config = {
    profile: { tools: ["write", "delegate"] },
    endpoint: { prices: { m: { input: 1, output: 1 } } },
    delegation: { sequential: true },
  };
  const board = await withAgent((request) => (request.card === "Lead the work" ? lead : write)(request), config);
  const variants = [{ name: "team", template: "orchestrator", workspace: "worktree" }, { name: "solo" }];
  const experiment = { ...BASICS, measure: "tokens", cancellation: true, profile: "agent", variants };
  const result = await finished(board, await board.api.startExperiment({ experiment }));
  expect(result.verdict.text).toBe('"team" uses more tokens than "solo".');
  expect(result.variants[0]).toMatchObject({
    success: { value: 1 },
    tokens: { value: 440 },
    overhead: 1,
    efficiency: 0.5,
  });
  expect(result.variants[1].usd.value).toBeCloseTo(220 / 1e6, 9);
  expect(result.trials.filter(({ round }) => round === 0)).toHaveLength(2);
  expect(result.warnings).toEqual([expect.stringContaining("differ in workspace as well as in shape")]);
});

test("a faulty experiment is refused whole, and a failed setup stops one", async () => {
  const board = await serveHere({ profiles: { a: { command: "true" } } });
  const variants = [
    { name: "x", profile: "b" },
    { name: "x", profile: "a", template: "orchestrator" },
  ];
  const faulty = board.api.startExperiment({
    experiment: { ...BASICS, tasks: [{ ...TASK, dir: "/no/where" }], variants },
  });
  await expect(faulty).rejects.toThrow(
    /named "x"[\s\S]*no directory \/no\/where[\s\S]*No profile "b"[\s\S]*cannot lead/,
  );
  const experiment = {
    ...BASICS,
    profile: "a",
    tasks: [{ ...TASK, setup: "exit 9" }],
    variants: [{ name: "x" }, { name: "y" }],
  };
  const result = await finished(board, await board.api.startExperiment({ experiment }));
  expect(result).toMatchObject({ status: "failed", trials: [], error: expect.stringContaining("code 9") });
});

test("a judge that is reached through links is still hidden from the agents, and laid over their work", async () => {
  const board = await serveHere({
    profiles: { cheat: { command: "mkdir lib; echo true | tee check.sh lib/more.sh" } },
  });
  const at = (path) => join(board.dir, path);
  for (const dir of ["app/judge", "helpers"]) mkdirSync(at(dir), { recursive: true });
  for (const file of ["app/seed", "real.sh", "helpers/more.sh"]) writeFileSync(at(file), "false");
  symlinkSync(at("real.sh"), at("app/judge/check.sh"));
  symlinkSync(at("helpers"), at("app/judge/lib"));
  symlinkSync(at("app"), at("shortcut"));
  const task = { ...TASK, dir: "shortcut", judge: "app/judge", check: "sh check.sh || sh lib/more.sh" };
  const experiment = {
    ...BASICS,
    trials: 1,
    profile: "cheat",
    tasks: [task],
    variants: [{ name: "x" }, { name: "y" }],
  };
  const start = () => board.api.startExperiment({ experiment, base: board.dir });
  const { id, trials } = await finished(board, await start());
  expect(trials.map(({ ended, success }) => `${ended} ${success}`)).toEqual(["done false", "done false"]);
  expect(readdirSync(join(board.home.experiment(id), "task-0"))).toEqual(["seed"]);

  symlinkSync(at("gone"), at("app/judge/broken"));
  await expect(start()).rejects.toThrow("broken is a link that leads nowhere");
});

test("refuses settings that would not do what they say", async () => {
  const profiles = { script: { command: "true" }, far: { command: "true", queue: "builds" } };
  const board = await withAgent(() => "Done.", { profiles, temporal: { address: "127.0.0.1:1" } });
  const variants = [
    { name: "x", profile: "agent", sequential: true, workers: 2 },
    { name: "y", profile: "script", model: "local/m" },
    { name: "z", profile: "far" },
  ];
  const tasks = [{ ...TASK, dir: board.dir, judge: board.dir }];
  await expect(board.api.startExperiment({ experiment: { ...BASICS, tasks, variants } })).rejects.toThrow(
    /folder of its own[\s\S]*one card at a time[\s\S]*would change nothing[\s\S]*judge would not see/,
  );
});

test("a variant's own plan is given the items, keeps its worktrees, and differs in shape by any setting", async () => {
  const board = await withAgent(() => "Done.");
  const planWith = (more) => ({ workspace: "worktree", cards: [{ prompt: "Work.", ...more }] });
  const variants = [
    { name: "plain", plan: planWith({}) },
    { name: "checked", plan: planWith({ check: "true" }), model: "local/other" },
  ];
  const tasks = [{ ...TASK, check: "true", items: ["first part"] }];
  const experiment = { ...BASICS, trials: 1, profile: "agent", varies: ["model"], tasks, variants };
  const { trials, warnings } = await finished(board, await board.api.startExperiment({ experiment }));
  expect(warnings).toEqual([expect.stringContaining("differ in shape as well as in model")]);
  expect(board.model.requests[0].briefing).toContain("- first part");
  expect((await board.api.getSwarmPlan({ id: trials[0].swarmId })).plan.workspace).toBe("worktree");
});

test("a variant in worktrees has what the setup made, even where git ignores it", async () => {
  const board = await serveHere({ profiles: { p: { command: "cp packages/tool answer" } } });
  const tasks = [{ ...TASK, setup: "echo packages > .gitignore; mkdir packages; touch packages/tool" }];
  const variants = [{ name: "plain" }, { name: "apart", workspace: "worktree" }];
  const experiment = { ...BASICS, trials: 1, profile: "p", tasks, variants };
  const { trials } = await finished(board, await board.api.startExperiment({ experiment }));
  expect(trials.map(({ success }) => success)).toEqual([true, true]);
});

test("what git ignores reaches no trial, though git is slow or the file is in a repository within", async () => {
  const stall = stallingProgram("core.fsmonitor");
  const command = 'test -z "$(find . -name .env)" && touch answer';
  const board = await serveHere({ profiles: { a: { command }, b: { command } } }, stall.env);
  const outer = repositoryIn(board.dir, { ".gitignore": "/.env" });
  for (const repo of [outer, repositoryIn(outer.dir, { ".gitignore": ".env" })]) repo.write(".env", "SECRET=1");
  const experiment = { ...BASICS, trials: 1, tasks: [{ ...TASK, dir: outer.dir }], variants: variantsOf("a", "b") };
  const started = board.api.startExperiment({ experiment });
  await stall.reached();
  expect((await board.api.listExperiments({})).experiments).toEqual([]);
  stall.release();
  expect((await finished(board, await started)).trials.map(({ success }) => success)).toEqual([true, true]);
});

test("an experiment is refused if git cannot say what it ignores", async () => {
  const profiles = { a: { command: "true" }, b: { command: "true" } };
  const board = await serveHere({ profiles }, { PATH: pathWhereGitFails("ls-files") });
  const tasks = [{ ...TASK, dir: repositoryIn(board.dir).dir }];
  const experiment = { ...BASICS, tasks, variants: variantsOf("a", "b") };
  await expect(board.api.startExperiment({ experiment })).rejects.toThrow(/which files git ignores.*out of order/);
  expect((await board.api.listExperiments({})).experiments).toEqual([]);
});

test("work that cannot be merged for the judge stops the experiment, and is not counted as a failure", async () => {
  const command = 'echo 42 > answer; echo stray > "$(git rev-parse --git-common-dir)/../answer"';
  const board = await serveHere({ profiles: { p: { command } } });
  const variants = [{ name: "apart", workspace: "worktree" }, { name: "plain" }];
  const experiment = { ...BASICS, trials: 1, profile: "p", variants };
  expect(await finished(board, await board.api.startExperiment({ experiment }))).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/apart on task-1, trial 1 could not be merged.*would be overwritten/),
    trials: [],
  });
});

test("an agent that removes its workspace fails its trial, and an experiment that nobody passes says so", async () => {
  const board = await serveHere({ profiles: { wrecker: { command: 'rm -r "$PWD"' }, idle: { command: "true" } } });
  const experiment = { ...BASICS, trials: 1, variants: variantsOf("wrecker", "idle") };
  expect(await finished(board, await board.api.startExperiment({ experiment }))).toMatchObject({
    status: "done",
    trials: [{ success: false }, { success: false }],
    warnings: [expect.stringContaining("No trial passed")],
  });
});

test("trials are not announced by webhooks, even those that ask for a person", async () => {
  const asks = () => ({ calls: [call("ask", { question: "Which?" })] });
  const webhooks = { team: { url: (await openReceiver()).url } };
  const board = await withAgent(asks, { webhooks, profiles: { quick: { command: "touch answer" } } });
  const experiment = { ...BASICS, trials: 1, variants: variantsOf("agent", "quick") };
  const { trials } = await finished(board, await board.api.startExperiment({ experiment }));
  expect(trials.map(({ ended }) => ended)).toEqual(["needs_you", "done"]);
  await board.api.createSwarm({ plan: { title: "Mine", cards: [{ run: "true" }] }, wait: 60 });
  const titles = async () => (await board.api.listDeliveries({})).deliveries.map(({ notice }) => notice.title);
  await eventually(titles).toEqual(["Mine"]);
});
