import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import test from 'ava';

const root = fileURLToPath(new URL('../..', import.meta.url));
const read = (file) => readFileSync(path.join(root, file), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(path.join(root, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => path.join(folder, name));

const withoutCodeBlocks = (page) => page.replace(/^ *```[\s\S]*?^ *```/gm, '');

/** The anchors that GitHub makes from a page's headings. */
function anchorsOf(page) {
  return [...withoutCodeBlocks(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function relativeLinksOf(page) {
  const prose = withoutCodeBlocks(page).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map(([, link]) => link).filter((link) => !/^[a-z]+:/.test(link));
}

for (const page of ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/)]) {
  test(`every link in ${page} leads to a file and a heading that exist`, (t) => {
    const broken = relativeLinksOf(read(page)).filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? path.join(path.dirname(page), file) : page;
      return !existsSync(path.join(root, target)) || (anchor && !anchorsOf(read(target)).includes(anchor));
    });
    t.deepEqual(broken, []);
  });
}

// On that page, a heading in backticks quotes lab, and "…" replaces each part that varies.
test('every message that the troubleshooting page quotes is in the source', (t) => {
  const files = [...filesIn('src', /\.ts$/), ...filesIn('bin', /\.cjs$/), ...filesIn('scripts', /\.cjs$/)];
  // A comment is not a message, and a backslash only escapes a quote.
  const lines = files.flatMap((file) =>
    read(file)
      .replace(/^\s*(\/\/|\/?\*).*|\\(?=['"`])/gm, '')
      .split('\n'),
  );
  const messages = [...read('docs/troubleshooting.md').matchAll(/^### `(.+)`/gm)].map(([, message]) => message);
  const missing = messages.filter((message) => {
    const fixedParts = message.split('…').map((part) => part.trim());
    return !lines.some((line) => fixedParts.every((part) => line.includes(part)));
  });
  t.true(messages.length > 0);
  t.deepEqual(missing, []);
});
