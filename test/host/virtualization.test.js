import test from 'ava';
import { initialPatience, readWindowsAnswer } from '../../dist/host/virtualization.js';

const ANSWERS = {
  'a processor with virtualization': ['False\r\nTrue', { isUnderHyperV: false, canVirtualize: true }],
  'Hyper-V, which hides the flag': ['True\r\nFalse', { isUnderHyperV: true, canVirtualize: true }],
  'virtualization turned off': ['False\r\nFalse', { isUnderHyperV: false, canVirtualize: false }],
  'no PowerShell, which must not refuse the lab': ['', { isUnderHyperV: false, canVirtualize: true }],
};

for (const [title, [answer, meaning]] of Object.entries(ANSWERS)) {
  test(`Windows tells of ${title}`, (t) => t.deepEqual(readWindowsAnswer(answer), meaning));
}

test('a new lab gets longer timeouts under Hyper-V and under emulation', async (t) => {
  const host = (canVirtualize, isUnderHyperV) => ({
    canVirtualize: async () => canVirtualize,
    isUnderHyperV: async () => isUnderHyperV,
  });
  t.is(await initialPatience('virtualbox', host(true, false)), 1);
  t.is(await initialPatience('virtualbox', host(true, true)), 3);
  t.is(await initialPatience('libvirt', host(false, false)), 10);
  t.is(await initialPatience('container', host(false, false)), 1);
});
