import { diagnose as applyRules, verdictOf } from '../../../diagnosis/diagnose/index.js';
import type { Facts } from '../../../diagnosis/facts/facts.js';
import { ExitCode } from '../../../util/errors.js';
import { jsonText } from '../../../util/files.js';
import { collectFacts, type FactsRequest } from '../../actions/diagnose.js';
import { contextFrom } from '../context.js';
import { writeOutputFiles } from '../output-files.js';
import type { Result } from '../result.js';
import { showDiagnosis } from '../show-diagnosis.js';

const EXIT_CODES = { healthy: ExitCode.fine, faulty: ExitCode.failed, unknown: ExitCode.hostLacks };

export async function diagnose(args: FactsRequest & { save?: string; force?: boolean }): Promise<Result> {
  const context = contextFrom();
  const facts = await collectFacts(args, context);
  if (args.save !== undefined) {
    await writeOutputFiles([{ file: args.save, content: jsonText(facts), mode: 0o600 }], args);
    context.progress.say(
      `The facts are in ${args.save}. The file contains host names and addresses, but no keys or tokens.`,
    );
  }
  const diagnosis = applyRules(facts);
  const verdict = verdictOf(diagnosis);
  const exitCode = EXIT_CODES[verdict];
  return {
    exitCode,
    json: { ok: exitCode === ExitCode.fine, verdict, ...diagnosis },
    text: [showDiagnosis(diagnosis), ...unreadNodes(facts)].join('\n\n'),
  };
}

/** Names the nodes that were not read, because the user gave no access to them. */
function unreadNodes({ api, machines }: Facts): string[] {
  if (!api || machines.length >= api.nodes.length) return [];
  return [
    machines.length === 0
      ? 'Only the API was read. Most causes are on the nodes: add --ssh-config or --vagrant.'
      : `The cluster has ${api.nodes.length} nodes, but lab has SSH access to only ${machines.length} of them.`,
  ];
}
