// Shows that `make lint` refuses what the oldest browsers lack, and that the site names those browsers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";
import config from "./stylelint.config.js";
import { data, oldest } from "./too-new.js";

const SCRIPTS = [
  "/(?<=a)b/.test('ab');",
  "export class A { static {} }",
  "[].findLast(Boolean);",
  "[].toSorted();",
  "Object.groupBy([], String);",
  "structuredClone({});",
  "AbortSignal.timeout(1);",
  "document.body.checkVisibility();",
  "document.body.closest('p:has(b)');",
  "navigator.wakeLock.request('screen');",
];
const STYLES = [
  "p:has(b) { color: red; }",
  "p { & b { color: red; } }",
  "p { color: color-mix(in srgb, red, blue); }",
  "p { translate: 0 1px; }",
  "p { height: 1dvh; }",
  "@layer a { p { color: red; } }",
  "@container (min-width: 1px) { p { color: red; } }",
  "@media (width > 1px) { p { color: red; } }",
];

const eslint = new ESLint();
const passes = async (code) => !(await eslint.lintText(code, { filePath: "static/js/a.js" }))[0].errorCount;
const passesAsStyle = async (code) => !(await stylelint.lint({ code, config })).errored;

for (const code of SCRIPTS) test(code, async () => assert.ok(!(await passes(code))));
for (const code of STYLES) test(code, async () => assert.ok(!(await passesAsStyle(code))));

test("what is old enough, or may be missing, passes", async () => {
  assert.ok(await passes("[].at(-1); document.body.checkVisibility?.();"));
  assert.ok(await passesAsStyle("p:is(b) { inset: 0; }"));
});

test("the message names the oldest browsers, and shows in just those before them", () => {
  const { safari, chrome, samsunginternet_android: samsung } = oldest;
  const message = readFileSync("templates/parts/too_old.html", "utf8");
  assert.ok(message.includes(`safari="${safari}" chrome="${chrome}" samsung="${parseInt(samsung)}"`));
  const gates = [data.css.properties.contain, data.css["at-rules"].media["prefers-contrast"]];
  for (const [browser, version] of Object.entries(oldest)) {
    const since = gates.map((gate) => parseFloat([gate.__compat.support[browser]].flat()[0].version_added));
    assert.equal(Math.max(...since), parseFloat(version), browser);
  }
});
