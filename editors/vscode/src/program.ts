// Finds and runs the `faxsprite` program.

import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

export const HOW_TO_GET_IT =
  "Unpack it from the release that this extension came with, or run `cargo install --path crates/cli` " +
  "in a checkout. Then put it on your PATH, or locate it.";

export interface Outcome {
  succeeded: boolean;
  output: string;
  errors: string;
}

/** An editor that was started from the desktop often lacks Cargo's folder in its PATH. */
export function findProgram(setting: string, env: NodeJS.ProcessEnv): string | undefined {
  const name = setting || "faxsprite";
  const cargo = join(env.CARGO_HOME ?? join(homedir(), ".cargo"), "bin");
  // A relative entry would let an opened folder bring its own program.
  const folders = [...(env.PATH ?? "").split(delimiter), cargo].filter((it) => isAbsolute(it));
  const places = isAbsolute(name)
    ? [name, join(name, "faxsprite")]
    : folders.map((folder) => join(folder, name));
  const endings = process.platform === "win32" ? [".exe", ""] : [""];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** No shell takes part, so any file name is safe. */
export function execute(
  program: string,
  args: string[],
  options: { cwd?: string; signal?: AbortSignal } = {},
): Promise<Outcome> {
  return new Promise((resolve) => {
    // On this signal it removes its unfinished files.
    const settings = { ...options, killSignal: "SIGINT", maxBuffer: 64 << 20 } as const;
    execFile(program, args, settings, (error, output, errors) =>
      resolve({ succeeded: error === null, output, errors: errors || (error?.message ?? "") }),
    );
  });
}
