import init from "./workbench.js";

// The browser would reload on F5 and open its own menus on F10.
const DEBUGGER_KEYS = ["F1", "F5", "F8", "F9", "F10"];

addEventListener(
  "keydown",
  (event) => {
    if (DEBUGGER_KEYS.includes(event.key) && !event.ctrlKey) event.preventDefault();
  },
  { capture: true },
);

init().catch((/** @type {unknown} */ error) => {
  const loading = document.getElementById("loading");
  if (loading) loading.textContent = `The workbench cannot start: ${error}`;
});
