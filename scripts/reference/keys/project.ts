import { projectSchema } from "../../../lib/board/project";
import { PROJECT_FILE } from "../../../lib/board/project-trust";
import { KEYS_OF_OTHER_FILES, MOST_KILOBYTES } from "../../../lib/config/project/read";
import { codeList } from "../markdown";
import { prose } from "../prose";
import { keySection, sectionsPage, topic } from "./section";

const asIn = (page: "plan" | "config", key: string, more = "") => ({
  details: `See [\`${key}\` in the ${page}](${page}.md#${key}). ${more}`.trim(),
});

const keys = keySection({
  title: "Keys",
  intro: prose`
    Any other key of the config stays in the home's \`config.yaml\`. That includes endpoints, MCP servers, limits,
    \`defaults\` and \`sandbox\`.`,
  schema: projectSchema,
  keys: {
    setup: asIn("plan", "setup"),
    copy: asIn("plan", "copy", "A plan with `copy: []` inherits none."),
    check: asIn("plan", "check"),
    protect: asIn("plan", "protect", "A plan with `protect: []` inherits none."),
    holdout: asIn("plan", "holdout", "A plan with `holdout: []` inherits none."),
    rehearse: asIn("plan", "rehearse"),
    review: asIn("plan", "review", "A plan with `review: false` inherits none."),
    profile: asIn("plan", "profile", "It outranks the board's usual profile."),
    profiles: {
      details: prose`
        Each takes [the keys of a profile](config.md#every-profile), except \`workers\`. A \`proxy\` may not have a
        login. A \`promptFile\` is relative to the repository's root, and must lie within the repository. If the config
        has a profile of the same name, Muster uses the config's.`,
    },
    checks: asIn("config", "checks", "If the config has a check of the same name, Muster uses the config's."),
  },
});

const trust = topic(
  "Trust",
  prose`
    The file can run commands, so no swarm starts in its repository until the owner has trusted it with
    \`muster trust\`. Drafts and saved plans can still be saved.

    - Trust is for exactly the text that was shown. Any change to the file or to a prompt file needs it again, except a
      change of line endings.
    - Removing the file is a change too, because that removes its check.
    - Trust does not cover what the commands call, such as the scripts in \`package.json\`.
    - Trust is kept in the home, for that one checkout. Archives do not carry it.
    - You have to read what you trust, so the file and each prompt file may have at most ${MOST_KILOBYTES} KB.

    Muster reads the file from your checkout, and never from a card's work. A worker's change to it reaches no swarm
    until it is in your checkout and you have trusted it.`,
);

const inheritance = topic(
  "What inherits",
  prose`
    Every swarm and loose card whose directory lies in the repository inherits from the file, however it was made. The
    API and MCP work in the board's directory, so give the board one.

    | Case | What happens |
    | - | - |
    | The plan has the same key | The plan's value replaces the file's. |
    | The plan names no workspace | \`setup\`, \`copy\`, \`protect\` or \`holdout\` in the file gives it worktrees. |
    | The plan has \`workspace: dir\` | It does not inherit those four keys. |
    | The plan has \`workspace: scratch\` | It inherits neither those four keys nor \`check\`. |
    | The plan's \`dir\` is a subfolder | The file's paths start at the root. Its setup, its checks and a profile's \`command\` run at the root. Agents work in the subfolder. |
    | An agent's token makes the swarm | It may choose the file's profiles and named checks. It may not set the file's other keys, or replace its \`review\`. |
    | The swarm is a draft | It inherits when it starts. |
    | A swarm is exported as a plan, run again or saved as a template | The copy leaves out what was inherited, and so inherits afresh. |
    | The planner drafts a swarm | The planner's own card gets no \`setup\`, \`copy\`, \`check\` or \`review\`. Its draft inherits everything. |
    | An experiment's file lies in the repository | Its trials get the profiles and named checks, and nothing else. |

    A swarm freezes what it inherits when it starts. \`muster adopt-config\` gives it the profiles and named checks that
    are trusted now, and \`muster edit\` changes its other keys.`,
);

const proposal = topic(
  "What muster init proposes",
  prose`
    | It finds | \`setup\` | \`check\` |
    | - | - | - |
    | The lockfile of npm, pnpm, Yarn or Bun | That manager's install from the lockfile | The \`test\` script, unless it is npm's placeholder |
    | \`package.json\` alone | \`npm install --no-package-lock\` | The same script |
    | \`uv.lock\` or \`poetry.lock\` | \`uv sync --locked\` or \`poetry install\` | pytest, if there are tests |
    | A requirements file, \`pyproject.toml\` or \`setup.py\` | pip, into a new \`.venv\` | pytest, if there are tests |
    | \`Cargo.toml\` | \`cargo fetch --locked\`, if there is a lockfile | \`cargo test\` |
    | \`go.mod\` | \`go mod download\` | \`go test ./...\` |
    | The files of Maven or Gradle | None | Its \`test\`, through the wrapper if there is one |

    The scripts \`lint\`, \`typecheck\` and \`build\` become named checks. A repository of several languages gets a line
    for each. If npm's \`pretest\` or \`posttest\` runs an audit, which needs the network, the check leaves that script out.`,
);

export const projectPage = sectionsPage({
  file: "project.md",
  title: "Project file keys",
  source: "lib/board/project.ts or scripts/reference/keys/project.ts",
  intro: prose`
    \`${PROJECT_FILE}\`, at a repository's root, holds what every swarm there inherits. It is [read as a plan
    is](plan.md#how-files-are-read).

    \`\`\`yaml
    setup: npm ci
    copy: [.env.test]
    check: npm test
    protect: [.github, migrations]
    profile: coder
    profiles:
      coder: { agent: claude, promptFile: agents/coder.md }
    checks:
      lint: npm run lint
    \`\`\`

    A \`${PROJECT_FILE}\` that has ${codeList(KEYS_OF_OTHER_FILES, "or")} is a plan or an experiment, and nothing inherits
    from it.`,
  sections: [keys, trust, inheritance, proposal],
});
