import { expect, test } from "vitest";
import { spent } from "../../lib/cli/inspect/figures";
import { dollars } from "../../lib/contract/report-words";

test.each([
  [0, "$0.00"],
  [0.00001, "under $0.0001"],
  [0.01234, "$0.0123"],
  [0.5, "$0.50"],
  [1234.567, "$1,234.57"],
])("%d dollars read %s, in a report and in a list alike", (usd, text) => {
  expect([dollars(usd), spent({ inputTokens: 1, outputTokens: 1, usd })]).toEqual([text, `2 tokens, ${text}`]);
});
