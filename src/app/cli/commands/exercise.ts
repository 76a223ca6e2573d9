import { findScenario } from '../../../teaching/scenarios/library.js';
import { setVariable } from '../../../util/host-shell.js';
import { printable } from '../../../util/text.js';
import { breakLab } from '../../actions/break.js';
import { fixLab, giveHint, gradeLab, type Outcome } from '../../actions/exercise.js';
import { consentFrom } from '../consent.js';
import type { Arguments } from '../options.js';
import type { Result } from '../result.js';
import { brokenResult } from '../show-broken.js';
import { checksResult } from '../show-checks.js';
import { changingLab } from '../with-lab.js';

const UNKNOWN =
  'The result is unknown: no check failed, but some could not be made. This does not count against you.\n' +
  `Run \`lab grade\` again. To wait longer on a busy computer, first run ${setVariable('LAB_PATIENCE', '4')}.`;

export async function breakIt(args: Arguments): Promise<Result> {
  const scenario = await findScenario(args.scenario ?? '');
  return changingLab(args, async (lab, reporter) =>
    brokenResult(
      lab,
      scenario,
      await breakLab(lab, scenario, { node: args.node, consent: consentFrom(args) }, reporter),
      { showsCommands: false },
    ),
  );
}

export function hint(args: Arguments): Promise<Result> {
  return changingLab(args, async (lab) => {
    const { hints, left } = await giveHint(lab);
    const lines = hints.map((text, index) => `Hint ${index + 1}: ${text}`);
    const more =
      left > 0
        ? '`lab hint` gives the next.'
        : 'That was the last. `lab diagnose` names the cause, and `lab fix` repairs it.';
    return { json: { ok: true, hints, left }, text: printable([...lines, more].join('\n\n')) };
  });
}

export function grade(args: Arguments): Promise<Result> {
  return changingLab(args, async (lab, reporter) =>
    outcomeResult(
      await gradeLab(lab, reporter),
      'Not repaired yet. A change can take half a minute to show; `lab hint` helps.',
    ),
  );
}

export function fix(args: Arguments): Promise<Result> {
  return changingLab(args, async (lab, reporter) =>
    outcomeResult(
      await fixLab(lab, consentFrom(args), reporter),
      'The reference repair was made, and was not enough. `lab diagnose` may say what else has been changed.',
    ),
  );
}

function outcomeResult({ verdict, checks, debriefs }: Outcome, ifNotRepaired: string): Result {
  const { exitCode, json, text } = checksResult(checks);
  const ending = { repaired: ['Repaired.', ...debriefs], 'not-repaired': [ifNotRepaired], unknown: [UNKNOWN] }[verdict];
  return { exitCode, json: { ...json, verdict, debriefs }, text: [text, ...ending.map(printable)].join('\n\n') };
}
