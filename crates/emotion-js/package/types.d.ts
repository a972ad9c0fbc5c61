// Whatever is refused throws an Error that names the cause, and leaves the object as it was.

/** The faces that agents and minds give. `Crowd.faces` gives indices into this list. */
export const EXPRESSIONS: readonly ["neutral", "joy", "hope", "fear", "distress", "relief"];
export type Expression = (typeof EXPRESSIONS)[number];

/** Every face that can be drawn. */
export const FACES: readonly [...typeof EXPRESSIONS, "anger", "surprise", "disgust", "contempt", "shame", "pride"];
export type Face = (typeof FACES)[number];

/** The intensities of ACORE's four emotions. */
export interface Emotions { joy: number; hope: number; distress: number; fear: number }

/** What a change to one resource meant: weight × change, and how certain it was. */
export interface Appraisal { desirability: number; certainty: number }

/** Plain data, safe to pass through JSON. Keep it whole. */
export type Saved = Record<string, unknown>;

declare class InWasm {
  /** Gives back its memory now, without waiting for garbage collection. It can't be used afterwards. */
  free(): void;
}

/** A character who weighs resources, takes the action that promises most, and feels what that promises or costs. */
export class Agent extends InWasm {
  /** @param weights How much each resource matters, from 0 to 1. */
  constructor(weights: ArrayLike<number>);
  static restore(saved: Saved): Agent;
  save(): Saved;
  readonly weights: number[];
  setWeights(weights: ArrayLike<number>): void;
  readonly emotions: Emotions;
  /** The strongest emotion, or neutral below 0.02. */
  readonly face: Expression;
  /** The sum of weight × change. */
  value(changes: ArrayLike<number>): number;
  /** The index of the most valuable action, each given as its changes. A tie goes to the first. */
  choose(actions: readonly ArrayLike<number>[]): number;
  /** Feels a change to each resource. Certainty 1, the default, gives joy and distress; less gives hope and fear. */
  appraise(changes: ArrayLike<number>, certainty?: number | ArrayLike<number>): Appraisal[];
  /** Keeps this share of every emotion: 0.5 by default. */
  decay(keep?: number): void;
}

/** Something that an agent may do, or that may happen to it. */
export interface Action {
  /** One for each resource. */
  changes: ArrayLike<number>;
  /** From 0 to 1, the default. */
  certainty?: number;
}

/** Many agents, stepped in one call. A reader fills `out` if it is given, and so allocates nothing. */
export class Crowd extends InWasm {
  /** Every weight is 0 until it is set. */
  constructor(options: { agents: number; actions: readonly Action[] });
  readonly agents: number;
  setActions(actions: readonly Action[]): void;
  /** How much one resource matters to each agent, from 0 to 1. A Float32Array is the quickest. */
  setWeights(resource: number, weights: ArrayLike<number>): void;
  /** The share of every change to one resource that applies to each agent, from 0 to 1. It starts at 1. */
  setStakes(resource: number, stakes: ArrayLike<number>): void;
  /** Everyone keeps this share of their emotions (0.5 by default), chooses an action, and appraises it. */
  step(keep?: number): void;
  /** A step without a choice: agent `i` appraises `outcomes[which[i]]`. */
  appraise(outcomes: readonly Action[], which: ArrayLike<number>, keep?: number): void;
  /** The index of each agent's action in the last step. */
  choices(out?: Uint32Array): Uint32Array;
  intensities(emotion: keyof Emotions, out?: Float32Array): Float32Array;
  /** Each agent's face, as an index into `EXPRESSIONS`. */
  faces(out?: Uint8Array): Uint8Array;
}

/** What a node is believed to be, given one state of each parent. */
export interface Row {
  given?: string[];
  probabilities: number[];
  /** How many observations the row is worth: 1 by default. 0 freezes it. */
  experience?: number;
  /** The share of its experience that it keeps at each observation: 0.7 by default. */
  fading?: number;
}

/** A variable of a network, with a row for each combination of its parents' states. */
export interface Node { name: string; states: string[]; parents?: string[]; rows: Row[] }

/** A state for each of some nodes. */
export type States = Record<string, string>;

/** A discrete Bayesian network, with exact inference and online learning. */
export class Network extends InWasm {
  constructor(nodes: readonly Node[]);
  /** Reads BIF as pgmpy, pyAgrum and bnlearn write it. */
  static fromBif(text: string): Network;
  toBif(): string;
  /** The nodes, with all that they have learnt. They make the same network again. */
  readonly nodes: Node[];
  /** The chance of each state of `target`. */
  posterior(target: string, given?: States): Record<string, number>;
  learn(observed: States): void;
}

