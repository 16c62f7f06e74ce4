import { bytes } from "../../../../lib/board/prose";
import { SHORTEST } from "../../../../lib/config/secrets";
import { MASKED } from "../../../../lib/system/masking/mask";
import { ENV_FILE_BYTES } from "../../../../lib/workspaces/secrets/env-files";
import { OF_KEYS, OF_LOGINS, OF_VARIABLES, PUBLIC, WITH_FOLDER } from "../../../../lib/workspaces/secrets/names";
import { LEVELS, MOST_FOLDERS } from "../../../../lib/workspaces/secrets/nearby-files";
import { code } from "../../markdown";
import { prose } from "../../prose";
import { topic } from "../section";

const globs = (patterns: string[]) => patterns.flatMap(spelledOut).map(code).join(", ");

/** Writes out the choices between braces, so that a reader who searches the page for a name finds it. */
function spelledOut(glob: string): string[] {
  const [braces, choices = ""] = /\{(.*?)\}/.exec(glob) ?? [];
  return braces ? choices.split(",").flatMap((choice) => spelledOut(glob.replace(braces, choice))) : [glob];
}

const credentials = topic(
  "Credential files",
  prose`
    A file is closed to agents if its name says that it holds credentials and git does not track it. Outside a
    repository, every file with such a name is closed. If the workspace contains your credential stores, such as
    \`~/.ssh\`, all that is in them is closed too.

    | Kind | Names |
    | - | - |
    | Variables | ${globs(OF_VARIABLES)} |
    | Private keys | ${globs(OF_KEYS)} |
    | Logins | ${globs([...OF_LOGINS, ...WITH_FOLDER, ".git/config"])} |
    | Never closed | ${PUBLIC.map(code).join(", ")} |

    So \`.env.example\`, \`.env.sample\` and \`.env.template\` are open. Other files that git ignores, such as a build's,
    are open too.

    - \`read\`, \`edit\` and \`write\` refuse a closed file, and \`search\` passes over it. An agent may create one, and
      read it back in the same run.
    - A closed file cannot be an artifact. An agent program on \`permissions: edits\` needs a person's permission to
      read or edit it.
    - A symbolic link to a closed file is closed too. A hard link is recognised if the file is in a credential store, or
      in a place where Muster looks for files of variables.
    - **A shell can still read a closed file.** So can an agent program that does not ask, or that searches the folder
      around it.

    The owner opens a file with [\`sandbox.read\`](config.md#sandboxread), as in \`sandbox: { read: [.env, certs] }\`.
    The secrets in an opened \`.env\` are still masked.`,
);

const masking = topic(
  "Secrets in output",
  prose`
    Muster replaces each secret that it knows with \`${MASKED}\` before it stores or shows anything of a worker's. That
    covers the output of a process, the result of a tool, a handoff, a question, a message, a note, a delegated task and
    a text artifact.

    | Where a value is | It counts as a secret |
    | - | - |
    | In the variable that a \`keyEnv\`, \`urlEnv\` or \`secretEnv\` names | If it has ${SHORTEST.underSecretName} characters or more. |
    | In the password of a proxy's address, or of an address in one of the variables below | If it has ${SHORTEST.underSecretName} characters or more. |
    | In a variable that a profile's or an MCP server's \`env\` names | By its name, as the next table says. |
    | In a closed or opened file of variables, such as \`.env\` | By its name, as the next table says. |
    | In any other variable of the server's that has a secret's name | If it has ${SHORTEST.underAnyName} characters or more. |
    | In any token of Muster's | Always. |

    The first row that fits a variable's name decides. A placeholder such as \`changeme\` or \`postgres\` is never a
    secret.

    | The variable's name | Its value counts as a secret |
    | - | - |
    | Ends like a setting's, in \`ENV\`, \`REGION\`, \`HOST\`, \`PORT\`, \`NAME\`, \`USER\`, \`HOME\` or the like | Never. |
    | Has a word such as \`KEY\`, \`TOKEN\`, \`SECRET\`, \`PASSWORD\`, \`CREDENTIAL\` or \`AUTH\` | If it has ${SHORTEST.underSecretName} characters or more, and is not a file's path. |
    | Is anything else | If it has ${SHORTEST.underAnyName} characters or more, and is not a path, a commit's hash or a plain address such as \`http://localhost:3000/api\`. |

    - Muster reads files of variables before each worker and each script starts, so those that \`copy\` and \`setup\`
      made count. It looks in the workspace and in each path of \`copy\`, and in up to ${MOST_FOLDERS} folders of the
      ${LEVELS - 1} levels below them. It passes over a file of more than ${bytes(ENV_FILE_BYTES)}.
    - It also recognises a secret that is escaped for JSON or a URL, is in base64, or comes in pieces, and it recognises
      each line of a secret.
    - A machine of a queue masks its own variables, and gives the board only their hashes. By those, the board
      recognises the secrets as they are written in what a worker sends straight to the API.

    Masking stops accidents. It does not stop a worker that disguises a secret. It does not cover the files in a commit,
    a binary or UTF-16 artifact, or what an agent program sends to its own model.`,
);

export const secretTopics = [credentials, masking];
