import { prose } from "../../prose";
import { topic } from "../section";

export const syntaxTopic = topic(
  "How files are read",
  prose`
    These rules hold for plans, saved plans, experiments, the config and the project file, wherever they come from. At
    the top level, Muster ignores \`$schema\` and any key that starts with \`x-\`, which gives YAML anchors a place.

    ### What is accepted

    | Written as | Read as |
    | - | - |
    | UTF-8 with or without a byte-order mark, UTF-16 with one, CRLF | The same text. Other bytes are read as Windows-1252. |
    | JSON with \`//\` or \`/* */\` comments and trailing commas | JSON. |
    | \`On_Failure: Continue\` | \`onFailure: continue\`. Case, dashes and underscores in a key do not matter. |
    | \`workers: "4"\` | \`workers: 4\` |
    | \`after: a\` | \`after: [a]\` |
    | \`key: 1.10\` | The key \`"1.10"\`. |
    | \`estimate: 1,5h\`, \`usd: 0,25\` | 1.5 hours, and 0.25. |
    | \`tokens: 2,000,000\` or \`2 000 000\` | Two million. |
    | \`1.5g\`, \`1.5GB\` or \`1.5 GiB\` | The same size. A kilobyte is 1,024 bytes. |

    ### What is refused

    Muster refuses \`usd: 1,500\` and \`tokens: 500.000\`, because the mark could stand for thousands or for decimals.
    It also refuses a file in which YAML would lose text, and says what to quote.

    | Written as | Write instead |
    | - | - |
    | \`run: echo issue #12 fixed\` | \`run: 'echo issue #12 fixed'\`. A comment begins with \`# \`. |
    | \`run: [ -f x ] && echo y\`, \`prompt: @ann asked\` | The value in single quotes, or below a line that ends in \`: \\|\`. |
    | \`run: "$HOME/bin/x" --all\` | \`run: '"$HOME/bin/x" --all'\` |
    | \`{ run: echo \${HOME} }\` | \`{ run: 'echo \${HOME}' }\` |
    | \`run: ! grep TODO notes.md\` | \`run: '! grep TODO notes.md'\` |
    | \`dir: ~\` | \`dir: "~"\` |

    ### Completion in an editor

    \`muster schema plan\` prints a JSON Schema with the description of every key. \`config\` and \`project\` name the
    other two schemas. The server gives each without a token, as at \`/api/schemas/plan.json\` and
    \`/api/schemas/config.json\`, and the package has each, as at \`dist/schemas/plan.json\`.

    \`\`\`sh
    muster schema plan > plan.schema.json
    \`\`\`

    Then begin a YAML plan with \`# yaml-language-server: $schema=plan.schema.json\`, or give a JSON plan the key
    \`"$schema": "./plan.schema.json"\`. The config that \`muster init\` writes already points at the schema in the
    package.

    A schema knows each key and each choice only in its usual spelling, and does not know the keys of a saved plan.
    \`muster plan\` remains the full check.`,
);
