// Run when packaging: gathers our licences and those of the packages that are bundled.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const lock: { packages: Record<string, { dev?: boolean }> } = JSON.parse(
  readFileSync("package-lock.json", "utf8"),
);
const bundled = Object.keys(lock.packages).filter((path) => path && !lock.packages[path]?.dev);
const texts = ["../..", ...bundled].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^(licen[cs]e|notice)/i.test(name))
    .map((name) => `== ${folder}/${name}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`),
);
writeFileSync("out/licences.txt", texts.join("\n\n"));
