import { figure } from "../../../../lib/board/prose";
import type { ExportFormat } from "../../../../lib/contract/archives";
import { EXPORT_FORMATS, EXTENSIONS } from "../../../../lib/contract/archives";
import { CELL_CHARACTERS, COLUMNS } from "../../../../lib/features/archives/export/table";
import { LABEL_CHARACTERS } from "../../../../lib/plan/mermaid";
import { code, codeList, table } from "../../markdown";
import { prose } from "../../prose";
import { topic } from "../section";

const WRITES: Record<ExportFormat, string> = {
  json: "An [archive](#archives) of a swarm or a board, which can be imported again.",
  plan: "A swarm's plan, to run again. It has later edits and added cards, and no children, items or candidates.",
  csv: "A table of the cards of a swarm or a board.",
  mermaid: "A graph of a swarm.",
};

export const exportTopic = topic(
  "Exports",
  table(
    ["`--format`", "Extension", "What `muster export` writes"],
    EXPORT_FORMATS.map((format) => [code(format), code(`.${EXTENSIONS[format]}`), WRITES[format]]),
  ),
  prose`
    ### A table of cards

    The table has one row for each card, children included. Its columns are ${codeList(Object.keys(COLUMNS))}. Times are
    ISO 8601 in UTC, and an unknown cost is empty.

    The file is UTF-8 with a byte-order mark, which Excel needs. Text that starts with \`=\`, \`+\`, \`-\`, \`@\`, a tab
    or a carriage return gets a leading \`'\`, so that it is not taken for a formula. Line breaks stay inside their
    cell, and a cell is cut at ${figure(CELL_CHARACTERS)} characters.

    ### A Mermaid graph

    Each phase is a subgraph. Each card shows its title, cut at ${LABEL_CHARACTERS} characters, and its status in words
    and colour. A plain arrow is a dependency or the order of a sequence, a thick arrow is a barrier, and a dotted arrow
    leads from a parent to its child.

    Punctuation in titles is written as entity codes such as \`#34;\`, so that any title stays text. By default, Mermaid
    itself draws at most 500 arrows and 50,000 characters.`,
);
