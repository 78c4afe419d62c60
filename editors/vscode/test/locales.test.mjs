// VS Code in other display languages, and in a workspace that is not trusted.

import { it } from 'node:test';

import { session, STATUS } from './support/workbench.mjs';

const LOCALES = [
  {
    locale: 'zh-cn',
    status: '英文',
    hover: /(Ann|Sue) · 可能性.*视为/s,
    pin: '固定指代对象…',
    nothing: '不指文中的任何人或事物',
  },
  {
    locale: 'zh-tw',
    status: '英文',
    hover: /(Ann|Sue) · 可能性.*視為/s,
    pin: '固定指涉對象…',
    nothing: '不指文中的任何人或事物',
  },
  {
    locale: 'ko',
    status: '영어',
    hover: /(Ann|Sue) · 가능성.*추정/s,
    pin: '지시 대상 고정…',
    nothing: '본문에 나오는 대상이 아님',
  },
];
const FILES = {
  'prize.md': 'Ann told Sue that she had won.',
  // If any of these were heeded, there would be a complaint in place of the answers.
  '.vscode/settings.json': {
    'referent.server.path': '/bin/false',
    'referent.weights': 'missing.toml',
    'referent.tables': ['missing.tsv'],
  },
};

for (const { locale, status, hover, pin, nothing } of LOCALES) {
  session(locale, FILES, { locale, isTrusted: false }, (code) => {
    it("speaks the editor's language, and takes no path from an untrusted workspace", async () => {
      await code.open('prize.md');
      await code.shows(STATUS, [status]);
      await code.marks('.squiggly-info', ['she']);
      await code.hover('she', hover);
      await code.screenshot(`locale-${locale}`);
      await code.shows('.notification-list-item-message:has-text("Referent")', []);
      await code.click('she');
      await code.command(`Referent: ${pin}`);
      await code.pick(nothing);
      await code.marks('.squiggly-info', []);
    });
  });
}
