import { expect, test } from "vitest";
import { boardOnGitHub } from "./support";

// It makes thousands of requests, which on a busy machine take longer than the usual limit for a test that hangs.
test("20 quiet pull requests cost under a tenth of the hourly limit, with ETags and without", async () => {
  const board = await boardOnGitHub();
  const { github, pass } = board;
  const { traffic } = github;
  const finish = (_, index) => board.finish([{ key: "a", run: `touch a${index}` }]);
  for (const swarm of await Promise.all(Array.from({ length: 20 }, finish))) await board.open(swarm);

  for (const etags of [false, true]) {
    traffic.etags = etags;
    traffic.requests.length = 0;
    await pass(3600);
    const looks = traffic.requests.filter(({ route }) => /\/pulls\/\d+$/.test(route));
    expect(traffic.charged()).toBeLessThan(500);
    expect(new Set(looks.map(({ route }) => route)).size).toBe(20);
    expect(new Set(traffic.requests.map(({ status }) => status))).toEqual(new Set(etags ? [200, 304] : [200]));
  }
}, 600_000);
