import type { FlagKind } from "../../../../lib/board/flag";
import { FLAG_KINDS, FLAGS } from "../../../../lib/board/flag";
import { bytes, figure } from "../../../../lib/board/prose";
import { MOST_BYTES as MOST_SEARCHED } from "../../../../lib/checks/scan/search";
import { LARGE, TOO_LARGE_TO_SEARCH } from "../../../../lib/checks/scan/strays";
import { MOST_CHARACTERS } from "../../../../lib/runners/script";
import { code, table } from "../../markdown";
import { prose } from "../../prose";
import { topic } from "../section";

const MEANINGS: Record<FlagKind, string> = {
  tests_changed: "The card removed, skipped or rewrote existing tests, or changed how a check runs.",
  no_change:
    "An agent that may write or an external worker, on a card with a check, changed nothing and handed on no data or artifact.",
  secret: "The card adds what looks like a credential, a file such as `.env.local`, or more than can be searched.",
  broken: "The card's check passed when it merged, and fails on the finished branch.",
  flaky: "A check failed, and then passed on the same files.",
  stray: `The card adds a binary of ${bytes(LARGE)} or more, a log, a dump, or a folder of installed packages or of a build's cache.`,
  outdated:
    "A card whose handoff it was given has been followed up since, or its item has left the list after it merged.",
};

const FLAG_TABLE = table(
  ["Kind", "Holds the merge", "Meaning"],
  FLAG_KINDS.map((kind) => [code(kind), FLAGS[kind].holdsMerge ? "Yes" : "No", MEANINGS[kind]]),
);

const running = topic(
  "How a check runs",
  prose`
    A check runs after the worker's processes have ended. It gets a [command worker's](worker-tools.md#command-workers)
    environment without the token, and \`MUSTER_HANDOFF\` is the path of the handoff as JSON. It takes a tool slot. Its
    time counts towards the run's \`timeout\`, but not towards its \`stall\`.

    Checks and \`setup\` run under \`bash\` with \`set -eo pipefail\`, or under \`/bin/sh\` where there is no bash. They
    fail if any line or any part of a pipeline fails, as in CI. Write \`|| true\` after a command that may fail.

    ### The clean checkout

    In a worktree swarm, a check sees the card's commit with \`copy\` and \`setup\` applied, and nothing else. If it
    fails there, the worker is told which files of its worktree the commit lacks. In a plain directory, a check runs on
    the files as the worker left them, tests included.

    Muster keeps these checkouts in its home while the swarm runs, and uses them again. It runs \`setup\` again only if
    the commit changes a file that the setup read or a folder that it listed, or if a check has changed what the setup
    made. Muster learns what was read from access times. \`setup\` therefore runs for every check on a file system that
    keeps no access times, in a repository with submodules, and if it reads git's index.

    ### When a check fails

    Muster runs a failed check once more, unless it timed out. The second run gets a new checkout if files have come or
    gone. If the check then passes, the card goes on and is flagged \`flaky\`.

    Otherwise the attempt fails. An agent's next attempt carries on in the same conversation. It gets the failing tests,
    picked out of the log, and the path of the whole log. The log keeps its first and last
    ${figure(MOST_CHARACTERS / 2)} characters. Retrying a card that has failed starts a new conversation.

    ### The final check

    Whenever a swarm's cards come to rest, all their checks run on the swarm's branch. A card whose check now fails is
    flagged \`broken\`, with the name of the card that broke it. The flag goes when a later card mends it.

    ### A card's trust

    | \`trust\` | Meaning |
    | - | - |
    | \`verified\` | The card passed a check, a schema or a review, which \`verifiedBy\` lists. Keeping to \`owns\` is not enough. Nor is a check on a card that changed nothing in its worktree. |
    | \`flagged\` | The card has a flag that a person has yet to accept. |
    | \`unverified\` | There is only the agent's word. A command that nothing tested has no mark, because its exit code is a test already. |`,
);

