// A real VS Code on the loopback address, with a clean profile that has only our .vsix installed.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as path from 'node:path';

const VSIX = process.env.REFERENT_VSIX ?? path.join(import.meta.dirname, '..', '..', 'dist', 'test.vsix');

export function findProgram(name) {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));
  return candidates.find((file) => fs.existsSync(file));
}

export function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
}

/**
 * VS Code takes a display language only from a language pack, and the real ones are on the marketplace. An empty one
 * leaves VS Code's own text in English, and changes the language for extensions as a real one does.
 */
function addLanguagePack(profile, locale) {
  const vscode = path.join(profile, 'translations.json');
  write(vscode, { contents: {} });
  write(path.join(profile, 'languagepacks.json'), {
    [locale]: {
      hash: locale,
      extensions: [{ extensionIdentifier: { id: 'test.language-pack' } }],
      translations: { vscode },
    },
  });
}

/** Keeps all its files under `home`. Gives its address, and a function that ends it. */
export async function startCodeServer(home, { locale, isTrusted }) {
  const profile = path.join(home, 'profile');
  // Its launcher runs the first `node` on the PATH, and needs the one that came with it.
  const PATH = path.dirname(findProgram('code-server')) + path.delimiter + process.env.PATH;
  const env = { PATH, HOME: home, EXTENSIONS_GALLERY: '{}' };
  const folders = ['--user-data-dir', profile, '--extensions-dir', path.join(home, 'extensions')];
  execFileSync('code-server', [...folders, '--install-extension', VSIX], { env, stdio: 'pipe' });
  if (locale !== 'en') addLanguagePack(profile, locale);

  const flags = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--locale', locale];
  const off = ['telemetry', 'update-check', 'proxy', ...(isTrusted ? ['workspace-trust'] : [])];
  const args = [...folders, ...flags, ...off.map((feature) => `--disable-${feature}`)];
  // In a process group of its own, so that ending it ends its extension hosts and our server too.
  const child = spawn('code-server', args, { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(child, 'exit');
  const url = await new Promise((resolve, reject) => {
    let output = '';
    child.stdout.on('data', (data) => {
      const address = (output += data).match(/listening on (http:\S+)\s/);
      if (address) resolve(address[1]);
    });
    ended.then(() => reject(new Error(`code-server ended: ${output}`)), reject);
  });
  const stop = () => {
    process.kill(-child.pid, 'SIGKILL');
    return ended;
  };
  return { url, stop };
}
