// Starting Python, in the page's worker and in a frame alike.

/** @import {PyodideAPI} from "pyodide" */

/** No package is ever fetched, so Pyodide need not be told of any. */
const NO_PACKAGES = { info: { abi_version: "2026_0" }, packages: {} };

/**
 * @param {string} base the folder that the files seem to be in
 * @param {string} library the archive of Python's own modules
 * @param {(name: string) => Promise<any>} importing
 * @param {object} [options] any more for Pyodide
 * @returns {Promise<PyodideAPI>}
 */
export async function startPython(base, library, importing, options) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["runtime/pyodide.js", "runtime/pyodide.asm.js"].map(importing),
  );
  return loadPyodide({
    indexURL: `${base}runtime/`,
    stdLibURL: base + library,
    lockFileContents: NO_PACKAGES,
    createPyodideModule,
    env: { PYTHONHASHSEED: "1" },
    stdout: () => undefined,
    ...options,
  });
}

/**
 * Return a file as Python needs it: an archive is decompressed.
 * @param {string} address
 * @param {Response} response
 */
export function unpacked(address, response) {
  const headers = { "Content-Type": "application/wasm" }; // which not every host knows
  if (!address.endsWith(".bin")) return new Response(response.body, { headers });
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
}
