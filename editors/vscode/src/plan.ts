// The command line that shows a file.

import { execute } from "./program";
import type { Settings } from "./settings";

export interface Cursor {
  path: string;
  text: string;
  /** From 0. */
  line: number;
}

/** An open floor in each game, and a place above it. */
const STAGES = {
  starter: { screen: "arena", place: "160,128" },
  rom: { screen: "0:8", place: "176,112" },
};

export function isScene(path: string): boolean {
  return /\.toml$/i.test(path);
}

/** The sprite whose script has the cursor, or the screen of a line that places one. */
export function subjectAt({ text, line }: Cursor): { sprite?: string; screen?: string } {
  const lines = text.split(/\r\n|\r|\n/).map((each) => each.replace(/;.*/, ""));
  const screen = /^\s*\.\w+\s+(\S+:\S+)/.exec(lines[line] ?? "")?.[1];
  if (screen !== undefined && !/^\s*\.include/i.test(lines[line] ?? "")) return { screen };
  const nearestFirst = [...lines.slice(0, line + 1).reverse(), ...lines.slice(line + 1)];
  const sprites = nearestFirst.map((each) => /^\s*\.(?:entrypoint|kind)\s+(\S+)/i.exec(each)?.[1]);
  return { sprite: sprites.find((sprite) => sprite !== undefined) };
}

/** Those of `faxsprite run`, but for its outputs. */
export async function runArguments(
  program: string,
  settings: Settings,
  cursor: Cursor,
): Promise<string[]> {
  const own = settings.runArguments;
  const gives = (...flags: string[]): boolean =>
    own.some((it) => flags.includes(it.split("=")[0] ?? ""));
  const rom = settings.rom && !gives("--rom", "--starter") ? ["--rom", settings.rom] : [];
  if (isScene(cursor.path)) {
    // A scene names its own game and patches, and `--rom` would override that.
    const isForStarter = /^\s*game\s*=\s*["']starter["']/m.test(cursor.text);
    return ["run", cursor.path, ...(isForStarter ? [] : rom), ...own];
  }

  const { sprite, screen } = subjectAt(cursor);
  const onRom = [...rom, ...settings.patches.flatMap((patch) => ["--patch", patch])];
  const usesRom =
    gives("--rom") || (!gives("--starter") && (await isForRom(program, settings, cursor, onRom)));
  const args = ["run", "--scripts", cursor.path, "--partial"];
  args.push(...(usesRom ? onRom : gives("--starter") ? [] : ["--starter"]));
  if (settings.allowHazards && !gives("--allow-hazards")) args.push("--allow-hazards");
  if (gives("--screen", "--room", "--ram", "--movie", "--power-on")) return [...args, ...own];
  if (screen !== undefined) args.push("--screen", screen);
  if (sprite !== undefined) {
    const stage = STAGES[usesRom ? "rom" : "starter"];
    args.push("--screen", stage.screen, "--clear-sprites", "--spawn", `${sprite}@${stage.place}`);
  }
  return [...args, ...own];
}

/** With a ROM set, a script is for it unless only the starter pack has its sprites. */
async function isForRom(
  program: string,
  settings: Settings,
  cursor: Cursor,
  onRom: string[],
): Promise<boolean> {
  if (settings.spriteNames === "starter" || !(settings.rom || process.env.FAXANADU_ROM))
    return false;
  if (settings.spriteNames === "game") return true;
  const knowsSprites = async (game: string[]): Promise<boolean> => {
    const trial = ["run", "--frames", "0", "--scripts", cursor.path, "--partial", ...game];
    return !(await execute(program, trial)).errors.includes("[unknown_sprite]");
  };
  return (await knowsSprites(onRom)) || !(await knowsSprites(["--starter"]));
}
