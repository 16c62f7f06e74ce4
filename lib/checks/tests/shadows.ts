/** Gives a name a new meaning, or takes it away. */
const BINDING =
  /^(\s*)(?:(?:async )?def (test\w*)|class (Test\w*)|del (test\w*|Test\w*)|(test\w*|Test\w*) = (?:None|lambda))\b/;
const SCOPE = /^(?:class|(?:async )?def) (\w+)/;

/** The lines of a Python file that replace a test of the same name, which then never runs. */
export function shadowingLines(text: string): Set<number> {
  const [seen, shadowing] = [new Set<string>(), new Set<number>()];
  let scope = "";
  for (const [at, line] of text.split("\n").entries()) {
    scope = SCOPE.exec(line)?.[1] ?? scope;
    const [, indent, ...names] = BINDING.exec(line) ?? [];
    // What is nested more deeply than a method is a test's own business.
    if (indent === undefined || indent.length > 4) continue;
    const name = `${indent && scope}.${names.find(Boolean)}`;
    if (seen.has(name)) shadowing.add(at + 1);
    seen.add(name);
  }
  return shadowing;
}
