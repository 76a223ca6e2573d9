import type { Evidence, Finding, Step, Test } from '../causes/finding.js';
import { PLACEHOLDERS } from './placeholders.js';
import type { Explanation } from './thread.js';

const OPENINGS = {
  certain: 'The cause',
  likely: 'The likely cause',
  possible: 'A possible cause',
  note: 'Not the cause',
};

const SIGNATURE = '_A tool (`lab explain`) wrote this reply from the text above. Read each command before you run it._';

export const WHAT_TO_COLLECT = [
  'kubectl get nodes -o wide',
  'kubectl get pods -A -o wide',
  'ip -brief address; ip route',
  'sudo journalctl -u kubelet --no-pager -n 50',
];

/** An answer for a forum, whose reader has neither lab nor the line numbers. */
export function replyTo({ findings, decided }: Explanation): string {
  const [best, ...rest] = findings.filter(({ confidence }) => confidence !== 'note');
  const notes = findings.filter(({ confidence }) => confidence === 'note');
  const body = [
    ...(best && !decided ? ['Your post fits more than one cause, so please start with the check below.'] : []),
    ...(best ? inFull(best) : []),
    ...rest.filter(({ confidence }) => confidence !== 'possible').flatMap(inFull),
    ...alternatives(rest.filter(({ confidence }) => confidence === 'possible')),
    ...notes.flatMap(({ title, evidence, chain }) => [
      heading('note', title),
      ...quoted(evidence),
      prose(chain.join(' ')),
    ]),
    ...(best
      ? []
      : [
          'If something does not work, this text does not show why. Please post the output of:',
          fenced(WHAT_TO_COLLECT, 'sh'),
        ]),
  ];
  return [...body, ...legend(body), SIGNATURE].join('\n\n');
}

function inFull({ confidence, title, evidence, chain, steps, test }: Finding): string[] {
  const isCertain = confidence === 'certain';
  return [
    heading(confidence, title),
    ...quoted(evidence),
    prose(chain.join(' ')),
    ...(isCertain ? [] : check('**To check**', test)),
    `**${isCertain ? 'To fix it' : 'If the check confirms it, to fix it'}**`,
    ...steps.flatMap(step),
  ];
}

function alternatives(findings: Finding[]): string[] {
  return findings.length === 0
    ? []
    : [
        '### Other possible causes',
        ...findings.flatMap(({ title, test }) => check(`**${prose(title)}.** To check`, test)),
      ];
}

const heading = (confidence: Finding['confidence'], title: string): string => `### ${OPENINGS[confidence]}: ${title}`;

function quoted(evidence: Evidence[]): string[] {
  const lines = evidence.filter(({ line }) => line !== undefined).map(({ text }) => text);
  const reasons = evidence.filter(({ line }) => line === undefined).map(({ text }) => prose(text));
  return ['From your post:', fenced(lines, 'text'), ...reasons];
}

function check(opening: string, { on, run, expect }: Test): string[] {
  return [
    `${opening}, run this on ${on}${asRoot(on, [run])}:`,
    fenced([run], 'sh'),
    `If this is the cause: ${prose(expect)}`,
  ];
}

function step({ on, to, run }: Step): string[] {
  return [`On ${on}${asRoot(on, run)}: ${prose(to)}`, ...(run.length > 0 ? [fenced(run, 'sh')] : [])];
}

/** Root has no kubeconfig and no Vagrant machines, and a command that has its own sudo is meant for the user. */
function asRoot(on: string, commands: string[]): string {
  const isForUser = /kubectl|computer|host$/.test(on) || commands.some((command) => command.includes('sudo '));
  return isForUser ? '' : ', as root (`sudo -i`)';
}

function legend(body: string[]): string[] {
  const placeholders = Object.entries(PLACEHOLDERS).filter(([name]) => body.some((part) => part.includes(`<${name}>`)));
  return placeholders.length === 0
    ? []
    : [
        'Replace these placeholders, including the angle brackets:',
        placeholders.map(([name, { meaning }]) => `- \`<${name}>\`: ${meaning}`).join('\n'),
      ];
}

/** A forum would take <none> for a tag, and --flag for a dash. */
const prose = (text: string): string =>
  text.replace(/`[^`]*`|<[a-z-]+>|(?<![\w-])--[a-z][a-z-]+/g, (word) => (word.startsWith('`') ? word : `\`${word}\``));

/** Quotations hold no backticks, which the reader has removed, so nothing in one can close the fence. */
const fenced = (lines: string[], language: string): string => [`\`\`\`${language}`, ...lines, '```'].join('\n');
