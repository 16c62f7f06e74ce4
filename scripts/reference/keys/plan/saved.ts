import { issueQuerySchema } from "../../../../lib/board/github";
import { figure } from "../../../../lib/board/prose";
import { declarationSchema, INPUT_SIZES, savedKeysSchema } from "../../../../lib/board/saved-plan";
import { MOST_ISSUES } from "../../../../lib/features/github/issues/list";
import { prose } from "../../prose";
import { keySection } from "../section";

const saved = keySection({
  title: "A saved plan",
  intro: prose`
    A saved plan takes every key of a plan, and these two as well. \`muster run\` refuses a plan that has either.

    Saving checks the whole plan and takes a copy, with its board and its directory fixed. After you edit the file, save
    it again. Each start checks the copy against the config of that moment.

    \`\`\`yaml
    dir: .
    inputs:
      branch: { description: The branch to audit. }
      max-depth: { default: 3 }
    cards:
      - { key: log, run: 'git log -n "$MUSTER_INPUT_MAX_DEPTH" --end-of-options "$MUSTER_INPUT_BRANCH"' }
    \`\`\``,
  schema: savedKeysSchema,
  keys: {
    inputs: {
      details: prose`
        An input's name starts with a letter, and has at most ${INPUT_SIZES.nameCharacters} letters, digits, dashes and
        underscores. A plan has at most
        ${INPUT_SIZES.perPlan} inputs, and their values have at most ${figure(INPUT_SIZES.charactersInAll)} characters
        together.

        Muster substitutes nothing into a command or a prompt. A command gets the input \`max-depth\` as the variable
        \`MUSTER_INPUT_MAX_DEPTH\`, and not on its standard input. An agent gets a quoted value in the "Parameters"
        section of its briefing, and the same variable in its shell.

        Whoever may start a plan chooses its values, so put each variable in double quotes and never pass one to
        \`eval\`. Values are stored as they are. Give secrets through a profile's \`env\`.`,
    },
    source: {
      type: "mapping, or `OWNER/REPO`",
      details: prose`
        The issues become the first phase, ahead of the plan's own cards. Nobody reads them before they run, so Muster
        takes an issue only if all of these hold:

        - Someone with write access wrote it, or gave it one of the source's labels.
        - Nobody without write access has edited its title or body since.
        - No open issue blocks it, other than those that are taken with it.

        Muster leaves out HTML comments, which GitHub hides, and names each issue that it passes over with the reason.
        If there is nothing to take, no swarm starts. A source may match at most ${figure(MOST_ISSUES)} issues.`,
    },
  },
});

const input = keySection({
  title: "An input",
  prefix: "inputs.*.",
  schema: declarationSchema,
  keys: {
    description: {},
    default: { details: 'Quote a value such as `"1.10"`, which YAML would read as a number.' },
    required: { details: "With `false` and no default, the value is empty." },
  },
});

const source = keySection({
  title: "A source of issues",
  prefix: "source.",
  schema: issueQuerySchema,
  keys: { github: {}, label: {}, milestone: {} },
});

export const savedSections = [saved, input, source];
