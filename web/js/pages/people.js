// A host corrects someone's name or how it sounds, merges two people who are one, or deletes a person.

import { remove } from "../api.js";
import { badge } from "../badge.js";
import { button, confirmed, field, iconButton, openDialog, submitButton } from "../controls.js";
import { h } from "../dom.js";
import { nameSoundForm } from "../game/name-sound.js";
import { act } from "../live.js";
import { nameInput } from "../pickers.js";
import { t } from "../text.js";
import { toast } from "../toast.js";

/** @param {KnownPerson} person @param {KnownPerson[]} others */
function edit(person, others) {
  const { id, name } = person;
  const input = nameInput({ required: true, value: name });
  const choices = others.map((other) => h("option", { value: other.id }, other.name));
  const same = h("select", { required: true }, h("option", { value: "" }, "…"), choices);

  async function merge() {
    const [title, other] = [t("page.people.merge"), same.selectedOptions[0].text];
    const isSure = await confirmed(title, t("page.people.merge.sure", { name, other }));
    return isSure && act(`/api/people/${id}/merge`, { into: same.value });
  }

  async function erase() {
    if (!(await confirmed(t("page.people.delete", { name }), t("page.people.delete.sure", { name }), t("page.delete")))) return;
    if (!(await remove(`/api/people/${id}`))) return;
    dialog.close();
    toast(t("page.people.deleted"));
  }

  /** @param {HTMLElement} control @param {string} label @param {() => Promise<unknown>} send */
  function form(control, label, send) {
    const onsubmit = async () => (await send()) && dialog.close();
    return h("form.stack", { onsubmit }, control, submitButton(label));
  }

  const rename = () => act(`/api/people/${id}/rename`, { name: input.value.trim() });
  const dialog = openDialog(
    name,
    form(field(t("page.people.name"), input), t("page.people.rename"), rename),
    nameSoundForm(id, person, () => dialog.close()),
    others.length > 0 && form(field(t("page.people.same_as"), same), t("page.people.merge"), merge),
    button(t("page.people.delete", { name }), erase, { kind: "danger", icon: "trash" }),
  );
}

/** @param {KnownPerson[]} people */
export function thePeople(people) {
  if (people.length === 0) return h("p.muted", t("page.people.none"));
  /** @param {KnownPerson} person */
  function row(person) {
    const open = () => edit(person, people.filter((other) => other !== person));
    const label = `${t("page.people.edit")}: ${person.name}`;
    const more = iconButton("more", label, open, { kind: "", "data-key": `person-${person.id}` });
    return h("li.row.nowrap", badge(person), h("bdi.grow.name", person.name), more);
  }
  return [h("p.muted.small", t("page.people.help")), h("ul.list", people.map(row))];
}
