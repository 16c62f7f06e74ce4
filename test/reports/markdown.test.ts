import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { reportMarkdown } from "../../lib/contract/report-markdown";
import { card, cards, start } from "../support/board";

const PIECES = [
  ...["![x](https://example.com/x.png)", "[a]: b", "<img src=x>", "<!--", "www.example.com", "a@example.com", "&lt;"],
  ...["**", "_", "~~", "`", "```", "|", "\\", "#", "- ", "1. ", "> ", "---", "[^1]", "\n", "\n\n", " ", "word"],
];

const html = (markdown) => renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, markdown));
const tagsIn = (page) => page.match(/<\w+/g).filter((tag) => tag !== "<code");

test("whatever an agent writes is shown as written, and adds nothing to the page but text", async () => {
  const swarm = await start({ cards: [card("a")] });
  await swarm.finish("a");
  const report = await swarm.do("getReport");
  const saying = (text) => ({
    ...report,
    swarm: { ...report.swarm, title: text },
    results: [{ ...report.results[0], key: text, text }],
    criticalPath: [{ ...report.criticalPath[0], key: text }],
  });
  const usual = tagsIn(html(reportMarkdown(saying("plain"))));
  const texts = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(
      texts.filter((text) => text.trim() !== ""),
      (text) => {
        const page = html(reportMarkdown(saying(text)));
        expect(tagsIn(page)).toEqual(usual);
        const written = renderToStaticMarkup(text.trim().replace(/\s+/g, " "));
        expect(page.replace(/<\/?code>/g, "")).toContain(`</strong> ${written}</li>`);
      },
    ),
    { numRuns: 200 },
  );
});

test("a long list is cut, and says by how much", async () => {
  const swarm = await start({ cards: cards("c", 32) });
  await swarm.finishAll();
  expect(reportMarkdown(await swarm.do("getReport"))).toContain("result of c30\n\nAnd 2 more.");
});

test("it gives the times by the clock, with their zone", async () => {
  const swarm = await start({ cards: [card("a")] });
  await swarm.board.pass(120);
  await swarm.finish("a");
  const report = await swarm.do("getReport");
  const [from, to] = [report.swarm.startedAt, report.swarm.settledAt].map((at) => new Date(at).toTimeString());
  const moment = (time) => `\\d+ \\w+ 20\\d\\d, ${time.slice(0, 5)} \\S+`;
  expect(reportMarkdown(report)).toMatch(new RegExp(`\nStarted ${moment(from)}\\. Finished ${moment(to)}\\.\n`));
  expect(reportMarkdown(report)).toContain(`| \`${from.slice(0, 8)}\` | 0ms | a |`);
});
