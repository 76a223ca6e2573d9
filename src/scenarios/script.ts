import { badInput } from '../support/errors.js';
import { listOf } from '../support/text.js';
import { PLACES, type Place, SCENARIO_CNIS } from './schema.js';

/** One part of break.sh or fix.sh. Parts run in order, each on its nodes side by side. */
export interface Section {
  action: 'on' | 'reboot' | 'rebuild';
  place: Place;
  cni?: string;
  script: string;
}

const HEADING = new RegExp(`^## (on|reboot|rebuild) (${PLACES.join('|')})(?: with (${SCENARIO_CNIS.join('|')}))?$`);

export function parseScript(text: string, file: string): Section[] {
  const sections: Section[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const [heading, action, place, cni] = HEADING.exec(line.trimEnd()) ?? [];
    const current = sections.at(-1);
    if (heading) {
      sections.push({ action: action as Section['action'], place: place as Place, cni, script: '' });
    } else if (current?.action === 'on' && !line.startsWith('## ')) {
      current.script += `${line}\n`;
    } else if (!/^\s*(#(?!# ).*)?$/.test(line)) {
      throw badInput(
        `${file}:${index + 1}: ${line.startsWith('## ') ? 'this is no heading that lab knows' : 'this line is under no `## on` heading'}.`,
        `A heading is \`## on\`, \`## reboot\` or \`## rebuild\`, then ${listOf(PLACES, 'or')}, then perhaps \`with\` and ${listOf(SCENARIO_CNIS, 'or')}.`,
      );
    }
  }
  if (sections.length === 0) throw badInput(`${file} does nothing.`, 'Begin with a heading such as `## on target`.');
  return sections;
}

export function sectionsFor(sections: Section[], cni: string): Section[] {
  return sections.filter((section) => (section.cni ?? cni) === cni);
}

/** Leaves out what is written `with` another CNI. */
export function meantFor<T extends { with?: string }>({ cni }: { cni: string }, items: T[]): T[] {
  return items.filter((item) => (item.with ?? cni) === cni);
}
