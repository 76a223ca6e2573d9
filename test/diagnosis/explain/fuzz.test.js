import test from 'ava';
import fc from 'fast-check';
import { explain, posterLab } from '../../../dist/diagnosis/explain/index.js';
import { replyTo } from '../../../dist/diagnosis/explain/reply.js';
import { noise, TEXTS } from './noise.js';

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

test('any text is read, quoted by lines that it has, and answered without control characters', (t) => {
  fc.assert(
    fc.property(noise, (text) => {
      const explanation = explain(text);
      const quotes = [...explanation.findings.flatMap(({ evidence }) => evidence), ...posterLab(text).symptom];
      const lineCount = text.split(/\r\n|[\r\n]/).length;
      return (
        quotes.every(({ line = 1 }) => line >= 1 && line <= lineCount) &&
        !/[^\P{Cc}\n]|\p{Cf}/u.test([replyTo(explanation), ...quotes.map((quote) => quote.text)].join(''))
      );
    }),
    RUNS,
  );
  t.pass();
});

test('no pattern that searches the whole text can repeat without bound', (t) => {
  const sources = new Set();
  const { matchAll } = String.prototype;
  String.prototype.matchAll = function (pattern) {
    if (pattern.multiline) sources.add(pattern.source);
    return matchAll.call(this, pattern);
  };
  // An empty text fails every test of every rule, and so reaches all their patterns.
  for (const text of ['kubernetes', ...TEXTS]) posterLab(text);
  String.prototype.matchAll = matchAll;

  const isUnbounded = (source) => /[*+]|\{\d+,\}/.test(source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, ''));
  t.true(sources.size > 150);
  t.deepEqual([...sources].filter(isUnbounded), []);
});
