import path from 'node:path';

/** npm runs a script in the package's folder, but the user's paths start from their own. */
export function userPath(given) {
  return path.resolve(process.env.INIT_CWD ?? '.', given);
}

export function pathArguments(script, ...names) {
  const given = process.argv.slice(2);
  if (given.length !== names.length) {
    console.error(`usage: npm run ${script} -- ${names.join(' ')}`);
    process.exit(2);
  }
  return given.map(userPath);
}
