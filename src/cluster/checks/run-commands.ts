import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { messageOf } from '../../util/errors.js';
import { tryProgram } from '../../util/programs.js';
import { renderTemplate } from '../../util/template.js';
import { lastLines } from '../../util/text.js';
import type { Connections } from '../lab/connections.js';
import { kubectlFor } from '../lab/kubectl.js';
import type { Lab } from '../lab/lab.js';
import { type Command, fail, type Outcome, PASS, unknown } from './check.js';
import type { NodeView } from './cluster-view.js';

export interface Means {
  lab: Lab;
  connections: Connections;
  /** How long one request may take. */
  seconds: number;
}

const [FEWEST_LANES, MOST_LANES] = [2, 36];
// All nodes share the host's processors, and trials that start at once use up each other's time.
const LANES_OF_THE_HOST = 30 * availableParallelism();
const inKubectlLane = pLimit(3 * availableParallelism());
const startSeconds = (timeoutScale: number): number => Math.max(0.4, timeoutScale - 0.6);
const TIMED_OUT = 124;
// What a shell answers when it cannot start a program. That says nothing about the network.
const COULD_NOT_RUN = [126, 127];

/** Those on the node go in one batch over SSH, which works also where `kubectl exec` does not. */
export async function runCommands(node: NodeView, commands: Command[], means: Means): Promise<Map<Command, Outcome>> {
  const onNode = commands.filter(({ where }) => where !== 'kubectl');
  const onHost = commands.filter(({ where }) => where === 'kubectl');
  const [fromNode, fromHost] = await Promise.all([
    runOnNode(node, onNode, means).catch((error: unknown) => onNode.map(() => unknown(messageOf(error)))),
    Promise.all(
      onHost.map((command) =>
        inKubectlLane(() => runKubectl(command, means)).catch((error: unknown) => unknown(messageOf(error))),
      ),
    ),
  ]);
  const outcomes = [...fromNode, ...fromHost];
  return new Map([...onNode, ...onHost].map((command, index) => [command, outcomes[index] as Outcome]));
}

async function runOnNode(
  node: NodeView,
  commands: Command[],
  { lab, connections, seconds }: Means,
): Promise<Outcome[]> {
  if (commands.length === 0) return [];
  const remote = await connections.to(node.name);
  const share = Math.min(MOST_LANES, LANES_OF_THE_HOST / lab.plan.nodes.length);
  const lanes = Math.max(FEWEST_LANES, Math.floor(share / lab.timeoutScale));
  // What the commands give themselves and the time that they take to start, so that their own message is shown.
  const input = renderTemplate('checks/trials.sh', {
    commands: commands.map((command) => ({
      ...command,
      seconds: (seconds + (command.extraSeconds ?? 0) + startSeconds(lab.timeoutScale)).toFixed(1),
    })),
    lanes,
    takesTurns: lanes < commands.length,
    container: node.probe?.container ?? '',
  });
  const extraSeconds = Math.max(...commands.map((command) => command.extraSeconds ?? 0));
  const { stdout, stderr } = await remote.attempt('bash', {
    input,
    seconds: 12 + extraSeconds / lab.timeoutScale + 3 * Math.ceil(commands.length / lanes),
  });
  const lines = [...stdout.matchAll(/^(\d+) (\d+) ?(.*)$/gm)];
  return commands.map((command, index) => {
    const [, , status, output = ''] = lines.find(([, number]) => Number(number) === index) ?? [];
    if (status === undefined) return unknown(lastLines(stderr, 1)[0] ?? 'the node gave no result');
    return outcomeOf(command, Number(status), output);
  });
}

async function runKubectl(command: Command, { lab, seconds }: Means): Promise<Outcome> {
  const { program, env } = kubectlFor(lab);
  // It ends so soon that collecting its garbage would be a third of its work.
  const result = await tryProgram([program, ...command.words], {
    env: { ...env, GOGC: 'off' },
    stdin: 'ignore',
    timeout: seconds * 2500,
  });
  if (result.timedOut) return outcomeOf(command, TIMED_OUT, '');
  if (result.exitCode === undefined) return unknown(`kubectl did not run: ${result.stderr}`);
  return outcomeOf(command, result.exitCode, result.ok ? result.stdout : (lastLines(result.stderr, 1)[0] ?? ''));
}

function outcomeOf(command: Command, status: number, output: string): Outcome {
  if (COULD_NOT_RUN.includes(status)) return unknown(output);
  // Without their addresses and milliseconds, equal failures can be told as one.
  if (status === TIMED_OUT || /^curl: \(28\)/.test(output)) return fail('timed out');
  if (/^(curl: \(7\)|nc: can't connect)/.test(output)) return fail('no connection');
  if (status !== 0) return fail(output.replace(/^curl: \(\d+\) | after \d+ ms/g, '') || `failed with status ${status}`);
  const objection = command.objection(output);
  return objection ? fail(objection) : PASS;
}
