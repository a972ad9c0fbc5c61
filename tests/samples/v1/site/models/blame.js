// The model of the example study "own-model": what you feel depends on who caused it. It was fitted to no data.

/**
 * The emotion that an event stirs, if any.
 * @param {import("./model").SceneEvent} event
 * @param {string} id Who feels it.
 * @param {number} value How good it is for them.
 * @param {number} expected How good the prospect was that it settles.
 */
function appraise(event, id, value, expected) {
  if (event.effects.some((effect) => effect.who === id && effect.certainty < 1)) return value > 0 ? "hope" : "fear";
  if (expected < 0 && value >= 0) return event.by === id ? "pride" : "relief";
  if (value > 0) return event.by === id ? "pride" : "joy";
  if (value < 0) return event.by === id ? "shame" : event.by ? "anger" : "distress";
  return null;
}

/** @type {import("./model").Script} */
export default function ({ characters, settings }) {
  const lasts = settings.seconds ?? 4;
  const [values, feelings] = [new Map(), new Map()];

  return {
    perceive(event) {
      for (const { id, weights } of characters) {
        const own = event.effects.filter((effect) => effect.who === id);
        const expected = values.get(`${event.settles} ${id}`) ?? 0;
        if (own.length === 0 && expected === 0) continue;
        const value = own.reduce((sum, { resource, change, certainty }) => sum + weights[resource] * change * certainty, 0);
        values.set(`${event.id} ${id}`, value);
        const emotion = appraise(event, id, value, expected);
        if (emotion) feelings.set(id, { emotion, event });
      }
    },

    feel(id, seconds) {
      if (!feelings.has(id)) return {};
      const { emotion, event } = feelings.get(id);
      // It holds for half of its time, and then fades.
      const intensity = Math.min(1, 2 * (1 - (seconds - event.seconds) / lasts));
      if (intensity <= 0) return {};
      return { emotions: { [emotion]: intensity }, toward: event.by === id ? event.to : event.by, why: `The last event to matter was: ${event.kind}.` };
    },
  };
}
