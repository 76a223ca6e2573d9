// Runs the commands that edit a manifest, with a shell function in place of kubectl.
import test from 'ava';
import { execa } from 'execa';
import { parse, stringify } from 'yaml';
import { fix } from '../../../dist/diagnosis/causes/cni-wrong-interface/fix.js';
import { lacking, unless } from '../../helpers/host.js';

const KUBECTL = 'kubectl() { if [ "$1" = replace ]; then cat; else printf %s "$MANIFEST"; fi; }';
const OTHERS = ['--ip-masq', '--kube-subnet-mgr', '--iface-regex=^en', '--healthz-port=8471'];

const daemonSet = (args) => ({ spec: { template: { spec: { containers: [{ args, name: 'kube-flannel' }] } } } });

for (const old of [[], ['--iface=eth0'], ['--iface=10.0.2.15', '-iface=docker0'], ['--iface', 'eth0']]) {
  unless(test, lacking('bash'))(`flannel keeps its other arguments, and [${old}] becomes --iface=eth1`, async (t) => {
    const [edit] = fix({ nic: 'eth1' }).find(({ only }) => only === 'flannel').run;
    const env = { MANIFEST: stringify(daemonSet([...OTHERS, ...old]), { indentSeq: false }) };
    const { stdout } = await execa('bash', [], { input: `${KUBECTL}\n${edit}`, env });
    t.deepEqual(parse(stdout), daemonSet(OTHERS.toSpliced(2, 0, '--iface=eth1')));
  });
}
