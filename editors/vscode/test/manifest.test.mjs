// What the package declares: its translations, its settings and its colours.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';

const text = (file) => readFileSync(new URL(`../${file}`, import.meta.url), 'utf8');
const json = (file) => JSON.parse(text(file));
const matches = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), (match) => match[1]))].sort();
const keys = (object) => Object.keys(object).sort();
const { contributes } = json('package.json');

it('has every message in every language, with the same placeholders', () => {
  const sources = readdirSync(new URL('../src', import.meta.url)).map((file) => text(`src/${file}`));
  const declared = matches(text('package.json'), /"%(.+)%"/g);
  assert.deepEqual(keys(json('package.nls.json')), declared);
  for (const locale of ['zh-cn', 'zh-tw', 'ko']) {
    assert.deepEqual(keys(json(`package.nls.${locale}.json`)), declared);
    const bundle = json(`l10n/bundle.l10n.${locale}.json`);
    assert.deepEqual(keys(bundle), matches(sources.join(), /\bt\(\s*'([^']+)'/g));
    for (const [english, translation] of Object.entries(bundle)) {
      assert.deepEqual(matches(translation, /\{(\d)\}/g), matches(english, /\{(\d)\}/g), translation);
    }
  }
});

it("describes a setting for each of the server's keys and rules", () => {
  const { properties } = json('../../docs/referent.schema.json');
  const general = keys(properties).filter((key) => !['manuscript', 'rules'].includes(key));
  const rules = matches(text('../../docs/findings.md'), /^\| `([a-z-]+)` \|/gm).map((rule) => `rules.${rule}`);
  assert(rules.includes('rules.ambiguous'));
  for (const key of [...general, ...rules]) {
    assert(contributes.configuration.properties[`referent.${key}`]?.markdownDescription, key);
  }
});

it('has chain colours that are legible on their own tint in every kind of theme', () => {
  const channels = (colour) => colour.match(/\w\w/g).map((hex) => parseInt(hex, 16) / 255);
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  const [, lightTint, darkTint] = text('src/colours.ts').match(/TINT = \{ light: (\d+), dark: (\d+)/);
  // The contrast is what WCAG asks for: level AA, or AAA in high contrast. Only dark themes colour the letters.
  const themes = {
    light: { page: '#ffffff', letters: '#3b3b3b', tint: lightTint / 100, contrast: 4.5 },
    dark: { page: '#1f1f1f', tint: darkTint / 100, contrast: 4.5 },
    highContrast: { page: '#000000', tint: darkTint / 100, contrast: 7 },
    highContrastLight: { page: '#ffffff', letters: '#292929', tint: lightTint / 100, contrast: 7 },
  };
  for (const { id, defaults } of contributes.colors) {
    for (const [theme, { page, letters = defaults[theme], tint, contrast }] of Object.entries(themes)) {
      const behind = channels(page).map((value, at) => value * (1 - tint) + channels(defaults[theme])[at] * tint);
      const [darker, lighter] = [channels(letters), behind].map((colour) => luminance(colour) + 0.05).sort();
      assert(lighter / darker >= contrast, `${id} in ${theme}: ${lighter / darker}`);
    }
  }
});
