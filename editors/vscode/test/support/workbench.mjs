// Drives VS Code in Chromium as a writer would. Every step waits for a condition, and never for a time.

import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import { after, afterEach, before, describe } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { chromium } from 'playwright-core';

import { findProgram, startCodeServer, write } from './code-server.mjs';

/** Only there so that a hang fails rather than waits for ever. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);
/** How long a step that is tried again until it works gets for one try. */
const TRY_MS = 5000;
const POLL_MS = 100;
const SCREENSHOTS = path.join(import.meta.dirname, '..', '..', 'dist', 'screenshots');
const SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.cursorBlinking': 'solid',
  'editor.fontSize': 16,
  'editor.lineHeight': 1.7,
  'editor.lineNumbers': 'off',
  'editor.minimap.enabled': false,
  'editor.scrollBeyondLastLine': false,
  'editor.stickyScroll.enabled': false,
  'editor.wordWrap': 'on',
  'breadcrumbs.enabled': false,
  'files.autoSave': 'off',
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.colorTheme': 'Light Modern',
  'workbench.hover.delay': 60_000,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** Why these tests cannot run here, if they cannot. */
const skip = ['code-server', 'chromium'].filter((name) => !findProgram(name)).map((name) => `no ${name}`)[0];
assert(!(skip && process.env.CI), `CI has ${skip}`);

