import type { Chain, Condition, Field, Rule, Table } from './ruleset.js';

const FIELDS = new Map<string, Field>([
  ['-p', 'protocol'],
  ['-s', 'source'],
  ['-d', 'destination'],
  ['-i', 'inNic'],
  ['-o', 'outNic'],
  ['--dport', 'port'],
  ['--dports', 'port'],
  ['--ctstate', 'state'],
  ['--state', 'state'],
]);
const VERDICTS = new Map<string, Rule['action']>([
  ['ACCEPT', 'accept'],
  ['DROP', 'drop'],
  ['REJECT', 'drop'],
  ['RETURN', 'return'],
]);

/** The tables of `iptables-save` that filter. */
export function parseIptables(saved: string): Table[] {
  const sections = saved.split(/^\*/m).filter((section) => /^(raw|mangle|filter)\n/.test(section));
  return sections.map((section) => {
    const chains = new Map<string, Chain>();
    for (const line of section.split('\n')) {
      const [, declared, policy] = /^:(\S+) (\S+)/.exec(line) ?? [];
      if (declared) {
        const dropsByPolicy = policy === 'DROP' ? `-P ${declared} DROP` : undefined;
        chains.set(declared, { rules: [], hook: policy === '-' ? undefined : declared.toLowerCase(), dropsByPolicy });
      }
      if (line.startsWith('-A ')) chains.get(line.split(' ')[1] ?? '')?.rules.push(parseRule(line));
    }
    return { shownBy: `iptables -t ${section.split('\n', 1)[0]} -S`, chains };
  });
}

function parseRule(text: string): Rule {
  const bare = text.replace(/^-A \S+| --comment ("(\\.|[^"\\])*"|\S+)| -m \S+/g, '');
  const [, tests = bare, jump, target = ''] = /^(.*?) -([jg]) (\S+)/.exec(bare) ?? [];
  const conditions = [...tests.matchAll(/(! )?(-\S+)(?: ([^-!\s]\S*))?/g)].map(
    ([, not, option = '', value = '']): Condition | undefined => {
      const field = FIELDS.get(option);
      return field && { field, values: value.split(','), isNegated: not !== undefined };
    },
  );
  return {
    text,
    conditions: conditions.every((condition) => condition !== undefined) ? conditions : undefined,
    action: VERDICTS.get(target) ?? (jump ? { chain: target, returns: jump === 'j' } : undefined),
  };
}
