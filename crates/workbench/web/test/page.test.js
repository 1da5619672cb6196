// Uses the built page in real Chromium. The page is a canvas, so the test reads the status that the
// page writes for screen readers, and looks at screenshots.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const SITE = process.env.SITE ?? fileURLToPath(new URL("../../../../target/site", import.meta.url));
/** Where the page is served. As on GitHub Pages, it is not the root. */
const FOLDER = "/faxsprite/";
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".wasm", "application/wasm"],
]);
/** Software rendering on a busy machine is slow. */
const PATIENCE = Number(process.env.PATIENCE_MS ?? 120_000);

/** Places in a window of 1280 by 720. */
const EDITOR = { x: 300, y: 400 };
const PICTURE = { x: 531, y: 36, width: 512, height: 416 };

/** @param {number | string} speed */
const walker = (speed) =>
  `.entrypoint slime\n@go:\nBehavior_MoveX ticks=9 pixels=0 blocks=${speed}\nJump @go\n`;

const server = createServer((request, response) => {
  const name = request.url === FOLDER ? "index.html" : path.basename(request.url ?? "");
  readFile(path.join(SITE, name)).then(
    (body) => response.writeHead(200, { "content-type": TYPES.get(path.extname(name)) }).end(body),
    () => response.writeHead(404).end(),
  );
});

/** @type {import("playwright-core").Browser} */
let browser;
let address = "";

/** @returns {string} */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  assert.ok(found, "Chromium is not on the PATH: install it, or set CHROMIUM");
  return found;
}

before(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  address = `http://127.0.0.1:${port}${FOLDER}`;
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  server.close();
});

/**
 * Opens a tab, and gives what a user can do there.
 * @param {import("playwright-core").BrowserContext} context
 */
async function openTab(context) {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const mishaps = [];
  page.on("pageerror", (error) => mishaps.push(String(error)));
  page.on("request", (request) => {
    const isOwn = request.url().startsWith(address) || request.url().startsWith("blob:");
    if (!isOwn || request.method() !== "GET") mishaps.push(`it asked for ${request.url()}`);
  });

  // Listening turns the interception on, which takes a moment, so it starts long before it is needed.
  page.on("filechooser", () => {});

  const status = page.locator("#status");
  /** @param {string | RegExp} words */
  const sees = async (words) => {
    await status
      .filter({ hasText: words })
      .waitFor({ state: "attached" })
      .catch(async () => assert.fail(`no "${words}" in "${await status.textContent()}"`));
  };
  const drawn = () =>
    page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  /** @param {string[]} keys */
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await drawn();
    }
  };
  /** @param {string} name @param {string | Buffer} text */
  const open = async (name, text) => {
    const chooser = page.waitForEvent("filechooser");
    await press("ControlOrMeta+o");
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  };
  /** @param {string[][]} files names and texts */
  const drop = async (...files) => {
    const dataTransfer = await page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await page.dispatchEvent("canvas", "drop", { dataTransfer });
  };
  return { page, mishaps, sees, drawn, press, open, drop };
}

/** A small one is quicker to draw. @param {import("node:test").TestContext} t */
async function newWindow(t, viewport = { width: 360, height: 480 }) {
  const context = await browser.newContext({ viewport });
  t.after(() => context.close());
  return context;
}

test("a script is edited, stepped, kept, saved and opened in the page", async (t) => {
  const { page, mishaps, sees, drawn, press, open, drop } = await openTab(
    await newWindow(t, { width: 1280, height: 720 }),
  );

  await t.test("it opens running, and F5 pauses it instead of reloading", async () => {
    await page.goto(address);
    await sees("Starter pack. Running");
    await press("F5", "Shift+F5");
    await sees("Paused at frame 0. slime at 208, 160");
  });

  await t.test("an edited script is stepped", async () => {
    await page.mouse.click(EDITOR.x, EDITOR.y);
    await drawn();
    await press("ControlOrMeta+a");
    for (const line of walker(1).trimEnd().split("\n")) {
      await page.keyboard.insertText(line);
      await press("Enter");
    }
    await press("F8", "F8", "F8", "F8");
    await sees("Paused at frame 4. slime at 204, 160");
  });

  await t.test("the next edit replays those frames, and the picture follows", async () => {
    const earlier = await page.screenshot({ clip: PICTURE });
    await press("ArrowUp", "ArrowUp", "End", "Backspace", "3");
    await sees("Paused at frame 4. slime at 196, 160");
    assert.ok(!earlier.equals(await page.screenshot({ clip: PICTURE })));
    await press("F10");
    await sees("In frame 5, slime in slot 7: Jump waits for Walk (MoveX)");
    await press("F10", "F10");
    await sees(/In frame 5,.*slime at 193, 160/);
  });

  await t.test("a reload loses nothing", async () => {
    await page.reload();
    await sees("Paused at frame 4. slime at 196, 160");
    await press("ControlOrMeta+z");
    await sees("Undone: typing");
    await press("ControlOrMeta+y");
    await sees("Paused at frame 4. slime at 196, 160");
  });

  await t.test("saving downloads the script", async () => {
    const download = page.waitForEvent("download");
    await press("ControlOrMeta+s");
    assert.equal(await readFile(await (await download).path(), "utf8"), walker(3));
  });

  await t.test("Save as asks for a name", async () => {
    const download = page.waitForEvent("download");
    await press("ControlOrMeta+Shift+s", "ControlOrMeta+a");
    await page.keyboard.type("walker");
    await press("Enter");
    assert.equal((await download).suggestedFilename(), "walker.basm");
  });

  await t.test("a file opens by dialog, and a bad one says why not", async () => {
    await open("game.nes", "");
    await sees("cannot load game.nes: the file is empty");
    await open("fast.basm", walker(2));
    await sees("slime at 200, 160");
  });

  await t.test("a dropped script finds the file that it includes", async () => {
    const files = [
      ["paced.basm", `.include "parts/pace.basm"\n${walker("PACE")}`],
      ["pace.basm", "define PACE 4\n"],
    ];
    await drop(...files);
    await sees("slime at 192, 160");
  });

  await t.test("undo takes an opening back, and the browser keeps out of a search", async () => {
    await press("ControlOrMeta+z");
    await sees("slime at 200, 160");
    await press("ControlOrMeta+f");
    await sees("Keys: a control");
  });

  assert.deepEqual(mishaps, []);
});

