// Clips: taken by the builder by their names, played to their end, and never rated otherwise.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertAccessible, assertAccessibleWhenSmall, download, drawn, until, visitor } from "./support/browser.mjs";
import { ethicsCopy, examine, field, file, go, hosted, press, see, settled, startFrom, tab } from "./support/experimenter.mjs";
import { FAST, assertSound, at, downloadLog, playTo, setHidden, submit } from "./support/participant.mjs";
import { collector, dist, listen, scratch, shipped, staticHost } from "./support/servers.mjs";

const CLIP = readFileSync(join(dist, "clips/late-cup.mp4"));
const now = (page) => page.locator(".clip video").evaluate((video) => video.currentTime);
const viewings = (log) => log.steps.filter(({ kind }) => kind === "media").map(({ data }) => data);

/** The same clip with a box of padding at its end. */
function padded(megabytes) {
  const box = Buffer.alloc(megabytes * 1e6, "padding");
  box.writeUInt32BE(box.length);
  box.write("free", 4);
  return Buffer.concat([CLIP, box]);
}

test("large clips go from their names to a hosted study, and never through WebAssembly's memory", async (t) => {
  const page = await startFrom(t, "Clips of your own");
  await page.addInitScript(() => {
    const { instantiate, instantiateStreaming } = WebAssembly;
    const keep = (result) => ((window.memory = (result.instance ?? result).exports.memory), result);
    Object.assign(WebAssembly, { instantiate: (...all) => instantiate(...all).then(keep), instantiateStreaming: (...all) => instantiateStreaming(...all).then(keep) });
  });
  await go(page, "Steps");
  await page.reload();
  await press(page, "Scene {trial} of {trials}");
  const choose = (files) => field(page, "Choose clips").setInputFiles(files);
  await choose([file("prompt-wave.mp4", CLIP), file("laet-wave.mp4", CLIP)]);
  await see(page, "prompt-wave.mp4 and laet-wave.mp4 are not named alike");
  await choose([file("prompt-wave.mov", CLIP)]);
  await see(page, "A .mov file can't be played in every browser.");
  await page.getByRole("row", { name: "clips/late-wave.mov Missing" }).waitFor();
  const [large, path] = [padded(80), join(scratch(t), "Wave_LATE.mp4")];
  writeFileSync(path, large);
  writeFileSync(path.replace("LATE", "Prompt"), CLIP);
  await choose([path, path.replace("LATE", "Prompt")]);
  await page.getByRole("row", { name: /late-wave.mp4 Yours, 80\.\d MB/ }).waitFor();
  await settled(page);
  await assertAccessibleWhenSmall(page);

  // A saved copy opens again whole, and so does the stored draft.
  await go(page, "Download");
  writeFileSync(`${path}.zip`, await download(page, "Save the study with its files"));
  await page.getByRole("link", { name: "All drafts" }).click();
  await field(page, "Open a study").setInputFiles(`${path}.zip`);
  await settled(page);
  assert.ok((await page.evaluate(() => window.memory.buffer.byteLength)) < large.length / 2);
  await page.reload();
  const printed = await ethicsCopy(page);
  await see(printed, "How many beeps did you hear?");
  await until(() => printed.locator("video").evaluateAll((all) => all.length === 2 && all.every((it) => it.videoWidth > 0)));
  await printed.close();
  const { site, files } = await hosted(t, page);
  assert.ok(large.equals(files["clips/late-wave.mp4"]) && !("clips/late-cup.mp4" in files));

  const participant = await visitor(t);
  await participant.goto(`${site}?${FAST}`);
  await playTo(participant);
  const log = await downloadLog(participant);
  assertSound(t, log);
  assert.deepEqual(viewings(log).map((it) => [it.file, it.watched_seconds > 5]).sort(), ["late", "late", "prompt", "prompt"].map((it) => [`clips/${it}-wave.mp4`, true]));
  await examine(page, log, "Replay");
  await page.getByRole("row", { name: /Sound check counted/ }).waitFor();
  await see(page, /this site can't play clips\/\w+-wave.mp4/);
  await tab(page, "Export");
  assert.match(String(await download(page, "clips.csv")), /clips\/late-wave.mp4/);
});

test("the sound check takes only the right count, and a clip can't be hurried, hidden or lost to a reload", async (t) => {
  const page = await visitor(t);
  await page.goto(`${(await collector(t)).url}index.html?study=clips&pilot=1`);
  await playTo(page, "media");
  await submit(page);
  const beeps = async () => {
    await press(page, "Play the beeps");
    return page.locator("audio").evaluate(async ({ src }) => {
      const samples = new Uint8Array(await (await fetch(src)).arrayBuffer()).slice(44);
      return [0, 1, 2, 3, 4, 5].filter((beep) => samples.slice(4000 * beep, 4000 * beep + 900).some((it) => it > 150)).length;
    });
  };
  for (const error of [1, 0]) {
    await page.getByRole("radio", { name: String((await beeps()) - error) }).check();
    await assertAccessible(page);
    await submit(page);
    if (error) await see(page, "That wasn't the number.");
  }
  await until(async () => (await now(page)) > 0.2);
  assert.ok(await page.locator("video").evaluate((video) => !video.controls && video.textTracks[0].mode === "showing"));
  await page.locator("video").evaluate((video) => (video.currentTime = video.duration - 0.2));
  await until(async () => (await now(page)) < 2);
  await until(async () => (await now(page)) > 2);
  await setHidden(page, true);
  const stopped = await now(page);
  await drawn(page, 60);
  assert.ok((await now(page)) - stopped < 0.1);
  await page.reload();
  await until(async () => (await now(page)) > 0);
  assert.ok((await now(page)) > 1.9, "it goes on where it was");
  await at(page, "questionnaire");
  await until(() => new Set(page.requests.filter((url) => url.endsWith(".mp4"))).size === 4);
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const [first, second] = viewings(log);
  assert.deepEqual([first.seeks, first.sound_check.length, second.seeks, second.sound_check], [1, 2, 0, []]);
  assert.ok(log.pauses.some(({ reason }) => reason === "hidden"));
});

/** A page at the start of the first of four trials with the same clip, which `send(response)` serves. */
async function served(t, send) {
  const study = shipped("clips");
  study.steps[3].steps[0] = { kind: "media", title: "Scene {trial} of {trials}", file: "clips/only.mp4" };
  const [site, page] = [await staticHost(t, { "studies/mine.json": study, "clips/only.mp4": CLIP }), await visitor(t)];
  const origin = await listen(t, (_, response) => send(response));
  await page.route("**/only.mp4", (route) => route.continue(route.request().method() === "GET" ? { url: origin } : {}));
  await page.goto(`${site}?study=mine&pilot=1&speed=4`);
  await playTo(page, "media");
  await submit(page);
  return page;
}

test("a stall is logged where it happened", async (t) => {
  const [half, waiting] = [Math.floor(CLIP.length * 0.7), []];
  let isOpen = false;
  const page = await served(t, (response) => {
    response.writeHead(200, { "Content-Type": "video/mp4", "Content-Length": CLIP.length, "Cache-Control": "no-store" }).write(CLIP.subarray(0, half));
    isOpen ? response.end(CLIP.subarray(half)) : waiting.push(response);
  });
  await until(async () => (await now(page)) > 0.3 && page.getByText("Loading the clip…").isVisible());
  await drawn(page, 30);
  isOpen = true;
  waiting.forEach((response) => response.end(CLIP.subarray(half)));
  await playTo(page);
  const [{ stalls, seconds }] = viewings(await downloadLog(page));
  assert.ok(stalls.some(([where, ms]) => where > 0 && where < seconds && ms > 200), JSON.stringify(stalls));
});

test("a clip that can't be played is tried again, then given up, and is not rated", async (t) => {
  let isBroken = true;
  const page = await served(t, (response) => response.writeHead(200, { "Cache-Control": "no-store" }).end(isBroken ? CLIP.subarray(0, 200) : CLIP));
  await see(page, "This clip could not be played.");
  await assertAccessible(page);
  assert.equal(await page.getByRole("button", { name: "Go on without" }).count(), 0);
  await press(page, "Try again");
  await page.getByRole("button", { name: "Go on without this clip" }).waitFor();
  isBroken = false;
  await press(page, "Go on without this clip");
  await see(page, "Scene 2 of 4");
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  assert.deepEqual(log.steps.filter(({ id }) => id === "rating").map(({ answers = [] }) => Object.keys(answers).length), [0, 1, 1, 1]);
});
