import { figure, printRow } from '../support/report.mjs';

export const COLUMNS = ['Work', 'Shimwright', 'Peer', 'Ratio', 'Target', 'Met', 'Floor'];

/** One row of the report. The target is a ratio to the peer: `atMost` for a cost, `atLeast` for a rate. */
export function compare(work, unit, { ours, peer, floor }, { atMost, atLeast }) {
  const ratio = ours / peer;
  const isMet = atMost === undefined ? ratio >= atLeast : ratio <= atMost;
  const target = atMost === undefined ? `≥ ${atLeast}` : `≤ ${atMost}`;
  const floorCell = floor === undefined ? '' : `${figure(floor, unit)} (${figure(floor / peer)})`;
  printRow([
    work,
    figure(ours, unit),
    figure(peer, unit),
    figure(ratio),
    target,
    isMet ? 'yes' : 'no',
    floorCell,
  ]);
}

/** A row whose target is a figure and not a ratio. */
export function limit(work, unit, ours, under) {
  printRow([work, figure(ours, unit), '', '', `< ${figure(under, unit)}`, ours < under ? 'yes' : 'no', '']);
}
