import type { Config } from "../../board/config";
import { messageOf } from "../../board/refusal";
import { connect } from "../../features/github/connect";
import { type Finding, fine, problem } from "../../features/setup/checks/finding";
import { systemClock } from "../../system/clock";

/** Asks GitHub nothing. Having no token is a problem only for a config that names a GitHub. */
export function checkGitHubToken(config: Config, env: NodeJS.ProcessEnv): Promise<Finding[]> {
  return connect({ config: { current: config }, env, clock: systemClock, signal: new AbortController().signal }).then(
    ({ host }) => [fine(`There is a token for ${host}. It was not tried.`)],
    (error) => (config.github ? [problem(messageOf(error))] : []),
  );
}
