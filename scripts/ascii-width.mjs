// Stands in for string-width in the bundle. yargs lays its help out on every run, and that package spends
// 60 ms on Unicode tables that help written in ASCII doesn't need.
export default function stringWidth(text) {
  return text.length;
}
