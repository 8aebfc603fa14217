// The dialog for a new game. It is built from what the games declare, and names no game itself.

import { send } from "../connection.js";
import { byId, element, shape } from "../dom.js";
import { sentence } from "./messages.js";
import { model, on } from "../model.js";
import { drawCells } from "./thumbnail.js";

const MOST_SEGMENTS = 6;
const MOST_PLAYERS = 6;
const SWITCH_WORDS = new Map([
  ["false", "off"],
  ["true", "on"],
]);

let draft = null; // {game, options, optionsByGame, layout, seats, level, skill}

export function startPicker() {
  const dialog = byId("picker");
  byId("games").onclick = () => {
    if (!model.state) return;
    prepare();
    dialog.showModal();
  };
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    draft.submitted = true;
    const { game, options, layout, skill } = draft;
    send("start_with_seats", { game: game.name, options, layout, seats: seatsOf("tiles"), skill });
  };
  on("refused", () => draft && (draft.submitted = false));
  on("table", () => {
    if (!dialog.open || !draft.submitted) return;
    if (!draft.game.live) send("computer", { players: seatsOf("computer"), level: draft.level });
    dialog.close();
  });
}

function prepare() {
  const { offer, state } = model;
  const game = offer.games.find(({ name }) => name === state.game?.name) ?? offer.games[0];
  const { seats, skill } = state.game?.tiles_play ?? { seats: [], skill: "best" };
  const occupants = new Map([
    ...state.computer.players.map((player) => [player, "computer"]),
    ...seats.map((player) => [player, "tiles"]),
  ]);
  // If the computer is playing, it takes any seats that another game adds.
  for (let player = (state.game?.players.length ?? 0) + 1; player <= MOST_PLAYERS; player++)
    if (state.computer.players.length) occupants.set(player, "computer");
  draft = {
    optionsByGame: new Map(),
    layout: null,
    seats: occupants,
    level: state.computer.level,
    skill,
  };
  byId("game-list").replaceChildren(
    ...offer.games.map((each) =>
      radio(
        "game",
        each === game,
        () => choose(each, draft.optionsByGame.get(each) ?? {}),
        each.title,
      ),
    ),
  );
  const asTheyLie = { name: null, places: state.tiles.map((tile) => tile.place) };
  byId("layout-list").replaceChildren(
    ...[asTheyLie, ...offer.layouts].map(({ name, places }) => {
      const picture = drawCells(
        shape("svg", { "aria-hidden": "true" }),
        places.map((place) => ({ place })),
      );
      return radio("layout", !name, () => (draft.layout = name), picture, name ?? "As now");
    }),
  );
  choose(game, state.game?.options ?? {});
}

function choose(game, chosen) {
  if (game !== draft.game) {
    const button = (preset) =>
      element(
        "button",
        { type: "button", onclick: () => choose(game, preset.chosen) },
        preset.name,
      );
    byId("presets").replaceChildren(...game.presets.map(button));
  }
  draft.game = game;
  draft.options = withDefaults(chosen);
  draft.optionsByGame.set(game, draft.options);
  byId("game-about").textContent = game.live ? game.about : "";
  byId("presets").hidden = game.presets.length < 2;
  byId("seats").hidden = byId("seats-title").hidden = game.live;
  byId("rules").hidden = !game.options.length;
  byId("options").replaceChildren(
    ...game.options.map(({ name, about, values }) =>
      setting(name, about, values, draft.options[name], (value) => {
        draft.options[name] = value;
        followOptions();
      }),
    ),
  );
  followOptions();
}

function followOptions() {
  byId("picker-error").textContent = "";
  draft.game.presets.forEach((preset, at) => {
    const alike = JSON.stringify(withDefaults(preset.chosen)) === JSON.stringify(draft.options);
    byId("presets").children[at].setAttribute("aria-pressed", alike);
  });
  const seat = (_, at) =>
    setting(
      `Player ${at + 1}`,
      "",
      ["person", "computer", "tiles"],
      draft.seats.get(at + 1) ?? "person",
      (who) => draft.seats.set(at + 1, who),
    );
  byId("seats").replaceChildren(
    ...Array.from({ length: playerCount() }, seat),
    setting(
      "Computer's skill",
      "the laptop's solver",
      model.offer.levels,
      draft.level,
      (level) => (draft.level = level),
    ),
    setting(
      "Tiles' skill",
      "as real tiles play, with no laptop",
      model.offer.skills,
      draft.skill,
      (skill) => (draft.skill = skill),
    ),
  );
}

function withDefaults(chosen) {
  const valueOf = ({ name, values }) => (values.includes(chosen[name]) ? chosen[name] : values[0]);
  return Object.fromEntries(draft.game.options.map((option) => [option.name, valueOf(option)]));
}

function seatsOf(who) {
  const players = Array.from({ length: draft.game.live ? 0 : playerCount() }, (_, at) => at + 1);
  return players.filter((player) => draft.seats.get(player) === who);
}

function playerCount() {
  return Number(draft.options.players) || draft.game.players;
}

function setting(name, about, values, current, onPick) {
  const title = element("div", {}, element("b", {}, sentence(name)), element("small", {}, about));
  const word = (value) => SWITCH_WORDS.get(value) ?? value;
  let control;
  if (values.length <= MOST_SEGMENTS) {
    const segments = values.map((value) =>
      radio(`set ${name}`, value === current, () => onPick(value), word(value)),
    );
    control = element(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": name },
      ...segments,
    );
  } else {
    const sorted = [...values].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const items = sorted.map((value) =>
      element("option", { value, selected: value === current }, value),
    );
    control = element(
      "select",
      { "aria-label": name, onchange: ({ target }) => onPick(target.value) },
      ...items,
    );
  }
  return element("div", { class: "setting" }, title, control);
}

function radio(name, checked, onchange, ...content) {
  return element(
    "label",
    {},
    element("input", { type: "radio", name, checked, onchange }),
    ...content,
  );
}
