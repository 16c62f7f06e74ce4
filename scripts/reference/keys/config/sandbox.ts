import { figure } from "../../../../lib/board/prose";
import { writtenSandbox } from "../../../../lib/board/sandbox";
import { RANGE as PORTS_EACH } from "../../../../lib/sandbox/ports";
import { MOST_NEAR } from "../../../../lib/workspaces/git/nested/walk";
import { prose } from "../../prose";
import { keySection, topic } from "../section";

const terms = keySection({
  title: "Sandbox terms",
  intro: prose`
    These keys may stand under \`sandbox\` in the config, in a profile, in a plan or on a card. When the sandbox refuses
    something, the card shows the line that would allow it. The system does not report its refusals, so Muster reads
    them from what a program prints.

    \`\`\`yaml
    sandbox: { write: [~/data], read: [~/.npmrc], network: [registry.npmjs.org] }
    \`\`\``,
  prefix: "sandbox.",
  schema: writtenSandbox.options[0],
  keys: {
    write: {
      details: prose`
        A path that is missing is made, as a folder. With \`workspace: dir\`, your \`.git\` is read-only unless you
        allow it with \`write: [.git]\`. From a subdirectory or a linked worktree, give its full path.`,
    },
    read: {
      details: prose`
        Name a hidden file, such as \`~/.npmrc\` for a private registry, or a socket that the process may use. A path is
        relative to the workspace or starts with \`~\`, and a folder covers what is in it. This key also opens a
        [credential file](worker-tools.md#credential-files) to the built-in agent's tools.`,
    },
    network: {
      details: prose`
        A host is written like \`registry.npmjs.org\`, \`"*.example.com"\` or \`localhost:5432\`. \`[]\` allows none.
        For an agent program on its own login, list its provider's hosts.

        With this key, the only way out is a proxy that Muster runs. A program finds it only if it honours
        \`HTTP_PROXY\`, as npm, pip, cargo, go, git and curl do. Loopback is then the sandbox's own, except for Muster's
        port and the ports that you list.

        Without this key, cards share the machine's network. Each process gets ${PORTS_EACH} free ports of its own:
        \`PORT\` is the first, and \`MUSTER_PORTS\` is the range. If your tests insist on one port, \`network: ["*"]\`
        gives each process a network of its own.`,
    },
  },
});

const workings = topic(
  "How the sandbox works",
  prose`
    On Linux the sandbox is bubblewrap, which \`sudo apt-get install bubblewrap\` installs on Debian and Ubuntu.
    If that is missing or does not work, a card that needs it is blocked at once and
    says what to do. On macOS Muster uses \`sandbox-exec\`, which **has not been tried**. Each machine of a queue needs
    its own sandbox.

    | A confined process | What it can reach |
    | - | - |
    | Writes | Its workspace, a \`/tmp\` of its own, and package caches in Muster's home. |
    | Reads | Everything else, except Muster's home, your [credential stores](../../lib/sandbox/credential-stores.ts), \`/run\` and other programs' temporary files. Of the home, it sees its own briefing, inputs and attachments. |
    | Sees | Only its own processes, none of which outlives it. |
    | Connects to | Any host, and none of your socket files, such as Docker's or the SSH agent's. |
    | Uses git | In a repository of its own. Only its card's work reaches yours. |

    A hidden file reads as empty, or as an empty document if it is JSON or XML. A folder in the machine's \`/tmp\` can be
    read if a command, a check, a \`setup\` or a variable names it.

    Outside \`/run\` and \`/tmp\`, a socket is hidden only if it was listening under its full path when the process
    started. An abstract socket, such as X11's, has no file, and only \`network\` keeps it out of reach.

    ### Caches

    Muster sends npm, pnpm, Yarn, pip, uv, cargo, go, Maven, Gradle and others to \`caches/\` in its home, so that your
    own builds read nothing that a worker wrote. Each project has one cache for its workers, and another for the clean
    checkouts that check them. You may delete them at any time.

    - npm gets your \`.npmrc\` without its tokens.
    - Maven's \`settings.xml\` and Gradle's \`gradle.properties\` are hidden whole, so a mirror that they name needs
      \`read\`.
    - Gradle runs without its daemon.
    - A tool that insists on a scratch folder in your home, as nyc 10 does, is refused. Begin its command with
      \`HOME=$TMPDIR\`.

    ### Git in the sandbox

    A confined card's worktree is not in \`git worktree list\`. Its repository borrows your objects, and starts with a
    copy of your refs, your settings for the project and the hooks in \`.git/hooks\`. Muster's own git is confined there
    too. Stashes and other branches go when the worktree does.

    A \`setup\` may change git's settings. Afterwards Muster puts them back and makes them read-only. It keeps only a
    submodule's registration, so the first \`git submodule update --init\` belongs in \`setup\`.

    The \`.env\` files at the top of your checkout are hidden, so \`copy\` those that a card needs.

    A worktree that was made without the sandbox, or by an earlier release, gets such a repository when its card next
    runs confined. It keeps its commits, index, files, stashes and submodules.

    ### Repositories that a worker makes

    Your own git is not confined, and it runs a repository's hooks and the programs that its settings name. Muster
    therefore disarms every git directory in a workspace, including a bare one. It does so when the last confined run
    leaves the workspace, or at the next start after a crash.

    | A file that changed during a run | What becomes of it |
    | - | - |
    | A config | It keeps what it had before, and [settings that run nothing](../../lib/workspaces/git/nested/harmless-settings.ts). |
    | A hook, or a \`.git\` that leads out of the workspace | It is set aside. |
    | The list of an unfinished rebase | It loses its \`exec\` steps. |

    Commits and files stay. The original lies beside the file, under a name such as \`config.disabled-<id>\`, and the
    run's transcript or the log names it. Muster cannot tell your own edits during a run from a worker's, so rename such
    a file back if it was yours. The \`.git\` that the workspace already had is left alone, even with \`write: [.git]\`.

    The run waits while Muster goes through the first ${figure(MOST_NEAR)} folders, which leave out \`node_modules\` and
    the like. The rest follows in the background. Muster knows what a config had before only within those first folders.`,
);

export const sandboxSections = [terms, workings];
