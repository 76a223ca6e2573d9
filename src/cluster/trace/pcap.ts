// Reads the start of TCP connections over IPv4 from the output of `tcpdump -i any -y LINUX_SLL2 -w`.

export interface Tunnel {
  kind: 'VXLAN' | 'IPIP';
  from: string;
  to: string;
  port?: number;
}

/** One packet, as it passed one device. */
export interface CapturedPacket {
  /** By the node's own clock. */
  seconds: number;
  device: number;
  isOutgoing: boolean;
  kind: 'syn' | 'syn-ack' | 'reset' | 'icmp';
  /** The sequence number of the connection's SYN. NAT and tunnels do not change it. */
  connection: number;
  /** With ports, except for ICMP. */
  from: string;
  to: string;
  ttl: number;
  tunnel?: Tunnel;
}

type Packet = Omit<CapturedPacket, 'seconds' | 'device' | 'isOutgoing'>;

const [FILE_HEADER, RECORD_HEADER, SLL2_HEADER] = [24, 16, 20];
const [ICMP, IPIP, TCP, UDP] = [1, 4, 6, 17];
const [SYN, RESET, ACK] = [2, 4, 16];
const IPV4 = 0x0800;
const OUTGOING = 4;
// The headers of UDP, VXLAN and the Ethernet frame inside.
const VXLAN_HEADERS = 8 + 8 + 14;

/** Matches SYNs, resets and ICMP, also inside a tunnel on any port. */
export const CAPTURE_FILTER = [
  'icmp',
  'tcp[13] & 6 != 0',
  'udp[8] = 8 and udp[28:2] = 0x800 and (udp[39] = 1 or udp[63] & 6 != 0)',
  'ip proto 4 and (ip[29] = 1 or ip[53] & 6 != 0)',
]
  .map((test) => `(${test})`)
  .join(' or ');

export function readCapture(file: Buffer): CapturedPacket[] {
  const packets: CapturedPacket[] = [];
  for (let at = FILE_HEADER; at + RECORD_HEADER <= file.length; at += RECORD_HEADER + file.readUInt32LE(at + 8)) {
    const frame = file.subarray(at + RECORD_HEADER, at + RECORD_HEADER + file.readUInt32LE(at + 8));
    const packet =
      frame.length > SLL2_HEADER && frame.readUInt16BE(0) === IPV4 && readPacket(frame.subarray(SLL2_HEADER));
    if (!packet) continue;
    const seconds = file.readUInt32LE(at) + file.readUInt32LE(at + 4) / 1e6;
    packets.push({ ...packet, seconds, device: frame.readUInt32BE(4), isOutgoing: frame[10] === OUTGOING });
  }
  return packets;
}

function readPacket(ip: Buffer): Packet | undefined {
  const body = bodyOf(ip);
  if (body.length < 20) return undefined;
  const [from, to, ttl] = [ip.subarray(12, 16).join('.'), ip.subarray(16, 20).join('.'), ip.readUInt8(8)];
  const inside = (inner: Buffer, tunnel: Tunnel): Packet | undefined => {
    const packet = readPacket(inner);
    return packet && { ...packet, tunnel };
  };
  switch (ip[9]) {
    case IPIP:
      return inside(body, { kind: 'IPIP', from, to });
    case UDP:
      return inside(body.subarray(VXLAN_HEADERS), { kind: 'VXLAN', from, to, port: body.readUInt16BE(2) });
    case ICMP: {
      // "Unreachable" and "time exceeded" quote the start of the packet that they are about.
      const quoted = body.subarray(8);
      const isAboutTcp = [3, 11].includes(body.readUInt8(0)) && quoted[9] === TCP && bodyOf(quoted).length >= 8;
      return isAboutTcp ? { kind: 'icmp', connection: bodyOf(quoted).readUInt32BE(4), from, to, ttl } : undefined;
    }
    case TCP: {
      const flags = body.readUInt8(13);
      const ends = { from: `${from}:${body.readUInt16BE(0)}`, to: `${to}:${body.readUInt16BE(2)}`, ttl };
      if (!(flags & ACK)) return flags & SYN ? { kind: 'syn', connection: body.readUInt32BE(4), ...ends } : undefined;
      if (!(flags & (SYN | RESET))) return undefined;
      return { kind: flags & SYN ? 'syn-ack' : 'reset', connection: (body.readUInt32BE(8) - 1) >>> 0, ...ends };
    }
    default:
      return undefined;
  }
}

function bodyOf(ip: Buffer): Buffer {
  return ip.subarray(Math.max(20, ((ip[0] ?? 0) & 15) * 4));
}
