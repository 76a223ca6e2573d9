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

export interface CheckContext {
  lab: Lab;
  connections: Connections;
  /** How long one request may take. */
  seconds: number;
}

const [MIN_PARALLEL, MAX_PARALLEL] = [2, 36];
// All nodes share the host's CPUs, so too many parallel commands would time out.
const HOST_PARALLEL = 30 * availableParallelism();
const limitKubectl = pLimit(3 * availableParallelism());
const TIMED_OUT = 124;
// A shell's exit statuses when it cannot start a program. They do not show a network problem.
export const COULD_NOT_RUN = [126, 127];

/** Commands on a node run in one batch over SSH, which works even if `kubectl exec` is broken. */
export async function runCommands(node: NodeView, commands: Command[], context: CheckContext): Promise<Outcome[]> {
  const onNode = commands.filter(({ where }) => where !== 'kubectl');
  const batch = runOnNode(node, onNode, context);
  const run = async (command: Command): Promise<Outcome> =>
    command.where === 'kubectl'
      ? limitKubectl(() => runKubectl(command, context))
      : ((await batch)[onNode.indexOf(command)] as Outcome);
  return Promise.all(commands.map((command) => run(command).catch((error: unknown) => unknown(messageOf(error)))));
}

async function runOnNode(node: NodeView, commands: Command[], context: CheckContext): Promise<Outcome[]> {
  const { lab, connections, seconds } = context;
  if (commands.length === 0) return [];
  const remote = await connections.to(node.name);
  const share = Math.min(MAX_PARALLEL, HOST_PARALLEL / lab.plan.nodes.length);
  const parallel = Math.max(MIN_PARALLEL, Math.floor(share / lab.timeoutScale));
  // Allow time to start, so that a command reaches its own timeout first and prints its own message.
  const startSeconds = Math.max(0.4, lab.timeoutScale - 0.6);
  const input = renderTemplate('checks/tests.sh', {
    commands: commands.map((command) => ({
      ...command,
      seconds: (seconds + (command.extraSeconds ?? 0) + startSeconds).toFixed(1),
    })),
    parallel,
    slotSeconds: (seconds / 2).toFixed(1),
    container: node.probe?.container ?? '',
  });
  const extraSeconds = Math.max(...commands.map((command) => command.extraSeconds ?? 0));
  const { stdout, stderr } = await remote.attempt('bash', {
    input,
    seconds: 12 + extraSeconds / lab.timeoutScale + 3 * Math.ceil(commands.length / parallel),
  });
  const lines = [...stdout.matchAll(/^(\d+) (\d+) ?(.*)$/gm)];
  return commands.map((command, index) => {
    const [, , status, output = ''] = lines.find(([, number]) => Number(number) === index) ?? [];
    if (status === undefined) return unknown(lastLines(stderr, 1)[0] ?? 'the node returned no result');
    return outcomeOf(command, Number(status), output);
  });
}

async function runKubectl(command: Command, { lab, seconds }: CheckContext): Promise<Outcome> {
  const { program, env } = kubectlFor(lab);
  // kubectl exits so soon that garbage collection would be a third of its work.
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
  // Remove addresses and times, so that equal failures are shown once.
  if (status === TIMED_OUT || /^curl: \(28\)/.test(output)) return fail('timed out');
  if (/^(curl: \(7\)|nc: can't connect)/.test(output)) return fail('cannot connect');
  if (status !== 0) return fail(output.replace(/^curl: \(\d+\) | after \d+ ms/g, '') || `failed with status ${status}`);
  const error = command.validate(output);
  return error ? fail(error) : PASS;
}
