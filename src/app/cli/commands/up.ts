import { existsSync } from 'node:fs';
import type { Lab } from '../../../cluster/lab/lab.js';
import { existingLabNames, withLabLock } from '../../../cluster/lab/state.js';
import { setVariableCommands } from '../../../util/host-shell.js';
import { indent, table } from '../../../util/text.js';
import { bringUp } from '../../actions/bring-up.js';
import { decideTarget, openOrCreate } from '../../actions/up.js';
import { consentFrom } from '../consent.js';
import { type Arguments, choicesInVariables } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { withFindings } from '../with-findings.js';
import { logged } from '../with-lab.js';

export async function up(args: Arguments): Promise<Result> {
  const reporter = new Reporter();
  const { lab: wanted, name, image: images = [], machinesOnly = false } = args;
  const request = { lab: wanted, name, images, machinesOnly, flags: args, defaults: choicesInVariables() };
  const consent = consentFrom(args);
  const target = await decideTarget(request, reporter);
  return withLabLock(target.name, reporter, async () => {
    const lab = await openOrCreate(target, request, reporter, consent);
    const standing = `The lab is left as it is, to be looked at. \`lab up ${lab.name}\` goes on from here.`;
    const { exitCode, json, text } = await withFindings(lab, reporter, () =>
      logged(lab, reporter, () => bringUp(lab, reporter, { machinesOnly, consent }), standing),
    );
    return {
      exitCode,
      json: { ...json, lab: lab.name, provider: lab.plan.provider, kubeconfig: lab.kubeconfig },
      text: `\n${text}\n\n${exitCode === 0 ? await howToUse(lab) : `${lab.name} runs, and is left as it is.`}`,
    };
  });
}

async function howToUse(lab: Lab): Promise<string> {
  const which = (await existingLabNames()).length > 1 ? ` --lab ${lab.name}` : '';
  const hasCluster = existsSync(lab.kubeconfig);
  const rows = [
    ...(hasCluster ? [[`lab kubectl${which} get nodes -o wide`, 'use the cluster']] : []),
    [`lab ssh ${lab.plan.nodes[0].name}${which}`, 'a shell on a node'],
    [`lab halt${which}`, 'stop it, and keep its disks'],
    [`lab destroy${which}`, 'remove it'],
    ...lab.plan.ports.map(({ node, guest }) => [
      `127.0.0.1:${lab.hostPort(node, guest)}`,
      `leads to ${node}'s port ${guest}`,
    ]),
  ];
  const ownKubectl = (hasCluster ? setVariableCommands('KUBECONFIG', lab.kubeconfig) : []).map(
    ({ command, shell }) => `For your own kubectl and tools${shell ? `, in ${shell}` : ''}:\n  ${command}`,
  );
  return [`${lab.name} is up.`, indent(table(rows), 2), ...ownKubectl].join('\n');
}
