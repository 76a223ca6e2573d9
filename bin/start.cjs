import('../dist/bin/lab.js').then(({ main }) => main(process.argv.slice(2)));
