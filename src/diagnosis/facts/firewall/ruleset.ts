import { inRange } from '../view/addresses.js';

export type Hook = 'prerouting' | 'input' | 'forward' | 'output' | 'postrouting';

/** The first packet of a connection. */
export interface Packet {
  protocol: 'tcp' | 'udp';
  port: number;
  source: string;
  destination: string;
  inNic?: string;
  outNic?: string;
}

export type Field = keyof Packet | 'state';

export interface Condition {
  field: Field;
  /** Any one of them matches. */
  values: string[];
  isNegated: boolean;
}

export interface Rule {
  text: string;
  /** Absent if the rule tests something unsupported. Such a rule never matches. */
  conditions?: Condition[];
  action?: 'accept' | 'drop' | 'return' | { chain: string; returns: boolean };
}

export interface Chain {
  rules: Rule[];
  hook?: string;
  /** The line that sets the policy, if the policy is to drop. */
  dropsByPolicy?: string;
}

export interface Table {
  /** The command that shows it. */
  shownBy: string;
  chains: Map<string, Chain>;
}

export interface Blocker {
  shownBy: string;
  text: string;
  isPolicy: boolean;
}

// The kernel's own limit on nested jumps.
const MAX_JUMPS = 16;

/** The rule or policy that stops a packet on its way through these hooks. Each hooked chain must let it pass. */
export function blockerOf(tables: Table[], hooks: Hook[], packet: Packet): Blocker | undefined {
  for (const hook of hooks) {
    for (const { shownBy, chains } of tables) {
      for (const chain of [...chains.values()].filter((one) => one.hook === hook)) {
        const rule = decidingRule(chain, chains, packet, []);
        if (rule?.action === 'drop') return { shownBy, text: rule.text, isPolicy: false };
        if (!rule && chain.dropsByPolicy) return { shownBy, text: chain.dropsByPolicy, isPolicy: true };
      }
    }
  }
  return undefined;
}

function decidingRule(chain: Chain, chains: Table['chains'], packet: Packet, callers: Chain[]): Rule | undefined {
  if (callers.length > MAX_JUMPS || callers.includes(chain)) return undefined;
  for (const rule of chain.rules) {
    const { action, conditions } = rule;
    if (!action || !conditions?.every((condition) => holds(condition, packet))) continue;
    if (action === 'return') return undefined;
    if (typeof action === 'string') return rule;
    const target = chains.get(action.chain);
    const decided = target && decidingRule(target, chains, packet, [...callers, chain]);
    if (decided || !action.returns) return decided;
  }
  return undefined;
}

function holds({ field, values, isNegated }: Condition, packet: Packet): boolean {
  return values.some((value) => matches(field, value, packet)) !== isNegated;
}

function matches(field: Field, value: string, packet: Packet): boolean {
  switch (field) {
    case 'state':
      return value.toLowerCase() === 'new';
    case 'protocol':
      return value === packet.protocol || value === 'all';
    case 'port': {
      const [low = 0, high = low] = value.split(/[:-]/).map(Number);
      return low <= packet.port && packet.port <= high;
    }
    case 'source':
    case 'destination':
      return inRange(packet[field], value);
    default:
      return /[+*]$/.test(value) ? (packet[field] ?? '').startsWith(value.slice(0, -1)) : packet[field] === value;
  }
}
