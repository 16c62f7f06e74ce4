import { Refusal } from "./refusal";

/* These are kept apart from the project file's schema, so that the web app's first load need not include the config's schema. */

export const PROJECT_FILE = "muster.yaml";

/** A start that must wait until the owner has trusted the project file of the repository at `root`. */
export class Untrusted extends Refusal {
  constructor(
    readonly root: string,
    message: string,
  ) {
    super("wrong_state", message);
  }
}
