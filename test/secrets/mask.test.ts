import fc from "fast-check";
import { expect, test } from "vitest";
import { secretsIn, secretsOfVariable } from "../../lib/config/secrets";
import { fingerprintOf } from "../../lib/system/masking/fingerprints";
import { Mask } from "../../lib/system/masking/mask";
import { maskingMessages } from "../../lib/system/processes/json-rpc";

const KEY = 'hush/"é+key&0123456789';
const TOKEN = `mst_${"x".repeat(43)}`;
const PEM = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkq\nhkiG9w0BAQEFAASC\n-----END PRIVATE KEY-----";

test.each([
  ["NODE_ENV", "development"],
  ["CI", "true"],
  ["PORT", "3000"],
  ["HOST", "localhost"],
  ["AWS_REGION", "ap-southeast-2"],
  ["JAVA_HOME", "/usr/lib/jvm/java-21"],
  ["DB_NAME", "shop_development"],
  ["DB_PASSWORD", "postgres"],
  ["API_URL", "http://localhost:3000/api/v1"],
  ["DATABASE_URL", "postgres://localhost:5432/shop_dev"],
  ["GOOGLE_APPLICATION_CREDENTIALS", import.meta.filename],
  ["MAX_TOKENS", "128000"],
])("%s=%s is a setting", (name, value) => {
  expect(secretsOfVariable(name, value)).toEqual([]);
});

test.each([
  ["DB_PASS", "hunter2", []],
  ["STRIPE", "sk_live_4eC39HqL", []],
  ["GH_TOKEN", "a1".repeat(20), []],
  ["AWS_SECRET_ACCESS_KEY", "/JalrXUtnFEMI/K7MDENG", []],
  ["SLACK", "https://hooks.example/services/T01/B02/xyZ9", []],
  ["DATABASE_URL", "postgres://shop:hunter2@db/shop", ["hunter2"]],
])("%s=%s is a secret", (name, value, more) => {
  expect(secretsOfVariable(name, value)).toEqual([value, ...more]);
});

test("the config's keys are secrets whatever they are called, and a variable that it does not name only by its name", () => {
  const config = { endpoints: { a: { keyEnv: "A_MODEL" } }, webhooks: { b: { urlEnv: "HOOK" } } };
  const env = { A_MODEL: "sk-abc", HOOK: "http://hooks/x", X_API_KEY: "hush-0123456789", EDITOR: "code --wait --new" };
  expect(secretsIn(config, env)).toEqual(["sk-abc", "http://hooks/x", "hush-0123456789"]);
});

test("a secret is masked as it is, in JSON, in a URL, in base64 and line by line", () => {
  const mask = new Mask([KEY, PEM]);
  const json = JSON.stringify(KEY).slice(1, -1);
  for (const text of [KEY, PEM, TOKEN, json, json.replace("é", "\\u00e9"), encodeURIComponent(KEY)])
    expect(mask.text(`<${text}>`)).toBe("<[secret]>");
  for (const before of ["", "a", "me:", "user:"])
    expect(mask.text(Buffer.from(`${before}${KEY}\n`).toString("base64"))).toMatch(/^.{0,7}\[secret\].{0,5}$/);
  expect(mask.text("2: MIIEvQIBADANBgkq\r\n3: hkiG9w0BAQEFAASC")).toBe("2: [secret]\r\n3: [secret]");
});

test("however a text is cut into pieces, it is masked as it would be whole", () => {
  const mask = new Mask([KEY, `${KEY}-longer`, PEM], [fingerprintOf("far-away-secret")]);
  const words = fc.constantFrom(KEY, "-longer", PEM, TOKEN, "far-away-secret", "hush", "mst_", "far", " ", "\n");
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(words), sizes, (parts, lengths) => {
      const [text, stream] = [parts.join(""), mask.stream()];
      let masked = "";
      for (let at = 0, piece = 0; at < text.length; piece++) {
        const length = lengths[piece % lengths.length];
        masked += stream.push(text.slice(at, at + length));
        at += length;
      }
      expect(masked + stream.end()).toBe(mask.text(text));
      expect(mask.text(text)).not.toMatch(/0123456789|MIIE|x{43}|away/);
    }),
  );
});

test("a stream holds back only what may become a secret, and never much", () => {
  const stream = new Mask(["hush-key", "aaaaaaaa"]).stream();
  expect([stream.push("50% done, hus"), stream.push("band"), stream.end()]).toEqual(["50% done, ", "husband", ""]);
  for (let count = 0; count < 100; count++) stream.push("a".repeat(1001));
  expect(stream.end().length).toBeLessThan(20);
});

test("a message stays JSON though a secret matches its syntax, and one too long to hold is masked too", () => {
  const filter = maskingMessages(new Mask(["123456", "nsecret", "sésame"]));
  const masked = filter('{"used":91234567,"pin":123456,"text":"a\\nsecret s\\u00E9s') + filter('ame"}\n');
  expect(JSON.parse(masked)).toEqual({ used: 91234567, pin: "[secret]", text: "a\nsecret [secret]" });
  expect((filter(`{"text":"${" ".repeat(5e6)}sés`) + filter('ame"}\n')).slice(-12)).toBe(' [secret]"}\n');
});