export type Model = "anticipatory" | "attentive" | "reactive";

/** A state of a node. */
export interface Outcome { node: string; state: string }

/** A mood from −1 to 1, and a magnitude from 0 to 1. */
export interface Response { mood: number; magnitude: number }

/** Which states of the network stand for what happens in the game. */
export interface Kinds {
  stronger_bias?: number;
  damage_bands?: number[];
  chest?: Outcome;
  /** For each kind of enemy, an outcome for each band of damage. */
  enemies?: Record<string, Outcome[]>;
}

/** A mind before anything has happened. A setting that is left out takes its default. */
export interface MindFile {
  $schema?: string;
  version: 1;
  model: Model;
  hold_seconds?: number;
  face?: Partial<Response>;
  anticipation?: Kinds & { focus_margin?: number };
  attention?: Kinds & {
    focus_share?: number;
    carry_over?: number;
    wounded_below?: number;
    armed?: Outcome | null;
    wounded?: Outcome | null;
  };
  personality?: { memories?: States[]; learning_speed?: number; bias?: number };
  reactions?: Partial<Record<"good_item" | "trap" | "hit" | "defeat" | "killed", Response>> & { joy?: boolean };
  network?: Node[];
}

/** A model's mind file with every default written out, to edit. */
export function mindFile(model: Model): MindFile;

/** A chest or an enemy in sight. `kind` is "chest" or a kind of enemy that the mind file lists. */
export interface Sighting { id: number; kind: string; distance: number; health?: number; stronger?: boolean }

/** An event of the game. `health` is the hero's after it; it and `damage` are shares of full health. */
export type Stimulus = { health: number } & (
  | { event: "see"; visible: readonly Sighting[] }
  | { event: "open_chest"; id: number; good: boolean }
  | { event: "hit"; id: number; kind: string; damage: number }
  | { event: "attack" | "defeat" | "killed"; id: number; kind: string }
  | { event: "arm"; armed: boolean }
);

/** An emotion, with the id of what caused it. */
export interface Feeling extends Response { source: number; face: Expression }

/** The chance of a good item in a chest, and of each band of damage from each kind of enemy. */
export interface Beliefs { chest: number; enemies: Record<string, number[]> }

/** The mood is the mean of the terms' outlooks, weighted by their confidences. */
export interface Explanation {
  focus: { id: number; kind: string } | null;
  health: number;
  mood: number;
  terms: {
    kind: string;
    confidence: number;
    positive: boolean;
    outlook: number;
    damage: {
      expected: number;
      fight: { id: number; progress: number; taken: number; total: number; bias: number } | null;
      to_come: number;
    } | null;
  }[];
}

/** A hero who opens chests and fights. A reactive one has no beliefs, explanation or nodes. */
export class Mind extends InWasm {
  constructor(mind: Model | MindFile);
  static restore(saved: Saved): Mind;
  save(): Saved;
  /** "see" gives the passive emotion, and other events may give an active one. */
  perceive(stimulus: Stimulus): Feeling | null;
  /** Call it when enemies heal, other than by killing the hero. */
  forgetFights(): void;
  beliefs(): Beliefs | null;
  explain(): Explanation | null;
  /** His network, with all that it has learnt. */
  readonly nodes: Node[] | null;
}

/** Keeps an active emotion on the face for the mind's `hold_seconds`. */
export class Hold extends InWasm {
  constructor(mind: Model | MindFile, ticksPerSecond: number);
  /** Starts to hold an emotion. Null changes nothing. */
  start(active: Feeling | null): void;
  /** Spends a tick, and gives what shows: the held emotion, or else `passive`. */
  tick(passive: Feeling | null): Feeling | null;
}

/** The 22 emotions of Ortony, Clore and Collins (1988). */
export type SocialEmotion = Exclude<Emotion, "neutral" | "surprise" | "disgust" | "contempt">;

/** The social model's numbers, which were fitted to no data. Each is from 0 to 1 unless it says otherwise. */
export interface SocialSettings {
  /** The weight × change that is felt at half strength: 0.08, from 0.001 to 1000. */
  half_strength_at?: number;
  /** The seconds in which an emotion halves: 4. */
  half_life_seconds?: number;
  /** The same for hope and fear: 12. */
  prospect_half_life_seconds?: number;
  /** The same for the mood: 60. */
  mood_half_life_seconds?: number;
  /** How far a full emotion draws the mood toward itself: 0.08. */
  mood_rate?: number;
  /** How far full gratitude or anger moves liking: 0.25. */
  liking_rate?: number;
  /** The liking or dislike from which a meeting brings love or hate: 0.7. */
  strong_liking?: number;
  /** How much of an act's praise or blame is felt by someone whom it doesn't touch: 0.35. */
  bystander_share?: number;
  /** How far a character assumes that a stranger values what they do themselves: 0.5. */
  projection?: number;
  /** The share of a belief's experience that is kept at each observation: 0.9, from 0.01. */
  fading?: number;
  /** How much is learnt of how someone will treat oneself, from how they treat others: 0.3. */
  carry_over?: number;
  /** The chance of help or harm from which someone's next move is hoped for or feared: 0.75. */
  expects_from?: number;
  /** How much of an emotion shows on the face while another leads: 0.25. */
  background_share?: number;
}

