import type { Finding } from '../../../diagnosis/causes/finding.js';
import { replyTo, WHAT_TO_COLLECT } from '../../../diagnosis/explain/reply.js';
import { type Explanation, explanationOf, readThread } from '../../../diagnosis/explain/thread.js';
import { readPaste } from '../../../diagnosis/post/read.js';
import { isVagrantfile } from '../../../diagnosis/project/text.js';
import { indent, printable } from '../../../util/text.js';
import type { Result } from '../result.js';
import { showAlternatives, showFindings } from '../show-findings.js';

export async function explain({ file = '-', markdown }: { file?: string; markdown?: boolean }): Promise<Result> {
  if (file === '-' && process.stdin.isTTY) {
    process.stderr.write(
      `Paste the text, then press ${process.platform === 'win32' ? 'Ctrl-Z and Enter' : 'Ctrl-D'} on an empty line.\n`,
    );
  }
  const text = await readPaste(file);
  if (text.trim() === '') process.stderr.write(`${file === '-' ? 'Standard input' : printable(file)} is empty.\n`);
  // The parsers for a Vagrantfile are slow to load, and few posts have one.
  const explanation = isVagrantfile(text)
    ? (await import('../../../diagnosis/explain/explain.js')).explain(text)
    : explanationOf(readThread(text).findings);
  const reply = markdown ? replyTo(explanation) : undefined;
  return { json: { ok: true, ...explanation, reply }, text: reply ?? show(explanation) };
}

function show({ findings, decided }: Explanation): string {
  const [best] = findings;
  if (!best)
    return `No known cause matches this text or is similar to it. Add the output of these commands:\n${indent(WHAT_TO_COLLECT.join('\n'), 2)}`;
  const isAlternative = (finding: Finding): boolean => finding !== best && finding.confidence === 'possible';
  const isNote = ({ confidence }: Finding): boolean => confidence === 'note';
  return [
    decided
      ? ''
      : `The text is not enough to confirm the cause. To confirm it, run this on ${best.test.on}:\n${indent(best.test.run, 2)}`,
    showFindings(findings.filter((finding) => !isAlternative(finding) && !isNote(finding))),
    showAlternatives(findings.filter(isAlternative), best),
    showFindings(findings.filter(isNote)),
  ]
    .filter(Boolean)
    .join('\n\n');
}
