import type { Consent } from '../../util/consent.js';
import { badInput } from '../../util/errors.js';

/** For a caller that cannot ask. It fails, and names the command that can ask. */
export function refusing(command: string): Consent {
  return async (loss) => {
    throw badInput(loss, `To agree, run \`${command}\`.`);
  };
}
