// Studies in other languages than English.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertAccessible, download, until, visitor } from "./support/browser.mjs";
import { FAST, advance, assertSound, at, playTo, shortStudy, step, stored, submit } from "./support/participant.mjs";
import { dist, shipped, staticHost } from "./support/servers.mjs";

const locale = (name) => JSON.parse(readFileSync(join(dist, `locales/${name}.json`), "utf8"));
const root = (page) => page.evaluate(() => [document.documentElement.lang, document.documentElement.dir, document.title]);

test("Portuguese is offered with its warning, and the log holds the study's own values", async (t) => {
  const [site, page] = [await staticHost(t), await visitor(t, { locale: "pt-BR" })];
  await page.goto(`${site}?study=line${FAST}`);
  await page.getByText("ninguém a validou").waitFor();
  await page.getByRole("button", { name: "English" }).click();
  await page.getByRole("button", { name: "Agree and begin" }).waitFor();
  await page.getByRole("button", { name: "Português" }).click();
  assert.match(String(await download(page, "Guardar uma cópia")), /O que fica registado[^]*Tenho pelo menos 18 anos/);
  await assertAccessible(page);
  await advance(page);
  const isSaved = async () => (await stored(page)).includes('"value":"Woman"');
  assert.ok(!(await isSaved()));
  await page.getByLabel("Mulher").check();
  await until(isSaved);
  await page.reload();
  assert.ok(await page.getByLabel("Mulher").isChecked());
  await playTo(page);
  assert.deepEqual(await root(page), ["pt-PT", "ltr", "À espera na fila"]);
  const log = JSON.parse(await download(page, "Transferir os meus dados"));
  assertSound(t, log);
  assert.deepEqual([log.language, log.steps[1].answers[1].value], ["pt-PT", "Woman"]);
  assert.match(JSON.stringify(log.steps[3].scene.line), /Can I get a copy of Destiny/);

  await page.goto(site);
  await page.getByRole("link", { name: "Participar: Uma pequena aventura" }).waitFor();
  await page.goto(`${site}?study=absent&lang=pt-PT`);
  await page.getByRole("heading", { name: "Não foi possível carregar o estudo" }).waitFor();
});

/** A right-to-left language in which no text has a Latin letter. */
function arabic(study) {
  const turn = (text) => text.replace(/\{\w+\}|[A-Za-z]/g, (found) => (found.length > 1 ? found : "ابتثجحخدرسشصطعفقكلمنهوي"[found.charCodeAt(0) % 23]));
  const turned = (entries) => Object.fromEntries(entries.map(([key, text]) => [key, turn(text)]));
  const texts = turned(Object.keys(locale(`${study}.pt-PT`).texts).map((text) => [text, text]));
  return {
    "locales/ar.json": { version: 1, name: "العربية", right_to_left: true, words: turned(Object.entries(locale("en").words)), texts },
    "studies/mine.json": { ...shipped(study), design: { kind: "between" }, languages: [{ code: "en" }, { code: "ar" }] },
  };
}

/** Watches the page for Latin words, in its text and in what is read aloud. */
function watchForLatin() {
  window.latin = new Set();
  const look = () => {
    const page = document.querySelector("#app:has(main)")?.cloneNode(true);
    page?.querySelectorAll(".line-name, .languages, kbd, code, .face").forEach((names) => names.remove());
    const labels = [...(page?.querySelectorAll("[aria-label]") ?? [])].map((it) => it.ariaLabel);
    `${page?.textContent ?? ""} ${labels}`.match(/[A-Za-z]{2,}/g)?.forEach((word) => window.latin.add(word));
  };
  setInterval(look, 30);
}

for (const study of ["line", "dungeon"]) {
  test(`no word of the ${study} study escapes its locale, and right-to-left pages turn but the stimulus doesn't`, async (t) => {
    const page = await visitor(t, { viewport: { width: 900, height: 600 } });
    await page.addInitScript(watchForLatin);
    await page.goto(`${await staticHost(t, arabic(study))}?study=mine&lang=ar&pilot=1&speed=30&autoplay=1`);
    const left = async (locator) => (await locator.boundingBox()).x;
    await playTo(page, "done", async (kind) => {
      await assertAccessible(page);
      if (await page.locator(".scale").count()) {
        const points = page.locator(".scale").first().locator(".point");
        assert.ok((await left(points.first())) > (await left(points.last())));
      }
      if (kind !== study) return;
      await submit(page);
      const [first, second] = study === "line" ? [".line-counter", ".line-person >> nth=-1"] : [".dungeon-portrait", "canvas"];
      assert.ok((await left(page.locator(first))) < (await left(page.locator(second))));
    });
    assert.deepEqual((await root(page)).slice(0, 2), ["ar", "rtl"]);
    assert.deepEqual(await page.evaluate(() => [...window.latin]), []);
  });
}

test("the failure screen speaks the study's language", async (t) => {
  const page = await visitor(t);
  await page.goto(`${await staticHost(t, { "studies/line.json": shortStudy() })}?study=line&lang=pt-PT`);
  await advance(page);
  await page.evaluate(() => window.affectariumFailed("a test"));
  await at(page, "error");
  assert.equal(JSON.parse(await download(page, "Transferir os meus dados")).language, "pt-PT");
  await page.getByRole("button", { name: "Recarregar" }).click();
  await page.getByRole("button", { name: "Continuar" }).waitFor();
  assert.equal(await step(page), "questionnaire");
});
