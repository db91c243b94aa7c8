// Places a map's products. They stand on a grid, so that their names never overlap, and linked ones are moved close.

const ROUNDS = 20;

function cells(count, most) {
  const columns = Math.min(most, Math.ceil(Math.sqrt(count)));
  const rows = Math.ceil(count / columns);
  // The grid is bowed, so that a link seldom runs through a third product.
  const bow = (place, of) => (of > 2 ? Math.sin((Math.PI * place) / (of - 1)) : 0);
  const spots = Array.from({ length: columns * rows }, (_, place) => {
    const [column, row] = [place % columns, Math.floor(place / columns)];
    const outward = (at, of) => (of > 1 ? (2 * at) / (of - 1) - 1 : 0) || 0.6;
    return {
      x: column + 0.2 * bow(row, rows) * outward(column, columns),
      y: row + 0.3 * bow(column, columns) * outward(row, rows),
    };
  });
  return { spots, columns };
}

// Each link is [one, other, weight], where the products are numbered from 0.
export function place(count, links, mostColumns) {
  const { spots, columns } = cells(count, mostColumns);
  const length = () =>
    links.reduce(
      (sum, [a, b, weight]) => sum + weight * ((spots[a].x - spots[b].x) ** 2 + (spots[a].y - spots[b].y) ** 2),
      0,
    );
  const swap = (a, b) => {
    [spots[a], spots[b]] = [spots[b], spots[a]];
  };
  let best = length();
  for (let round = 0, before = Infinity; round < ROUNDS && best < before; round++) {
    before = best;
    for (let a = 0; a < count; a++) {
      for (let b = a + 1; b < spots.length; b++) {
        swap(a, b);
        const now = length();
        if (now < best - 1e-9) best = now;
        else swap(a, b);
      }
    }
  }
  return { spots: spots.slice(0, count), columns };
}
