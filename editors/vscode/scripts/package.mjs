// Builds the .vsix for one platform: node scripts/package.mjs [--binary FILE] [--target PLATFORM] [--out FILE]

import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs/promises';
import * as path from 'node:path';
import { parseArgs } from 'node:util';

import vsce from '@vscode/vsce';
import * as esbuild from 'esbuild';

const extension = path.dirname(import.meta.dirname);
const root = path.join(extension, '..', '..');
const stage = path.join(extension, 'dist', 'package');

function buildServer() {
  const args = ['build', '--release', '--locked', '--package', 'referent', '--message-format=json-render-diagnostics'];
  const options = { cwd: root, encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'inherit'] };
  const messages = execFileSync('cargo', args, options).trim().split('\n');
  return messages.map((line) => JSON.parse(line)).findLast((message) => message.executable).executable;
}

/** Gives the folders of the libraries that went into the bundle. */
async function bundle() {
  const { metafile } = await esbuild.build({
    absWorkingDir: extension,
    entryPoints: ['src/extension.ts'],
    outfile: path.join(stage, 'dist', 'extension.js'),
    bundle: true,
    minify: true,
    metafile: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
  });
  const folders = Object.keys(metafile.inputs).map((file) => file.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  return [...new Set(folders.filter(Boolean))];
}

/** Our licences, the credits for the weights and tables, and the licence of each bundled library. */
async function writeLicences(libraries) {
  const files = ['docs/credits.md', 'LICENSE-MIT', 'LICENSE-APACHE'].map((file) => [file, path.join(root, file)]);
  for (const library of libraries) {
    const licence = (await fs.readdir(path.join(extension, library))).find((name) => /^licen[cs]e/i.test(name));
    files.push([path.basename(library), path.join(extension, library, licence)]);
  }
  const texts = files.map(async ([title, file]) => `==== ${title} ====\n\n${await fs.readFile(file, 'utf8')}`);
  await fs.writeFile(path.join(stage, 'LICENSE.txt'), (await Promise.all(texts)).join('\n\n'));
}

const { values } = parseArgs({
  options: {
    binary: { type: 'string' },
    target: { type: 'string', default: `${process.platform}-${process.arch}` },
    out: { type: 'string' },
  },
});
// npm runs scripts in the package's folder, but paths count from where the command was typed.
const typed = (file) => path.resolve(process.env.INIT_CWD ?? '.', file);
const binary = values.binary ? typed(values.binary) : buildServer();
const server = path.join(stage, 'dist', values.target.startsWith('win32') ? 'referent.exe' : 'referent');

await fs.rm(stage, { recursive: true, force: true });
await writeLicences(await bundle());
for (const name of (await fs.readdir(extension)).filter((name) => /^(package\.|l10n$|media$|README)/.test(name))) {
  await fs.cp(path.join(extension, name), path.join(stage, name), { recursive: true });
}
await fs.copyFile(binary, server);
await fs.chmod(server, 0o755);
await vsce.createVSIX({
  cwd: stage,
  target: values.target,
  packagePath: typed(values.out ?? `referent-${values.target}.vsix`),
  dependencies: false,
  allowMissingRepository: true,
});