/** Tries a check until it passes, and gives what it returns. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(POLL_MS);
  }
}

function inReadingOrder(a, b) {
  return a.y - b.y || a.x - b.x;
}

function joined(characters) {
  return characters.map(({ text }) => text).join('');
}

async function textsOf(locator) {
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
}

class Workbench {
  /** Opens a folder that holds `files`. */
  async start(files, { locale = 'en', isTrusted = true }) {
    this.home = fs.mkdtempSync(path.join(tmpdir(), 'referent-'));
    this.folder = path.join(this.home, 'Novel');
    Object.entries(files).forEach(([name, content]) => write(this.path(name), content));
    write(path.join(this.home, 'profile', 'User', 'settings.json'), SETTINGS);
    this.server = await startCodeServer(this.home, { locale, isTrusted });
    const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-gpu', '--disable-quic'];
    this.browser = await chromium.launch({ executablePath: findProgram('chromium'), args });
    this.page = await this.browser.newPage({ viewport: { width: 1080, height: 600 }, reducedMotion: 'reduce' });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${this.server.url}?folder=${this.folder}`);
    await this.page.locator('.explorer-item').first().waitFor();
    await this.page.locator('.activitybar').getByRole('tab', { name: 'Referent' }).waitFor();
  }

  async stop() {
    await this.browser?.close();
    await this.server?.stop();
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  path(name) {
    return path.join(this.folder, name);
  }

  bundledServer() {
    const extensions = path.join(this.home, 'extensions');
    return path.join(
      extensions,
      fs.readdirSync(extensions).find((name) => name.startsWith('referent.')),
      'dist/referent',
    );
  }

  /** Replaces the workspace's settings. */
  configure(settings) {
    write(this.path('.vscode/settings.json'), settings);
  }

  /** Kept for the README, and to show what a failed test saw. */
  async screenshot(name) {
    await this.page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
  }

  /** Waits until the elements at a selector have these texts, or their texts together match a pattern. */
  async shows(selector, expected) {
    await eventually(async () => {
      const texts = await textsOf(this.page.locator(selector).filter({ visible: true }));
      if (expected instanceof RegExp) assert.match(texts.join('\n'), expected);
      else assert.deepEqual(texts, expected);
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Takes the row of the open quick pick that has this label. */
  async pick(label) {
    const exactly = this.page.locator('.label-name').getByText(label, { exact: true });
    await this.page.locator('.quick-input-list .monaco-list-row').filter({ has: exactly }).first().click();
  }

  /** Takes a row of a menu. Menus ignore a click that comes too soon after they open. */
  async choose(row) {
    await eventually(async () => {
      await row.hover({ force: true, position: { x: 30, y: 8 } });
      await row.hover({ force: true, position: { x: 40, y: 8 } });
      assert.match(await row.getAttribute('class'), /focused/);
    });
    await this.press('Enter');
  }

  /** Types into Quick Open and takes a row. Rows that come late, as an extension's do, need it opened again. */
  async quickOpen(query, label) {
    const input = this.page.locator('.quick-input-box input');
    const row = this.page.locator('.quick-input-list .label-name').filter({ hasText: label }).first();
    await eventually(async () => {
      if (await input.isVisible()) await input.press('Escape', { timeout: TRY_MS });
      await this.page.locator('.command-center-center').click({ timeout: TRY_MS });
      await input.fill(query, { timeout: TRY_MS });
      await row.click({ timeout: TRY_MS });
    });
  }

  async command(title) {
    await this.quickOpen(`>${title}`, title);
  }

  async open(name) {
    await this.quickOpen(name, name);
    await this.shows('.editor-group-container.active .tab.active', [name]);
  }

  /** Puts a path into the file dialog, and accepts it. */
  async chooseFile(name) {
    const input = this.page.locator('.quick-input-box input');
    await eventually(async () => assert((await input.inputValue()).startsWith(this.folder)));
    await this.page.locator('.quick-input-list .monaco-list-row').first().waitFor();
    await input.fill(this.path(name));
    await input.press('Enter');
  }

  /** Each character that the active editor shows, in order, with the middle of its first half. */
  async characters() {
    const measure = (lines) =>
      lines.flatMap((line) => {
        const [found, range] = [[], line.ownerDocument.createRange()];
        const nodes = line.ownerDocument.createNodeIterator(line, 4 /* text nodes */);
        for (let node; (node = nodes.nextNode());) {
          for (let at = 0; at < node.length; at++) {
            range.setStart(node, at);
            range.setEnd(node, at + 1);
            const [{ x, width }, { y, height }] = [range, line].map((part) => part.getBoundingClientRect());
            found.push({ text: node.data[at].replace('\xa0', ' '), x: x + width / 4, y: y + height / 2 });
          }
        }
        return found;
      });
    return (await this.page.locator(TEXT).evaluateAll(measure)).sort(inReadingOrder);
  }

  /** Where some words begin on the screen. */
  pointAt(words) {
    return eventually(async () => {
      const characters = await this.characters();
      const first = characters[joined(characters).indexOf(words)];
      assert(first, `“${words}” is not on the screen`);
      return [first.x, first.y];
    });
  }

  async click(words, options) {
    await this.page.mouse.click(...(await this.pointAt(words)), options);
  }

  /** Rests the mouse on some words until a hover matches. */
  async hover(words, expected) {
    const hover = this.page.locator('.monaco-editor .monaco-hover:not(.hidden)').filter({ hasText: expected });
    await eventually(async () => {
      await this.leave();
      await this.page.mouse.move(...(await this.pointAt(words)), { steps: 2 });
      await hover.waitFor({ timeout: TRY_MS });
    });
  }

  /** Takes the mouse off the text, which closes any hover. */
  async leave() {
    await this.page.mouse.move(0, 0);
    await this.shows('.monaco-editor .monaco-hover:not(.hidden)', []);
  }

  /** The words under each mark at a selector, such as highlights or squiggles, and how it is painted. */
  async marked(selector) {
    const measure = (marks) =>
      marks.map((mark) => {
        const { backgroundColor, borderBottom } = mark.ownerDocument.defaultView.getComputedStyle(mark);
        return { ...mark.getBoundingClientRect().toJSON(), paint: backgroundColor + borderBottom };
      });
    const marks = this.page.locator('.editor-group-container.active .view-overlays').locator(selector);
    const boxes = await marks.evaluateAll(measure);
    const characters = await this.characters();
    return boxes.sort(inReadingOrder).map(({ left, right, top, bottom, paint }) => {
      return { words: joined(characters.filter(({ x, y }) => left < x && x < right && top < y && y < bottom)), paint };
    });
  }

  async marks(selector, expected) {
    await eventually(async () =>
      assert.deepEqual(
        (await this.marked(selector)).map(({ words }) => words),
        expected,
      ),
    );
  }

  castRow(name) {
    const label = this.page.locator('.label-name').getByText(name, { exact: true });
    return this.page.locator('.sidebar .monaco-list-row').filter({ has: label });
  }

  /** Clicks one of the buttons that a row of the Cast view shows under the mouse. */
  async castAction(name, action) {
    await this.castRow(name).hover();
    await this.castRow(name).getByRole('button', { name: action }).click();
  }

  /** The page inside a webview. */
  report() {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('body');
  }

  /** Closes every editor without saving, and every message. */
  async tidy() {
    await this.press('Escape');
    while ((await this.page.locator('.tab.dirty').count()) > 0) {
      const tabs = await this.page.locator('.tab').count();
      await this.page.locator('.tab.dirty').first().click();
      await this.command('View: Revert and Close Editor');
      await eventually(async () => assert((await this.page.locator('.tab').count()) < tabs));
    }
    await this.command('View: Close All Editor Groups');
    await this.shows('.tab', []);
    await this.command('Notifications: Clear All Notifications');
  }
}

/** A suite whose tests share one VS Code, and each begin with no editor open. */
export function session(name, files, options, define) {
  describe(name, { skip }, () => {
    const code = new Workbench();
    before(() => code.start(files, options));
    after(() => code.stop());
    afterEach(async (test) => {
      if (!test.passed) await code.screenshot(`failed ${test.fullName.replace(/\W+/g, ' ')}`);
      await code.tidy();
    });
    define(code);
  });
}

/** Parts of the window. */
export const STATUS = '[id="referent.referent.status"]';
export const CAST = '.sidebar .monaco-list-row .label-name';
export const TEXT = '.editor-group-container.active .view-line';
export const MESSAGES = '.notification-list-item-message';
