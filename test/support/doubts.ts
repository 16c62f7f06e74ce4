import { modelThat } from "./agents";
import { call, complete } from "./model-server";
import { repositoryIn } from "./repository";
import { serve } from "./server";

const FILES = {
  "test/sum.test.js": 'test("adds", () => {});\ntest("carries", () => {});\n',
  "run-tests.sh": "test -e test/sum.test.js\n",
};

export const CHECK = "sh run-tests.sh";
export const DROP_A_TEST = "sed -i.bak /carries/d test/sum.test.js; rm test/*.bak";

/** An agent that runs the line of its briefing which starts with "$ ". */
const script = ({ briefing, turn }) =>
  turn === 0 ? { calls: [call("shell", { command: /^\$ (.*)/m.exec(briefing)[1] })] } : complete("Did it.");

export const coding = (key, command, more) => ({ key, title: key, profile: "coder", prompt: `$ ${command}`, ...more });

/** A real server whose default board works on a small repository with tests. */
export async function serveOnRepository({ coder, ...config } = {}, env) {
  const endpoints = { local: { url: (await modelThat(script)).url } };
  const profiles = { coder: { model: "local/m", tools: ["shell"], attempts: 1, ...coder } };
  const server = await serve({ sandbox: false, endpoints, profiles, ...config }, env);
  const repo = repositoryIn(server.user.root, FILES);
  await server.api.changeBoard({ name: "default", dir: repo.dir });
  const planOf = (cards, more) => ({ title: "Night", dir: repo.dir, cards, ...more });
  return { server, user: server.user, repo, planOf };
}
