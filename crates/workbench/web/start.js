import init from "./workbench.js";

// The browser would reload on F5, and open its own menus and its own search.
const PLAIN_KEYS = ["F1", "F3", "F5", "F6", "F7", "F8", "F9", "F10"];
const COMMAND_KEYS = ["f", "g", "h", "y", "z", "/"];

addEventListener(
  "keydown",
  (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const [keys, key] = isCommand
      ? [COMMAND_KEYS, event.key.toLowerCase()]
      : [PLAIN_KEYS, event.key];
    if (keys.includes(key)) event.preventDefault();
  },
  { capture: true },
);

// After a panic, the canvas would keep its last picture and look alive.
addEventListener("error", (event) => {
  if (!(event.error instanceof WebAssembly.RuntimeError)) return;
  document.body.textContent = "The workbench has crashed. Reload the page to get your work back.";
});

init().catch((/** @type {unknown} */ error) => {
  const loading = document.getElementById("loading");
  if (loading) loading.textContent = `The workbench cannot start: ${error}`;
});
