// yargs lays out the help of every command that it runs, shown or not. string-width would then spend a third of a
// short command on tables of emoji, so this esbuild plugin loads it only for text that is not plain ASCII.
const NAME = 'lazy-string-width';

export const lazyStringWidth = {
  name: NAME,
  setup(build) {
    build.onResolve({ filter: /^string-width$/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData === NAME) return undefined;
      const real = await build.resolve(path, { kind, resolveDir, pluginData: NAME });
      return { path: real.path, namespace: NAME };
    });
    build.onLoad({ filter: /./, namespace: NAME }, ({ path }) => ({
      resolveDir: '.',
      contents: `export default (text, options) =>
        typeof text === 'string' && /^[ -~]*$/.test(text) ? text.length : require(${JSON.stringify(path)}).default(text, options);`,
    }));
  },
};
