import test from 'ava';
import { readWindowsAnswer } from '../../../dist/machines/host/virtualization.js';

const ANSWERS = {
  'a processor with virtualization': ['False\r\nTrue', { isUnderHyperV: false, canVirtualize: true }],
  'Hyper-V, which hides the flag': ['True\r\nFalse', { isUnderHyperV: true, canVirtualize: true }],
  'virtualization turned off': ['False\r\nFalse', { isUnderHyperV: false, canVirtualize: false }],
  'no PowerShell, which must not refuse the lab': ['', { isUnderHyperV: false, canVirtualize: true }],
};

for (const [title, [answer, meaning]] of Object.entries(ANSWERS)) {
  test(`Windows reports ${title}`, (t) => t.deepEqual(readWindowsAnswer(answer), meaning));
}
