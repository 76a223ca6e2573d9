// One page stays open, and is never reloaded, while its lab goes through a lesson.
import ava from 'ava';
import { openUi } from '../helpers/browser.js';
import { assertAllPass, containerLab } from '../helpers/cluster.js';
import { lacking, noClusters, unless } from '../helpers/host.js';

const reasons = [noClusters, lacking('chromium')];
const test = unless(ava, ...reasons);
const lab = containerLab();
const DIAGNOSE = 'role=button[name="Find the cause"]';
const tunnelOf = (node) => `[data-node=${node}][data-kind=tunnel]`;

ava.after.always(() => (reasons.some(Boolean) ? undefined : lab.destroyAll()));

test('the page stays true through break, diagnose, fix, halt and up', async (t) => {
  const succeed = async (...args) => {
    const result = await lab.json(args);
    t.is(result.exitCode, 0, result.stderr);
  };
  await succeed('up', 'vxlan-3node');
  const { page, shows, lacks, click, signal, problems, photograph } = await openUi(t, lab);
  let loads = 0;
  page.on('load', () => loads++);

  // Healthy.
  await shows('#matrix', '9 of 9 work');
  await shows(tunnelOf('w1'), 'tunnel from 192.168.56.21');
  await click('#cell-w1-w1');
  await shows('#trace p', 'The packet passes no device of w1');
  await click('#cell-w1-w2');
  await shows('#trace li', 'inside VXLAN 192.168.56.21 > 192.168.56.22');
  await shows('#path');
  await photograph('healthy');

  // A firewall rule that fails no cell still makes the trace old.
  await lab.onNode('w2', 'iptables -I FORWARD -p tcp --dport 9 -j DROP');
  await lacks('#path');
  await shows('#trace', 'Out of date');
  await lab.onNode('w2', 'iptables -D FORWARD -p tcp --dport 9 -j DROP');

  // The lab breaks while the server is suspended.
  signal('SIGSTOP');
  await succeed('break', 'cni-wrong-interface');
  await shows('#notice', 'no longer live');
  await lacks('#matrix .pass');
  signal('SIGCONT');
  await shows('#matrix', '3 of 9 work');
  await lacks('#notice', 'no longer live');
  await shows(tunnelOf('w1'), 'tunnel from 10.0.2.15');
  await shows('#cell-w1-w1', '✓ ok');
  await shows('#cell-w1-w2', '✗ FAIL');
  await lacks('#trace', 'The connection was made');

  // Diagnose. Neither a hint nor the diagnosis makes the trace old.
  await click('#cell-w1-w2');
  await shows('#trace p', /The request was last seen on w1.*The tunnel leads back to w1 itself/);
  await click('#hint');
  await shows('#exercise', 'Traffic inside one node does not use the tunnel');
  await lacks('#findings', 'wrong NIC');
  await click(DIAGNOSE);
  await shows('#findings h3', 'certain: The pod network uses the wrong NIC');
  await shows('#last-seen');
  await photograph('broken');

  // Fix.
  assertAllPass(t, await lab.json(['fix']));
  await shows('#matrix', '9 of 9 work');
  await shows('#exercise', '✓ Repaired');
  await lacks('#findings', 'wrong NIC');
  await lacks('#trace', 'last seen');

  // A fault that no command of lab made.
  await click(DIAGNOSE);
  await shows('#findings p', /no fault was found/i);
  await lab.onNode('w2', 'ip link set vxlan0 down');
  await shows('#matrix', '5 of 9 work');
  await shows(tunnelOf('w2'), 'DOWN');
  await lacks('#exercise', '✓ Repaired');
  await lacks('#findings p', /no fault was found/i);

  // A trace needs no API server.
  const closeApi = 'INPUT -p tcp --dport 6443 -j REJECT --reject-with tcp-reset';
  await lab.onNode('cp1', `iptables -I ${closeApi}`);
  await shows('body', 'The API server does not answer');
  await click('#cell-w1-w2');
  await shows('#trace p', 'The request was last seen on w2');
  await photograph('tunnel-down');
  await lab.onNode('cp1', `iptables -D ${closeApi}`);

  // Halt.
  await succeed('halt');
  await shows('#notice', 'The lab is halted');
  await lacks('#matrix .pass');
  await lacks('#trace', 'last seen');
  await photograph('halted');

  // Up.
  await Promise.all([succeed('up', 'vxlan-3node'), shows('#notice', 'The lab is starting')]);
  await shows('#matrix', '9 of 9 work');
  await lacks('#notice', /./);
  await lacks('#path');
  const address = await lab.kubectl(...'-n lab-check get pods -l probe=w2 -o jsonpath={..podIP}'.split(' '));
  await click('#cell-w1-w2');
  await shows('#trace li', `> ${address}:8080`);

  await succeed('destroy', 'vxlan-3node', '--yes');
  await shows('#notice', 'The lab was destroyed');
  t.deepEqual(problems, []);
  signal('SIGTERM');
  await shows('#notice', 'no longer live');
  t.is(loads, 0);
});
