// A writer's day in a real VS Code, in each language.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';

import { CAST, eventually, session, STATUS, TEXT } from './support/workbench.mjs';

const STORIES = [
  {
    file: 'en.md',
    language: 'English',
    pronoun: 'He had brought',
    chain: ['Tom', 'He', 'he', 'Tom'],
    newName: 'Henry',
    doubtful: { word: 'she', fix: 'Sue', fixed: /that Sue had won/ },
    cast: ['Ann Lee', 'Tom', 'Martha'],
    walk: ['Ann Lee', 'She', 'her'],
  },
  {
    file: 'zh.md',
    language: 'Chinese',
    pronoun: '他提着',
    chain: ['王建国', '他'],
    newName: '刘志刚',
    doubtful: { word: '他', fix: '李强', fixed: /李强被录取/ },
    cast: ['李美玲', '王建国'],
    walk: ['李美玲', '她', '自己'],
  },
  {
    file: 'ko.md',
    language: 'Korean',
    pronoun: '그는 등불',
    chain: ['박민준', '그'],
    newName: '최성훈',
    doubtful: { word: '그녀', fix: '지민이', fixed: /지민이 합격했다고/ },
    cast: ['김수희', '박민준'],
    walk: ['김수희', '그녀', '김수희'],
  },
];
const HIGHLIGHTS = '.wordHighlight, .wordHighlightStrong';
const COLOURS = '[class*="TextEditorDecorationType"]';
const POSITION = '[id="status.editor.selection"]';
const SELECTION = '.selected-text';

const texts = STORIES.map(({ file }) => [file, readFileSync(new URL(`texts/${file}`, import.meta.url))]);

session('writing', Object.fromEntries(texts), {}, (code) => {
  it('colours each chain in every theme', async () => {
    await code.command('Referent: Focus on Cast View');
    await code.open('en.md');
    await code.command('Referent: Toggle Chain Colours');
    await code.press('Control+End');
    const chains = ['Ann Lee,She,her,Ms. Lee,Ann,her', 'Tom,He,he,Tom', 'lantern,it', 'Martha,she', 'Sue'];
    const themes = {
      vs: 'Light Modern',
      'vs-dark': 'Dark Modern',
      'hc-black': 'Default High Contrast',
      'hc-light': 'Default High Contrast Light',
    };
    for (const [kind, theme] of Object.entries(themes)) {
      code.configure({ 'workbench.colorTheme': theme });
      await code.page.locator(`.monaco-editor.${kind}`).first().waitFor();
      await eventually(async () => {
        const marks = await code.marked(COLOURS);
        const paints = [...new Set(marks.map(({ paint }) => paint))];
        const wordsIn = (paint) => marks.filter((mark) => mark.paint === paint).map(({ words }) => words);
        assert.deepEqual(
          paints.map((paint) => wordsIn(paint).join()),
          chains,
        );
      });
      await code.screenshot(
        `colours-${theme
          .replace(/Default | Modern/, '')
          .toLowerCase()
          .replaceAll(' ', '-')}`,
      );
    }
    code.configure({});
    await code.page.locator('.monaco-editor.vs').first().waitFor();
    await code.command('Referent: Toggle Chain Colours');
    await code.marks(COLOURS, []);
  });

  for (const { file, language, pronoun, chain, newName, doubtful, cast, walk } of STORIES) {
    describe(language, () => {
      it('names the language, hovers, highlights the chain and jumps to the antecedent', async () => {
        await code.open(file);
        await code.shows(STATUS, [language]);
        await code.click(pronoun);
        await code.marks(HIGHLIGHTS, chain);
        await code.hover(pronoun, new RegExp(`^${chain[0]} · \\d+% likely`));
        await code.screenshot(`hover-${file.slice(0, 2)}`);
        await code.leave();
        await code.press('Control+k', 'a');
        await code.shows(POSITION, ['Ln 5, Col 1']);
      });

      it('changes its answer as the writer types', async () => {
        await code.open(file);
        await code.click(pronoun);
        await code.press('Home', ...Array(chain[0].length).fill('Delete'));
        await code.page.keyboard.type(newName);
        await code.hover(pronoun, new RegExp(`^${newName} ·`));
      });

      it('marks an ambiguous pronoun, and fixes it', async () => {
        await code.open(file);
        await code.marks('.squiggly-info', [doubtful.word]);
        await code.press('Control+Home', 'F8', 'Escape');
        await code.press('Control+.');
        const fix = code.page.locator('.action-widget .monaco-list-row', { hasText: `Replace with “${doubtful.fix}”` });
        await fix.waitFor();
        await code.screenshot(`fix-${file.slice(0, 2)}`);
        await code.choose(fix);
        await code.shows(TEXT, doubtful.fixed);
        await code.marks('.squiggly-info', []);
      });

      it('lists the cast, and walks the mentions', async () => {
        await code.command('Referent: Focus on Cast View');
        await code.open(file);
        await code.shows(CAST, new RegExp(`^${cast.join('\n')}`));
        await eventually(async () => {
          await code.click('#');
          assert.match(await code.page.locator(POSITION).innerText(), /Ln 1,/);
        });
        for (const mention of walk) {
          await code.castRow(cast[0]).locator('.label-name').click();
          await code.marks(SELECTION, [mention]);
        }
        await code.command('View: Focus Active Editor Group');
        await code.press('Shift+F7');
        await code.marks(SELECTION, [walk[1]]);
      });
    });
  }
});