/** Something that happened. Characters are the numbers that `Society.add` gave. Those whom it names see it. */
export interface SocialEvent {
  /** A certainty below 1, the default, makes an effect a prospect. */
  effects?: readonly { who: number; resource: string; change: number; certainty?: number }[];
  /** Who caused it, unless chance did. */
  by?: number | null;
  /** Whom it was done to. */
  to?: number | null;
  /** The earlier event whose prospects it decides. Its effects are what really came of them. */
  settles?: number | null;
  /** How praiseworthy the act is, from −1 to 1. Without it, each witness judges it by what it does to others. */
  praise?: number | null;
  /** Who else sees it. */
  witnesses?: ArrayLike<number>;
}

/** An emotion, with its object and its cause. */
export interface SocialFeeling {
  emotion: SocialEmotion;
  intensity: number;
  toward: number | null;
  event: number;
  resource: string | null;
  /** If it rests on a belief about the other, the chance that is given to that. */
  belief: number | null;
  /** All that in a sentence. */
  why: string;
}

/** Characters who care about each other, and learn what others value and how they act. */
export class Society extends InWasm {
  constructor(settings?: SocialSettings);
  /** A world of more than about 10,000 characters must be given as the JSON text of what was saved. */
  static restore(saved: Saved | string): Society;
  save(): Saved;
  /** Adds someone, with how much each resource matters to them, from 0 to 1. Gives their number. */
  add(name: string, weights?: Record<string, number>): number;
  /** Changes those weights that it names. */
  setWeights(who: number, weights: Record<string, number>): void;
  /** From −1 to 1. It is 0 for a stranger, and gratitude and anger change it. */
  liking(who: number, other: number): number;
  setLiking(who: number, other: number, liking: number): void;
  /** Everyone who sees it appraises it, and learns from it. Gives its number, by which a later event can settle it. */
  tell(event: SocialEvent): number;
  /** Lets time pass for everyone. It costs the same however many they are. */
  advance(seconds: number): void;
  /** The face of someone's strongest emotion. */
  face(who: number): Face;
  /** What their face shows, for `portrait` or `blendShapes`. */
  affect(who: number): Affect;
  /** The strongest first. */
  feelings(who: number): SocialFeeling[];
  /** Each from −1 to 1. */
  mood(who: number): { pleasure: number; arousal: number; dominance: number };
  /** What `who` believes of `other`, as the nodes of a `Network`: `conduct` given `target`, and `minds RESOURCE`. */
  theory(who: number, other: number): Node[];
}

/** Who is drawn. Colours are written "#rrggbb". */
export interface Look {
  /** Age in years. Lines appear from 35 and deepen until 75. */
  age?: number;
  /** The colour of the skin. */
  skin?: string;
  /** The hairstyle or head covering. */
  hair?: "bald" | "receding" | "buzz" | "parted" | "quiff" | "tousled" | "pixie" | "curls" | "afro" | "bob" |
    "long" | "waves" | "bun" | "ponytail" | "braids" | "locs" | "headscarf" | "turban";
  /** The colour of hair, beard and brows. Brows are darkened where they would not stand out from the skin. */
  hair_colour?: string;
  /** The colour of the irises. */
  eye_colour?: string;
  /** Facial hair. */
  beard?: "none" | "stubble" | "moustache" | "goatee" | "full";
  /** Spectacles. */
  glasses?: "none" | "round" | "square";
  /** What is worn on the shoulders. */
  outfit?: "tee" | "shirt" | "jacket" | "rollneck" | "hoodie" | "cloak";
  /** The main colour of the outfit. */
  outfit_colour?: string;
  /** The colour of a head covering, a hair band, and the outfit's second layer. */
  accent_colour?: string;
  /** From a narrow face to a broad one. */
  face_width?: number;
  /** From a short face to a long one. */
  face_length?: number;
  /** From a pointed chin and slender neck to a square jaw and thick neck. */
  jaw?: number;
  /** From narrow eyes to round ones. */
  eye_size?: number;
  /** From no crease in the upper lid to a deep one. */
  eye_crease?: number;
  /** From fine brows to heavy ones. */
  brows?: number;
  /** From a narrow nose to a broad one. */
  nose_width?: number;
  /** From a short nose to a long one. */
  nose_length?: number;
  /** From thin lips to full ones. */
  lips?: number;
  /** The colour of lipstick, if any. */
  lipstick?: string;
  /** Whether the lashes are long. */
  lashes?: boolean;
  /** Whether the cheeks are freckled. */
  freckles?: boolean;
  /** Whether earrings are worn. */
  earrings?: boolean;
}

