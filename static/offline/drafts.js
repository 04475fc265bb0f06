/* Keeps what a member types into any form that is posted, and puts it back when he meets that form again.

   A draft goes when the server accepts it, when its form is for a later turn, when he throws it away or logs out, and
   after a month. It is offered, and not put back, if what it was typed over has changed since.

   Of most forms only the fields that he changed are kept. A result (data-kept) and a force list (data-builder) make
   sense only whole, and a list's rows are laid out by the server. */
"use strict";

window.drafts = (() => {
  const LIFE = 30 * 24 * 3600_000;
  const PATIENCE = 20_000;
  const prefix = `typed ${device.member} `;
  const words = document.getElementById("form-words").content;
  const bound = document.querySelector("meta[name=keep]")?.dataset.bound;
  const posted = document.querySelector("meta[name=member][data-posted]") !== null;
  const met = new WeakSet();
  const ids = new WeakMap();
  const typedHere = new Set();

  const read = (id) => device.read(prefix + id);
  const write = (draft) => device.write(prefix + draft.id, draft);
  const drop = (id) => device.drop(prefix + id);
  const stored = () => device.keys(prefix).map(device.read).filter(Boolean).sort((one, other) => other.at - one.at);
  const newId = () => Math.random().toString(36).slice(2);

  const isList = (form) => form.matches("[data-builder]");
  const isWhole = (form) => form.matches("[data-builder], [data-kept]");
  const formsIn = (page) => [...page.querySelectorAll("form[method=post]")].filter((form) => isList(form) || fields.typable(form).length);
  const turnOf = (form) => fields.turn(fields.hidden(form));

  function nameOf(form) {
    const subject = fields.subjectOf(form);
    const alike = formsIn(form.ownerDocument).filter((each) => fields.subjectOf(each) === subject);
    return `${subject} ${alike.indexOf(form)}`;
  }

  /* `was` holds what each changed field first showed. A refused form comes back showing his own values instead. */
  function changes(form, before) {
    const [values, served] = [fields.values(form), { ...fields.served(form), ...before?.was }];
    const names = Object.keys(values).filter((name) => !fields.same(values[name], served[name]));
    const pick = (all) => Object.fromEntries(names.map((name) => [name, all[name]]));
    return names.length ? { typed: pick(values), was: pick(served) } : null;
  }

  function keep(form, marks) {
    if (!device.isHis() || !formsIn(document).includes(form)) return;
    const id = ids.get(form) ?? newId();
    const before = read(id);
    const content = isWhole(form) ? { typed: isList(form) ? fields.rows(form) : fields.values(form) } : changes(form, before);
    ids.set(form, id);
    typedHere.add(id);
    if (!content) return drop(id);
    const about = { form: nameOf(form), turn: turnOf(form), version: fields.version(fields.hidden(form)), bound };
    write({ id, at: Date.now(), refused: before?.refused, ...about, ...content, ...marks });
  }

  function forget(form) {
    drop(ids.get(form));
    form.querySelector(".draft[data-restored]")?.remove();
  }

  /* How a draft stands to the form as the server gave it: "fits", "clashes", "shown" already, or "elsewhere". */
  function standing(form, draft) {
    const later = draft.bound && bound && draft.bound !== bound;
    // A result that was refused is still his account of the battle, and its page shows what is on record beside it.
    if (isWhole(form)) return draft.refused || (!later && draft.version === fields.version(fields.hidden(form))) ? "fits" : "clashes";
    const served = fields.served(form);
    const names = Object.keys(draft.typed).filter((name) => name in served);
    const open = names.filter((name) => !fields.same(served[name], draft.typed[name]));
    if (!open.length) return names.length ? "shown" : "elsewhere";
    return !later && open.every((name) => fields.same(served[name], draft.was[name])) ? "fits" : "clashes";
  }

  /* Inside the form, so that it shows only where the form does. */
  function tell(form, kind, handlers) {
    const notice = words.querySelector(".draft").cloneNode(true);
    for (const part of notice.querySelectorAll("[data-when]")) if (!part.dataset.when.split(" ").includes(kind)) part.remove();
    for (const button of notice.querySelectorAll("[data-do]")) button.addEventListener("click", () => handlers[button.dataset.do](notice));
    notice.toggleAttribute("data-restored", kind !== "offered");
    form.prepend(notice);
  }

  function offer(form, draft) {
    tell(form, "offered", {
      drop(notice) {
        drop(draft.id);
        notice.remove();
      },
      restore(notice) {
        notice.remove();
        restore(form, draft, { asked: true });
      },
    });
  }

  function restore(form, draft, { asked } = {}) {
    if (isList(form)) return layOut(form, draft, asked);
    form.querySelector(".draft[data-restored]")?.remove();
    // What the form holds now becomes part of this draft, or is replaced by it.
    if (ids.get(form) !== draft.id) drop(ids.get(form));
    ids.set(form, draft.id);
    fields.fill(form, draft.typed);
    const discard = () => {
      forget(form);
      form.reset();
      fields.announce(form);
    };
    if (!typedHere.has(draft.id)) tell(form, draft.sent ? "sent" : "restored", { drop: discard });
    if (asked) keep(form);
  }

  /* Sent as a preview, so that nothing is saved behind his back. */
  async function layOut(form, draft, asked) {
    const own = Object.entries(draft.typed).flatMap(([name, values]) => values.map((value) => [name, value]));
    const body = new URLSearchParams([...fields.hidden(form), ...own, ["_preview", ""]]);
    const region = (each) => each?.closest("#content, .page");
    form.inert = true;
    form.setAttribute("aria-busy", "true");
    const reply = await device.ask(location.href, PATIENCE, { method: "POST", body, headers: { "X-Working": "1" } }).then((each) => each.text()).catch(() => "");
    const fresh = new DOMParser().parseFromString(reply, "text/html").querySelector("[data-builder]");
    form.inert = false;
    form.removeAttribute("aria-busy");
    if (!fresh) {
      offer(form, draft);
      if (asked) sending.saySignalIsLost();
      return;
    }
    region(form).replaceChildren(...region(fresh).childNodes);
    ids.set(fresh, draft.id);
    keep(fresh);
    document.dispatchEvent(new Event("page:changed"));
  }

  /* The server answers each draft that was sent with a cookie, which outlasts a redirect and a lost signal. */
  function takeAnswers() {
    const found = [...document.cookie.matchAll(/(?:^|; )answered-(\w+)=(\w+)/g)];
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP.
    for (const [, id] of found) document.cookie = `answered-${id}=; path=/; max-age=0`;
    return new Map(found.map(([, id, outcome]) => [id, outcome]));
  }

  function meet(form, answers) {
    met.add(form);
    const [name, turn] = [nameOf(form), turnOf(form)];
    const own = stored().filter((draft) => draft.form === name);
    own.sort((one, other) => (answers.has(other.id) || typedHere.has(other.id)) - (answers.has(one.id) || typedHere.has(one.id)));
    let taken = ids.has(form) || form.matches("[data-answers], [data-sent]");
    for (const draft of own.filter(({ id }) => id !== ids.get(form))) {
      const [answer, stands] = [posted && answers.get(draft.id), standing(form, draft)];
      answers.delete(draft.id);
      if (draft.turn !== turn || (stands === "shown" && !posted)) drop(draft.id);
      // A form that is answered with no redirect, and comes back as it began, has done its work.
      else if (answer === "shown" && stands === "fits" && !isWhole(form)) drop(draft.id);
      else if (stands === "shown" || (answer && isWhole(form))) {
        ids.set(form, draft.id);
        keep(form);
        taken = true;
      } else if (stands === "fits" && !taken) {
        restore(form, draft);
        taken = true;
      } else if (stands !== "elsewhere") offer(form, draft);
    }
    if (form.matches("[data-answers]")) keep(form, { refused: form.matches("[data-refused]") });
  }

  function meetAll(answers = new Map()) {
    for (const form of formsIn(document).filter((each) => !met.has(each))) meet(form, answers);
  }

  /* Before drafts were kept for every form, a list's had a key and a shape of their own. */
  function convertListDrafts() {
    for (const key of device.keys("draft ")) {
      const pairs = device.read(key).fields;
      const ofList = ([name]) => /^(units\.|group$)/.test(name);
      const about = pairs.filter((pair) => !ofList(pair));
      const form = `${fields.subject(key.match(/ (\/[^? ]*)/)[1], about)} 0`;
      if (write({ id: newId(), at: Date.now(), form, turn: "", version: fields.version(about), typed: fields.fromPairs(pairs.filter(ofList)) })) device.drop(key);
    }
  }

  /* Drafts whose form led to this page, as an upload leads to its preview. They are done with when this page's is. */
  let earlier = [];

  document.addEventListener("DOMContentLoaded", () => {
    const answers = takeAnswers();
    const failed = document.querySelector(".messages .error");
    convertListDrafts();
    for (const draft of stored()) {
      if ((answers.get(draft.id) === "accepted" && !failed) || Date.now() - draft.at > LIFE) drop(draft.id);
      else if (answers.has(draft.id)) write({ ...draft, sent: false });
    }
    meetAll(answers);
    earlier = posted ? [...answers.keys()] : [];
  });
  for (const kind of ["live:refreshed", "page:changed"]) document.addEventListener(kind, () => meetAll());

  document.addEventListener("input", ({ target, detail }) => {
    const form = target.form ?? target;
    if (detail !== "filled" && (target === form || fields.mayKeep(target))) keep(form);
  });
  // Some scripts change other fields when one is chosen.
  document.addEventListener("change", ({ target }) => target.matches("select") && keep(target.form));
  document.addEventListener("click", ({ target }) => target.closest("[data-discard]") && forget(target.closest("form")));
  document.addEventListener("form:leaving", ({ target: form, detail: extra }) => {
    if (ids.has(form)) keep(form, { sent: true });
    const follows = form.matches("main form") && new URL(form.getAttribute("action") ?? "", location).pathname === location.pathname;
    for (const id of [ids.get(form), ...(follows && form.matches("[method=post]") ? earlier : [])].filter(read)) extra.push(["_draft", id]);
  });

  /* Whether a live page may replace this field by its like in `page`, with nothing lost from under his hands. */
  function survives(field, page) {
    const { form } = field;
    if (!fields.mayKeep(field) || !read(ids.get(form))) return false;
    const stays = formsIn(page).some((each) => nameOf(each) === nameOf(form) && turnOf(each) === turnOf(form));
    return stays || !typedHere.has(ids.get(form)) || (field.type === "checkbox" && !turnOf(form));
  }

  return { keep, forget, survives, idOf: (form) => ids.get(form) };
})();