test("two tabs keep their own work through a reload", async (t) => {
  const context = await newWindow(t);
  const [one, other] = [await openTab(context), await openTab(context)];
  for (const tab of [one, other]) {
    await tab.page.goto(address);
    await tab.sees("Running");
    await tab.press("F5");
  }
  for (const [index, tab] of [one, other].entries()) {
    await tab.drop(["mine.basm", `.entrypoint slime\nmistake${index}\n`]);
    await tab.sees(`mistake${index}`);
  }
  for (const [index, tab] of [one, other].entries()) {
    await tab.page.reload();
    await tab.sees(`mistake${index}`);
  }
});

test("the last release's work moves from local storage", async (t) => {
  const { page, mishaps, sees } = await openTab(await newWindow(t));
  const released = new URL("../../tests/released/storage-6551a34.json", import.meta.url);
  await page.goto(`${address}start.js`);
  await page.evaluate(
    (texts) => void Object.assign(localStorage, JSON.parse(texts)),
    await readFile(released, "utf8"),
  );
  for (let start = 0; start < 3; start++) {
    await page.goto(address);
    await sees(/Paused at frame 60.*bat at 46, 185.*The hero at 79, 136/);
  }
  assert.deepEqual(
    await page.evaluate(() =>
      Object.keys(localStorage)
        .join()
        .match(/\.work/),
    ),
    null,
  );
  assert.deepEqual(mishaps, []);
});

test("a blocked storage is told in words, and the page works", async (t) => {
  const { page, sees, drop } = await openTab(await newWindow(t));
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get });
    }
  });
  await page.goto(address);
  await sees("the browser blocks this page's storage");
  await drop(["mine.basm", walker(1)]);
  await sees("Opened mine.basm");
});

test("a full storage is told, and gets the work once it has room", async (t) => {
  const context = await newWindow(t);
  const { page, mishaps, sees, press, drop } = await openTab(context);
  const session = await context.newCDPSession(page);
  const origin = new URL(address).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto(address);
  await sees("Running");
  await drop(["mine.basm", ".entrypoint slime\nprecious\n"]);
  await sees("the browser's storage is full");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await press("F5");
  await page.reload();
  await sees("precious");
  assert.deepEqual(mishaps, []);
});

test("a gamepad plays the hero", async (t) => {
  const { page, sees, press } = await openTab(await newWindow(t));
  await page.addInitScript(() => {
    const RIGHT = 15;
    const button = (/** @type {unknown} */ _, /** @type {number} */ index) => ({
      get pressed() {
        return index === RIGHT && location.hash === "#right";
      },
      get value() {
        return Number(this.pressed);
      },
    });
    const buttons = Array.from({ length: 17 }, button);
    const pad = { id: "pad", index: 0, connected: true, mapping: "standard", buttons };
    Object.assign(navigator, { getGamepads: () => [{ ...pad, axes: [0, 0, 0, 0] }] });
  });
  await page.goto(address);
  await sees("Running");
  await press("F5", "Shift+F5");
  await sees("The hero at 48, 144");
  await page.evaluate(() => location.replace("#right"));
  await press(...Array(8).fill("F8"));
  await sees(/The hero at 5\d, 144/);
});

const ROM = process.env.FAXANADU_ROM ?? "";

test("the console is heard, and F7 comes back", {
  skip: !ROM && "needs FAXANADU_ROM",
}, async (t) => {
  const { page, mishaps, sees, press, open } = await openTab(await newWindow(t));
  await page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      const samples = this.buffer?.getChannelData(0) ?? [];
      if (Math.max(...samples) - Math.min(...samples) > 0.05) document.body.dataset.heard = "";
      start.call(this, when);
    };
  });
  await page.goto(address);
  await sees("Running");
  await open("game.nes", await readFile(ROM));
  await sees("game.nes. Running");
  await press("F7");
  await sees("On the console. Running");
  await page.locator("body[data-heard]").waitFor({ state: "attached" });
  await press("F7");
  await sees("game.nes. Paused at frame 0");
  assert.deepEqual(mishaps, []);
});
