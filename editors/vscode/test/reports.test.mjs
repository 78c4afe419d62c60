// Export Report and Compare with Source, in a real VS Code.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';

import { eventually, MESSAGES, session, TEXT } from './support/workbench.mjs';

const FILES = {
  'car.txt': 'Tom washed his car.',
  'car.pronouns.csv': 'An earlier report',
  'broken.docx': 'Not a Word file',
  // "Mary came home late. She was very tired. Tom was waiting at the door. He had made dinner."
  'source.docx': readFileSync(new URL('texts/source.docx', import.meta.url)),
  'target.txt': '玛丽很晚才回家。他非常累。\n\n汤姆在门口等着。他已经做好了晚饭。\n',
  'both.po': 'msgid "Mary came home late. She was very tired."\nmsgstr "玛丽很晚才回家。他非常累。"\n',
};

session('reports', FILES, {}, (code) => {
  const marked = (selector, words) =>
    eventually(async () => assert.deepEqual(await code.report().locator(selector).allInnerTexts(), words));
  const answer = (label) => code.page.locator('.monaco-dialog-box').getByRole('button', { name: label }).click();
  const fromExplorer = async (file, command) => {
    await code.page.locator('.explorer-item', { hasText: file }).click({ button: 'right' });
    await code.choose(code.page.locator('.monaco-menu .action-item', { hasText: command }));
  };

  it('shows a Word file as a page, whose script runs', async () => {
    await fromExplorer('source.docx', 'Export Report');
    await code.pick('Web page');
    await code.report().locator('mark', { hasText: 'She' }).click();
    await marked('.prose mark.chosen', ['Mary', 'She']);
    await code.screenshot('report');
  });

  it('saves changes first, and asks before it replaces a file', async () => {
    await code.open('car.txt');
    await code.click('Tom');
    await code.page.keyboard.insertText('Mary lost her keys. ');
    await code.shows('.tab.dirty', ['car.txt']);
    await code.command('Referent: Export Report');
    await code.pick('Spreadsheet');
    await answer('Save');
    await code.shows(TEXT, /Mary lost her keys/);
    await code.shows('.editor-group-container.active .tab.active', ['car.pronouns.csv']);

    await code.page.getByRole('button', { name: 'Save Report As' }).click();
    await code.chooseFile('car.pronouns.csv');
    await code.shows('.quick-input-widget, .monaco-dialog-box', /already exists/);
    assert.equal(readFileSync(code.path('car.pronouns.csv'), 'utf8'), FILES['car.pronouns.csv']);
    await code.page.getByRole('button', { name: 'OK', exact: true }).last().click();
    // A spreadsheet needs the byte order mark.
    await eventually(() => assert.match(readFileSync(code.path('car.pronouns.csv'), 'utf8'), /^\ufeff.*Mary/s));
  });

  it('exports an untitled buffer as it stands', async () => {
    await code.command('File: New Untitled Text File');
    await code.shows('.tab', ['Untitled-1']);
    await code.page.keyboard.insertText('Tom washed his car.');
    await code.command('Referent: Export Report');
    await code.pick('Resolved text');
    await code.shows(TEXT, /Tom washed Tom.s car/);
  });

  it('compares a translation with a Word source', async () => {
    await code.open('target.txt');
    await code.command('Referent: Compare with Source');
    await code.chooseFile('source.docx');
    await marked('mark.found', ['She', '他']);
    await marked('h1', ['target.txt']);
    await code.screenshot('compare');
  });

  it("compares a bilingual file's two sides", async () => {
    await code.open('both.po');
    await code.marks('.squiggly-warning', ['他']);
    await code.command('Referent: Compare with Source');
    await marked('mark.found', ['She', '他']);
  });

  it('says why a file gives no report', async () => {
    await fromExplorer('broken.docx', 'Export Report');
    await code.pick('CoNLL-U');
    await code.shows(MESSAGES, /^Referent could not make the report: .*broken\.docx/);
  });
});
