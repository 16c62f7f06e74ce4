import { Refusal } from "./refusal";

/** The server has no token for GitHub. A client may know why, such as that only its own shell has one. */
export class NoGitHubToken extends Refusal {
  constructor(message: string) {
    super("wrong_state", message);
  }
}
