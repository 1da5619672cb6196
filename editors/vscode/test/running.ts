import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { runArguments } from "../src/plan";
import { execute, type Outcome } from "../src/program";
import type { Settings } from "../src/settings";
import { DEFAULTS, PROGRAM, ROM } from "./server";

const SCRIPT =
  "; .entrypoint no\n.entrypoint slime\nBehavior_Wait ticks=9\nEnd\n.entrypoint owl-king ; why\nEnd\n";
const folder = mkdtempSync(join(tmpdir(), "my $hack "));
after(() => rmSync(folder, { recursive: true }));

async function run(
  name: string,
  text: string,
  line: number,
  settings: Partial<Settings> = {},
): Promise<Outcome> {
  const path = join(folder, name);
  writeFileSync(path, text);
  return execute(
    PROGRAM,
    await runArguments(PROGRAM, { ...DEFAULTS, ...settings }, { path, text, line }),
  );
}

test("a script shows the sprite at the cursor", async () => {
  const [top, first, second] = await Promise.all(
    [0, 2, 5].map((line) => run(`${line}.basm`, SCRIPT, line)),
  );
  assert.match(top?.output ?? "", /\): slime\./);
  assert.match(first?.output ?? "", /\): slime\./);
  assert.match(second?.output ?? "", /\): owl-king\./);
});

test("a line that places a sprite shows its screen", async () => {
  const { output } = await run("a.basm", `${SCRIPT}.place 0:1 slime x=160 y=160`, 6);
  assert.match(output, /Screen 0:1 .*slime/);
});

test("the user's arguments take the place of ours", async () => {
  const runArguments = ["--starter", "--screen=0:0", "--frames", "3"];
  assert.match((await run("a.basm", SCRIPT, 1, { runArguments })).output, /After 3 frames.*0:0/);
});

test("a mistake, or a ROM that is not there, is told", async () => {
  const [mistake, missing] = [
    await run("a.basm", "Dance", 0),
    await run("a.basm", SCRIPT, 1, { rom: "/no.nes" }),
  ];
  assert(!mistake.succeeded && mistake.errors.includes("a.basm:1:1"));
  assert(!missing.succeeded && missing.errors.includes("no.nes"));
});

test("a scene for the starter pack runs on it, whatever ROM is set", async () => {
  const scene = 'version = 1\ngame = "starter"\nframes = 2';
  assert.match((await run("a.toml", scene, 0, { rom: "/no.nes" })).output, /starter pack/);
});

test("with a ROM, a script runs on the game that has its sprites", {
  skip: !ROM && "needs FAXANADU_ROM",
}, async () => {
  assert.match((await run("a.basm", SCRIPT, 1, { rom: ROM })).output, /starter pack/);
  assert.match(
    (await run("a.basm", ".entrypoint zombie\nEnd", 1, { rom: ROM })).output,
    /0:8 \(eolis\): zombie/,
  );
});
