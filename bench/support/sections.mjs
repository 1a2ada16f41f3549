/** The sections named on the command line, or all of them. A mistyped name ends the run, or it would pass. */
export function chosenSections(known, named = process.argv.slice(2)) {
  const unknown = named.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    console.error(`There is no section "${unknown}". Choose from ${known.join(', ')}.`);
    process.exit(2);
  }
  return named.length > 0 ? named : known;
}
