import { Octokit } from "@octokit/core";
import { expect, onTestFinished, test } from "vitest";
import { OWNER, READ_ONLY_TOKEN, STRANGER, startGitHub, TRIAGER, tokenOf, WRITER } from "../support/github";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";

test("the tests' GitHub does what the emulator leaves out", async () => {
  const github = await startGitHub();
  onTestFinished(() => github.stop());
  const project = repositoryIn(tempDir());
  github.origin.adopt(project.dir);
  const clientOf = (auth) => new Octokit({ auth, baseUrl: github.url });
  const octokit = clientOf(tokenOf(OWNER));
  const ask = (route, input = {}, client = octokit) =>
    client.request(route.replace(" ", " /repos/olivia/shop/"), input);
  const get = async (path) => (await ask(`GET ${path}`)).data;

  await expect(ask("GET issues", {}, clientOf("wrong"))).rejects.toMatchObject({ status: 401 });
  await expect(ask("POST issues", { title: "a" }, clientOf(READ_ONLY_TOKEN))).rejects.toMatchObject({ status: 403 });
  const permissions = [WRITER, TRIAGER, STRANGER].map((login) => get(`collaborators/${login}/permission`));
  expect((await Promise.all(permissions)).map(({ permission }) => permission)).toEqual(["write", "read", "read"]);

  for (const title of ["a", "b", "c"]) await github.openIssue({ title, labels: ["go"] });
  github.block(2, 1);
  github.contain(3, 2);
  await github.edit(1, { title: "A", body: "new" }, STRANGER);
  expect(await get("issues/2/dependencies/blocked_by")).toMatchObject([
    { html_url: `${github.url}/olivia/shop/issues/1` },
  ]);
  expect(await get("issues/3")).toMatchObject({ sub_issues_summary: { total: 1 } });
  expect((await get("issues/1/events")).map(({ event }) => event)).toEqual(
    expect.arrayContaining(["labeled", "renamed"]),
  );
  const edits = "query($number: Int!) { repository { issue(number: $number) { userContentEdits(first: 9) } } }";
  expect((await octokit.graphql(edits, { number: 1 })).repository.issue.userContentEdits.nodes).toMatchObject([
    { editor: { login: STRANGER } },
    { editor: { login: OWNER } },
  ]);

  project.commit({ "a.txt": "a\n" });
  project.git("push", "origin", "HEAD:refs/heads/muster/work");
  const opening = { title: "Work", head: "muster/work", base: "main" };
  const { number, node_id } = (await ask("POST pulls", opening)).data;
  await expect(ask("POST pulls", opening)).rejects.toMatchObject({ status: 422 });
  expect((await get("issues")).filter(({ pull_request }) => pull_request)).toHaveLength(1);
  expect((await ask(`PATCH pulls/${number}`, { draft: true })).data.draft).toBe(false);
  await octokit.graphql("mutation($id: ID!) { convertPullRequestToDraft }", { id: node_id });
  expect((await github.pull(number)).draft).toBe(true);
  await octokit.graphql("mutation($id: ID!) { markPullRequestReadyForReview }", { id: node_id });

  const { etag } = (await ask(`GET pulls/${number}`)).headers;
  const again = () => ask(`GET pulls/${number}`, { headers: { "if-none-match": etag } });
  const charged = github.traffic.charged();
  await expect(again()).rejects.toMatchObject({ status: 304 });
  expect(github.traffic.charged()).toBe(charged);
  const sha = await github.push(number, { "b.txt": "b\n" });
  expect((await again()).data.head.sha).toBe(sha);

  await github.failCheck(number, "test", "It broke.");
  await github.status(number, "lint", "error");
  const [run] = (await get(`commits/${sha}/check-runs`)).check_runs;
  expect([run.conclusion, await get(`actions/jobs/${run.id}/logs`)]).toEqual(["failure", "It broke."]);
  expect(await get(`commits/${sha}/status`)).toMatchObject({ state: "failure", statuses: [{ context: "lint" }] });

  const { id } = await github.commentOnLine(number, { path: "a.txt", line: 1, body: "Why?" });
  github.traffic.loseAnswer(/^POST/);
  await expect(ask(`POST pulls/${number}/comments`, { body: "So.", in_reply_to: id })).rejects.toThrow();
  expect(await github.lineComments(number)).toMatchObject([
    { original_line: 1, original_commit_id: sha },
    { body: "So.", in_reply_to_id: id, user: { login: OWNER } },
  ]);

  github.traffic.limit();
  await expect(get("issues")).rejects.toMatchObject({ response: { headers: { "x-ratelimit-remaining": "0" } } });
  github.traffic.fail("cut");
  await expect(get("issues")).rejects.toMatchObject({ status: 500 });
  github.traffic.recover();
  await github.merge(number);
  expect([(await get(`pulls/${number}`)).merged, github.origin.read("main", "b.txt")]).toEqual([true, "b"]);
});
