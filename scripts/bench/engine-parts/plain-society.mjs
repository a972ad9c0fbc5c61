// The social model's outcomes and acts as a game would write them in JavaScript: an object for each character, and a
// Map for their relations. It checks no input, and leaves out prospects, meetings and explanations.

const PULLS = new Map(Object.entries({
  joy: [0.8, 0.4, 0.3],
  distress: [-0.8, -0.3, -0.5],
  hope: [0.4, 0.3, -0.1],
  fear: [-0.6, 0.7, -0.6],
  happy_for: [0.6, 0.2, 0.1],
  pity: [-0.4, -0.2, -0.2],
  resentment: [-0.5, 0.2, -0.2],
  gloating: [0.5, 0.2, 0.5],
  pride: [0.6, 0.3, 0.7],
  shame: [-0.5, 0.1, -0.7],
  admiration: [0.5, 0.2, -0.2],
  reproach: [-0.4, 0.1, 0.4],
  gratitude: [0.7, 0.2, -0.2],
  anger: [-0.7, 0.8, 0.5],
}));

const strength = (desirability) => Math.abs(desirability) / (Math.abs(desirability) + 0.08);

function learn(belief, isYes, weight) {
  const kept = (0.9 * weight + 1 - weight) * belief.experience;
  belief.experience = kept + weight;
  belief.chance = (kept * belief.chance + (isYes ? weight : 0)) / belief.experience;
}

class Character {
  relations = new Map();
  feelings = [];
  mood = [0, 0, 0];
  seconds = 0;
  saw = 0;

  constructor(weights) {
    this.weights = weights;
  }

  relation(other) {
    let relation = this.relations.get(other);
    if (!relation) {
      relation = { liking: 0, me: { chance: 0.5, experience: 2 }, another: { chance: 0.5, experience: 2 }, values: {} };
      this.relations.set(other, relation);
    }
    return relation;
  }

  catchUp(seconds) {
    if (seconds === this.seconds) return;
    const passed = (this.seconds - seconds) * Math.LN2;
    const present = Math.exp(passed / 4), ahead = Math.exp(passed / 12), mood = Math.exp(passed / 60);
    let kept = 0;
    for (const feeling of this.feelings) {
      feeling.intensity *= feeling.emotion === "hope" || feeling.emotion === "fear" ? ahead : present;
      if (feeling.intensity >= 0.02) this.feelings[kept++] = feeling;
    }
    while (this.feelings.length > kept) this.feelings.pop();
    for (let side = 0; side < 3; side++) this.mood[side] *= mood;
    this.seconds = seconds;
  }

  feel(emotion, intensity, toward, event) {
    if (intensity < 0.02) return;
    const pull = PULLS.get(emotion);
    for (let side = 0; side < 3; side++) this.mood[side] += 0.08 * intensity * (pull[side] - this.mood[side]);
    let rival = this.feelings.find((it) => it.emotion === emotion && it.toward === toward);
    if (!rival && this.feelings.length < 16) return void this.feelings.push({ emotion, intensity, toward, event });
    rival ??= this.feelings.reduce((weakest, it) => (it.intensity < weakest.intensity ? it : weakest));
    if (rival.intensity > intensity) return;
    rival.emotion = emotion;
    rival.intensity = intensity;
    rival.toward = toward;
    rival.event = event;
  }
}

export class PlainSociety {
  characters = [];
  seconds = 0;
  told = 0;

  add(_, weights) {
    return this.characters.push(new Character(weights)) - 1;
  }

  setLiking(who, other, liking) {
    this.characters[who].relation(other).liking = liking;
  }

  liking(who, other) {
    return this.characters[who].relation(other).liking;
  }

  mood(who) {
    const { mood, seconds } = this.characters[who];
    return { pleasure: mood[0] * 2 ** ((seconds - this.seconds) / 60) };
  }

  advance(seconds) {
    this.seconds += seconds;
  }

  /** For an act with one outcome, for someone other than the actor. */
  tell({ by, effects: [effect], witnesses }) {
    this.told++;
    for (const who of witnesses) this.see(who, by, effect);
    this.see(by, by, effect);
    this.see(effect.who, by, effect);
    return this.told;
  }

  see(me, by, { who, resource, change }) {
    const [character, event, isGood] = [this.characters[me], this.told, change > 0];
    if (character.saw === event) return;
    character.saw = event;
    character.catchUp(this.seconds);
    const weight = character.weights[resource] ?? 0;
    if (me === who) return this.suffer(character, by, strength(weight * change), isGood);
    const { liking, values } = character.relation(who);
    const minds = (values[resource] ??= { chance: 0.25 + weight / 2, experience: 2 });
    const felt = strength(minds.chance * change);
    character.feel(liking > 0 ? (isGood ? "happy_for" : "pity") : isGood ? "resentment" : "gloating", Math.abs(liking) * felt, who, event);
    learn(minds, this.characters[who].weights[resource] >= 0.3, 1);
    if (me === by) return character.feel(isGood ? "pride" : "shame", 0.7 * felt, null, event);
    character.feel(isGood ? "admiration" : "reproach", 0.35 * felt, by, event);
    const actor = character.relation(by);
    learn(actor.another, isGood, 1);
    learn(actor.me, isGood, 0.3);
  }

  suffer(character, by, felt, isGood) {
    const [actor, compound] = [character.relation(by), felt + 0.4 * (1 - felt)];
    character.feel(isGood ? "joy" : "distress", felt, null, this.told);
    character.feel(isGood ? "admiration" : "reproach", felt, by, this.told);
    character.feel(isGood ? "gratitude" : "anger", compound, by, this.told);
    actor.liking += 0.25 * compound * ((isGood ? 1 : -1) - actor.liking);
    learn(actor.me, isGood, 1);
    learn(actor.another, isGood, 0.3);
    const chance = Math.max(actor.me.chance, 1 - actor.me.chance);
    if (chance >= 0.75) character.feel(actor.me.chance > 0.5 ? "hope" : "fear", compound * 0.7 * (2 * chance - 1), by, this.told);
  }
}
