import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const color = (name: string) => `var(--color-${name})`;
const tint = (name: string, percent: number) => `color-mix(in oklab, ${color(name)} ${percent}%, transparent)`;

const surfaces = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px", fontVariantLigatures: "none" },
  ".cm-content": { padding: "8px 0", caretColor: color("ink"), outline: "none" },
  ".cm-line": { padding: "0 12px" },
  ".cm-placeholder": { color: color("faint") },
  ".cm-gutters": { background: color("well"), color: color("faint"), borderColor: color("line") },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "36px", padding: "0 8px" },
  "&.cm-focused .cm-matchingBracket": { background: tint("accent", 15) },
  ".cm-lintRange-error": {
    background: tint("red", 8),
    textDecoration: `underline wavy ${color("red")}`,
    textUnderlineOffset: "3px",
  },
  ".cm-tooltip": {
    background: color("raised"),
    color: color("ink"),
    border: `1px solid ${color("line")}`,
    borderRadius: "8px",
    boxShadow: "var(--shadow-float)",
    fontSize: "var(--text-sm)",
    overflow: "hidden",
  },
  ".cm-diagnostic-error": { borderColor: color("red"), padding: "6px 10px", maxWidth: "min(480px, 80vw)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    fontFamily: "var(--font-mono)",
    maxWidth: "min(520px, 80vw)",
    maxHeight: "220px",
    padding: "4px",
    "& > li": { padding: "4px 8px", borderRadius: "6px", lineHeight: "17px" },
    "& > li[aria-selected]": { background: color("hover"), color: color("ink") },
  },
  ".cm-completionLabel": { display: "inline-block", minWidth: "11ch" },
  ".cm-completionMatchedText": { color: color("accent"), textDecoration: "none" },
  ".cm-completionDetail": { color: color("faint"), fontFamily: "var(--font-sans)", fontStyle: "normal" },
});

const syntax = HighlightStyle.define([
  { tag: tags.propertyName, color: color("accent") },
  { tag: tags.string, color: color("green") },
  { tag: [tags.labelName, tags.typeName], color: color("violet") },
  { tag: [tags.punctuation, tags.meta], color: color("faint") },
  { tag: tags.comment, color: color("faint"), fontStyle: "italic" },
]);

/** Every colour is one of the app's, so it follows the light and the dark theme with no work. */
export const theme = [surfaces, syntaxHighlighting(syntax)];
