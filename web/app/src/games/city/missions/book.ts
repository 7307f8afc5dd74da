/** A line on the phone. */
export interface Line {
  from: string;
  text: string;
  replies: string[];
}

export interface Objective {
  text: string;
  optional: boolean;
  /** The name of the only team that has it. */
  team: string | null;
}

/** The words of one of the game file's missions. */
export interface Mission {
  id: string;
  name: string;
  summary: string;
  reward: number;
  /** Zero if it does not count them. */
  lives: number;
  teams: string[];
  /** A list for each stage. */
  objectives: Objective[][];
  lines: Line[];
}

const UNKNOWN: Mission = {
  id: "",
  name: "Mission",
  summary: "",
  reward: 0,
  lives: 0,
  teams: [],
  objectives: [],
  lines: [],
};

/** A room's missions, by the numbers that entities have for them. */
export class Book {
  private readonly missions: Mission[];

  /** `scene` is the room's description. A replay has none. */
  constructor(scene?: unknown) {
    const { missions = [] }: { missions?: Mission[] } = Object(scene);
    this.missions = missions;
  }

  /** Counted from one. */
  mission(number: number): Mission {
    return this.missions[number - 1] ?? UNKNOWN;
  }

  nameOf(id: string): string | undefined {
    return this.missions.find((it) => it.id === id)?.name;
  }

  /** The numbers of those whose bits are set, in words of 32. */
  offered(bits: readonly number[]): number[] {
    const isSet = (index: number) => ((bits[index >> 5] ?? 0) >>> (index & 31)) & 1;
    return this.missions.flatMap((_, index) => (isSet(index) ? [index + 1] : []));
  }
}
