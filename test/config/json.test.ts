import { expect, test } from "vitest";
import { parseKeepingNames, plainJson } from "../../lib/config/document/json";
import { readSource } from "../../lib/config/document/source";

test.each([
  ['{"key": 1.10, "after": [1e3, -0, 2], "cost": 1.50}', { key: "1.10", after: ["1e3", "-0", 2], cost: 1.5 }],
  ['{"k\\u0065y" : 1.0, "ok": true}', { key: "1.0", ok: true }],
  ['{"items": [{"key": "a"}, 1.0]}', { items: [{ key: "a" }, 1] }],
  ['{"prompt": "\\"key\\": 1.10 \\\\", "dir": 2.50}', { prompt: '"key": 1.10 \\', dir: "2.50" }],
])("in %s, only the numbers that are names stay as they were written", (text, value) => {
  expect(parseKeepingNames(text)).toEqual(value);
});

test.each([
  ['{"a": "https://b/* ,]"}', '{"a": "https://b/* ,]"}'],
  ['{"a": "\\\\", /* " */ "b": [1,]}', '{"a": "\\\\",         "b": [1 ]}'],
])("of %s, only what is outside the strings is blanked", (text, plain) => {
  expect(plainJson(text)).toBe(plain);
});

test("large JSON that is nested too deeply is refused", () => {
  const text = `{"a": "${"b".repeat(300_000)}", "c": ${"[".repeat(20_000)}${"]".repeat(20_000)}}`;
  expect(() => readSource(text)).toThrow("nested too deeply");
});
