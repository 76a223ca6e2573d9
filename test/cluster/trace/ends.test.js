import test from 'ava';
import { findReceiver } from '../../../dist/cluster/trace/ends.js';
import { hostOf } from '../../../dist/util/host-port.js';

const service = (name, clusterIP) => ({
  metadata: { name, namespace: 'default' },
  spec: { clusterIP, ports: [{ port: 80 }] },
});
const slice = (address) => ({
  metadata: { namespace: 'default', labels: { 'kubernetes.io/service-name': 'web' } },
  endpoints: [{ addresses: [address] }],
  ports: [{ port: 8080 }],
});
const objects = {
  pods: [],
  services: [service('web', '10.96.0.7'), service('web6', 'fd00:96::7')],
  slices: [slice('10.244.1.2'), slice('fd00:244::2')],
};

test('the backends of a dual-stack service keep their complete addresses', (t) => {
  const { backends, port } = findReceiver('service/web:81', [], objects);
  t.deepEqual([port, ...backends.map(hostOf)], [81, '10.244.1.2', 'fd00:244::2']);
});

test('an IPv6 receiver is refused, and is not cut at a colon', (t) => {
  for (const receiver of ['fd00:96::7', '[fd00:96::7]:80', 'service/web6']) {
    const message = 'fd00:96::7 is an IPv6 address. A trace supports only IPv4.';
    t.throws(() => findReceiver(receiver, [], objects), { message });
  }
});
