import type { Evidence, Finding } from '../../diagnosis/causes/finding.js';
import { explain, posterLab, readPaste } from '../../diagnosis/explain/index.js';
import { badInput } from '../../util/errors.js';
import { allScenarios } from '../scenarios/library.js';
import type { Scenario } from '../scenarios/scenario.js';
import type { Variables } from '../scenarios/variables.js';
import { labFileFor, type Reproduction } from './lab-file.js';

export interface ReadPost extends Reproduction {
  finding: Finding;
  /** Absent if lab cannot apply this cause to a running cluster. */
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
      `lab found no known cause in ${file}, so there is nothing to reproduce.`,
      'Run `lab explain` to see which output is needed.',
    );
  const poster = posterLab(pasted);
  const matching = (await allScenarios()).filter(({ causes }) => causes[0] === finding.cause);
  const scenario =
    matching.find(({ cnis }) => cnis.some((cni) => cni === poster.cni)) ??
    matching.find(({ id }) => id === finding.cause) ??
    matching[0];
  const { text, assumed } = labFileFor(poster, scenario);
  const guess = decided ? [] : [`Several causes match the post. The most likely is ${finding.cause}.`];
  const values: Variables =
    poster.cniRange && finding.cause === 'pod-cidr-mismatch' ? { OTHER_RANGE: poster.cniRange } : {};
  return { text, assumed: [...guess, ...assumed], finding, scenario, symptom: poster.symptom, values };
}
