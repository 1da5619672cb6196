// The real program, which `cargo build` makes, and its language server.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import { forServer, type Settings } from "../src/settings";

export const ROM = process.env.FAXANADU_ROM;
delete process.env.FAXANADU_ROM;

export const REPOSITORY = resolve("../..");
export const PROGRAM = resolve(
  REPOSITORY,
  process.env.FAXSPRITE_COMMAND ?? "target/debug/faxsprite",
);
export const MANIFEST = JSON.parse(readFileSync("package.json", "utf8"));

const properties: Record<string, { default: unknown }> =
  MANIFEST.contributes.configuration.properties;
export const DEFAULTS = Object.fromEntries(
  Object.entries(properties).map(([name, it]) => [name.replace("faxsprite.", ""), it.default]),
) as unknown as Settings;

export interface Server {
  connection: MessageConnection;
  tokenTypes: string[];
  messages: string[];
  /** Opens a text as a file of its own, and asks about its end. */
  ask<T>(method: string, text: string): Promise<T>;
}

export async function withServer(
  settings: Settings,
  use: (server: Server) => Promise<void>,
): Promise<void> {
  const child = spawn(PROGRAM, ["lsp"]);
  const connection = createMessageConnection(child.stdout, child.stdin);
  const messages: string[] = [];
  connection.onNotification(
    "window/showMessage",
    (it: { message: string }) => void messages.push(it.message),
  );
  child.on("close", () => connection.dispose());
  connection.listen();
  const ask = async <T>(method: string, text: string): Promise<T> => {
    const textDocument = {
      uri: "file:///no/such/folder/a.basm",
      languageId: "basm",
      version: 1,
      text,
    };
    await connection.sendNotification("textDocument/didOpen", { textDocument });
    const position = { line: 0, character: text.length };
    return connection.sendRequest(`textDocument/${method}`, { textDocument, position });
  };
  try {
    const { capabilities } = await connection.sendRequest<{
      capabilities: { semanticTokensProvider: { legend: { tokenTypes: string[] } } };
    }>("initialize", { capabilities: {}, initializationOptions: forServer(settings) });
    await use({ connection, messages, ask, ...capabilities.semanticTokensProvider.legend });
  } finally {
    child.stdin.end();
  }
}
