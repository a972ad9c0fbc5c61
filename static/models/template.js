// An emotion model: it is told what happens, and says what each character feels. It works in any scene.

/** @type {import("./model").Script} */
export default function ({ characters, settings }) {
  const halfLife = settings.half_life ?? 2; // The seconds in which a feeling fades to half.
  const latest = new Map(); // Each character's latest feeling, by their id.

  return {
    // Called for every event. Its effects say who gains or loses what, and how certain that is.
    perceive(event) {
      for (const { id, weights } of characters) {
        const effects = event.effects.filter((effect) => effect.who === id);
        // How good is this for them? Above 0 is good, and below 0 is bad.
        const value = effects.reduce((sum, { resource, change, certainty }) => sum + weights[resource] * change * certainty, 0);
        if (value === 0) continue;
        const happened = effects.every((effect) => effect.certainty === 1);
        // Try other emotions here: anger, surprise, disgust, contempt, shame, pride or relief.
        const emotion = value > 0 ? (happened ? "joy" : "hope") : happened ? "distress" : "fear";
        latest.set(id, { emotion, intensity: Math.min(1, 0.7 + Math.abs(value)), since: event.seconds });
      }
    },

    // Called after each event, and five times a second. Intensities go from 0 to 1.
    feel(id, seconds) {
      if (!latest.has(id)) return { emotions: {} }; // A neutral face.
      const { emotion, intensity, since } = latest.get(id);
      return { emotions: { [emotion]: intensity * 0.5 ** ((seconds - since) / halfLife) } };
    },
  };
}
