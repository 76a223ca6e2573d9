import { Api } from '../../cluster/checks/api.js';
import type { CheckResult } from '../../cluster/checks/check.js';
import { checkOnce } from '../../cluster/checks/index.js';
import { whyNoInternet } from '../../cluster/checks/internet.js';
import type { Connections } from '../../cluster/lab/connections.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { SCRIPT_FROM_INPUT } from '../../machines/remote/script.js';
import { stepFailed } from '../../util/errors.js';
import { collectFacts } from '../facts/collect.js';
import type { Facts } from '../facts/facts.js';
import type { Shell } from '../facts/subject.js';

// A broken node is often also busy, and without its facts no cause can be named.
const SCRIPT_SECONDS = 20;

/** Pass `checks` if they are already running, so that they do not run twice. */
export async function collectLabFacts(
  lab: Lab,
  connections: Connections,
  checks?: Promise<CheckResult[]>,
): Promise<Facts> {
  const shellOn =
    (node: string): Shell =>
    async (input) => {
      const remote = await connections.to(node);
      const { code, stdout } = await remote.attempt(SCRIPT_FROM_INPUT, {
        input,
        secretOutput: true,
        seconds: SCRIPT_SECONDS,
      });
      if (code !== 0) throw stepFailed(`${node} accepts SSH connections, but did not finish a command as root.`);
      return stdout;
    };
  const { resolvers, nat } = lab.plan.network;
  const api = await Api.open(lab);
  try {
    return await collectFacts({
      list: api && ((path) => api.list(path)),
      shells: new Map(lab.plan.nodes.map(({ name }) => [name, shellOn(name)])),
      isOff: (node) => connections.isOff(node),
      sendsProbes: true,
      silentResolvers: (await whyNoInternet(lab)) ? [...resolvers, nat.resolver] : [],
      check: async () => checks ?? (api ? checkOnce(api, lab, connections) : []),
      scaled: (seconds) => lab.scaled(seconds),
    });
  } finally {
    await api?.close();
  }
}
