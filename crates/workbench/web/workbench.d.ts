/** Loads the WebAssembly module and starts the workbench. `build-web` generates it. */
export default function init(): Promise<unknown>;
