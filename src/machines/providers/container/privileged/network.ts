// The supervisor's own namespace is the hub. It has three bridges:
//
//   node eth2 ───────────────────────────────────────── decoy, where the lab has one
//   node eth1 ───────────────────────────────────────── cluster
//   node eth0 ── its own gateway (10.0.2.2, .3) ──────── uplink ── slirp4netns, when online
//
// Under a shared NAT, eth0 is on the cluster's bridge, and so is the one gateway.

import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { hostLacks } from '../../../../util/errors.js';
import { runProgram, tryProgram } from '../../../../util/programs.js';
import { Range } from '../../../../util/range.js';
import { renderTemplate } from '../../../../util/template.js';
import { waitUntil } from '../../../../util/wait.js';
import type { BootRequest } from '../layout.js';
import { gatewayAddress, HUB, natRules, UPLINK } from '../nat.js';
import { answerNoSuchName } from './offline-dns.js';

// Link-local, like the uplink.
const SLIRP = Range.of('169.254.101.0/24');
// The launcher passes the host's network namespace as this descriptor.
const HOST_NETWORK = '/proc/1/fd/4';

export function nodeNamespace(node: string): string {
  return `./${node}.net`;
}

export async function setUpHub(request: BootRequest): Promise<void> {
  const { online, nat, nodes } = request;
  await setSysctls([], { 'ipv4/ip_forward': online ? 1 : 0, 'bridge/bridge-nf-call-iptables': 0 });
  await ip(
    [],
    [
      'link set lo up',
      'link add cluster up type bridge',
      'link add decoy up type bridge',
      // A bridge otherwise takes the address of a port, and changes it when that node reboots.
      'link add uplink address 02:00:00:00:00:01 up type bridge',
      `address add ${HUB}/${UPLINK.prefix} dev uplink`,
    ],
  );
  await (online ? connectToInternet() : answerNoSuchName(HUB));
  if (nat.guest) return;
  const gateway = await newNamespace(gatewayNamespace('shared'));
  await ip([], [`link add name shared-lab master cluster up type veth peer name inside netns ${gateway}`]);
  await startGateway(request, 'shared', nodes);
}

export async function wireNode(request: BootRequest, node: BootRequest['nodes'][number]): Promise<void> {
  const { name, nics } = node;
  const own = await newNamespace(nodeNamespace(name));
  const gateway = request.nat.guest && (await newNamespace(gatewayNamespace(name)));
  const wires = nics.map(({ network, mac }, index) => {
    const farEnd = network === 'nat' ? `inside netns ${gateway}` : `${name}-${network} master ${network} up`;
    return `link add name ${farEnd} type veth peer name eth${index} address ${mac} netns ${own}`;
  });
  await ip([], wires);
  if (gateway) await startGateway(request, name, [node]);
}

async function newNamespace(file: string): Promise<string> {
  await writeFile(file, '');
  await runProgram(['unshare', `--net=${file}`, 'true']);
  return file;
}

/** The NAT in front of some nodes. It has an address on the uplink for each, which leads to that node. */
async function startGateway(request: BootRequest, name: string, nodes: BootRequest['nodes']): Promise<void> {
  const { nat, online } = request;
  const gateway = gatewayNamespace(name);
  // The same MAC address at every boot, or the hub would keep sending to the old one.
  const mac = nodes[0]?.nics[0]?.mac;
  await ip(
    [],
    [`link add name ${name}-nat master uplink up type veth peer name outside address ${mac} netns ${gateway}`],
  );

  const inGateway = ['nsenter', `--net=${gateway}`];
  await runProgram([...inGateway, 'nft', '-f', '-'], { input: natRules(request, nodes, online ? SLIRP.at(3) : HUB) });
  await setSysctls(inGateway, { 'ipv4/ip_forward': 1, 'ipv4/icmp_ratelimit': 0 });
  const { prefix } = Range.of(nat.range);
  await ip(inGateway, [
    ...[...new Set([nat.gateway, nat.resolver])].map((address) => `address add ${address}/${prefix} dev inside`),
    ...nodes.map((node) => `address add ${gatewayAddress(request, node.name)}/${UPLINK.prefix} dev outside`),
    'link set inside up',
    'link set outside up',
    `route add default via ${HUB}`,
  ]);
}

export async function unwireNode(name: string): Promise<void> {
  await tryProgram(['ip', '-force', '-batch', '-'], {
    input: ['cluster', 'decoy', 'nat'].map((network) => `link del ${name}-${network}\n`).join(''),
  });
  await tryProgram(['umount', nodeNamespace(name), gatewayNamespace(name)]);
}

/** slirp4netns turns the hub's packets into ordinary connections of the host, whose network it leaves untouched. */
async function connectToInternet(): Promise<void> {
  const options = ['--configure', `--cidr=${SLIRP}`, '--disable-host-loopback', '--netns-type=path'];
  const slirp = spawn('nsenter', [`--net=${HOST_NETWORK}`, 'slirp4netns', ...options, '/proc/1/ns/net', 'tap0'], {
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  const hasRoute = async (): Promise<boolean> => (await runProgram(['ip', 'route', 'show', 'default'])) !== '';
  await waitUntil(async () => slirp.exitCode !== null || (await hasRoute()), { seconds: 30, everyMs: 20 });
  if (!(await hasRoute())) throw hostLacks('slirp4netns did not start.', 'Use --offline for nodes without internet.');
  await runProgram(['nft', '-f', '-'], { input: renderTemplate('container/hub.nft', {}) });
}

function gatewayNamespace(node: string): string {
  return `./${node}.gateway.net`;
}

async function ip(enter: string[], commands: string[]): Promise<void> {
  await runProgram([...enter, 'ip', '-batch', '-'], { input: `${commands.join('\n')}\n` });
}

/** These namespaces carry IPv4 only, and must not send packets of their own on the nodes' links. */
async function setSysctls(enter: string[], values: Record<string, number>): Promise<void> {
  const all = { ...values, ...(existsSync('/proc/sys/net/ipv6') && { 'ipv6/conf/all/disable_ipv6': 1 }) };
  const script = Object.entries(all).map(([name, value]) => `echo ${value} >/proc/sys/net/${name}`);
  await runProgram([...enter, 'sh', '-ec', script.join('\n')]);
}
