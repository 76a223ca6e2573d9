// Each NAT is a network namespace between its nodes and a hub. The incus provider's gateway has the same ones.
import type { NatNetwork, PlannedNode } from '../../../config/plan/plan.js';
import { Range } from '../../../util/range.js';
import { renderTemplate } from '../../../util/template.js';

// Link-local, so that it collides with nothing that a lab may use or reach.
export const UPLINK = Range.of('169.254.100.0/24');
export const HUB = UPLINK.at(1);

const NOT_INTERNET = [
  '10.0.0.0/8',
  '100.64.0.0/10',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '224.0.0.0/3',
];

type NatNode = Pick<PlannedNode, 'name' | 'address'>;

interface NatLab {
  nodes: NatNode[];
  nat: NatNetwork;
  labRanges: string[];
  online?: { hostRanges: string[] };
}

/** Where the hub reaches a node's NAT side, as a port forward of VirtualBox does. */
export function gatewayAddress({ nodes }: Pick<NatLab, 'nodes'>, node: string): string {
  return UPLINK.at(10 + nodes.findIndex(({ name }) => name === node));
}

/** The nftables rules of the NAT in front of some nodes. It sends their DNS queries to `resolver`. */
export function natRules(lab: NatLab, behind: NatNode[], resolver: string): string {
  const { nat, online, labRanges } = lab;
  return renderTemplate('container/gateway.nft', {
    nat,
    guests: behind.map(({ name, address }) => ({ outside: gatewayAddress(lab, name), inside: nat.guest ?? address })),
    labRanges,
    online: online !== undefined,
    resolver,
    notInternet: [...NOT_INTERNET, ...(online?.hostRanges ?? [])],
  });
}
