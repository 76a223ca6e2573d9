import { openPage } from './browser.js';

/** A page of `lab class serve` in Chromium. It agrees to every question, and `asked` lists them. */
export async function openClassPage(browser, link, viewport, options) {
  const ui = await openPage(browser, link, viewport, options);
  const { page, shows } = ui;
  const asked = [];
  page.on('dialog', (dialog) => {
    asked.push(dialog.message());
    return dialog.accept();
  });
  return {
    ...ui,
    asked,
    onScreen: (node, text) => shows(`#terminal-${node} .xterm-rows`, text),

    /** Presses Tab, or Shift+Tab, until the control has the focus, and then Enter. */
    async byKeyboard(selector, key = 'Tab') {
      await shows(`${selector}:not([aria-disabled])`);
      for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
        if (presses > 60) throw new Error(`${key} does not reach ${selector}`);
        await page.keyboard.press(key);
      }
      await page.keyboard.press('Enter');
    },
  };
}
