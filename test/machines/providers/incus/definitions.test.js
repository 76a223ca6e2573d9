import test from 'ava';
import { parse } from 'yaml';
import {
  gatewayDefinition,
  nodeDefinition,
  projectSettings,
} from '../../../../dist/machines/providers/incus/definitions.js';
import { planOf } from '../../../helpers/plans.js';

const PAIR = { private: 'a private key\n', public: 'ssh-ed25519 AAAA lab' };
const SERVER = {
  pool: 'default',
  uplink: { type: 'nic', network: 'incusbr0' },
  environment: { addresses: ['203.0.113.5:8443'] },
  members: [{ url: 'https://203.0.113.6:8443' }],
};

function instancesOf(provider, { project = 'lab-one', offline = false } = {}) {
  const plan = planOf('cni: vxlan\nworkers: 1', { provider });
  const machines = { plan, offline, keys: { client: PAIR, hosts: { cp1: PAIR, w1: PAIR } } };
  const nodes = plan.nodes.map((node) => nodeDefinition(machines, node, project, SERVER));
  return { plan, nodes, gateway: gatewayDefinition(machines, project, SERVER) };
}

const parentsOf = ({ nodes }) => nodes.flatMap(({ devices }) => [devices.eth0.parent, devices.eth1.parent]);

test('the quotas hold the VMs as Incus counts them, and no further one', (t) => {
  const { plan, nodes, gateway } = instancesOf('incus');
  const { config } = projectSettings(plan);
  const sum = (of) => [...nodes, gateway].reduce((total, instance) => total + of(instance), 0);
  const diskGiB = sum(({ devices, isVm }) => Number.parseInt(devices.root.size, 10) + (isVm ? 0.5 : 0));
  t.true(diskGiB <= Number.parseInt(config['limits.disk'], 10));
  t.is(`${sum((one) => Number.parseInt(one.config['limits.memory'], 10))}MiB`, config['limits.memory']);
  t.is(config['limits.instances'], '3');
});

test("a VM gets cloud-init's files on a CD, and they name its NICs", (t) => {
  const [{ isVm, config, devices }] = instancesOf('incus').nodes;
  t.like({ isVm, seed: devices.seed }, { isVm: true, seed: { source: 'cloud-init:config' } });
  t.regex(config['cloud-init.user-data'], /^#cloud-config/);
  const { ethernets } = parse(config['cloud-init.network-config']);
  t.deepEqual(
    Object.values(ethernets).map(({ match }) => match.macaddress),
    [devices.eth0.hwaddr, devices.eth1.hwaddr],
  );
});

test('nodes share the cluster link and no NAT link, and two labs share none', (t) => {
  const [one, two] = ['lab-one', 'lab-two'].map((project) => parentsOf(instancesOf('incus-container', { project })));
  t.is(one[1], one[3]);
  t.is(new Set([...one, ...two]).size, 6);
});

test("an offline gateway has no way out, and an online one blocks the servers' addresses", (t) => {
  t.is(instancesOf('incus', { offline: true }).gateway.devices.uplink, undefined);
  const { devices, config } = instancesOf('incus').gateway;
  t.like(devices.uplink, { network: 'incusbr0' });
  t.regex(config['user.lab.init'], /203\.0\.113\.5, 203\.0\.113\.6/);
});
