// What a user does and sees in a VS Code window. Everything here waits on the page, never on the clock.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import { retry } from './waiting.mjs';

export class Workbench {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
    this.keyboard = page.keyboard;
    this.picker = page.locator('.quick-input-widget');
    this.status = page.locator('[id="mlir-analyzer.mlir-analyzer.status"]');
    this.output = page.locator('.part.panel .output-view .view-lines');
  }

  /** The text editor of a file or view, by the end of its path. */
  editor(name) {
    const address = `[data-uri$="/${name}"], [data-uri*="/${name}?"]`;
    return this.page.locator('.part.editor .monaco-editor:visible').and(this.page.locator(address));
  }

  line(name, text) {
    return this.editor(name).locator('.view-line', { hasText: text }).first();
  }

  lens(name, title) {
    return this.editor(name).locator('.codelens-decoration > *', { hasText: title }).first();
  }

  /** A click is lost if the lenses are drawn again in the middle of it. */
  clickLens(name, title, effect) {
    return retry(async (attempt) => {
      await this.lens(name, title).click(attempt);
      await effect.waitFor(attempt);
    });
  }

  activeTab(label) {
    return this.page.locator('.editor-group-container.active .tab.active', { hasText: label });
  }

  read(name) {
    return fs.readFileSync(path.join(this.folder, name), 'utf8');
  }

  #row(label) {
    const whole = new RegExp(`^${label.replace(/[.()]/g, '\\$&')}$`);
    const name = this.page.locator('.label-name', { hasText: whole });
    return this.picker.locator('.monaco-list-row', { has: name }).first();
  }

  /** Types in the open picker, and accepts the row with that label. */
  async choose(typed, label = typed) {
    await this.picker.locator('input').fill(typed);
    await this.#row(label).click();
  }

  async #typeInPalette(text, attempt) {
    if (await this.picker.isVisible()) {
      await this.picker.locator('input').press('Escape', attempt);
    }
    await this.keyboard.press('F1');
    await this.picker.locator('input').fill(text, attempt);
  }

  /** The palette lists only what is known when it opens. A click is not repeated, since it may have worked. */
  async #chooseInPalette(prefix, label) {
    await retry(async (attempt) => {
      await this.#typeInPalette(prefix + label, attempt);
      await this.#row(label).waitFor(attempt);
    });
    await this.#row(label).click();
  }

  command(title) {
    return this.#chooseInPalette('>', title);
  }

  async open(name) {
    await this.#chooseInPalette('', name);
    await this.activeTab(name).waitFor();
    await this.editor(name).waitFor();
  }

  async focus(name) {
    await this.page.locator('.part.editor .tab .label-name', { hasText: name }).click();
    await this.activeTab(name).waitFor();
  }

  /** The place of the `‸` in `marked`, which must be in the saved file, counted from 1. */
  placeOf(name, marked) {
    const lines = this.read(name).split('\n');
    const text = marked.replace('‸', '');
    const line = lines.findIndex((line) => line.includes(text));
    assert.notEqual(line, -1, `${name} has no ${text}`);
    return { line: line + 1, column: lines[line].indexOf(text) + marked.indexOf('‸') + 1 };
  }

  cursorAt({ line, column }) {
    return this.page.locator('[id="status.editor.selection"]', { hasText: new RegExp(`Ln ${line}, Col ${column}\\b`) });
  }

  goTo(place) {
    return retry(async (attempt) => {
      await this.#typeInPalette(`:${place.line}:${place.column}`, attempt);
      await this.picker.locator('.monaco-list-row.focused', { hasText: `line ${place.line}` }).waitFor(attempt);
      await this.picker.locator('input').press('Enter', attempt);
      await this.cursorAt(place).waitFor(attempt);
      await this.page.locator('.part.editor .monaco-editor.focused').waitFor(attempt);
    });
  }

  /** Types over the start of `marked`'s text after the `‸`. */
  async typeOver(name, marked, old, replacement) {
    await this.goTo(this.placeOf(name, marked));
    for (let left = old.length; left > 0; left--) {
      await this.keyboard.press('Shift+ArrowRight');
    }
    await this.keyboard.insertText(replacement);
  }

  async save() {
    await this.page.locator('.tab.active.dirty').waitFor();
    await this.keyboard.press('Control+S');
    await this.page.locator('.tab.active.dirty').waitFor({ state: 'detached' });
  }

  async saveAsWholeText(text) {
    await this.goTo({ line: 1, column: 1 });
    await this.keyboard.press('Control+A');
    await this.keyboard.insertText(text);
    await this.save();
  }

  async setWorkspaceSettings(settings) {
    await this.command('Preferences: Open Workspace Settings (JSON)');
    await this.editor('settings.json').waitFor();
    await this.saveAsWholeText(JSON.stringify(settings));
  }

  error(name) {
    return this.editor(name).locator('.squiggly-error').first();
  }

  /** Returns the hover at the cursor, once it has that text. */
  hover(text) {
    const hover = this.page.locator('.monaco-hover:visible', { hasText: text });
    return retry(async (attempt) => {
      await this.command('Show or Focus Hover');
      await hover.waitFor(attempt);
      return hover;
    });
  }

  /** A toast goes by itself, but the list of notifications keeps it. */
  notification(text) {
    const row = this.page.locator('.notifications-center .notification-list-item', { hasText: text }).first();
    return retry(async (attempt) => {
      await this.command('Notifications: Show Notifications');
      await row.waitFor(attempt);
      return row;
    });
  }

  /** The texts of an editor's lines that are highlighted as linked. */
  linkedLines(name) {
    return this.editor(name).evaluate((editor) => {
      const marks = [...editor.querySelectorAll('.view-overlays [class*="TextEditorDecorationType"]')];
      const tops = marks.map((mark) => mark.parentElement.style.top);
      const lines = [...editor.querySelectorAll('.view-line')].filter((line) => tops.includes(line.style.top));
      return lines.map((line) => line.textContent.replace(/\s+/g, ' ').trim());
    });
  }
}
