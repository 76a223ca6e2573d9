import test from 'ava';
import { parseLabFile } from '../../../../dist/config/labfile/index.js';
import { planLab } from '../../../../dist/config/plan/index.js';
import { virtualboxOn } from '../../../../dist/machines/providers/virtualbox/index.js';
import { temporaryFolder } from '../../../helpers/command.js';
import { hostAnswering } from '../vagrant/recording.js';

const SHARED = 'network: {mode: shared-nat, nodes: 10.0.2.0/24}';
const planOf = (text, nat) => planLab(parseLabFile(text, 'demo.yaml'), { id: 'demo', nat }).plan;
const providerOf = (version, nameservers, machines = '') =>
  virtualboxOn(hostAnswering({ '--version': version, 'list vms': machines }, { nameservers: () => nameservers }));
const natOn = (provider, text) => provider.chooseNat({ id: 'demo', dir: temporaryFolder() }, planOf(text));

for (const [version, nameservers, resolver] of [
  ['7.1.12', ['192.168.1.1'], '10.0.2.1'],
  ['7.2.4', ['127.0.0.53'], '10.0.2.3'],
  ['7.2.4', [], '10.0.2.3'],
  ['7.2.22', ['fe80::1', '192.168.1.1'], '192.168.1.1'],
  ['7.2.22', ['10.96.0.53', '192.168.1.1'], '192.168.1.1'],
]) {
  test(`on VirtualBox ${version} with nameservers [${nameservers}], a shared NAT's resolver is ${resolver}`, async (t) => {
    const nat = await natOn(providerOf(version, nameservers), SHARED);
    t.deepEqual(planOf(SHARED, nat).network.resolvers, [resolver]);
  });
}

test("a machine's own NAT needs no choice", async (t) => {
  t.is(await natOn(providerOf('7.2.4', ['192.168.1.1']), ''), undefined);
});

test('doctor warns about a stored resolver that no longer responds, but not for a new lab', async (t) => {
  const plan = planOf(SHARED, await natOn(providerOf('7.2.4', ['192.168.1.1']), SHARED));
  const warning = async (...host) =>
    (await providerOf(...host).doctor(plan)).find(({ id }) => id === 'resolver')?.detail;
  t.is(await warning('7.2.4', ['192.168.1.1'], '"demo_cp1" {0a}'), undefined);
  t.is(await warning('7.2.4', ['172.20.0.1']), undefined);
  t.regex(
    await warning('7.2.4', ['172.20.0.1'], '"demo_cp1" {0a}'),
    /use the DNS server 192.168.1.1\. .* needs 172.20.0.1/,
  );
});
