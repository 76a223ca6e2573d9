import('../dist/app/lab.js').then(({ main }) => main(process.argv.slice(2)));
