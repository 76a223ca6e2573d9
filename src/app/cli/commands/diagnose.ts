import { collectForeignFacts } from '../../../diagnosis/diagnose/foreign.js';
import { diagnose as applyRules, verdictOf } from '../../../diagnosis/diagnose/index.js';
import type { Facts } from '../../../diagnosis/facts/facts.js';
import { readSavedFacts } from '../../../diagnosis/facts/saved.js';
import { tallyDiagnosis } from '../../../teaching/class/tally.js';
import { badInput, ExitCode } from '../../../util/errors.js';
import { jsonText } from '../../../util/files.js';
import { examineLab } from '../../actions/diagnose.js';
import type { Arguments } from '../options.js';
import { writeOutputFiles } from '../output-files.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { showDiagnosis } from '../show-diagnosis.js';
import { openLab } from '../with-lab.js';

const EXIT_CODES = { healthy: ExitCode.fine, faulty: ExitCode.failed, unknown: ExitCode.hostLacks };

export async function diagnose(args: Arguments): Promise<Result> {
  const reporter = new Reporter();
  const facts = await factsFor(args, reporter);
  if (args.save !== undefined) {
    await writeOutputFiles([{ file: args.save, content: jsonText(facts), mode: 0o600 }], args);
    reporter.say(`The facts are in ${args.save}. They name hosts and addresses, and hold no keys or tokens.`);
  }
  const diagnosis = applyRules(facts);
  const verdict = verdictOf(diagnosis);
  const exitCode = EXIT_CODES[verdict];
  return {
    exitCode,
    json: { ok: exitCode === ExitCode.fine, verdict, ...diagnosis },
    text: [showDiagnosis(diagnosis), ...blindSpotsOf(facts)].join('\n\n'),
  };
}

/** What the user did not ask to have read. */
function blindSpotsOf({ api, machines }: Facts): string[] {
  if (!api || machines.length >= api.nodes.length) return [];
  return [
    machines.length === 0
      ? 'Only the API was read. Most causes are on the nodes: add --ssh-config or --vagrant.'
      : `The cluster has ${api.nodes.length} nodes, and lab was given a way to only ${machines.length} of them.`,
  ];
}

async function factsFor(args: Arguments, reporter: Reporter): Promise<Facts> {
  const hasNodes = (args.sshConfig ?? args.vagrant) !== undefined;
  const isForeign = hasNodes || args.kubeconfig !== undefined;
  if ([args.lab !== undefined, args.facts !== undefined, isForeign].filter(Boolean).length > 1) {
    throw badInput(
      'Name one thing to diagnose.',
      'That is a lab, or --facts, or a cluster by --kubeconfig, --ssh-config or --vagrant.',
    );
  }
  if (!hasNodes && (args.host || (args.probes && isForeign))) {
    throw badInput(`--${args.host ? 'host' : 'probes'} needs a way to the nodes.`, 'Add --ssh-config or --vagrant.');
  }
  if (args.facts !== undefined) return readSavedFacts(args.facts);
  if (isForeign) return reporter.step('Collect facts', () => collectForeignFacts(args));
  const lab = await openLab(args);
  const facts = await examineLab(lab, reporter);
  await tallyDiagnosis(lab);
  return facts;
}
