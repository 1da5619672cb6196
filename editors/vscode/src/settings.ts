// What the user has set. Nothing here needs the editor.

import { homedir } from "node:os";
import { join, resolve } from "node:path";

export interface Settings {
  path: string;
  rom: string;
  patches: string[];
  partial: boolean | null;
  allowHazards: boolean;
  spriteNames: "both" | "game" | "starter";
  runArguments: string[];
}

/** A path as people type or paste it: in quotes, or from `~` or from the open folder. */
export function fullPath(typed: string, folder: string): string {
  const path = typed.trim().replace(/^"(.*)"$/, "$1");
  if (path === "") return "";
  if (/^~[/\\]/.test(path)) return join(homedir(), path.slice(2));
  return resolve(folder, path.replace(/^\$\{workspaceFolder\}/, "."));
}

export function withFullPaths(settings: Settings, folder: string): Settings {
  const full = (path: string): string => fullPath(path, folder);
  return {
    ...settings,
    // A bare name is looked for on PATH.
    path: /[/\\]/.test(settings.path) ? full(settings.path) : settings.path.trim(),
    rom: full(settings.rom),
    patches: settings.patches.map(full).filter((path) => path !== ""),
  };
}

/** The server refuses the settings that are not its own. */
export function forServer(settings: Settings): object {
  const { path: _path, runArguments: _runArguments, ...own } = settings;
  return own;
}
