import test from 'ava';
import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { parseAllDocuments, stringify } from 'yaml';
import { renderLab } from '../../../dist/config/render/index.js';
import { planned } from '../../helpers/plans.js';

const settings = { seed: 20261225, numRuns: 300 };

// Near the ranges that matter, so that collisions are common.
const range = fc
  .tuple(
    fc.constantFrom('10.0', '10.96', '10.244', '172.20', '192.168'),
    fc.constantFrom(0, 0, 0, 2, 56, 121),
    fc.constantFrom(8, 12, 16, 16, 20, 24, 24, 29),
  )
  .map(([start, third, prefix]) => `${start}.${third}.0/${prefix}`);
const range6 = fc
  .tuple(
    fc.constantFrom('fd00::', 'fd00:56::', 'fd00:244::', 'fd00:56::1', 'fe80::', 'x'),
    fc.constantFrom(40, 48, 56, 64, 112, 126),
  )
  .map((parts) => parts.join('/'));
const some = (model) => fc.record(model, { requiredKeys: [] });
const labs = fc.record({
  cni: fc.constantFrom('flannel', 'vxlan', 'calico'),
  controlPlanes: fc.constantFrom(1, 3),
  apiEndpoint: fc.constantFrom('cp1', 'cp1', 'shared'),
  workers: fc.integer({ min: 0, max: 6 }),
  deliberate: fc.constantFrom([], [], [], ['range-overlap'], ['nat-overlap']),
  network: some({
    nodes: range,
    pods: range,
    services: range,
    decoy: range,
    clusterNic: fc.constantFrom(2, 3),
    mode: fc.constantFrom('internal', 'internal', 'shared-nat'),
    mtu: fc.constantFrom(1400, 1500),
    dualStack: fc.boolean(),
    ipv6: some({ nodes: range6, pods: range6, services: range6 }),
    // Without dualStack, `ipv6` is an unused key, and no value would fix that.
  }).map(({ ipv6, ...network }) => (network.dualStack && ipv6 ? { ...network, ipv6 } : network)),
});

function overlap(first, second) {
  const [[a, aPrefix], [b, bPrefix]] = [first, second].map((text) => ipaddr.parseCIDR(text));
  return a.kind() === b.kind() && a.match(b, Math.min(aPrefix, bPrefix));
}

const anyOverlap = (ranges) =>
  ranges.some((one, index) => ranges.slice(index + 1).some((other) => overlap(one, other)));

/** Applies the suggestions. A new value can cause a problem with another key, but must itself be accepted. */
function fixed(t, original) {
  const lab = structuredClone(original);
  const shapesFirst = (problems) =>
    problems.some(({ id }) => id === 'conflicting-keys')
      ? problems.filter(({ id }) => id === 'conflicting-keys')
      : problems;
  const followed = [];
  for (;;) {
    const result = planned(stringify(lab));
    const problems = shapesFirst(result.problems);
    if (problems.length === 0) return result;
    const keys = problems.map(({ path }) => path.join('.'));
    if (keys.some((key) => followed.includes(key))) throw new Error(`a suggestion was refused: ${problems[0].message}`);
    followed.push(...keys);
    for (const { path, suggestion } of problems) {
      t.not(suggestion, undefined);
      path.slice(0, -1).reduce((block, key) => Object.assign(block, { [key]: block[key] ?? {} })[key], lab)[
        path.at(-1)
      ] = suggestion;
    }
  }
}

test('suggested values are accepted, and an accepted plan has no overlap that it did not declare', (t) => {
  const property = fc.property(labs, (lab) => {
    const { network, nodes, api } = fixed(t, lab).plan;
    const own = [network.nodes, network.pods, network.services, network.decoy].filter(Boolean);
    const nats = network.mode === 'shared-nat' ? [] : ['10.0.2.0/24', '192.168.121.0/24'];
    const addresses = [...nodes.map(({ address }) => address), ...(api.isShared ? [api.address] : [])];
    return (
      (lab.deliberate.includes('range-overlap') || !anyOverlap(own)) &&
      (lab.deliberate.includes('nat-overlap') || !own.some((one) => nats.some((nat) => overlap(one, nat)))) &&
      !anyOverlap(Object.values(network.ipv6 ?? {})) &&
      new Set(addresses).size === addresses.length &&
      addresses.every((address) => overlap(`${address}/32`, network.nodes)) &&
      nodes.every(({ address6 }) => !network.ipv6 || overlap(`${address6}/128`, network.ipv6.nodes))
    );
  });
  t.notThrows(() => fc.assert(property, settings));
});

