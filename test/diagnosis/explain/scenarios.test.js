import test from 'ava';
import { firmCauses } from './helpers.js';
import { reportsIn, score } from './score.js';

// These were printed by real clusters that the scenarios had broken.
for (const report of reportsIn('scenarios')) {
  test(`what ${report.file} shows is explained, and nothing else is blamed`, (t) => {
    const { passes, found } = score(report);
    t.true(passes, `Found ${found}`);
    const causes = [report.cause, ...report.also_acceptable];
    t.deepEqual(
      firmCauses(report.text).filter((cause) => !causes.includes(cause)),
      [],
    );
  });
}