/** A face, or another of the 22 emotions of Ortony, Clore and Collins (1988), which is shown as the nearest face. */
export type Emotion = Face | "satisfaction" | "fears_confirmed" | "disappointment" | "happy_for" | "pity" | "resentment" |
  "gloating" | "admiration" | "reproach" | "gratification" | "remorse" | "gratitude" | "love" | "hate";

/** What a model says that a character feels. Whatever is given is shown together. */
export interface Affect {
  /** Intensities from 0 to 1. */
  emotions?: Partial<Record<Emotion, number>>;
  /** From −1, unpleasant, to 1, pleasant. */
  valence?: number;
  /** From −1, calm, to 1, excited. */
  arousal?: number;
  /** Strengths from 0 to 1, such as `{ AU12: 0.8 }`. */
  action_units?: Partial<Record<`AU${1 | 2 | 4 | 5 | 6 | 7 | 9 | 10 | 12 | 14 | 15 | 17 | 18 | 19 | 20 | 23 | 24 | 25 | 26 | 43}`, number>>;
  /** Not drawn. */
  toward?: string | null;
  /** Not drawn. */
  why?: string | null;
}

/** A face, a mind's feeling, an affect, or a blend of faces with intensities from 0 to 1. Null is neutral. */
export type Shown = Face | Response | Affect | Partial<Record<Face, number>> | null;

/** A square SVG. By default it shows the hero. */
export function portrait(emotion: Shown, look?: Look): string;

/** The 52 blend shapes of ARKit. Left and right are the character's own. */
export type BlendShape =
  | "browInnerUp" | "cheekPuff" | "jawForward" | "jawOpen" | "tongueOut"
  | `mouth${"Close" | "Funnel" | "Pucker" | "RollLower" | "RollUpper" | "ShrugLower" | "ShrugUpper"}`
  | `${
      | "browDown" | "browOuterUp" | "cheekSquint" | "jaw" | "noseSneer"
      | `eye${"Blink" | "LookDown" | "LookIn" | "LookOut" | "LookUp" | "Squint" | "Wide"}`
      | `mouth${"" | "Dimple" | "Frown" | "LowerDown" | "Press" | "Smile" | "Stretch" | "UpperUp"}`
    }${"Left" | "Right"}`;

/**
 * Every shape's weight, from 0 to 1, for a 3D character.
 * @param seconds How long the emotion has shown. With it the face moves: joy chuckles, and relief sighs and settles.
 */
export function blendShapes(emotion: Shown, seconds?: number): Record<BlendShape, number>;

/** What blend shapes leave out. Hope, shame and pride depend on it. */
export interface Posture {
  /** The head's lean, from −1 (to the character's right) to 1, which is drawn as 9°. */
  tilt: number;
  /** From −1 (chin up) to 1 (bowed). */
  nod: number;
  /** From −1 (dropped) to 1 (hunched). */
  shoulders: number;
  /** From −1 (shrinking) to 1 (chest out and head high). */
  bearing: number;
  /** From 0 to 1. */
  blush: number;
}

/** The posture that goes with `blendShapes` of the same arguments. */
export function posture(emotion: Shown, seconds?: number): Posture;

/** One person in a line, just after one beat. */
export interface Standing {
  id: number;
  action: "wait" | "pass" | "protest" | "buy";
  outcome?: "won" | "lost";
  health: number;
  reputation: number;
  appraisals?: Appraisal[];
  emotions: Emotions;
  face: Expression;
  shown: Expression;
}

export interface Beat { beat: "intend" | "respond" | "resolve" | "serve"; line: Standing[] }

/** Runs events through a fresh mind, and gives what it feels at each. */
export function trace(script: { model: Model; version?: 1; mind?: MindFile; events: readonly Stimulus[] }): (Feeling | null)[];
/** Plays a purchase line from its people's weights and the draws that decide its passes. */
export function trace(script: { model: "line"; weights: number[][]; draws?: number[]; table?: Record<string, number> }): Beat[];

export {};
