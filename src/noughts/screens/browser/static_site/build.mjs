// Run build.py under Pyodide: node build.mjs LIBRARIES, where that folder holds sgfmill and PyYAML.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";
import { buildSync } from "esbuild";
import { loadPyodide } from "pyodide";

// An iPhone's home screen takes only a PNG, and rounds its corners itself.
const icon = new Resvg(readFileSync("src/noughts/screens/icon.svg"), {
  background: "#1f2430",
  fitTo: { mode: "width", value: 512 },
});
mkdirSync("build", { recursive: true });
writeFileSync("build/icon.png", icon.render().asPng());

const { metafile } = buildSync({
  entryPoints: ["src/noughts/screens/browser/static_site/static/editor.js"],
  outfile: "build/editor.js",
  bundle: true,
  minify: true,
  format: "esm",
  target: "safari15",
  metafile: true,
});
const bundled = Object.keys(metafile.inputs).join(" ");
const licences = [...new Set(bundled.match(/node_modules\/(@[^/]+\/)?[^/]+/g))].map((folder) => {
  const text = readFileSync(`${folder}/LICENSE`, "utf-8");
  return `${folder.replace("node_modules/", "")}, which is in editor.js\n\n${text}`;
});
writeFileSync("build/editor.txt", licences.map((text) => `${"=".repeat(72)}\n${text}`).join("\n"));

const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/checkout", ".");
pyodide.mountNodeFS("/libraries", process.argv[2]);
pyodide.runPython(`
import os, sys
from pathlib import Path
os.chdir("/checkout")
sys.path.insert(0, "/checkout/src")
from noughts.screens.browser.static_site.build import build
build(*map(Path, ["node_modules/pyodide", "/libraries", "examples/starter.py", "build/site"]))
`);