const flags = topic(
  "Flags",
  prose`
    A flag is a doubt about a done card. The cards after it go on.

    ${FLAG_TABLE}

    While a flag holds the merge, its card is not verified, the swarm settles as \`needs_you\`, and \`muster merge\`
    refuses. Approving a card accepts its flags. It also accepts the same flags on the card's children, and on all the
    cards that share its broken check.

    A card with its own \`run\` command is the owner's work, so it never gets \`tests_changed\` or \`no_change\`. Every
    flag except \`flaky\` and \`outdated\` needs a worktree.

    ### Changes to the tests

    New tests raise no flag, whether they are in a new file or an old one. A new dependency, a new fixture in
    \`conftest.py\`, one more import or list item, and a formatter's changes raise none either.

    When a card touches the tests, its check runs twice. It runs with the card's tests, which must pass, and with the
    tests as they were.

    | The card | The old tests | Result |
    | - | - | - |
    | Only adds to the tests | Pass | The card is not flagged, unless fewer tests pass than before, or a test that the runner named before no longer runs. |
    | Removes, skips or rewrites some | Pass | The card is flagged. Until you accept it, later cards must pass the old tests too. |
    | Only adds to the tests | Fail | The card is flagged, with the names of the tests that fail. Until you accept it, a later card is flagged too if the addition hides its failure. |
    | Removes, skips or rewrites some | Fail | The card is flagged, with the same names. Later cards get its tests, because its code fails the old ones. |

    Muster watches the code under test too. If that code ends the runner so that no test runs, the attempt fails. The
    card is flagged if fewer of the same tests pass than without its work, or if the check exits 0 while it reports
    failures. This costs one run on the card's base, unless the check has just run there.

    ### Changes to how a check runs

    Such a change is flagged, and no check of the swarm runs with it until you accept it, not even the card's own.
    Muster holds back only that part of a file, so a dependency that the same card adds to \`package.json\` is still
    there.

    | Language | What counts as how a check runs |
    | - | - |
    | Any | The scripts that a check or \`setup\` runs, what they load first, the rules of a Makefile that it uses, and the settings of the linters that it runs. |
    | JavaScript | The scripts of \`package.json\` that it reaches, a runner's config and setup files, \`.npmrc\`, a runner from outside the registry, and anything committed in \`node_modules\`. |
    | Python | The settings of pytest and tox, hooks in \`conftest.py\`, \`sitecustomize.py\`, and a file that takes the place of \`pytest\`. |
    | Go | \`TestMain\`, \`go.work\`, and a \`go.mod\` that takes a folder out of its module. |
    | Rust | \`.cargo/config.toml\`, and what turns tests off in \`Cargo.toml\`. |
    | Java | What the files of Maven and Gradle say about tests, and their wrappers. |

    A line in a test that can silence the others counts too, such as \`it.only\` or \`process.exit(0)\`. So does a
    source file that begins to import the test runner.

    If a card writes a check that could not start before, it is held to that check and is flagged. A card that cannot
    pass without its change, as when it moves to another runner, fails and says why. Take its work with
    \`muster mark-done CARD --take-work\`, and then accept the flag.

    ### Credentials in a change

    Muster searches each change with the recommended rules of secretlint and a few more. A comment or an ignore file
    cannot turn the search off. The flag names the file and the line, and never the value. A text file of more than
    ${bytes(TOO_LARGE_TO_SEARCH)}, or a change of more than ${bytes(MOST_SEARCHED)}, is flagged as not searched.

    ### What no flag catches

    - Code that passes the tests without doing the job, such as code that returns the expected values. Use
      [\`holdout\`](#holdout) and a review against that.
    - An addition that neutralises tests in a way that no pattern knows, while the code passes the old tests and the
      runner's count does not fall. Gradle, and Go without \`-v\`, print neither a count nor names.
    - Code that reaches its runner from a new file or by a computed name, and makes failing assertions pass.
    - Anything in a plain directory, where Muster cannot tell one card's change from another's.

    Muster also cannot tell a harmless change to a test's input from one that makes the test easier, so it flags both.`,
);

export const checkTopics = [running, flags];
