import { shellQuote } from '../../../util/text.js';
import { KUBELET_CONFIG } from '../../facts/view/kubelet.js';
import type { Step } from '../finding.js';
import { AFFECTED_NODE, restartCoreDns, step, WITH_KUBECTL } from '../steps.js';

export function fix({ node = AFFECTED_NODE, admin = WITH_KUBECTL, file = '', working = '' } = {}): Step[] {
  if (working)
    return [
      step(node, 'Keep only the name server that answers.', `echo 'nameserver ${working}' >${shellQuote(file)}`),
      restartCoreDns(admin),
    ];
  const to =
    'To stop the warning, keep at most three name servers. Find the file that pods get. Then shorten the list where it is set: in netplan, NetworkManager or the file itself.';
  return [step(node, to, `grep resolvConf ${KUBELET_CONFIG}`)];
}
