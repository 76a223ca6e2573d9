import test from 'ava';
import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { parseAllDocuments, stringify } from 'yaml';
import { renderLab } from '../../dist/render/index.js';
import { planned } from '../helpers/plans.js';

const settings = { seed: 20261225, numRuns: 300 };

// Near the ranges that matter, so that collisions are common.
const range = fc
  .tuple(
    fc.constantFrom('10.0', '10.96', '10.244', '172.20', '192.168'),
    fc.constantFrom(0, 0, 0, 2, 56, 121),
    fc.constantFrom(8, 12, 16, 16, 20, 24, 24, 29),
  )
  .map(([start, third, prefix]) => `${start}.${third}.0/${prefix}`);
const labs = fc.record({
  cni: fc.constantFrom('flannel', 'vxlan'),
  controlPlanes: fc.constantFrom(1, 3),
  workers: fc.integer({ min: 0, max: 6 }),
  network: fc.record({ nodes: range, pods: range, services: range }, { requiredKeys: [] }),
});

function overlap(first, second) {
  const [[a, aPrefix], [b, bPrefix]] = [first, second].map((text) => ipaddr.parseCIDR(text));
  return a.match(b, Math.min(aPrefix, bPrefix));
}

/** The lab as it is after doing what the errors say. */
function mended(lab) {
  const network = { ...lab.network };
  for (const { path, suggestion } of planned(stringify(lab)).problems) network[path[1]] = suggestion;
  return planned(stringify({ ...lab, network }));
}

test('the suggested values, taken together, are accepted and overlap nothing', (t) => {
  const property = fc.property(labs, (lab) => {
    const { plan, problems } = mended(lab);
    const ranges = [plan.network.nodes, plan.network.pods, plan.network.services, '10.0.2.0/24', '192.168.121.0/24'];
    const addresses = plan.nodes.map(({ address }) => address);
    return (
      problems.length === 0 &&
      ranges.every((one, index) => ranges.slice(index + 1).every((other) => !overlap(one, other))) &&
      new Set(addresses).size === addresses.length &&
      addresses.every((address) => overlap(`${address}/32`, plan.network.nodes))
    );
  });
  t.notThrows(() => fc.assert(property, settings));
});

test('the rendered files agree with the plan', (t) => {
  const property = fc.property(labs, (lab) => {
    const { plan } = mended(lab);
    const files = renderLab(plan);
    const documents = (name) => parseAllDocuments(files[name]).map((document) => document.toJS());
    const [init, cluster, kubelet, proxy] = documents('nodes/cp1/kubeadm-init.yaml');
    t.is(init.localAPIEndpoint.advertiseAddress, plan.nodes[0].address);
    t.deepEqual(cluster.networking, { podSubnet: plan.network.pods, serviceSubnet: plan.network.services });
    t.is(proxy.clusterCIDR, plan.network.pods);
    t.true(overlap(`${kubelet.clusterDNS[0]}/32`, plan.network.services));
    for (const { name, address } of plan.nodes) {
      const [{ nodeRegistration }] = documents(`nodes/${name}/kubeadm-${name === 'cp1' ? 'init' : 'join'}.yaml`);
      t.deepEqual(nodeRegistration.kubeletExtraArgs, [{ name: 'node-ip', value: address }]);
      t.true(files['nodes/cp1/user-data'].includes(`${address} ${name}\n`));
      t.true(files[`nodes/${name}/network-config`].includes(`[${address}/`));
      const [cniFile, setting] =
        plan.cni === 'flannel' ? ['manifests/flannel.yaml', '--iface'] : [`nodes/${name}/user-data`, 'IFACE'];
      t.true(files[cniFile].includes(`${setting}=${address}\n`));
    }
  });
  fc.assert(property, { ...settings, numRuns: 30 });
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
