// Scores `lab explain` on labelled reports: node scripts/score-explain.js [--all] FOLDER...
import path from 'node:path';
import { parseArgs } from 'node:util';
import { kindOf, reportsIn, score } from '../test/diagnosis/explain/score.js';

const { values, positionals } = parseArgs({ options: { all: { type: 'boolean' } }, allowPositionals: true });
if (positionals.length === 0) {
  console.error('Name a folder that has an index.json, such as test/fixtures/posts/first.');
  process.exit(2);
}

for (const folder of positionals) {
  const results = reportsIn(path.resolve(folder)).map((report) => ({ ...report, ...score(report) }));
  const share = (some, property) => `${some.filter((result) => result[property]).length} of ${some.length}`;
  const ofKind = (kind) => results.filter((result) => kindOf(result) === kind);
  console.log(folder);
  for (const { file, cause, passes, isFalselyCertain, found } of results) {
    const isMiss = !passes || isFalselyCertain;
    if (isMiss || values.all) console.log(`  ${isMiss ? 'MISS' : 'ok  '} ${file} is ${cause}; found ${found}`);
  }
  console.log(`  decisive, cause first:             ${share(ofKind('decisive'), 'passes')}`);
  console.log(`  undecided, cause in first three:   ${share(ofKind('undecided'), 'passes')}`);
  console.log(`  no known cause, nothing firm:      ${share(ofKind('none'), 'passes')}`);
  console.log(
    `  all with a cause, cause first:     ${share([...ofKind('decisive'), ...ofKind('undecided')], 'isFirst')}`,
  );
  console.log(`  falsely certain:                   ${share(results, 'isFalselyCertain')}`);
}
