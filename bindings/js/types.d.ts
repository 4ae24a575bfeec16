/** Moves, a link or a drawn board; a list of columns, counted from 0; a board's numbers; or an object with one of those. */
export type Position = string | ArrayLike<number> | readonly Position[] | object;

export interface Options {
  /** Columns, then rows, each from 4 to 10. The default is "7x6". */
  size?: string;
  /** The default is 64. */
  tableMb?: number;
  /** The form that positions are in. The default is the one that fits. */
  form?: string;
  /** The digit of the leftmost column. The default is 1 in one word of digits, and 0 in a list. */
  base?: 0 | 1;
}

export interface Limits {
  /** In seconds. When it is up, the call throws. */
  timeLimit?: number;
}

export interface ReviewedMove {
  column: number;
  move: string;
  comment: string;
  /** Null where it is not proved. */
  score: number | null;
  verdict: "best" | "good" | "oversight" | "mistake" | "blunder" | null;
  best_score?: number;
  best_moves?: string[];
  line?: string[];
  difficulty?: number | null;
  cause?: { kind: string; cells: string[] } | null;
  estimate?: { percent: number | null; best_move: string; doubtful: boolean };
}

export interface Opponent {
  /** Its column, or null if the game is over. */
  act(position: Position, limits?: Limits): number | null;
}

/** Its calls block until they have an answer, so a page should make slow ones in a worker. */
export interface Solver {
  /** Loads the 7x6 opening book, from the package unless its bytes or another URL are given. */
  loadBook(source?: URL | string | Uint8Array): Promise<void>;
  /** The score for the side to move: 0 for a draw, and higher the sooner the win. */
  solve(position: Position, limits?: Limits): number;
  /** The score after each move, or null where it is illegal. */
  analyze(position: Position, limits?: Limits): (number | null)[];
  /** On a large board, the time limit is for proofs, and the earlier moves get estimates. */
  review(game: Position, limits?: Limits): ReviewedMove[];
  /** A rung's number, "easy", "medium", "hard", "perfect", "master" or "random". */
  opponent(level: number | string, options?: { seed?: number }): Opponent;
  /** Gives its table back. */
  free(): void;
}

export function createSolver(options?: Options): Promise<Solver>;
