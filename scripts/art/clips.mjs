// Draws the example study's clips into static/clips. It needs ffmpeg, and the npm package that `./dev package` builds.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { portrait } from "../../target/npm/index.js";

const [SECONDS, FRAMES_A_SECOND] = [6, 24];
/** How long after the event each condition's faces react. */
const DELAYS = { prompt: 0.1, late: 2.1 };
/** @type {{ people: { name: string, look: import("../../target/npm/types.js").Look }[] }} */
const { people } = JSON.parse(readFileSync("static/casts/drawn.json", "utf8"));

/** Rises from 0 to 1 over `length` seconds. @param {number} seconds @param {number} from @param {number} length */
function rise(seconds, from, length) {
  const share = Math.min(Math.max((seconds - from) / length, 0), 1);
  return share * share * (3 - 2 * share);
}

/** @type {Record<string, { cast: string[], faces: string[], at: number, sound: string, prop: (seconds: number) => string }>} */
const SCENES = {
  gift: {
    cast: ["Amara", "Kenji"],
    faces: ["pride", "joy"],
    at: 1.5,
    sound: "0.3*(sin(2*PI*1047*t)+sin(2*PI*1568*t))*exp(-4*(t-1.5))*gte(t,1.5)",
    prop: (seconds) => `<g transform="translate(${190 + 190 * rise(seconds, 0.6, 0.9)} 322)">
      <path d="M-30-44h60v44h-60z" fill="#c9675a"/><path d="M-5-44h10v44h-10zM0-44l-22-16v16h44v-16z" fill="#f2d477"/></g>`,
  },
  cup: {
    cast: ["Marcus", "Ruth"],
    faces: ["shame", "distress"],
    at: 2,
    sound: "(0.5*(2*random(0)-1)+0.2*sin(2*PI*3100*t))*exp(-9*(t-2))*gte(t,2)",
    prop: (seconds) => `<g transform="translate(${250 + 60 * rise(seconds, 0.8, 0.9)} ${312 + 110 * rise(seconds, 1.6, 0.5)}) rotate(${100 * rise(seconds, 1.3, 0.8)})">
      <path d="M-22-34h44l-6 34h-32z" fill="#fff"/><circle cx="24" cy="-19" r="9" fill="none" stroke="#fff" stroke-width="5"/></g>`,
  },
};

for (const [name, { cast, faces, at, sound, prop }] of Object.entries(SCENES)) {
  for (const [condition, delay] of Object.entries(DELAYS)) {
    const folder = mkdtempSync(join(tmpdir(), "affectarium-clip-"));
    for (let frame = 0; frame < SECONDS * FRAMES_A_SECOND; frame++) {
      const seconds = frame / FRAMES_A_SECOND;
      const figures = cast.map((who, side) => {
        const drawing = portrait({ [faces[side]]: rise(seconds, at + delay, 0.35) }, people.find((it) => it.name === who)?.look);
        return drawing.replace("<svg", `<svg x="${45 + 280 * side}" y="26" width="270" height="270"`);
      });
      const room = `<path d="M0 0h640v360H0z" fill="#dfe6df"/>${figures.join("")}<path d="M0 294h640v66H0z" fill="#a9764f"/>`;
      writeFileSync(join(folder, `${frame}.svg`), `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="360">${room}${prop(seconds)}</svg>`);
    }
    const inputs = ["-framerate", String(FRAMES_A_SECOND), "-i", join(folder, "%d.svg"), "-f", "lavfi", "-i", `aevalsrc='${sound}':d=${SECONDS}`];
    const format = ["-c:v", "libx264", "-crf", "26", "-pix_fmt", "yuv420p", "-c:a", "aac", "-b:a", "48k", "-movflags", "+faststart"];
    execFileSync("ffmpeg", ["-y", "-loglevel", "error", ...inputs, ...format, `static/clips/${condition}-${name}.mp4`]);
    rmSync(folder, { recursive: true });
  }
}
