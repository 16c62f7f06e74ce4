import assert from "node:assert/strict";

const load = async (name) => (await import(`./${name}.mjs`)).default;
const [slug, wrap, roman] = await Promise.all(["slug", "wrap", "roman"].map(load));

assert.equal(slug("Hello, Wide World!"), "hello-wide-world");
assert.deepEqual(wrap("one two three four", 9), ["one two", "three", "four"]);
assert.deepEqual(
  [4, 1994, 3999].map((number) => roman(number)),
  ["IV", "MCMXCIV", "MMMCMXCIX"],
);
