export const LIMITS = {
  fileBytes: 64 * 1024,
  nesting: 10,
  aliases: 50,
  controlPlanes: 7,
  workers: 50,
} as const;
