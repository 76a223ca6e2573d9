import { renderTemplate } from '../../util/template.js';

/** Escapes the text, and formats text in backticks as code. */
export function textToHtml(text: string): string {
  const pieces = text.split(/`([^`]+)`/).map((piece, index) => ({ piece, isCode: index % 2 === 1 }));
  return renderTemplate('pages/ui-text.html', { pieces }).trim();
}

/** The same for the paragraphs of a lesson or a task. Indented lines are code, and `- ` starts an item of a list. */
export function proseToHtml(text: string): string {
  const blocks = text
    .split(/\n{2,}/)
    .filter((block) => block.trim())
    .map((block) => ({
      code: /^ {2}/.test(block) && block.trimEnd().replace(/^ {2}/gm, ''),
      paragraphs: block.split(/\n(?=- )/).map(textToHtml),
    }));
  return renderTemplate('pages/ui-prose.html', { blocks }).trim();
}
