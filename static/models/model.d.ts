// Types for an emotion model's script. In JavaScript, put this above the default export:
//   /** @type {import("./model").Script} */

/** A script's default export. It is called once for each playing of a scene. */
export type Script<Settings = Record<string, any>> = (start: Start<Settings>) => Model;

export interface Start<Settings = Record<string, any>> {
  /** Everyone in the scene. */
  characters: Character[];
  /** The condition's `settings`, or `{}`. */
  settings: Settings;
  /** A number from 0 up to 1. The same scene always gets the same numbers. */
  random(): number;
}

export interface Model {
  /** Is told every event, in order. */
  perceive?(event: SceneEvent): void;
  /** Is asked after each event, and five times a second, about everyone whose face is shown. */
  feel(id: string, seconds: number): Affect;
}

export interface Character {
  /** What events call them, such as "p1", "hero" or "rat-3012". */
  id: string;
  name: string;
  /** How much each resource matters to them, from 0 to 1. */
  weights: Record<string, number>;
  /** How they feel about others, from -1 to 1, by id. */
  likes: Record<string, number>;
  /** Whether their face is shown. */
  shown: boolean;
}

export type LineKind = "pass_attempt" | "protest" | "give_way" | "got_past" | "lost_place" | "blocked" | "kept_place" | "purchase";
export type DungeonKind = "chest_seen" | "gift" | "trap" | "enemy_seen" | "strong_enemy_seen" | "hit" | "victory" | "death";
export type StoryKind = "prospect" | "settlement" | "gain" | "loss" | "gain_and_loss" | "speech" | "narration";

export interface SceneEvent {
  /** From 1, in order. */
  id: number;
  /** Since the scene began. Pauses don't count. */
  seconds: number;
  kind: LineKind | DungeonKind | StoryKind | (string & {});
  /** Who caused it, or null for chance. */
  by: string | null;
  /** Whom it was done to. */
  to: string | null;
  /** The id of the earlier event whose prospects it decides. Its effects are what really came of them. */
  settles: number | null;
  effects: Effect[];
  /** What only this scene knows. */
  detail: Record<string, any>;
}

export interface Effect {
  who: string;
  /** Such as "health". */
  resource: string;
  /** Positive for a gain. */
  change: number;
  /** 1 once it has happened. Below that, it is a prospect. */
  certainty: number;
}

/** The emotions that have a face of their own. */
export type Face = "neutral" | "joy" | "hope" | "fear" | "distress" | "relief" | "anger" | "surprise" | "disgust" | "contempt" | "shame" | "pride";

/** Those, and the ones that borrow a face. A study's `emotions` can add more. */
export type Emotion =
  | Face
  | "satisfaction" | "fears_confirmed" | "disappointment" | "happy_for" | "pity" | "resentment" | "gloating"
  | "admiration" | "reproach" | "gratification" | "remorse" | "gratitude" | "love" | "hate";

/** What a character feels. `{}` is neutral. */
export interface Affect {
  /** Intensities from 0 to 1. */
  emotions?: Partial<Record<Emotion, number>> | Record<string, number>;
  /** Whom it is felt toward. */
  toward?: string | null;
  /** The reason, in up to 200 characters. Participants don't see it. */
  why?: string | null;
  /** From -1, unpleasant, to 1, pleasant. */
  valence?: number;
  /** From -1, calm, to 1, excited. */
  arousal?: number;
  /** Strengths from 0 to 1, such as `{ AU12: 0.8 }`. */
  action_units?: Record<`AU${number}`, number>;
}
