import type { Evidence, Finding } from '../../diagnosis/causes/finding.js';
import { explain, posterLab, readPaste } from '../../diagnosis/explain/index.js';
import { badInput } from '../../util/errors.js';
import { allScenarios } from '../scenarios/library.js';
import type { Scenario } from '../scenarios/scenario.js';
import type { Variables } from '../scenarios/variables.js';
import { labFileFor, type Reproduction } from './lab-file.js';

export interface ReadPost extends Reproduction {
  finding: Finding;
  /** Absent where the cause is not one that can be put into a running cluster. */
  scenario?: Scenario;
  symptom: Evidence[];
  /** The poster's own values for the scenario's variables. */
  values: Variables;
}

export async function readPost(file: string): Promise<ReadPost> {
  const pasted = await readPaste(file);
  const { findings, decided } = explain(pasted);
  const [finding] = findings;
  if (!finding)
    throw badInput(
      `No known cause shows in ${file}, so there is nothing to reproduce.`,
      '`lab explain` says what output would help.',
    );
  const poster = posterLab(pasted);
  const fitting = (await allScenarios()).filter(({ causes }) => causes[0] === finding.cause);
  const scenario =
    fitting.find(({ cnis }) => cnis.some((cni) => cni === poster.cni)) ??
    fitting.find(({ id }) => id === finding.cause) ??
    fitting[0];
  const { text, assumed } = labFileFor(poster, scenario);
  const doubt = decided ? [] : [`The cause is ${finding.cause}, the likeliest of several that fit.`];
  const values: Variables =
    poster.cniRange && finding.cause === 'pod-cidr-mismatch' ? { OTHER_RANGE: poster.cniRange } : {};
  return { text, assumed: [...doubt, ...assumed], finding, scenario, symptom: poster.symptom, values };
}
