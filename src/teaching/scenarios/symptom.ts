import { fail, type Outcome, PASS, unknown } from '../../cluster/checks/check.js';
import { redact } from '../../util/redact.js';
import { lastLines } from '../../util/text.js';
import { retryUntil } from '../../util/wait.js';
import type { ScenarioRunner } from './runner.js';
import type { Scenario } from './scenario.js';
import { forPodNetwork } from './script.js';
import { expand, type Variables } from './variables.js';

/** One command from the post, and its output in the lab. */
export interface CommandOutput {
  node: string;
  command: string;
  output: string;
  /** The expected pattern, if the output does not match it. */
  lacks?: string;
}

const LIVE_VALUES: Variables = {
  NIC: 'echo "$NIC"',
  NAT_NIC: 'echo "$NAT_NIC"',
  TARGET_POD: 'probe_address "$TARGET"',
  PEER_POD: 'probe_address "$PEER"',
};

/** Runs the commands from the post in parallel, as the lab's user. */
export async function runPostCommands(runner: ScenarioRunner, scenario: Scenario): Promise<CommandOutput[]> {
  const commands = forPodNetwork(runner.lab.plan, scenario.commands);
  const variables = await liveVariables(runner, commands.map(({ run }) => run).join('\n'));
  return Promise.all(
    commands.map(async ({ on, run, shows }) => {
      const [node, command] = [runner.nodeAt(on), expand(run, variables)];
      const { stdout, stderr } = await runner.attempt(node, 'as_user "$COMMAND"', { COMMAND: command });
      const output = redact(stdout || stderr);
      const wanted = shows && expand(shows, variables);
      return {
        node: node.name,
        command,
        output,
        lacks: wanted && !new RegExp(wanted, 'm').test(output) ? wanted : undefined,
      };
    }),
  );
}

/** Tests the goal of the exercise, and waits up to `seconds` for it. A test that did not finish is unknown. */
export function testGoal(runner: ScenarioRunner, { goal }: Scenario, seconds = 0): Promise<Outcome> {
  const look = async (): Promise<Outcome> => {
    const { code, stdout, stderr } = await runner.attempt(runner.nodeAt(goal.on), goal.run);
    const said = lastLines(redact(`${stdout}\n${stderr}`).replace(/^command terminated with exit code.*/gm, ''), 1);
    if (code === 0) return PASS;
    return (code === undefined ? unknown : fail)(said[0] ?? 'no answer');
  };
  return retryUntil(look, ({ status }) => status === 'pass', {
    seconds: seconds * runner.lab.timeoutScale,
    everyMs: 500,
  });
}

/** Adds the variables that only a running lab has, if the text uses them. */
export async function liveVariables(runner: ScenarioRunner, text: string): Promise<Variables> {
  const used = Object.entries(LIVE_VALUES).filter(([name]) => new RegExp(`\\$\\{?${name}\\b`).test(text));
  const ask = async ([name, script]: [string, string]): Promise<string[]> => [
    name,
    (await runner.attempt(runner.nodeAt('cp1'), script)).stdout,
  ];
  return { ...runner.variables, ...Object.fromEntries(await Promise.all(used.map(ask))) };
}
