import test from 'ava';
import { readCapture } from '../../../dist/cluster/trace/pcap.js';
import { judge } from '../../../dist/cluster/trace/verdict.js';

const DEVICES = ['veth', 'bridge', 'tunnel', 'nic'].map((kind, index) => ({ index, name: kind, kind }));
const [POD, OTHER, SERVICE] = ['10.244.1.2:61000', '10.244.2.2:80', '10.96.0.7:80'];

/** Each step is a device, a direction, and what differs from the step before. */
function report(node, ...steps) {
  let packet = { kind: 'syn', from: POD, to: OTHER, ttl: 64 };
  const packets = steps.map(([device, direction, changes], seconds) => {
    packet = { ...packet, ...changes };
    return {
      ...packet,
      seconds,
      device: DEVICES.findIndex(({ name }) => name === device),
      isOutgoing: direction === 'out',
    };
  });
  return { node, devices: DEVICES, packets, routes: { '10.244.2.2': 'a route' } };
}

const verdictOn = (reports, dialled = OTHER) =>
  judge({ reports, isConnected: false, unseen: [] }, 'w1', { dialled, nameOf: () => undefined });
const tunnel = { kind: 'VXLAN', from: '192.168.56.21', to: '192.168.56.22' };
const leaving = [
  ['veth', 'in'],
  ['bridge', 'in'],
  ['tunnel', 'out', { ttl: 63 }],
  ['nic', 'out', { tunnel }],
];

test('hops are in the order of the path, not of the nodes, and a retransmission adds none', (t) => {
  const sender = report('w1', ...leaving, ['veth', 'in', { ttl: 64, tunnel: undefined }]);
  const { hops, outcome, summary } = verdictOn([report('cp1', ['nic', 'in', { ttl: 63, tunnel }]), sender]);
  t.deepEqual(
    hops.map(({ node, kind }) => `${node} ${kind}`),
    ['w1 veth', 'w1 bridge', 'w1 route', 'w1 tunnel', 'w1 nic', 'cp1 nic'],
  );
  t.like([outcome, hops.at(-1)], ['request-lost', { isLastSeen: true }]);
  t.regex(summary, /cp1 received the packet, but did not forward it or reply/);
});

test('a packet that no node receives is reported as lost', (t) => {
  t.regex(verdictOn([report('w1', ...leaving)]).summary, /was sent to 192.168.56.22, but no node received it/);
  t.regex(verdictOn([report('w1')]).summary, /not seen on any device/);
});

test('an answer from an unexpected address is reported', (t) => {
  const answer = { kind: 'syn-ack', from: OTHER, to: POD };
  const steps = [
    ['veth', 'in', { to: SERVICE }],
    ['bridge', 'out', { to: OTHER, ttl: 63 }],
    ['veth', 'in', answer],
    ['veth', 'out'],
  ];
  const { outcome, summary } = verdictOn([report('w1', ...steps)], SERVICE);
  t.is(outcome, 'answer-lost');
  t.regex(summary, /comes from 10.244.2.2:80, but the pod connected to 10.96.0.7:80/);
});

test('a SYN in IPIP is read, and a capture that is cut anywhere does not crash', (t) => {
  const ip = (protocol, ends) => `45000000 00000000 3f${protocol}0000 ${ends}`;
  const frame = `0800 0000 00000003 0001 04 06 ${'00'.repeat(8)} ${ip('04', 'c0a83815 c0a83816')} ${ip('06', '0af40102 0af40202')} ee480050 00000007 00000000 50020000 00000000`;
  const capture = Buffer.from(
    `${'00'.repeat(24)} 01000000 00000000 50000000 50000000 ${frame}`.replaceAll(' ', ''),
    'hex',
  );
  t.like(readCapture(capture), [
    {
      device: 3,
      isOutgoing: true,
      kind: 'syn',
      connection: 7,
      from: POD,
      to: OTHER,
      tunnel: { ...tunnel, kind: 'IPIP' },
    },
  ]);
  for (let length = 0; length < capture.length; length++) t.deepEqual(readCapture(capture.subarray(0, length)), []);
});

test('a connection that no device saw is explained', (t) => {
  const observation = { reports: [report('w1')], isConnected: true, unseen: [] };
  t.regex(judge(observation, 'w1', { dialled: POD, nameOf: () => undefined }).summary, /its own loopback device/);
});
