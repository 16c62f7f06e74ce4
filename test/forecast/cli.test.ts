import { expect, test } from "vitest";
import { newUser } from "../support/server";

const PLAN = `# Nightly build
phases:
  - cards:
      - { key: a, run: touch ran, estimate: 10 } # the quick one
      - { key: b, run: touch ran, estimate: 100 }
  - name: Later
    Barrier: true
    cards:
      - { key: c, run: touch ran, estimate: 100, after: a }
`;

test("`muster plan` forecasts a file and runs nothing, and --apply edits it in place", async () => {
  const user = newUser();
  user.write("plan.yaml", PLAN);
  const { stdout } = await user.muster(["plan", "plan.yaml"]).ended;
  expect(stdout).toMatch(/About 3m 20s for 3 cards[\s\S]*Save 1m 30s[\s\S]*muster plan plan.yaml --apply 1/);
  const applied = await user.muster(["plan", "plan.yaml", "--apply", "1", "--json"]).ended;
  expect(JSON.parse(applied.stdout)).toMatchObject({
    seconds: 110,
    lowerBoundSeconds: 110,
    criticalPath: ["a", "c"],
    advice: [],
  });
  expect(user.read("plan.yaml")).toBe(PLAN.replace("Barrier: true", "Barrier: false"));
  expect((await user.muster(["list", "--json"]).ended).stdout).not.toContain("touch ran");
});

test("`muster plan` exits 2 on a faulty plan, with the line", async () => {
  const user = newUser();
  const { code, stderr } = await user.muster(["plan", user.write("plan.yaml", PLAN.replace("after: a", "after: z"))])
    .ended;
  expect([code, stderr]).toEqual([2, expect.stringContaining("plan.yaml:9")]);
});

test("advice on workers keeps the comment beside them, and leaves the file alone when --workers set the limit", async () => {
  const user = newUser();
  const plan = `workers: 2 # the laptop\ncards:\n${"  - { run: ls }\n".repeat(4)}`;
  user.write("plan.yaml", plan);
  const { code, stderr } = await user.muster(["plan", "plan.yaml", "--workers", "1", "--apply", "1"]).ended;
  expect([code, stderr, user.read("plan.yaml")]).toEqual([2, expect.stringContaining("Raise --workers to 4"), plan]);
  await user.muster(["plan", "plan.yaml", "--apply", "1"]).ended;
  expect(user.read("plan.yaml")).toBe(plan.replace("2", "4"));
});
