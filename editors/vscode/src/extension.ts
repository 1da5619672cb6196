// Ties the program to the editor.

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { isScene, runArguments } from "./plan";
import { execute, findProgram, HOW_TO_GET_IT } from "./program";
import { forServer, type Settings, withFullPaths } from "./settings";

const LANGUAGE = "basm";

let client: LanguageClient | undefined;
/** Starts and stops take turns. Undefined until the first script is opened. */
let starting: Promise<void> | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("faxsprite run");
  const log = vscode.window.createOutputChannel("faxsprite", { log: true });
  const restart = (): Promise<void> => {
    starting = (starting ?? Promise.resolve()).then(() => startServer(log));
    return starting;
  };
  const adopted = new Set<string>();
  const opened = (document: vscode.TextDocument): void => {
    if (document.languageId === LANGUAGE) {
      if (starting === undefined) void restart();
    } else if (isEchoesScript(document) && !adopted.has(document.fileName)) {
      // Once only, so that the user can choose otherwise.
      adopted.add(document.fileName);
      void vscode.languages.setTextDocumentLanguage(document, LANGUAGE);
    }
  };
  context.subscriptions.push(
    output,
    log,
    vscode.commands.registerCommand("faxsprite.run", () =>
      run(output, context.globalStorageUri.fsPath),
    ),
    vscode.commands.registerCommand("faxsprite.restart", restart),
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidGrantWorkspaceTrust(() => starting && restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (starting !== undefined && change.affectsConfiguration("faxsprite")) void restart();
    }),
  );
  vscode.workspace.textDocuments.forEach(opened);
}

export async function deactivate(): Promise<void> {
  await starting;
  await stopServer();
}

/** Echoes of Eolis calls its scripts `.asm`, as 6502 source is called too. */
function isEchoesScript(document: vscode.TextDocument): boolean {
  return /\.asm$/i.test(document.fileName) && /^[ \t]*\[bscript\]/im.test(document.getText());
}

function readSettings(): Settings {
  const all = vscode.workspace.getConfiguration("faxsprite");
  const settings: Settings = {
    path: all.get<string>("path") ?? "",
    rom: all.get<string>("rom") ?? "",
    patches: all.get<string[]>("patches") ?? [],
    partial: all.get<boolean>("partial") ?? null,
    allowHazards: all.get("allowHazards", false),
    spriteNames: all.get("spriteNames", "both"),
    runArguments: all.get<string[]>("runArguments") ?? [],
  };
  return withFullPaths(settings, vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir());
}

function requireProgram(settings: Settings): string | undefined {
  const program = findProgram(settings.path, process.env);
  if (program === undefined) void offerToLocate(settings.path);
  return program;
}

async function offerToLocate(setting: string): Promise<void> {
  const problem = setting
    ? `The setting faxsprite.path names ${setting}, which is no program.`
    : "The faxsprite program was not found.";
  if (!(await vscode.window.showErrorMessage(`${problem} ${HOW_TO_GET_IT}`, "Locate it"))) return;
  const [file] = (await vscode.window.showOpenDialog({ title: "The faxsprite program" })) ?? [];
  if (file) await vscode.workspace.getConfiguration("faxsprite").update("path", file.fsPath, true);
}

async function stopServer(): Promise<void> {
  // One that has crashed cannot be stopped, and need not be.
  await client?.dispose().catch(() => undefined);
  client = undefined;
}

async function startServer(log: vscode.LogOutputChannel): Promise<void> {
  await stopServer();
  const settings = readSettings();
  const command = requireProgram(settings);
  if (command === undefined) return;
  client = new LanguageClient(
    "faxsprite",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: LANGUAGE })),
      initializationOptions: forServer(settings),
      outputChannel: log,
    },
  );
  // The client tells the user itself.
  await client.start().catch((cause: unknown) => log.error(String(cause)));
}

async function run(output: vscode.OutputChannel, storage: string): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !(editor.document.languageId === LANGUAGE || isScene(editor.document.fileName))) {
    void vscode.window.showInformationMessage("Open a script (.basm) or a scene (.toml) to run.");
    return;
  }
  const { document, selection } = editor;
  if (document.isUntitled) {
    void vscode.window.showInformationMessage("Save the file first.");
    return;
  }
  const settings = readSettings();
  const program = requireProgram(settings);
  if (program === undefined) return;
  // The program reads the disk, and any open script may be included.
  const used = vscode.workspace.textDocuments.filter(
    (it) => it === document || it.languageId === LANGUAGE,
  );
  await Promise.all(used.filter((it) => it.isDirty && !it.isUntitled).map((it) => it.save()));

  const path = document.fileName;
  const gif = join(storage, `${basename(path)}.gif`);
  mkdirSync(storage, { recursive: true });
  rmSync(gif, { force: true });
  const cursor = { path, text: document.getText(), line: selection.active.line };
  const args = [...(await runArguments(program, settings, cursor)), "--gif", gif];
  output.replace(`faxsprite ${args.map((it) => (/\s/.test(it) ? `"${it}"` : it)).join(" ")}\n\n`);
  output.show(true);
  const outcome = await vscode.window.withProgress(
    {
      location: vscode.ProgressLocation.Notification,
      title: `Running ${basename(path)}`,
      cancellable: true,
    },
    (_, cancelled) => {
      const stop = new AbortController();
      cancelled.onCancellationRequested(() => stop.abort());
      const cwd = vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath ?? dirname(path);
      return execute(program, args, { cwd, signal: stop.signal });
    },
  );
  output.append(outcome.output + outcome.errors);
  // After a fault there is an animation too, which ends on it.
  if (existsSync(gif)) {
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(gif), beside);
  }
}
