// What the site adds to JupyterLite: the notice in the bar, saving as one types, and Download.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const DESKTOP_KERNEL = { name: "python3", display_name: "Python 3 (ipykernel)", language: "python" };
const PACKAGES = new URL("static/pyodide/pyodide-lock.json", import.meta.url);
const SAVE_AFTER_MS = 300;
const PATIENCE_MS = 90_000;
const NOTICES = {
  loading: "Python is loading. You can read the lesson while you wait.",
  slow: "Python has not loaded yet. If your connection is working, reload the page. Your work is kept.",
  unsaved: "Your work could not be saved in this browser. Copy it somewhere else before you leave.",
  ready: "Your work is saved as you type, in this browser only. Download it to keep it or hand it in.",
};

const bar = document.getElementById("polykit-bar");
const notice = document.getElementById("polykit-notice");
const download = document.getElementById("polykit-download");
const states = new WeakMap(); // for each open document: { python, unsaved }

fetchLessonsAfresh();
const app = await application();
storePortableNotebooks(app.serviceManager.contents);
download.onclick = () => app.commands.execute("docmanager:download");
app.shell.currentChanged.connect(follow);
app.restored.then(follow);

/** A browser may hold copies from before the site was redeployed. Ask the host about each. */
function fetchLessonsAfresh() {
  const plain = window.fetch;
  const lessons = ["files/", "api/contents/"].map((path) => new URL(path, import.meta.url).href);
  window.fetch = (what, options) => {
    const isLesson = lessons.some((start) => String(what).startsWith(start));
    return plain(what, isLesson ? { ...options, cache: "no-cache" } : options);
  };
}

function application() {
  return new Promise((resolve) => {
    if (window.jupyterapp) return resolve(window.jupyterapp);
    Object.defineProperty(window, "jupyterapp", {
      configurable: true,
      set(value) {
        Object.defineProperty(window, "jupyterapp", { value });
        resolve(value);
      },
    });
  });
}

/** Notebooks pass through `portable` on their way into storage, and on their way out. */
function storePortableNotebooks(contents) {
  const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
  contents.get = async (...request) => portable(await get(...request));
  contents.save = (path, file) => save(path, portable(file));
}

/** A notebook names the desktop's kernel, and has a still picture in place of each widget. */
function portable(file) {
  if (!Array.isArray(file?.content?.cells)) return file;
  const content = structuredClone(file.content);
  content.metadata = { ...content.metadata, kernelspec: DESKTOP_KERNEL };
  for (const cell of content.cells.filter((cell) => cell.outputs)) {
    // A view outlives its Python as "model not found". Without one, no spare still is needed.
    cell.outputs = cell.outputs.filter((output) => output.metadata?.polykit !== "spare");
    for (const output of cell.outputs) delete output.data?.[WIDGET_VIEW];
  }
  return { ...file, content };
}

/** Keep the bar and the address in step with the document on show. */
function follow() {
  const context = app.shell.currentWidget?.context;
  if (context && !states.has(context)) {
    states.set(context, {});
    context.ready.then(() => saveEachChange(context));
    context.pathChanged.connect(follow);
    if (context.path.endsWith(".ipynb")) watchPython(context);
  }
  if (context) history.replaceState(null, "", `?path=${encodeURIComponent(context.path)}`);
  const { python = "ready", unsaved } = states.get(context) ?? {};
  bar.dataset.state = unsaved ? "unsaved" : python;
  notice.textContent = NOTICES[bar.dataset.state];
  download.disabled = !context;
}

function note(context, news) {
  Object.assign(states.get(context), news);
  follow();
}

function watchPython(context) {
  const session = context.sessionContext;
  let timer;
  const loading = () => {
    // The kernel soon fetches this list of packages for itself, and so finds a fresh copy.
    fetch(PACKAGES, { cache: "no-cache" }).then((response) => response.blob());
    note(context, { python: "loading" });
    clearTimeout(timer);
    timer = setTimeout(() => note(context, { python: "slow" }), PATIENCE_MS);
  };
  loading();
  session.statusChanged.connect((_, status) => status.endsWith("starting") && loading());
  // A kernel that cannot start says so only by rejecting a promise with some text.
  addEventListener("unhandledrejection", ({ reason }) => {
    const failed = typeof reason === "string" && !reason.endsWith("was disposed");
    if (failed && states.get(context).python === "loading") note(context, { python: "slow" });
  });
  // Python answers nothing until it has loaded.
  session.iopubMessage.connect((_, message) => {
    if (message.content.execution_state !== "idle") return;
    clearTimeout(timer);
    if (states.get(context).python !== "ready") note(context, { python: "ready" });
  });
}

/** A lesson that was only opened is not stored, so a redeployed site can still replace it. */
function saveEachChange(context) {
  const { model } = context;
  const { contents } = app.serviceManager;
  const work = () => (model.cells ? JSON.stringify(model.toJSON().cells) : model.toString());
  let [saved, waiting, queue] = [work(), false, Promise.resolve()];

  // One thing at a time: JupyterLab takes two saves that overlap for a conflict.
  const inTurn = (task) => {
    const turn = () => context.isDisposed || task();
    return (queue = queue.then(turn, turn));
  };
  const saveAtOnce = context.save.bind(context);
  const save = async () => {
    const now = work();
    await saveAtOnce();
    saved = now;
  };
  context.save = () => inTurn(save);

  const saveIfChanged = async () => {
    waiting = false;
    if (work() === saved) model.dirty = false;
    else await save();
    if (states.get(context).unsaved) note(context, { unsaved: false });
  };
  const autosave = () => inTurn(saveIfChanged).catch(() => note(context, { unsaved: true }));
  model.contentChanged.connect(() => {
    if (!waiting) setTimeout(autosave, SAVE_AFTER_MS);
    waiting = true;
  });
  addEventListener("blur", autosave);

  // The file may have been uploaded afresh, or edited in another tab of the browser.
  const catchUp = async () => {
    const file = await contents.get(context.path, { content: false });
    if (work() !== saved || file.last_modified === context.contentsModel.last_modified) return;
    await context.revert();
    saved = work();
  };
  contents.fileChanged.connect((_, { newValue }) => {
    if (newValue?.path === context.path) inTurn(catchUp);
  });
  addEventListener("focus", () => inTurn(catchUp));
}
