import test from 'ava';
import { CAUSE_IDS } from '../../../dist/diagnosis/causes/index.js';
import { verdicts } from './helpers.js';
import { WORDINGS } from './wordings.js';

for (const cause of CAUSE_IDS) {
  test(`${cause} is found in each of its wordings`, (t) => {
    for (const text of WORDINGS[cause]) {
      t.regex(verdicts(text)[0] ?? '', new RegExp(`^(certain|likely|note) ${cause}$`), text);
    }
  });
}
