import * as z from 'zod';
import type { PlannedNic, PlannedNode } from '../../config/plan/plan.js';
import { parseJson } from '../../util/json.js';

export const LIST_DEVICES = 'ip -json -details address show';

const listSchema = z.array(
  z.object({
    ifindex: z.number(),
    ifname: z.string(),
    address: z.string().optional(),
    mtu: z.number(),
    flags: z.array(z.string()),
    addr_info: z
      .array(z.object({ local: z.string().optional(), prefixlen: z.number().optional(), scope: z.string().optional() }))
      .default([]),
    linkinfo: z
      .object({
        info_kind: z.string().optional(),
        info_data: z.object({ local: z.string().optional(), link: z.string().optional() }).optional(),
      })
      .optional(),
  }),
);

/** A network device, as its node reports it. */
export interface Device {
  index: number;
  name: string;
  kind: 'nic' | 'veth' | 'bridge' | 'tunnel' | 'loopback' | 'other';
  /** The network that a NIC is connected to. */
  network?: PlannedNic['network'];
  addresses: string[];
  mtu: number;
  isUp: boolean;
  /** A tunnel's local address, and the NIC that it is bound to. */
  endpoint?: string;
  over?: string;
}

const KINDS: Record<string, Device['kind']> = { veth: 'veth', bridge: 'bridge', vxlan: 'tunnel', ipip: 'tunnel' };

/** NICs are identified by MAC address: their names vary, and a container's NICs are veths too. */
export function readDevices(json: string, { nics }: Pick<PlannedNode, 'nics'>): Device[] {
  return (listSchema.safeParse(parseJson(json)).data ?? []).map(
    ({ ifindex, ifname, address, mtu, flags, addr_info, linkinfo }) => {
      const network = nics.find(({ mac }) => mac === address)?.network;
      return {
        index: ifindex,
        name: ifname,
        kind: network ? 'nic' : flags.includes('LOOPBACK') ? 'loopback' : (KINDS[linkinfo?.info_kind ?? ''] ?? 'other'),
        network,
        addresses: addr_info
          .filter(({ scope }) => scope === 'global')
          .map(({ local, prefixlen }) => `${local}/${prefixlen}`),
        mtu,
        isUp: flags.includes('UP'),
        endpoint: linkinfo?.info_data?.local,
        over: linkinfo?.info_data?.link,
      };
    },
  );
}