const CNI_SETTINGS = {
  flannel: ({ pods, ipv6 }, { address }) => [
    'manifests/flannel.yaml',
    `--iface=${address}\n`,
    `"Network": "${pods}"`,
    ipv6 && `"${ipv6.pods}"`,
  ],
  calico: ({ pods, nodes, ipv6 }) => [
    'manifests/calico/kustomization.yaml',
    `"${pods}"`,
    `"cidr=${nodes}"`,
    ipv6 && `"${ipv6.pods}"`,
  ],
  vxlan: ({ pods, mtu, ipv6 }, { name, address }) => [
    `nodes/${name}/user-data`,
    `IFACE=${address}\n`,
    `POD_NETWORK=${pods}\n`,
    `MTU=${mtu - 50}\n`,
    ipv6 && `=${ipv6.pods}\n`,
  ],
};

test('the rendered files agree with the plan', (t) => {
  const property = fc.property(labs, (lab) => {
    const { plan } = fixed(t, lab);
    const { network, api } = plan;
    const files = renderLab(plan);
    const documents = (name) => parseAllDocuments(files[name]).map((document) => document.toJS());
    const both = (key) => [network[key], network.ipv6?.[key]].filter(Boolean);
    const [init, cluster, kubelet, proxy] = documents('nodes/cp1/kubeadm-init.yaml');
    t.is(init.localAPIEndpoint.advertiseAddress, plan.nodes[0].address);
    t.is(cluster.controlPlaneEndpoint, `${api.address}:6443`);
    t.deepEqual(cluster.networking, { podSubnet: both('pods').join(), serviceSubnet: both('services').join() });
    t.is(proxy.clusterCIDR, both('pods').join());
    t.true(overlap(`${kubelet.clusterDNS[0]}/32`, network.services));
    for (const node of plan.nodes) {
      const { name, address, address6, nics } = node;
      const [{ nodeRegistration }] = documents(`nodes/${name}/kubeadm-${name === 'cp1' ? 'init' : 'join'}.yaml`);
      t.deepEqual(nodeRegistration.kubeletExtraArgs, [
        { name: 'node-ip', value: [address, address6].filter(Boolean).join() },
      ]);
      t.true(files['nodes/cp1/user-data'].includes(`${address} ${name}\n`));

      const [{ ethernets }] = documents(`nodes/${name}/network-config`);
      t.deepEqual(
        ethernets.cluster.addresses.map((one) => one.split('/')[0]),
        [address, address6].filter(Boolean),
      );
      t.deepEqual(
        ethernets.cluster.routes.filter(({ via }) => !via).map(({ to }) => to),
        both('services'),
      );
      t.is(ethernets.cluster.mtu ?? 1500, network.mtu);
      t.is(Boolean(ethernets.decoy && overlap(ethernets.decoy.addresses[0], network.decoy)), Boolean(network.decoy));
      for (const [index, { network: key }] of nics.entries()) {
        t.true(
          files.Vagrantfile.includes(
            `"--macaddress${index + 1}", "${ethernets[key].match.macaddress.replaceAll(':', '')}"`,
          ),
        );
      }
      const [file, ...wanted] = CNI_SETTINGS[plan.cni](network, node).filter(Boolean);
      for (const text of wanted) t.true(files[file].includes(text), text);
    }
  });
  fc.assert(property, { ...settings, numRuns: 40 });
});

test('no text makes planning throw', (t) => {
  const piece = fc.oneof(
    fc.constantFrom(
      'network:',
      'nodes:',
      'ports:',
      'box:',
      ' pods: ',
      ' w1:',
      '\n',
      '\n  ',
      '- ',
      '[',
      '{',
      '&a ',
      '*a',
      '? ',
      '!!int ',
      '|',
      '<<: ',
    ),
    fc.string({ maxLength: 4 }),
  );
  const property = fc.property(
    fc.array(piece, { maxLength: 14 }),
    (pieces) => planned(pieces.join('')).plan.nodes.length > 0,
  );
  t.notThrows(() => fc.assert(property, { ...settings, numRuns: 1500 }));
});
