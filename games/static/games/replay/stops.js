// The places where the viewer can stop: for each, a move in every game and the wait before it.

const EVEN_MS = 600;
const SHORTEST_MS = 140;
const LONGEST_MS = 3000;

export function stopsOf(games, { realPace, hideUndone }) {
  // The last action always shows, so that the replay ends on the true score.
  const lines = games.map(({ moments }) =>
    moments.filter((moment) => !(hideUndone && moment.undone) || moment === moments.at(-1)),
  );
  return realPace ? byClock(lines) : inStep(lines);
}

function inStep(lines) {
  const length = Math.max(...lines.map((line) => line.length));
  return Array.from({ length }, (_, step) => ({
    at: lines.map((line) => (line[step] ?? line.at(-1)).number),
    wait: EVEN_MS,
  }));
}

function byClock(lines) {
  const events = lines
    .flatMap((line, side) => line.slice(1).map(({ number, ms }) => ({ number, ms, side })))
    .sort((a, b) => a.ms - b.ms || a.number - b.number);
  const stops = [{ at: lines.map(() => 0), ms: 0, wait: 0 }];
  for (const { number, ms, side } of events) {
    const before = stops.at(-1);
    const wait = Math.min(Math.max(ms - before.ms, SHORTEST_MS), LONGEST_MS);
    stops.push({ at: before.at.with(side, number), ms, wait });
  }
  return stops;
}
