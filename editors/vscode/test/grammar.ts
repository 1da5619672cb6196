// The grammar must colour each word as the assembler reads it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { type IGrammar, parseRawGrammar, Registry } from "vscode-textmate";
import { DEFAULTS, REPOSITORY, type Server, withServer } from "./server";

/** By the server's type of token. */
const SCOPES: Record<string, string> = {
  comment: "comment",
  namespace: "entity.name.namespace",
  keyword: "keyword.control",
  function: "entity.name.function",
  parameter: "variable.parameter",
  type: "entity.name.type",
  enumMember: "variable.other.enummember",
  number: "constant.numeric",
  class: "entity.name.class",
  string: "string",
};

const DIRECTIVES = `.include "more.basm"
.kind warden like=slime
.art warden "warden.png"
.place eolis:8 warden x=$A0 y=(8 + 1) * 16`;

async function loadGrammar(): Promise<IGrammar> {
  await loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  const path = "syntaxes/basm.json";
  const grammar = await new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: async () => parseRawGrammar(readFileSync(path, "utf8"), path),
  }).loadGrammar("source.basm");
  assert(grammar);
  return grammar;
}

/** Gives how many words were compared. */
async function compare(grammar: IGrammar, server: Server, text: string): Promise<number> {
  const { data } = await server.ask<{ data: number[] }>("semanticTokens/full", text);
  const lines = text.split("\n");
  const wrong: string[] = [];
  for (let at = 0, line = 0, column = 0; at < data.length; at += 5) {
    const [down = 0, across = 0, , type = 0] = data.slice(at, at + 4);
    line += down;
    column = down > 0 ? across : column + across;
    const { tokens } = grammar.tokenizeLine(lines[line] ?? "", null);
    const scope = tokens.find((token) => token.endIndex > column)?.scopes.at(-1);
    const wanted = SCOPES[server.tokenTypes[type] ?? ""];
    if (!wanted || !scope?.startsWith(wanted))
      wrong.push(`${lines[line]} at ${column}: ${scope}, not ${wanted}`);
  }
  assert.deepEqual(wrong, []);
  return data.length / 5;
}

test("every instruction and directive is coloured as what it is", () =>
  withServer(DEFAULTS, async (server) => {
    const words = (await server.ask<{ label: string }[]>("completion", "")).map((it) => it.label);
    const text = words.flatMap((word) => [word, `  ${word.toLowerCase()} ; why`]).join("\n");
    assert(words.length > 50);
    assert.equal(await compare(await loadGrammar(), server, text), 3 * words.length);
  }));

test("the starter pack and the manual's scripts are coloured as the assembler reads them", () =>
  withServer(DEFAULTS, async (server) => {
    const patterns = [
      "crates/starter/*.basm",
      "scenes/*.basm",
      "docs/language.md",
      "docs/tunables.md",
    ];
    const listed = execFileSync("git", ["ls-files", ...patterns], {
      cwd: REPOSITORY,
      encoding: "utf8",
    });
    const scripts = listed
      .trim()
      .split("\n")
      .flatMap((name) => {
        const text = readFileSync(join(REPOSITORY, name), "utf8");
        return name.endsWith(".md")
          ? [...text.matchAll(/```basm\n(.*?)```/gs)].map((it) => it[1])
          : [text];
      });
    assert(
      (await compare(await loadGrammar(), server, [...scripts, DIRECTIVES].join("\n"))) > 1000,
    );
  }));
