import { NoGitHubToken } from "../board/no-github-token";
import { Refusal } from "../board/refusal";

/** For `catch`. A server looks for the token in its own environment, which need not be this shell's. */
export function explainToken(error: unknown): never {
  const variable = ["GH_TOKEN", "GITHUB_TOKEN"].find((name) => process.env[name]?.trim());
  if (!(variable && error instanceof NoGitHubToken)) throw error;
  const cause = `${variable} is set in this shell, but the server that is running was started without it.`;
  throw new Refusal(error.code, `${cause} Start \`muster serve\` again from here, or run \`gh auth login\`.`);
}
