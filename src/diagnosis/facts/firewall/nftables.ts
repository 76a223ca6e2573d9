import type { Chain, Condition, Field, Rule, Table } from './ruleset.js';

const FIELDS = new Map<string, Field>([
  ['meta l4proto', 'protocol'],
  ['ip protocol', 'protocol'],
  ['ip saddr', 'source'],
  ['ip daddr', 'destination'],
  ['iifname', 'inNic'],
  ['iif', 'inNic'],
  ['oifname', 'outNic'],
  ['oif', 'outNic'],
  ['tcp dport', 'port'],
  ['udp dport', 'port'],
  ['th dport', 'port'],
  ['ct state', 'state'],
]);
const TEST = new RegExp(`(${[...FIELDS.keys()].join('|')}) (!= )?(\\{[^}]*\\}|[^@\\s]\\S*)`, 'g');
const VERDICT = /(?:^| )(accept|drop|reject|return|jump|goto)\b ?(.*)$/;

/** The output of `nft list table`, for one table after another. */
export function parseNftables(listing: string): Table[] {
  return listing
    .split(/^table /m)
    .slice(1)
    .map((table) => ({
      shownBy: `nft list table ${table.split(' {', 1)[0]}`,
      chains: new Map(
        [...table.matchAll(/^\tchain (\S+) \{\n((?:\t\t.*\n)*)/gm)].map(([, name = '', body = '']) => [
          name,
          parseChain(name, body),
        ]),
      ),
    }));
}

function parseChain(name: string, body: string): Chain {
  const lines = body.split('\n').map((line) => line.trim());
  const base = lines.find((line) => line.startsWith('type ')) ?? '';
  return {
    hook: /^type filter hook (\w+)/.exec(base)?.[1],
    dropsByPolicy: base.includes('policy drop') ? `chain ${name}: ${base}` : undefined,
    rules: lines.filter((line) => line && line !== base).map(parseRule),
  };
}

function parseRule(text: string): Rule {
  const bare = text.replace(/ ?comment "[^"]*"|\bcounter\b( packets \d+ bytes \d+)?|\blog\b( prefix "[^"]*")?/g, '');
  const [, verdict, chain = ''] = VERDICT.exec(bare) ?? [];
  const tests = bare.replace(VERDICT, '');
  const conditions = [...tests.matchAll(TEST)].flatMap(([, name = '', not, value = '']): Condition[] => [
    {
      field: FIELDS.get(name) as Field,
      values: value.split(/[{}",\s]+/).filter(Boolean),
      isNegated: not !== undefined,
    },
    ...(/^(tcp|udp) /.test(name) ? [{ field: 'protocol' as const, values: [name.slice(0, 3)], isNegated: false }] : []),
  ]);
  return {
    text,
    conditions: tests.replace(TEST, '').trim() ? undefined : conditions,
    action: actionOf(verdict, chain),
  };
}

function actionOf(verdict: string | undefined, chain: string): Rule['action'] {
  if (verdict === 'jump' || verdict === 'goto') return { chain: chain.trim(), returns: verdict === 'jump' };
  return verdict === 'reject' ? 'drop' : (verdict as Rule['action']);
}
