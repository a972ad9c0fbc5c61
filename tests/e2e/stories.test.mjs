// Stories and the social model: written in the builder, played, and looked at again in the lab.
import assert from "node:assert/strict";
import test from "node:test";

import { SMALL_SCREENS, assertAccessible, assertAccessibleWhenSmall, download, drawn, until, visitor } from "./support/browser.mjs";
import { builder, ethicsCopy, examine, field, go, hosted, press, see, settled, startFrom, tab } from "./support/experimenter.mjs";
import { FAST, assertSound, at, downloadLog, playTo, setHidden, submit } from "./support/participant.mjs";
import { shipped, staticHost } from "./support/servers.mjs";

const facesAt = (page, line) => page.getByRole("table", { name: `Faces at line ${line}`, exact: true });
const spoken = (page) => page.locator(".story-line");

test("a story is written with its faces beside it, hosted, played and replayed", async (t) => {
  const page = await startFrom(t, "A scenario of your own");
  await go(page, "Steps");
  await press(page, "Scene {trial} of {trials}");
  await page.getByRole("link", { name: "Write a new story" }).click();
  await facesAt(page, 1).getByRole("row", { name: /social.*gratitude/ }).waitFor();

  await press(page, "Add a line");
  await page.keyboard.type("And now I <b>take</b> it back.");
  await press(page, "Details of line 2");
  await press(page, "Add an effect");
  await field(page, "Gain or loss").fill("−0.9");
  await facesAt(page, 2).getByRole("row", { name: /social.*anger/ }).waitFor();
  await facesAt(page, 2).getByRole("row", { name: /acore.*distress/ }).waitFor();
  await field(page, "Certainty").fill("0.5");
  await see(page, "Its prospect is never settled.");
  await field(page, "Certainty").fill("");

  await press(page, "Details of line 1");
  await press(page, "Add a choice");
  await field(page, "What its button says").first().fill("Thank them");
  await field(page, "What its button says").last().fill("Ask again");
  await field(page, "It leads to").last().selectOption({ index: 1 });
  await field(page, "It leads to").first().selectOption({ index: 1 });
  await see(page, "The beat is in a loop without an end.");
  await see(page, "The beat is unreachable");
  await field(page, "It leads to").first().selectOption({ index: 2 });
  await settled(page);
  await assertAccessibleWhenSmall(page);
  await page.reload();
  await see(page, "choice “Thank them” → line 2 · choice “Ask again” → line 1");

  const printed = await ethicsCopy(page);
  await see(printed, "And now I <b>take</b> it back.");
  await see(printed, "Ask again (On to line 1.)");
  assert.equal(await printed.locator(".print-scene .story").count(), 2);
  await printed.close();

  const participant = await visitor(t);
  await participant.goto(`${(await hosted(t, page)).site}?pilot=1&speed=20`);
  await playTo(participant, "done", async (kind) => {
    if (kind !== "story") return false;
    await submit(participant);
    // The choices stay until the one made is saved, and a second press meanwhile counts for nothing.
    const again = await participant.getByRole("button", { name: "Ask again" }).elementHandle();
    await press(participant, "Ask again");
    await again.waitForElementState("hidden");
    await press(participant, "Thank them");
    await at(participant, "questionnaire");
    return true;
  });
  const log = await downloadLog(participant);
  assertSound(t, log);
  assert.deepEqual(log.steps.flatMap(({ scene }) => scene?.story.beats ?? []), [1, 1, 2, 1, 1, 2]);

  await examine(page, log, "Replay");
  const trial = page.getByRole("combobox", { name: "Trial" });
  await trial.selectOption(await trial.getByRole("option", { name: /social/ }).textContent());
  await page.getByRole("slider", { name: "Time" }).press("End");
  await page.getByRole("group", { name: "Faces (social)" }).getByRole("row", { name: /anger.*is angry/ }).waitFor();
  await page.getByRole("group", { name: "The participant's choices" }).getByText("Ask again").waitFor();
  await assertAccessible(page);
  await tab(page, "Export");
  assert.match(String(await download(page, "decisions.csv")), /Thank them/);
});

