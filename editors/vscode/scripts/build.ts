// Bundles the extension into out/, with the licences of all that the bundle holds.

import { buildSync } from "esbuild";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outdir: "out",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

function notice(folder: string): string {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${folder} has no licence to ship`);
  return `==== ${folder.replace(/.*node_modules\//, "")} ====\n\n${readFileSync(join(folder, licence), "utf8")}\n`;
}

const packages = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
writeFileSync("out/THIRD-PARTY-LICENSES", [...new Set(packages)].sort().map(notice).join(""));
copyFileSync("../../LICENSE", "out/LICENSE");
