/**
 * Asks before something of the user's is lost. It returns if the user agrees, and throws if not. `loss` is a full
 * sentence, such as "This deletes w2 and its disk." Call it before the first change, and outside a progress step.
 */
export type Consent = (loss: string) => Promise<void>;

/** For work that loses nothing of the user's, or that the user has already agreed to. */
export const agreed: Consent = async () => {};
