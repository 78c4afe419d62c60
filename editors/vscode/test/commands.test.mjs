// The commands, the settings and the server's failures, in a real VS Code.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { it } from 'node:test';

import { write } from './support/code-server.mjs';
import { CAST, eventually, MESSAGES, session, STATUS, TEXT } from './support/workbench.mjs';

const day = (_, day) => `On day ${day}, Ottoline climbed the mast, and she counted ${day * 7} gulls.\n\n`;
const FILES = {
  'referent.toml': 'manuscript = ["chapter*.md"]',
  'chapter1.md': 'Dorothea Brooke rode out. She met Tom.',
  'chapter2.md': 'Dodo stayed in. Later Miss Brooke sang.',
  'car.txt': 'Tom washed his car.',
  'film.srt': '1\n00:00:01,000 --> 00:00:02,000\nTom washed\n\n2\n00:00:03,000 --> 00:00:04,000\nhis car.\n',
  'strings.xlf': `<xliff version="1.2"><file><body><trans-unit id="1">
<source>汤姆洗了车。</source>
<target>Tom washed his car.</target>
</trans-unit></body></file></xliff>`,
  'pin.md': 'Ann told Sue that she had won.',
  'prize.md': 'Ann told Sue that she had won.',
  'voyage.txt': Array.from({ length: 20_000 }, day).join(''),
};

session('commands', FILES, {}, (code) => {
  it('reads an untitled buffer', async () => {
    await code.command('File: New Untitled Text File');
    await code.shows('.tab', ['Untitled-1']);
    await code.page.keyboard.insertText('Mary lost her keys.');
    await code.hover('her', /^Mary ·/);
  });

  it('reads formats that VS Code has no language for, or takes for XML', async () => {
    for (const file of ['film.srt', 'strings.xlf']) {
      await code.open(file);
      await code.hover('his', /^Tom ·/);
    }
  });

  it("leaves git's copy of a file alone", async () => {
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=', ...args], { cwd: code.folder });
    git('init', '--quiet');
    git('add', 'prize.md');
    git('commit', '--quiet', '--message', 'A draft');
    write(code.path('prize.md'), `${FILES['prize.md']} The end.`);
    await code.open('prize.md');
    await code.marks('.squiggly-info', ['she']);
    await code.command('Git: Open Changes');
    await code.page.locator('.monaco-diff-editor .modified .squiggly-info').waitFor();
    await code.shows('[id="status.problems"]', ['0 0 1']);
    await code.shows('.monaco-diff-editor .original .squiggly-info', []);
  });

  it('pins a pronoun from the context menu', async () => {
    await code.open('pin.md');
    await code.marks('.squiggly-info', ['she']);
    await code.click('she', { button: 'right' });
    await code.choose(code.page.locator('.monaco-menu .action-item', { hasText: 'Pin Referent' }));
    // The two are about as likely, so either may come first.
    await code.shows('.quick-input-list .label-name', /^(Ann|Sue)\n.*\[\1\].*\n(?!\1)(Ann|Sue)\n.*\nNothing that/);
    await code.screenshot('pin');
    await code.pick('Sue');
    await code.marks('.squiggly-info', []);
    await code.hover('she', /^Sue ·/);
  });

  it('merges and splits in the Cast view, across chapters', async () => {
    await code.open('chapter1.md');
    await code.command('Referent: Focus on Cast View');
    await code.shows(CAST, ['Dorothea Brooke', 'Tom', 'Dodo']);
    await code.castAction('Dodo', 'Merge With');
    await code.pick('Dorothea Brooke');
    await code.shows(CAST, ['Dorothea Brooke', 'Tom']);
    await code.castRow('Dorothea Brooke').locator('.monaco-tl-twistie').click();
    await code.shows(CAST, ['Dorothea Brooke', 'Dodo', 'Miss Brooke', 'Tom']);
    await code.castAction('Dodo', 'Split Off');
    await code.shows(CAST, ['Dorothea Brooke', 'Miss Brooke', 'Tom', 'Dodo']);
    await code.castRow('Dodo').click();
    await code.shows('.tab.active', ['chapter2.md']);
  });

  it('shows progress and the cast so far in a long text', async () => {
    await code.open('voyage.txt');
    await code.command('Referent: Focus on Cast View');
    await code.shows(STATUS, /^English · \d+% read$/);
    await code.shows(CAST, /^Ottoline/);
    await code.hover('she', /^Ottoline ·/);
  });

  it('toggles hints', async () => {
    await code.open('car.txt');
    await code.command('Referent: Toggle Referent Hints');
    await code.shows(TEXT, /his\W*\[Tom\]\W*car/);
    await code.command('Referent: Toggle Referent Hints');
    await code.shows(TEXT, ['Tom washed his car.']);
  });

  it('applies settings at once', async () => {
    await code.open('prize.md');
    await code.marks('.squiggly-info', ['she']);
    code.configure({
      'referent.rules.ambiguous': 'warning',
      'referent.ambiguityThreshold': 0.3,
      'referent.distantSentences': 5,
      'referent.cast': [{ name: 'Annabel', aliases: ['Ann'] }],
      'referent.locale': 'ko',
      'referent.threads': 1,
    });
    await code.marks('.squiggly-warning', ['she']);
    await code.hover('she', /모호합니다: .*Annabel/);
    code.configure({});
    await code.marks('.squiggly-info', ['she']);
  });

  it('says what to do when the server is missing, and recovers', async () => {
    await code.open('car.txt');
    code.configure({ 'referent.server.path': code.path('nowhere') });
    await code.shows(MESSAGES, /^Referent could not start: there is no program at .*nowhere. Correct the setting/);
    await code.shows(STATUS, ['Referent has stopped']);
    await code.screenshot('missing');
    code.configure({});
    await code.shows(STATUS, ['English']);
  });

  it('says what to do when the server crashes, and restarts it', async () => {
    const [wrapper, id] = [code.path('wrapper'), code.path('wrapper.id')];
    fs.writeFileSync(wrapper, `#!/bin/sh\n[ "$1" = lsp ] && echo $$ > ${id}\nexec ${code.bundledServer()} "$@"`, {
      mode: 0o755,
    });
    await code.open('car.txt');
    code.configure({ 'referent.server.path': wrapper });
    await eventually(() => assert(Number(fs.readFileSync(id, 'utf8')) > 0));
    await code.shows(STATUS, ['English']);
    process.kill(Number(fs.readFileSync(id, 'utf8')), 'SIGKILL');
    await code.shows(MESSAGES, /^Referent stopped unexpectedly/);
    await code.page.locator('.notification-list-item').getByRole('button', { name: 'Restart' }).click();
    await code.hover('his', /^Tom ·/);
    code.configure({});
  });
});