/** A page at the start of the van's story, as its only trial. */
async function atTheVan(t, query, options) {
  const study = { ...shipped("stories"), design: { kind: "between" } };
  study.steps[3].steps[0].stimuli = ["stories/the-van.json"];
  const page = await visitor(t, options);
  await page.goto(`${await staticHost(t, { "studies/mine.json": study })}?study=mine&pilot=1${query}`);
  await playTo(page, "story");
  return page;
}

test("a story is played by keyboard, waits for a hidden tab, and survives a reload at every line", async (t) => {
  const page = await atTheVan(t, "&speed=6");
  await submit(page);
  await spoken(page).getByText("Priya is selling").waitFor();
  await setHidden(page, true);
  await drawn(page, 150);
  await setHidden(page, false);
  assert.match(await spoken(page).innerText(), /Priya is selling/);
  for (const line of ["nine thousand", "That gearbox", "never once let me down", "round the block"]) {
    await spoken(page).getByText(line).waitFor();
    await page.reload();
    await spoken(page).getByText(line).waitFor();
    if (line !== "That gearbox") continue;
    await page.locator(".story-choices:focus").waitFor();
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  }
  await press(page, "Leave it");
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const { beats, choices } = log.steps[3].scene.story;
  assert.deepEqual([beats, choices.map(({ text }) => text)], [[1, 2, 3, 8, 9, 10, 11, 14, 15], ["Say nothing", "Leave it"]]);
});

for (const [name, viewport] of Object.entries(SMALL_SCREENS)) {
  test(`a story in Portuguese, with reduced motion, fits ${name} and holds still`, async (t) => {
    const page = await atTheVan(t, "&speed=10&lang=pt-PT", { viewport, reducedMotion: "reduce" });
    await submit(page);
    await spoken(page).getByText("carrinha").waitFor();
    const places = () => page.locator(".story-portrait").evaluateAll((all) => all.map((it) => JSON.stringify(it.getBoundingClientRect())));
    const before = await places();
    await page.locator(".story-choices[tabindex] button").first().waitFor();
    assert.deepEqual(await places(), before);
    assert.doesNotMatch(await page.locator(".story").innerText(), /gearbox|money/);
    await assertAccessible(page);
  });
}

test("the social model is chosen in the builder, and its line replays with a sentence for each face", async (t) => {
  const page = await startFrom(t, "Feelings about each other");
  await go(page, "Conditions");
  await field(page, "Rounds").fill("1");
  await press(page, /^acore/);
  await field(page, "Faces come from").selectOption("The social model");
  await page.getByText("The model's settings").click();
  await field(page, "Half life").fill("0");
  await see(page, "1 error to mend");
  await field(page, "Half life").fill("2");
  await see(await ethicsCopy(page), "The social model: 22 emotions");

  const participant = await visitor(t);
  await participant.goto(`${(await hosted(t, page)).site}?${FAST}`);
  await playTo(participant, "line");
  await participant.reload();
  await playTo(participant);
  const log = await downloadLog(participant);
  assertSound(t, log);
  assert.equal(log.as_run.study.conditions[1].model.settings.half_life_seconds, 2);
  const step = log.steps.findIndex((it) => it.scene && it.condition === "social");
  const cue = log.steps[step].scene.performance.cues.find(({ affect }) => affect.toward);
  await examine(page, log, "Replay");
  await page.evaluate((hash) => (location.hash = hash), `#replay/${log.id}/${step}/${Math.ceil(cue.seconds * 1000)}`);
  await see(page, cue.affect.why);
});

test("in the playground, someone robbed twice fears the thief, and says why", async (t) => {
  const page = await builder(t);
  await tab(page, "Playground");
  await press(page, "Friends and rivals");
  const victim = page.locator(".play-town section").nth(1);
  for (const deed of ["Steals from", "Steals from"]) await press(page, deed);
  await victim.getByText(/is angry/).waitFor();
  for (const deed of ["Waits a minute", "Approaches"]) await press(page, deed);
  await page.reload();
  await until(async () => /^Fear/.test(await victim.getByRole("listitem").first().innerText()));
  await assertAccessibleWhenSmall(page);
});
