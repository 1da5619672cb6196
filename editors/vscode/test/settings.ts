import assert from "node:assert/strict";
import { homedir } from "node:os";
import { delimiter, dirname, join, relative, resolve } from "node:path";
import { test } from "node:test";
import { execute, findProgram } from "../src/program";
import { fullPath } from "../src/settings";
import { DEFAULTS, MANIFEST, PROGRAM, withServer } from "./server";

test("the server takes every setting, and tells of a ROM that is not there", async () => {
  await withServer(DEFAULTS, async (server) => {
    await server.ask("hover", "End");
    assert.deepEqual(server.messages, []);
  });
  await withServer({ ...DEFAULTS, rom: "/no/such.nes" }, async (server) => {
    await server.ask("hover", "End");
    assert.match(server.messages.join(), /without the ROM: cannot read .*such\.nes/);
  });
});

test("the extension has the program's version", async () => {
  assert.equal(
    (await execute(PROGRAM, ["--version"])).output.trim(),
    `faxsprite ${MANIFEST.version}`,
  );
});

test("the program is found by the setting, or on PATH but never in a relative folder", () => {
  const folder = dirname(PROGRAM);
  const bare = { CARGO_HOME: "/nowhere" };
  assert.equal(findProgram("", bare), undefined);
  assert.equal(findProgram(PROGRAM, bare), PROGRAM);
  assert.equal(findProgram(folder, bare), PROGRAM);
  assert.equal(findProgram("", { ...bare, PATH: `/nowhere${delimiter}${folder}` }), PROGRAM);
  assert.equal(findProgram("", { ...bare, PATH: relative(".", folder) }), undefined);
  assert.equal(findProgram("/nowhere/faxsprite", { ...bare, PATH: folder }), undefined);
});

test("paths may be typed as people do", () => {
  for (const typed of ["a b.nes", ' "a b.nes" ', `\${workspaceFolder}/a b.nes`]) {
    assert.equal(fullPath(typed, "/hack"), resolve("/hack/a b.nes"));
  }
  assert.equal(fullPath("~/a.nes", "/hack"), join(homedir(), "a.nes"));
  assert.equal(fullPath("", "/hack"), "");
});
